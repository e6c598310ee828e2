"""Putting a tour together from the bundled files and the user's."""

from datetime import date
from functools import cache

from attrs import evolve

from bridge.battle.specs import Crew
from bridge.core.errors import GameError
from bridge.core.terms import TourDifficulty
from bridge.tour.specs import BattleParts, Tour, TourPack

from .effects import bundled_marks, bundled_terrain
from .library import BUNDLED, Library, stock_crew
from .table import normalize_key, quote_value, suggestion
from .tour_refits import entry_id

USUAL_CREW = "resolute"
# The ships that the bundled crews sail in their own stories.
_SHIPS = {"resolute": "Resolute", "magpie": "Magpie", "lantern": "Lantern", "harrow": "Harrow"}


@cache
def bundled_pack() -> TourPack:
    """Return all the bundled events, refits, captains and starting ships."""
    return BUNDLED.tour_pack()[0]


def pack_with_user_files() -> tuple[TourPack, dict[str, list[str]]]:
    """Return the bundled pack with the user's entries, and why any of their files is left out."""
    return Library().tour_pack()


@cache
def _battle_parts() -> BattleParts:
    """Return the bundled crew, ships, terrain and marks from which battles are generated."""
    freighter, *escorts = (BUNDLED.load("ship", key) for key in ("freighter", "cutter", "courier"))
    return BattleParts(
        stock_crew("regular"), freighter, tuple(escorts), bundled_terrain(), bundled_marks()
    )


def ship_name_for(crew: str) -> str:
    """Return the name of the ship that a bundled crew has in its own stories, or a stock name."""
    return _SHIPS.get(normalize_key(crew), "Kestrel")


def new_tour(
    pack: TourPack | None = None,
    difficulty: TourDifficulty = "normal",
    hull: str = "",
    crew: Crew | None = None,
    name: str = "",
) -> Tour:
    """Return a tour with these settings, and the bundled content and usual crew by default."""
    pack, key = pack or bundled_pack(), entry_id(hull)
    if key and key not in pack.hulls:
        raise GameError(
            f"no starting ship is called {quote_value(hull)}; {suggestion(hull, pack.hulls)}"
        )
    crew = crew or BUNDLED.load("crew", USUAL_CREW)
    return Tour(pack, _battle_parts(), name or ship_name_for(USUAL_CREW), crew, difficulty, key)


def daily_tour(tour: Tour, day: date) -> tuple[Tour, int]:
    """Return a day's tour and its seed. It has only bundled content, to be the same for
    everyone.
    """
    return evolve(tour, pack=bundled_pack(), daily=day.isoformat()), int(f"{day:%Y%m%d}")
