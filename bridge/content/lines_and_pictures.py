"""The optional words and pictures of content files: spoken lines, epilogues and a scene's art."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bridge.core import limits
from bridge.core.terms import RESULTS

from .source import packaged
from .table import Table, normalize_key, quote_value, without_empty

# The occasions on which a captain speaks on the channel, and an opponent in a parley.
ON_THE_CHANNEL = (
    "greeting",
    "unmoved",
    "rattled",
    "cut_in",
    "taunted",
    "wavers",
    "surrenders",
    "speech",
)
IN_A_PARLEY = ("greeting", "presses", "wavers", "wins", "loses")
MOST_LINES, LONGEST_LINE = 12, 2 * limits.NAME
PICTURE_ROWS, PICTURE_COLUMNS = 9, 26

Lines = dict[str, tuple[str, ...]]


def read_lines(table: Table, occasions: Iterable[str]) -> Lines:
    """Read what a character says, as a list of lines for each of these occasions."""

    def read_occasion(lines: Table, key: str) -> tuple[str, ...]:
        items = lines.items(key, MOST_LINES)
        return tuple(lines.as_text(key, item, LONGEST_LINE) for item in items)

    return without_empty(table.table("lines").read_optional(occasions, read_occasion))


def lines_data(lines: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    """Return a character's lines as a file's data."""
    return without_empty({"lines": {occasion: list(said) for occasion, said in lines.items()}})


def read_epilogue(table: Table, named: Sequence[str]) -> dict[str, str]:
    """Read a scenario's epilogue, as its text for each outcome and each `named` ending."""
    return without_empty(table.table("epilogue").read_optional((*RESULTS, *named), Table.prose))


def read_art(table: Table, key: str, most_rows: int, most_columns: int) -> tuple[str, ...]:
    """Read a drawing in text, as its rows."""
    art = table.raw(key, "")
    if not isinstance(art, str):
        table.complain(key, f"must be text in quotes, not {quote_value(art)}")
        return ()
    art = "\n".join(row.rstrip() for row in art.split("\n")).strip("\n")
    rows = art.split("\n") if art else []
    if len(rows) > most_rows or any(len(row) > most_columns for row in rows):
        size = f"{most_rows} rows of {most_columns} characters"
        table.complain(key, f"is larger than the limit of {size}")
    elif any(limits.is_unsafe(char) for row in rows for char in row):
        table.complain(key, "contains a tab or another control character")
    return tuple(rows)


def pictures() -> dict[str, str]:
    """Return the bundled pictures, by name."""
    return packaged(__package__, "pictures.toml")


def read_picture(table: Table) -> str:
    """Read a scene's picture: a bundled one's name or, if it has several rows, the file's own."""
    value = table.raw("picture", "")
    if isinstance(value, str) and "\n" not in value.strip():
        return table.choice("picture", pictures(), "") if normalize_key(value) else ""
    return "\n".join(read_art(table, "picture", PICTURE_ROWS, PICTURE_COLUMNS))


def picture_rows(picture: str) -> tuple[str, ...]:
    """Return the rows of a picture, whether it is a bundled one's name or a drawing."""
    return tuple(pictures().get(picture, picture).splitlines())
