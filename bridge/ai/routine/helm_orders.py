"""Choosing the helm's order in the Action: Evade or Line up, and the Maneuvers to spend on it."""

from collections.abc import Iterator

from bridge.battle import orders as o
from bridge.battle.rules import crew, engine, helm_orders, trigger_odds, weapons
from bridge.battle.state import Battle, Ship

from . import trigger_values
from .action_value import ActionRater
from .extra_actions import chief_enemies
from .objectives import Intent


def _candidates(battle: Battle, ship: Ship, most: int, intent: Intent) -> Iterator[o.HelmOrder]:
    """Yield each order with the Maneuvers that no shot needs, and with those of one shot more.

    None spends more than `most`, or more than the rules allow.
    """
    officer, enemies = crew.holder(ship, "helm"), chief_enemies(battle, ship, intent)
    in_arc = [enemy for enemy in enemies if weapons.bearing_on(battle, ship, enemy)]
    spare = helm_orders.spare_maneuvers(battle, ship)
    evades = (o.Evade(ship.id, officer, maneuvers=n) for n in range(most + 1))
    allowed = [each.maneuvers for each in evades if not helm_orders.why_not(battle, ship, each)]
    sizes = [min(n, max(allowed)) for n in (spare, spare + bool(in_arc))] if allowed else []
    for maneuvers in dict.fromkeys(sizes):
        yield o.Evade(ship.id, officer, maneuvers=maneuvers)
        for enemy in in_arc or enemies:
            order = o.LineUp(ship.id, officer, enemy.id, maneuvers=maneuvers)
            if not helm_orders.why_not(battle, ship, order):
                yield order


def _warned_damage_saved(battle: Battle, ship: Ship, order: o.Evade) -> float:
    """Return the mean damage that an Evade takes off the warned strikes that are about to land."""
    if not (harm := trigger_odds.harm_at(battle, ship, ship.band)):
        return 0.0
    saved = 0.0
    for successes, chance in enumerate(
        engine.chances(battle, order, engine.pool_size(battle, order))
    ):
        trial = battle.copy()
        evading = trial.ships[ship.id]
        helm_orders.result(trial, evading, order, successes, [])
        saved += chance * (harm - trigger_odds.harm_at(trial, evading, ship.band))
    return saved


def rate_orders(
    battle: Battle, ship: Ship, most: int, intent: Intent
) -> Iterator[tuple[float, o.HelmOrder]]:
    """Yield the helm's allowed orders of up to `most` Maneuvers, each with its value in boxes."""
    rater = ActionRater(battle, ship, intent) if battle.enemies(ship) else None
    for order in _candidates(battle, ship, most, intent):
        value = rater.value(order) if rater else 0.0
        if battle.delayed and isinstance(order, o.Evade):
            value += intent.care * _warned_damage_saved(battle, ship, order)
        if intent.twists:
            value += trigger_values.crew_action_value(battle, order)
        yield value, order
