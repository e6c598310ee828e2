"""The questions that make one action from the table, for a trigger or to be done at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.effects import Terrain
from bridge.battle.rules import shared_edits
from bridge.battle.rules.action_kind import ActionKind, Detail, Form
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.armed import nearest_enemy
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Option, OptionRoll, SideScene
from bridge.content.actions import MOST_DELAY, MOST_SUCCESSES, RESERVED_OUTCOMES
from bridge.content.side_scenes import SIDE_SCENES
from bridge.content.table import normalize_key
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import (
    ATTRIBUTES,
    SKILLS,
    STATION_SKILL,
    STATIONS,
    SYSTEMS,
    TRAIT_NAMES,
    USUAL_SIDES,
    system_name,
)
from bridge.present.battle.mission import cast_of
from bridge.present.narration.descriptions import (
    OUTCOME_CLAUSES,
    RESULT_NAMES,
    action_text,
    actions_text,
)
from bridge.present.narration.names import ships_system_name, upper_first
from bridge.present.questions import (
    PendingQuestion,
    QuestionSequence,
    ask_number,
    ask_text,
    ask_which,
)

from .command import CommandResult, ask_for_bands, ship_names
from .effects import ask_for_mark, ask_for_terrain
from .missions import ask_for_objective
from .ships import ask_for_intruder
from .side_scenes import ask_for_scene

# The question for each key of an action, where its label does not say enough.
_PROMPTS = {
    "say": "What is said?",
    "narrate": "What are they told?",
    "remind": "Remind you of what?",
    "clue": "What do they learn?",
    "ask": "What is the question?",
    "flag": "The flag's name",
    "end": "A name for this ending, such as truce",
    "move": "How many bands? Below 0 is to the left, or away",
    "move_to": "Which band?",
    "damage": "How much damage?",
    "arc": "Which shield?",
    "shot": "Does it hit as a shot does, with a Condition and Rocked checks?",
    "station": "For whom?",
    "weapon": "For which weapon?",
    "toward": "Which way?",
    "result": "How does it end for the side that you name next?",
    "for": "For which side?",
    "task": "Which task?",
    "leave": "Which officer?",
    "come_back": "Which officer?",
    "to": "Where to?",
    "sabotage": "Do they act as an intruder there, and sabotage a system?",
}
# What it means to leave out a further key, where the table has no words for that.
_WITHOUT = {
    "arc": "the weaker",
    "shot": "no, it is only damage",
    "toward": "left or right",
    "task": "any",
    "sabotage": "no",
}


# The desk speaks of a trigger's own ship just after it has asked which ship that is.
cast_at_the_desk = partial(cast_of, own="that ship")


def systems_of(battle: Battle, ship: str) -> dict[str, str]:
    """The systems of one ship, or those that every ship has, with their names."""
    if own := battle.ships.get(ship):
        return {key: ships_system_name(own, key) for key in own.spec.systems}
    return {key: system_name(key, (), ()) for key in SYSTEMS}


def _choices(
    battle: Battle, key: str, form: Form, options: Sequence[str], ship: str
) -> dict[str, str]:
    """What a key that names something could name, with a label for each."""
    if form == "ship":
        names = ship_names(battle)
        if key == "reveal":
            return {at: name for at, name in names.items() if battle.ships[at].status == "hidden"}
        way = "aboard" if key == "to" else "toward"
        return {at: f"{way} {name}" for at, name in names.items() if at != ship}
    if form == "side":
        return {side: side for side in shared_edits.sides(battle)}
    if form == "task":
        return {t.name: t.name for t in battle.tasks if key != "open_task" or t.state == "hidden"}
    systems = systems_of(battle, ship) if form == "system" else {}
    if key == "weapon":
        return {at: name for at, name in systems.items() if at.startswith("weapon")}
    if key == "shot":
        return {at: f"yes, at its {name}" for at, name in systems.items()}
    return {each: RESULT_NAMES[each] if key == "result" else each for each in options} | systems


def _named_in_play(battle: Battle, key: str) -> list[str]:
    """The marks or the terrain now in play, for an action that ends one by its name."""
    marks = [mark.name for ship in battle.ships.values() for mark in ship.marks]
    return {"lift": marks, "clear_terrain": [each.name for each in battle.terrain]}.get(key, [])


def _check_outcome_name(name: str) -> None:
    if normalize_key(name) in RESERVED_OUTCOMES:
        raise Refused(f'"{name}" already means an ending; give this one a name of its own')


def _text(battle: Battle, key: str, kind: ActionKind, ship: str) -> QuestionSequence[str]:
    """Ask for the words or the name that an action's own key holds."""
    prompt = _PROMPTS.get(key, kind.label)
    if kind.form in ("prose", "question"):
        words: str = yield ask_text(prompt, limit=limits.LINE)
    elif key == "end":
        words = normalize_key((yield ask_text(prompt, check=_check_outcome_name)))
    elif kind.form == "name":
        words = yield ask_text(
            f"{prompt}: its name" if key not in _PROMPTS else prompt,
            next(iter(_named_in_play(battle, key)), ""),
        )
        words = normalize_key(words) if key.endswith("flag") else words
    else:
        words = yield ask_which(prompt, _choices(battle, key, kind.form, kind.options, ship))
    return words


def _detail(battle: Battle, detail: Detail, ship: str) -> QuestionSequence[str]:
    """Ask for one of an action's further keys. The speaker is always the ship's captain."""
    choices = _choices(battle, detail.key, detail.form, detail.options, ship)
    if not choices:
        return ""
    if not (detail.required or detail.key == "for"):
        usual = detail.words.partition("|")[2].strip() or _WITHOUT.get(detail.key, "none")
        choices = {"": usual} | choices
    chosen: str = yield ask_which(_PROMPTS.get(detail.key, detail.key.title()), choices)
    return chosen


def _with_subject(
    battle: Battle, action: Action, own: str, victim: str
) -> QuestionSequence[Action]:
    """Ask which ships an action is done to. `own` is what its trigger's ship is called, if any.

    The cursor starts on the `victim` for an action that does harm.
    """
    scope = ACTIONS[action.kind].scope
    choices: dict[tuple[str, Any], str] = {}
    if own:
        choices["role", "self"] = own
        choices["role", "other"] = "the other ship, or else its nearest enemy"
    crewed = scope in ("crew", "side")
    choices |= {
        ("ship", at): name
        for at, name in ship_names(battle).items()
        if not (crewed and battle.ships[at].is_object)
    }
    if scope == "ships":
        choices |= {("side", side): f"every {side} ship" for side in shared_edits.sides(battle)}
        choices |= {("bands", None): "every ship in some bands", ("role", "all"): "every ship"}
    # A choice or a clue is nearly always the players', whatever ship sets it off.
    ours = (
        key
        for key, ship in battle.ships.items()
        if ship.side == USUAL_SIDES[0] and ("ship", key) in choices
    )
    usual = ("ship", next(ours, "")) if scope == "crew" else None
    usual = ("ship", victim) if victim and ACTIONS[action.kind].price < 0 else usual
    prompt = {"speaker": "Who says it?", "crew": "Whose crew?"}.get(scope, "Which ship?")
    field, value = yield ask_which(prompt, choices, usual)
    if field == "bands":
        value = yield ask_for_bands("In which bands")
    return evolve(action, **{field: value})


def _roll() -> QuestionSequence[OptionRoll]:
    """Ask for the roll that an option calls for."""
    station = yield ask_which("Who rolls?", {each: each for each in STATIONS})
    attribute = yield ask_which("Attribute", {a: TRAIT_NAMES[a] for a in ATTRIBUTES}, "wits")
    skill = yield ask_which("Skill", {s: TRAIT_NAMES[s] for s in SKILLS}, STATION_SKILL[station])
    return OptionRoll(
        station, attribute, skill, (yield ask_number("Successes needed", 1, MOST_SUCCESSES, 2))
    )


def ask_for_actions(
    battle: Battle, heading: str, own: str, victim: str = ""
) -> QuestionSequence[tuple[Action, ...]]:
    """Ask for any number of actions, none of which is a further choice or scene.

    `victim` is the ship that harm is likeliest to be meant for.
    """
    found: list[Action] = []
    kinds = _kinds(battle, may_ask=False)
    while len(found) < limits.ACTIONS:
        so_far = actions_text(found, cast_at_the_desk(battle))
        prompt = f"{heading}: {so_far}. What else?" if found else f"{heading}, what happens?"
        if not (
            key := (yield ask_which(prompt, {"": "That is all" if found else "Nothing"} | kinds))
        ):
            break
        found.append((yield from _action_of_kind(battle, key, own, victim)))
    return tuple(found)


def _options(battle: Battle, own: str) -> QuestionSequence[tuple[Option, ...]]:
    """Ask for the options of a choice, each with its roll if it has one, and what follows."""
    options: list[Option] = []
    more = {False: "No more options", True: "Add another option"}
    while len(options) < 2 or (
        len(options) < limits.OPTIONS and (yield ask_which("Are there more options?", more))
    ):
        label = yield ask_text(f"Option {len(options) + 1}")
        rolled = yield ask_which("Does it need a roll?", {False: "No", True: "Yes"})
        roll = (yield from _roll()) if rolled else None
        do = yield from ask_for_actions(battle, "If it works" if roll else "If they choose it", own)
        fail = (yield from ask_for_actions(battle, "If it fails", own)) if roll else ()
        options.append(Option(label, do, roll, fail))
    return tuple(options)


def with_outcomes(
    battle: Battle, action: Action, scene: SideScene, own: str
) -> QuestionSequence[Action]:
    """Ask what follows from each outcome of a scene, and return the action that holds it all."""
    options, crew = [], battle.ships.get(action.ship)
    enemy = nearest_enemy(battle, crew) if crew else None
    for outcome in SIDE_SCENES[scene.kind].outcomes:
        victim = enemy.id if enemy and outcome in ("won", "success") else action.ship
        do = yield from ask_for_actions(battle, f"If {OUTCOME_CLAUSES[outcome]}", own, victim)
        options.append(Option(outcome, do))
    return evolve(action, edit=scene, options=tuple(options))


def _edit(battle: Battle, form: Form, ship: str) -> QuestionSequence[d.Edit]:
    """Ask for a mark, terrain, an intruder or an objective, as the edit that puts it in play."""
    if form == "mark":
        return d.PutMark("", (yield from ask_for_mark("Which effect?")))
    if form == "terrain":
        return d.PlaceTerrain((yield from ask_for_terrain(made_up=False)))
    if form == "intruder":
        return d.Board("", (yield from ask_for_intruder(battle, battle.ships.get(ship))))
    return d.AddObjective((yield from ask_for_objective(battle)))


def _is_possible(battle: Battle, key: str, kind: ActionKind) -> bool:
    """Whether the battle has whatever a kind of action must name."""
    needed = [(each.key, each.form) for each in kind.details if each.required] + [(key, kind.form)]
    return all(
        _choices(battle, at, form, (), "")
        for at, form in needed
        if form in ("ship", "side", "task")
    )


def _kinds(battle: Battle, *, may_ask: bool) -> dict[str, str]:
    """The label of each kind of action that can be done in this battle, by its key."""
    if not battle.ships:
        raise Refused("add a ship first")
    return {
        key: kind.label
        for key, kind in ACTIONS.items()
        if _is_possible(battle, key, kind) and (may_ask or kind.form not in ("question", "scene"))
    }


def ask_for_action(battle: Battle, own: str) -> QuestionSequence[Action]:
    """Ask for one action. `own` is what its trigger's ship is called, if it has one."""
    key = yield ask_which("What happens?", _kinds(battle, may_ask=True))
    return (yield from _action_of_kind(battle, key, own))


def _action_of_kind(
    battle: Battle, key: str, own: str, victim: str = ""
) -> QuestionSequence[Action]:
    """Ask for all that an action of this kind needs."""
    kind, action = ACTIONS[key], Action(key)
    if kind.scope != "battle":
        action = yield from _with_subject(battle, action, own, victim)
    if kind.form == "number":
        prompt = _PROMPTS.get(key, "How many? Below 0 takes them away")
        action = evolve(action, amount=(yield _ask_for_amount(prompt, *kind.span)))
    elif kind.form in ("mark", "terrain", "intruder", "objective"):
        edit = yield from _edit(battle, kind.form, action.ship)
        piece: Terrain | None = edit.terrain if isinstance(edit, d.PlaceTerrain) else None
        action = evolve(
            action, edit=edit, bands=(piece.first, piece.last) if piece else action.bands
        )
    elif kind.form == "scene":
        scene = yield from ask_for_scene(battle, battle.ships.get(action.ship))
        action = yield from with_outcomes(battle, action, scene, own)
    elif kind.form != "true":
        action = evolve(action, text=(yield from _text(battle, key, kind, action.ship)))
    if kind.form == "question":
        action = evolve(action, options=(yield from _options(battle, own)))
    for detail in kind.details:
        if detail.key == "sabotage" and not action.detail("to"):
            continue
        if value := (yield from _detail(battle, detail, action.ship)):
            action = evolve(action, details=(*action.details, (detail.key, value)))
    return action


def _ask_for_amount(prompt: str, low: int, high: int) -> PendingQuestion:
    """Ask for an action's number, which cannot be 0."""
    asked = ask_number(prompt, low, high)

    def read(text: str) -> int:
        if not (amount := asked.read(text)):
            raise Refused("0 would do nothing")
        return int(amount)

    return asked._replace(read=read)


def with_delay(battle: Battle, action: Action) -> QuestionSequence[Action]:
    """Ask for how long an action is put off, what its warning is, and whether it follows a ship."""
    delay = yield ask_number("Turns until it lands", 1, MOST_DELAY, 1)
    warning = yield ask_text("The warning that everybody is shown", limit=limits.LINE)
    aims = {False: "On the ship, wherever it goes", True: "On the band that the ship is in now"}
    on_one = ACTIONS[action.kind].scope == "ships" and bool(
        action.ship or action.role in ("self", "other")
    )
    aimed = on_one and (yield ask_which("Where does it land?", aims))
    sources = {"": "Nothing"} | {
        at: f"Putting {name} out" for at, name in ship_names(battle).items()
    }
    by = yield ask_which("What calls it off?", sources)
    systems = {"": "No"} | {at: f"Yes, its {name}" for at, name in systems_of(battle, by).items()}
    using = by and (yield ask_which("Does knocking out a system call it off too?", systems))
    return evolve(action, delay=delay, warning=warning, aimed=aimed, by=by, using=using)


def act(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask for an action, and do it now or after a warning."""
    if battle.phase == "muster":
        raise Refused("the fight has not begun; add a trigger for turn 1 instead")
    action = yield from ask_for_action(battle, "")
    words = upper_first(action_text(action, cast_at_the_desk(battle)))
    if (yield ask_which(f"{words}. When?", {False: "Now", True: "Later, with a warning"})):
        action = yield from with_delay(battle, action)
    return d.Act(action)
