"""Terrain of one name counts once, however many pieces of it cover a band (14.1)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby

from attrs import evolve

from bridge.battle.effects import Effect, Terrain
from bridge.core.terms import BANDS


@lru_cache(maxsize=256)
def merged(terrain: tuple[Terrain, ...], side: str | None = None) -> tuple[Terrain, ...]:
    """Return the terrain that acts on a side's ships, or on any, with no effect counted twice."""
    pieces = [each for each in terrain if not each.spares or each.spares != side]
    doubled = {a.name for a, b in combinations(pieces, 2) if a.name == b.name and overlap(a, b)}
    found = [each for each in pieces if each.name not in doubled]
    for name in sorted(doubled):
        found += _joined([each for each in pieces if each.name == name])
    return tuple(found)


@lru_cache(maxsize=1024)
def acting_in(terrain: tuple[Terrain, ...], side: str, band: int) -> tuple[Terrain, ...]:
    """Return the terrain that acts on a side's ships in one band."""
    return tuple([each for each in merged(terrain, side) if each.first <= band <= each.last])


def overlap(one: Terrain, other: Terrain) -> bool:
    """Whether two pieces of terrain share a band."""
    return one.first <= other.last and other.first <= one.last


def _joined(pieces: Sequence[Terrain]) -> Iterator[Terrain]:
    """Yield pieces of one name, cut anew into runs of bands that have the same effects."""
    for here, run in groupby(range(1, BANDS + 1), key=lambda band: _in_band(pieces, band)):
        bands = list(run)
        yield from (evolve(each, first=bands[0], last=bands[-1]) for each in here)


def _in_band(pieces: Sequence[Terrain], band: int) -> list[Terrain]:
    """List the pieces in a band, each with only those effects of which it has the strongest."""
    here = [each for each in pieces if each.first <= band <= each.last]

    def strongest(effect: Effect) -> Terrain:
        def strength(piece: Terrain) -> tuple[bool, int, bool]:
            alike = [e for e in piece.effects if evolve(e, amount=effect.amount) == effect]
            return bool(alike), sum([abs(e.amount) for e in alike]), not piece.once

        return max(here, key=strength)

    found = []
    for piece in dict.fromkeys(here):
        if kept := tuple([effect for effect in piece.effects if strongest(effect) == piece]):
            found.append(evolve(piece, effects=kept, first=1, last=BANDS))
    return found
