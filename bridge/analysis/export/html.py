"""A report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from importlib import resources

from bridge.core import limits
from bridge.core.terms import USUAL_SIDES
from bridge.game.game import Game
from bridge.present.narration.line import Line, Span

from .report import TRACK_LABELS, Chapter, Entry, report

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""


def _text(tag: str, text: str, style: str = "") -> str:
    """An element with escaped text. All text goes through here, so none can become markup."""
    return _wrap(tag, [escape(limits.printable(text.expandtabs(4)), quote=False)], style)


def _wrap(tag: str, parts: Iterable[str], style: str = "", between: str = "") -> str:
    attribute = f' class="{escape(style)}"' if style else ""
    return f"<{tag}{attribute}>{between}{between.join(parts)}{between}</{tag}>"


def _block(tag: str, parts: Iterable[str], style: str = "") -> str:
    return _wrap(tag, filter(None, parts), style, "\n")


def _span(span: Span) -> str:
    return _text("span", span.text, f"die {span.tone}" if span.text.isdigit() else span.tone)


def _line(line: Line) -> str:
    if len(line.spans) == 1:
        return _text("li", line.text, line.spans[0].tone)
    return _wrap("li", map(_span, line.spans))


def _turn(number: int, turn: Chapter) -> str:
    passages = (
        _block("div", [_text("h3", heading) if heading else "", _block("ul", map(_line, lines))])
        for heading, lines in turn.passages
    )
    body = "\n".join([_text("h2", turn.heading), *passages])
    return f'<section class="turn" id="part-{number}">\n{body}\n</section>'


def _gauge(track: str, left: int, most: int) -> str:
    boxes = '<i class="full"></i>' * left + "<i></i>" * (most - left)
    figures = _text("b", f"{left}/{most}") + _wrap("span", [boxes])
    return _text("dt", TRACK_LABELS[track]) + _wrap("dd", [figures], "gauge")


def _card(ship: Entry, colour: str) -> str:
    gauges = [_gauge(track, *boxes) for track, boxes in ship.boxes.items()]
    remarks = [_text("li", remark) for remark in ship.remarks]
    crew = [_text("dt", station) + _text("dd", name) for station, name in ship.crew]
    parts = [
        _wrap("header", [_text("h3", ship.name), _text("span", ship.fate, "fate")]),
        _text("p", f"{ship.class_name} · {ship.side}", "dim"),
        _block("dl", gauges) if gauges else "",
        _block("ul", remarks) if remarks else "",
        _block("dl", crew, "crew") if crew else "",
    ]
    return _block("article", parts, colour)


def _colours(ships: list[Entry]) -> dict[str, str]:
    """Each side's colour: the one that it is named for, or else a free one."""
    sides = dict.fromkeys(ship.side for ship in ships)
    free = (colour for colour in USUAL_SIDES if colour not in sides)
    return {side: side if side in USUAL_SIDES else next(free, "gold") for side in sides}


def as_html(game: Game, *, players: bool = False) -> str:
    log = report(game, players)
    colours = _colours(log.ships)
    style = (resources.files(__package__) / "report.css").read_text("utf-8")
    links = (
        f'<a href="#part-{number}">{_text("span", turn.heading)}</a>'
        for number, turn in enumerate(log.turns)
    )
    top = [
        _text("p", "Captain's log", "kicker"),
        _text("h1", log.title),
        *(_text("p", text, "briefing") for text in log.briefing),
    ]
    body = [
        _block("header", top),
        _text("h2", log.result_heading),
        _text("p", log.result, "result"),
        _block("div", (_card(ship, colours[ship.side]) for ship in log.ships), "ships"),
        _block("nav", links),
        *(_turn(number, turn) for number, turn in enumerate(log.turns)),
        _block("footer", [_text("p", log.result, "result"), _text("p", log.colophon, "dim")]),
    ]
    head = f"{_HEAD}{_text('title', log.title)}\n<style>\n{style}</style>\n</head>"
    return f"{head}\n{_block('body', body)}\n</html>\n"
