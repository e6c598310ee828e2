"""Choosing a course: the ship's fire against the enemy's, after the enemy's best reply."""

from collections.abc import Iterable
from itertools import chain

from bridge.battle.orders import Move, Order, Turn
from bridge.battle.rules import crew, initiative, marks, movement
from bridge.battle.state import Battle, Ship

from . import firepower, postures
from .firepower import VOLLEY, VolleyTable
from .ground import Chart, Reach, is_uneven
from .objectives import Aims
from .postures import Plan, Spot, posture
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


def reach(battle: Battle, ship: Ship, other: Ship) -> Reach:
    own, forced = [
        None if movement.why_not_movable(battle, ship, it) else movement.cost(battle, ship, it)
        for it in (ship, other)
    ]
    return own, forced


def spooling(battle: Battle, ship: Ship) -> bool:
    """Whether the ship has spooled so lately that it may be about to jump."""
    return bool(ship.spooled) and ship.spooled[-1] >= battle.turn - 1


def can_steer(ship: Ship) -> bool:
    helm = ship.officers[crew.holder(ship, "helm")]
    return (not helm.prone or helm.courage > 0) and not helm.away


def clearance(ours: int) -> float:
    """How clear of the enemy a posture is: mostly by being in jump range, a little by each band."""
    distance = ours >> 2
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
    course = _courses(battle, ship, budget, style, aims, 1, onward=False)[0]
    # Checking each plan costs more than thinking again in the rare case.
    if any(retraces(ship, order) for order in course):
        return best_courses(battle, ship, budget, style, aims, 1)[0]
    return course


def best_courses(
    battle: Battle, ship: Ship, budget: int, style: Style, aims: Aims, count: int
) -> list[list[Order]]:
    """So many of the best that end in different postures, best first."""
    return _courses(battle, ship, budget, style, aims, count, onward=bool(ship.tally.steered))


def _courses(
    battle: Battle, ship: Ship, budget: int, style: Style, aims: Aims, count: int, *, onward: bool
) -> list[list[Order]]:
    enemies = battle.enemies(ship)
    if not enemies:
        return [[]]
    alone = len(battle.ships) == 2
    mine = {enemy.id: firepower.table(battle, ship, enemy) for enemy in enemies}
    theirs = {enemy.id: firepower.table(battle, enemy, ship) for enemy in enemies}
    arms = firepower.armament(battle, ship)
    gaps, volley = firepower.nearest_ideal(arms), min(VOLLEY, battle.rules.action_limit)
    caution = aims.caution_on(battle.turn)
    if arms and aims.care <= 1:
        budget = min(budget, _spare(ship))
    # What a plan must beat to be kept.
    best = -1e9
    kept: dict[tuple[str, int], tuple[float, Plan]] = {}
    first = initiative.turn_order(battle, "action")[0] == ship.id
    for enemy in enemies:
        fire, threat, priority = mine[enemy.id], theirs[enemy.id], aims.priority(enemy)
        answers = style.foresight and enemy.id in battle.queue and can_steer(enemy)
        answers = answers and not ship.last_seen
        their_budget = (
            min(_MOST_MANEUVERS, movement.budget(battle, enemy), _spare(enemy)) if answers else 0
        )
        their_reach = reach(battle, enemy, ship) if answers else (None, None)
        their_shots = [min(volley, enemy.maneuvers - cost) for cost in range(their_budget + 1)]
        fleet = None if alone else _Fleet(battle, ship, enemy, mine, theirs, aims, caution)
        most = min(budget, _MOST_MANEUVERS if alone else _FLEET_MANEUVERS)
        clear, wary = getaway(battle, ship, enemy, aims), caution / priority
        outcomes: dict[tuple[int, int], float] = {}
        # The posture that answered the last plan best will most likely answer the next one too.
        refutation: Plan | None = None
        start = spot(ship), spot(enemy), most, *reach(battle, ship, enemy)
        ground = (
            Chart(battle, ship, enemy, caution, priority)
            if is_uneven(battle, ship, enemy)
            else None
        )
        plans: Iterable[Plan]
        if ground:
            plans = ground.plans(*start[:2], min(most, _FLEET_MANEUVERS), start[3:])
        elif alone and not onward:
            plans = postures.by_posture(*start).values()
        else:
            plans = postures.plans(*start)
        if onward:
            plans = [p for p in plans if not any(retraces(ship, s) for s in steps(ship, enemy, p))]
        still_is_a_bound = alone and not (ground or clear)
        for plan in plans:
            if ground:
                fire, threat = ground.tables(plan.mine, plan.theirs)
            shots = min(volley, ship.maneuvers - plan.cost)
            worth = _NEXT_TURN * fire[plan.ours][VOLLEY][0] - _THRIFT * plan.cost
            worth -= _CLOSING * gaps[plan.ours >> 2]
            if still_is_a_bound:
                # The enemy can always stay put, and most plans are no good even if it does.
                ours, answer = fire[plan.ours][shots], threat[plan.reverse][their_shots[0]]
                if worth + firepower.exchange(ours, answer, first, wary) < best - _ROUNDING:
                    continue
            elsewhere = 0.0
            if fleet:
                beside, elsewhere = fleet.rate(plan, shots)
                worth += beside
            # In a fleet many plans share a posture, and the reply is searched once for them all.
            worst = (
                outcomes.get((plan.ours, shots)) if fleet and not (elsewhere or ground) else None
            )
            if worst is None:
                worst = 1e9
                floor = best - worth if alone or elsewhere or ground else -1e9
                replies: Iterable[Plan]
                if ground:
                    spent = min(their_budget, _FLEET_MANEUVERS)
                    replies = ground.replies(plan, spent, their_reach, refutation)
                else:
                    ends = postures.by_posture(plan.theirs, plan.mine, their_budget, *their_reach)
                    likely = refutation and ends.get(refutation.ours)
                    replies = chain((likely,), ends.values()) if likely else ends.values()
                for reply in replies:
                    if ground:
                        fire, threat = ground.tables(reply.theirs, reply.mine)
                    ours = fire[reply.reverse][shots]
                    answer = threat[reply.ours][their_shots[reply.cost]]
                    if alone:
                        net = firepower.exchange(ours, answer, first, wary)
                    else:
                        net = max(priority * ours[0], elsewhere) - caution * answer[0]
                    if clear:
                        net += clear * clearance(reply.ours)
                    if ground:
                        net += ground.on_the_way(plan, reply) / (priority if alone else 1)
                    if net < worst:
                        worst, refutation = net, reply
                        if worst <= floor:
                            break
                if not elsewhere:
                    outcomes[plan.ours, shots] = worst
            worth += worst
            if worth > best and worth > kept.get((enemy.id, plan.ours), (best,))[0]:
                kept[enemy.id, plan.ours] = worth, plan
                if len(kept) > count:
                    del kept[min(kept, key=lambda key: kept[key][0])]
                if len(kept) == count:
                    best = min(kept.values())[0]
    ranked = sorted(kept.items(), key=lambda entry: -entry[1][0])
    return [steps(ship, battle.ships[key], plan) for (key, _), (_, plan) in ranked]


class _Fleet:
    """What a plan means for everyone but the ship and the enemy that it is moving."""

    # A ship's fire is spread over its foes, so each feels only a part of it.
    _SHARE = 0.5

    def __init__(
        self,
        battle: Battle,
        ship: Ship,
        enemy: Ship,
        mine: dict[str, VolleyTable],
        theirs: dict[str, VolleyTable],
        aims: Aims,
        caution: float,
    ) -> None:
        self._aims, self._caution, self._mine, self._theirs = aims, caution, mine, theirs
        self._enemy = enemy
        self._others = [other for other in battle.enemies(ship) if other is not enemy]
        self._clear = {other.id: getaway(battle, ship, other, aims) for other in self._others}
        self._friends = [
            (friend, firepower.table(battle, friend, enemy), firepower.table(battle, enemy, friend))
            for friend in battle.enemies(enemy)
            if friend is not ship and not battle.opposed(friend.side, ship.side)
        ]
        self._at_mine: dict[tuple[Spot, int], tuple[float, float]] = {}
        self._at_theirs: dict[Spot, float] = {}

    def rate(self, plan: Plan, shots: int) -> tuple[float, float]:
        """The plan's worth to the fleet, and the best volley that it leaves at another enemy."""
        if (plan.mine, shots) not in self._at_mine:
            self._at_mine[plan.mine, shots] = self._standing_at(plan.mine, shots)
        if plan.theirs not in self._at_theirs:
            self._at_theirs[plan.theirs] = self._enemy_at(plan.theirs) - self._enemy_at(
                spot(self._enemy)
            )
        worth, elsewhere = self._at_mine[plan.mine, shots]
        # The threat of the moved enemy is counted by the caller in full, whichever it is.
        return worth + self._at_theirs[plan.theirs], elsewhere

    def _standing_at(self, here: Spot, shots: int) -> tuple[float, float]:
        worth = elsewhere = 0.0
        for other in self._others:
            ours = posture(here, spot(other))
            elsewhere = max(
                elsewhere, self._aims.priority(other) * self._mine[other.id][ours][shots][0]
            )
            worth -= self._caution * self._theirs[other.id][posture(spot(other), here)][VOLLEY][0]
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
