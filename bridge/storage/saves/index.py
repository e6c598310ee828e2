"""Facts about every saved game, read without loading any game, so that a search is quick."""

import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from bridge.core import limits
from bridge.core.errors import SaveError

from . import database, save_list


class PartyLink(NamedTuple):
    """The party's id and paths by which a saved game finds its party's file."""

    party_id: str
    path: str
    copies: tuple[str, ...]


class UnlinkedParty(NamedTuple):
    """The name and history that a party began with, in a save from before parties had ids."""

    name: str
    history: tuple[str, ...]


class StartingShip(NamedTuple):
    """The names by which a person would know the party that a game began with."""

    name: str
    ship_class: str
    officers: tuple[str, ...]


class SaveFacts(NamedTuple):
    """What is read from one save to tell whose game it is and how far it has come."""

    path: Path
    saved: datetime
    game_id: str
    title: str
    status: str
    step: int
    over: bool
    retry: bool
    at_desk: bool
    party: PartyLink | UnlinkedParty | None
    # These two are known only with a PartyLink.
    ship: StartingShip | None = None
    rematch: bool = False


def _unlinked_party(first_state: dict[str, Any]) -> UnlinkedParty | None:
    """Return the name and history of the party in a save's first state, if it came from a file."""
    progress = first_state.get("progress") or {}
    party = progress.get("party") or {}
    history = tuple(party.get("history", ()))
    # A tour never marked its party as lasting, but only one from a file has a history.
    return UnlinkedParty(party["name"], history) if progress.get("lasting") or history else None


def _with_origin(facts: SaveFacts, origin: dict[str, Any]) -> SaveFacts:
    """Return the facts with what the save remembers of its party's file."""
    start = origin["start"]
    officers = tuple(sheet["name"] for sheet in start["crew"]["sheets"].values())
    return facts._replace(
        party=PartyLink(origin["party_id"], origin["path"], tuple(origin["copies"])),
        ship=StartingShip(start["name"], start["ship_class"]["name"], officers),
        rematch=origin["rematch"],
    )


def facts_of(path: Path) -> SaveFacts | None:
    """Read one save's facts, or return None if it cannot be read."""
    with suppress(SaveError, OSError, zlib.error, ValueError, LookupError, TypeError):
        with database.read_transaction(path) as db:
            meta = database.read_meta(db, path)
            (start,) = db.execute("SELECT state FROM steps WHERE number = 0").fetchone()
            query = "SELECT data FROM specs WHERE digest = ?"
            origin = db.execute(query, (meta.get("party", ""),)).fetchone()
        summary, first_state = meta["summary"], database.unpack(start)
        facts = SaveFacts(
            path=path,
            saved=datetime.fromtimestamp(path.stat().st_mtime),
            game_id=database.game_id(meta, start),
            title=limits.printable(summary["title"]),
            status=limits.printable(summary["status"]),
            step=meta["head"],
            over=summary["over"],
            retry=bool(summary.get("retry")),
            at_desk=bool(first_state.get("desk")),
            party=_unlinked_party(first_state),
        )
        return _with_origin(facts, database.unpack(origin[0])) if origin else facts
    return None


def every_save() -> list[SaveFacts]:
    """Read the facts of every save that can be read, the newest first."""
    return [facts for facts in map(facts_of, save_list.newest_first()) if facts]
