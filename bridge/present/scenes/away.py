"""An away mission's board, and its decisions in words, each order with its exact odds."""

from typing import NamedTuple

from attrs import evolve

from bridge.core.records import Answer
from bridge.core.terms import ATTRIBUTES
from bridge.game.game import Game
from bridge.present.board import (
    Board,
    Fact,
    Gauge,
    Panel,
    Roster,
    RosterRow,
    SceneText,
    Section,
    Spans,
)
from bridge.present.narration.away import roll_formula
from bridge.present.narration.line import Span, count, percent
from bridge.present.narration.names import upper_first
from bridge.present.offers import Offer
from bridge.present.questions import QuestionSequence, ask_which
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

_FEATURES = {"evade": "can evade", "reroll": "can reroll", "mind": "can use a mind strike"}
# The column of states is always this wide, so that the others stay where they are.
_STATE_WIDTH = len("surprised")
# Each action's label, and its note. "At a cost" is the rules' name for a partial success.
_ACTIONS = {
    "volley": ("Shoot {}", "Deals {dice} damage, and uses one shot."),
    "melee": ("Strike {}", "Deals {dice} damage. At a cost, the foe hits back."),
    "mind": (
        "Mind strike: {}",
        f"Deals {{dice}} damage, once a scene. At a cost, you lose {STRAIN} Health.",
    ),
    "task": ("{}", "Brings the task a step nearer. At a cost, you must make a saving throw."),
    "aid": (
        "Treat {}",
        f"Heals {AID} Health, once a patient. At a cost, you must make a saving throw.",
    ),
    "defend": ("Defend", "Lets you react to three attacks on the team, or at a cost to one."),
    "retreat": ("Retreat", "The whole team leaves. At a cost, a foe attacks as you go."),
}


class _Wording(NamedTuple):
    """The words of an order's offer."""

    label: str
    odds: str
    note: str = ""


def _officer_state(officer: AwayOfficer) -> Span:
    """Return a word or two on an officer who is down, guarding, in cover or surprised."""
    if not officer.health:
        return Span("DOWN", "alarm")
    if officer.guard:
        return Span("on guard", "good")
    if officer.in_cover:
        return Span("in cover", "good")
    return Span("surprised" if officer.footing else "", "warn")


def _feature_text(officer: AwayOfficer) -> str:
    """Return what an officer's class or training package lets them do, if it is not used up."""
    if officer.feature and not officer.knack:
        return f"{officer.feature.name} {officer.feature.bonus:+}"
    return _FEATURES[officer.knack] if officer.knack_ready else ""


def _officer_row(officer: AwayOfficer, *, active: bool) -> RosterRow:
    """Return an officer's row of the board."""
    readings = (
        Gauge("Health", officer.health, officer.most_health),
        Fact("Armour", Span(str(officer.armour), "" if officer.armour else "dim")),
        Gauge("Shots", officer.ammunition, officer.kit.ammunition, "accent", pips="◆◇"),
        Fact("", _officer_state(officer), _STATE_WIDTH),
    )
    notes = (
        f"level {officer.level} {officer.calling.name}",
        f"Armor Class {officer.kit.armour_class}",
        f"experience {officer.experience} of {officer.next_level_at}",
        f"{count(officer.pips, 'pip')} to spend" if officer.pips else "",
        _feature_text(officer),
    )
    name = Span(officer.name, "side0" if officer.health else "dim")
    return RosterRow(name, readings, tuple(filter(None, notes)), active)


def _ward_row(name: str, health: Gauge) -> RosterRow:
    """Return the row of something that the team must protect."""
    blank = Fact("", Span(""))
    readings = health, blank, blank, Fact("", Span("a ward", "dim"))
    return RosterRow(Span(name, "accent"), readings, ("the mission fails if it is lost",))


def _foe_row(state: MissionState, foe: Foe) -> RosterRow:
    """Return a foe's row of the board. A rider is marked with a triangle."""
    kind, mount = foe.kind, state.mount_of(foe)
    if foe.fled or not foe.health:
        return RosterRow(
            Span(foe.name, "dim"), (Fact("", Span("fled" if foe.fled else "down", "dim")),)
        )
    notes = (
        f"damage {kind.damage}",
        f"Morale {state.morale_of(foe)}",
        f"Armor Class {kind.armour_class}",
        *([f"hugs for {kind.hug}"] if kind.hug else []),
        *([f"riding {mount.name}"] if mount else []),
    )
    name = Span(f"{foe.name} ▲" if mount else foe.name, "side1")
    return RosterRow(name, (Gauge("Hit points", foe.health, kind.hit_points),), notes)


def _description(kind: FoeKind) -> str:
    """Return a kind of foe's description, with its move, alignment and experience if it has any."""
    stated = {"Move": kind.move, "Alignment": kind.alignment or None, "Experience": kind.experience}
    facts = (f"{label}: {value}." for label, value in stated.items() if value is not None)
    return " ".join(filter(None, (kind.description, *facts)))


def _descriptions(state: MissionState) -> tuple[Spans, ...]:
    """Return a paragraph on each kind of foe that has a description."""
    texts = {foe.kind.name: _description(foe.kind) for foe in state.foes}
    return tuple((Span(f"{name}: {text}", "dim"),) for name, text in texts.items() if text)


def _odds_and_dice(state: MissionState, step: PendingStep) -> tuple[str, str]:
    """Return the chance of each result of a step's roll, and a sentence on what is rolled."""
    roll = check(state, step)
    success, cost, miss = map(percent, roll.chances)
    dice = f"Roll {roll_formula(roll.dice[0], roll.parts)}."
    if step.deed == "save":
        return f"{success} unharmed · {cost} half damage · {miss} full damage", dice
    return f"{success} success · {cost} at a cost · {miss} failure", dice


def _action_wording(state: MissionState, order: f.Act) -> _Wording:
    """Return the words for what an officer can do on their turn."""
    if order.deed == "cover":
        note = f"Until your next turn, each attack on you does {COVER} less damage."
        return _Wording("Take cover", "needs no roll", note)
    step = roll_for(state.step.who, order)
    (label, note), (odds, rolled) = _ACTIONS[order.deed], _odds_and_dice(state, step)
    dice = weapon(state.team[step.who], order.deed) if order.deed in ATTACKS else ""
    if order.deed == "melee" and state.foes[order.target].kind.hug:
        note = "Deals {dice} damage. If you fail, the foe hugs you."
    if order.deed == "defend" and order.target != f.NOBODY:
        label, note = "Defend {}", "Lets you react to three attacks on it or you, or at a cost one."
    label = label.format(target_name(state, step))
    return _Wording(label, odds, f"{note.format(dice=dice)} {rolled}")


def _ask_how_they_defend(state: MissionState, order: f.Act) -> QuestionSequence[Answer]:
    """Ask for a Defend in the player's words, and the Attribute and skill that those earn."""
    who = state.step.who
    attribute, skill = defend_traits(state, roll_for(who, order))
    usual = f"{trait_name(attribute)} and {trait_name(skill)}"
    if not (words := (yield any_words(f"How do you stand guard? Leave it empty to roll {usual}"))):
        return order
    order = evolve(order, words=words)

    def option(key: str, tried: f.Act) -> str:
        return f"{trait_name(key)}: {_odds_and_dice(state, roll_for(who, tried))[0]}"

    attributes = {key: option(key, evolve(order, attribute=key)) for key in ATTRIBUTES}
    order = evolve(
        order,
        attribute=(
            yield ask_which("Which Attribute fits what you described?", attributes, attribute)
        ),
    )
    skills = {key: option(key, evolve(order, skill=key)) for key in guard_skills(state, who)}
    return evolve(order, skill=(yield ask_which("Which skill fits it?", skills, skill)))


def _health_change(officer: AwayOfficer, damage: int) -> str:
    """Return what this much damage would leave of an officer's Health, after their armour."""
    left = max(0, officer.health - split_damage(officer, damage).lost)
    return f"leaves {left} of {officer.health} Health"


def _reaction_wording(state: MissionState, order: f.TakeOption) -> _Wording:
    """Return the words for an officer's reaction to an attack that is about to land."""
    blow, officer = state.blow, state.team[state.step.who]
    assert blow is not None
    victim, foe = state.team[blow.victim], state.foes[blow.foe]

    def after(damage: int) -> str:
        if blow.ward == f.NOBODY:
            return _health_change(victim, damage)
        health = state.wards[blow.ward].health
        return f"leaves {max(0, health - damage)} of {count(health, 'hit point')}"

    if order.option == "opening":
        ally = state.team[order.ally].name
        note = f"{ally} gets +1 on their next roll against {foe.name}."
        return _Wording(f"Make an opening for {ally}", "+1 to a roll", note)
    foes_health = f"{foe.name} has {count(foe.health, 'hit point')} left."
    return {
        "halve": _Wording("Halve the damage", after(scaled(blow.damage, 1))),
        "step_in": _Wording("Take the hit yourself", _health_change(officer, blow.damage)),
        "riposte": _Wording("Strike back", f"deals {officer.level} damage", foes_health),
        "wait": _Wording(
            "Let it land", after(blow.damage), "You keep your reactions until your next turn."
        ),
        "evade": _Wording("Evade it", "no damage", "You can evade only once a fight."),
        "take": _Wording("Take the hit", after(blow.damage), "You can still evade a later hit."),
    }[order.option]


def _option_wording(state: MissionState, order: f.TakeOption) -> _Wording:
    """Return the words for a choice that a roll has led to: a save, a reroll, or how to hit."""
    step = state.step
    if step.kind == "save":
        odds, rolled = _odds_and_dice(state, evolve(step, deed="save", attribute=order.option))
        note = f"The danger does {state.danger.damage} damage. {rolled}"
        return _Wording(f"Use {trait_name(order.option)}", odds, note)
    if order.option == "reroll":
        return _Wording("Reroll", _odds_and_dice(state, step)[0], "You can reroll once a scene.")
    if order.option == "accept":
        return _Wording("Accept the failure", "", "A failure earns 1 experience.")
    if state.blow:
        return _reaction_wording(state, order)
    officer, foe = state.team[step.who], state.foes[step.target]
    shots = count(officer.ammunition, "shot")
    label, halves, note = {
        "clean": ("Hit and get clear", 2, ", and you are unharmed."),
        "press": (
            "Press the attack",
            3,
            f" and half again. The foe hits back for {foe.kind.damage}.",
        ),
        "ammunition": ("Spend a second shot", 2, f". You have {shots} left."),
        "half": ("Deal half damage", 1, ", halved and rounded down, but at least 1."),
        "danger": ("Move into danger", 2, f". You make a saving throw: {state.danger.name}."),
    }[order.option]
    dice = weapon(officer, step.deed)
    odds = f"{percent(chance_to_fell(dice, foe.health, halves))} to bring it down"
    return _Wording(label, odds, f"Deals {dice} damage{note}")


def _gm_move_wording(state: MissionState, order: f.GmMove) -> _Wording:
    """Return the words for one of the GM's moves against an officer who has failed a roll."""
    officer, danger = state.team[state.step.who], state.danger
    if order.move == "attack":
        foe = state.foes[order.foe]
        mean = f"takes {average_loss(officer, foe.kind.damage):.1f} Health on average"
        note = f"Deals {foe.kind.damage} damage, less what armour stops."
        return _Wording(f"{foe.name} attacks", mean, note)
    if order.move == "ward":
        foe, ward = state.foes[order.foe], state.wards[order.ward]
        odds = f"{percent(chance_to_fell(foe.kind.damage, ward.health))} to destroy it"
        health = count(ward.health, "hit point")
        note = f"Deals {foe.kind.damage} damage to its {health}, unless somebody defends it."
        return _Wording(f"{foe.name} attacks {ward.kind.name}", odds, note)
    if order.move == "danger":
        note = f"{officer.name} makes a saving throw ({danger.save.title()}) to avoid it."
        return _Wording(danger.name, f"{danger.damage} damage", note)
    if order.move == "ammunition":
        return _Wording("A shot is lost", f"they have {count(officer.ammunition, 'shot')}")
    return _Wording("Something else", "needs no roll", "Say what happens. No number changes.")


def _training_wording(officer: AwayOfficer, order: f.Train) -> _Wording:
    """Return the words for spending a pip on a skill, or for keeping the pips."""
    if not order.skill:
        return _Wording("Keep the pips", "", "You can spend them after the next mission.")
    level = officer.skill(order.skill)
    change = f"from {f'level {level}' if level >= 0 else 'untrained'} to level {level + 1}"
    note = f"Costs 1 pip. For now, this skill can go up to level {officer.cap(order.skill)}."
    return _Wording(trait_name(order.skill), change, note)


def _wording(state: MissionState, order: Answer) -> _Wording:
    """Return the words for any order of an away mission."""
    if isinstance(order, f.Act):
        return _action_wording(state, order)
    if isinstance(order, f.TakeOption):
        return _option_wording(state, order)
    if isinstance(order, f.GmMove):
        return _gm_move_wording(state, order)
    assert isinstance(order, f.Train)
    return _training_wording(state.team[state.step.who], order)


def _skills_sentence(officer: AwayOfficer) -> str:
    """Return a sentence that lists an officer's trained skills with their levels."""
    levels = ((key, officer.skill(key)) for key in officer.skill_keys)
    known = (f"{trait_name(key)} {level}" for key, level in levels if level >= 0)
    return f"{officer.name}'s skill levels: {', '.join(known) or 'none'}."


class AwayPresenter(StagePresenter):
    """Presents an away mission."""

    name, topic = "Away mission", "Away"
    picture = "planet"

    def question(self, stage: AwayMission) -> str:
        state, step = stage.ground, stage.ground.step
        officer = state.team[step.who]
        if blow := state.blow:
            coming = f"{state.target_name(blow)} is about to take {blow.damage} damage."
            left = f" You have {count(officer.guard, 'reaction')} left."
            return upper_first(coming) + (left if step.kind == "guard" else "")
        return {
            "turn": "What do you do?",
            "reroll": "The check has failed. Do you try again?",
            "press": "Your attack succeeds. How hard do you hit?",
            "cost": "You hit, but at a cost. Which do you pay?",
            "save": f"{state.danger.name}! How do you save yourself?",
            "move": f"What is the GM's move against {officer.name}?",
            "train": f"You have {count(officer.pips, 'pip')}. Which skill do you raise?",
        }[step.kind]

    def offers(self, stage: AwayMission) -> list[Offer]:
        worded = ((order, _wording(stage.ground, order)) for order in stage.orders())
        return [
            Offer(label, order, odds, note, stage.why_not(order))
            for order, (label, odds, note) in worded
        ]

    def complete(
        self, game: Game, decision: StageDecision, order: Answer
    ) -> QuestionSequence[list[Answer]]:
        stage = decision.stage
        assert isinstance(stage, AwayMission)
        if (
            isinstance(order, f.Act)
            and order.deed == "defend"
            and not (order.words or stage.why_not(order))
        ):
            return [(yield from _ask_how_they_defend(stage.ground, order))]
        return [order]

    def footnotes(self, stage: AwayMission) -> list[str]:
        return [_skills_sentence(officer) for officer in stage.ground.team]

    def board(self, stage: AwayMission) -> Board:
        state, task = stage.ground, stage.ground.task
        acting = state.step.who if state.agenda and not stage.outcome else None
        officers = (_officer_row(each, active=at == acting) for at, each in enumerate(state.team))
        wards = (
            _ward_row(ward.kind.name, Gauge("Hit points", ward.health, ward.kind.hit_points))
            for ward in state.wards
        )
        progress = task and Gauge(
            f"{task.name} (the task):", state.progress, task.successes, "good", "●○"
        )
        team = Panel(
            (Roster((*officers, *wards)),),
            Span("Landing party", "title"),
            corner=f"Round {state.round} of {state.rounds}" if state.round else "Ambush!",
            foot=(progress,) if progress else (),
            share=2,
        )
        rows = tuple(_foe_row(state, foe) for foe in state.foes)
        sections = [Section((team, Panel((Roster(rows),), Span("Foes", "title"))))]
        if (descriptions := _descriptions(state)) or stage.passages:
            text = Panel((SceneText(with_picture=False, following=descriptions),))
            sections.append(Section((text,), priority=1, optional=True))
        return Board(tuple(sections))
