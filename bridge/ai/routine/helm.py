"""Choosing a course: the ship's fire against the enemy's, after the enemy's best reply."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import inf
from operator import itemgetter

from bridge.battle.orders import Move, Order, Turn
from bridge.battle.rules import crew, initiative, marks, movement
from bridge.battle.state import Battle, Ship

from . import firepower, postures
from .firepower import VOLLEY, exchange
from .ground import Chart, is_uneven
from .objectives import Aims
from .postures import MoveCosts, Plan, Posture, Spot, posture
from .style import Style

# Small enough only to break ties: toward a useful range, and toward next turn's shots.
_CLOSING = 0.05
_NEXT_TURN = 0.05
_THRIFT = 0.001
_ROUNDING = 1e-9
_GETAWAY = 25.0
# Holding a runner back wins only another turn, so the guns still count for much.
_HOLD = 9.0
_MARGIN = 0.05
_HEAD_START = 0.3
_STRANDED = 0.7
# More Maneuvers than this reach nothing new that is worth the search.
_MOST_MANEUVERS = 8
_FLEET_MANEUVERS = 5


def spot(ship: Ship) -> Spot:
    return ship.band, ship.facing


def reach(battle: Battle, ship: Ship, other: Ship) -> MoveCosts:
    return _move_cost(battle, ship, ship), _move_cost(battle, ship, other)


def _move_cost(battle: Battle, ship: Ship, moved: Ship) -> int | None:
    """Return the Maneuvers that a ship pays to move or turn `moved`, or None if it cannot."""
    refused = movement.why_not_movable(battle, ship, moved)
    return None if refused else movement.cost(battle, ship, moved)


def spooling(battle: Battle, ship: Ship) -> bool:
    """Whether the ship has spooled so lately that it may be about to jump."""
    return bool(ship.spooled) and ship.spooled[-1] >= battle.turn - 1


def can_steer(ship: Ship) -> bool:
    helm = ship.officers[crew.holder(ship, "helm")]
    return (not helm.prone or helm.courage > 0) and not helm.away


def clearance(posture: Posture) -> float:
    """How clear of the enemy a posture is: mostly by being in jump range, a little by each band."""
    distance = posture.distance
    return (distance >= movement.JUMP_RANGE) + _MARGIN * min(distance, movement.JUMP_RANGE + 2)


def _urgency(battle: Battle, runner: Ship) -> float:
    """The weight of a runner's range: full in the turn of its jump, and less before."""
    if battle.turn - 1 not in runner.spooled:
        return _HEAD_START
    return _STRANDED if marks.forbidding(battle, runner, "withdraw") else 1.0


def getaway(battle: Battle, ship: Ship, enemy: Ship, aims: Aims) -> float:
    """What being clear of this enemy is worth: less than nothing if it must not get away."""
    worth = _GETAWAY * _urgency(battle, ship) if aims.fleeing else 0.0
    if enemy.id in aims.held and spooling(battle, enemy):
        worth -= _HOLD * _urgency(battle, enemy)
    return worth


def _spare(ship: Ship) -> int:
    """The Maneuvers free for moving. A ship with weapons keeps one for a shot."""
    return max(0, ship.maneuvers - bool(ship.spec.weapons))


def retraces(ship: Ship, order: Order) -> bool:
    """Whether an order would take back a move or a turn of this Movement."""
    if isinstance(order, Move):
        return (order.target, -order.step) in ship.tally.steered
    return isinstance(order, Turn) and (order.target, 0) in ship.tally.steered


def best_course(battle: Battle, ship: Ship, budget: int, style: Style, aims: Aims) -> list[Order]:
    """The orders of the best course within a budget of Maneuvers."""
    course = _courses(battle, ship, budget, style, aims, 1, no_retracing=False)[0]
    # Checking each plan costs more than thinking again in the rare case.
    if any(retraces(ship, order) for order in course):
        return best_courses(battle, ship, budget, style, aims, 1)[0]
    return course


def best_courses(
    battle: Battle, ship: Ship, budget: int, style: Style, aims: Aims, count: int
) -> list[list[Order]]:
    """So many of the best that end in different postures, best first."""
    steered = bool(ship.tally.steered)
    return _courses(battle, ship, budget, style, aims, count, no_retracing=steered)


def _courses(
    battle: Battle,
    ship: Ship,
    budget: int,
    style: Style,
    aims: Aims,
    count: int,
    *,
    no_retracing: bool,
) -> list[list[Order]]:
    """Rate the plans against each enemy in turn, and return the orders of the best `count`."""
    enemies = battle.enemies(ship)
    if not enemies:
        return [[]]
    situation = _Situation(battle, ship, enemies, aims)
    if situation.is_armed and aims.care <= 1:
        budget = min(budget, _spare(ship))
    shortlist = _Shortlist(count)
    for enemy in enemies:
        search = _PlanSearch(situation, enemy, expects_reply=style.foresight)
        for plan in search.plans(budget, no_retracing=no_retracing):
            if (value := search.rate(plan, shortlist.floor)) > shortlist.floor:
                shortlist.add(enemy.id, plan, value)
    return [steps(ship, battle.ships[enemy], plan) for enemy, plan in shortlist.best_first()]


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
        """Keep a plan unless one as good ends in its posture, and drop the worst if it is full."""
        kept, key = self._kept, (enemy, plan.posture)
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

    def __init__(self, battle: Battle, ship: Ship, enemies: list[Ship], aims: Aims) -> None:
        self.battle, self.ship, self.aims = battle, ship, aims
        # By enemy: the ship's volleys at it, and its volleys at the ship.
        self.fire = {enemy.id: firepower.table(battle, ship, enemy) for enemy in enemies}
        self.threat = {enemy.id: firepower.table(battle, enemy, ship) for enemy in enemies}
        arms = firepower.armament(battle, ship)
        self.is_armed, self.bands_off_ideal = bool(arms), firepower.nearest_ideal(arms)
        self.caution = aims.caution_on(battle.turn)
        self.fires_first = initiative.turn_order(battle, "action")[0] == ship.id


class _PlanSearch:
    """Lists and rates the ways to place a ship and one enemy, by minimax one reply deep.

    A plan's value is this turn's exchange of fire after the enemy's best reply, with small terms
    that break ties. In a fleet `_Fleet` adds what the plan means for the other ships, and in
    terrain `Chart` supplies the moves, the volleys and the harm on the way. A plan is given
    up as soon as one reply shows that it cannot make the shortlist.
    """

    def __init__(self, situation: _Situation, enemy: Ship, *, expects_reply: bool) -> None:
        battle, ship, aims = situation.battle, situation.ship, situation.aims
        self._situation, self._ship, self._enemy = situation, ship, enemy
        self._tables = situation.fire[enemy.id], situation.threat[enemy.id]
        self._priority = aims.priority(enemy)
        # A duel's values are not scaled by the enemy's priority, so caution is scaled down instead.
        self._duel_caution = situation.caution / self._priority
        self._getaway = getaway(battle, ship, enemy, aims)
        self._fleet = None if len(battle.ships) == 2 else _Fleet(situation, enemy)
        self._terrain = None
        if is_uneven(battle, ship, enemy):
            self._terrain = Chart(battle, ship, enemy, situation.caution, self._priority)
        self._only_fire_counts = not (self._fleet or self._terrain or self._getaway)

        self._reply_budget = 0
        self._reply_costs: MoveCosts = None, None
        if expects_reply and enemy.id in battle.queue and can_steer(enemy) and not ship.last_seen:
            self._reply_budget = min(_MOST_MANEUVERS, movement.budget(battle, enemy), _spare(enemy))
            self._reply_costs = reach(battle, enemy, ship)
        # The shots that each ship has left, by the Maneuvers that it spends on moving.
        most = min(VOLLEY, battle.rules.action_limit)
        self._our_shots = _shots_left(ship.maneuvers, most)
        self._their_shots = _shots_left(enemy.maneuvers, most)
        # The reply that answered the last plan best will most likely answer the next one too.
        self._last_best_reply: Plan | None = None
        self._shared_exchanges: dict[tuple[Posture, int], float] = {}

    def plans(self, budget: int, *, no_retracing: bool) -> Iterable[Plan]:
        """Return the plans to rate within a budget of Maneuvers, cheapest first."""
        ship, enemy = self._ship, self._enemy
        budget = min(budget, _FLEET_MANEUVERS if self._fleet or self._terrain else _MOST_MANEUVERS)
        start, costs = (spot(ship), spot(enemy)), reach(self._situation.battle, ship, enemy)
        plans: Iterable[Plan]
        if self._terrain:
            plans = self._terrain.plans(*start, budget, costs)
        elif self._fleet or no_retracing:
            plans = postures.plans(*start, budget, *costs)
        else:
            plans = postures.by_posture(*start, budget, *costs).values()
        if no_retracing:
            return [p for p in plans if not any(retraces(ship, s) for s in steps(ship, enemy, p))]
        return plans

    def rate(self, plan: Plan, floor: float) -> float:
        """Return a plan's value in boxes. A result of `floor` or less is only an upper bound."""
        situation, terrain, cost, posture = self._situation, self._terrain, plan.cost, plan.posture
        fire, threat = terrain.tables(plan.mine, plan.theirs) if terrain else self._tables
        volleys, shots = fire[posture], self._our_shots[cost]
        value = _NEXT_TURN * volleys[VOLLEY][0] - _THRIFT * cost
        value -= _CLOSING * situation.bands_off_ideal[posture.distance]
        if self._only_fire_counts:
            # The enemy can always stay put, and most plans are no good even if it does.
            ours, answer = volleys[shots], threat[plan.reverse][self._their_shots[0]]
            at_best = value + exchange(ours, answer, situation.fires_first, self._duel_caution)
            if at_best < floor - _ROUNDING:
                return at_best
        other_volley = 0.0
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
        replies = postures.by_posture(plan.theirs, plan.mine, budget, *costs)
        likely = last and replies.get(last.posture)
        return chain((likely,), replies.values()) if likely else replies.values()

    def _exchange_after_reply(
        self, plan: Plan, shots: int, other_volley: float, floor: float
    ) -> float:
        """Return the value of this turn's fire after the reply that is worst for the ship.

        The ship may fire `other_volley` at another enemy instead. The search stops at the first
        reply that leaves `floor` or less.
        """
        terrain, in_fleet, getaway = self._terrain, self._fleet is not None, self._getaway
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
                net = exchange(ours, answer, fires_first, self._duel_caution)
            if getaway:
                net += getaway * clearance(reply.posture)
            if terrain:
                net += terrain.on_the_way(plan, reply) / (1 if in_fleet else self._priority)
            if net < worst:
                worst, self._last_best_reply = net, reply
                if worst <= floor:
                    break
        return worst


class _Fleet:
    """What a plan means for everyone but the ship and the enemy that it is moving."""

    # A ship's fire is spread over its foes, so each feels only a part of it.
    _SHARE = 0.5

    def __init__(self, situation: _Situation, enemy: Ship) -> None:
        battle, ship, aims = situation.battle, situation.ship, situation.aims
        self._aims, self._caution = aims, situation.caution
        self._fire, self._threat = situation.fire, situation.threat
        self._others = [other for other in battle.enemies(ship) if other is not enemy]
        self._clear = {other.id: getaway(battle, ship, other, aims) for other in self._others}
        self._friends = [
            (friend, firepower.table(battle, friend, enemy), firepower.table(battle, enemy, friend))
            for friend in battle.enemies(enemy)
            if friend is not ship and not battle.opposed(friend.side, ship.side)
        ]
        self._at_mine: dict[tuple[Spot, int], tuple[float, float]] = {}
        self._at_theirs: dict[Spot, float] = {}
        self._as_it_is = self._enemy_at(spot(enemy))

    def rate(self, plan: Plan, shots: int) -> tuple[float, float]:
        """The plan's worth to the fleet, and the best volley that it leaves at another enemy."""
        here, there = plan.mine, plan.theirs
        if (ours := self._at_mine.get((here, shots))) is None:
            ours = self._at_mine[here, shots] = self._standing_at(here, shots)
        if (for_friends := self._at_theirs.get(there)) is None:
            for_friends = self._at_theirs[there] = self._enemy_at(there) - self._as_it_is
        # The threat of the moved enemy is counted by the caller in full, whichever it is.
        return ours[0] + for_friends, ours[1]

    def _standing_at(self, here: Spot, shots: int) -> tuple[float, float]:
        worth = elsewhere = 0.0
        for other in self._others:
            ours = posture(here, spot(other))
            elsewhere = max(
                elsewhere, self._aims.priority(other) * self._fire[other.id][ours][shots][0]
            )
            worth -= self._caution * self._threat[other.id][posture(spot(other), here)][VOLLEY][0]
            worth += self._clear[other.id] * clearance(ours)
        return worth, elsewhere

    def _enemy_at(self, there: Spot) -> float:
        worth = 0.0
        for friend, fire, threat in self._friends:
            care = 3 if friend.id in self._aims.charges else 1
            worth += fire[posture(spot(friend), there)][VOLLEY][0]
            worth -= care * threat[posture(there, spot(friend))][VOLLEY][0]
        return self._SHARE * worth


def steps(ship: Ship, enemy: Ship, plan: Plan) -> list[Order]:
    helm, orders = crew.holder(ship, "helm"), list[Order]()
    for moved, (band, facing) in ((ship, plan.mine), (enemy, plan.theirs)):
        step = 1 if band > moved.band else -1
        orders += [Move(ship.id, helm, moved.id, step)] * abs(band - moved.band)
        if facing != moved.facing:
            orders.append(Turn(ship.id, helm, moved.id))
    return orders
