"""Working at a task, whose successes add up over crew actions (19.3)."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.effects import Effect, Mark
from bridge.battle.orders import Work
from bridge.battle.scenario import Task
from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import TaskAdvanced, TaskEnded, TaskOpened
from bridge.battle.triggers import span_text, within
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event
from bridge.core.terms import BANDS, STATION_SKILL

from . import crew, marks
from .rule import IN_ACTION, TO_NEXT_TURN, Figure, Rule

SHIELDS_LOWERED = Mark(
    "Shields lowered", (Effect("shields_down"),), TO_NEXT_TURN, repair=0, remedy="Raise shields"
)
# A disabled or surrendered ship is still there to work on.
_GONE = ("destroyed", "withdrawn", "removed")


def is_hidden(battle: Battle, task: Task) -> bool:
    """Whether a task is unknown to the sides: it is hidden, or the ship that it is about is."""
    near = battle.ships.get(task.near)
    return task.state == "hidden" or (near is not None and near.status == "hidden")


def is_secret(battle: Battle, task: Task) -> bool:
    """Whether the log keeps a task's news for the GM: it is hidden, or one of its sides is."""
    return is_hidden(battle, task) or not marks.known_sides(battle) >= {*task.sides}


def open_for(battle: Battle, side: str) -> list[Task]:
    """List the tasks that a side can work at now."""
    own = (task for task in battle.tasks if task.state == "open" and side in task.sides)
    return [task for task in own if not is_hidden(battle, task)]


def working_bands(battle: Battle, task: Task) -> list[int]:
    """List the bands from which a task can be worked at."""
    near = battle.ships.get(task.near)
    bands = [band for band in range(1, BANDS + 1) if within(task.bands, band)]
    return [band for band in bands if not near or within(task.range, abs(band - near.band))]


def _replace(battle: Battle, task: Task) -> None:
    """Put a task in the place of the one with its name."""
    battle.tasks = tuple(task if each.name == task.name else each for each in battle.tasks)


def open_up(battle: Battle, task: Task, log: list[Event]) -> None:
    """Make a hidden task known."""
    if task.state == "hidden":
        _replace(battle, task := evolve(task, state="open"))
        log.append(TaskOpened(task, secret=is_secret(battle, task)))


def advance(
    battle: Battle, task: Task, side: str, change: int, log: list[Event], by: Work | None = None
) -> None:
    """Change a side's successes at an open task, and finish the task if they are enough."""
    if task.state != "open" or side not in task.sides:
        return
    was = task.made_by(side)
    made = max(0, min(task.successes, was + change))
    done, secret = made == task.successes, not by and is_secret(battle, task)
    _replace(
        battle,
        evolve(task, progress=task.progress | {side: made}, state="done" if done else "open"),
    )
    ship, officer = (by.ship, by.officer) if by else ("", "")
    log.append(
        TaskAdvanced(
            task.name, side, made - was, made, task.successes, ship, officer, secret=secret
        )
    )
    if done:
        log.append(TaskEnded(task.name, side, ship, secret=secret))


def fail_hopeless(battle: Battle, turns_done: int, log: list[Event]) -> None:
    """Fail each open task whose time has run out, or whose ship or object is gone."""
    for task in battle.tasks:
        near = battle.ships.get(task.near)
        late = task.turn is not None and turns_done >= task.turn
        if task.state == "open" and (late or (near and near.status in _GONE)):
            _replace(battle, evolve(task, state="failed"))
            log.append(TaskEnded(task.name, secret=is_secret(battle, task)))


def task_of(battle: Battle, order: Work) -> Task:
    """Return the task that an allowed order works at."""
    task = battle.task(order.task)
    assert task is not None
    return task


def why_not_from_here(battle: Battle, ship: Ship, task: Task) -> str | None:
    """Return why a ship is in the wrong place to work at a task, or None."""
    near = battle.ships.get(task.near)
    if near and near.last_seen and near.side != ship.side:
        return f"{near.name} is cloaked"
    if ship.band in working_bands(battle, task):
        return None
    if task.bands and not within(task.bands, ship.band):
        return f"needs band {span_text(task.bands)}"
    return f"needs range {span_text(task.range)} of {battle.ships[task.near].name}"


def why_not(battle: Battle, ship: Ship, order: Work) -> str | None:
    """Return why work at a task is refused, or None."""
    if all(task.name != order.task for task in open_for(battle, ship.side)):
        return "there is no such task to work at"
    if not ship.active:
        return "the ship is out"
    task = task_of(battle, order)
    return (
        why_not_from_here(battle, ship, task)
        or crew.why_no_crew_action(ship, order.officer)
        or (crew.why_not_station(ship, order.officer, task.station) if task.station else None)
    )


def parts(battle: Battle, ship: Ship, order: Work) -> tuple[Part, ...]:
    """Return the dice of work at a task: its Attribute, and its Skill or else the station's."""
    task = task_of(battle, order)
    usual = STATION_SKILL.get(task.station) or ship.crew.sheets[order.officer].skill
    return crew.traits(ship, order.officer, task.attribute, task.skill or usual)


def begin(battle: Battle, ship: Ship, order: Work, log: list[Event]) -> None:
    """Spend the crew action, and lower the shields if the task needs that."""
    task = task_of(battle, order)
    crew.take_crew_action(battle, ship, order.officer, log, task.station or None)
    lowered = marks.named(ship, SHIELDS_LOWERED.name)
    if task.lowers_shields and not (lowered and lowered.turns in (None, TO_NEXT_TURN)):
        marks.put(ship, SHIELDS_LOWERED, log)


def result(battle: Battle, ship: Ship, order: Work, successes: int, log: list[Event]) -> None:
    """Add a roll's successes to the task, unless the GM has removed it meanwhile."""
    if task := battle.task(order.task):
        advance(battle, task, ship.side, successes, log, order)


def still_needed(battle: Battle, ship: Ship, order: Work) -> int:
    """Return the successes that the ship's side still needs at the order's task."""
    task = task_of(battle, order)
    return task.successes - task.made_by(ship.side)


def _odds(battle: Battle, ship: Ship, order: Work, pool: int) -> Iterator[Figure]:
    """Yield the average successes that count, and the chance of finishing the task."""
    needed = still_needed(battle, ship, order)
    yield Figure("successes", odds.expected(pool, lambda made: min(needed, made)), "mean")
    yield Figure("to finish it", odds.at_least(pool, needed), "chance")


def _orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Work]:
    """Yield the work at each open task whose station this officer can work."""
    for task in open_for(battle, ship.side) if battle.tasks else ():
        if not task.station or task.station in crew.workable_stations(ship, officer):
            yield Work(ship.id, officer, task.name)


RULES = {
    Work: Rule(
        IN_ACTION, _orders, why_not, begin, "task", parts, _odds, result=result, most=still_needed
    )
}
