"""What takes a station's place while dice fall and others act."""

from collections.abc import Sequence

from bridge.core.dice import Rolled
from bridge.present.beat import SERIOUS, Beat, BeatRoll
from bridge.present.narration.line import Span, faces, pool_name, pool_parts_text, success_count
from bridge.present.presenter import Frame

from ..kit.gauges import dice_row
from ..kit.rows import Row, box, first_that_fits, fit, paragraphs, row, spread, wrap


def _rocked_check_row(who: str, rolled: Rolled, cells: int) -> Row:
    """The row for one officer's Rocked check: their dice, and whether they fall."""
    verdict = Span("stays up", "good") if rolled.successes else Span("FALLS", "alarm")
    cells = min(cells, 60)
    dice = first_that_fits(cells - 26, dice_row(rolled), faces(rolled))
    return spread(row(fit(who, 16), " ", dice), verdict, cells)


def _roll_rows(roll: BeatRoll, cells: int, room: int) -> list[Row]:
    """The rows for one roll: who makes it, its pool, its dice and its successes."""
    who, rolled = roll
    if (pool := rolled.pool).kind == "rocked":
        return [_rocked_check_row(who, rolled, cells)]
    total = Span("" if pool.sides else success_count(rolled.successes), "strong")
    kind = "" if pool.kind == "named" else f", {pool.kind}"
    rows = [spread(row(who, Span(f"{kind}: {pool_name(pool)}", "dim")), total, min(cells, 60))]
    if room > 8 and not pool.sides:
        rows.append(row(Span(pool_parts_text(pool.parts), "dim")))
    return rows + wrap(dice_row(rolled), cells)


def _framed(rows: list[Row], cells: int, height: int, *, checks: bool) -> list[Row]:
    """The viewscreen's box, with the last of these rows that fit."""
    title = Span("Rocked: Dexterity + Athletics" if checks else "Viewscreen", "title")
    return box(rows[2 - height :], cells, height, title)


def beat_screen(beat: Beat, cells: int, height: int) -> list[Row]:
    """The viewscreen with a beat: its dice, its headline, and as much more as fits."""
    inside, room = cells - 4, height - 2
    dice = [each for roll in beat.rolls for each in _roll_rows(roll, inside, room)]
    # A hit's headline gives its damage only if it did nothing worse.
    is_worse = beat.shot and beat.weight >= SERIOUS and beat.damage
    figure = f" with {beat.figure}" if is_worse else ""
    headline = wrap(Span(beat.headline + figure, "strong"), inside)
    main = [each.spans for each in beat.details if each.level != "detail"]
    told = paragraphs([*main, *([(Span(beat.words, "speech"),)] if beat.words else ())], inside, 1)
    asides = paragraphs((each.spans for each in beat.details if each.level == "detail"), inside, 1)
    if beat.kind == "checks":
        rows = [*dice, *headline][: max(room, len(dice))]
    else:
        words = [*headline, *told][:room]
        rows = [*dice[: room - len(words)], *words, *asides][:room]
    return _framed(rows, cells, height, checks=beat.kind == "checks")


def viewscreen(picture: Sequence[Frame], cells: int, height: int) -> list[Row]:
    """The box that shows a playback: the dice as they fall, and then the beat that they make."""
    beat = next((frame.beat for frame in reversed(picture) if frame.beat), None)
    if beat and not picture[-1].roll:
        return beat_screen(beat, cells, height)
    rows: list[Row] = []
    checks = any(frame.roll and frame.roll.rolled.pool.kind == "rocked" for frame in picture)
    for frame in picture:
        if frame.roll:
            rows += _roll_rows(frame.roll, cells - 4, height - 2)
        elif not checks:
            rows += paragraphs((line.spans for line in frame.lines), cells - 4, 1)
    return _framed(rows, cells, height, checks=checks)
