"""Movement: each likely course, played on through the other helms' replies to the win chance."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.routine import helm
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.places import places_for
from bridge.ai.routine.task_work import is_required
from bridge.battle.orders import Move, Order, Spool
from bridge.battle.rules import crew, engine
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle
from bridge.core.cancellation import yield_or_cancel
from bridge.core.errors import Refused

from . import work_budget

Line = tuple[Order, ...]
# Courses are listed at several levels of care about being hit: each as a multiple of the
# commander's, with its share of the list.
_CARE_LEVELS = ((1.0, 0.55), (4.0, 0.25), (0.25, 0.2))
_MOST_COURSES = 24
# Fewer than this are all listed at the commander's own level.
_FEWEST_FOR_CARE_LEVELS = 4
_MOST_WITH_A_STANCE = 3


def rater_for(decision: BattleDecision) -> Callable[[Battle], float]:
    """Return the deciding side's win chance, for the positions that follow from a decision."""
    battle = decision.battle
    # What an optional task brings is as a rule a secret, so a search that does it finds nothing.
    optional = [
        task.name
        for task in battle.tasks
        if task.state == "open" and not any(is_required(battle, s, task) for s in task.sides)
    ]
    return partial(win_chance, side=decision.side, unpaid=optional)


def movement_decision(battle: Battle) -> BattleDecision | None:
    """Return the Movement decision that the battle waits for, or None if it waits for no such."""
    if battle.outcome or battle.pending or battle.phase != "movement":
        return None
    return BattleDecision(battle, "movement", battle.up, battle.ships[battle.up].side)


def is_steering(battle: Battle, ship: str) -> bool:
    """Return whether it is this ship's turn in Movement."""
    return not battle.outcome and (battle.phase, battle.up) == ("movement", ship)


def apply_course(battle: Battle, orders: Iterable[Order]) -> list[Order]:
    """Apply the steering ship's orders in place, and return those that could be given.

    Terrain may wreck a ship on the way, or a cloak mislead one.
    """
    key, given = battle.up, []
    for order in orders:
        if not is_steering(battle, key):
            break
        try:
            engine.apply(battle, order)
        except Refused:
            break
        given.append(order)
    return given


def play_movement(battle: Battle, course: Sequence[Order], *, recharge_first: bool = True) -> Line:
    """Play the steering ship's whole Movement in place, and return its orders.

    It follows the course, with `recharge_first` recharges what will be shot at, and ends the phase.
    """
    key = battle.up
    given = apply_course(battle, course)
    while (decision := movement_decision(battle)) and decision.actor == key:
        ship = battle.ships[key]
        recharge = (
            Commander(decision).recharge_before_fire()
            if recharge_first and ship.speech_dice
            else None
        )
        given.append(recharge or end_phase(ship, "movement"))
        engine.apply(battle, given[-1])
    return tuple(given)


def _is_only_a_start(battle: Battle, last: Order) -> bool:
    """Return whether the commander plans the rest of a course only after this order."""
    return isinstance(last, Spool) or (
        isinstance(last, Move) and battle.ships[last.target].is_object
    )


def commanders_course(decision: BattleDecision) -> Line:
    """Return the commander's whole course, with any spooling and any moves of objects."""
    battle = decision.battle
    cloaked = any(ship.last_seen for ship in battle.ships.values())
    course = Commander(as_known_to_side(decision) if cloaked else decision).course()
    if course and _is_only_a_start(battle, course[-1]):
        given = apply_course(battle := battle.copy(), course)
        if battle.pending or not is_steering(battle, decision.actor) or given != course:
            return tuple(course)
        return (*course, *commanders_course(evolve(decision, battle=battle)))
    return tuple(course)


def after_replies(battle: Battle, ship: str) -> Battle:
    """Return a copy in which this ship has stopped, and the later helms steer as the commander."""
    battle = battle.copy()
    while decision := movement_decision(battle):
        play_movement(battle, () if decision.actor == ship else commanders_course(decision))
    return battle


def shortlist(decision: BattleDecision, count: int) -> list[Line]:
    """Return about `count` courses that do well by this turn's fire, the commander's first."""
    if count <= 1:
        return [commanders_course(decision)]
    commander = Commander(decision)
    battle, ship, budget = decision.battle, commander.ship, commander.steering_budget()
    if commander.intent.at_peace or not battle.enemies(ship):
        return [commanders_course(decision)]
    # The win chance can underrate a turn of spooling, so a runner's courses all begin with it.
    if commander.intent.fleeing and (first := commander.course()) and isinstance(first[-1], Spool):
        apply_course(spooled := battle.copy(), first)
        return [(*first, *course) for course in shortlist(evolve(decision, battle=spooled), count)]
    found: list[Line] = []
    # A scenario or a signal has said how much it is to mind being hit.
    if bound := ship.stance != "balanced":
        count = min(count, _MOST_WITH_A_STANCE)
    for care, share in ((1.0, 1.0),) if bound or count < _FEWEST_FOR_CARE_LEVELS else _CARE_LEVELS:
        if wanted := round(share * min(count, _MOST_COURSES)):
            yield_or_cancel()
            intent = evolve(commander.intent, care=care * commander.intent.care)
            courses = helm.best_courses(battle, ship, budget, commander.style, intent, wanted)
            found += [tuple(commander.after_standing_up(course)) for course in courses]
    if commander.intent.twists:
        found = [commanders_course(decision), *found, *_courses_for_guns_alone(commander, count)]
    return list(dict.fromkeys(found))


def _courses_for_guns_alone(commander: Commander, count: int) -> list[Line]:
    """Return a few courses that ignore tasks and warnings, in case the commander overrates them."""
    battle, ship, intent = commander.battle, commander.ship, commander.intent
    if count < _FEWEST_FOR_CARE_LEVELS or places_for(battle, ship, intent) is None:
        return []
    budget, wanted = commander.steering_budget(), min(count, _MOST_COURSES) // 4
    courses = helm.best_courses(
        battle, ship, budget, commander.style, evolve(intent, twists=False), wanted
    )
    return [tuple(commander.after_standing_up(course)) for course in courses]


def _position_key(battle: Battle) -> object:
    """Return a cache key of all that a Movement can change and that still matters."""
    moving = battle.phase == "movement"
    ships = [
        (
            *helm.spot(ship),
            ship.maneuvers
            if moving and (key == battle.up or key in battle.queue)
            else min(crew.ship_actions(battle, ship), ship.maneuvers),
            *ship.boxes.values(),
            len(ship.speech_dice),
            ship.spooled,
            ship.tally.inspired,
            ship.tally.scraped,
            ship.marks,
        )
        for key, ship in battle.ships.items()
    ]
    set_off = battle.delayed, *battle.trigger_uses.items()
    return battle.phase, battle.up, battle.queue, battle.terrain, set_off, *ships


class CourseSearch:
    """Rates one ship's courses by the win chance, with other helms steering as the commander."""

    def __init__(self, decision: BattleDecision) -> None:
        self._actor, self._rate = decision.actor, rater_for(decision)
        self._chances: dict[object, float] = {}

    def courses(self, decision: BattleDecision, budget: float) -> list[Line]:
        """Return as many courses to try as the budget of work pays for, the commander's first."""
        battle = decision.battle
        later = [battle.ships[key] for key in battle.queue]
        each = work_budget.win_chance_cost(battle) + sum(
            [work_budget.steering_cost(battle, ship) for ship in later]
        )
        return shortlist(decision, int(budget / each))

    def chance(
        self, battle: Battle, course: Sequence[Order], *, recharge_first: bool = True
    ) -> float:
        """Return the win chance after this course and the rest of the turn's Movement."""
        play_movement(battle := battle.copy(), course, recharge_first=recharge_first)
        return self.play_to_end(battle, 0)

    def play_to_end(self, battle: Battle, budget: float) -> float:
        """Play the battle's Movement to its end in place, and return the win chance there.

        When this ship's own turn comes, it takes the best course that the budget finds.
        """
        passed = []
        while (position := _position_key(battle)) not in self._chances:
            passed.append(position)
            yield_or_cancel()
            if (decision := movement_decision(battle)) is None:
                self._chances[position] = self._rate(battle)
                break
            if decision.actor == self._actor:
                chances = [self.chance(battle, each) for each in self.courses(decision, budget)]
                self._chances[position] = max(chances)
                break
            play_movement(battle, commanders_course(decision))
        found = self._chances[position]
        self._chances.update(dict.fromkeys(passed, found))
        return found
