"""Battles against the bundled captains of a tour, outside any tour."""

from attrs import evolve

from bridge.battle.scenario import Scenario, ShipSetup
from bridge.content.tours import new_tour
from bridge.tour import refits
from bridge.tour.moves import with_moves
from bridge.tour.specs import ENEMY, PLAYERS

TOUR = new_tour()
CAPTAINS = TOUR.pack.captains


def duel_with(key, ship_class, strength=1, hull=None, seed=0):
    """A starting ship against one captain, whose move is of this strength."""
    captain, hulls, crew = CAPTAINS[key], TOUR.pack.hulls, TOUR.stock.crew
    own_class = refits.starting_class(hulls[hull or next(iter(hulls))])
    own = ShipSetup("Resolute", own_class, TOUR.crew, PLAYERS, 2 + seed % 2, "right", "human")
    foe = ShipSetup(captain.ship, ship_class, crew, ENEMY, 6 + seed // 2 % 2, "left")
    foe = evolve(foe, stance=captain.stance, morale=captain.morale, marks=captain.marks)
    return Scenario(captain.name, (own, with_moves(foe, captain, strength)), rules=TOUR.rules)
