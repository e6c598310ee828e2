"""The formats by name, and putting an export on disk."""

from pathlib import Path

from bridge.core.errors import GameError
from bridge.core.home import write_whole
from bridge.storage.saves import database

from .data import as_json
from .html import as_html
from .markdown import as_markdown
from .party import as_party
from .scenario import as_scenario

FORMATS = {
    "md": as_markdown,
    "html": as_html,
    "json": as_json,
    "scenario": as_scenario,
    "party": as_party,
}
_SUFFIXES = {".md": "md", ".markdown": "md", ".html": "html", ".htm": "html", ".toml": "scenario"}


def format_for(path: Path | None) -> str:
    return _SUFFIXES.get(path.suffix.lower(), "json") if path else "json"


def write_export(path: Path, text: str) -> None:
    """Write an export. It may replace an earlier export, but never a save."""
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8") as stream:
                stream.write(text)
        elif database.is_database(path):
            raise GameError(f"{path} is a saved game, and will not be overwritten.")
        else:
            write_whole(path, text)
    except OSError as error:
        raise GameError(f"Cannot write {path}: {(error.strerror or '').lower()}.") from None
