"""What takes a station's place while dice fall and others act."""

from collections.abc import Sequence

from bridge.core.dice import Rolled
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span, faces, pool_name, pool_parts_text, success_count
from bridge.present.presenter import Frame

from ..kit.gauges import dice_row
from ..kit.rows import Row, box, first_that_fits, fit, paragraphs, row, spread, wrap
from . import labels


def _rocked_check_row(battle: BattleView, rolled: Rolled, cells: int) -> Row:
    """The row for one officer's Rocked check: their dice, and whether they fall."""
    name = battle.ships[rolled.pool.owner].names[rolled.pool.officer]
    verdict = Span("stays up", "good") if rolled.successes else Span("FALLS", "alarm")
    cells = min(cells, 60)
    dice = first_that_fits(cells - 26, dice_row(rolled), faces(rolled))
    return spread(row(fit(name, 16), " ", dice), verdict, cells)


def _roll_rows(battle: BattleView, rolled: Rolled, cells: int, room: int) -> list[Row]:
    """The rows for one roll: who makes it, its pool, its dice and its successes."""
    pool = rolled.pool
    if pool.kind == "rocked":
        return [_rocked_check_row(battle, rolled, cells)]
    ship = battle.ships[pool.owner]
    whole_ship = pool.kind == "initiative" or not pool.officer
    who = labels.name(battle, ship) if whole_ship else Span(ship.names[pool.officer])
    total = Span("" if pool.sides else success_count(rolled.successes), "strong")
    rows = [
        spread(row(who, Span(f", {pool.kind}: {pool_name(pool)}", "dim")), total, min(cells, 60))
    ]
    if room > 8 and not pool.sides:
        rows.append(row(Span(pool_parts_text(pool.parts), "dim")))
    return rows + wrap(dice_row(rolled), cells)


def viewscreen(picture: Sequence[Frame], cells: int, height: int) -> list[Row]:
    """The box that shows a playback's latest dice and log lines."""
    rows: list[Row] = []
    checks = any(frame.rolled and frame.rolled.pool.kind == "rocked" for frame in picture)
    for frame in picture:
        if frame.rolled and isinstance(frame.scene, BattleView):
            rows += _roll_rows(frame.scene, frame.rolled, cells - 4, height - 2)
        elif not checks:
            rows += paragraphs((line.spans for line in frame.lines), cells - 4, 1)
    title = Span("Rocked: Dexterity + Athletics" if checks else "Viewscreen", "title")
    return box(rows[2 - height :], cells, height, title)
