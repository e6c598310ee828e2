"""The bundled puzzles, as the miner writes them and the game reads them."""

import gzip
import json
from collections.abc import Sequence
from functools import cache, partial
from importlib import resources
from typing import Any

from attrs import frozen
from cattrs import Converter

from bridge.battle.specs import Crew, ShipClass
from bridge.battle.state import Battle
from bridge.core.records import Answer
from bridge.storage.saves import codec

from .goals import Goal

FILE = "puzzles.json.gz"
GRADES = ("easy", "fair", "hard")


@frozen
class Puzzle:
    """A position, its goal, and the best line of orders with its odds.

    `rival` is the odds of the next best line, and `without` the best odds without its `idea`.
    """

    number: int
    grade: str
    idea: str
    goal: Goal
    battle: Battle
    best: tuple[Answer, ...]
    odds: float
    rival: float
    without: float
    # The same for as long as the position is, however the puzzles are numbered.
    key: str
    # The scenario, rules and seed of the fight that it came from.
    source: str


def _shared_index(shared: list[Any], spec: object) -> int:
    """Return a ship class's or a crew's place in `shared`, adding it there if it is new."""
    if (data := codec.plain_converter().unstructure(spec)) not in shared:
        shared.append(data)
    return shared.index(data)


def _converter(shared: list[Any]) -> Converter:
    """Return a converter that writes each ship class and crew only once, in `shared`."""
    made, built = (
        codec.converter(),
        cache(lambda at, kind: codec.plain_converter().structure(shared[at], kind)),
    )
    for kind in (ShipClass, Crew):
        made.register_unstructure_hook(kind, partial(_shared_index, shared))
        made.register_structure_hook(kind, built)
    return made


def pack(puzzles: Sequence[Puzzle]) -> bytes:
    """Encode puzzles as the bytes of the bundled file."""
    shared: list[Any] = []
    data = _converter(shared).unstructure(puzzles, list[Puzzle])
    return gzip.compress(json.dumps({"puzzles": data, "shared": shared}).encode(), mtime=0)


def unpack(raw: bytes) -> tuple[Puzzle, ...]:
    """Decode puzzles from the bytes of the bundled file."""
    data = json.loads(gzip.decompress(raw))
    return _converter(data["shared"]).structure(data["puzzles"], tuple[Puzzle, ...])


@cache
def bundled() -> tuple[Puzzle, ...]:
    """Return the puzzles that come with the game, in order."""
    return unpack((resources.files(__package__) / FILE).read_bytes())
