"""The crew actions beyond the rulebook's that are worth weighing, and what each is worth."""

from collections.abc import Iterator

from bridge.battle import orders as o
from bridge.battle.rules import crew, geometry, hail, power, repair, systems, weapons
from bridge.battle.rules.book import ORDERS
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, TRACKS

from . import firepower, gunner
from .objectives import Aims
from .weighing import Weighing

# Keeps a system's last uses for moments that deserve them.
_LIMITED_USE = 0.2
_TARGETS = 2


def applies(battle: Battle, ship: Ship) -> bool:
    if battle.rules.full_bridge or ship.marks or ship.spec.own_systems:
        return True
    return any(other.last_seen for other in battle.ships.values())


def _targets(battle: Battle, ship: Ship, aims: Aims) -> list[Ship]:
    """The enemies that matter most: for what it could do to them, and they to it."""
    enemies = battle.enemies(ship)
    if len(enemies) > _TARGETS:
        enemies.sort(
            key=lambda enemy: (
                -aims.priority(enemy) * firepower.as_it_stands(battle, ship, enemy)
                - (enemy.id in battle.queue) * firepower.as_it_stands(battle, enemy, ship)
            )
        )
    return enemies[:_TARGETS]


def _worst_weapons(battle: Battle, enemy: Ship, ship: Ship) -> list[int]:
    """Those that a Taunt might name: any that bears on the shot to come, or else its feeblest."""
    if enemy.id in battle.queue:
        return weapons.trained_on(battle, enemy, ship)
    arms = enemy.spec.weapons
    return sorted(range(len(arms)), key=lambda at: arms[at].bonus)[:1]


def _of_the_full_bridge(
    battle: Battle, ship: Ship, officer: str, targets: list[Ship]
) -> Iterator[o.Order]:
    key, stations = ship.id, crew.workable(ship, officer)
    if repair.qualified(ship, officer):
        yield from (o.Repair(key, officer, track) for track in TRACKS)
    if "engineering" in stations:
        struck = {geometry.arc_hit(enemy, ship) for enemy in targets if enemy.id in battle.queue}
        idle = {*ARCS} - (struck or {min(ARCS, key=ship.boxes.__getitem__)})
        for to in power.POWERED:
            yield from (o.Power(key, officer, to, more) for more in (False, True) if to not in idle)
    if "comms" in stations:
        yield from (o.Coordinate(key, officer, ally.id) for ally in battle.allies_of(ship))
    for enemy in targets:
        if "science" in stations:
            yield from (kind(key, officer, enemy.id) for kind in (o.Scan, o.Jam, o.Predict))
        if "comms" in stations or officer in hail.speakers(battle, ship):
            yield o.Hail(key, officer, enemy.id)
        if "comms" in stations:
            yield o.Hail(key, officer, enemy.id, "cut_in")
            for weapon in _worst_weapons(battle, enemy, ship):
                yield o.Hail(key, officer, enemy.id, "taunt", weapon)


def _orders(
    battle: Battle, ship: Ship, officer: str, targets: list[Ship], aims: Aims
) -> Iterator[o.Order]:
    if battle.rules.full_bridge:
        yield from _of_the_full_bridge(battle, ship, officer, targets)
    yield from (
        o.Scan(ship.id, officer, enemy.id) for enemy in battle.enemies(ship) if enemy.last_seen
    )
    yield from ORDERS[o.Mend].candidates(battle, ship, officer)
    best: dict[str, str] = {}
    for use in systems.orders(battle, ship, officer):
        if use.aim and use.target not in best:
            worths = gunner.aim_worths(battle, ship, battle.ships[use.target], aims)
            best[use.target] = max(worths, key=worths.__getitem__)
        if use.aim == best.get(use.target, ""):
            yield use


def rated(
    battle: Battle, ship: Ship, free: list[str], bold: list[str], aims: Aims
) -> Iterator[tuple[float, o.Order, bool]]:
    """Each allowed order of these officers: its worth, and whether it should follow the shots."""
    targets = _targets(battle, ship, aims)
    if not targets:
        return
    now, afterwards = Weighing(battle, ship, aims), None
    for officer in free:
        extra = INSIGHT_DICE * (officer in bold)
        for order in dict.fromkeys(_orders(battle, ship, officer, targets, aims)):
            if ORDERS[type(order)].why_not(battle, ship, order):
                continue
            if not isinstance(order, o.Use):
                yield now.worth(order, extra), order, False
                continue
            system = systems.of(ship, order)
            # A shot would drop a cloak, so that waits for the guns, as may whatever moves a ship.
            worths = [] if "hides" in system.mark.by_kind else [(now.worth(order, extra), False)]
            if not system.ship_action or not worths:
                afterwards = afterwards or Weighing(battle, ship, aims, guns_done=True)
                worths.append((afterwards.worth(order, extra), True))
            worth, waits = max(worths)
            yield worth - _LIMITED_USE * (system.uses is not None), order, waits
