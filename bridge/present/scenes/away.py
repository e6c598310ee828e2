"""An away mission's board, and its decisions in words, each order with its exact odds."""

from typing import NamedTuple

from attrs import evolve, frozen

from bridge.core.records import Answer
from bridge.core.terms import ATTRIBUTES
from bridge.game.game import Game
from bridge.present.narration.away import itemised
from bridge.present.narration.line import Span, count, percent
from bridge.present.offers import Offer
from bridge.present.questions import Asking, which
from bridge.scenes.away import records as f
from bridge.scenes.away.checks import (
    ATTACKS,
    chance_to_fell,
    check,
    defend_traits,
    scaled,
    trait_name,
    weapon,
)
from bridge.scenes.away.harm import COVER, average_loss, split_damage
from bridge.scenes.away.mission import AwayMission
from bridge.scenes.away.moves import AID, STRAIN, guard_skills, roll_for, target_name
from bridge.scenes.away.officers import AwayOfficer
from bridge.scenes.away.specs import FoeKind
from bridge.scenes.away.state import Foe, MissionState, PendingStep
from bridge.scenes.stage import StageDecision

from .asking import any_words
from .stage import StagePresenter

_KNACKS = {"evade": "can evade", "reroll": "can reroll", "mind": "mind strike"}
# An order's label, its odds and its note.
Worded = tuple[str, str, str]

_ACTS = {
    "volley": ("Shoot {}", "{dice} damage, for a shot."),
    "melee": ("Strike {}", "{dice} damage; at a cost it hits back."),
    "mind": ("Mind strike: {}", f"{{dice}} damage, once a scene; the cost is {STRAIN} Health."),
    "task": ("{}", "A step nearer; the cost is a saving throw."),
    "aid": ("First aid: {}", f"+{AID} Health, once each; the cost is a saving throw."),
    "defend": ("Defend", "Three options against attacks, or at a cost one."),
    "retreat": ("Retreat", "The whole team leaves; the cost is a parting blow."),
}


class Gauge(NamedTuple):
    left: int
    most: int


class TrooperView(NamedTuple):
    name: str
    up: bool
    health: Gauge
    armour: int
    shots: Gauge
    state: Span
    facts: str


class FoeView(NamedTuple):
    name: str
    health: Gauge
    # Empty while it is standing.
    state: str
    facts: tuple[str, ...]
    # What it is riding.
    mount: str = ""


@frozen(kw_only=True)
class AwayBoard:
    """The team and the foes."""

    team: tuple[TrooperView, ...]
    foes: tuple[FoeView, ...]
    clock: str
    task: tuple[str, Gauge] | None
    descriptions: tuple[str, ...]
    wards: tuple[tuple[str, Gauge], ...] = ()


def _officer_state(officer: AwayOfficer) -> Span:
    if not officer.health:
        return Span("DOWN", "alarm")
    if officer.guard:
        return Span(f"guard {officer.guard}", "good")
    if officer.in_cover:
        return Span("cover", "good")
    return Span(officer.footing, "warn")


def _description(kind: FoeKind) -> str:
    stated = {"Move": kind.move, "Alignment": kind.alignment or None, "Experience": kind.experience}
    facts = (f"{label}: {value}." for label, value in stated.items() if value is not None)
    return " ".join(filter(None, (kind.description, *facts)))


def _descriptions(ground: MissionState) -> tuple[str, ...]:
    texts = ((foe.kind.name, _description(foe.kind)) for foe in ground.foes)
    return tuple(dict.fromkeys(f"{name}: {text}" for name, text in texts if text))


def _foe(ground: MissionState, foe: Foe) -> FoeView:
    kind, state = foe.kind, "fled" if foe.fled else "" if foe.health else "down"
    hug = [f"hug {kind.hug}"] if kind.hug else []
    facts = f"AC {kind.armour_class}", str(kind.damage), *hug, f"Morale {ground.morale_of(foe)}"
    mount = ground.mount_of(foe)
    return FoeView(
        foe.name, Gauge(foe.health, kind.hit_points), state, facts, mount.name if mount else ""
    )


def _feature(officer: AwayOfficer) -> str:
    if officer.feature and not officer.knack:
        return f"{officer.feature.name} {officer.feature.bonus:+}"
    return _KNACKS[officer.knack] if officer.knack_ready else ""


def _trooper(officer: AwayOfficer, up: bool) -> TrooperView:
    facts = (
        f"Level {officer.level} {officer.calling.name}",
        f"AC {officer.kit.armour_class}",
        f"experience {officer.experience}/{officer.next_level_at}",
        count(officer.pips, "pip") if officer.pips else "",
        _feature(officer),
    )
    health = Gauge(officer.health, officer.most_health)
    shots, said = Gauge(officer.ammunition, officer.kit.ammunition), " · ".join(filter(None, facts))
    return TrooperView(
        officer.name, up, health, officer.armour, shots, _officer_state(officer), said
    )


def _roll(ground: MissionState, beat: PendingStep) -> tuple[str, str]:
    """Its odds, and what it adds up."""
    roll = check(ground, beat)
    success, cost, miss = map(percent, roll.chances)
    items = itemised(roll.dice[0], roll.parts)
    if beat.deed == "save":
        return f"safe {success} · half harm {cost} · hurt {miss}", f"{items}."
    return f"works {success} · costs {cost} · fails {miss}", f"{items}."


def _act(ground: MissionState, order: f.Act) -> Worded:
    if order.deed == "cover":
        return "Take cover", "no roll", f"Until your next turn, attacks on you do {COVER} less."
    beat = roll_for(ground.step.who, order)
    (label, note), (odds, items) = _ACTS[order.deed], _roll(ground, beat)
    dice = weapon(ground.team[beat.who], order.deed) if order.deed in ATTACKS else ""
    if order.deed == "melee" and ground.foes[order.target].kind.hug:
        note = "{dice} damage; if you fail it hugs."
    if order.deed == "defend" and order.target != f.NOBODY:
        label, note = "Defend: {}", "Three options against attacks on it or you, or at a cost one."
    return label.format(target_name(ground, beat)), odds, f"{note.format(dice=dice)} {items}"


def _described(ground: MissionState, order: f.Act) -> Asking[Answer]:
    """A Defend in the player's words, with the Attribute and skill that the table allows them."""
    who = ground.step.who
    attribute, skill = defend_traits(ground, roll_for(who, order))
    usual = f"{trait_name(attribute)} and {trait_name(skill)}"
    if not (words := (yield any_words(f"How do you stand guard? An empty line takes {usual}"))):
        return order
    order = evolve(order, words=words)

    def option(key: str, tried: f.Act) -> str:
        return f"{trait_name(key)}: {_roll(ground, roll_for(who, tried))[0]}"

    attributes = {key: option(key, evolve(order, attribute=key)) for key in ATTRIBUTES}
    order = evolve(
        order, attribute=(yield which("Which Attribute does that earn?", attributes, attribute))
    )
    skills = {key: option(key, evolve(order, skill=key)) for key in guard_skills(ground, who)}
    return evolve(order, skill=(yield which("And which skill?", skills, skill)))


def _left(officer: AwayOfficer, damage: int) -> str:
    return (
        f"Health {officer.health} to {max(0, officer.health - split_damage(officer, damage).lost)}"
    )


def _against_a_blow(ground: MissionState, order: f.TakeOption) -> Worded:
    blow, officer = ground.blow, ground.team[ground.step.who]
    assert blow is not None
    victim, foe = ground.team[blow.victim], ground.foes[blow.foe]

    def after(damage: int) -> str:
        if blow.ward == f.NOBODY:
            return _left(victim, damage)
        health = ground.wards[blow.ward].health
        return f"Hit points {health} to {max(0, health - damage)}"

    if order.option == "opening":
        ally = ground.team[order.ally].name
        return f"An opening for {ally}", "+1", f"On their next roll against {foe.name}."
    return {
        "halve": ("Halve it", after(scaled(blow.damage, 1)), ""),
        "step_in": ("Take it yourself", _left(officer, blow.damage), ""),
        "riposte": ("Strike back", f"{officer.level} damage", f"{foe.name} has {foe.health} left."),
        "wait": ("Let it land", after(blow.damage), "Options keep until your next turn."),
        "evade": ("Evade it", "no damage", "Only once a fight."),
        "take": ("Take it", after(blow.damage), "The evasion keeps for a worse one."),
    }[order.option]


def _opt(ground: MissionState, order: f.TakeOption) -> Worded:
    beat = ground.step
    if beat.kind == "save":
        odds, items = _roll(ground, evolve(beat, deed="save", attribute=order.option))
        return f"With {trait_name(order.option)}", odds, f"{ground.danger.damage} damage. {items}"
    if order.option == "reroll":
        return "Reroll", _roll(ground, beat)[0], "Only once a scene."
    if order.option == "accept":
        return "Let it stand", "fails", "It earns 1 experience."
    if ground.blow:
        return _against_a_blow(ground, order)
    officer, foe = ground.team[beat.who], ground.foes[beat.target]
    label, halves, note = {
        "clean": ("Hit and get clear", 2, "You are unharmed."),
        "press": ("Press: half as much again", 3, f"It hits back for {foe.kind.damage}."),
        "ammunition": ("Spend a second shot", 2, f"You have {officer.ammunition} left."),
        "half": ("Deal half damage", 1, "Rounded down, and 1 at least."),
        "danger": ("Move into danger", 2, f"A saving throw: {ground.danger.name}."),
    }[order.option]
    dice = weapon(officer, beat.deed)
    return (
        label,
        f"fells it {percent(chance_to_fell(dice, foe.health, halves))}",
        f"{dice} damage. {note}",
    )


def _gm_move(ground: MissionState, order: f.GmMove) -> Worded:
    officer, danger = ground.team[ground.step.who], ground.danger
    if order.move == "attack":
        foe = ground.foes[order.foe]
        mean = f"{average_loss(officer, foe.kind.damage):.1f} on average"
        return f"{foe.name} attacks", mean, f"{foe.kind.damage}, less armour."
    if order.move == "ward":
        foe, ward = ground.foes[order.foe], ground.wards[order.ward]
        odds = f"destroys it {percent(chance_to_fell(foe.kind.damage, ward.health))}"
        note = f"{foe.kind.damage} against {ward.health} hit points, before any Defend."
        return f"{foe.name} goes for {ward.kind.name}", odds, note
    if order.move == "danger":
        return danger.name, f"save or {danger.damage}", f"A saving throw: {danger.save.title()}."
    if order.move == "ammunition":
        return "A shot is lost", f"{officer.ammunition} left", ""
    return "Something else", "no roll", "Say what happens. No number changes."


def _train(officer: AwayOfficer, order: f.Train) -> Worded:
    if not order.skill:
        return "Keep the rest", "", "Pips keep until the end of the next mission."
    level = officer.skill(order.skill)
    now = str(level) if level >= 0 else "untrained"
    return (
        trait_name(order.skill),
        f"{now} to {level + 1}",
        f"Its cap is {officer.cap(order.skill)}.",
    )


def _words(ground: MissionState, order: Answer) -> Worded:
    if isinstance(order, f.Act):
        return _act(ground, order)
    if isinstance(order, f.TakeOption):
        return _opt(ground, order)
    if isinstance(order, f.GmMove):
        return _gm_move(ground, order)
    assert isinstance(order, f.Train)
    return _train(ground.team[ground.step.who], order)


def _officer_line(officer: AwayOfficer) -> str:
    facts = (
        f"Health {officer.health} of {officer.most_health}",
        f"AC {officer.kit.armour_class}",
        f"armour {officer.armour}",
        count(officer.ammunition, "shot"),
        f"experience {officer.experience} of {officer.next_level_at}",
        _feature(officer) if officer.feature else "",
        _officer_state(officer).text.lower(),
    )
    who = f"{officer.name}, level {officer.level} {officer.calling.name}"
    return f"{who}: {', '.join(filter(None, facts))}."


def _skills_line(officer: AwayOfficer) -> str:
    levels = ((key, officer.skill(key)) for key in officer.skill_keys)
    known = (f"{trait_name(key)} {level}" for key, level in levels if level >= 0)
    return f"{officer.name}'s skills: {', '.join(known) or 'none'}."


class AwayPresenter(StagePresenter):
    name, topic = "Away mission", "Away"
    picture = "planet"

    def question(self, stage: AwayMission) -> str:
        ground, beat = stage.ground, stage.ground.step
        officer = ground.team[beat.who]
        if blow := ground.blow:
            coming = f"{blow.damage} damage for {ground.target_name(blow)}."
            left = f" {count(officer.guard, 'option')} left." if beat.kind == "guard" else ""
            return coming + left
        return {
            "turn": "What do you do?",
            "reroll": "The check has failed. Try again?",
            "press": "You have the better of it. How hard do you hit?",
            "cost": "A hit, at a cost. Which?",
            "save": f"{ground.danger.name}! How do you meet it?",
            "move": f"The GM's move against {officer.name}.",
            "train": f"Level {officer.level}, with {count(officer.pips, 'pip')} to spend.",
        }[beat.kind]

    def offers(self, stage: AwayMission) -> list[Offer]:
        worded = ((order, _words(stage.ground, order)) for order in stage.orders())
        return [
            Offer(label, order, odds, note, stage.why_not(order))
            for order, (label, odds, note) in worded
        ]

    def complete(self, game: Game, decision: StageDecision, order: Answer) -> Asking[list[Answer]]:
        stage = decision.stage
        assert isinstance(stage, AwayMission)
        if (
            isinstance(order, f.Act)
            and order.deed == "defend"
            and not (order.words or stage.why_not(order))
        ):
            return [(yield from _described(stage.ground, order))]
        return [order]

    def situation(self, stage: AwayMission) -> list[str]:
        ground = stage.ground
        lines = [f"Round {ground.round} of {ground.rounds}."] if ground.round else []
        lines += [*map(_officer_line, ground.team), *map(_skills_line, ground.team)]
        for ward in ground.wards:
            lines.append(
                f"{ward.kind.name}: {count(ward.health, 'hit point')}. It must not be lost."
            )
        for foe in (_foe(ground, foe) for foe in ground.foes):
            facts = foe.state or ", ".join((count(foe.health.left, "hit point"), *foe.facts))
            lines.append(f"{foe.name}{foe.mount and f', riding {foe.mount}'}: {facts}.")
        lines += _descriptions(ground)
        if ground.task:
            lines.append(f"{ground.task.name}: {ground.progress} of {ground.task.successes}.")
        return lines

    def board(self, stage: AwayMission) -> AwayBoard:
        ground, task = stage.ground, stage.ground.task
        up = ground.step.who if ground.agenda and not stage.outcome else None
        return AwayBoard(
            team=tuple(_trooper(officer, at == up) for at, officer in enumerate(ground.team)),
            foes=tuple(_foe(ground, foe) for foe in ground.foes),
            clock=f"Round {ground.round} of {ground.rounds}" if ground.round else "Ambush!",
            task=(task.name, Gauge(ground.progress, task.successes)) if task else None,
            descriptions=_descriptions(ground),
            wards=tuple((w.kind.name, Gauge(w.health, w.kind.hit_points)) for w in ground.wards),
        )
