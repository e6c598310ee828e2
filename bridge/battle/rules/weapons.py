"""Firing a weapon (5.1 to 5.4, 5.10)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bridge.battle.events import Fired, Missed
from bridge.battle.orders import Fire, FireBlind
from bridge.battle.specs import USUAL_HITS, HitRules, Weapon
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import odds
from bridge.core.dice import Part, Rolled
from bridge.core.memo import Memo
from bridge.core.records import Event
from bridge.core.terms import weapon_system

from . import conditions, crew, damage, geometry, marks, sides, sight
from .rule import IN_ACTION, Figure, Rule

# The dice that a shot loses if it defies a Taunt.
DEFIANCE_DICE = 6
_READY: Memo[tuple[int, ...]] = Memo(1024)


def range_dice(weapon: Weapon, distance: int, penalty: int) -> int:
    """Return the dice, 0 or fewer, that an attack has for being off its weapon's ideal range."""
    return -penalty * max(weapon.near - distance, distance - weapon.far, 0)


def weapon_dice(weapon: Weapon, distance: int, penalty: int) -> int:
    """Return the dice of an attack that depend on the weapon and the range."""
    return weapon.bonus + range_dice(weapon, distance, penalty)


def damage_dealt(weapon: Weapon, successes: int) -> int:
    """Return the damage that a weapon deals with this many successes."""
    if weapon.kind == "beam":
        return successes
    return weapon.damage if successes else 0


def crowding(battle: Battle, ship: Ship, earlier: int) -> int:
    """Return the penalty on an attack at a target that so many other ships have shot at."""
    return 0 if marks.find(battle, ship, "coordinated") else -battle.rules.crowded_fire * earlier


def gunnery(battle: Battle, ship: Ship, officer: str, target: Ship) -> tuple[Part, ...]:
    """Return the dice of an attack that depend on neither the weapon nor the range."""
    parts = crew.traits(ship, officer, "intelligence", "tactics")
    parts += marks.dice(battle, ship, "attack", target)
    if target.id in ship.scans:
        parts += (("Scan", ship.scans[target.id].dice),)
    if ship.rattled:
        parts += (("rattled", -ship.rattled.dice),)
    earlier = len(target.tally.fired_on_by) - (ship.id in target.tally.fired_on_by)
    if earlier and (lost := crowding(battle, ship, earlier)):
        parts += (("crowded fire", lost),)
    return parts


def parts(battle: Battle, ship: Ship, order: Fire) -> tuple[Part, ...]:
    """Return all the dice of a shot, before Speech dice and Courage."""
    return parts_against(battle, ship, order, battle.ships[order.target])


def parts_against(
    battle: Battle, ship: Ship, order: Fire | FireBlind, target: Ship
) -> tuple[Part, ...]:
    """Return the dice of a shot at a target that is as this one is."""
    weapon = ship.spec.weapons[order.weapon]
    found = gunnery(battle, ship, order.officer, target)
    found += marks.dice(battle, ship, weapon.kind, target)
    if weapon.bonus:
        found += (("beam", weapon.bonus),)
    if off := range_dice(weapon, geometry.distance(ship, target), battle.rules.range_penalty):
        found += (("range", off),)
    if lost := defiance(battle, ship, target, order.weapon):
        found += (("defied Taunt", lost),)
    return found


def has_shots(ship: Ship, index: int) -> bool:
    """Whether a weapon is a beam, or a missile with a salvo left."""
    return ship.spec.weapons[index].kind == "beam" or ship.salvos[index] > 0


def _why_out(battle: Battle, ship: Ship, index: int) -> str | None:
    """Return why one weapon is unable to fire, being knocked out, empty or used; or None."""
    if ship.conditions and weapon_system(index) in ship.conditions:
        return "knocked out"
    if not has_shots(ship, index):
        return "no salvos left"
    if battle.rules.weapon_fires_once and index in ship.tally.weapons_fired:
        return "has fired this turn"
    return None


def _why_silenced(battle: Battle, ship: Ship) -> str | None:
    """Return why an effect keeps all of a ship's weapons from firing, or None."""
    if marks.has_only_conditions(battle, ship):
        return None
    mark = marks.forbidding(battle, ship, "fire") or marks.forbidding(battle, ship, "action")
    return mark.refusal if mark else None


def why_not_ready(battle: Battle, ship: Ship, index: int) -> str | None:
    """Return why a weapon cannot fire at anything, or None."""
    return _why_out(battle, ship, index) or _why_silenced(battle, ship)


def ready(battle: Battle, ship: Ship) -> list[int]:
    """List the indices of the weapons that could fire, if they had a target."""
    if _why_silenced(battle, ship):
        return []
    fired = ship.tally.weapons_fired if battle.rules.weapon_fires_once else ()
    key = ship.spec.fingerprint, fired, *ship.salvos, *ship.conditions
    if (found := _READY.get(key)) is None:
        every = range(len(ship.spec.weapons))
        found = _READY.keep(key, tuple([at for at in every if not _why_out(battle, ship, at)]))
    return [*found]


def why_blocked(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> str | None:
    """Return why a shelter keeps this kind of weapon from firing at the target, or None."""
    mark = marks.barring(battle, target, weapon.kind, ship.id)
    return f"{mark.name} stops {weapon.kind}s" if mark else None


def bearing_on(battle: Battle, ship: Ship, target: Ship) -> list[int]:
    """List the indices of the weapons that are ready and bear on a target."""
    arcs, arms = geometry.arcs_bearing(ship, target), ship.spec.weapons
    bearing = [index for index in ready(battle, ship) if arms[index].bears(arcs)]
    if not marks.find(battle, target, "blocks"):
        return bearing
    return [index for index in bearing if not why_blocked(battle, ship, arms[index], target)]


def taunt_limits(battle: Battle, ship: Ship) -> tuple[Ship, list[int]] | None:
    """Return the ship and weapons that a Taunt calls for, if the taunted ship can obey."""
    for mark, effect in marks.find(battle, ship, "provoked") if ship.marks else ():
        if not crew.why_not_enemy(battle, ship, mark.other):
            target = battle.ships[mark.other]
            if able := bearing_on(battle, ship, target):
                return target, [effect.amount] if effect.amount in able else able
    return None


def defiance(battle: Battle, ship: Ship, target: Ship, index: int) -> int:
    """Return the dice, 0 or fewer, that a shot has for defying a Taunt."""
    called = taunt_limits(battle, ship)
    return -DEFIANCE_DICE if called and (called[0].id != target.id or index not in called[1]) else 0


def allowed_against(battle: Battle, ship: Ship, target: Ship) -> list[int]:
    """List the indices of the weapons with which the ship's next shot could be at a target."""
    return [] if target.last_seen else bearing_on(battle, ship, target)


def _starts_cover(ship: Ship, officer: str) -> bool:
    """Whether this officer would have to begin covering tactical in order to fire."""
    return officer not in (crew.holder(ship, "tactical"), ship.tally.covers.get("tactical"))


def why_not_gunner(ship: Ship, officer: str) -> str | None:
    """Return why this officer cannot fire the ship's weapons, or None."""
    if reason := crew.why_down(ship, officer) or crew.why_not_station(ship, officer, "tactical"):
        return reason
    if _starts_cover(ship, officer):
        return crew.why_no_crew_action(ship, officer)
    if officer != crew.holder(ship, "tactical") and not ship.tally.guns_covered:
        return "a cover gives the shots or the crew action, not both"
    return None


def why_not_fire(battle: Battle, ship: Ship, order: Fire) -> str | None:
    if not 0 <= order.weapon < len(ship.spec.weapons):
        return "there is no such weapon"
    if reason := crew.why_not_target(battle, ship, order.target):
        return reason
    target, weapon = battle.ships[order.target], ship.spec.weapons[order.weapon]
    if order.aim not in target.spec.systems:
        return f"{target.name} has no such system"
    if reason := why_not_ready(battle, ship, order.weapon):
        return reason
    if not weapon.bears(geometry.arcs_bearing(ship, target)):
        return f"{weapon.arc} arc does not bear"
    if reason := why_blocked(battle, ship, weapon, target):
        return reason
    return why_not_gunner(ship, order.officer) or crew.why_no_ship_action(battle, ship)


def pay_for_shot(battle: Battle, ship: Ship, order: Fire | FireBlind, log: list[Event]) -> None:
    """Pay for a shot, and use up the Scan, rattle and cloak that it ends."""
    target = battle.ships[order.target]
    if _starts_cover(ship, order.officer):
        crew.take_crew_action(battle, ship, order.officer, log, "tactical")
        ship.tally.guns_covered = True
    crew.spend_ship_action(ship)
    if ship.spec.weapons[order.weapon].kind == "missile":
        ship.salvos[order.weapon] -= 1
    ship.tally.weapons_fired += (order.weapon,)
    ship.scans.pop(target.id, None)
    ship.rattled = None
    if ship.id not in target.tally.fired_on_by:
        target.tally.fired_on_by += (ship.id,)
    if not marks.has_only_conditions(battle, ship):
        sight.drop_cloak(ship, log)
        marks.use_up(battle, ship, [m for m in ship.marks if "coordinated" in m.by_kind], log)


def fire(battle: Battle, ship: Ship, order: Fire, log: list[Event]) -> None:
    pay_for_shot(battle, ship, order, log)
    log.append(Fired(ship.id, order.officer, order.target, order.weapon, order.aim))
    sides.provoke(battle, ship, battle.ships[order.target], log)


def land_shot(battle: Battle, order: Fire, successes: int, log: list[Event]) -> None:
    """Deal the damage of a shot with this many successes, or log a miss."""
    ship, target = battle.ships[order.ship], battle.ships[order.target]
    weapon, arc = ship.spec.weapons[order.weapon], geometry.arc_hit(ship, target)
    if dealt := damage_dealt(weapon, successes):
        damage.strike(battle, target, dealt, arc, order.aim, ship.id, log, weapon.kind)
    else:
        log.append(Missed(ship.id, target.id))


def rolled(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Land a shot whose dice have been rolled."""
    assert isinstance(task.order, Fire)
    land_shot(battle, task.order, results[0].successes, log)


class ShotOdds(NamedTuple):
    """The mean damage of a shot, and the chance of each thing that it can do."""

    damage: float
    through: float
    condition: float
    rocked: float
    kill: float


@lru_cache(maxsize=4096)
def shot_odds(
    weapon: Weapon,
    pool: int,
    shield: int,
    structure: int,
    soak: int = 0,
    rules: HitRules = USUAL_HITS,
) -> ShotOdds:
    """Work out a shot's odds from its weapon, its pool and the target's boxes."""
    mean = through = condition = rocked = kill = 0.0
    for successes, chance in enumerate(odds.distribution(pool)):
        dealt = max(0, damage_dealt(weapon, successes) - soak)
        hit = damage.impact(dealt, shield, structure, rules)
        mean += chance * dealt
        through += chance * (hit.through > 0)
        condition += chance * hit.condition
        rocked += chance * hit.rocked
        kill += chance * hit.kill
    return ShotOdds(mean, through, condition, rocked, kill)


def odds_of(battle: Battle, order: Fire, pool: int) -> ShotOdds:
    """Work out an order's shot odds in this battle, allowing for shelters and soak."""
    ship, target = battle.ships[order.ship], battle.ships[order.target]
    weapon, arc = ship.spec.weapons[order.weapon], geometry.arc_hit(ship, target)
    if marks.blocking(battle, target, weapon.kind, ship.id):
        return ShotOdds(0.0, 0.0, 0.0, 0.0, 0.0)
    soak = sum([effect.amount for _, effect in damage.soaking(battle, target, arc, weapon.kind)])
    shield = damage.shield(battle, target, arc)
    found = shot_odds(weapon, pool, shield, target.structure, soak, battle.rules.hits)
    spared = marks.blocking(battle, target, "condition", ship.id)
    suffers = conditions.can_suffer(battle, target, order.aim)
    if target.is_object:
        return found._replace(condition=0.0, rocked=0.0)
    return found._replace(condition=0.0) if spared or not suffers else found


def figures(found: ShotOdds) -> Iterator[Figure]:
    """Yield a shot's average damage, and its chances to go through, inflict, Rock and finish."""
    mean, *chances = found
    yield Figure("damage", mean, "mean")
    for name, chance in zip(("through", "Condition", "Rocked", "kill"), chances, strict=True):
        yield Figure(name, chance, "chance")


def _odds(battle: Battle, ship: Ship, order: Fire, pool: int) -> Iterator[Figure]:
    """Yield the figures of a shot by itself. `trigger_odds.py` adds what it sets off."""
    return figures(odds_of(battle, order, pool))


def _shots(battle: Battle, ship: Ship, officer: str) -> Iterator[Fire]:
    """Yield each weapon's shot at each system of each target, for an officer at tactical."""
    for target in (
        battle.targets(ship) if "tactical" in crew.workable_stations(ship, officer) else ()
    ):
        for weapon in range(len(ship.spec.weapons)):
            for aim in target.spec.systems:
                yield Fire(ship.id, officer, target.id, weapon, aim)


RULES = {Fire: Rule(IN_ACTION, _shots, why_not_fire, fire, "attack", parts, _odds)}
ROLLS = {"attack": rolled, "scatter": damage.scattered}
