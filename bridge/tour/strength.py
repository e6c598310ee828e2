"""How strong a tour's enemies are, by the difficulty and the stop."""

from typing import NamedTuple

from attrs import evolve

from bridge.battle.rules.advancement import MOST_DOTS, with_dots
from bridge.battle.scenario import ShipSetup, Wear
from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits
from bridge.core.terms import STATIONS, TourDifficulty

from .specs import ENEMY
from .state import Stop, TourUpdate


class Difficulty(NamedTuple):
    """The figures of one difficulty: how strong enemies are, and the starting prize money.

    An enemy's strength is one number, which sets its Structure, its officers' Skills and their
    Courage.
    """

    # An enemy's strength at the first stop, its rise with each leg, and the flagship's strength.
    first: float
    rise: float
    flagship: float
    prize: int


DIFFICULTIES: dict[TourDifficulty, Difficulty] = {
    "easy": Difficulty(0, 0.7, 9, 4),
    "normal": Difficulty(1, 0.8, 12, 2),
    "hard": Difficulty(2, 1.75, 33, 1),
}
# The strength that a peril adds, and the strength at which a ship has its class's Structure.
_PERIL_BONUS, _NORMAL_STRENGTH = 2, 1
# The strength of any ship but the captain's own, and what that one loses when it has an escort.
SUPPORT_STRENGTH, _ESCORTED_PENALTY = -3, 4
STRUCTURE_PER_POINT, SHIELD_BASE, SHIELD_PER_POINT = 0.7, 2, 0.25
GUNNER, OTHERS, STRENGTH_PER_DOT = 1, 4, 4
MISSIONS_WITH_ESCORT = ("pack", "hold")


def enemy_strength(update: TourUpdate, leg: int, stop: Stop) -> float:
    """Return the strength of the captain's ship at a stop, from the difficulty and the leg."""
    level = DIFFICULTIES[update.tour.difficulty]
    if stop.kind == "flagship":
        return level.flagship
    usual = level.first + level.rise * (leg - 1) + _PERIL_BONUS * (stop.kind == "peril")
    return usual - _ESCORTED_PENALTY * (stop.mission in MISSIONS_WITH_ESCORT)


def _scaled_class(ship: ShipClass, strength: float) -> ShipClass:
    """Return a class with its Structure and any shields raised or lowered to suit this strength."""
    structure = ship.structure + round((strength - _NORMAL_STRENGTH) * STRUCTURE_PER_POINT)
    boxes = max(0, round(SHIELD_BASE + strength * SHIELD_PER_POINT)) * (strength > 0)
    return evolve(
        ship,
        structure=max(ship.structure // 2, min(limits.BOXES, structure), 1),
        fore=ship.fore and min(limits.BOXES, ship.fore + boxes),
        aft=ship.aft and min(limits.BOXES, ship.aft + boxes),
        threat=None,
    )


def _scaled_crew(stock: Crew, strength: float) -> Crew:
    """Return a stock crew with its station skills set to suit this strength."""
    sheets = {}
    for key, each in stock.sheets.items():
        first = GUNNER if key == "tactical" or strength <= 0 else OTHERS
        dots = max(1, min(MOST_DOTS, first + int(strength // STRENGTH_PER_DOT)))
        sheets[key] = with_dots(each, each.skill, dots)
    return evolve(stock, name="Her crew", sheets=sheets, description="")


def enemy_ship(update: TourUpdate, name: str, ship_class: ShipClass, strength: float) -> ShipSetup:
    """Return the setup of an enemy ship of this strength. At 0 or less it is a minor ship."""
    crew, courage = (
        _scaled_crew(update.tour.stock.crew, strength),
        dict.fromkeys(STATIONS, int(strength // 3)),
    )
    wear = Wear(courage=courage if strength > 0 else {})
    return ShipSetup(
        name,
        _scaled_class(ship_class, strength),
        crew,
        ENEMY,
        7,
        "left",
        minor=strength <= 0,
        wear=wear,
    )
