"""Choosing a course: the ship's fire against the enemy's, after the enemy's best reply."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import inf
from operator import itemgetter

from bridge.battle.orders import Move, Order, Turn
from bridge.battle.rules import crew, helm_orders, initiative, marks, movement, weapons
from bridge.battle.state import Battle, Ship

from . import firepower, objects, postures
from .firepower import VOLLEY_SHOTS, net_value
from .objectives import Intent
from .places import Places, places_for
from .postures import MoveCosts, Plan, Posture, Spot, posture
from .shared_orders import shared
from .style import Style
from .terrain_map import TerrainMap, terrain_matters

# Small enough only to break ties: toward a useful range, and toward next turn's shots.
_OFF_RANGE_COST = 0.05
_NEXT_TURN_WEIGHT = 0.05
_MANEUVER_COST = 0.001
_KEPT_MANEUVER_VALUE = 0.6
_ROUNDING = 1e-9
# What being in jump range is worth, in boxes, in the turn of the jump.
_ESCAPE_VALUE = 25.0
# Keeping an enemy from jumping wins only another turn, so the guns still count for much.
_STOP_ESCAPE_VALUE = 9.0
_CLEARANCE_PER_BAND = 0.05
_URGENCY_BEFORE_JUMP = 0.3
_URGENCY_IF_UNABLE = 0.7
# More Maneuvers than this reach nothing new that is worth the search.
_MOST_MANEUVERS = 8
_FLEET_MANEUVERS = 5


def spot(ship: Ship) -> Spot:
    """Return a ship's band and facing."""
    return ship.band, ship.facing


def move_costs(battle: Battle, ship: Ship, other: Ship) -> MoveCosts:
    """Return the Maneuvers that a ship's helm pays to move its own ship, and to move the other."""
    return _move_cost(battle, ship, ship), _move_cost(battle, ship, other)


def _move_cost(battle: Battle, ship: Ship, moved: Ship) -> int | None:
    """Return the Maneuvers that a ship pays to move or turn `moved`, or None if it cannot."""
    refused = movement.why_not_movable(battle, ship, moved)
    return None if refused else movement.cost(battle, ship, moved)


def is_spooling(battle: Battle, ship: Ship) -> bool:
    """Return whether a ship has spooled so lately that it may be about to jump."""
    return bool(ship.spooled) and ship.spooled[-1] >= battle.turn - 1


def can_steer(ship: Ship) -> bool:
    """Return whether a ship's helm is aboard, and on their feet or has the Courage to stand."""
    helm = ship.officers[crew.holder(ship, "helm")]
    return (not helm.prone or helm.courage > 0) and not helm.away


def clearance(posture: Posture) -> float:
    """Rate a posture for jumping: 1 if the enemy is far enough away, and a little for each band."""
    distance = posture.distance
    return (distance >= movement.JUMP_RANGE) + _CLEARANCE_PER_BAND * min(
        distance, movement.JUMP_RANGE + 2
    )


def _jump_urgency(battle: Battle, runner: Ship) -> float:
    """Return how much a fleeing ship's range matters: 1 in the turn of its jump, or less."""
    if battle.turn - 1 not in runner.spooled:
        return _URGENCY_BEFORE_JUMP
    return _URGENCY_IF_UNABLE if marks.forbidding(battle, runner, "withdraw") else 1.0


def clearance_value(battle: Battle, ship: Ship, enemy: Ship, intent: Intent) -> float:
    """Return the value of being clear of this enemy, which is negative if it must not escape."""
    value = _ESCAPE_VALUE * _jump_urgency(battle, ship) if intent.fleeing else 0.0
    if enemy.id in intent.must_not_escape and is_spooling(battle, enemy):
        value -= _STOP_ESCAPE_VALUE * _jump_urgency(battle, enemy)
    return value


def kept_maneuver_value(battle: Battle, ship: Ship, style: Style) -> float:
    """Return what each Maneuver is worth that is kept for an Evade or a Line up."""
    able = style.helm_acts and not helm_orders.why_no_order(battle, ship) and can_steer(ship)
    # A slowed ship seldom has any of its Movement left for them.
    return _KEPT_MANEUVER_VALUE if able and not movement.limit(battle, ship) else 0.0


def _spare_maneuvers(ship: Ship) -> int:
    """Return the Maneuvers that are free for moving. A ship with weapons keeps one for a shot."""
    return max(0, ship.maneuvers - bool(ship.spec.weapons))


def is_retracing(ship: Ship, order: Order) -> bool:
    """Return whether an order would take back a move or a turn of this Movement."""
    if isinstance(order, Move):
        return (order.target, -order.step) in ship.tally.steered
    return isinstance(order, Turn) and (order.target, 0) in ship.tally.steered


def best_course(
    battle: Battle, ship: Ship, budget: int, style: Style, intent: Intent
) -> list[Order]:
    """Return the orders of the best course within a budget of Maneuvers."""
    course = _courses(battle, ship, budget, style, intent, 1, no_retracing=False)[0]
    # Checking each plan costs more than thinking again in the rare case.
    if ship.tally.steered and any(is_retracing(ship, order) for order in course):
        return best_courses(battle, ship, budget, style, intent, 1)[0]
    return course


def best_courses(
    battle: Battle, ship: Ship, budget: int, style: Style, intent: Intent, count: int
) -> list[list[Order]]:
    """Return up to `count` of the best courses that end in different postures, best first."""
    steered = bool(ship.tally.steered)
    return _courses(battle, ship, budget, style, intent, count, no_retracing=steered)


def _courses(
    battle: Battle,
    ship: Ship,
    budget: int,
    style: Style,
    intent: Intent,
    count: int,
    *,
    no_retracing: bool,
) -> list[list[Order]]:
    """Rate the plans against each enemy in turn, and return the orders of the best `count`."""
    enemies = battle.enemies(ship)
    if not enemies:
        return [[]]
    places = places_for(battle, ship, intent)
    spare = _spare_maneuvers(ship)
    if budget > spare and intent.care <= 1 and not places and weapons.ready(battle, ship):
        budget = spare
    if not budget:
        return [[]]
    situation = _Situation(battle, ship, enemies, intent, places, style)
    shortlist = _Shortlist(count)
    for enemy in enemies:
        search = _PlanSearch(situation, enemy, expects_reply=style.foresight)
        for plan in search.plans(budget, no_retracing=no_retracing):
            if (value := search.rate(plan, shortlist.floor)) > shortlist.floor:
                shortlist.add(enemy.id, plan, value)
    return [orders_for(ship, battle.ships[enemy], plan) for enemy, plan in shortlist.best_first()]


@lru_cache(maxsize=256)
def _shots_left(maneuvers: int, most: int) -> tuple[int, ...]:
    """Return the shots that a ship can still pay for after spending 0, 1, 2... Maneuvers."""
    return tuple([min(most, maneuvers - spent) for spent in range(maneuvers + 1)])


class _Shortlist:
    """The best plans found so far, with at most one for each enemy and posture."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[tuple[str, Posture], tuple[float, Plan]] = {}
        # The value that a plan must beat to be added.
        self.floor = -inf

    def add(self, enemy: str, plan: Plan, value: float) -> None:
        """Keep a plan that beats the floor, unless one as good ends in its posture."""
        kept, key = self._kept, (enemy, plan.posture)
        if self._size == 1:
            self._kept, self.floor = {key: (value, plan)}, value
            return
        if key in kept and value <= kept[key][0]:
            return
        kept[key] = value, plan
        if len(kept) > self._size:
            del kept[min(kept, key=lambda key: kept[key][0])]
        if len(kept) == self._size:
            self.floor = min(kept.values(), key=itemgetter(0))[0]

    def best_first(self) -> list[tuple[str, Plan]]:
        """Return the plans from the best down, each with the id of the enemy that it is against."""
        ranked = sorted(self._kept.items(), key=lambda entry: -entry[1][0])
        return [(enemy, plan) for (enemy, _), (_, plan) in ranked]


class _Situation:
    """The facts about the steering ship that the searches against all of its enemies share."""

    def __init__(
        self,
        battle: Battle,
        ship: Ship,
        enemies: list[Ship],
        intent: Intent,
        places: Places | None,
        style: Style,
    ) -> None:
        self.battle, self.ship, self.intent, self.places = battle, ship, intent, places
        # By enemy: the ship's volleys at it, and its volleys at the ship.
        self.fire = {enemy.id: firepower.volley_table(battle, ship, enemy) for enemy in enemies}
        self.threat = {enemy.id: firepower.volley_table(battle, enemy, ship) for enemy in enemies}
        self.bands_off_ideal = firepower.bands_off_ideal(firepower.armament(battle, ship))
        self.caution = intent.caution_on(battle.turn)
        self.fires_first = initiative.turn_order(battle, "action")[0] == ship.id
        self.extra_shots = firepower.extra_shots(battle, ship)
        self.kept_value = kept_maneuver_value(battle, ship, style)


class _PlanSearch:
    """Lists and rates the ways to place a ship and one enemy, by minimax one reply deep.

    A plan's value is this turn's exchange of fire after the enemy's best reply, with small terms
    that break ties. `_FleetEffects` adds what the plan means for a fleet's other ships, and in
    terrain `TerrainMap` supplies the moves, the volleys and the harm on the way. `Places` adds what
    tasks, warnings and triggers make of each band. A plan is given up as soon as one reply shows
    that it cannot make the shortlist.
    """

    def __init__(self, situation: _Situation, enemy: Ship, *, expects_reply: bool) -> None:
        battle, ship, intent = situation.battle, situation.ship, situation.intent
        self._situation, self._ship, self._enemy = situation, ship, enemy
        self._tables = situation.fire[enemy.id], situation.threat[enemy.id]
        self._priority = intent.priority(enemy)
        # A duel's values are not scaled by the enemy's priority, so caution is scaled down instead.
        self._duel_caution = situation.caution / self._priority
        self._clearance_value = clearance_value(battle, ship, enemy, intent)
        self._fleet = None if len(battle.ships) == 2 else _FleetEffects(situation, enemy)
        self._terrain = None
        places = situation.places
        # The value of the ship's journey and of the enemy's, by the bands after each Movement.
        self._journeys = (places.journeys(ship), places.journeys(enemy)) if places else None
        self._push_value = places.pushing(enemy) if places else 0.0
        self._has_terrain = terrain_matters(battle, ship, enemy)
        if places or self._has_terrain:
            self._terrain = TerrainMap(battle, ship, enemy, situation.caution, self._priority)
        self._only_fire_counts = not (self._fleet or self._terrain or self._clearance_value)

        self._reply_budget = 0
        self._reply_costs: MoveCosts = None, None
        if expects_reply and enemy.id in battle.queue and can_steer(enemy) and not ship.last_seen:
            self._reply_budget = min(
                _MOST_MANEUVERS, movement.budget(battle, enemy), _spare_maneuvers(enemy)
            )
            self._reply_costs = move_costs(battle, enemy, ship)
        # The shots that each ship has left, by the Maneuvers that it spends on moving.
        self._our_shots = _shots_left(ship.maneuvers, firepower.volley_shots(battle, ship))
        self._their_shots = _shots_left(enemy.maneuvers, firepower.volley_shots(battle, enemy))
        # The reply that answered the last plan best will most likely answer the next one too.
        self._last_best_reply: Plan | None = None
        self._shared_exchanges: dict[tuple[Posture, int], float] = {}

    def plans(self, budget: int, *, no_retracing: bool) -> Iterable[Plan]:
        """Return the plans to rate within a budget of Maneuvers, cheapest first."""
        ship, enemy = self._ship, self._enemy
        budget = min(budget, _FLEET_MANEUVERS if self._fleet or self._terrain else _MOST_MANEUVERS)
        start, costs = (spot(ship), spot(enemy)), move_costs(self._situation.battle, ship, enemy)
        plans: Iterable[Plan]
        if self._terrain:
            plans = self._terrain.plans(*start, budget, costs)
        elif self._fleet or no_retracing:
            plans = postures.plans(*start, budget, *costs)
        else:
            plans = postures.cheapest_plans(*start, budget, *costs).values()
        if no_retracing:
            return [
                p
                for p in plans
                if not any(is_retracing(ship, s) for s in orders_for(ship, enemy, p))
            ]
        return plans

    def rate(self, plan: Plan, floor: float) -> float:
        """Return a plan's value in boxes. A result of `floor` or less is only an upper bound."""
        situation, terrain, cost, posture = self._situation, self._terrain, plan.cost, plan.posture
        fire, threat = terrain.tables(plan.mine, plan.theirs) if terrain else self._tables
        volleys, shots = fire[posture], self._our_shots[cost]
        value = _NEXT_TURN_WEIGHT * volleys[VOLLEY_SHOTS][0] - _MANEUVER_COST * cost
        value -= _OFF_RANGE_COST * situation.bands_off_ideal[posture.distance]
        if situation.extra_shots:
            more = min(situation.extra_shots, self._ship.maneuvers - cost - shots)
            value += more * volleys[1][0]
        if situation.kept_value:
            kept = self._ship.maneuvers - cost - shots - situation.extra_shots
            value += situation.kept_value * max(0, min(kept, helm_orders.MOST_MANEUVERS))
        if self._only_fire_counts:
            # The enemy can always stay put, and most plans are no good even if it does.
            ours, answer = volleys[shots], threat[plan.reverse][self._their_shots[0]]
            at_best = value + net_value(ours, answer, situation.fires_first, self._duel_caution)
            if not self._reply_budget or at_best < floor - _ROUNDING:
                return at_best
        other_volley = 0.0
        if self._push_value and plan.theirs != spot(self._enemy):
            value += self._push_value
        if self._fleet:
            for_others, other_volley = self._fleet.rate(plan, shots)
            value += for_others
            if not (other_volley or terrain):
                return value + self._shared_exchange(plan, shots)
        return value + self._exchange_after_reply(plan, shots, other_volley, floor - value)

    def _shared_exchange(self, plan: Plan, shots: int) -> float:
        """Return `_exchange_after_reply`, searched once for a fleet's many plans of one posture."""
        key = plan.posture, shots
        if (value := self._shared_exchanges.get(key)) is None:
            value = self._shared_exchanges[key] = self._exchange_after_reply(plan, shots, 0.0, -inf)
        return value

    def _replies(self, plan: Plan) -> Iterable[Plan]:
        """Return the enemy's possible replies to a plan, the likeliest to be best first."""
        budget, costs, last = self._reply_budget, self._reply_costs, self._last_best_reply
        if self._terrain:
            return self._terrain.replies(plan, min(budget, _FLEET_MANEUVERS), costs, last)
        replies = postures.cheapest_plans(plan.theirs, plan.mine, budget, *costs)
        likely = last and replies.get(last.posture)
        return chain((likely,), replies.values()) if likely else replies.values()

    def _exchange_after_reply(
        self, plan: Plan, shots: int, other_volley: float, floor: float
    ) -> float:
        """Return the value of this turn's fire after the reply that is worst for the ship.

        The ship may fire `other_volley` at another enemy instead. The search stops at the first
        reply that leaves `floor` or less.
        """
        terrain, in_fleet, for_clearance = (
            self._terrain if self._has_terrain else None,
            self._fleet is not None,
            self._clearance_value,
        )
        fires_first, caution = self._situation.fires_first, self._situation.caution
        (fire, threat), their_shots, worst = self._tables, self._their_shots, inf
        for reply in self._replies(plan):
            if terrain:
                fire, threat = terrain.tables(reply.theirs, reply.mine)
            ours = fire[reply.reverse][shots]
            answer = threat[reply.posture][their_shots[reply.cost]]
            if in_fleet:
                net = max(self._priority * ours[0], other_volley) - caution * answer[0]
            else:
                net = net_value(ours, answer, fires_first, self._duel_caution)
            if for_clearance:
                net += for_clearance * clearance(reply.posture)
            if terrain and not terrain.is_harmless:
                net += terrain.harm_value(plan, reply) / (1 if in_fleet else self._priority)
            if journeys := self._journeys:
                net += journeys[0][plan.mine[0]][reply.theirs[0]]
                net += journeys[1][plan.theirs[0]][reply.mine[0]]
            if net < worst:
                worst, self._last_best_reply = net, reply
                if worst <= floor:
                    break
        return worst


class _FleetEffects:
    """Rates what a plan means for everyone but the ship and the enemy that it is moving."""

    # A ship's fire is spread over its foes, so each feels only a part of it.
    _SHARE = 0.5
    # How much more the fire at a ship or object that must live counts.
    _PROTECTED = 3

    def __init__(self, situation: _Situation, enemy: Ship) -> None:
        battle, ship, intent = situation.battle, situation.ship, situation.intent
        self._intent, self._caution = intent, situation.caution
        self._fire, self._threat = situation.fire, situation.threat
        self._others = [other for other in battle.enemies(ship) if other is not enemy]
        self._clear = {
            other.id: clearance_value(battle, ship, other, intent) for other in self._others
        }
        self._friends = [
            (
                friend,
                firepower.volley_table(battle, friend, enemy),
                firepower.volley_table(battle, enemy, friend),
            )
            for friend in battle.enemies(enemy)
            if friend is not ship and not battle.opposed(friend.side, ship.side)
        ]
        self._places = situation.places
        self._guarded = [
            (spot(thing), firepower.volley_table(battle, enemy, thing))
            for thing in (objects.to_guard(battle, ship, enemy) if intent.twists else ())
        ]
        self._at_mine: dict[tuple[Spot, int], tuple[float, float]] = {}
        self._at_theirs: dict[Spot, float] = {}
        self._as_it_is = self._for_friends(spot(enemy))

    def rate(self, plan: Plan, shots: int) -> tuple[float, float]:
        """Return a plan's value apart from that enemy's fire, and the best volley at another."""
        here, there = plan.mine, plan.theirs
        if (ours := self._at_mine.get((here, shots))) is None:
            ours = self._at_mine[here, shots] = self._against_others(here, shots)
        if (for_friends := self._at_theirs.get(there)) is None:
            for_friends = self._at_theirs[there] = self._for_friends(there) - self._as_it_is
        # The threat of the moved enemy is counted by the caller in full, whichever it is.
        return ours[0] + for_friends, ours[1]

    def _against_others(self, here: Spot, shots: int) -> tuple[float, float]:
        """Return a spot's value against the other enemies, and the best volley at one of them."""
        value, other_volley = 0.0, self._places.volley(here, shots) if self._places else 0.0
        for other in self._others:
            ours = posture(here, spot(other))
            other_volley = max(
                other_volley, self._intent.priority(other) * self._fire[other.id][ours][shots][0]
            )
            value -= (
                self._caution * self._threat[other.id][posture(spot(other), here)][VOLLEY_SHOTS][0]
            )
            value += self._clear[other.id] * clearance(ours)
        return value, other_volley

    def _for_friends(self, there: Spot) -> float:
        """Return the value to the ship's friends of the enemy being at a spot."""
        value = 0.0
        for friend, fire, threat in self._friends:
            care = self._PROTECTED if friend.id in self._intent.protected else 1
            value += fire[posture(spot(friend), there)][VOLLEY_SHOTS][0]
            value -= care * threat[posture(there, spot(friend))][VOLLEY_SHOTS][0]
        for at, threat in self._guarded:
            value -= self._PROTECTED * threat[posture(there, at)][VOLLEY_SHOTS][0]
        return self._SHARE * value


def orders_for(ship: Ship, enemy: Ship, plan: Plan) -> list[Order]:
    """Return the moves and turns that carry out a plan."""
    helm, orders = crew.holder(ship, "helm"), list[Order]()
    for moved, (band, facing) in ((ship, plan.mine), (enemy, plan.theirs)):
        step = 1 if band > moved.band else -1
        orders += [shared(Move, ship.id, helm, moved.id, step)] * abs(band - moved.band)
        if facing != moved.facing:
            orders.append(shared(Turn, ship.id, helm, moved.id))
    return orders
