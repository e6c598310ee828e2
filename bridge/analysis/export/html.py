"""A report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from importlib import resources

from bridge.core import limits
from bridge.core.terms import USUAL_SIDES
from bridge.game.game import Game
from bridge.present.narration.line import Line, Span

from .report import TRACK_LABELS, ShipSummary, TurnLog, report

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""


def _text_element(tag: str, text: str, style: str = "") -> str:
    """Return an element with escaped text. All text goes through here, so none becomes markup."""
    return _element(tag, [escape(limits.printable(text.expandtabs(4)), quote=False)], style)


def _element(tag: str, parts: Iterable[str], style: str = "", between: str = "") -> str:
    """Return an element around parts that are HTML already. `style` is its CSS class."""
    attribute = f' class="{escape(style)}"' if style else ""
    return f"<{tag}{attribute}>{between}{between.join(parts)}{between}</{tag}>"


def _block(tag: str, parts: Iterable[str], style: str = "") -> str:
    """Return an element with each part that is not empty on a line of its own."""
    return _element(tag, filter(None, parts), style, "\n")


def _span(span: Span) -> str:
    """Return a span of a log line as HTML. A number by itself is drawn as a die."""
    return _text_element(
        "span", span.text, f"die {span.tone}" if span.text.isdigit() else span.tone
    )


def _line(line: Line) -> str:
    """Return a log line as a list item."""
    if len(line.spans) == 1:
        return _text_element("li", line.text, line.spans[0].tone)
    return _element("li", map(_span, line.spans))


def _turn_section(number: int, turn: TurnLog) -> str:
    """Return one turn of the log as a section that the page's links can lead to."""
    phases = (
        _block(
            "div",
            [_text_element("h3", heading) if heading else "", _block("ul", map(_line, lines))],
        )
        for heading, lines in turn.phases
    )
    body = "\n".join([_text_element("h2", turn.heading), *phases])
    return f'<section class="turn" id="part-{number}">\n{body}\n</section>'


def _gauge(track: str, left: int, most: int) -> str:
    """Return a shield's or Structure's label, figures and row of boxes."""
    boxes = '<i class="full"></i>' * left + "<i></i>" * (most - left)
    figures = _text_element("b", f"{left}/{most}") + _element("span", [boxes])
    return _text_element("dt", TRACK_LABELS[track]) + _element("dd", [figures], "gauge")


def _ship_card(ship: ShipSummary, colour: str) -> str:
    """Return the card that shows a ship's fate, damage and crew."""
    gauges = [_gauge(track, *boxes) for track, boxes in ship.boxes.items() if boxes[1] or ship.crew]
    remarks = [_text_element("li", remark) for remark in ship.remarks]
    crew = [_text_element("dt", station) + _text_element("dd", name) for station, name in ship.crew]
    parts = [
        _element(
            "header", [_text_element("h3", ship.name), _text_element("span", ship.fate, "fate")]
        ),
        _text_element("p", f"{ship.class_name} · {ship.side}", "dim"),
        _block("dl", gauges) if gauges else "",
        _block("ul", remarks) if remarks else "",
        _block("dl", crew, "crew") if crew else "",
    ]
    return _block("article", parts, colour)


def _colours(ships: list[ShipSummary]) -> dict[str, str]:
    """Return each side's colour: the one that it is named for, or else a free one."""
    sides = dict.fromkeys(ship.side for ship in ships)
    free = (colour for colour in USUAL_SIDES if colour not in sides)
    return {side: side if side in USUAL_SIDES else next(free, "gold") for side in sides}


def as_html(game: Game, *, players: bool = False) -> str:
    """Return the captain's log as an HTML page. The copy for `players` has no secrets."""
    log = report(game, players)
    colours = _colours(log.ships)
    style = (resources.files(__package__) / "report.css").read_text("utf-8")
    links = (
        f'<a href="#part-{number}">{_text_element("span", turn.heading)}</a>'
        for number, turn in enumerate(log.turns)
    )
    top = [
        _text_element("p", "Captain's log", "kicker"),
        _text_element("h1", log.title),
        *(_text_element("p", text, "briefing") for text in log.briefing),
    ]
    body = [
        _block("header", top),
        _text_element("h2", log.result_heading),
        _text_element("p", log.result, "result"),
        _block("div", (_ship_card(ship, colours[ship.side]) for ship in log.ships), "ships"),
        *(
            _text_element("h2", heading) + _block("ul", (_text_element("li", x) for x in texts))
            for heading, texts in log.lists.items()
        ),
        _block("nav", links),
        *(_turn_section(number, turn) for number, turn in enumerate(log.turns)),
        _block(
            "footer",
            [_text_element("p", log.result, "result"), _text_element("p", log.footer, "dim")],
        ),
    ]
    head = f"{_HEAD}{_text_element('title', log.title)}\n<style>\n{style}</style>\n</head>"
    return f"{head}\n{_block('body', body)}\n</html>\n"
