"""The away mission as a scene, with the rule for each kind of pending step."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, NamedTuple

from attrs import define

from bridge.core import limits
from bridge.core.dice import Rolled
from bridge.core.records import Answer, Event
from bridge.scenes.party import Party
from bridge.scenes.stage import DecisionOwner, SceneStat, Stage

from . import harm, moves, rounds
from . import records as f
from .checks import ATTACKS, TWO_D6, check
from .officers import away_officer, with_officer_back
from .specs import KIND, SAVES, WITHDREW, AwayScene, DamageDice, mounts
from .state import Foe, MissionState, PendingStep, WardState


class _RollRule(NamedTuple):
    """The rule for a step that is a roll: which dice it needs, and what their faces do."""

    dice: Callable[[MissionState, PendingStep], list[DamageDice]]
    rolled: Callable[[MissionState, PendingStep, harm.Faces, list[Event]], None]


class _ChoiceRule(NamedTuple):
    """The rule for a step that is a decision: which orders it offers, and what each does."""

    orders: Callable[[MissionState, PendingStep], Iterable[Answer]]
    carry_out: Callable[[MissionState, PendingStep, Any, list[Event]], None]


def _options(*names: f.AwayOption) -> Callable[[MissionState, PendingStep], Iterable[Answer]]:
    """Make a `_ChoiceRule.orders` that always offers these options."""
    return lambda state, step: map(f.TakeOption, names)


_THROWS = {
    "check": _RollRule(
        lambda state, step: [DamageDice(*check(state, step).dice)], moves.check_rolled
    ),
    "damage": _RollRule(harm.damage_dice, harm.damage_rolled),
    "attack": _RollRule(harm.attack_dice, harm.attack_rolled),
    "danger": _RollRule(lambda state, _: [state.danger.damage], harm.danger_rolled),
    "morale": _RollRule(lambda *_: [DamageDice(*TWO_D6)], harm.morale_rolled),
}
_CHOICES = {
    "turn": _ChoiceRule(moves.turn_orders, moves.act),
    "reroll": _ChoiceRule(_options("reroll", "accept"), moves.reroll),
    "press": _ChoiceRule(_options("clean", "press"), moves.press_attack),
    "cost": _ChoiceRule(_options("ammunition", "half", "danger"), moves.pay_volley_cost),
    "save": _ChoiceRule(
        lambda state, _: map(f.TakeOption, SAVES[state.danger.save]), moves.queue_saving_throw
    ),
    "move": _ChoiceRule(moves.gm_moves, moves.gm_move),
    "guard": _ChoiceRule(harm.guard_options, harm.guard),
    "evade": _ChoiceRule(_options("evade", "take"), harm.evade),
    "train": _ChoiceRule(rounds.training_orders, rounds.train),
}
# What typed dice are headed, where it is not the name of the beat or of the deed.
_ROLL_NAMES = {
    "attack": "wound",
    "notice": "perception",
    "mind": "mind strike",
    "aid": "first aid",
    "save": "saving throw",
    "task": "skill check",
}


@define(kw_only=True)
class AwayMission(Stage):
    """An away mission in play. It passes each order and roll to the rule for the pending step."""

    KIND: ClassVar[str] = KIND
    FINER: ClassVar[dict[str, str]] = {WITHDREW: "lost"}
    ground: MissionState

    def finer_outcome(self) -> str:
        result = self.ground.result
        return WITHDREW if result == WITHDREW or (result == "lost" and self.ground.standing) else ""

    def set_finer_outcome(self, finer: str) -> None:
        # A GM who ends the scene as plainly lost means a defeat.
        self.ground.result = finer

    def decision_owner(self) -> DecisionOwner:
        step = self.ground.step
        return DecisionOwner(
            step.kind, None if step.kind == "move" else self.ground.team[step.who].station
        )

    def _candidates(self) -> Iterable[Answer]:
        """Return every order that the pending step offers, allowed or not."""
        return _CHOICES[self.ground.step.kind].orders(self.ground, self.ground.step)

    def _duplicate_key(self, order: Answer) -> object:
        """Return a key that is equal for orders that differ only between two like foes."""
        foes, officer = self.ground.foes, self.ground.team[self.ground.step.who]
        if isinstance(order, f.Act) and order.deed in ATTACKS:
            foe = foes[order.target]
            paired = bool(self.ground.mount_of(foe) or self.ground.rider_of(foe))
            return order.deed, foe.kind, foe.health, officer.openings.count(order.target), paired
        if isinstance(order, f.GmMove) and order.foe != f.NOBODY:
            return foes[order.foe].kind, order.ward
        return order

    def orders(self) -> Iterator[Answer]:
        """Yield the orders on offer. Of foes that are alike, only the first is listed."""
        distinct: dict[object, Answer] = {}
        for order in self._candidates():
            distinct.setdefault(self._duplicate_key(order), order)
        return iter(distinct.values())

    def why_not(self, order: Answer) -> str | None:
        offered = moves.undescribed(order) if isinstance(order, f.Act) else order
        if offered not in list(self._candidates()):
            return "that cannot be done now"
        officer = self.ground.team[self.ground.step.who]
        if isinstance(order, f.Act):
            return moves.why_not_act(self.ground, self.ground.step, order)
        if order in (f.TakeOption("ammunition"), f.GmMove("ammunition")) and not officer.ammunition:
            return "out of ammunition"
        if isinstance(order, f.Train) and order.skill:
            cap = officer.cap(order.skill)
            return (
                f"it cannot go above {cap} at this level"
                if officer.skill(order.skill) >= cap
                else None
            )
        return None

    def carry_out(self, order: Answer, log: list[Event]) -> None:
        step = self.ground.agenda.pop(0)
        _CHOICES[step.kind].carry_out(self.ground, step, order, log)

    def rolled(self, kind: str, results: list[Rolled], log: list[Event]) -> None:
        step, faces = self.ground.agenda.pop(0), (face for r in results for face in r.faces)
        _THROWS[step.kind].rolled(self.ground, step, tuple(faces), log)

    def settle(self, log: list[Event]) -> None:
        state = self.ground
        rounds.settle(state, log)
        self.turn = max(1, state.round)
        if not state.agenda:
            self.end(state.result, log)
        elif (step := state.step).kind in _THROWS:
            officer, name = state.team[step.who], step.deed if step.kind == "check" else step.kind
            dice = _THROWS[step.kind].dice(state, step)
            pools = (self.pool(officer.station, officer.name, d.sides, d.count) for d in dice)
            self.ask_dice(_ROLL_NAMES.get(name, name), *pools)

    def stats(self) -> Iterator[SceneStat]:
        def stat(key: str, label: str, holder: object, name: str, low: int, high: int) -> SceneStat:
            put = partial(setattr, holder, name)
            return SceneStat(f"{key}/{name}", label, getattr(holder, name), low, high, put)

        state = self.ground
        for officer in state.team:
            for name, high in (
                ("health", officer.most_health),
                ("armour", limits.BOXES),
                ("ammunition", limits.BOXES),
                ("experience", limits.BOXES),
                ("pips", limits.BOXES),
            ):
                yield stat(
                    officer.station, f"{officer.name}: {name.title()}", officer, name, 0, high
                )
        for at, foe in enumerate(state.foes):
            if not foe.fled:
                yield stat(f"foe{at}", f"{foe.name}: Hit points", foe, "health", 0, limits.BOXES)
        for at, ward in enumerate(state.wards):
            label, most = f"{ward.kind.name}: Hit points", ward.kind.hit_points
            yield stat(f"ward{at}", label, ward, "health", 0, most)
        if state.task:
            yield stat("scene", state.task.name, state, "progress", 0, state.task.successes)
        yield stat("scene", "Last round", state, "rounds", max(1, state.round), limits.BOXES)

    def conclude(self, party: Party) -> Party:
        for officer in self.ground.team:
            party = with_officer_back(party, officer)
        return party


def start(scene: AwayScene, party: Party, **setting: Any) -> AwayMission:
    """Set up a mission. If it names nobody who lives, all the living go."""
    named = dict.fromkeys(party.crew.posts[station] for station in scene.team)
    going = [key for key in named if key in party.living] or party.living
    namesakes, numbered = Counter(kind.name for kind in scene.foes), Counter[str]()
    foes = []
    for kind in scene.foes:
        numbered[kind.name] += 1
        number = f" {numbered[kind.name]}" if namesakes[kind.name] > 1 else ""
        foes.append(Foe(kind.name + number, kind, kind.hit_points))
    for rider, mount in mounts(scene.foes).items():
        foes[rider].mount = mount
    state = MissionState(
        team=[away_officer(party, station, scene.handbook) for station in going],
        foes=foes,
        danger=scene.danger,
        moves=scene.moves,
        task=scene.task,
        ambush=scene.ambush,
        rounds=scene.rounds,
        wards=[WardState(ward, ward.hit_points) for ward in scene.wards],
    )
    if scene.ambush is not None:
        state.queue(*(PendingStep("check", at, deed="notice") for at in state.standing))
    return AwayMission(ground=state, **setting)
