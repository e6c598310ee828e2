"""Saving a ship or a crew that a form has changed, into the text that it was read from."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import tomlkit
from attrs import evolve
from tomlkit.exceptions import TOMLKitError

from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits
from bridge.core.errors import ContentError, GameError
from bridge.core.files import is_read_only, slug, write_atomically

from . import library, source, user_folder
from .document import TomlDocument
from .from_battle import as_toml
from .ships import ARC_ALIASES
from .table import normalize_key
from .text_changes import LIST_KEYS, change_crew, change_ship

S = TypeVar("S", ShipClass, Crew)
_READERS: dict[type, Callable[[str, str], Any]] = {
    ShipClass: library.ship_from_text,
    Crew: library.crew_from_text,
}


def with_valid_threat(ship: ShipClass, measured: ShipClass) -> ShipClass:
    """Return the ship with the measured threat rating, or with none if its figures have changed."""

    def figures(spec: ShipClass) -> ShipClass:
        weapons = tuple(evolve(weapon, name="") for weapon in spec.weapons)
        boxes = spec.structure, spec.fore, spec.aft
        working = tuple(spec.own_systems.values())
        return ShipClass("", spec.initiative, *boxes, weapons, spec.immobile, special=working)

    return evolve(ship, threat=measured.threat if figures(ship) == figures(measured) else None)


def as_user_copy(spec: Any) -> Any:
    """Return a spec as a user's copy of it would be: a bundled class's system then always works."""
    if not isinstance(spec, ShipClass):
        return spec
    return with_valid_threat(evolve(spec, optional=False, idle=False), spec)


def _changed_ship(text: str, ship: ShipClass) -> str:
    """Return a ship file's text, changed to describe this class."""
    document = TomlDocument(text, LIST_KEYS, ARC_ALIASES)
    change_ship(document, (), library.ship_from_text(text, ""), ship)
    return document.text


def _changed_crew(text: str, crew: Crew) -> str:
    """Return a crew file's text, changed to describe this crew."""
    document = TomlDocument(text, LIST_KEYS, {})
    change_crew(document, (), lambda: library.crew_from_text(document.text, ""), crew)
    return document.text


def _from_text(like: S, text: str, label: str) -> S:
    """Read a text as the same kind of content as `like`."""
    spec: S = _READERS[type(like)](text, label)
    return spec


def rewritten(text: str, spec: S) -> str:
    """Return the text, changed as little as will make it mean `spec`. Raises GameError if it
    can't.
    """
    meant = _from_text(spec, as_toml(spec), "")
    change: Callable[[str, Any], str] = _changed_crew if isinstance(spec, Crew) else _changed_ship
    try:
        changed = change(text, meant)
        if _from_text(spec, changed, "") == meant:
            return changed
    except (ContentError, TOMLKitError, ValueError):
        pass
    raise GameError("the file's layout cannot take this change; save it as a new file")


def _new_file_text(spec: ShipClass | Crew) -> str:
    """Return the text of a new file for a ship or a crew."""
    if isinstance(spec, Crew):
        # Only what differs from the stock crew is written out.
        return rewritten(tomlkit.dumps({"name": spec.name, "base": spec.base}), spec)
    document = TomlDocument(as_toml(spec), LIST_KEYS, {})
    if spec.silhouette:
        document.put(("silhouette",), "\n".join(spec.silhouette))
    return rewritten(document.text, spec)


def files_that_need(path: Path) -> list[Path]:
    """List the user's files that can be read now, and could not be without this ship or crew."""

    def without_it(each_kind: str) -> user_folder.UserFiles:
        files = library.user_files(each_kind).files
        return user_folder.UserFiles({key: file for key, file in files.items() if file != path}, {})

    def can_read(content: library.Library, each_kind: str, file: Path) -> bool:
        try:
            return content.load(each_kind, file) is not None
        except ContentError:
            return False

    now, after = library.Library(), library.Library(without_it)
    return [
        file
        for each_kind in ("party", "scenario", "episode", "tour")
        for file in library.user_files(each_kind).files.values()
        if can_read(now, each_kind, file) and not can_read(after, each_kind, file)
    ]


class Draft(Generic[S]):
    """A ship or a crew that is being edited. `path` is its file in the user folder, if any."""

    def __init__(self, spec: S, path: Path | None = None) -> None:
        self.kind = "ship" if isinstance(spec, ShipClass) else "crew"
        self.path, self._raw = path, b""
        if path:
            self._raw = source.read_bytes(path)
            spec = _from_text(spec, source.decode(self._raw, str(path)), str(path))
        self.spec: S = spec
        self.saved: S = spec

    @property
    def changed(self) -> bool:
        """Whether there are changes that have not been saved."""
        return self.spec != self.saved

    def free_id(self) -> str:
        """Return an id made from the name, which no file has yet."""
        stem = slug(self.spec.name, self.kind)
        taken = set(map(normalize_key, library.files(self.kind)))
        key, number = stem, 1
        while normalize_key(key) in taken:
            number += 1
            key = f"{stem}-{number}"
        return key

    def save(self) -> None:
        """Save into its own file, keeping any comments that were typed there in the meantime."""
        if self.path is None:
            return self.save_as(self.free_id())
        exists = os.path.exists(self.path)
        raw = source.read_bytes(self.path) if exists else self._raw
        try:
            same = _from_text(self.spec, source.decode(raw, ""), "") == self.saved
        except ContentError:
            same = False
        if not same:
            raise GameError(f"{self.path.name} was changed by another program; save as a new file")
        if is_read_only(self.path):
            raise GameError(f"{self.path.name} is read-only; save as a new file")
        text = rewritten(source.decode(raw, ""), self.spec)
        return self._write(self.path, source.saved_like(text, raw), write_atomically)

    def save_as(self, key: str) -> None:
        """Save into a new file of the user folder."""
        key = limits.checked_text(key.removesuffix(".toml"), "the id")
        if not all(char.isalnum() or char in "-_ " for char in key):
            raise GameError("an id has only letters, digits, spaces, - and _")
        if normalize_key(key) in map(normalize_key, library.files(self.kind)):
            raise GameError(f"there is already a {self.kind} with the id {key}")
        try:
            text = rewritten(source.decode(self._raw, ""), self.spec) if self._raw else ""
        except GameError:
            text = ""
        path = user_folder.folder(self.kind) / f"{key}.toml"
        self._write(path, text or _new_file_text(self.spec), user_folder.write_new)

    def _write(self, path: Path, text: str, write: Callable[[Path, str], None]) -> None:
        """Write the text with this function, and take it as the saved version."""
        try:
            write(path, text)
        except OSError as error:
            raise GameError(f"not saved: {error.strerror or error}: {path}") from None
        self.path, self._raw = path, text.encode()
        self.spec = self.saved = _from_text(self.spec, source.decode(self._raw, ""), "")
