"""The value of a crew action, found by having the rules carry out its results on a copy.

It serves the orders whose value depends most on the moment: the full bridge's, and systems'.
"""

from functools import lru_cache
from math import inf
from operator import mul
from typing import NamedTuple

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.effects import Terrain
from bridge.battle.rules import (
    crew,
    engine,
    geometry,
    intruders,
    marks,
    power,
    rolls,
    scan,
    sight,
    speech,
    weapons,
)
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.rules.registry import ORDERS
from bridge.battle.specs import HitRules
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.memo import Memo
from bridge.core.terms import Arc, weapon_index

from . import firepower, helm, postures, prices, shot_effects
from .firepower import DIE_VALUE, AimedShot
from .objectives import Intent
from .reach import Reach, reach_of

CONDITION_COSTS = {
    "engines": 3.5,
    "shields": 2.5,
    "sensors": 2.2,
    "comms": 2.2,
    "warp": 0.1,
    "hull": 2.2,
}
OTHER_CONDITION_COST = 1.0
# A Condition on a ship that has had its Action stays through the next Movement.
_LASTING_CONDITION, _PASSING_CONDITION = 2.6, 1.5
# A Speech die that will become a box of shield, and how many a Speech to come will earn.
_SPEECH_BOX, _SPEECH_DICE = 0.85, 4
_USUAL_LOSS = 3
_NOTHING = Reach((), own_shots=False, enemy_shots=False)
_ALL_OR_NOTHING = o.Jam, o.Predict
_NO_SHOT = firepower.ShotValue(0.0, 0.0, 0.0, 0.0)
# What some shots are worth, their chance of a kill, and the arc that they would hit.
_Fire = tuple[float, float, Arc]
_NO_FIRE: _Fire = 0.0, 0.0, "fore"
# The dice that an enemy's Scan and power will add, on the full bridge, before it fires.
_HELP_TO_COME = 3
# The share of a boarder's sabotage that does harm, and what their empty station costs each turn.
_SABOTAGE = 2.0
_ABSENCE_COSTS = {
    "captain": 0.6,
    "helm": 4.0,
    "tactical": 6.0,
    "engineering": 1.6,
    "science": 1.0,
    "comms": 0.7,
}


def chance_to_find(battle: Battle, ship: Ship) -> float:
    """Return the chance that a ship's Scan finds a cloaked enemy."""
    if marks.forbidding(battle, ship, "scan"):
        return 0.0
    officer = crew.holder(ship, "science")
    insight_dice = INSIGHT_DICE * (ship.officers[officer].courage > 0)
    pool = rolls.size(scan.parts(battle, ship, o.Scan(ship.id, officer, "")))
    return odds.at_least(pool + insight_dice, scan.SUCCESSES_TO_FIND)


class _Shots(NamedTuple):
    """The choices for a ship's next shot and for the one after, and the Conditions blocked."""

    firsts: tuple[AimedShot, ...]
    seconds: tuple[AimedShot, ...]
    spared: int


_SHOTS: Memo[_Shots] = Memo(4096)


def _shots_at(battle: Battle, ship: Ship, target: Ship, has_two: bool, helped: int) -> _Shots:
    """Return the shots that a ship could fire at a target, with `helped` dice on the first."""
    gunner, distance = crew.holder(ship, "tactical"), geometry.distance(ship, target)
    parts = weapons.gunnery(battle, ship, gunner, target)
    own, theirs = shot_effects.marks_on_shots(battle, ship, target)
    once = [mark.name for mark in own + theirs if mark.once and not isinstance(mark, Terrain)]
    lasting = sum([dice for name, dice in parts if name not in ("Scan", "rattled", *once)])
    insight = INSIGHT_DICE * (ship.officers[gunner].courage > 0)
    first, second = rolls.size(parts) + helped + insight * (not has_two), lasting + insight
    firsts, seconds = [], []
    for at in weapons.bearing_on(battle, ship, target):
        weapon = shot_effects.effective_weapon(battle, ship, ship.spec.weapons[at], target)
        dice = weapons.weapon_dice(weapon, distance, battle.rules.range_penalty)
        dice += weapons.defiance(battle, ship, target, at)
        firsts.append((weapon, max(0, first + dice)))
        seconds.append((weapon, max(0, second + dice)))
    spared = firepower.conditions_blocked(battle, target, ship.id)
    return _Shots(tuple(firsts), tuple(seconds) if has_two else (), spared)


@lru_cache(maxsize=16384)
def _best_pair(
    shots: _Shots, target: tuple[int, int, HitRules], condition: float
) -> tuple[float, float]:
    """Return the value of the best first shot with the best second, and their chance of a kill.

    A Condition is worth `condition`.
    """
    found = []
    for first in shots.firsts:
        one = firepower.rate_shot(*first, *target)
        then = [firepower.rate_second_shot(first, second, *target) for second in shots.seconds]
        for two in then or [_NO_SHOT]:
            begun = (one.condition + two.condition, one.condition * two.condition, 0.0)
            value = one.value + two.value + condition * begun[shots.spared]
            found.append((value, one.kill + two.kill))
    return max(found)


def _remaining_fire(battle: Battle, ship: Ship, target: Ship) -> _Fire:
    """Rate the shots at a target that a ship has left this turn."""
    if not (battle.has_yet_to_finish(ship) and ship.maneuvers > 0 and target.active):
        return _NO_FIRE
    if (left := crew.ship_actions_left(battle, ship)) <= 0:
        return _NO_FIRE
    is_up, has_two = ship.id == battle.up, left > 1 and ship.maneuvers > 1
    helped = _HELP_TO_COME * (battle.rules.full_bridge and not is_up and not ship.scans)
    posture, taunt = postures.between(ship, target), weapons.taunt_limits(battle, ship)
    called = taunt and (taunt[0].id, *taunt[1])
    key = shot_effects.shots_key(battle, ship, target), posture, called, has_two, helped
    shots = _SHOTS.get(key) or _SHOTS.keep(key, _shots_at(battle, ship, target, has_two, helped))
    if not shots.firsts:
        return _NO_FIRE
    boxes = shot_effects.effective_shield(battle, target, posture.arc_hit)
    hits = shot_effects.hit_rules(battle, target, posture.arc_hit)
    state = boxes, firepower.capped_structure(target), hits
    condition = _PASSING_CONDITION if is_up and target.id in battle.queue else _LASTING_CONDITION
    value, kill = _best_pair(shots, state, condition)
    if target.last_seen:
        seen = 0.0 if is_up else chance_to_find(battle, ship)
        value, kill = seen * value, seen * kill
    return value, kill, posture.arc_hit


def _speech_value(battle: Battle, ship: Ship, under_fire: bool) -> float:
    """Return the value of next turn's Speech dice, which is highest while shields need them."""
    dice = len(ship.speech_next)
    if battle.has_yet_to_finish(ship) and not speech.why_silent(
        battle, ship, crew.holder(ship, "comms")
    ):
        dice += max(0, _SPEECH_DICE - marks.total(battle, ship, "speech_lost"))
    held = len(ship.speech_dice) * (ship.id in battle.queue)
    gaps = max(0, ship.missing("fore") + ship.missing("aft") + _USUAL_LOSS * under_fire - held)
    boxes = 0 if marks.forbidding(battle, ship, "recharge") else min(dice, gaps)
    return _SPEECH_BOX * boxes + DIE_VALUE * (dice - boxes)


def _boarding_value(battle: Battle, ship: Ship) -> float:
    """Return the negative value of a ship's absent officers and its boarders' sabotage."""
    value = 0.0
    for at, officer in ship.crew.posts.items():
        if turns := ship.officers[officer].away:
            value -= _ABSENCE_COSTS[at] * (turns - 1)
    for index in intruders.aboard(battle, ship):
        boarder = ship.intruders[index]
        if boarder.sabotage is not None and (home := battle.ships.get(boarder.home)):
            turns = home.officers[boarder.officer].away - (not battle.has_yet_to_finish(ship))
            value -= (
                _SABOTAGE * turns * odds.at_least(boarder.sabotage, intruders.SABOTAGE_SUCCESSES)
            )
    return value


def _later_turns_value(
    battle: Battle, ship: Ship, turn: prices.RestOfTurn, price_list: prices.PriceList
) -> float:
    """Return the value of what a ship takes into later turns, other than its boxes."""
    value = _speech_value(battle, ship, bool(turn.exposed)) + price_list.effects(battle, ship, turn)
    for system in ship.conditions:
        value -= CONDITION_COSTS.get(
            system, OTHER_CONDITION_COST + (weapon_index(system) is not None)
        )
    if not turn.fires:
        value += DIE_VALUE * firepower.next_attack_modifier(ship)
    return value + _boarding_value(battle, ship)


@lru_cache(maxsize=1024)
def _by_anybody(order: o.Order) -> o.Order:
    """Return an order without its officer."""
    return evolve(order, officer="")


class ActionRater:
    """Rates a ship's crew actions by how much they improve its position, in boxes.

    With `guns_done`, they are rated as if the ship had fired its shots.
    """

    def __init__(
        self, battle: Battle, ship: Ship, intent: Intent, *, guns_done: bool = False
    ) -> None:
        if guns_done:
            battle = battle.copy([ship.id])
            battle.ships[ship.id].maneuvers = 0
        self._battle, self._id, self._intent = battle, ship.id, intent
        self._priorities = {enemy.id: intent.priority(enemy) for enemy in battle.enemies(ship)}
        self._minds_range = intent.fleeing or bool(intent.must_not_escape)
        self._bases: dict[str, float] = {}
        self._gains: dict[tuple[o.Order, int], float] = {}
        # Of the ships as they are before any order.
        self._price_lists: dict[str, prices.PriceList] = {}
        self._fire: dict[tuple[str, str], _Fire] = {}
        self._later: dict[tuple[str, bool, tuple[str, ...]], float] = {}

    def _fire_of(self, battle: Battle, ship: str, target: str, has_changed: bool) -> _Fire:
        """Return `_remaining_fire`, worked out only once for shots that an order has left alone."""
        if has_changed:
            return _remaining_fire(battle, battle.ships[ship], battle.ships[target])
        if (ship, target) not in self._fire:
            self._fire[ship, target] = self._fire_of(self._battle, ship, target, True)
        return self._fire[ship, target]

    def _later_value(
        self, battle: Battle, ship: Ship, fires: bool, exposed: tuple[str, ...], harmed: bool
    ) -> float:
        """Return `_later_turns_value`, worked out only once for a ship that no order changes."""
        key, is_unchanged = (ship.id, fires, exposed), ship is self._battle.ships[ship.id]
        if is_unchanged and key in self._later:
            return self._later[key]
        lists = {} if harmed else self._price_lists
        if ship.id not in lists:
            lists[ship.id] = prices.price_list(battle, ship)
        intent = self._intent
        flees = intent.fleeing if ship.id == self._id else ship.id in intent.runners
        turn = prices.RestOfTurn(True, fires, exposed, ship.id in battle.queue, flees)
        value = _later_turns_value(battle, ship, turn, lists[ship.id]) if ship.active else 0.0
        if is_unchanged:
            self._later[key] = value
        return value

    def _position_value(self, battle: Battle, ally: str, reach: Reach) -> float:
        """Return the value of a position: the fire still to come, the boxes, and what lasts.

        `ally` is the id of a ship that is counted with this one, or is empty. `reach` is how far
        the position may differ from that before any order.
        """
        ships, priorities, care = battle.ships, self._priorities, self._intent.care
        ship, friends = ships[self._id], (self._id, ally) if ally else (self._id,)
        now, goes_on, fires = 0.0, 1.0, {}
        exposed: dict[str, tuple[str, ...]] = {}
        for friend in friends:
            best, target, volley = -inf, "", _NO_FIRE
            for key, priority in priorities.items():
                fire = self._fire_of(battle, friend, key, reach.own_shots)
                if priority * fire[0] > best:
                    best, target, volley = priority * fire[0], key, fire
            value, kill, arc = volley
            now += best
            goes_on *= 1 - kill / len(priorities)
            fires[friend] = value > 0
            if value:
                exposed[target] = (*exposed.get(target, ()), arc)
        for key in priorities:
            enemy = ships[key]
            value, kill, arc = (
                self._fire_of(battle, key, ship.id, reach.enemy_shots) if enemy.active else _NO_FIRE
            )
            fires[key] = value > 0
            if value:
                share = 1 / max(1, len(battle.enemies(enemy)))
                now -= care * share * value * goes_on
                goes_on *= 1 - share * kill
                exposed[ship.id] = (*exposed.get(ship.id, ()), arc)
        harmed = reach.ships is None
        for key, has_shots in fires.items():
            later = self._later_value(battle, ships[key], has_shots, exposed.get(key, ()), harmed)
            weight = care if key in friends else -priorities[key]
            now += weight * (prices.boxes_value(ships[key]) + goes_on * later)
        if self._minds_range:
            now += _range_value(battle, ship, [ships[key] for key in priorities], self._intent)
        return now

    def _gain(self, order: o.Order, successes: int) -> float:
        """Return how much an order improves the position when it rolls so many successes."""
        # Whoever gives it, the same result does the same, except in a Hail.
        key = (order if isinstance(order, o.Hail) else _by_anybody(order)), successes
        if (gain := self._gains.get(key)) is None:
            ally, rule = getattr(order, "ally", ""), ORDERS[type(order)]
            if ally not in self._bases:
                self._bases[ally] = self._position_value(self._battle, ally, _NOTHING)
            reach = reach_of(self._battle, order)
            battle = self._battle.copy(reach.ships)
            ship = battle.ships[self._id]
            rule.carry_out(battle, ship, order, [])
            if rule.result:
                rule.result(battle, ship, order, successes, [])
            if isinstance(order, o.Use):
                sight.update_cloaks(battle, [])
            after = self._position_value(battle, ally, reach)
            gain = self._gains[key] = after - self._bases[ally]
        return gain

    def value(self, order: o.Order, extra: int = 0) -> float:
        """Return the mean gain from an order that is allowed, with `extra` dice on its roll."""
        if not isinstance(order, o.RollOrder):
            return self._gain(order, 0)
        chances = engine.chances(self._battle, order, engine.pool_size(self._battle, order) + extra)
        most, best = len(chances) - 1, chances[-1]
        mean = sum(map(mul, range(most + 1), chances))
        seeks = isinstance(order, o.Scan) and self._battle.ships[order.target].last_seen
        if seeks or isinstance(order, _ALL_OR_NOTHING):
            return best * self._gain(order, most)
        if isinstance(order, o.HelmOrder):
            # Its Maneuvers are spent whatever is rolled, so results near the mean stand for all.
            fewer, share = int(mean), mean % 1
            return (1 - share) * self._gain(order, fewer) + share * self._gain(order, fewer + 1)
        if isinstance(order, o.Use) or (isinstance(order, o.Power) and order.overload):
            # Falling short may cost something.
            short = round((mean - most * best) / (1 - best)) if best < 1 else 0
            return best * self._gain(order, most) + (1 - best) * self._gain(
                order, min(short, most - 1)
            )
        # The rest grow with the successes, so one typical result stands for all.
        typical = max(1, round(mean / (1 - chances[0]))) if chances[0] < 1 else 1
        gives = [self._points(order, successes) for successes in range(most + 1)]
        return self._gain(order, typical) * sum(map(mul, gives, chances)) / gives[typical]

    def _points(self, order: o.Order, successes: int) -> int:
        """Return the size of an order's effect with so many successes, such as the dice it adds."""
        if isinstance(order, o.Power):
            return power.points(order, successes)
        return scan.dice_for(self._battle, successes) if isinstance(order, o.Scan) else successes


def _range_value(battle: Battle, ship: Ship, enemies: list[Ship], intent: Intent) -> float:
    """Return the value of the range to a ship that is about to jump, or to stop one that is."""
    return sum(
        [
            helm.clearance_value(battle, ship, enemy, intent)
            * helm.clearance(postures.between(ship, enemy))
            for enemy in enemies
            if enemy.active
        ]
    )
