"""The console's small drawings: a ship's boxes, a roll's dice, and the places on the map."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.core.dice import Rolled, lowest_success
from bridge.core.terms import BANDS
from bridge.present.battle.view import BattleView, ShipView

_BOX, _GAP_BETWEEN_TRACKS = 9, 6


class Boxes(NamedTuple):
    """A ship's tracks in a row: an SVG path for each kind of box, their width, and the words."""

    paths: dict[str, str]
    width: int
    text: str


def track_reading(ship: ShipView, track: str) -> str:
    """What is left of a track: its figures, or a word for a viewer who is not shown them."""
    if ship.detail_level == "exact":
        return f"{ship.boxes[track]}/{ship.most[track]}"
    return ship.rough_state(track)


def boxes_of(ship: ShipView, was: ShipView | None = None) -> Boxes:
    """A ship's boxes from its bow to its stern, marking those that it has lost since it `was`."""
    paths, x, words = dict[str, str](), 0, []
    for track in (each for each in ("fore", "structure", "aft") if each in ship.tracks):
        left, had = ship.boxes[track], (was or ship).boxes[track]
        full = "structure" if track == "structure" else "down" if ship.shields_down else "shield"
        for box in range(ship.most[track]):
            kind = full if box < left else "lost" if box < had else "empty"
            paths[kind] = paths.get(kind, "") + f"M{x + 1} 1h5v11h-5z"
            x += _BOX
        x += _GAP_BETWEEN_TRACKS
        name = "Structure" if track == "structure" else f"{track} shield"
        words.append(f"{name} {track_reading(ship, track).replace('/', ' of ')}")
    return Boxes(paths, max(1, x - _GAP_BETWEEN_TRACKS), ", ".join(words))


def dice_of(rolled: Rolled) -> list[tuple[int, bool]]:
    """A roll's faces from the highest down, each with whether it is a success."""
    lowest = lowest_success(rolled.pool.chance)
    return [(face, face >= lowest) for face in sorted(rolled.faces, reverse=True)]


def ships_in(battle: BattleView, band: int) -> list[ShipView]:
    """The ships that are drawn in a band, from the top down."""
    return [ship for ship in battle.present if ship.band == band]


def middle_of(band: int) -> str:
    """How far across the map a band's middle is, as an SVG length."""
    return f"{100 * (band - 0.5) / BANDS}%"


def place_of(battle: BattleView, key: str) -> tuple[str, str]:
    """How far across the map a ship is drawn, and how far down, as SVG lengths."""
    band = battle.ships[key].band
    stack = [ship.id for ship in ships_in(battle, band)]
    row = stack.index(key) if key in stack else 0
    return middle_of(band), f"{100 * (row + 0.5) / max(1, len(stack)):.0f}%"


def ghosts(before: BattleView, after: BattleView) -> Iterator[ShipView]:
    """Yield each ship that a course would move to another band, as it is now."""
    for ship in before.present:
        if ship.id in after.ships and after.ships[ship.id].band != ship.band:
            yield ship
