"""How strong a tour's enemies are, by the difficulty and the stop."""

from math import floor
from typing import NamedTuple

from attrs import evolve

from bridge.battle.rules.advancement import MOST_DOTS, with_dots
from bridge.battle.scenario import ShipSetup, Wear
from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits
from bridge.core.terms import STATIONS, TourDifficulty

from .refits import refitted_class
from .specs import ENEMY, Refit, Tuning
from .state import Stop, TourUpdate


class Difficulty(NamedTuple):
    """The figures of one difficulty: how strong enemies are, and what the crew is given.

    An enemy's strength is one number, which sets its Structure and shields, its officers' Skills
    and Courage, and the size of its captain's move.
    """

    # An enemy's strength at the first stop, its rise with each leg, and the flagship's strength.
    first: float
    rise: float
    flagship: float
    prize: int
    # The Structure that is mended on the way to each stop.
    mended: int = 0


DIFFICULTIES: dict[TourDifficulty, Difficulty] = {
    "easy": Difficulty(1, 1.2, 14, 4, mended=4),
    "normal": Difficulty(4, 2.35, 29, 2),
    "hard": Difficulty(7, 3.2, 42, 1),
}
# The strength that a peril adds.
_PERIL_BONUS = 2
# The strength of any ship but the captain's own, and what that one loses when it has an escort.
SUPPORT_STRENGTH, _ESCORTED_PENALTY = -3, 4
MISSIONS_WITH_ESCORT = ("pack", "hold")


def enemy_strength(update: TourUpdate, leg: int, stop: Stop) -> float:
    """Return the strength of the captain's ship at a stop, from the difficulty and the leg."""
    level = DIFFICULTIES[update.tour.difficulty]
    if stop.kind == "flagship":
        return level.flagship
    usual = level.first + level.rise * (leg - 1) + _PERIL_BONUS * (stop.kind == "peril")
    return usual - _ESCORTED_PENALTY * (stop.mission in MISSIONS_WITH_ESCORT)


class _Scale(NamedTuple):
    """One of an enemy's figures at strength 0, and what each point of strength adds to it."""

    start: float
    rise: float
    most: int = limits.BOXES

    def at(self, strength: float) -> int:
        return min(self.most, floor(self.start + self.rise * strength))


_STRUCTURE, _SHIELDS, _COURAGE = _Scale(0, 0.55), _Scale(2, 0.2), _Scale(0, 0.15)
_GUNNERS_DOTS, _OTHERS_DOTS = _Scale(1, 0.2), _Scale(2.5, 0.14)
# Enemies are better at staying alive than at shooting, so that most of their danger is announced.
_BEAM_DICE, _MISSILE_DAMAGE = _Scale(-4, 0.2, most=-2), _Scale(-2, 0.2, most=-1)


def _scaled_class(ship: ShipClass, strength: float) -> ShipClass:
    """Return a class with light guns, and its Structure and any shields set for this strength."""
    boxes = _SHIELDS.at(strength) if strength > 0 else 0
    guns = max(0, strength)
    fitting = Refit(
        "Enemy's fitting",
        "",
        tunings=(
            Tuning("beam", power=_BEAM_DICE.at(guns)),
            Tuning("missile", power=_MISSILE_DAMAGE.at(guns)),
        ),
        structure=max(_STRUCTURE.at(strength), -(ship.structure // 2)),
        fore=boxes * bool(ship.fore),
        aft=boxes * bool(ship.aft),
    )
    return refitted_class(ship, fitting)


def _scaled_crew(stock: Crew, strength: float) -> Crew:
    """Return a stock crew with its station skills set to suit this strength.

    It has no Values or Natures, whose Courage would bring a blow that nobody could foresee.
    """
    sheets = {}
    for key, each in stock.sheets.items():
        scale = _GUNNERS_DOTS if key == "tactical" else _OTHERS_DOTS
        dots = max(1, min(MOST_DOTS, scale.at(strength)))
        sheets[key] = evolve(with_dots(each, each.skill, dots), nature="")
    return evolve(stock, name="Her crew", sheets=sheets, values=(), description="")


def enemy_ship(update: TourUpdate, name: str, ship_class: ShipClass, strength: float) -> ShipSetup:
    """Return the setup of an enemy ship of this strength. At 0 or less it is a minor ship."""
    crew, courage = (
        _scaled_crew(update.tour.stock.crew, strength),
        dict.fromkeys(STATIONS, _COURAGE.at(strength)),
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
