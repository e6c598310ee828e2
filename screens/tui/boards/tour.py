"""The screen between a tour's battles: the ship, the chart and the text, as room allows."""

from collections.abc import Callable

from bridge.battle.specs import ShipClass
from bridge.present.narration.effects import system_text
from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView
from bridge.present.scenes.tour import TourBoard, armed

from ..kit.gauges import boxes, health_tone
from ..kit.rows import (
    Row,
    beside,
    block,
    box,
    clip,
    fit,
    joined,
    paragraphs,
    row,
    spread,
    width,
    wrap,
)
from . import chart
from .prose import illustrated, more_key

# What is given room first, by the purpose of the scene.
_FIRST = {
    "chart": ("chart", "text", "ship"),
    "commission": ("text", "ship", "chart"),
    "refit": ("text", "ship", "chart"),
    "dock": ("text", "ship", "chart"),
    "home": ("text", "story", "chart", "ship"),
}
_USUALLY = ("text", "chart", "ship")
_DOWN_THE_SCREEN = ("chart", "ship", "text", "story")
_NAME, _BESIDE_ART, _LEAST_SHIP = 18, 100, 5


def _strip(board: TourBoard, cells: int) -> list[Row]:
    plot, ship = board.plot, board.plot.ship
    if ship is None or board.end:
        return []
    figures = [
        row(Span("Prize money ", "dim"), Span(str(plot.prize), "title")),
        row(Span("Courage ", "dim"), Span(str(plot.courage), "courage")),
    ]
    if plot.wounded:
        figures.append(row(Span(f"{len(plot.wounded)} wounded", "bad")))
    right, name = joined(figures), clip(Span(plot.name, "side0 strong"), _NAME)
    tone, left = health_tone(plot.structure, ship.structure), f" {plot.structure}/{ship.structure}"
    room = max(4, cells - 6 - width(right) - width(name) - len(left))
    hull = row(" ", name, " ", boxes(plot.structure, ship.structure, room, tone), Span(left, tone))
    return [spread(hull, row(right, " "), cells)]


def _ship_box(ship: ShipClass, salvos: tuple[int, ...], cells: int, room: int) -> list[Row]:
    def line(name: str, text: str, tone: str = "strong") -> Row:
        return row(fit(Span(name, tone), _NAME), text)

    left = [
        f"; {n} left" if each.salvos else "" for each, n in zip(ship.weapons, salvos, strict=False)
    ]
    lines = [
        line(each.name, armed(each) + "".join(left[at : at + 1]))
        for at, each in enumerate(ship.weapons)
    ]
    lines += [line(each.name, system_text(each), "side0") for each in ship.special]
    art = [row(Span(each, "side0")) for each in ship.silhouette] if cells >= _BESIDE_ART else []
    wide = max(map(width, art), default=-2) + 2
    if len(wrapped := paragraphs(lines, cells - 4 - wide, _NAME)) <= room - 2:
        lines = wrapped
    tall = min(room - 2, max(len(lines), len(art)))
    more = more_key("shows all", lines[tall:])
    if art and len(art) <= tall:
        lines = beside(block(art, wide, tall), block(lines, cells - 4 - wide, tall))
    shields = f"shields {ship.fore} fore, {ship.aft} aft · Initiative {ship.initiative:+}"
    title = Span(ship.name, "title")
    return box(lines, cells, tall + 2, title, right=Span(shields, "dim"), foot_right=more)


def _text_box(stage: StageView, cells: int, room: int, *, pictured: bool) -> list[Row]:
    lines = paragraphs(stage.passages, cells - 4)
    if pictured:
        lines = [
            fit(x, cells - 4, "centre")
            for x in illustrated(stage.picture, stage.passages, cells - 4, room - 2)
        ]
    on = more_key("reads on", lines[room - 2 :])
    return box(lines, cells, min(room, len(lines) + 2), foot_right=on)


def _story_box(board: TourBoard, cells: int, room: int) -> list[Row]:
    assert board.end is not None
    entries = [row(Span(f"{n} ", "dim"), text) for n, text in enumerate(board.end.story, 1)]
    lines = paragraphs(entries, cells - 4, 2)
    cut = len(lines) > room - 2
    on = more_key("reads it all", cut)
    lines = entries[2 - room :] if cut else lines
    return box(lines, cells, len(lines) + 2, Span("The ship's story", "title"), foot_right=on)


def _chart_box(board: TourBoard, cells: int, room: int, through: int | None) -> list[Row]:
    if room < chart.ROWS + 2:
        return []
    waiting, *others = board.plot.rumours
    lines = chart.chart_rows(board, cells - 4, through)
    told = wrap(Span(" ".join(others), "warn"), cells - 4)[:2] if others and not board.end else []
    lines += told[: room - 2 - chart.ROWS]
    title, level = Span("The Marches", "title"), Span(board.plot.difficulty, "dim")
    foot = Span("" if board.end else waiting, "dim")
    return box(lines, cells, len(lines) + 2, title, right=level, foot_right=foot)


def homecoming_rows(board: TourBoard, cells: int) -> list[Row]:
    assert board.end is not None
    texts = [
        Span("  ".join(f"✦ {name}" for name in board.end.medals), "title"),
        Span(board.end.share),
    ]
    return paragraphs((text for text in texts if text.text), cells)


def tour_rows(stage: StageView, cells: int, height: int, selected: int | None) -> list[Row]:
    """No more than `height` rows, and as few as will do. `selected` is an offer's place."""
    board: TourBoard = stage.board
    lane, offered = (
        (None, None) if selected is None else (board.lanes[selected], board.ships[selected])
    )
    ship, first = offered or board.plot.ship, _FIRST.get(board.purpose, _USUALLY)
    # Every ship on offer gets the same rows, so that the list below stays where it is.
    tallest = max((len(_ship_box(x, (), cells, height)) for x in board.ships if x), default=0)

    def ship_part(room: int) -> list[Row]:
        if ship is None or room < _LEAST_SHIP:
            return []
        rows = _ship_box(ship, () if offered else board.plot.salvos, cells, room)
        return rows + [fit("", cells)] * (min(room, tallest) - len(rows))

    parts: dict[str, Callable[[int], list[Row]]] = {
        "chart": lambda room: _chart_box(board, cells, room, lane),
        "ship": ship_part,
        "text": lambda room: (
            _text_box(stage, cells, room, pictured=first == _USUALLY) if stage.passages else []
        ),
        "story": lambda room: _story_box(board, cells, room),
    }
    strip, drawn = _strip(board, cells), {}
    room = height - len(strip)
    for name in first:
        drawn[name] = parts[name](room) if room > 2 else []
        room -= len(drawn[name])
    return [*strip, *(line for name in _DOWN_THE_SCREEN for line in drawn.get(name, ()))]
