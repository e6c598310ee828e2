"""A captain's log in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bridge.core import limits
from bridge.core.terms import NO_SIDE
from bridge.game.game import Game
from bridge.present.narration.line import Line

from .report import TRACK_LABELS, ShipSummary, report

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>&|~#$@{}^]
    | ^[-+=:]                                   # a list, a rule or an underline
    | :(?=\S) | (?<=\w)\.(?=[^\W\d])            # an emoji or a bare link
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_STRONG = ("alarm", "title")


def _escape(text: str) -> str:
    """Escape text so that Markdown shows it as it is, on one line, wherever it is put."""
    text = limits.printable(re.sub(r"\s*[\n\t]\s*", " ", text).strip())
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table, with every cell escaped."""
    lines = [map(_escape, heads), ["---"] * len(heads), *(map(_escape, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _item(line: Line) -> str:
    """Return a log line as a list item, with alarms in bold and speech in italics."""
    tone = line.spans[0].tone
    mark = "**" if tone in _STRONG else "*" if tone == "speech" else ""
    return f"- {mark}{_escape(line.text)}{mark}"


def _ship_blocks(ship: ShipSummary) -> Iterator[str]:
    """Yield a ship's heading, its class and side, and the list of its crew."""
    yield f"### {_escape(ship.name)}"
    yield _escape(ship.class_name + ("." if ship.side == NO_SIDE else f", for {ship.side}."))
    if ship.crew:
        yield "\n".join(f"- {station}: {_escape(name)}" for station, name in ship.crew)


def _end_state(ship: ShipSummary) -> list[str]:
    """Return a ship's row in the table of results."""
    boxes = [f"{left}/{most}" for left, most in ship.boxes.values()] or [""] * len(TRACK_LABELS)
    return [ship.name, ship.fate, *boxes, "; ".join(ship.remarks)]


def as_markdown(game: Game, *, players: bool = False) -> str:
    """Return the captain's log as Markdown. The copy for `players` has no secrets."""
    log = report(game, players)
    blocks = [f"# Captain's log: {_escape(log.title)}"]
    if log.briefing:
        blocks.append("\n>\n".join(f"> {_escape(text)}" for text in log.briefing))
    if log.ships:
        blocks += ["## Ships", *(block for ship in log.ships for block in _ship_blocks(ship))]
    for turn in log.turns:
        blocks.append(f"## {_escape(turn.heading)}")
        for heading, lines in turn.phases:
            blocks += [f"### {_escape(heading)}"] if heading else []
            blocks.append("\n".join(map(_item, lines)))
    blocks += [f"## {log.result_heading}", f"**{_escape(log.result)}**"]
    if log.ships:
        heads = ["Ship", "Fate", *TRACK_LABELS.values(), "Remarks"]
        blocks.append(_table(heads, map(_end_state, log.ships)))
    for heading, texts in log.lists.items():
        blocks += [f"## {heading}", "\n".join(f"- {_escape(text)}" for text in texts)]
    return "\n\n".join([*blocks, f"*{log.footer}*"]) + "\n"
