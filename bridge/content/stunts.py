"""The GM's kept stunts, which are one file in the home folder."""

from pathlib import Path
from typing import Any

import tomlkit
from attrs import evolve
from tomlkit.exceptions import TOMLKitError

from bridge.battle.edits import Stunt
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.scenario import Task
from bridge.core import limits
from bridge.core.errors import ContentError, GameError
from bridge.core.files import real_path, replace_keeping_copy, write_atomically
from bridge.core.home import home

from . import source
from .actions import MOST_SUCCESSES, ROLES, Names, actions_data, read_actions
from .effects import held_scope, written_mark
from .table import Table, normalize_key, read_data, without_empty

LONGEST_ROLL = 200
_MOST, _MOST_NAMES = 200, 50
_NAMING_FORMS = ("ship", "side", "task")
# The keys of an action whose values may be a battle's ships, sides or tasks.
_NAMING_KEYS = {
    *("ship", "ships", "side", "by", "task"),
    *(key for key, kind in ACTIONS.items() if kind.form in _NAMING_FORMS),
    *(each.key for kind in ACTIONS.values() for each in kind.details if each.form in _NAMING_FORMS),
}
_HEADING = "# The stunts that the GM's desk offers under Something else. See docs/gm.md.\n"


def path() -> Path:
    """Return the path of the file."""
    return home() / "stunts.toml"


def _text() -> str:
    """Return the file's text, or that of a new one."""
    return source.decode(source.read_bytes(path()), str(path())) if path().exists() else _HEADING


def _name(entry: Table) -> str:
    """Read a stunt's name alone, so that a mistake in the rest hides no other stunt."""
    entry.accept_other_keys()
    return entry.text("name")


def _names_in(text: str) -> tuple[str, ...]:
    """Return the names of the stunts in a file's text. Raises ContentError if it is unreadable."""
    data = source.parse(text, str(path()))
    return read_data(data, str(path()), lambda table: table.read_each("stunts", _MOST, _name))


def kept_names() -> tuple[str, ...]:
    """Return the names of the kept stunts, in order. Raises ContentError for a broken file."""
    return _names_in(_text())


def _read_stunt(entry: Table, names: Names) -> Stunt:
    """Read one stunt, whose actions may name these ships, sides and tasks."""
    scope = evolve(held_scope(), names=names)
    return Stunt(
        entry.text("name"),
        entry.text("roll", limit=LONGEST_ROLL),
        entry.number("successes", 1, MOST_SUCCESSES, 1),
        read_actions(entry, "do", scope),
        read_actions(entry, "fail", scope),
    )


def load(name: str, names: Names) -> Stunt:
    """Return a kept stunt. Raises ContentError if it is wrong, or names what this battle lacks."""
    text = _text()
    if name not in (kept := _names_in(text)):
        raise ContentError(f'{path()}: no longer has "{name}"')

    def read(table: Table) -> Stunt:
        return table.tables("stunts", _MOST)[kept.index(name)].read(_read_stunt, names)

    return read_data(source.parse(text, str(path())), str(path()), read)


def _names_used(entry: Table) -> Names:
    """Return the names of a battle that has every ship, side and task that a stunt names."""
    found: dict[str, str] = {}
    waiting: list[tuple[str, Any]] = [("", entry.as_dict())]
    for key, value in waiting:
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += ((key, each) for each in value)
        elif isinstance(value, str | int) and normalize_key(key) in _NAMING_KEYS:
            found[normalize_key(str(value))] = str(value).strip()
    words = tuple(found.values())[:_MOST_NAMES]
    ships = tuple(word for word in words if normalize_key(word) not in ROLES)
    return Names(ships, ships, words, tuple(Task(word, words, 1) for word in words), "", "")


def read_without_a_battle(file: Path) -> tuple[Stunt, ...] | None:
    """Return a file's stunts, taking any ship, side or task that they name on trust.

    Returns None if it is a file of another kind, and raises ContentError if it is wrong.
    """
    data = source.read(file)
    if real_path(file) != real_path(path()) and set(map(normalize_key, data)) != {"stunts"}:
        return None

    def read(entry: Table) -> Stunt:
        return _read_stunt(entry, _names_used(entry))

    return read_data(data, str(file), lambda table: table.read_each("stunts", _MOST, read))


def stunt_data(stunt: Stunt) -> dict[str, Any]:
    """Return a stunt as a file's data."""
    optional = {
        "successes": stunt.needs if stunt.needs > 1 else 0,
        "do": actions_data(stunt.do, written_mark),
        "fail": actions_data(stunt.fail, written_mark),
    }
    return {"name": stunt.name, "roll": stunt.roll, **without_empty(optional)}


def _entry_text(stunt: Stunt) -> str:
    """Return a stunt as the file has it."""
    data = stunt_data(stunt)
    for key in data.keys() & {"do", "fail"}:
        actions, data[key] = data[key], tomlkit.array().multiline(True)
        data[key].extend(actions)
    return "[[stunts]]\n" + tomlkit.dumps(data)


def _without(text: str, name: str) -> str:
    """Return a file's text without the stunts of this name."""
    document, kept = tomlkit.parse(text), _names_in(text)
    entries: Any = next(value for key, value in document.items() if key.lower() == "stunts")
    for at in reversed(range(len(kept))):
        if kept[at] == name:
            del entries[at]
    return tomlkit.dumps(document)


def _write(name: str, entry: str) -> Path | None:
    """Drop any stunt of this name and add an entry. Returns the old file's copy, if one went."""
    text = _text()
    kept = _names_in(text)
    wanted = [*(each for each in kept if each != name), *([name] if entry else ())]
    if len(wanted) > _MOST:
        raise GameError(f"{path()} has the limit of {_MOST} stunts; forget one first")
    try:
        text = _without(text, name) if name in kept else text
        text = f"{text.rstrip()}\n\n{entry}".rstrip() + "\n"
        is_sound = [*_names_in(text)] == wanted and len(text.encode()) <= limits.FILE_BYTES
    except (ContentError, TOMLKitError, LookupError):
        is_sound = False
    if not is_sound:
        raise GameError(f"{path()} is left as it was: begin each stunt in it with [[stunts]]")
    try:
        if name in kept:
            return replace_keeping_copy(path(), text)
        write_atomically(path(), text)
    except OSError as error:
        raise GameError(f"{path()} cannot be written: {error.strerror}") from None
    return None


def keep(stunt: Stunt) -> Path | None:
    """Add a stunt to the file. If it replaces one, returns the copy of the file as it was."""
    return _write(stunt.name, _entry_text(stunt))


def forget(name: str) -> Path | None:
    """Take a stunt out of the file, and return the copy of the file as it was."""
    return _write(name, "")
