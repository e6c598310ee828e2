"""The chance of being the last side standing, among any number of ships."""

from math import exp

from bridge.ai.routine import postures, prices
from bridge.battle.rules import initiative
from bridge.battle.state import Battle, Ship

from . import valuation
from .prospect import Prospect

# A side's strength is the sum of its ships' roots of this degree, raised to it again.
_NUMBERS = 4.5
# What a ship that is on its way counts for, with each turn that it is away.
_AWAY = 0.8


def _weight(worth: float) -> float:
    return exp(worth / _NUMBERS)


def _at_rest(battle: Battle, ship: Ship) -> float:
    worth = valuation.worth(valuation.features(battle, ship))
    return _weight(worth - valuation.unfitted_troubles(battle, ship, prices.Remainder()))


def _settled(battle: Battle) -> float:
    """How far the places that the ships hold now are those that they will fire from."""
    if battle.phase == "action":
        return 1.0
    return 1 - len(battle.queue) / max(1, len(battle.places))


def _after_the_turn(battle: Battle) -> dict[str, float]:
    """Each ship's weight once everyone who has yet to fire has had their best shots."""
    ships = [Prospect(battle, s) for s in battle.ships.values() if s.active or s.last_action]
    whole = {p: _weight(p.fate((), "fore", False).mean) for p in ships if p.ship.active}
    left, settled = dict(whole), _settled(battle)
    crowd = {p: len(p.ship.tally.fired_on_by) for p in whole}
    order = initiative.turn_order(battle, "action")
    for gunner in sorted([p for p in ships if p.acts], key=lambda p: order.index(p.ship.id)):
        ship, losses = gunner.ship, []
        for target in whole:
            if battle.opposed(ship.side, target.ship.side):
                first = target.acts and order.index(ship.id) < order.index(target.ship.id)
                place = postures.meanings()[postures.between(ship, target.ship)]
                shots = gunner.shots(ship.maneuvers)
                others = crowd[target] - (ship.id in target.ship.tally.fired_on_by)
                fate = gunner.strikes(target, place, "fore", shots, first=first, crowd=others)
                loss = whole[target] - (1 - fate.kill) * _weight(fate.mean)
                losses.append((min(loss, left[target]), target))
        if losses:
            loss, target = max(losses, key=lambda entry: entry[0])
            left[target] -= settled * loss
            crowd[target] += ship.id not in target.ship.tally.fired_on_by
    return {prospect.ship.id: weight for prospect, weight in left.items()}


def last_standing(battle: Battle, side: str) -> float:
    if battle.phase in ("movement", "action"):
        weights = _after_the_turn(battle)
    else:
        weights = {s.id: _at_rest(battle, s) for s in battle.ships.values() if s.active}
    for ship in battle.ships.values():
        if ship.status == "hidden" and ship.arrives is not None:
            weights[ship.id] = _at_rest(battle, ship) * _AWAY ** max(0, ship.arrives - battle.turn)
    blocs = {side: 0.0}
    for key, weight in weights.items():
        own = battle.ships[key].side
        bloc = next((other for other in blocs if not battle.opposed(own, other)), own)
        blocs[bloc] = blocs.get(bloc, 0.0) + weight
    # With a third side about, the strongest draws everyone's fire.
    degree = _NUMBERS / max(1, len(blocs) - 1)
    total: float = sum([weight**degree for weight in blocs.values()])
    return float(blocs[side] ** degree / total) if total else 0.5
