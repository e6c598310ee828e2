"""The value of a crew action, found by having the rules carry out its results on a copy.

It serves the orders whose value depends most on the moment: the full bridge's, and systems'.
"""

from functools import lru_cache
from operator import mul

from attrs import evolve

from bridge.battle import orders as o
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
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.terms import ARCS, weapon_index

from . import firepower, helm, postures, prices
from .firepower import DIE_VALUE, AimedShot
from .objectives import Intent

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


@lru_cache(maxsize=16384)
def _best_pair(
    firsts: tuple[AimedShot, ...],
    seconds: tuple[AimedShot, ...],
    target: tuple[int, int, int],
    condition: float,
    spared: int,
) -> tuple[float, float]:
    """Return the value of the best first shot with the best second, and their chance of a kill.

    A Condition is worth `condition`, and the target's effects block `spared` of them.
    """
    nothing = firepower.ShotValue(0.0, 0.0, 0.0, 0.0)

    def rated(one: firepower.ShotValue, two: firepower.ShotValue) -> tuple[float, float]:
        begun = (one.condition + two.condition, one.condition * two.condition, 0.0)[spared]
        return one.value + two.value + condition * begun, one.kill + two.kill

    return max(
        rated(firepower.rate_shot(*first, *target), then)
        for first in firsts
        for then in [firepower.rate_second_shot(first, second, *target) for second in seconds]
        or [nothing]
    )


def _is_still_to_act(battle: Battle, ship: Ship) -> bool:
    """Return whether a ship is taking its turn in this phase, or has yet to."""
    return ship.id == battle.up or ship.id in battle.queue


def chance_to_find(battle: Battle, ship: Ship) -> float:
    """Return the chance that a ship's Scan finds a cloaked enemy."""
    if marks.forbidding(battle, ship, "scan"):
        return 0.0
    officer = crew.holder(ship, "science")
    insight_dice = INSIGHT_DICE * (ship.officers[officer].courage > 0)
    pool = rolls.size(scan.parts(battle, ship, o.Scan(ship.id, officer, "")))
    return odds.at_least(pool + insight_dice, scan.SUCCESSES_TO_FIND)


def _remaining_fire(battle: Battle, ship: Ship, target: Ship) -> tuple[float, float]:
    """Return the value of the shots that a ship has left this turn, and their chance of a kill."""
    shots = min(ship.maneuvers, crew.ship_actions_left(battle, ship))
    if shots <= 0 or not _is_still_to_act(battle, ship) or not target.active:
        return 0.0, 0.0
    able = weapons.bearing_on(battle, ship, target)
    if not able:
        return 0.0, 0.0
    gunner, distance = crew.holder(ship, "tactical"), geometry.distance(ship, target)
    parts = weapons.gunnery(battle, ship, gunner, target)
    passing = {
        "Scan",
        "rattled",
        *(mark.name for mark in (*ship.marks, *target.marks) if mark.once),
    }
    insight_dice = INSIGHT_DICE * (ship.officers[gunner].courage > 0)

    arms = {
        at: firepower.effective_weapon(battle, ship, ship.spec.weapons[at], target) for at in able
    }
    own = {
        at: weapons.weapon_dice(w, distance, battle.rules.range_penalty)
        + weapons.defiance(battle, ship, target, at)
        for at, w in arms.items()
    }

    def aimed_shots(indices: list[int], dice: int) -> tuple[AimedShot, ...]:
        return tuple([(arms[at], max(0, dice + own[at])) for at in indices])

    helped = _HELP_TO_COME * (battle.rules.full_bridge and ship.id != battle.up and not ship.scans)
    firsts = aimed_shots(able, rolls.size(parts) + helped + insight_dice * (shots < 2))
    lasting = sum([dice for name, dice in parts if name not in passing])
    seconds = aimed_shots(able, lasting + insight_dice) if shots > 1 else ()
    boxes = firepower.effective_shield(battle, target, geometry.arc_hit(ship, target))
    condition = (
        _PASSING_CONDITION
        if target.id in battle.queue and ship.id == battle.up
        else _LASTING_CONDITION
    )
    spared = firepower.conditions_blocked(battle, target, ship.id)
    state = boxes, firepower.capped_structure(target), battle.rules.scatter_at
    value, kill = _best_pair(firsts, seconds, state, condition, spared)
    seen = (
        1.0
        if not target.last_seen
        else 0.0
        if ship.id == battle.up
        else chance_to_find(battle, ship)
    )
    return seen * value, seen * kill


def _speech_value(battle: Battle, ship: Ship, under_fire: bool) -> float:
    """Return the value of next turn's Speech dice, which is highest while shields need them."""
    dice = len(ship.speech_next)
    if _is_still_to_act(battle, ship) and not speech.why_silent(
        battle, ship, crew.holder(ship, "comms")
    ):
        dice += max(0, _SPEECH_DICE - marks.total(battle, ship, "speech_lost"))
    held = len(ship.speech_dice) * (ship.id in battle.queue)
    gaps = max(0, sum(map(ship.missing, ARCS)) + _USUAL_LOSS * under_fire - held)
    boxes = 0 if marks.forbidding(battle, ship, "recharge") else min(dice, gaps)
    return _SPEECH_BOX * boxes + DIE_VALUE * (dice - boxes)


def _boarding_value(battle: Battle, ship: Ship) -> float:
    """Return the negative value of a ship's absent officers and its boarders' sabotage."""
    away = [(at, ship.officers[officer].away) for at, officer in ship.crew.posts.items()]
    value = -sum([_ABSENCE_COSTS[at] * (turns - 1) for at, turns in away if turns])
    for index in intruders.aboard(battle, ship):
        boarder = ship.intruders[index]
        if boarder.sabotage is not None and (home := battle.ships.get(boarder.home)):
            turns = home.officers[boarder.officer].away - (not _is_still_to_act(battle, ship))
            value -= (
                _SABOTAGE * turns * odds.at_least(boarder.sabotage, intruders.SABOTAGE_SUCCESSES)
            )
    return value


def _later_turns_value(battle: Battle, ship: Ship, turn: prices.RestOfTurn) -> float:
    """Return the value of what a ship takes into later turns, other than its boxes."""
    value = _speech_value(battle, ship, bool(turn.exposed)) + prices.effects_value(
        battle, ship, turn
    )
    for system in ship.conditions:
        value -= CONDITION_COSTS.get(
            system, OTHER_CONDITION_COST + (weapon_index(system) is not None)
        )
    if not turn.fires:
        value += DIE_VALUE * firepower.next_attack_modifier(ship)
    return value + _boarding_value(battle, ship)


class ActionRater:
    """Rates a ship's crew actions by how much they improve its position, in boxes.

    With `guns_done`, they are rated as if the ship had fired its shots.
    """

    def __init__(
        self, battle: Battle, ship: Ship, intent: Intent, *, guns_done: bool = False
    ) -> None:
        self._battle, self._id, self._intent = battle.copy(), ship.id, intent
        if guns_done:
            self._battle.ships[ship.id].maneuvers = 0
        self._enemies = [enemy.id for enemy in battle.enemies(ship)]
        self._bases: dict[str, float] = {}
        self._gains: dict[tuple[o.Order, int], float] = {}

    def _position_value(self, battle: Battle, ally: str) -> float:
        """Return the value of a position: the fire still to come, the boxes, and what lasts.

        `ally` is the id of a ship that is counted with this one, or is empty.
        """
        ship, intent = battle.ships[self._id], self._intent
        enemies = [battle.ships[key] for key in self._enemies]
        friends = [ship, battle.ships[ally]] if ally else [ship]
        now, goes_on, turns = 0.0, 1.0, {}
        exposed: dict[str, list[str]] = {each.id: [] for each in (*friends, *enemies)}
        for friend in friends:
            volleys = [(*_remaining_fire(battle, friend, enemy), enemy) for enemy in enemies]
            value, kill, target = max(volleys, key=lambda v: intent.priority(v[2]) * v[0])
            now += intent.priority(target) * value
            goes_on *= 1 - kill / len(enemies)
            turns[friend.id] = value > 0
            exposed[target.id] += [geometry.arc_hit(friend, target)] if value else []
        for enemy in enemies:
            value, kill = _remaining_fire(battle, enemy, ship) if enemy.active else (0.0, 0.0)
            share = 1 / max(1, len(battle.enemies(enemy)))
            now -= intent.care * share * value * goes_on
            goes_on *= 1 - share * kill
            turns[enemy.id] = value > 0
            exposed[ship.id] += [geometry.arc_hit(enemy, ship)] if value else []
        for each in (*friends, *enemies):
            weight = intent.care if each.id in (self._id, ally) else -intent.priority(each)
            flees = intent.fleeing if each is ship else each.id in intent.runners
            turn = prices.RestOfTurn(
                True, turns[each.id], tuple(exposed[each.id]), each.id in battle.queue, flees
            )
            later = _later_turns_value(battle, each, turn) if each.active else 0.0
            now += weight * (prices.boxes_value(each) + goes_on * later)
        return now + _range_value(battle, ship, enemies, intent)

    def _gain(self, order: o.Order, successes: int) -> float:
        """Return how much an order improves the position when it rolls so many successes."""
        # Whoever gives it, the same result does the same, except in a Hail.
        key = (order if isinstance(order, o.Hail) else evolve(order, officer="")), successes
        if key not in self._gains:
            ally, rule, battle = (
                getattr(order, "ally", ""),
                ORDERS[type(order)],
                self._battle.copy(),
            )
            if ally not in self._bases:
                self._bases[ally] = self._position_value(self._battle, ally)
            ship = battle.ships[self._id]
            rule.carry_out(battle, ship, order, [])
            if rule.result:
                rule.result(battle, ship, order, successes, [])
            if isinstance(order, o.Use):
                sight.update_cloaks(battle, [])
            self._gains[key] = self._position_value(battle, ally) - self._bases[ally]
        return self._gains[key]

    def value(self, order: o.Order, extra: int = 0) -> float:
        """Return the mean gain from an order that is allowed, with `extra` dice on its roll."""
        if not isinstance(order, o.RollOrder):
            return self._gain(order, 0)
        chances = engine.chances(self._battle, order, engine.pool_size(self._battle, order) + extra)
        most, best = len(chances) - 1, chances[-1]
        mean = sum([successes * chance for successes, chance in enumerate(chances)])
        seeks = isinstance(order, o.Scan) and self._battle.ships[order.target].last_seen
        if seeks or isinstance(order, o.Jam | o.Predict):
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
