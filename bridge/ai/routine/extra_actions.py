"""The crew actions of systems, effects and the full bridge that the commander considers."""

from collections.abc import Iterator
from operator import attrgetter

from bridge.battle import orders as o
from bridge.battle.rules import crew, damage, geometry, hail, power, repair, systems, weapons
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.rules.registry import ORDERS
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, TRACKS

from . import firepower, gunner
from .action_value import ActionRater
from .objectives import Intent
from .shared_orders import shared

# Keeps a system's last uses for moments that deserve them.
_LIMITED_USE_COST = 0.2
_MOST_TARGETS = 2


def has_any(battle: Battle, ship: Ship) -> bool:
    """Return whether the rules, the ship or a cloaked enemy give a ship any of these actions."""
    if battle.rules.full_bridge or ship.marks or ship.spec.own_systems:
        return True
    return any(map(attrgetter("last_seen"), battle.ships.values()))


def chief_enemies(battle: Battle, ship: Ship, intent: Intent) -> list[Ship]:
    """Return the few enemies that matter most, by the fire that could pass between them."""
    enemies = battle.enemies(ship)
    if len(enemies) > _MOST_TARGETS:
        enemies.sort(
            key=lambda enemy: (
                -intent.priority(enemy) * firepower.current_volley_value(battle, ship, enemy)
                - (enemy.id in battle.queue) * firepower.current_volley_value(battle, enemy, ship)
            )
        )
    return enemies[:_MOST_TARGETS]


def _weapons_to_taunt(battle: Battle, enemy: Ship, ship: Ship) -> list[int]:
    """Return the weapons that a Taunt might name: those about to fire, or else the weakest."""
    if enemy.id in battle.queue:
        return weapons.bearing_on(battle, enemy, ship)
    arms = enemy.spec.weapons
    return sorted(range(len(arms)), key=lambda at: arms[at].bonus)[:1]


def _full_bridge_orders(
    battle: Battle, ship: Ship, officer: str, targets: list[Ship]
) -> Iterator[o.Order]:
    """Yield an officer's crew actions under the full bridge's rules. Some may not be allowed."""
    key, stations = ship.id, crew.workable_stations(ship, officer)
    if repair.is_qualified(ship, officer):
        yield from [
            shared(o.Repair, key, officer, track) for track in TRACKS if ship.missing(track)
        ]
    if "engineering" in stations:
        struck = {geometry.arc_hit(enemy, ship) for enemy in targets if enemy.id in battle.queue}
        idle = {*ARCS} - (struck or {damage.weaker_arc(ship)})
        for to in power.POWERED:
            if to not in idle:
                yield shared(o.Power, key, officer, to, False)
                yield shared(o.Power, key, officer, to, True)
    if "comms" in stations:
        yield from [shared(o.Coordinate, key, officer, ally.id) for ally in battle.allies_of(ship)]
    for enemy in targets:
        if "science" in stations:
            yield from [shared(kind, key, officer, enemy.id) for kind in (o.Scan, o.Jam, o.Predict)]
        if "comms" in stations or officer in hail.speakers(battle, ship):
            yield shared(o.Hail, key, officer, enemy.id)
        if "comms" in stations:
            yield shared(o.Hail, key, officer, enemy.id, "cut_in")
            for weapon in _weapons_to_taunt(battle, enemy, ship):
                yield shared(o.Hail, key, officer, enemy.id, "taunt", weapon)


def _candidate_orders(
    battle: Battle,
    ship: Ship,
    officer: str,
    targets: list[Ship],
    cloaked: list[Ship],
    intent: Intent,
) -> Iterator[o.Order]:
    """Yield an officer's extra crew actions, allowed or not.

    A system is tried at its best aim only.
    """
    if battle.rules.full_bridge:
        yield from _full_bridge_orders(battle, ship, officer, targets)
    yield from [o.Scan(ship.id, officer, enemy.id) for enemy in cloaked]
    yield from ORDERS[o.Mend].candidates(battle, ship, officer)
    best: dict[str, str] = {}
    for use in systems.orders(battle, ship, officer):
        if use.aim and use.target not in best:
            values = gunner.aim_values(battle, ship, battle.ships[use.target], intent)
            best[use.target] = max(values, key=values.__getitem__)
        if use.aim == best.get(use.target, ""):
            yield use


def rate_actions(
    battle: Battle, ship: Ship, free: list[str], with_courage: list[str], intent: Intent
) -> Iterator[tuple[float, o.Order, bool]]:
    """Yield each allowed extra action as its value, the order, and whether it waits for the shots.

    The `free` officers can still act, and those `with_courage` will add Courage to their roll.
    """
    targets = chief_enemies(battle, ship, intent)
    if not targets:
        return
    cloaked = [enemy for enemy in battle.enemies(ship) if enemy.last_seen]
    now, afterwards = ActionRater(battle, ship, intent), None
    for officer in free:
        extra = INSIGHT_DICE * (officer in with_courage)
        for order in dict.fromkeys(
            _candidate_orders(battle, ship, officer, targets, cloaked, intent)
        ):
            if ORDERS[type(order)].why_not(battle, ship, order):
                continue
            if not isinstance(order, o.Use):
                yield now.value(order, extra), order, False
                continue
            system = systems.system_of(ship, order)
            # A shot would drop a cloak, so that waits for the guns, as may whatever moves a ship.
            values = [] if "hides" in system.mark.by_kind else [(now.value(order, extra), False)]
            if not system.ship_action or not values:
                afterwards = afterwards or ActionRater(battle, ship, intent, guns_done=True)
                values.append((afterwards.value(order, extra), True))
            value, waits = max(values)
            yield value - _LIMITED_USE_COST * (system.uses is not None), order, waits
