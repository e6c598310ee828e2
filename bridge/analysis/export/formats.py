"""The formats by name, and putting an export on disk."""

from pathlib import Path

from bridge.content import library, source
from bridge.core.errors import ContentError, GameError
from bridge.core.files import real_path, replace_keeping_copy
from bridge.core.home import home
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
_OWN_FILES = ("settings.json", "record.jsonl", "saves/elsewhere.txt")


def format_for(path: Path | None) -> str:
    """Return the name of the format that a file's suffix asks for, or else "json"."""
    return _SUFFIXES.get(path.suffix.lower(), "json") if path else "json"


def _kind_of_file(path: Path) -> str | None:
    """Return what the game keeps in an existing file, such as "a party", or None if nothing."""
    if database.is_database(path):
        return "a saved game"
    if real_path(path) in (real_path(home() / name) for name in _OWN_FILES):
        return "one of the game's own files"
    try:
        return library.kind_of_text(source.decode(source.read_bytes(path), ""))
    except ContentError:
        return None


def check_replaceable(path: Path, text: str) -> None:
    """Refuse to replace a save, or a user's content with another kind of file."""
    if not path.is_file() or not path.stat().st_size:
        return
    old, new = _kind_of_file(path), library.kind_of_text(text)
    # A TOML file of no known kind is most likely content with a mistake in it.
    if old is None and path.suffix.lower() == ".toml":
        raise GameError(f"{path} holds something else, and will not be overwritten.")
    if old not in (None, new):
        other = f" with {new}" if new else ""
        raise GameError(f"{path} is {old}, and will not be overwritten{other}.")


def write_export(path: Path, text: str) -> Path | None:
    """Write an export, and return the path of the backup of any file that it replaced."""
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")
            return None
        check_replaceable(path, text)
        return replace_keeping_copy(path, text)
    except OSError as error:
        raise GameError(f"Cannot write {path}: {(error.strerror or '').lower()}.") from None
