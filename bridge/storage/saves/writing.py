"""Writing a game to its save after every answer."""

import os
import sqlite3
import stat
import tempfile
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bridge.core.errors import SaveError
from bridge.core.files import draft_path, real_path, remove_abandoned_drafts
from bridge.core.records import Answer, Event
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present.status import game_status

from . import codec, database, save_list
from .database import as_save_errors, pack
from .shared_specs import SharedSpecs, decode_state


def _summary(game: Game) -> dict[str, Any]:
    """Return what the list of saves shows of a game. It names no ship that is still hidden."""
    ships = game.ships_in_sight
    sides = dict.fromkeys(ship.side for ship in ships)
    return {
        "title": game.title,
        "status": game_status(game),
        "over": game.over,
        "ships": [[ship.name for ship in ships if ship.side == side] for side in sides],
        "name": game.name,
        "retry": game.retry,
    }


class _NameTaken(SaveError):
    """The error for a save's name that another window or an existing file has."""


class SaveFile:
    """The one writer of a save. It holds an OS lock, which a killed process lets go of."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.specs = SharedSpecs()
        self.written: list[Step] = []
        self.specs_written: set[str] = set()
        self.db: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None
        self._edition: object = None
        self._lock = FileLock(save_list.lock_path(path), thread_local=False)

    def lock(self, wait: float = 0) -> None:
        """Take the save's lock, waiting up to `wait` seconds. Raises SaveError if another has
        it.
        """
        if self._lock.is_locked:
            return
        with as_save_errors(self.path, "save to"):
            try:
                self._lock.acquire(timeout=wait)
            except Timeout:
                raise _NameTaken(
                    f"{self.path} is open in another window. Close it there first."
                ) from None

    def open(self) -> None:
        """Connect to the file, and note its identity so that a replacement will be noticed."""
        with as_save_errors(self.path, "open"):
            self._opened = self.path.stat()
            self.db = database.connect(self.path)
            self._edition = database.change_stamp(self.path)

    def _is_same_file(self) -> bool:
        """Whether the path still leads to the very file that was opened."""
        try:
            return self._opened is not None and os.path.samestat(self._opened, self.path.stat())
        except FileNotFoundError:
            return False

    def is_as_last_written(self) -> bool:
        """Whether the file is as this last wrote it: not deleted, replaced or copied over."""
        with suppress(OSError):
            return self._is_same_file() and database.change_stamp(self.path) == self._edition
        return False

    def _set_aside(self) -> None:
        """Rename any file that was copied or moved over the save, since it is somebody's."""
        target = real_path(self.path)
        if not target.is_file() or not target.stat().st_size:
            return
        names = (target.with_stem(f"{target.stem}-replaced-{n}") for n in count(1))
        target.rename(next(name for name in names if not name.exists()))

    def _check_name_is_free(self) -> None:
        """Refuse a name that is taken, but for an empty regular file such as `mktemp` makes."""
        with suppress(FileNotFoundError):
            found = self.path.stat()
            if not stat.S_ISREG(found.st_mode):
                raise _NameTaken(f"{self.path} is not a file. Choose another name.")
            if found.st_size:
                raise _NameTaken(f"{self.path} already exists. Resume it, or choose another name.")

    def create(self, game: Game) -> None:
        """Write a new save, under another name first so that no half-made one is left behind."""
        with as_save_errors(self.path, "save to"):
            # Once so as to leave no lock file beside a refused name, and once under the lock.
            self._check_name_is_free()
            target = real_path(self.path)
            target.parent.mkdir(parents=True, exist_ok=True)
            self.lock()
            self._check_name_is_free()
            remove_abandoned_drafts(target.parent)
            draft = draft_path(target)
            self.written, self.specs_written = [], set()
            try:
                draft.unlink(missing_ok=True)
                with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                    db.execute("PRAGMA journal_mode = MEMORY")
                    db.executescript(f"BEGIN; {database.SCHEMA} COMMIT;")
                    self._commit(db, game)
                # SQLite would play an earlier game's journal back into this one.
                target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
                os.replace(draft, target)
            finally:
                with suppress(OSError):
                    draft.unlink()
        self.open()
        save_list.remember(self.path)

    def write(self, game: Game) -> None:
        """Save the game's latest steps, or the whole game anew if the file has gone or been
        replaced.
        """
        with as_save_errors(self.path, "save to"):
            if self.db is not None and not self.is_as_last_written():
                self.db.close()
                self.db = None
            if self.db is None:
                # Until the save has been ours, a file of that name is refused instead.
                if self._opened is not None:
                    self._set_aside()
                self.create(game)
            else:
                self._commit(self.db, game)
                self._edition = database.change_stamp(self.path)

    def _commit(self, db: sqlite3.Connection, game: Game) -> None:
        """Write the summary and the steps that differ from those in the file, in one
        transaction.
        """
        kept = min(len(self.written), len(game.steps))
        while kept and self.written[kept - 1] is not game.steps[kept - 1]:
            kept -= 1
        rows = [self._row(number, game.steps[number]) for number in range(kept, len(game.steps))]
        meta = {
            "id": game.id,
            "seed": str(game.seed),
            "head": game.head,
            "seating": codec.plain_converter().unstructure(game.seating),
            "rerolls": game.rerolls,
            "summary": _summary(game),
        }
        if game.closing:
            meta["closing"] = codec.plain_converter().unstructure(game.closing)
        if game.calls:
            meta["calls"] = [codec.plain_converter().unstructure(each) for each in game.calls]
        if game.roster:
            meta["roster"] = game.roster
        if game.better_line:
            meta["better_line"] = game.better_line
        if game.party_origin:
            meta["party"] = self.specs.converter.unstructure(game.party_origin)
        specs = [row for row in self.specs.blobs.items() if row[0] not in self.specs_written]
        try:
            db.execute("BEGIN IMMEDIATE")
            db.execute("DELETE FROM steps WHERE number >= ?", (kept,))
            db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
            db.executemany("INSERT OR IGNORE INTO specs VALUES (?, ?)", specs)
            database.write_meta(db, meta)
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")
        self.written, self.specs_written = list(game.steps), set(self.specs.blobs)
        for number, _, state in rows:
            game.steps[number].stored_as(partial(decode_state, self.specs, self.path, state))

    def _row(self, number: int, step: Step) -> tuple[int, bytes, bytes]:
        """Return a step as its row of the `steps` table."""
        convert = self.specs.converter.unstructure
        data = {
            "answer": step.answer and convert(step.answer, Answer),
            "events": [convert(event, Event) for event in step.events],
            "by": step.by,
            "side": step.side,
        }
        state = {"kind": step.scene.KIND, **convert(step.scene)}
        if step.progress:
            state["progress"] = convert(step.progress)
        return number, pack(data), pack(state)

    def close(self) -> None:
        """Close the file and release its lock."""
        if self.db is not None:
            self.db.close()
            self.db = None
        self._lock.release()


def save_as(game: Game, path: Path) -> None:
    """Start saving a game in a new file. A file that is there is never overwritten."""
    store = SaveFile(path)
    try:
        store.create(game)
    except SaveError:
        store.close()
        raise
    game.close()
    game.store, game.save_problem = store, None


def save_at_home(game: Game) -> None:
    """Start saving in the home folder. If that fails the game goes on, and keeps trying."""
    path = save_list.new_path(game.title)
    try:
        save_as(game, path)
    except SaveError as error:
        # Another window may have chosen the same name in the same second.
        if isinstance(error, _NameTaken):
            path = save_list.new_path(game.title)
        game.store = SaveFile(path)
        game.save()


def path_of(game: Game) -> Path | None:
    """Return the path of a game's save, or None if it is not being saved."""
    return game.store.path if isinstance(game.store, SaveFile) else None


def rescue(game: Game) -> None:
    """Try once more to save a game whose save is failing, and then try a temporary folder."""
    if game.save_problem or (
        isinstance(game.store, SaveFile) and not game.store.is_as_last_written()
    ):
        game.save()
    if game.save_problem:
        with suppress(SaveError, OSError):
            folder = Path(tempfile.mkdtemp(prefix="eightbells-"))
            save_as(game, folder / f"rescued{database.SUFFIX}")
