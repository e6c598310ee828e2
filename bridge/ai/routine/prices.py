"""What an effect is worth to the ship that it lies on, in Structure boxes, from its data alone."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from bridge.battle.effects import Condition, Effect, Mark, Terrain
from bridge.battle.rules import marks, overlaps, terrain, weapons
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, BANDS

from .firepower import KILL, SHIELD_BOX, VOLLEY, gunner_skill
from .postures import Spot

# Few fights go on for more turns than this from any moment.
_HORIZON = 3
# A point of damage, with the Conditions and falls that come of it.
_POINT = 1.2
# The share of an enemy's shots that meet a given arc, and that a shield stops.
_ONE_ARC, _STOPPED = 0.6, 0.55
_SHOTS = ("attack", "beam", "missile")
# All of these are for one turn.
_DIE = {
    "initiative": 0.3,
    "repair": 0.12,
    "speech": 0.15,
    "rocked": 0.1,
    "scan": 0.08,
    "hail": 0.08,
}
_OTHER_DIE = 0.03
_FORBIDDEN = {
    "move": 1.5,
    "push": 1.0,
    "scan": 0.7,
    "hail": 0.5,
    "speech": 2.8,
    "repair": 1.7,
    "recharge": 2.0,
    "systems": 0.5,
    "spool": 0.1,
    "withdraw": 0.1,
    "fire": 0.0,
    "action": 4.0,
}
_STRANDED = 5.0
_BLOCKED = {"condition": 1.5, "push": 1.5}
_EACH = {"maneuvers": 0.35, "entry_cost": -0.4}
_FLAT = {"hides": 4.0, "foresees": 0.3, "coordinated": 0.3, "provoked": -0.5}
_FREE_MANEUVERS, _LOST_MANEUVER = 3, 0.8
# How likely a ship is to cross into a harmful band in a turn, of its own will or not.
_ENTERS, _PUSHED = 0.35, 0.7
_MOST_DICE = 8


class Remainder(NamedTuple):
    """What is left of this turn for a ship. Its fire is `reckoned` elsewhere once it is placed."""

    reckoned: bool = False
    fires: bool = False
    # The arcs on which it will be fired at.
    exposed: tuple[str, ...] = ()
    acts: bool = True
    flees: bool = False


def boxes(ship: Ship) -> float:
    """Its Structure and shields, or the cost of its loss."""
    if not ship.structure:
        return -KILL
    return ship.structure + SHIELD_BOX * (ship.boxes["fore"] + ship.boxes["aft"])


def _alone(battle: Battle, ship: Ship) -> tuple[Battle, Ship]:
    """A copy of the ship, and the map with nothing else on it, for the rules to try things on."""
    ship = ship.copy()
    return Battle("", "", battle.rules, {ship.id: ship}, terrain=battle.terrain), ship


def turn_end(battle: Battle, ship: Ship, band: int) -> float:
    """What the turn's end would cost the ship in that band."""
    if not (terrain.pulling(battle, ship) or terrain.harms(battle, ship, "turn_end", band)):
        return 0.0
    battle, trial = _alone(battle, ship)
    trial.band, trial.conditions = band, {}
    terrain.end_turn(battle, [trial], [])
    return boxes(ship) - boxes(trial)


def entering(battle: Battle, ship: Ship, start: Spot, band: int) -> float:
    battle, trial = _alone(battle, ship)
    trial.band, trial.facing = start
    terrain.enter(battle, trial, band, "", "", [])
    return boxes(ship) - boxes(trial)


@lru_cache(maxsize=4096)
def _shot_change(arms: tuple[Weapon, ...], skill: int, effect: Effect) -> float:
    """What an effect adds to a typical shot of these weapons."""

    def change(weapon: Weapon) -> float:
        pool = skill + weapon.bonus
        usual = weapons.shot_odds(weapon, pool, 0, 1).damage
        kinds = {*effect.on} - {*ARCS}
        if kinds and not kinds & {"attack", weapon.kind, "fire", "action"}:
            return 0.0
        if effect.kind == "soak":
            share = _ONE_ARC if len({*effect.on} & {*ARCS}) == 1 else 1
            return share * (weapons.shot_odds(weapon, pool, 0, 1, effect.amount).damage - usual)
        if effect.kind in ("dice", "dice_against"):
            return weapons.shot_odds(weapon, pool + effect.amount, 0, 1).damage - usual
        return -usual

    return _POINT * sum(map(change, arms)) / len(arms) if arms else 0.0


def _on_shots(ship: Ship, effect: Effect) -> float:
    arms = tuple([w for at, w in enumerate(ship.spec.weapons) if weapons.has_shots(ship, at)])
    return _shot_change(arms, gunner_skill(ship), effect)


def _for_its_guns(ship: Ship, effect: Effect) -> float:
    """On one of its own shots."""
    if effect.kind in ("dice", "forbids"):
        return _on_shots(ship, effect)
    return _FLAT[effect.kind] if effect.kind in ("provoked", "coordinated") else 0.0


def _under_fire(battle: Battle, ship: Ship, effect: Effect) -> float:
    """On one shot at it."""
    enemies = battle.enemies(ship)
    if effect.kind == "shields_down":
        return -_STOPPED * (ship.spec.fore + ship.spec.aft) / 2 / VOLLEY
    if effect.kind == "hides":
        return _FLAT["hides"] / VOLLEY
    if effect.kind not in ("dice_against", "soak", "blocks") or not enemies:
        return 0.0
    spared = _BLOCKED["condition"] * ("condition" in effect.on)
    return spared - sum([_on_shots(enemy, effect) for enemy in enemies]) / len(enemies)


def _at_work(effect: Effect, flees: bool) -> float:
    """On a turn of the crew's other work."""
    if effect.kind in ("dice", "dice_against"):
        dice = max(-_MOST_DICE, min(_MOST_DICE, effect.amount))
        each = sum([_DIE.get(roll, _OTHER_DIE) for roll in effect.on if roll not in _SHOTS])
        return dice * each * (1 if effect.kind == "dice" else -1)
    if effect.kind == "forbids":
        stranded = flees and ("spool" in effect.on or "withdraw" in effect.on)
        return -sum([_FORBIDDEN[order] for order in effect.on]) - _STRANDED * stranded
    return 0.0


def _at_the_helm(effect: Effect, flees: bool) -> float:
    """On a turn's Initiative and Movement."""
    need = 2 if flees else 1
    if effect.kind == "movement_limit":
        return -need * _LOST_MANEUVER * max(0.1, _FREE_MANEUVERS - effect.amount)
    if effect.kind == "blocks":
        return _BLOCKED["push"] * ("push" in effect.on)
    if effect.kind == "foresees":
        return _FLAT["foresees"]
    return need * _EACH.get(effect.kind, 0.0) * min(effect.amount, _MOST_DICE)


def _harm(effect: Effect) -> float:
    each = {"damage": 0.8, "burn": 1.0, "drain": 2 * SHIELD_BOX}.get(effect.kind, 0.0)
    return -each * effect.amount * (_ENTERS if effect.when == "enter" else 1)


def price(
    battle: Battle, ship: Ship, mark: Mark, turn: Remainder, later: float | None = None
) -> float:
    """A mark over its life, or over this turn and so many `later` ones."""
    if later is None:
        later = min((mark.turns or 99) - 1, _HORIZON if mark.repair is None else 1)
    unplaced, total = not turn.reckoned, 0.0

    def times(turns: float, each_turn: int = 1) -> float:
        return min(1, turns) if mark.once else turns * each_turn

    for effect in mark.effects:
        arcs = {*effect.on} & {*ARCS} or {*ARCS}
        if not (mark.once and turn.fires):
            total += times(later + unplaced, VOLLEY) * _for_its_guns(ship, effect)
        if not (mark.once and arcs & {*turn.exposed}):
            total += times(later + unplaced, VOLLEY) * _under_fire(battle, ship, effect)
        ahead = battle.phase == "initiative" if effect.on == ("initiative",) else turn.acts
        total += times(later + ahead) * _at_work(effect, turn.flees)
        total += times(later + (battle.phase != "action")) * _at_the_helm(effect, turn.flees)
        total += times(later + (not isinstance(mark, Terrain))) * _harm(effect)
    return total


def _of_terrain(battle: Battle, ship: Ship, piece: Terrain, turn: Remainder) -> float:
    """Ships move about, so later turns count by the share of the map that it covers."""
    later = min((piece.turns or 99) - 1, _HORIZON) * (piece.last - piece.first + 1) / BANDS
    if piece.first <= ship.band <= piece.last:
        return price(battle, ship, piece, turn, later)
    worth = price(battle, ship, piece, Remainder(True, acts=False), later)
    # Each band between a ship and harm is one more push for its enemy to pay for.
    away = max(piece.first - ship.band, ship.band - piece.last)
    return worth + sum([_harm(e) for e in piece.effects if e.when == "enter"]) * _PUSHED ** (
        away - 1
    )


def circumstances(battle: Battle, ship: Ship, turn: Remainder) -> float:
    """All the effects on a ship and on the map, but for the rulebook's Conditions."""
    if marks.is_plain(battle, ship):
        return 0.0
    own = (m for m in marks.in_force(battle, ship) if not isinstance(m, Condition | Terrain))
    worth = sum([price(battle, ship, mark, turn) for mark in own])
    if battle.terrain:
        pieces = overlaps.merged(battle.terrain, ship.side)
        worth += sum([_of_terrain(battle, ship, piece, turn) for piece in pieces])
        worth -= turn_end(battle, evolve(ship, marks=()), ship.band)
    return worth
