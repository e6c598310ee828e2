"""Reading and writing a tour's enemy captains."""

from itertools import pairwise
from typing import Any, get_args

from bridge.battle.scenario import Intruder, IntruderGoal
from bridge.battle.specs import ShipClass
from bridge.battle.triggers import Trigger
from bridge.core import limits
from bridge.core.terms import STANCES, STATIONS, SYSTEMS
from bridge.tour import specs
from bridge.tour.captains import TEMPERS, Captain, Phase

from .actions import actions_data, read_actions
from .crews import STATION_ALIASES
from .effects import effect_data, held_scope, mark_data, read_effect, read_mark, written_mark
from .lines_and_pictures import ON_THE_CHANNEL, lines_data, read_lines
from .parleys import opponent_data, read_opponent
from .ship_entries import NO_CLASS, Lookup
from .ships import ship_data
from .table import Table, fields, without_empty
from .triggers import trigger_data, with_warning

# These leave room for the phase's number, and for the two actions that change its mark.
_PHASE_NAME, _PHASE_ACTIONS = limits.NAME // 2, limits.ACTIONS - 2


def _classes(table: Table, lookup: Lookup) -> tuple[ShipClass, ...]:
    """Read the classes of which the seed picks one for a captain."""
    named = table.items("class", limits.TOUR_PARTS)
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


def _move(table: Table) -> Trigger:
    """Read a signature move, as a trigger that warns as a turn begins and lands as it ends."""
    for key in ("warning", "do"):
        if not table.raw(key):
            table.complain(key, "is missing")
    move = Trigger(
        "turn_end",
        read_actions(table, "do", held_scope()),
        table.text("name"),
        turns=(table.number("turn", 1, limits.BOXES, 1), limits.LAST_TURN),
        every=table.number("every", 1, limits.BOXES, 2),
    )
    return with_warning(table, move, held_scope())


def _optional_move(table: Table) -> Trigger | None:
    return table.table("move").read(_move) if table.has("move") else None


def _phase(table: Table) -> Phase:
    """Read one phase of a captain's battle."""
    return Phase(
        table.text("name", limit=_PHASE_NAME),
        table.number_or_none("percent", 1, 99),
        table.number_or_none("turn", 2, limits.BOXES),
        read_actions(table, "do", held_scope()),
        table.read_each("effects", limits.EFFECTS, read_effect, "ship"),
        _optional_move(table),
    )


def _phases(table: Table) -> tuple[Phase, ...]:
    """Read a captain's phases, and check that they can only come in their order."""
    phases = table.read_each("phases", limits.TOUR_PARTS, _phase)
    if phases and (phases[0].percent or phases[0].turn or phases[0].do):
        table.complain("phases", "the first begins the battle, so has no `percent`, `turn` or `do`")
    falling = [each.percent or 0 for each in phases[1:]]
    rising = [each.turn or 0 for each in reversed(phases[1:])]
    used, unused = (falling, rising) if any(falling) else (rising, falling)
    if any(unused) or not all(used) or any(a <= b for a, b in pairwise(used)):
        table.complain(
            "phases", "after the first, give each a lower `percent`, or else each a later `turn`"
        )
    if any(len(each.do) > _PHASE_ACTIONS for each in phases):
        table.complain("phases", f"a phase can `do` up to {_PHASE_ACTIONS} actions")
    return phases


def _move_data(move: Trigger) -> dict[str, Any]:
    data = trigger_data(move, written_mark, held=True)
    del data["when"]
    return data | {"turn": move.turns[0] if move.turns else 1, "every": move.every}


def _phase_data(phase: Phase) -> dict[str, Any]:
    return without_empty(
        fields(phase, "name", "percent", "turn")
        | {
            "do": actions_data(phase.do, written_mark),
            "effects": [effect_data(each) for each in phase.effects],
            "move": phase.move and _move_data(phase.move),
        }
    )


def read_captain(table: Table, lookup: Lookup) -> Captain:
    """Read one enemy captain, who may have a flagship."""
    name, flagship = table.text("name"), table.flag("flagship")
    for key in ("toll", "wary", "temper") if flagship else ("beaten",):
        table.forbid(key, "is not for a flagship" if flagship else "is only for a flagship")
    marks = table.read_each("marks", limits.TOUR_PARTS, read_mark)
    if len({mark.name for mark in marks}) < len(marks):
        table.complain("marks", "two of them have the same name")
    return Captain(
        name=name,
        ship=table.text("ship"),
        classes=_classes(table, lookup),
        manner=table.text("manner", limit=limits.BLURB),
        text=table.prose("text"),
        stance=table.term("stance", STANCES, "balanced"),
        temper=table.term("temper", TEMPERS, "vengeful"),
        wary=table.flag("wary"),
        morale=table.number_or_none("morale", 1, limits.BOXES),
        toll=table.number_or_none("toll", 1, limits.BOXES),
        marks=marks,
        boarders=table.read_each("boarders", limits.TOUR_PARTS, _boarder),
        lines=read_lines(table, ON_THE_CHANNEL),
        parley=table.table("parley").read(read_opponent, name) if table.has("parley") else None,
        flagship=flagship,
        beaten=table.prose("beaten"),
        move=_optional_move(table),
        phases=_phases(table),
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
        "move": captain.move and _move_data(captain.move),
        "phases": [_phase_data(each) for each in captain.phases],
        **lines_data(captain.lines),
    }
