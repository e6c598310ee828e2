"""Reading and writing a scenario's objectives and tasks."""

from collections.abc import Sequence
from typing import Any, get_args

from attrs import asdict

from bridge.battle.scenario import Objective, ObjectiveKind, Task
from bridge.battle.triggers import Span, span_text
from bridge.core import limits
from bridge.core.terms import ATTRIBUTES, BANDS, SKILLS, STATIONS

from .crews import STATION_ALIASES
from .table import Table, fields, normalize_key, without_empty

OBJECTIVES: tuple[ObjectiveKind, ...] = get_args(ObjectiveKind)
RANGES = 0, BANDS - 1


def optional_span(table: Table, keys: Sequence[str], low: int, high: int) -> Span | None:
    """Read a span that may be left out, under whichever spelling of its key is there."""
    given = [key for key in keys if table.has(key)]
    for extra in given[1:]:
        table.complain(extra, f"says the same as `{given[0]}`; give only one")
    return table.span(given[0], low, high, "lower") if given else None


def span_data(span: Span | None) -> int | str | None:
    """Return a span as a file writes it, such as 3 or "1-4"."""
    if span is None:
        return None
    return span[0] if span[0] == span[1] else span_text(span)


def spans_data(**spans: Span | None) -> dict[str, Any]:
    """Return the spans that are given as a file's data. A range of 0 is not left out."""
    return {key: span_data(span) for key, span in spans.items() if span}


def read_objective(
    table: Table, sides: Sequence[str], names: Sequence[str], tasks: Sequence[Task]
) -> Objective:
    """Read one objective, about these sides, ships and tasks."""
    side, kind = table.choice("side", sides), table.term("kind", OBJECTIVES)
    turn = table.number("turn", 1, limits.LAST_TURN) if kind == "survive" else None
    if kind != "survive":
        table.forbid(
            "turn", 'is only for the kind "survive"' + (kind == "task") * "; give the task a `turn`"
        )
    task = table.choice("task", [each.name for each in tasks]) if kind == "task" else ""
    if kind != "task":
        table.forbid("task", 'is only for the kind "task"')
    else:
        table.forbid("ships", 'does not go with the kind "task"')
    if side and any(each.name == task and each.sides and side not in each.sides for each in tasks):
        table.complain("task", f'"{task}" is not a task of the {side} side')
    return Objective(side, kind, table.choices("ships", names), turn, task, table.flag("optional"))


def objective_data(goal: Objective) -> dict[str, Any]:
    """Return an objective as a file's data."""
    return without_empty(asdict(goal) | {"ships": list(goal.ships)})


def read_task(table: Table, sides: Sequence[str], names: Sequence[str]) -> Task:
    """Read one task, for some of these sides and perhaps near one of these ships or objects."""
    name, own = table.text("name"), table.choices("side", sides)
    if not table.items("side", limits.SIDES):
        table.complain("side", "is missing; give one side, or a list of those that race for it")
    near = table.choice("near", names, "")
    if table.has("near"):
        reach = table.span("range", *RANGES, "nearer", (0, 1))
    else:
        table.forbid("range", "needs `near`, the ship or object to measure it from")
        reach = 0, 0
    successes = table.number("successes", 1, limits.BOXES)
    made = table.table("progress").numbers(0, dict.fromkeys(map(normalize_key, own), successes - 1))
    return Task(
        name,
        own,
        successes,
        station=table.choice("station", (*STATIONS, "any"), "any", STATION_ALIASES).removeprefix(
            "any"
        ),
        attribute=table.choice("attribute", ATTRIBUTES, "intelligence"),
        skill=table.choice("skill", SKILLS, ""),
        near=near,
        range=reach,
        bands=optional_span(table, ("bands", "band"), 1, BANDS),
        lowers_shields=table.flag("lowers_shields"),
        turn=table.number_or_none("turn", 1, limits.LAST_TURN),
        state="hidden" if table.flag("hidden") else "open",
        progress={side: made[normalize_key(side)] for side in own if normalize_key(side) in made},
    )


def task_data(task: Task) -> dict[str, Any]:
    """Return a task that is open or hidden as a file's data."""
    data = {
        "name": task.name,
        "side": list(task.sides) if task.sides[1:] else task.sides[0],
        **fields(task, "station", "skill", "successes", "near", "lowers_shields", "turn"),
        "attribute": "" if task.attribute == "intelligence" else task.attribute,
        "hidden": task.state == "hidden",
        "progress": without_empty(task.progress),
    }
    return without_empty(data) | spans_data(
        range=task.range if task.near else None, bands=task.bands
    )
