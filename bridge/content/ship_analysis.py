"""A ship class's expected damage, from the exact odds, and warnings about its design."""

from itertools import chain, repeat
from typing import Literal, NamedTuple

from bridge.battle.rules import weapons
from bridge.battle.specs import HouseRules, ShipClass, Weapon
from bridge.core.terms import BANDS, Arc

from .library import stock_crew

_RULES = HouseRules()
_TURNS = 20
# Boxes that a ship wins back in a turn by repairs, Speech dice and spoiling the enemy's aim, and
# more for each shield box. Both are fitted to duels of random classes against themselves.
_MENDED, _MENDED_A_BOX = 2.5, 0.3
# An enemy turns the ship around sooner than shoot at an arc that is this much the stronger.
_LOPSIDED = 4


class DesignWarning(NamedTuple):
    """A warning or a note about a ship's design. `finding` fits on one line of a form."""

    finding: str
    remedy: str = ""
    level: Literal["warning", "note"] = "warning"

    def __str__(self) -> str:
        return f"{self.level}: {self.finding} {self.remedy}".strip()


def gunner_dice() -> int:
    """Return a regular gunner's dice before the weapon and the range."""
    dots = stock_crew("regular").sheets["tactical"].dots
    return dots["intelligence"] + dots["tactics"]


def damage_by_range(weapon: Weapon) -> list[float]:
    """List the mean damage of one shot by a regular gunner, before shields, at each range."""
    dice = gunner_dice()
    pools = (dice + weapons.weapon_dice(weapon, far, _RULES.range_penalty) for far in range(BANDS))
    return [weapons.shot_odds(weapon, pool, 0, 1).damage for pool in pools]


def arc_damage(ship: ShipClass, arc: Arc) -> list[float]:
    """List the mean damage of an arc's best shot at each range."""
    shots = [damage_by_range(weapon) for weapon in ship.weapons if weapon.bears((arc,))]
    return [max((shot[far] for shot in shots), default=0.0) for far in range(BANDS)]


def would_stalemate(ship: ShipClass) -> bool:
    """Whether two such ships, each taking its best shots, would outlast the turn limit."""
    best = {weapon: max(damage_by_range(weapon)) for weapon in ship.weapons}
    beam = max((best[w] for w in ship.weapons if w.kind == "beam"), default=0.0)
    salvos = [best[w] for w in ship.weapons if best[w] > beam for _ in range(w.salvos)]
    shots = chain(sorted(salvos, reverse=True), repeat(beam))
    weak, strong = sorted((ship.fore, ship.aft))
    shield, harm = (weak + min(strong, weak + _LOPSIDED)) / 2, 0.0
    for _ in range(_TURNS):
        dealt = sum(next(shots) for _ in range(_RULES.action_limit))
        harm = max(0.0, harm + dealt - _MENDED - _MENDED_A_BOX * shield)
        if harm >= ship.structure + shield:
            return False
    return True


def design_warnings(ship: ShipClass) -> list[DesignWarning]:
    """List what is doubtful in a ship's design: no weapons, too little damage, or none aft."""
    if not ship.weapons:
        return [
            DesignWarning("It is unarmed.", "That suits a ship that is there to be saved.", "note")
        ]
    found = []
    if would_stalemate(ship):
        remedy = "Try shields of 3-5, Structure under 20, and a main beam of +4 to +6."
        if all(weapon.kind == "missile" for weapon in ship.weapons):
            remedy = "Its missiles will not finish the job: give it a beam of +4 to +6."
        found.append(
            DesignWarning(
                "It will stalemate: its weapons cannot wear down a ship like itself.", remedy
            )
        )
    if all(weapon.arc == "fore" for weapon in ship.weapons):
        found.append(
            DesignWarning(
                "It has no aft weapon, so it cannot answer an enemy behind it.",
                "Add one, with a different ideal range from the fore weapons.",
            )
        )
    return found
