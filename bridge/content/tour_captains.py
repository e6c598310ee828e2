"""Reading and writing a tour's enemy captains."""

from typing import Any, get_args

from bridge.battle.scenario import Intruder, IntruderGoal
from bridge.battle.specs import ShipClass
from bridge.core import limits
from bridge.core.terms import STANCES, STATIONS, SYSTEMS
from bridge.tour import specs
from bridge.tour.captains import TEMPERS, Captain

from .crews import STATION_ALIASES
from .effects import mark_data, read_mark
from .lines_and_pictures import ON_THE_CHANNEL, lines_data, read_lines
from .parleys import opponent_data, read_opponent
from .ship_entries import NO_CLASS, Lookup
from .ships import ship_data
from .table import Table, fields

_MOST_OF_ONE = 4
_LINE = 3 * limits.NAME


def _classes(table: Table, lookup: Lookup) -> tuple[ShipClass, ...]:
    """Read the classes of which the seed picks one for a captain."""
    named = table.items("class", _MOST_OF_ONE)
    if not named:
        table.complain("class", "is missing")
    return tuple(lookup.ship_class(table.with_only("class", each))[0] or NO_CLASS for each in named)


def _boarder(table: Table) -> Intruder:
    """Read an intruder whom a captain sends aboard the players' ship."""
    goal: IntruderGoal = table.term("goal", get_args(IntruderGoal), "attack")
    return Intruder(
        table.text("name"),
        specs.ENEMY,
        table.number("pool", 0, limits.POOL),
        table.number("defence", 0, limits.BOXES),
        table.number("health", 1, limits.BOXES),
        goal,
        table.choice("target", SYSTEMS if goal == "sabotage" else STATIONS, "", STATION_ALIASES),
        table.number("arrives", 1, limits.BOXES, 1),
    )


def read_captain(table: Table, lookup: Lookup) -> Captain:
    """Read one enemy captain, who may have a flagship."""
    name, flagship = table.text("name"), table.flag("flagship")
    for key in ("toll", "wary", "temper") if flagship else ("beaten",):
        table.forbid(key, "is not for a flagship" if flagship else "is only for a flagship")
    marks = table.read_each("marks", _MOST_OF_ONE, read_mark)
    if len({mark.name for mark in marks}) < len(marks):
        table.complain("marks", "two of them have the same name")
    return Captain(
        name=name,
        ship=table.text("ship"),
        classes=_classes(table, lookup),
        manner=table.text("manner", limit=_LINE),
        text=table.prose("text"),
        stance=table.term("stance", STANCES, "balanced"),
        temper=table.term("temper", TEMPERS, "vengeful"),
        wary=table.flag("wary"),
        morale=table.number_or_none("morale", 1, limits.BOXES),
        toll=table.number_or_none("toll", 1, limits.BOXES),
        marks=marks,
        boarders=table.read_each("boarders", _MOST_OF_ONE, _boarder),
        lines=read_lines(table, ON_THE_CHANNEL),
        parley=table.table("parley").read(read_opponent, name) if table.has("parley") else None,
        flagship=flagship,
        beaten=table.prose("beaten"),
    )


def captain_data(captain: Captain) -> dict[str, Any]:
    """Return a captain as a file's data."""
    boarder = ("name", "pool", "defence", "health", "goal", "target", "arrives")
    return {
        **fields(captain, "name", "ship", "manner", "text", "stance", "wary", "morale", "toll"),
        **fields(captain, *(("flagship", "beaten") if captain.flagship else ("temper",))),
        "class": [ship_data(each) for each in captain.classes],
        "marks": [mark_data(each) for each in captain.marks],
        "boarders": [fields(each, *boarder) for each in captain.boarders],
        "parley": captain.parley and opponent_data(captain.parley),
        **lines_data(captain.lines),
    }
