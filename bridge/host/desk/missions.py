"""The GM's commands for objects, tasks, objectives, alliances and house rules."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.rules import shared_edits, sides
from bridge.battle.scenario import Objective, ShipSetup, Task
from bridge.battle.specs import NO_CREW, ShipClass
from bridge.battle.state import Battle
from bridge.content.ship_entries import USUAL_KIND
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import ATTRIBUTES, BANDS, NO_SIDE, SKILLS, STATIONS, TRAIT_NAMES
from bridge.game import gm
from bridge.game.game import Game
from bridge.present.narration.descriptions import task_terms_text
from bridge.present.narration.line import listed
from bridge.present.narration.names import objective_text, upper_first
from bridge.present.questions import QuestionSequence, ask_number, ask_text, ask_which

from .command import CommandEntry, CommandResult, ask_for_bands, ask_for_span, check, ship_names
from .house_rules import ask_for_a_change

_KINDS = {
    "defeat": "Defeat",
    "disable": "Defeat without destroying",
    "escape": "Get away",
    "survive": "Survive until a turn ends",
    "protect": "Protect",
    "task": "Do a task",
}
_NEEDED = {False: "They must do it to win", True: "It is optional"}


def _crewed_sides(battle: Battle) -> list[str]:
    """The sides that have a ship. Raises Refused if there are none."""
    ships = shared_edits.unremoved_ships(battle)
    if found := list(dict.fromkeys(ship.side for ship in ships if not ship.is_object)):
        return found
    raise Refused("add a ship first")


def _check_name_is_free(battle: Battle, name: str) -> None:
    if name.casefold() in map(str.casefold, ship_names(battle).values()):
        raise Refused(f"there is already a ship or an object called {name}")


def _add_object(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for an object's name, place, Structure and side, and add it to the battle."""
    battle = game.state
    if len(shared_edits.unremoved_ships(battle)) >= limits.SHIPS:
        raise Refused(f"a battle has at most {limits.SHIPS} ships and objects; remove one first")
    name = yield ask_text("The object's name", check=partial(_check_name_is_free, battle))
    kind = yield ask_text("What is it, in a word or two?", USUAL_KIND)
    band = yield ask_number("Band", 1, BANDS, 4)
    structure = yield ask_number("Structure", 1, limits.BOXES, 6)
    owners = {NO_SIDE: "nobody's"} | {side: side for side in shared_edits.sides(battle)}
    side = yield ask_which("Whose is it?", owners)
    ways = {
        (False, False): "in sight, and it can be pushed",
        (False, True): "in sight, and fixed in place",
        (True, False): "hidden, and it can be pushed",
        (True, True): "hidden, and fixed in place",
    }
    hidden, immobile = yield ask_which("How does it enter?", ways)
    spec = ShipClass(kind, 0, structure, 0, 0, immobile=immobile, is_object=True)
    return gm.new_ship(game, ShipSetup(name, spec, NO_CREW, side, band, "right", hidden=hidden))[1]


def _with_more(task: Task, field: str) -> QuestionSequence[Task]:
    """Ask for one of the things that most tasks do without."""
    if field == "dice":
        attribute = yield ask_which(
            "Attribute", {a: TRAIT_NAMES[a] for a in ATTRIBUTES}, task.attribute
        )
        skills = {"": "their station's"} | {skill: TRAIT_NAMES[skill] for skill in SKILLS}
        return evolve(
            task, attribute=attribute, skill=(yield ask_which("Skill", skills, task.skill))
        )
    if field == "bands":
        return evolve(task, bands=(yield ask_for_bands("From which bands")))
    if field == "hidden":
        return evolve(task, state="open" if task.state == "hidden" else "hidden")
    return evolve(task, lowers_shields=not task.lowers_shields)


def _add_task(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask for a task, and whether it is an objective of its sides."""
    every = _crewed_sides(battle)
    blank = Task("", (every[0],), 1)
    name = yield ask_text(
        "The task, such as Beam the survivors off",
        check=lambda text: check(battle, d.AddTask(evolve(blank, name=text))),
    )
    choices = {(side,): side for side in every} | (
        {tuple(every): f"{listed(every)} race for it"} if every[1:] else {}
    )
    whose = (yield ask_which("Whose task is it?", choices)) if every[1:] else (every[0],)
    station = yield ask_which("Who works at it?", {"": "any officer"} | {at: at for at in STATIONS})
    objects = [
        key for key, ship in battle.ships.items() if ship.is_object and ship.status != "removed"
    ]
    places = {"": "anywhere"} | {key: f"near {text}" for key, text in ship_names(battle).items()}
    near = yield ask_which("From where?", places, objects[-1] if objects else "")
    reach = (
        (yield ask_for_span("At which range, such as 0 or 0-2?", 0, BANDS - 1, "0-1"))
        if near
        else (0, 0)
    )
    successes = yield ask_number(
        "Successes needed. An officer makes about 2 a turn", 1, limits.BOXES, 6
    )
    turn = None
    if (yield ask_which("Is there a deadline?", {False: "No", True: "Yes"})):
        first = max(1, battle.turn)
        turn = yield ask_number(
            "By the end of turn", first, limits.LAST_TURN, min(limits.LAST_TURN, first + 4)
        )
    task = Task(name, whose, successes, station, near=near, range=reach, turn=turn)
    while True:
        more = {
            "": "Done",
            "shields": "It leaves the shields up"
            if task.lowers_shields
            else "It needs the shields lowered",
            "dice": "Change its Attribute and Skill",
            "bands": "Allow it only from some bands",
            "hidden": "Show it at once"
            if task.state == "hidden"
            else "Hide it until a trigger opens it",
        }
        if not (field := (yield ask_which(task_terms_text(task, ship_names(battle)), more))):
            break
        task = yield from _with_more(task, field)
    optional = yield ask_which("Is it an objective?", {**_NEEDED, None: "It is no objective"})
    goals = (
        []
        if optional is None
        else [Objective(side, "task", task=name, optional=optional) for side in whose]
    )
    return [d.AddTask(task), *map(d.AddObjective, goals)]


def _remove_task(battle: Battle) -> QuestionSequence[CommandResult]:
    return d.RemoveTask(
        (yield ask_which("Remove which task?", {t.name: t.name for t in battle.tasks}))
    )


def ask_for_objective(battle: Battle) -> QuestionSequence[Objective]:
    """Ask for an objective: its side, its kind, what it is about, and whether it is optional."""
    side = yield ask_which(
        "An objective for which side?", {each: each for each in _crewed_sides(battle)}
    )
    tasks = {task.name: task.name for task in battle.tasks if side in task.sides}
    kind = yield ask_which(
        "What must they do?", {k: text for k, text in _KINDS.items() if tasks or k != "task"}
    )
    goal = Objective(side, kind)
    if kind == "task":
        goal = evolve(goal, task=(yield ask_which("Which task?", tasks)))
    else:
        whole = "every enemy" if kind in ("defeat", "disable") else "their own ships"
        ship = yield ask_which(f"{_KINDS[kind]}: which ship?", {"": whole} | ship_names(battle))
        goal = evolve(goal, ships=(ship,) if ship else ())
    if kind == "survive":
        first = max(1, battle.turn)
        goal = evolve(
            goal, turn=(yield ask_number("To the end of turn", first, limits.LAST_TURN, first))
        )
    return evolve(goal, optional=(yield ask_which("Do they need it to win?", _NEEDED)))


def _add_objective(battle: Battle) -> QuestionSequence[CommandResult]:
    return d.AddObjective((yield from ask_for_objective(battle)))


def _drop_objective(battle: Battle) -> QuestionSequence[CommandResult]:
    names = ship_names(battle)
    goals = {
        at: f"{upper_first(goal.side)}: {objective_text(goal, names)}"
        + " (optional)" * goal.optional
        for at, goal in enumerate(battle.objectives)
    }
    return d.DropObjective((yield ask_which("Drop which objective?", goals)))


def _standing(battle: Battle, side: str, every: list[str]) -> str:
    """A side with its allies and its enemies, in words."""
    allies = [each for each in every if each != side and battle.allied(side, each)]
    enemies = [each for each in every if battle.opposed(side, each)]
    parts = ["neutral"] if side in battle.neutrals else []
    parts += [f"allied with {listed(allies)}"] if allies else []
    parts += [f"fighting {listed(enemies)}"] if enemies else []
    return f"{side}: {', '.join(parts) or 'has no enemy'}"


def _change_alliances(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask which side becomes whose ally or enemy, or neutral."""
    every = shared_edits.sides(battle)
    if len(every) < 2:
        raise Refused("it takes two sides; add a ship of another first")
    side = yield ask_which(
        "Change which side?", {each: _standing(battle, each, every) for each in every}, every[-1]
    )
    others = [each for each in every if each != side]
    changes = {
        d.SetRelation(side, "allied", o): f"an ally of {o}"
        for o in others
        if not battle.allied(side, o)
    }
    changes |= {
        d.SetRelation(side, "hostile", o): f"an enemy of {o}"
        for o in others
        if not battle.opposed(side, o)
    }
    changes |= (
        {} if sides.is_at_peace(battle, side) else {d.SetRelation(side, "neutral"): "neutral"}
    )
    edit: d.SetRelation = yield ask_which(f"{upper_first(side)} becomes", changes)
    return edit


def _change_rule(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask for a change to the battle's house rules."""
    return d.SetRules((yield from ask_for_a_change(battle.rules)))


def mission_commands(game: Game) -> Iterator[CommandEntry]:
    """The GM's commands for what a fight is about, and for the rules that it is fought under."""
    battle = game.state
    yield CommandEntry("add_object", "Add an object", partial(_add_object, game), "a wreck, a buoy")
    yield CommandEntry("add_task", "Add a task", partial(_add_task, battle), "successes add up")
    if battle.tasks:
        yield CommandEntry("remove_task", "Remove a task", partial(_remove_task, battle))
    yield CommandEntry("add_objective", "Add an objective", partial(_add_objective, battle))
    if battle.objectives:
        yield CommandEntry("drop_objective", "Drop an objective", partial(_drop_objective, battle))
    yield CommandEntry(
        "alliances",
        "Change alliances",
        partial(_change_alliances, battle),
        "allies, enemies, neutrals",
    )
    yield CommandEntry("rules", "Change a house rule", partial(_change_rule, battle))
