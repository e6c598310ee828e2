"""What an effect is worth to the ship that it lies on, in Structure boxes, from its data alone."""

from functools import lru_cache
from typing import NamedTuple

from bridge.battle.effects import Condition, Effect, Mark, Terrain
from bridge.battle.rules import marks, overlaps, terrain, weapons
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.memo import Memo
from bridge.core.terms import ARCS, BANDS, Phase

from .firepower import KILL_VALUE, SHIELD_BOX_VALUE, VOLLEY_SHOTS, gunner_skill
from .postures import Spot
from .shot_effects import ATTACK_ROLLS

# Few fights go on for more turns than this from any moment.
_HORIZON_TURNS = 3
# A point of damage, with the Conditions and falls that come of it.
_DAMAGE_POINT_VALUE = 1.2
# The share of an enemy's shots that meet a given arc, and that a shield stops.
_ONE_ARC, _STOPPED = 0.6, 0.55
# The values from here on are for one turn.
_DIE_VALUES = {
    "initiative": 0.3,
    "repair": 0.12,
    "speech": 0.15,
    "rocked": 0.1,
    "helm": 0.1,
    "scan": 0.08,
    "hail": 0.08,
}
_OTHER_DIE_VALUE = 0.03
_FORBIDDEN_COSTS = {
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
_NO_ESCAPE_COST = 5.0
_SHIP_ACTION_VALUE = 2.0
_BLOCK_VALUES = {"condition": 1.5, "push": 1.5}
_VALUES_PER_POINT = {"maneuvers": 0.35, "entry_cost": -0.4}
_FLAT_VALUES = {
    "hides": 4.0,
    "foresees": 0.3,
    "coordinated": 0.3,
    "provoked": -0.5,
    "hardened": 0.1,
}
_FREE_MANEUVERS, _LOST_MANEUVER = 3, 0.8
# How likely a ship is to cross into a harmful band in a turn, of its own will or not.
_ENTERS, _PUSHED = 0.35, 0.7
_MOST_DICE = 8
# An Evade meets next turn's shots only if they come before its ship's Action.
_EVADE_LASTS = 0.5


class RestOfTurn(NamedTuple):
    """What is still to come for a ship in this turn.

    With `shots_counted`, the caller values this turn's shots, so an effect's price leaves them out.
    """

    shots_counted: bool = False
    fires: bool = False
    # The arcs on which it will be fired at.
    exposed: tuple[str, ...] = ()
    acts: bool = True
    flees: bool = False


def boxes_value(ship: Ship) -> float:
    """Return the value of a ship's Structure and shields, or the cost of its loss."""
    if not ship.structure:
        return -KILL_VALUE
    return ship.structure + SHIELD_BOX_VALUE * (ship.boxes["fore"] + ship.boxes["aft"])


def _trial_copy(battle: Battle, ship: Ship) -> tuple[Battle, Ship]:
    """Return a battle with only the terrain and a copy of this ship, to try the rules out on."""
    ship = ship.copy()
    return Battle("", "", battle.rules, {ship.id: ship}, terrain=battle.terrain), ship


def turn_end_cost(battle: Battle, ship: Ship, band: int, *, with_marks: bool = True) -> float:
    """Return the boxes that terrain would cost a ship that ends the turn in this band."""
    if not (terrain.pulling(battle, ship) or terrain.harms(battle, ship, "turn_end", band)):
        return 0.0
    battle, trial = _trial_copy(battle, ship)
    trial.band, trial.conditions, trial.marks = band, {}, ship.marks if with_marks else ()
    terrain.end_turn(battle, [trial], [])
    return boxes_value(ship) - boxes_value(trial)


def entry_cost(battle: Battle, ship: Ship, start: Spot, band: int) -> float:
    """Return the boxes that terrain would cost a ship that enters a band from a spot."""
    battle, trial = _trial_copy(battle, ship)
    trial.band, trial.facing = start
    terrain.enter(battle, trial, band, "", "", [])
    return boxes_value(ship) - boxes_value(trial)


@lru_cache(maxsize=4096)
def _shot_change(arms: tuple[Weapon, ...], skill: int, effect: Effect) -> float:
    """Return what an effect adds to the value of a typical shot of these weapons."""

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

    return _DAMAGE_POINT_VALUE * sum(map(change, arms)) / len(arms) if arms else 0.0


class _Battery(NamedTuple):
    """All that the price of an effect asks about a ship."""

    # The weapons that have shots left, and the gunner's dice.
    arms: tuple[Weapon, ...]
    skill: int
    # The full boxes of both shields.
    shields: int


def _battery(ship: Ship) -> _Battery:
    """Return a ship's battery."""
    spec = ship.spec
    arms = tuple([w for at, w in enumerate(spec.weapons) if weapons.has_shots(ship, at)])
    return _Battery(arms, gunner_skill(ship), spec.fore + spec.aft)


def _attack_value(own: _Battery, effect: Effect) -> float:
    """Return an effect's value to its ship on one of that ship's own shots."""
    if effect.kind in ("dice", "forbids"):
        return _shot_change(own.arms, own.skill, effect)
    return _FLAT_VALUES[effect.kind] if effect.kind in ("provoked", "coordinated") else 0.0


def _defence_value(own: _Battery, enemies: tuple[_Battery, ...], effect: Effect) -> float:
    """Return an effect's value to its ship on one shot at that ship."""
    if effect.kind == "shields_down":
        return -_STOPPED * own.shields / 2 / VOLLEY_SHOTS
    if effect.kind == "hardened":
        return _FLAT_VALUES["hardened"]
    if effect.kind == "hides":
        return _FLAT_VALUES["hides"] / VOLLEY_SHOTS
    if effect.kind not in ("dice_against", "soak", "blocks") or not enemies:
        return 0.0
    spared = _BLOCK_VALUES["condition"] * ("condition" in effect.on)
    changes = [_shot_change(enemy.arms, enemy.skill, effect) for enemy in enemies]
    return spared - sum(changes) / len(enemies)


def _crew_value(effect: Effect, flees: bool) -> float:
    """Return an effect's value over one turn of the crew's rolls and orders, other than shots."""
    if effect.kind in ("dice", "dice_against"):
        dice = max(-_MOST_DICE, min(_MOST_DICE, effect.amount))
        each = sum(
            [
                _DIE_VALUES.get(roll, _OTHER_DIE_VALUE)
                for roll in effect.on
                if roll not in ATTACK_ROLLS
            ]
        )
        return dice * each * (1 if effect.kind == "dice" else -1)
    if effect.kind == "ship_actions":
        return _SHIP_ACTION_VALUE * max(-VOLLEY_SHOTS, min(VOLLEY_SHOTS, effect.amount))
    if effect.kind == "forbids":
        stranded = flees and ("spool" in effect.on or "withdraw" in effect.on)
        return -sum([_FORBIDDEN_COSTS[order] for order in effect.on]) - _NO_ESCAPE_COST * stranded
    return 0.0


def _movement_value(effect: Effect, flees: bool) -> float:
    """Return an effect's value over one turn's trade and Movement."""
    need = 2 if flees else 1
    if effect.kind == "movement_limit":
        return -need * _LOST_MANEUVER * max(0.1, _FREE_MANEUVERS - effect.amount)
    if effect.kind == "blocks":
        return _BLOCK_VALUES["push"] * ("push" in effect.on)
    if effect.kind == "foresees":
        return _FLAT_VALUES["foresees"]
    return need * _VALUES_PER_POINT.get(effect.kind, 0.0) * min(effect.amount, _MOST_DICE)


def _harm_value(effect: Effect) -> float:
    """Return the value, which is negative, of the damage that an effect does in one turn."""
    each = {"damage": 0.8, "burn": 1.0, "drain": 2 * SHIELD_BOX_VALUE}.get(effect.kind, 0.0)
    return -each * effect.amount * (_ENTERS if effect.when == "enter" else 1)


class PriceList:
    """The price of every mark and terrain to a ship with this battery, against these, in a phase.

    Ships that are alike in those share one list, which remembers its prices.
    """

    def __init__(self, own: _Battery, enemies: tuple[_Battery, ...], phase: Phase) -> None:
        self._own, self._enemies, self._phase = own, enemies, phase

    def mark(self, mark: Mark, turn: RestOfTurn, later: float | None = None) -> float:
        """Return a mark's value to its ship over its life, or this turn and some `later` ones."""
        key = self, mark, turn, later
        if (price := _PRICES.get(key)) is None:
            price = _PRICES.keep(key, self._work_out(mark, turn, later))
        return price

    def _work_out(self, mark: Mark, turn: RestOfTurn, later: float | None) -> float:
        """Return the price of a mark, from those of its effects."""
        if later is None:
            later = min((mark.turns or 99) - 1, _HORIZON_TURNS if mark.repair is None else 1)
        if "evades" in mark.by_kind:
            later *= _EVADE_LASTS
        own, enemies, phase = self._own, self._enemies, self._phase
        unplaced, total = not turn.shots_counted, 0.0

        def times(turns: float, each_turn: int = 1) -> float:
            return min(1, turns) if mark.once else turns * each_turn

        for effect in mark.effects:
            arcs = {*effect.on} & {*ARCS} or {*ARCS}
            if not (mark.once and turn.fires):
                total += times(later + unplaced, VOLLEY_SHOTS) * _attack_value(own, effect)
            if not (mark.once and arcs & {*turn.exposed}):
                total += times(later + unplaced, VOLLEY_SHOTS) * _defence_value(
                    own, enemies, effect
                )
            ahead = phase == "initiative" if effect.on == ("initiative",) else turn.acts
            total += times(later + ahead) * _crew_value(effect, turn.flees)
            total += times(later + (phase != "action")) * _movement_value(effect, turn.flees)
            total += times(later + (not isinstance(mark, Terrain))) * _harm_value(effect)
        return total

    def terrain(self, piece: Terrain, band: int, turn: RestOfTurn) -> float:
        """Return a piece of terrain's value to a ship in a band.

        Ships move about, so later turns count by the share of the map that it covers.
        """
        later = (
            min((piece.turns or 99) - 1, _HORIZON_TURNS) * (piece.last - piece.first + 1) / BANDS
        )
        if piece.first <= band <= piece.last:
            return self.mark(piece, turn, later)
        value = self.mark(piece, _ELSEWHERE, later)
        # Each band between a ship and harm is one more push for its enemy to pay for.
        away = max(piece.first - band, band - piece.last)
        on_entry = sum([_harm_value(each) for each in piece.effects if each.when == "enter"])
        return value + on_entry * _PUSHED ** (away - 1)

    def effects(self, battle: Battle, ship: Ship, turn: RestOfTurn) -> float:
        """Return the value to a ship of its marks and the terrain, leaving out its Conditions."""
        in_force = marks.in_force(battle, ship)
        value = sum(
            [self.mark(mark, turn) for mark in in_force if not isinstance(mark, _NOT_MARKS)]
        )
        if battle.terrain:
            pieces = overlaps.merged(battle.terrain, ship.side)
            value += sum([self.terrain(piece, ship.band, turn) for piece in pieces])
            value -= turn_end_cost(battle, ship, ship.band, with_marks=False)
        return value


_ELSEWHERE = RestOfTurn(True, acts=False)
_NOT_MARKS = Condition, Terrain
_PRICES: Memo[float] = Memo(4096)
_shared_list = lru_cache(maxsize=512)(PriceList)


def price_list(battle: Battle, ship: Ship) -> PriceList:
    """Return the prices of effects to a ship, as it and its enemies are armed now."""
    return _shared_list(_battery(ship), tuple(map(_battery, battle.enemies(ship))), battle.phase)


def mark_value(
    battle: Battle, ship: Ship, mark: Mark, turn: RestOfTurn, later: float | None = None
) -> float:
    """Return a mark's value to its ship over its life, or this turn and some `later` ones."""
    return price_list(battle, ship).mark(mark, turn, later)


def terrain_value(battle: Battle, ship: Ship, piece: Terrain, turn: RestOfTurn) -> float:
    """Return a piece of terrain's value to a ship."""
    return price_list(battle, ship).terrain(piece, ship.band, turn)


def effects_value(battle: Battle, ship: Ship, turn: RestOfTurn) -> float:
    """Return the value to a ship of all its marks and the terrain, leaving out its Conditions."""
    if marks.has_only_conditions(battle, ship):
        return 0.0
    return price_list(battle, ship).effects(battle, ship, turn)
