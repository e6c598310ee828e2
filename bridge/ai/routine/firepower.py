"""The value of shots in Structure boxes, from the exact odds and the rules' own functions."""

from functools import lru_cache
from typing import NamedTuple

from bridge.battle.rules import crew, marks, rolls, speech, weapons
from bridge.battle.rules.damage import impact
from bridge.battle.specs import HitRules, Weapon
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.memo import Memo
from bridge.core.terms import ARCS, BANDS, Arc

from . import postures
from .postures import POSTURES, Posture
from .shot_effects import Armament, effective_armament, effective_shield, hit_rules

SHIELD_BOX_VALUE = 0.6
DIE_VALUE = 0.45
# A Speech die, as a box of shield or on the guns.
SPEECH_DIE_VALUE = 0.8
_ROCKED_VALUE = 0.8
_SCATTER_VALUE = 1.2
KILL_VALUE = 8.0
CONDITION_VALUE = 1.8
# Keeps the last salvos for shots that deserve them.
SALVO_COST = 0.25
# Beyond this much Structure a volley seldom kills, so the tables treat it all alike.
_STURDY_STRUCTURE = 11
_NEGLIGIBLE = 0.001
VOLLEY_SHOTS = 2
# How much each box's worth of a volley weakens the reply, by Conditions and fallen officers.
_REPLY_WEAKENING = 0.03


class ShotValue(NamedTuple):
    """A shot's mean value, its chances of a Condition and a kill, and the shield that it takes."""

    value: float
    condition: float
    kill: float
    absorbed: float


@lru_cache(maxsize=16384)
def rate_shot(weapon: Weapon, pool: int, shield: int, structure: int, hits: HitRules) -> ShotValue:
    """Rate one shot at a target with these boxes. The called Condition's value is not included."""
    value = condition = kill = absorbed = 0.0
    most = shield + structure if weapon.kind == "beam" else 1
    for successes, chance in enumerate(odds.distribution(pool, most)):
        hit = impact(weapons.damage_dealt(weapon, successes), shield, structure, hits)
        absorbed += chance * hit.absorbed
        if hit.kill:
            kill += chance
        elif hit.through:
            value += chance * (
                hit.through + _ROCKED_VALUE * hit.rocked + _SCATTER_VALUE * hit.scatter
            )
            condition += chance * hit.condition
    value += SHIELD_BOX_VALUE * absorbed + kill * (structure + KILL_VALUE)
    return ShotValue(value, condition, kill, absorbed)


def shots_allowed(battle: Battle, ship: Ship, index: int) -> int:
    """Return how many shots of a volley a weapon that is ready can fire."""
    return 1 if battle.rules.weapon_fires_once or ship.salvos[index] == 1 else VOLLEY_SHOTS


def extra_shots(battle: Battle, ship: Ship) -> int:
    """Return the ship actions that effects give a ship beyond the usual, if it has guns."""
    if marks.has_only_conditions(battle, ship) or not ship.spec.weapons:
        return 0
    return max(0, crew.ship_actions(battle, ship) - max(VOLLEY_SHOTS, battle.rules.action_limit))


def volley_shots(battle: Battle, ship: Ship) -> int:
    """Return the shots of a volley that a ship has the ship actions for."""
    return min(VOLLEY_SHOTS, crew.ship_actions(battle, ship))


def armament(battle: Battle, ship: Ship, without: int | None = None) -> Armament:
    """Return the weapons that can fire now, each with its shots, leaving out the one `without`."""
    arms, ready = ship.spec.weapons, weapons.ready(battle, ship)
    return tuple([(arms[at], shots_allowed(battle, ship, at)) for at in ready if at != without])


def conditions_blocked(battle: Battle, target: Ship, by: str) -> int:
    """Return how many Conditions from ship `by`'s volley the target's effects would block."""
    mark = marks.blocking(battle, target, "condition", by)
    return 0 if mark is None else 1 if mark.once and not mark.other else VOLLEY_SHOTS


@lru_cache(maxsize=1024)
def damage_odds(weapon: Weapon, pool: int) -> tuple[tuple[int, float], ...]:
    """Return each amount of damage that a shot may deal, with its chance."""
    chances: dict[int, float] = {}
    for successes, chance in enumerate(odds.distribution(pool, 2 * _STURDY_STRUCTURE)):
        dealt = weapons.damage_dealt(weapon, successes)
        chances[dealt] = chances.get(dealt, 0.0) + chance
    return tuple([entry for entry in chances.items() if entry[1] > _NEGLIGIBLE])


# A weapon and the dice that it is fired with.
AimedShot = tuple[Weapon, int]


@lru_cache(maxsize=8192)
def rate_second_shot(
    first: AimedShot, second: AimedShot, shield: int, structure: int, hits: HitRules
) -> ShotValue:
    """Rate the second shot of a volley, averaged over what the first may leave of the target."""
    value = condition = kill = absorbed = 0.0
    for dealt, chance in damage_odds(*first):
        hit = impact(dealt, shield, structure, hits)
        if not hit.kill:
            then = rate_shot(*second, shield - hit.absorbed, structure - hit.through, hits)
            value += chance * then.value
            condition += chance * then.condition
            kill += chance * then.kill
            absorbed += chance * then.absorbed
    return ShotValue(value, condition, kill, absorbed)


# For 0, 1 and 2 shots: what they are worth, and the chance that they finish the target.
Volley = tuple[tuple[float, float], ...]


@lru_cache(maxsize=8192)
def rate_volley(
    arms: Armament,
    dice: int,
    distance: int,
    shield: int,
    structure: int,
    rules: tuple[int, HitRules],
) -> Volley:
    """Rate the best shots of these weapons at a range. `rules` comes from `rules_key`."""
    loaded = [
        (weapon, max(0, dice + weapons.weapon_dice(weapon, distance, rules[0])))
        for weapon, shots in arms
        for _ in range(shots)
    ]
    return _best_volley(tuple(loaded), shield, structure, rules[1])


@lru_cache(maxsize=4096)
def _best_volley(
    loaded: tuple[AimedShot, ...], shield: int, structure: int, hits: HitRules
) -> Volley:
    """Rate firing none, the best one and the best two of these shots."""
    nothing = 0.0, 0.0
    if not loaded:
        return nothing, nothing, nothing

    def best(choices: list[AimedShot], boxes: int) -> tuple[float, ShotValue, int]:
        shots = [rate_shot(*choice, boxes, structure, hits) for choice in choices]
        return max([(s.value + CONDITION_VALUE * s.condition, s, i) for i, s in enumerate(shots)])

    rest = list(loaded)
    value, first, index = best(rest, shield)
    opening, one = rest.pop(index), (value, first.kill)
    if not rest:
        return nothing, one, one
    more, second, index = best(rest, shield - round(first.absorbed))
    kill = first.kill
    if structure < _STURDY_STRUCTURE:
        kill += rate_second_shot(opening, rest[index], shield, structure, hits).kill
    # Two shots may finish what neither would alone, but nothing is finished twice.
    return nothing, one, (value + more + KILL_VALUE * (kill - first.kill - second.kill), kill)


@lru_cache(maxsize=1024)
def weapons_in_arcs(arms: Armament, arcs: tuple[Arc, ...]) -> Armament:
    """Return the weapons that fire from these arcs."""
    return tuple([entry for entry in arms if entry[0].bears(arcs)])


@lru_cache(maxsize=4096)
def _table_for_arc(
    arms: Armament, dice: int, arc: Arc, shield: int, structure: int, rules: tuple[int, HitRules]
) -> dict[Posture, Volley]:
    """Return the volley from each posture in which the shots strike this arc."""
    return {
        posture: rate_volley(
            weapons_in_arcs(arms, posture.arcs), dice, posture.distance, shield, structure, rules
        )
        for posture in POSTURES
        if posture.arc_hit == arc
    }


def gunner_skill(ship: Ship) -> int:
    """Return the gunner's Intelligence + Tactics, with no modifiers."""
    return crew.pool(ship, crew.holder(ship, "tactical"), "intelligence", "tactics")


def next_attack_modifier(ship: Ship) -> int:
    """Return the dice that Scans add to a ship's next attack, less those that a rattle takes."""
    scanned = max([scan.dice for scan in ship.scans.values()]) if ship.scans else 0
    return scanned - (ship.rattled.dice if ship.rattled else 0)


def gunner_dice(battle: Battle, ship: Ship, target: Ship) -> int:
    """Return the gunner's dice at a target, with part of a Flash of Insight if Courage allows."""
    gunner = crew.holder(ship, "tactical")
    dice = rolls.size(weapons.gunnery(battle, ship, gunner, target))
    return dice + 2 * (ship.officers[gunner].courage > 0)


def rules_key(battle: Battle, target: Ship, arc: Arc, regained: int = 0) -> tuple[int, HitRules]:
    """Return the house rules that bear on a shot at this arc, as a cache key."""
    return battle.rules.range_penalty, hit_rules(battle, target, arc, regained)


def capped_structure(target: Ship) -> int:
    """Return a target's Structure, or one figure for all sturdy ships, to share caches."""
    return target.structure if target.structure < _STURDY_STRUCTURE else 2 * _STURDY_STRUCTURE


VolleyTable = dict[Posture, Volley]
_TABLES: Memo[VolleyTable] = Memo(128)


def volley_table(battle: Battle, ship: Ship, target: Ship) -> VolleyTable:
    """Return the volley that a ship would fire at a target in its Action, from each posture."""
    # A turn's trades and every step of its courses ask for the same few tables.
    gunner, boxes, tally = crew.holder(ship, "tactical"), target.boxes, target.tally
    scan, fired = ship.scans.get(target.id), ship.tally.weapons_fired
    key = (
        (battle.rules.fingerprint, ship.id, target.id),
        battle.terrain and (battle.terrain, ship.side, ship.band, target.side, target.band),
        (ship.spec.fingerprint, ship.marks, fired, *ship.salvos, *ship.conditions),
        (crew.traits(ship, gunner, "intelligence", "tactics"), ship.officers[gunner].courage > 0),
        (scan and scan.dice, ship.rattled and ship.rattled.dice),
        target.marks and (target.marks, marks.acts_before(battle, target, ship)),
        (target.spec.fingerprint, target.status, *target.conditions),
        (boxes["fore"], boxes["aft"], boxes["structure"]),
        (len(target.speech_dice), tally.recharged, tally.fired_on_by),
    )
    return _TABLES.get(key) or _TABLES.keep(key, _new_volley_table(battle, ship, target))


def _new_volley_table(battle: Battle, ship: Ship, target: Ship) -> VolleyTable:
    """Work out a `volley_table`."""
    arms = effective_armament(battle, ship, armament(battle, ship), target)
    dice = gunner_dice(battle, ship, target)
    structure, table = capped_structure(target), VolleyTable()
    for arc in ARCS:
        # Its crew recharges the shield before the shots come.
        met = battle, target, arc, speech.rechargeable(battle, target, arc)
        table |= _table_for_arc(arms, dice, arc, effective_shield(*met), structure, rules_key(*met))
    return table


def net_value(
    ours: tuple[float, float], theirs: tuple[float, float], first: bool, caution: float
) -> float:
    """Return our volley's value less theirs, which is weighted by `caution`.

    Each volley is its value and its chance of a kill. Whichever is fired first may finish the other
    ship or weaken its reply; `first` says that ours is.
    """
    if first:
        return ours[0] - caution * theirs[0] * (1 - ours[1]) / (1 + _REPLY_WEAKENING * ours[0])
    return ours[0] * (1 - theirs[1]) / (1 + _REPLY_WEAKENING * theirs[0]) - caution * theirs[0]


def current_volley_value(
    battle: Battle, ship: Ship, target: Ship, arms: Armament | None = None
) -> float:
    """Return the value of a full volley of `arms`, or of the ready weapons, if no ship moves."""
    arms = armament(battle, ship) if arms is None else arms
    return volley_values(battle, ship, target, [arms])[0]


def volley_values(battle: Battle, ship: Ship, target: Ship, choices: list[Armament]) -> list[float]:
    """Return the `current_volley_value` of each of several choices of weapons."""
    posture, dice = postures.between(ship, target), gunner_dice(battle, ship, target)
    boxes = effective_shield(battle, target, posture.arc_hit), capped_structure(target)
    values, rules = [], rules_key(battle, target, posture.arc_hit)
    for arms in choices:
        bearing = weapons_in_arcs(effective_armament(battle, ship, arms, target), posture.arcs)
        values.append(rate_volley(bearing, dice, posture.distance, *boxes, rules)[VOLLEY_SHOTS][0])
    return values


@lru_cache(maxsize=1024)
def bands_off_ideal(arms: Armament) -> tuple[int, ...]:
    """Return, for each range, how many bands it is from the nearest weapon's ideal range."""
    return tuple(
        min([-weapons.range_dice(weapon, distance, 1) for weapon, _ in arms], default=0)
        for distance in range(BANDS)
    )
