"""Movement: each likely course, played on through the other helms' replies to the win chance."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.routine import helm
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.objectives import is_leaving
from bridge.battle.orders import Order, Spool
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle
from bridge.core.errors import Refused
from bridge.core.pace import breathe

from . import work

Line = tuple[Order, ...]
# How much more or less than the commander it minds being hit, with that view's share of the list.
_OUTLOOKS = ((1.0, 0.55), (4.0, 0.25), (0.25, 0.2))
_MOST_COURSES = 24
# Fewer than this are all taken from the commander's own view.
_ROOM_FOR_OUTLOOKS = 4
_WITH_A_STANCE = 3


def at_the_helm(battle: Battle) -> BattleDecision | None:
    if battle.outcome or battle.pending or battle.phase != "movement":
        return None
    return BattleDecision(battle, "movement", battle.up, battle.ships[battle.up].side)


def is_steering(battle: Battle, ship: str) -> bool:
    return not battle.outcome and (battle.phase, battle.up) == ("movement", ship)


def give(battle: Battle, orders: Iterable[Order]) -> list[Order]:
    """Those that could be given. Terrain may wreck a ship on the way, or a cloak mislead one."""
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


def steer(battle: Battle, course: Sequence[Order], *, brace: bool = True) -> Line:
    """The ship that is up steers, recharges what will be shot at, and ends. Returns its orders."""
    key = battle.up
    given = give(battle, course)
    while (decision := at_the_helm(battle)) and decision.actor == key:
        ship = battle.ships[key]
        recharge = Commander(decision).brace() if brace and ship.speech_dice else None
        given.append(recharge or end_phase(ship, "movement"))
        engine.apply(battle, given[-1])
    return tuple(given)


def by_the_book(decision: BattleDecision) -> Line:
    """The commander's whole course."""
    battle = decision.battle
    cloaked = any(ship.last_seen for ship in battle.ships.values())
    course = Commander(unspoiled(decision) if cloaked else decision).course()
    if course and isinstance(course[-1], Spool):
        give(battle := battle.copy(), course)
        return (*course, *by_the_book(evolve(decision, battle=battle)))
    return tuple(course)


def shortlist(decision: BattleDecision, count: int) -> list[Line]:
    """About so many courses that the exact odds of this turn's fire speak for."""
    if count <= 1:
        return [by_the_book(decision)]
    commander = Commander(decision)
    battle, ship, budget = decision.battle, commander.ship, commander.steering_budget()
    found: list[Line] = []
    if commander.aims.fleeing and (first := commander.course()) and isinstance(first[-1], Spool):
        give(spooled := battle.copy(), first)
        onward = shortlist(evolve(decision, battle=spooled), count - count // 4)
        found, count = (
            [(*first, *course) for course in onward],
            count // 4 * (not is_leaving(battle, ship)),
        )
    # A scenario or a signal has said how much it is to mind being hit.
    if bound := ship.stance != "balanced":
        count = min(count, _WITH_A_STANCE)
    for care, share in ((1.0, 1.0),) if bound or count < _ROOM_FOR_OUTLOOKS else _OUTLOOKS:
        if wanted := round(share * min(count, _MOST_COURSES)):
            breathe()
            aims = evolve(commander.aims, care=care * commander.aims.care)
            courses = helm.best_courses(battle, ship, budget, commander.style, aims, wanted)
            found += [tuple(commander.on_foot(course)) for course in courses]
    return list(dict.fromkeys(found))


def _position(battle: Battle) -> object:
    """All that a Movement can change and that still matters."""
    most, moving = battle.rules.action_limit, battle.phase == "movement"
    ships = [
        (
            *helm.spot(ship),
            ship.maneuvers
            if moving and (key == battle.up or key in battle.queue)
            else min(most, ship.maneuvers),
            *ship.boxes.values(),
            len(ship.speech_dice),
            ship.spooled,
            ship.tally.inspired,
            ship.tally.scraped,
        )
        for key, ship in battle.ships.items()
    ]
    return battle.phase, battle.up, battle.queue, battle.terrain, *ships


class Steering:
    """One ship's search of a turn's Movement, in which every other helm steers by the book."""

    def __init__(self, actor: str, side: str) -> None:
        self._actor, self._side = actor, side
        self._chances: dict[object, float] = {}

    def courses(self, decision: BattleDecision, budget: float) -> list[Line]:
        """As many as the budget will pay for, the commander's first."""
        battle = decision.battle
        later = [battle.ships[key] for key in battle.queue]
        each = work.of_a_chance(battle) + sum([work.of_a_helm(battle, ship) for ship in later])
        return shortlist(decision, int(budget / each))

    def chance(self, battle: Battle, course: Sequence[Order], *, brace: bool = True) -> float:
        steer(battle := battle.copy(), course, brace=brace)
        return self.played_on(battle, 0)

    def played_on(self, battle: Battle, budget: float) -> float:
        """The win chance once Movement is over. It changes the battle."""
        passed = []
        while (position := _position(battle)) not in self._chances:
            passed.append(position)
            breathe()
            if (decision := at_the_helm(battle)) is None:
                self._chances[position] = win_chance(battle, self._side)
                break
            if decision.actor == self._actor:
                chances = [self.chance(battle, each) for each in self.courses(decision, budget)]
                self._chances[position] = max(chances)
                break
            steer(battle, by_the_book(decision))
        found = self._chances[position]
        self._chances.update(dict.fromkeys(passed, found))
        return found
