"""How far a crew action's result can reach, so that its rating need not look at the rest."""

from typing import NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import crew
from bridge.battle.state import Battle
from bridge.core import limits
from bridge.core.terms import ARCS, TRACKS


class Reach(NamedTuple):
    """What an order may change. The defaults are for one that may change anything."""

    # The only ships that it may change. If these are known, none loses a weapon or an officer.
    ships: tuple[str, ...] | None = None
    # The shots of its ship and of an ally, and its enemies' shots at its ship.
    own_shots: bool = True
    enemy_shots: bool = True


ANYTHING = Reach()


def reach_of(battle: Battle, order: o.Order) -> Reach:
    """Return what an order's result may change."""
    ship, found = battle.ships[order.ship], _by_kind(battle, order)
    # A deed may give the gunner Courage for a shot, and a new mark may push out an old one.
    is_full = any(len(battle.ships[key].marks) >= limits.MARKS for key in found.ships or ())
    return (
        Reach(found.ships) if is_full or order.officer == crew.holder(ship, "tactical") else found
    )


def _by_kind(battle: Battle, order: o.Order) -> Reach:
    """Return what an order may change, whoever gives it."""
    own = (order.ship,)
    match order:
        case o.Power():
            return Reach(own, order.to == "weapons", order.to in ARCS)
        case o.Repair():
            return Reach(own, order.lift_cap or order.what not in TRACKS, True)
        case o.HelmOrder():
            return Reach(own, True, isinstance(order, o.Evade))
        case o.Hail() if order.aim != "surrender":
            return Reach((order.ship, order.target), False, order.aim != "cut_in")
        case o.Jam() | o.Predict():
            return Reach(own, False, isinstance(order, o.Jam))
        case o.Scan() if not battle.ships[order.target].last_seen:
            return Reach(own, True, False)
        case o.Coordinate():
            return Reach((order.ship, order.ally), True, False)
    return ANYTHING
