"""What takes a station's place while dice fall and others act."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bridge.battle.rules import crew
from bridge.battle.state import Battle
from bridge.core.dice import Rolled
from bridge.present.narration.line import Line, Span, faces, pool_name, success_count, sum_of

from ..kit.gauges import dice_row
from ..kit.rows import Row, box, first_that_fits, fit, paragraphs, row, spread, wrap
from . import labels


class Frame(NamedTuple):
    """One moment of a playback, which stays up for `hold` seconds."""

    state: Any
    hold: float = 0
    lines: tuple[Line, ...] = ()
    rolled: Rolled | None = None
    effect: Any = None
    # It starts a new picture on the viewscreen.
    fresh: bool = False


def _check(battle: Battle, rolled: Rolled, cells: int) -> Row:
    name = crew.name(battle.ships[rolled.pool.owner], rolled.pool.officer)
    verdict = Span("holds on", "good") if rolled.successes else Span("FALLS", "alarm")
    cells = min(cells, 60)
    dice = first_that_fits(cells - 26, dice_row(rolled), faces(rolled))
    return spread(row(fit(name, 16), " ", dice), verdict, cells)


def _roll(battle: Battle, rolled: Rolled, cells: int, room: int) -> list[Row]:
    pool = rolled.pool
    if pool.kind == "rocked":
        return [_check(battle, rolled, cells)]
    ship = battle.ships[pool.owner]
    whole_ship = pool.kind == "initiative" or not pool.officer
    who = labels.name(battle, ship) if whole_ship else Span(crew.name(ship, pool.officer))
    total = Span("" if pool.sides else success_count(rolled.successes), "strong")
    rows = [
        spread(row(who, Span(f", {pool.kind}: {pool_name(pool)}", "dim")), total, min(cells, 60))
    ]
    if room > 8 and not pool.sides:
        rows.append(row(Span(sum_of(pool.parts), "dim")))
    return rows + wrap(dice_row(rolled), cells)


def viewscreen(picture: Sequence[Frame], battle: Battle, cells: int, height: int) -> list[Row]:
    rows: list[Row] = []
    checks = any(frame.rolled and frame.rolled.pool.kind == "rocked" for frame in picture)
    for frame in picture:
        if frame.rolled:
            rows += _roll(frame.state, frame.rolled, cells - 4, height - 2)
        elif not checks:
            rows += paragraphs((line.spans for line in frame.lines), cells - 4, 1)
    title = Span("Rocked: Dexterity + Athletics" if checks else "Viewscreen", "title")
    return box(rows[2 - height :], cells, height, title)
