"""The exact odds of an order, as headed figures."""

from bridge.battle import orders as o
from bridge.battle.rules import (
    boosts,
    conditions,
    crew,
    geometry,
    hail,
    initiative,
    intruders,
    repair,
    scan,
    speech,
    treat,
    weapons,
)
from bridge.battle.rules.engine import pool_size
from bridge.battle.state import Battle, Blow, Ship
from bridge.core import odds
from bridge.core.terms import TRACKS
from bridge.present.narration.line import percent

Figures = dict[str, str]
USUAL_TRADE = 3


def dice_figure(pool: int) -> str:
    return str(pool) if pool > 0 else "chance"


def likely_pool(enemy: Ship) -> int:
    """The Initiative dice of an enemy that makes the usual trade and spends Courage."""
    brave = enemy.officers[crew.holder(enemy, "captain")].courage > 0
    return max(0, initiative.tradable(enemy) - USUAL_TRADE) + boosts.INSIGHT_DICE * brave


def rival_pool(battle: Battle, ship: Ship) -> int:
    return max(map(likely_pool, battle.enemies(ship)), default=0)


def shot_odds(battle: Battle, order: o.Fire) -> weapons.ShotOdds:
    ship, target = battle.ships[order.ship], battle.ships[order.target]
    shield = target.boxes[geometry.arc_hit(ship, target)]
    weapon = ship.spec.weapons[order.weapon]
    return weapons.shot_odds(weapon, pool_size(battle, order), shield, target.structure)


def figures(battle: Battle, order: o.Order, rival: int | None = None) -> Figures:
    """`rival` is the enemy's Initiative pool that a trade is measured against."""
    ship = battle.ships[order.ship]
    if isinstance(order, o.Defend):
        return _defense(battle, order)
    if isinstance(order, o.Assault | o.Sabotage):
        pool = sum(dice for _, dice in intruders.act_parts(battle, ship, order))
        needed = 1 if isinstance(order, o.Assault) else intruders.SABOTAGE_SUCCESSES
        return {"dice": dice_figure(pool), "works": percent(odds.at_least(pool, needed))}
    if not isinstance(order, o.RollOrder) or isinstance(order, o.Improvise):
        return {}
    pool = pool_size(battle, order)
    if isinstance(order, o.Trade):
        against = rival_pool(battle, ship) if rival is None else rival
        return {
            "Maneuvers": str(max(ship.maneuvers, initiative.MANEUVERS) + order.dice),
            "dice": dice_figure(pool),
            "moves last": percent(odds.higher_initiative(pool, against)),
        }
    return {"dice": dice_figure(pool)} | _results(battle, ship, order, pool)


def _results(battle: Battle, ship: Ship, order: o.RollOrder, pool: int) -> Figures:
    def result(heading: str, mean: float, chance: float) -> Figures:
        return {"works": percent(chance), heading: f"{mean:.1f}"}

    some = odds.at_least(pool, 1)
    match order:
        case o.Fire():
            shot = shot_odds(battle, order)
            return {
                "damage": f"{shot.damage:.1f}",
                "through": percent(shot.through),
                "Condition": percent(shot.condition),
                "Rocked": percent(shot.rocked),
                "kill": percent(shot.kill),
            }
        case o.Repair() if order.what in TRACKS:
            boxes = odds.expected(pool, lambda n: repair.boxes_repaired(ship, order, n))
            return result("boxes", boxes, some)
        case o.Repair(what=system) | o.Escape(system=system):
            needed = conditions.still_needed(battle, ship, system)
            return {"works": percent(odds.at_least(pool, needed))}
        case o.Scan():
            return result("extra dice", odds.expected(pool, lambda n: min(scan.CAP, n)), some)
        case o.Hail():
            target = battle.ships[order.target]
            margins = odds.margins(pool, sum(dice for _, dice in hail.resistance(target)))
            taken = sum(p * hail.effect(target, order.aim, net) for net, p in enumerate(margins))
            return result("dice off" if order.aim == "rattle" else "Morale", taken, 1 - margins[0])
        case o.Fight():
            health = ship.intruders[order.intruder].health
            return result("damage", odds.expected(pool, lambda n: min(health, n)), some)
        case o.Treat():
            healed = odds.expected(pool, lambda n: treat.healed(ship, order.patient, n))
            return result("Health", healed, some)
    return {"points": f"{odds.expected(pool, speech.quick_points):.1f}"}


def _defense(battle: Battle, order: o.Defend) -> Figures:
    blow = battle.pending[0]
    assert isinstance(blow, Blow)
    taken = odds.expected(intruders.DEFENSE_DICE, lambda cut: max(0, blow.damage - cut))
    return {"damage": f"{taken if order.spirited else blow.damage:.1f}"}
