"""Listing and naming saved games. It imports no rules, so the title screen opens quickly."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bridge.core import limits
from bridge.core.errors import SaveError
from bridge.core.files import real_path, slug
from bridge.core.home import home

from . import database


class ListedSave(NamedTuple):
    """A saved game as the list of saves shows it."""

    path: Path
    saved: datetime
    title: str
    # The turn and phase, the result, or what is wrong with the file.
    status: str
    resumable: bool
    # Its ships, side against side, and its players.
    ships: str = ""
    players: str = ""
    retry: bool = False


def folder() -> Path:
    """Return the folder in which games are saved."""
    return home() / "saves"


def new_path(title: str) -> Path:
    """Return an unused path for a new save, from its title and the time."""
    stem = f"{slug(title)}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    paths = (folder() / f"{name}{database.SUFFIX}" for name in names)
    return next(path for path in paths if not _is_taken(path))


def _is_taken(path: Path) -> bool:
    """Whether a save or its lock already has this path."""
    try:
        return path.exists() or lock_path(path).exists()
    except OSError:
        return False


def lock_path(path: Path) -> Path:
    """Return the path of the hidden lock file beside a save."""
    path = real_path(path)
    return path.parent / f".{path.name}.lock"


def _elsewhere_list() -> Path:
    """Return the path of the file that lists the games saved outside the home folder."""
    return folder() / "elsewhere.txt"


def remember(path: Path) -> None:
    """Add a game that is saved outside the home folder to the list. A failure is ignored."""
    with suppress(OSError, ValueError):
        path = real_path(path)
        if path not in _paths():
            folder().mkdir(parents=True, exist_ok=True)
            with _elsewhere_list().open("ab") as stream:
                stream.write(os.fsencode(path) + b"\n")


def _paths() -> list[Path]:
    """Return the paths of all known saves, in the home folder and elsewhere."""
    found: list[Path] = []
    with suppress(OSError, ValueError):
        found += real_path(folder()).glob(f"*{database.SUFFIX}")
        found += (Path(os.fsdecode(n)) for n in _elsewhere_list().read_bytes().splitlines() if n)
    return found


def newest_first() -> list[Path]:
    """Return the paths of all the saves that exist, the most recently written first."""
    dated = {}
    for path in _paths():
        with suppress(OSError, ValueError):
            dated[path] = path.stat().st_mtime_ns
    return sorted(dated, key=dated.__getitem__, reverse=True)


def describe(path: Path) -> ListedSave:
    """Read a save's entry for the list. One that cannot be read gets an entry that says so."""
    saved = datetime.now()
    try:
        with database.read_transaction(path) as db:
            saved = datetime.fromtimestamp(path.stat().st_mtime)
            meta = database.read_meta(db, path)
        summary, seats = meta["summary"], meta["seating"]["seats"].values()
        ships = " against ".join(", ".join(side) for side in summary.get("ships", ()))
        players = ", ".join(dict.fromkeys(n for seat in seats for n in seat["players"].values()))
        texts = summary.get("name") or summary["title"], summary["status"], ships, players
        title, status, ships, players = map(limits.printable, texts)
        retry = bool(summary.get("retry"))
        return ListedSave(path, saved, title, status, not summary["over"], ships, players, retry)
    except (SaveError, KeyError, TypeError, AttributeError):
        return ListedSave(path, saved, limits.printable(path.name), "cannot be read", False)


def latest(*, unfinished: bool = False) -> ListedSave | None:
    """Return the most recent save, or the most recent that is `unfinished`, if there is one."""
    games = map(describe, newest_first())
    return next((game for game in games if game.resumable or not unfinished), None)
