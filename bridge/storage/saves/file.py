"""Writing a game to its save after every answer, and reading it back."""

import json
import os
import sqlite3
import stat
import tempfile
import zlib
from contextlib import closing, suppress
from functools import partial
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Any

from cattrs import BaseValidationError, ForbiddenExtraKeysError
from filelock import FileLock, Timeout

from bridge.content.scene_kinds import KINDS
from bridge.core.errors import SaveError
from bridge.core.files import draft_path, real_path, remove_abandoned_drafts
from bridge.core.records import Answer, Event
from bridge.core.seating import Seating
from bridge.game.game import Game, RetryAdvice
from bridge.game.history import Moment, Step
from bridge.game.party_origin import PartyOrigin
from bridge.game.program import Closing
from bridge.game.progress import Progress
from bridge.present.status import game_status

from . import codec, database, save_list
from .database import as_save_errors, pack, unpack

KnownSteps = dict[tuple[int, bytes, bytes], Step]

_UNREADABLE = (
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    BaseValidationError,
    ForbiddenExtraKeysError,
)


class SharedSpecs:
    """A save's ship classes, crews and other `codec.SHARED` records, each stored once by digest."""

    def __init__(self) -> None:
        self.blobs: dict[str, bytes] = {}
        self._objects: dict[str, Any] = {}
        # By identity, with the object kept alive so that its id is not used again.
        self._digests: dict[int, tuple[Any, str]] = {}
        self.converter = codec.converter()
        for cls in codec.SHARED:
            self.converter.register_unstructure_hook(cls, self._digest)
            self.converter.register_structure_hook(cls, self._spec)

    def _digest(self, spec: Any) -> str:
        """Return a spec's digest, storing the spec if it is new."""
        if id(spec) not in self._digests:
            data = codec.plain_converter().unstructure(spec)
            digest = blake2b(json.dumps(data).encode(), digest_size=8).hexdigest()
            self.blobs[digest] = pack(data)
            self._digests[id(spec)] = spec, digest
            self._objects.setdefault(digest, spec)
        return self._digests[id(spec)][1]

    def _spec(self, digest: str, cls: type) -> Any:
        """Return the spec with this digest, decoding it at its first use."""
        if digest not in self._objects:
            self._objects[digest] = codec.plain_converter().structure(
                unpack(self.blobs[digest]), cls
            )
        return self._objects[digest]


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
            game.steps[number].stored_as(partial(_decode_state, self.specs, self.path, state))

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


def _decode_state(specs: SharedSpecs, path: Path, blob: bytes) -> Moment:
    """Decode a step's stored scene and progress. Raises SaveError if they are damaged."""
    try:
        data = unpack(blob)
        kind, progress = data.pop("kind"), data.pop("progress", None)
        convert = specs.converter.structure
        return convert(data, KINDS[kind].rules.state), progress and convert(progress, Progress)
    except _UNREADABLE:
        raise database.damaged_error(path, "a state cannot be read") from None


class _PartlyDamaged(SaveError):
    """The error for a save that is damaged part of the way through.

    `whole` is the game up to there.
    """

    def __init__(self, path: Path, whole: Game) -> None:
        super().__init__(
            str(database.damaged_error(path, f"step {len(whole.steps)} cannot be read"))
        )
        self.whole = whole


def _decode_step(specs: SharedSpecs, path: Path, step_blob: bytes, state_blob: bytes) -> Step:
    """Decode a step's answer and events. Its state is decoded only when it is first used."""
    data, convert = unpack(step_blob), specs.converter.structure
    zlib.decompress(state_blob)
    answer = data["answer"] and convert(data["answer"], Answer)
    events = [convert(event, Event) for event in data["events"]]
    return Step(
        answer, events, partial(_decode_state, specs, path, state_blob), data["by"], data["side"]
    )


def _read(path: Path, specs: SharedSpecs, known: KnownSteps) -> Game:
    """Load a game from a save, reusing the `known` steps. Raises SaveError for any damage."""
    with database.read_transaction(path) as db:
        meta = database.read_meta(db, path)
        specs.blobs.update(db.execute("SELECT digest, data FROM specs").fetchall())
        rows, whole = database.read_steps(db)
    steps: list[Step] = []
    with suppress(*_UNREADABLE):
        for row in rows:
            if row[0] != len(steps):
                break
            steps.append(known.get(row) or _decode_step(specs, path, *row[1:]))
    known.clear()
    known.update(zip(rows, steps, strict=False))
    try:
        seating = codec.plain_converter().structure(meta["seating"], Seating)
        head = max(0, min(meta["head"], len(steps) - 1))
        game = Game(int(meta["seed"]), steps, seating, head)
        game.rerolls, game.roster = dict(meta["rerolls"]), meta.get("roster", {})
        game.name, game.retry = meta["summary"].get("name", ""), meta["summary"].get("retry", False)
        game.id = database.game_id(meta, rows[0][2])
        if "better_line" in meta:
            game.better_line = codec.plain_converter().structure(
                meta["better_line"], tuple[int, RetryAdvice]
            )
        if "party" in meta:
            game.party_origin = specs.converter.structure(meta["party"], PartyOrigin)
        if "closing" in meta and head == meta["head"]:
            game.closing = codec.plain_converter().structure(meta["closing"], Closing)
        game.waiting  # noqa: B018  (decodes the state, so that damage to it is told now)
    except _UNREADABLE:
        raise database.damaged_error(path, "its start cannot be read") from None
    if not whole or len(steps) < len(rows) or head != meta["head"]:
        raise _PartlyDamaged(path, game)
    return game


def read(path: Path, known: KnownSteps | None = None) -> Game:
    """Load a game without taking its lock. Nothing that is done with it is saved.

    `known` keeps decoded steps from one reading to the next.
    """
    return _read(path, SharedSpecs(), {} if known is None else known)


def resume(path: Path, wait: float = 0) -> Game:
    """Load a game to play on, saving to the same file."""
    database.check_header(path)
    store = SaveFile(path)
    store.lock(wait)
    try:
        game = _read(path, store.specs, {})
        store.open()
    except _PartlyDamaged as error:
        store.close()
        raise SaveError(f"{error} {_salvage(error.whole)}".strip()) from None
    except SaveError:
        store.close()
        raise
    store.written, store.specs_written = list(game.steps), set(store.specs.blobs)
    game.store = store
    save_list.remember(path)
    return game


def _salvage(game: Game) -> str:
    """Copy the undamaged part of a game to a new save. Returns a sentence that says where, or
    "".
    """
    path = save_list.new_path(f"{game.title} recovered")
    try:
        save_as(game, path)
    except SaveError:
        return ""
    game.close()
    return f"The game up to there has been copied to {path}."
