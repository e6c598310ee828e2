"""A captain's log in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bridge.core import limits
from bridge.game.game import Game
from bridge.present.narration.line import Line

from .report import TRACK_LABELS, Entry, report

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


def _text(text: str) -> str:
    """Text that renders as itself, on one line, wherever it is put."""
    text = limits.printable(re.sub(r"\s*[\n\t]\s*", " ", text).strip())
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(_text, heads), ["---"] * len(heads), *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _item(line: Line) -> str:
    tone = line.spans[0].tone
    mark = "**" if tone in _STRONG else "*" if tone == "speech" else ""
    return f"- {mark}{_text(line.text)}{mark}"


def _roster(ship: Entry) -> Iterator[str]:
    yield f"### {_text(ship.name)}"
    yield _text(f"{ship.class_name}, for {ship.side}.")
    if ship.crew:
        yield "\n".join(f"- {station}: {_text(name)}" for station, name in ship.crew)


def _end_state(ship: Entry) -> list[str]:
    boxes = [f"{left}/{most}" for left, most in ship.boxes.values()] or [""] * len(TRACK_LABELS)
    return [ship.name, ship.fate, *boxes, "; ".join(ship.remarks)]


def as_markdown(game: Game, *, players: bool = False) -> str:
    log = report(game, players)
    blocks = [f"# Captain's log: {_text(log.title)}"]
    if log.briefing:
        blocks.append("\n>\n".join(f"> {_text(text)}" for text in log.briefing))
    if log.ships:
        blocks += ["## Ships", *(block for ship in log.ships for block in _roster(ship))]
    for turn in log.turns:
        blocks.append(f"## {_text(turn.heading)}")
        for heading, lines in turn.passages:
            blocks += [f"### {_text(heading)}"] if heading else []
            blocks.append("\n".join(map(_item, lines)))
    blocks += [f"## {log.result_heading}", f"**{_text(log.result)}**"]
    if log.ships:
        heads = ["Ship", "Fate", *TRACK_LABELS.values(), "Remarks"]
        blocks.append(_table(heads, map(_end_state, log.ships)))
    return "\n\n".join([*blocks, f"*{log.colophon}*"]) + "\n"
