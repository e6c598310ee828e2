"""What a hit does to shields, Structure and systems (5.5 to 5.10)."""

from functools import lru_cache
from typing import NamedTuple

from bridge.battle.effects import Condition, Mark
from bridge.battle.events import BreachBurned, Hit, Soaked, Spared
from bridge.battle.specs import HitRules
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core.dice import Rolled
from bridge.core.records import Event
from bridge.core.terms import ARCS, Arc

from . import conditions, endings, marks, rocked, rolls, sight

CONDITION_THROUGH = 2
ROCKING_DAMAGE = 3
FLEET_SIZE = 3
EXPLOSION_HEALTH = 2


class Impact(NamedTuple):
    """What a hit does: the points absorbed and through, and which consequences it brings."""

    absorbed: int
    through: int
    condition: bool
    rocked: bool
    scatter: bool
    kill: bool


@lru_cache(maxsize=4096)
def impact(damage: int, shield: int, structure: int, rules: HitRules) -> Impact:
    """Work out what this much damage does to a shield and Structure of these sizes."""
    absorbed = min(damage, shield)
    through = damage - absorbed
    is_exposed = not (shield and rules.condition_needs_shield_down)
    return Impact(
        absorbed,
        through,
        is_exposed and through >= CONDITION_THROUGH,
        damage >= ROCKING_DAMAGE and through > 0,
        is_exposed and 0 < rules.scatter_at <= through,
        through >= structure,
    )


def shields_down(battle: Battle, ship: Ship) -> bool:
    """Whether an effect keeps the ship's shields from stopping anything."""
    return bool(marks.find(battle, ship, "shields_down"))


def shield(battle: Battle, ship: Ship, arc: Arc) -> int:
    """Return the boxes that would stop damage on an arc."""
    return 0 if shields_down(battle, ship) else ship.boxes[arc]


def weaker_arc(ship: Ship) -> Arc:
    """Return the arc whose shield has fewer boxes left, or the fore if they are equal."""
    return min(ARCS, key=ship.boxes.__getitem__)


@lru_cache(maxsize=256)
def _meets(named: tuple[str, ...], arc: Arc, weapon: str) -> bool:
    """Whether a soak that names these arcs and kinds of weapon meets a hit."""
    arcs, kinds = {*named} & {*ARCS}, {*named} - {*ARCS}
    return (not arcs or arc in arcs) and (not kinds or weapon in kinds)


def soaking(battle: Battle, ship: Ship, arc: Arc, weapon: str) -> list[marks.MarkedEffect]:
    """List the effects that take points off a hit on this arc by this kind of weapon.

    An Evade takes points only off damage that comes from no weapon.
    """
    found = marks.find(battle, ship, "soak")
    if found:
        found = [(mark, effect) for mark, effect in found if _meets(effect.on, arc, weapon)]
    return found if weapon else found + marks.find(battle, ship, "evades")


class _IncomingHit(NamedTuple):
    """A hit that is about to land: its damage and arc, its aim, and where it came from."""

    damage: int
    arc: Arc
    system: str = "hull"
    by: str = ""
    weapon: str = ""
    cause: str = ""


def _land(battle: Battle, ship: Ship, blow: _IncomingHit, log: list[Event]) -> Impact:
    """Take a hit's damage off soak, shield and Structure."""
    sight.expose(ship, log)
    damage, arc = blow.damage, blow.arc
    if blow.weapon and (shelter := marks.blocking(battle, ship, blow.weapon, blow.by)):
        log.append(Soaked(ship.id, shelter.name, damage))
        marks.use_up(battle, ship, [shelter], log, announce=True)
        damage = 0
    for mark, effect in soaking(battle, ship, arc, blow.weapon):
        if points := min(damage, effect.amount):
            damage -= points
            log.append(Soaked(ship.id, mark.name, points))
            marks.use_up(battle, ship, [mark], log)
    hit = impact(damage, shield(battle, ship, arc), ship.structure, battle.rules.hits)
    ship.boxes[arc] -= hit.absorbed
    ship.boxes["structure"] = max(0, ship.structure - hit.through)
    if damage:
        left = ship.boxes[arc], ship.structure
        log.append(Hit(ship.id, blow.by, arc, blow.system, damage, hit.through, *left, blow.cause))
    if hit.through and ship.boxes[arc]:
        marks.use_up_kind(battle, ship, "shields_down", log)
    if hit.kill:
        wreck(battle, ship, blow.system, log)
    return hit


def deal_effect_damage(
    battle: Battle, ship: Ship, damage: int, arc: Arc, cause: str, log: list[Event]
) -> None:
    """Deal damage from an effect, which brings no Condition and no Rocked check."""
    _land(battle, ship, _IncomingHit(damage, arc, cause=cause), log)


def strike(
    battle: Battle,
    ship: Ship,
    damage: int,
    arc: Arc,
    system: str,
    by: str,
    log: list[Event],
    weapon: str = "",
    cause: str = "",
) -> None:
    """Deal a shot's damage, with any Condition, scatter and Rocked checks that follow."""
    hit = _land(battle, ship, _IncomingHit(damage, arc, system, by, weapon, cause), log)
    if (hit.kill and not ship.last_action) or ship.is_object:
        return
    scatters = hit.scatter
    if (hit.condition or scatters) and (mark := marks.blocking(battle, ship, "condition", by)):
        log.append(Spared(ship.id, mark.name))
        # A Jam lasts out that enemy's Action.
        marks.use_up(battle, ship, [] if mark.other else [mark], log)
        scatters = False
    elif hit.condition:
        conditions.inflict(battle, ship, system, "shot", log)
    if scatters:
        _scatter(battle, ship, system, log)
    if hit.rocked:
        explodes = scatters and battle.rules.full_bridge
        rocked.rock(battle, ship, log, EXPLOSION_HEALTH if explodes else 0)


def wreck(battle: Battle, ship: Ship, system: str, log: list[Event]) -> None:
    """Put out a ship that has no Structure left, with a last Action if it is owed one (5.10)."""
    to_come = battle.phase == "action" and ship.id in battle.queue
    if battle.phase == "movement":
        to_come = any(place.ship == ship.id for place in battle.places)
    last_action = to_come and len(battle.present()) >= FLEET_SIZE
    endings.put_out(ship, "destroyed" if system == "hull" else "disabled", log, last_action)


def burn(battle: Battle, ship: Ship, boxes: int, cause: Mark, log: list[Event]) -> None:
    """Take Structure from a ship past its shields, as a breach does."""
    ship.boxes["structure"] = max(0, ship.structure - boxes)
    name = "" if isinstance(cause, Condition) else cause.name
    log.append(BreachBurned(ship.id, ship.structure, name))
    if not ship.structure:
        wreck(battle, ship, "hull", log)


def _scatter(battle: Battle, ship: Ship, called: str, log: list[Event]) -> None:
    """Knock out a second working system, asking for a die if there are several to choose from."""
    spared = (*ship.conditions, called, "hull")
    working = (system for system in ship.spec.systems if system not in spared)
    options = tuple([system for system in working if not conditions.hardening_of(ship, system)])
    if len(options) == 1:
        conditions.inflict(battle, ship, options[0], "scatter", log)
    elif options:
        die = rolls.pool(battle, ship, "", "scatter", ((f"d{len(options)}", 1),), len(options))
        battle.pending += (PendingRoll("scatter", (die,), options=options),)


def scattered(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Knock out the system that the scatter die has picked."""
    ship = battle.ships[results[0].pool.owner]
    conditions.inflict(battle, ship, task.options[results[0].faces[0] - 1], "scatter", log)
