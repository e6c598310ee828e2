"""A whole phase's orders against the best that could have been given in their place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from bridge.ai.evaluate.chance import positions_after_roll, win_chance
from bridge.ai.routine.commander import Commander
from bridge.battle import orders as o
from bridge.battle.rules import crew, engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core import odds
from bridge.core.dice import EXCEPTIONAL, Dice, Throw
from bridge.core.prompts import Roll

from .action_search import battle_after
from .course_search import Line
from .judgement import Judgement, stakes

# An order, with the decision at which it was given as its side could know it.
GivenOrder = tuple[BattleDecision, o.Order]
# These cost nothing that the win chance could weigh, or bring what it cannot know.
_NOT_JUDGED = (
    o.Signal,
    o.LuckyBreak,
    o.Claim,
    o.Improvise,
    o.Speak,
    o.StandUp,
    o.ShrugOff,
    o.FireBlind,
)
# The best of many estimates is too high. Fights played on from both orders show by how much.
_ESTIMATE_ERROR = 0.04


class Correction(NamedTuple):
    """Orders that would have done better than those given, by so much win chance.

    With nothing given, they were left out; or, if `sooner`, they should have come before the shot.
    """

    battle: Battle
    given: Line
    better: Line
    gain: float
    sooner: bool = False

    @property
    def sure_gain(self) -> float:
        """The gain, less what the estimate's own error would explain."""
        side = self.battle.ships[self.better[0].ship].side
        return max(0.0, self.gain - _ESTIMATE_ERROR * stakes(win_chance(self.battle, side)))


class Comparison(NamedTuple):
    """A phase's orders set against the best. `cost` is the win chance that they surely lost."""

    # The greatest gain first.
    changes: list[Correction]
    # The whole phase with those changes, as the rules would allow it with ordinary dice.
    line: Line
    cost: float = 0.0


def _comparison(changes: list[Correction], line: Line) -> Comparison:
    """Build a comparison from its corrections, sorting them and adding up their sure gains."""
    cost = sum([change.sure_gain for change in changes])
    return Comparison(sorted(changes, key=lambda change: -change.gain), line, cost)


def _role(order: o.Order) -> object:
    """Return a key that is equal for orders which stand in for each other."""
    if isinstance(order, o.HelmOrder):
        return o.HelmOrder
    return order.officer if o.crew_action(order) else type(order)


def _after_mean_dice(battle: Battle, order: o.Order) -> Battle:
    """Return a copy in which the order is given, and every roll has its mean result."""
    battle = battle_after(battle, order)
    while isinstance(roll := engine.prompt(battle), Roll):
        throws = [
            Throw((1,)) if pool.sides else Throw(successes=round(odds.mean(pool.size)))
            for pool in roll.pools
        ]
        engine.apply(battle, Dice(tuple(throws)))
    return battle


def _next_in_phase(decision: BattleDecision, battle: Battle) -> BattleDecision | None:
    """Return the battle's decision if it is still the same ship's in the same phase, or None."""
    prompt = engine.prompt(battle)
    if not isinstance(prompt, BattleDecision) or battle.turn != decision.battle.turn:
        return None
    return prompt if (prompt.kind, prompt.actor) == (decision.kind, decision.actor) else None


def _rest_of_phase(decision: BattleDecision, first: o.Order) -> Iterator[o.Order]:
    """Yield one order, and then the commander's until the phase would end."""
    order, now = first, _next_in_phase(decision, decision.battle)
    while now and not isinstance(order, o.EndPhase):
        yield order
        if now := _next_in_phase(decision, _after_mean_dice(now.battle, order)):
            order = Commander(now).order()


def _as_allowed(decision: BattleDecision, orders: Sequence[o.Order]) -> Iterator[o.Order | None]:
    """Yield each order as it could be given in turn: as it is, without its extra dice, or None."""
    now: BattleDecision | None = decision
    for order in orders:
        if now and now.why_not(order) and isinstance(order, o.RollOrder):
            order = evolve(order, boost=o.NO_BOOST)
        if now and not now.why_not(order):
            yield order
            now = _next_in_phase(decision, _after_mean_dice(now.battle, order))
        else:
            yield None


def _playable_comparison(
    decision: BattleDecision, changes: list[tuple[int, Correction]], line: list[o.Order]
) -> Comparison:
    """Build a comparison from the corrections that the rules would allow together.

    Each comes with its place in the line. One point of Courage may have been missed on two rolls,
    but it can be spent on only one.
    """
    allowed = list(_as_allowed(decision, line))
    kept: list[Correction] = []
    for at, change in changes:
        better = tuple(filter(None, allowed[at : at + len(change.better)]))
        if better and better != change.given:
            kept.append(change._replace(better=better))
        elif kept:
            kept[-1] = kept[-1]._replace(gain=max(kept[-1].gain, change.gain))
    return _comparison(kept, tuple(filter(None, allowed)))


def _adds_dice_to_shot(decision: BattleDecision, order: o.Order, shot: o.Order) -> bool:
    """Return whether an order is a Line up or a crew action that could give the shot more dice."""
    rolled = isinstance(order, o.RollOrder) and (o.crew_action(order) or type(order) is o.LineUp)
    if not (isinstance(shot, o.Fire) and rolled) or decision.why_not(order):
        return False
    then = battle_after(decision.battle, order, EXCEPTIONAL)
    return engine.pool_size(then, shot) > engine.pool_size(decision.battle, shot)


def _chance_with_action_first(decision: BattleDecision, order: o.Order, shot: o.Order) -> float:
    """Return the win chance after a crew action and then the shot, if that can still be fired."""
    total = 0.0
    for chance, battle in positions_after_roll(battle_after(decision.battle, order)):
        now = _next_in_phase(decision, battle)
        fired = battle_after(battle, shot) if now and not now.why_not(shot) else battle
        total += chance * win_chance(fired, decision.side)
    return total


class _ActionReview:
    """Judges one ship's Action order by order. Merely putting off the best order costs nothing."""

    def __init__(self, phase: Sequence[GivenOrder]) -> None:
        self._phase = phase
        self._orders = tuple([order for _, order in phase])
        # The roles that some change has already found an earlier use for.
        self._taken: set[object] = set()

    def _best_replacement(self, judgement: Judgement, at: int) -> o.Order:
        """Return the best order in the same role, or a crew action that was crowded out."""
        (given, *later), usual = self._orders[at:], judgement.commanders_order
        acted = judgement.decision.battle.ships[given.ship].tally.acted
        full = len(acted) + sum(bool(o.crew_action(each)) for each in (given, *later))
        rivals = o.crew_action(given) and o.crew_action(usual) and full >= crew.CREW_ACTIONS
        if rivals and _role(usual) not in {*self._taken, *map(_role, (given, *later))}:
            self._taken.add(_role(usual))
            return judgement.best[0]
        return judgement.best_variation(usual if _role(usual) == _role(given) else given)

    def _corrections(self, at: int) -> Iterator[Correction]:
        """Yield the corrections to one order: a better one, or a crew action to give before it."""
        decision, given = self._phase[at]
        judgement, battle = Judgement(decision), decision.battle

        def change(old: o.Order, new: o.Order) -> Correction:
            return Correction(battle, (old,), (new,), judgement.chance(new) - judgement.chance(old))

        if isinstance(given, o.EndPhase | o.Surrender):
            if (best := judgement.best[0]) != given:
                rest = tuple(_rest_of_phase(decision, best)) or (best,)
                struck = (given,) if isinstance(given, o.Surrender) else ()
                yield change(given, best)._replace(given=struck, better=rest)
            return
        best = self._best_replacement(judgement, at)
        same_shield = isinstance(best, o.Recharge) and best.arc == getattr(given, "arc", "")
        if best != given and not same_shield and (found := change(given, best)).gain > 0:
            yield found
            given = best
        for order in (*self._orders[at + 1 :], judgement.commanders_order):
            if _role(order) not in self._taken and _adds_dice_to_shot(decision, order, given):
                if (
                    gain := _chance_with_action_first(decision, order, given)
                    - judgement.chance(given)
                ) > 0:
                    self._taken.add(_role(order))
                    yield Correction(battle, (), (order,), gain, sooner=True)
                return

    def compared(self) -> Comparison:
        """Return the whole Action's comparison with the best."""
        changes, line = list[tuple[int, Correction]](), list[o.Order]()
        for at, given in enumerate(self._orders):
            moved = _role(given) in self._taken
            weighed = () if moved or isinstance(given, _NOT_JUDGED) else self._corrections(at)
            found = [change for change in weighed if change.gain > 0]
            for change in found[::-1]:
                changes.append((len(line), change))
                line += change.better
            line += [] if moved or any(change.given for change in found) else [given]
        return (
            _playable_comparison(self._phase[0][0], changes, line)
            if changes
            else Comparison([], self._orders)
        )


def compare(phase: Sequence[GivenOrder]) -> Comparison:
    """Compare the orders that one ship gave in one phase with the best that it could have given."""
    decision, given = phase[0][0], tuple([order for _, order in phase])
    if Judgement(decision).keeps_to_routine:
        return Comparison([], given)
    if decision.kind == "initiative":
        if not isinstance(given[-1], o.Trade):
            return Comparison([], given)
        decision, given = phase[-1][0], given[-1:]
    elif decision.kind != "movement":
        return _ActionReview(phase).compared()
    judgement = Judgement(decision)
    best = judgement.best_with_phase_end()
    gain = judgement.chance(*judgement.best) - judgement.chance(*given)
    if gain <= 0 or best == given:
        return Comparison([], given)
    return _comparison([Correction(decision.battle, given, best, gain)], best)
