"""The optional words and pictures of content files: spoken lines, epilogues and a scene's art."""

from collections.abc import Iterable, Mapping
from typing import Any

from bridge.core import limits

from .source import packaged
from .table import Table, given, shown, word

# The occasions on which a captain speaks on the channel, and an opponent in a parley.
ON_THE_CHANNEL = ("greeting", "unmoved", "rattled", "cut_in", "taunted", "wavers", "surrenders")
IN_A_PARLEY = ("greeting", "presses", "wavers", "wins", "loses")
OUTCOMES = ("won", "lost", "draw")
MOST_LINES, LONGEST_LINE = 12, 2 * limits.NAME
PICTURE_ROWS, PICTURE_COLUMNS = 9, 26

Lines = dict[str, tuple[str, ...]]


def read_lines(table: Table, occasions: Iterable[str]) -> Lines:
    def said(lines: Table, key: str) -> tuple[str, ...]:
        items = lines.items(key, MOST_LINES)
        return tuple(lines.as_text(key, item, LONGEST_LINE) for item in items)

    return given(table.table("lines").some(occasions, said))


def lines_data(lines: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    return given({"lines": {occasion: list(said) for occasion, said in lines.items()}})


def read_epilogue(table: Table) -> dict[str, str]:
    return given(table.table("epilogue").some(OUTCOMES, Table.prose))


def read_art(table: Table, key: str, most_rows: int, most_columns: int) -> tuple[str, ...]:
    art = table.raw(key, "")
    if not isinstance(art, str):
        table.complain(key, f"must be text in quotes, not {shown(art)}")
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
    return packaged(__package__, "pictures.toml")


def read_picture(table: Table) -> str:
    """A bundled picture's name or, if it has several rows, the file's own picture."""
    value = table.raw("picture", "")
    if isinstance(value, str) and "\n" not in value.strip():
        return table.choice("picture", pictures(), "") if word(value) else ""
    return "\n".join(read_art(table, "picture", PICTURE_ROWS, PICTURE_COLUMNS))


def picture_rows(picture: str) -> tuple[str, ...]:
    return tuple(pictures().get(picture, picture).splitlines())
