"""Reading a game back from its save, to look at or to play on."""

import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

from bridge.core.errors import SaveError
from bridge.core.records import Answer, Event
from bridge.core.seating import Seating
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game, RetryAdvice
from bridge.game.history import Step
from bridge.game.party_origin import PartyOrigin
from bridge.game.program import Closing

from . import codec, database, save_list
from .database import unpack
from .shared_specs import UNREADABLE, SharedSpecs, decode_state
from .writing import SaveFile, save_as

KnownSteps = dict[tuple[int, bytes, bytes], Step]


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
        answer, events, partial(decode_state, specs, path, state_blob), data["by"], data["side"]
    )


def _read(path: Path, specs: SharedSpecs, known: KnownSteps) -> Game:
    """Load a game from a save, reusing the `known` steps. Raises SaveError for any damage."""
    with database.read_transaction(path) as db:
        meta = database.read_meta(db, path)
        specs.blobs.update(db.execute("SELECT digest, data FROM specs").fetchall())
        rows, whole = database.read_steps(db)
    steps: list[Step] = []
    with suppress(*UNREADABLE):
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
        if "calls" in meta and head == meta["head"]:
            game.calls = codec.plain_converter().structure(meta["calls"], tuple[CalledRoll, ...])
        game.waiting  # noqa: B018  (decodes the state, so that damage to it is told now)
    except UNREADABLE:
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
