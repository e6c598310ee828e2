"""Triggers and their actions in words, with the marks, terrain and systems that hold them.

They share a file because each can hold the other.
"""

from collections.abc import Iterator, Mapping, Sequence
from string import Formatter

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.effects import Mark, System, Terrain
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.moments import MOMENTS
from bridge.battle.scenario import Task
from bridge.battle.specs import Weapon
from bridge.battle.triggers import Action, Option, SideScene, Trigger, span_text
from bridge.core.terms import STATION_SKILL, TRAIT_NAMES

from .cast import ANY_SHIP, Cast, named_system_text
from .effects import bands_text, duration_text, effects_text, use_text
from .line import count, dice_count, listed, success_count
from .moments import when_text
from .names import objective_text, upper_first

# What a system's effects are on, by its target.
_SUBJECTS = {"enemy": "the enemy", "band": "a ship in the band"}
_GROUPS = {"enemies": "each enemy", "allies": "each ally", "all": "every ship"}
RESULT_NAMES = {"won": "a win", "lost": "a loss", "draw": "a draw"}
_SPREADS = {"left": "to the left", "right": "to the right", "both": "both ways"}
SIDE_SCENE_NAMES = {"parley": "a parley", "check": "a check", "away": "an away mission"}
OUTCOME_CLAUSES = {
    "won": "the crew wins",
    "lost": "the crew loses",
    "force": "the crew wins by force",
    "gave_in": "the crew gives in",
    "withdrew": "the team pulls out",
    "success": "it succeeds",
    "failure": "it fails",
    "exceptional": "it is exceptional",
}
_OFFICERS = {"all": "all its officers", "captain": "its captain"}
_ONLY_WORDS = ("say", "narrate", "remind")


def _subjects_system_text(word: str, action: Action, cast: Cast) -> str:
    """Return the name of a system of the ship that an action is done to, if that is known."""
    whose = action.ship or action.role or ("" if action.picks_ships else "self")
    spec = None if action.aimed else cast.classes.get(whose)
    key = spec.system_called(word) if spec else ""
    return spec.system_name(key) if spec and key else named_system_text(word)


def _subject_text(action: Action, cast: Cast) -> str:
    """Return the ships that an action is done to, as the subject of a clause."""
    scope = ACTIONS[action.kind].scope
    if action.is_for_one_ship:
        who = cast.name(action.ship or action.role or "self")
        if action.aimed:
            return f"every ship in the band where {who} was"
        if scope == "side":
            return f"{who}'s side"
    elif scope == "side" and action.side:
        return f"the {action.side} side"
    else:
        spares = action.range or action.by
        who = _GROUPS.get(
            action.role
        ) or f"every {action.side or ('other' if spares else '')} ship".replace("  ", " ")
    where = [f"in {span_text(action.bands, 'band')}" if action.bands else ""]
    where += [f"at range {span_text(action.range)}" if action.range else ""]
    return " ".join(filter(None, (who, *where)))


def outcome_texts(scene: Action, cast: Cast) -> list[str]:
    """Return a clause for each outcome of a scene from which something follows."""
    led = (each for each in scene.options if each.do)
    return [f"if {OUTCOME_CLAUSES[each.label]}, {actions_text(each.do, cast)}" for each in led]


def _value_text(action: Action, cast: Cast) -> str:
    """Return what an action's own key holds, in words."""
    match action.edit:
        case d.PutMark(mark=mark):
            return f"{mark.name} ({mark_text(mark)})"
        case d.Board(intruder=intruder):
            work = "sabotage" if intruder.goal == "sabotage" else "attack officers"
            return f"{intruder.name} ({dice_count(intruder.pool)} to {work})"
        case d.AddObjective(objective=goal):
            names = {key: cast.name(key) for key in goal.ships}
            must = "may also" if goal.optional else "must"
            return f"{goal.side} {must} {objective_text(goal, names)}"
        case SideScene(kind=kind, title=title):
            follows = "; ".join(outcome_texts(action, cast))
            return f'{SIDE_SCENE_NAMES[kind]}, "{title}"' + (follows and f" ({follows})")
    form = ACTIONS[action.kind].form
    if form == "officer":
        return _OFFICERS.get(action.text) or f"its {action.text} officer"
    if form == "question":
        return (
            f'"{action.text}" ({"; or ".join(option_text(each, cast) for each in action.options)})'
        )
    return (
        cast.name(action.text)
        if form == "ship"
        else _subjects_system_text(action.text, action, cast)
        if form == "system"
        else action.text
    )


def _details_text(action: Action, cast: Cast) -> str:
    """Return what an action's further keys add to its words."""
    text = ""
    for detail in ACTIONS[action.kind].details:
        given, _, otherwise = detail.words.partition("|")
        value = action.detail(detail.key)
        if detail.form == "system":
            value = _subjects_system_text(value, action, cast)
        elif detail.form == "ship":
            value = cast.name(value)
        elif detail.key == "result":
            value = RESULT_NAMES[value]
        elif action.detail("result") == "draw":
            # A draw is every side's.
            value = ""
        text += given.format(value) if value else otherwise
    return text


def _placing_text(action: Action, cast: Cast, *, brief: bool) -> str:
    """Return a clause on the terrain or the mark that an action puts in place, or else "".

    A mark is told by what it does, unless that needs more than one subject.
    """
    subject = _subject_text(action, cast)
    match action.edit:
        case d.PlaceTerrain(terrain=piece):
            where = f"{cast.name(action.ship or action.role or 'self')}'s band"
            where = span_text(action.bands, "band") if action.bands else where
            does = "" if brief else mark_text(piece)
            verb = "fill" if where.startswith("bands") else "fills"
            return f"{where} {verb} with {piece.name}" + (does and f" ({does})")
        case d.PutMark(mark=mark) if brief:
            return f"{subject} gets {mark.name}"
        case d.PutMark(mark=mark) if mark.effects and not mark.triggers:
            lasts = duration_text(mark)
            lasts = f" {lasts}" if lasts.startswith("until") else lasts and f", {lasts}"
            return f"{effects_text(mark.effects, subject)}{lasts} ({mark.name})"
        case d.Board() if brief:
            return f"{subject} is boarded"
    return ""


def action_text(action: Action, cast: Cast = ANY_SHIP, *, brief: bool = False) -> str:
    """Return a clause on what an action does, such as "Harrow gains 2 Structure".

    If it is `brief`, it leaves out where damage falls and what a mark or terrain does.
    """
    later = f"after {count(action.delay, 'turn')}, " if action.delay else ""
    if placing := _placing_text(action, cast, brief=brief):
        return later + placing
    words, _, for_a_loss = ACTIONS[action.kind].words.partition("|")
    way = "to the right" if action.amount > 0 else "to the left"
    if toward := action.detail("toward"):
        way = f"{'toward' if action.amount > 0 else 'away from'} {cast.name(toward)}"
    values = {"ship": _subject_text(action, cast), "value": _value_text(action, cast), "way": way}
    if action.kind == "say" and (speaker := action.detail("speaker")):
        values["ship"], action = speaker, evolve(action, details=())
    text = ""
    for literal, field, nouns, _ in Formatter().parse(
        for_a_loss if for_a_loss and action.amount < 0 else words
    ):
        amount = count(abs(action.amount), *nouns.split("/")) if nouns else str(abs(action.amount))
        text += literal + (amount if field == "amount" else values[field] if field else "")
    if action.kind == "structure" and action.amount < 0:
        text += " past its shields"
    return later + text + ("" if brief else _details_text(action, cast))


def actions_text(actions: Sequence[Action], cast: Cast = ANY_SHIP, *, brief: bool = False) -> str:
    """Return some actions as one clause, or "" if there are none. A subject is not repeated."""
    clauses, last = [], ""
    for action in actions:
        text, subject = action_text(action, cast, brief=brief), f"{_subject_text(action, cast)} "
        clauses.append(text.removeprefix(subject) if subject == last else text)
        last = subject if text.startswith(subject) else ""
    return listed(clauses)


def brief_actions_texts(actions: Sequence[Action], cast: Cast) -> Iterator[str]:
    """Yield ever shorter clauses on some actions: all in brief, and then fewer, "and more"."""
    for kept in range(len(actions), 0, -1):
        yield actions_text(actions[:kept], cast, brief=True) + ", and more" * (kept < len(actions))


def option_outcomes_text(option: Option, cast: Cast = ANY_SHIP) -> str:
    """Return what follows from an option, or "" if nothing is known to."""
    do, fail = actions_text(option.do, cast), actions_text(option.fail, cast)
    if option.roll is None:
        return do
    return "; ".join(filter(None, (do and f"if it works, {do}", fail and f"if it fails, {fail}")))


def option_text(option: Option, cast: Cast = ANY_SHIP) -> str:
    """Return an option with its roll and what follows, for whoever wrote it."""
    text = f'"{option.label}"'
    if roll := option.roll:
        dice = f"{TRAIT_NAMES[roll.attribute]} + {TRAIT_NAMES[roll.skill]}"
        text += f", with {success_count(roll.successes)} on {dice} at {roll.station}"
    return ": ".join(filter(None, (text, option_outcomes_text(option, cast))))


def trigger_text(trigger: Trigger, cast: Cast = ANY_SHIP, *, held: bool = True) -> str:
    """Return a clause on a whole trigger: "when the ship is hit, the other ship takes 1 damage".

    `held` is for one that a ship, a mark or terrain holds, and not the scenario.
    """
    when = when_text(trigger, cast, held=held)
    when += f', if the flag "{trigger.flag}" is set' if trigger.flag else ""
    when += f', unless the flag "{trigger.unless}" is set' if trigger.unless else ""
    if not held:
        own = cast.name(trigger.ship) or "that ship"
        cast = cast._replace(own=own, other=cast.name(trigger.other) or cast.other)
    stations = dict.fromkeys(each.roll.station for each in trigger.answers)
    limits_on_it = [
        f"with a warning {count(trigger.notice, 'turn')} before" if trigger.warning else "",
        f"which {' or '.join(stations)} can answer" if stations else "",
        "asking the GM first" if trigger.asks_gm else "",
        "once a turn" if trigger.once_a_turn else "",
        "every time" if trigger.uses is None and not (held or trigger.once_a_turn) else "",
        f"{'once' if trigger.uses == 1 else count(trigger.uses, 'time')} a battle"
        if trigger.uses and (held or trigger.uses > 1)
        else "",
    ]
    terms = ", ".join(filter(None, limits_on_it))
    whole = ", ".join(filter(None, (when, actions_text(trigger.do, cast))))
    if terms and whole.endswith(")"):
        return f"{whole[:-1]}; {terms})"
    return f"{whole} ({terms})" if terms else whole


def without_words(actions: Sequence[Action]) -> tuple[Action, ...]:
    """Return those of some actions that do more than say something."""
    return tuple(action for action in actions if action.kind not in _ONLY_WORDS)


def on_hit_text(weapon: Weapon) -> str:
    """Return a clause on what a weapon's hit does besides its damage, or ""."""
    do = (a if a.picks_ships else evolve(a, role="other") for a in without_words(weapon.on_hit))
    text = actions_text(tuple(do), Cast(other="the target"))
    return text and f"on a hit, {text}"


def _other_text(trigger: Trigger) -> str:
    """Return what to call the other ship of a held trigger."""
    if trigger.watches or "{other}" in MOMENTS[trigger.when].words:
        return "that ship"
    return {"hit": "the attacker", "uses": "its target"}.get(trigger.when, "the nearest enemy")


def held_triggers_text(triggers: Sequence[Trigger], subject: str = "the ship") -> str:
    """Return what some held triggers do, leaving out what they only say."""
    told = (evolve(each, do=without_words(each.do)) for each in triggers)
    return "; ".join(trigger_text(x, Cast(subject, _other_text(x))) for x in told if x.do)


def mark_text(mark: Mark, subject: str = "") -> str:
    """Return a clause on what a mark or a piece of terrain does to a ship, and for how long."""
    subject = subject or ("a ship there" if isinstance(mark, Terrain) else "it")
    # Terrain's pull reaches the whole map, and its other effects only its own bands.
    pulls = tuple(e for e in mark.effects if e.kind == "pull" and isinstance(mark, Terrain))
    others = tuple(effect for effect in mark.effects if effect not in pulls)
    does = (
        effects_text(pulls, "every ship"),
        effects_text(others, subject),
        held_triggers_text(mark.triggers, subject),
    )
    return ", ".join(filter(None, ("; ".join(filter(None, does)), duration_text(mark))))


def terrain_text(terrain: Terrain) -> str:
    """Return a sentence on a piece of terrain: where it is, and what it does to a ship."""
    spared = f". The {terrain.spares} side is not affected" if terrain.spares else ""
    moves = [f"drifts a band to the {terrain.drifts}"] if terrain.drifts else []
    moves += [f"spreads a band {_SPREADS[terrain.spreads]}"] if terrain.spreads else []
    moving = f". It {listed(moves)} after each turn" if moves else ""
    does = f": {text}" if (text := mark_text(terrain)) else ""
    return f"{terrain.name} {bands_text(terrain)}{does}{spared}{moving}."


def system_effects_text(system: System) -> str:
    """Return what a system does, by its effects and by its triggers."""
    effects = mark_text(system.mark, _SUBJECTS.get(system.target, "the ship"))
    return "; ".join(filter(None, (effects, held_triggers_text(system.triggers))))


def system_text(system: System) -> str:
    """Return what a system does, and after it in brackets how it is used."""
    return f"{system_effects_text(system)} ({use_text(system)})"


def task_terms_text(task: Task, names: Mapping[str, str]) -> str:
    """Return a sentence on who can work at a task, with which dice, from where and by when."""
    skill = TRAIT_NAMES.get(
        task.skill or STATION_SKILL.get(task.station, ""), "their station's Skill"
    )
    text = f"{task.station or 'any officer'} rolls {TRAIT_NAMES[task.attribute]} + {skill}"
    text += (
        f" at range {span_text(task.range)} of {names.get(task.near, task.near)}"
        if task.near
        else ""
    )
    text += f" in {span_text(task.bands, 'band')}" if task.bands else ""
    text += ", with the shields lowered" if task.lowers_shields else ""
    by = f" by the end of turn {task.turn}" if task.turn else ""
    return f"{upper_first(text)}. It needs {success_count(task.successes)}{by}."
