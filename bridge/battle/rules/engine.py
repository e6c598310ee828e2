"""Running a battle: starting it, its current prompt, and applying an answer."""

from collections.abc import Iterator

from attrs import define, evolve

from bridge.battle.edits import Begin, Edit
from bridge.battle.events import BattleBegan
from bridge.battle.orders import NO_BOOST, Fire, Hail, Order, RollOrder, Speak, Trade
from bridge.battle.specs import Scenario
from bridge.battle.state import Battle, Blow, Rolling, Ship
from bridge.core import dice, limits
from bridge.core.dice import Part
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Over, Prompt, Roll
from bridge.core.records import GM, Answer, Event
from bridge.core.terms import HELPED_ROLLS

from . import arrivals, boosts, courage, desk, hail, rolls, turn, weapons
from .book import ORDERS, ROLLS, candidates
from .rule import DecisionKind
from .secrets import has_secrets, view


@define(eq=False)
class BattleDecision(Decision):
    """A decision that one ship has to make."""

    battle: Battle
    kind: DecisionKind
    actor: str
    side: str

    @property
    def key(self) -> str:
        return f"{self.battle.turn}/{self.actor}/{self.battle.ships[self.actor].tally.orders}"

    def legal(self) -> Iterator[Order]:
        ship = self.battle.ships[self.actor]
        rules = (rule for rule in ORDERS.values() if self.kind in rule.when and not rule.free_text)
        offered = candidates(self.battle, ship, rules, ship.officers)
        return (order for order in offered if self.why_not(order) is None)

    def why_not(self, order: Answer) -> str | None:
        if not isinstance(order, Order) or type(order) not in ORDERS:
            return "the battle is waiting for an order"
        rule, battle = ORDERS[type(order)], self.battle
        ship = battle.ships[self.actor]
        if order.ship != ship.id:
            return f"it is for {ship.name} to decide"
        if self.kind not in rule.when:
            return f"only in {' or '.join(rule.when).title()}"
        if order.officer not in ship.officers and self.kind != "intruders":
            return "there is no such officer"
        if reason := rule.why_not(battle, ship, order):
            return reason
        if isinstance(order, RollOrder) and order.boost is not NO_BOOST:
            if reason := boosts.why_not(battle, ship, order, rule.roll):
                return reason
            if pool_size(battle, order) > limits.POOL:
                return f"a pool is at most {limits.POOL} dice"
        return None


@define(eq=False)
class Muster(Decision):
    """The GM's decision while ships are being placed, before the fight begins."""

    battle: Battle
    kind: str = "muster"
    actor: str = ""
    side: str = GM

    @property
    def key(self) -> str:
        return f"{self.battle.turn}/muster"

    def legal(self) -> Iterator[Answer]:
        return iter([] if self.why_not(Begin()) else [Begin()])

    def why_not(self, order: Answer) -> str | None:
        return (
            desk.why_not(self.battle, order) if isinstance(order, Edit) else "begin the fight first"
        )


def start(
    scenario: Scenario, speech_points: int | None = None, *, at_desk: bool = False
) -> tuple[Battle, list[Event]]:
    battle = Battle(
        scenario.title,
        scenario.briefing,
        scenario.rules,
        {},
        None if at_desk else scenario.turn_limit,
        scenario.allies,
        speech_points=speech_points,
        desk=at_desk,
    )
    log: list[Event] = [BattleBegan(scenario.title, scenario.briefing)]
    ships = [(setup, arrivals.add_ship(battle, setup)) for setup in scenario.ships]
    ids = {setup.name: ship.id for setup, ship in ships}
    battle.objectives = tuple(
        evolve(goal, ships=tuple(ids[name] for name in goal.ships)) for goal in scenario.objectives
    )
    battle.clues = tuple(evolve(clue, reveals=ids.get(clue.reveals, "")) for clue in scenario.clues)
    if at_desk:
        battle.phase = "muster"
        for setup, ship in ships:
            desk.add(battle, ship, setup, log)
        return battle, log
    for setup, ship in ships:
        if not setup.hidden and setup.arrives is None:
            arrivals.enter(battle, ship, log)
    arrivals.arrive(battle, 1, log)
    turn.begin_turn(battle, log)
    turn.settle(battle, log)
    return battle, log


def ship_ids(scenario: Scenario) -> list[str]:
    """The ids that a scenario's ships get, in the scenario's order."""
    battle = Battle("", "", scenario.rules, {})
    return [arrivals.add_ship(battle, setup).id for setup in scenario.ships]


def prompt(battle: Battle) -> Prompt:
    if battle.outcome is not None:
        return Over(battle.outcome.winners, battle.outcome.reason)
    if battle.pending:
        task = battle.pending[0]
        if isinstance(task, Rolling):
            return Roll(task.kind, task.pools)
        assert isinstance(task, Blow)
        return BattleDecision(battle, "defense", task.ship, battle.ships[task.ship].side)
    if battle.phase == "muster":
        return Muster(battle)
    ship = battle.ships[battle.up]
    kind: DecisionKind = "intruders" if ship.tally.crew_done else battle.phase
    return BattleDecision(battle, kind, ship.id, ship.side)


def waiting_too(battle: Battle) -> list[BattleDecision]:
    """The decisions that need not wait for the prompt's: trades are sealed in any order."""
    if battle.phase != "initiative" or battle.pending or battle.outcome:
        return []
    ships = (battle.ships[key] for key in battle.queue)
    return [BattleDecision(battle, "initiative", s.id, s.side) for s in ships if s.active]


def pool_parts(battle: Battle, order: Order) -> tuple[Part, ...]:
    """The dice that an order would roll. The preview, the AI and the roll all use this."""
    parts = ORDERS[type(order)].parts
    assert parts is not None
    ship = battle.ships[order.ship]
    joining = boosts.parts(ship, order) if isinstance(order, RollOrder) else ()
    return parts(battle, ship, order) + joining


def pool_size(battle: Battle, order: Order) -> int:
    return rolls.size(pool_parts(battle, order))


def shot_odds(battle: Battle, shot: Fire) -> weapons.ShotOdds:
    return weapons.odds_of(battle, shot, pool_size(battle, shot))


def cost(battle: Battle, order: Order) -> dict[str, int]:
    """What a legal order uses up, found by giving it on a copy."""

    def means(ship: Ship) -> dict[str, int]:
        return {
            "maneuvers": ship.maneuvers,
            "crew_actions": -len(ship.tally.acted),
            "salvos": sum(ship.salvos),
            "speech_dice": len(ship.speech_dice),
            "courage": -len(ship.tally.inspired),
        }

    trial = battle.copy()
    ship = trial.ships[order.ship]
    before = means(ship)
    _carry_out(trial, order, [])
    if isinstance(order, Trade):
        boosts.spend(trial, ship, order, [])
    return {what: before[what] - left for what, left in means(ship).items() if left < before[what]}


def apply(battle: Battle, answer: Answer) -> list[Event]:
    """Change the battle in place. A refused answer raises Refused and changes nothing."""
    if isinstance(answer, Edit):
        return _edit(battle, answer)
    log: list[Event] = []
    waiting = prompt(battle)
    if isinstance(answer, Order) and answer.ship != battle.up:
        waiting = next((each for each in waiting_too(battle) if each.actor == answer.ship), waiting)
    if isinstance(waiting, Over):
        raise Refused("the battle is over")
    if isinstance(waiting, Roll):
        _take_dice(battle, waiting, answer, log)
    elif reason := waiting.why_not(answer):
        raise Refused(reason)
    else:
        assert isinstance(answer, Order)
        _carry_out(battle, answer, log)
    turn.settle(battle, log)
    return log


def _edit(battle: Battle, edit: Edit) -> list[Event]:
    if reason := desk.why_not(battle, edit):
        raise Refused(reason)
    log: list[Event] = []
    ended = battle.outcome
    desk.carry_out(battle, edit, log)
    # A reinforcement or a repair can reopen a battle, unless the GM ended it.
    if battle.outcome is not None and battle.outcome.reason != "gm":
        battle.outcome = None
    turn.settle(battle, log)
    return [event for event in log if event != ended]


def _carry_out(battle: Battle, order: Order, log: list[Event]) -> None:
    rule, ship = ORDERS[type(order)], battle.ships[order.ship]
    ship.tally.orders += 1
    # A trade is rolled later, with everyone's; a typed or spoken Speech is not rolled at all.
    unrolled = isinstance(order, Trade) or (isinstance(order, Speak) and not order.quick)
    if unrolled or not isinstance(order, RollOrder):
        rule.carry_out(battle, ship, order, log)
        return
    assert rule.roll
    pools = [rolls.pool(battle, ship, order.officer, rule.roll, pool_parts(battle, order))]
    if isinstance(order, Hail):
        pools.append(hail.resisting_pool(battle, order))
    boosts.spend(battle, ship, order, log)
    rule.carry_out(battle, ship, order, log)
    battle.pending += (Rolling(rule.roll, tuple(pools), order),)


def _take_dice(battle: Battle, roll: Roll, answer: Answer, log: list[Event]) -> None:
    results = dice.read_all(roll.pools, answer)
    task, battle.pending = battle.pending[0], battle.pending[1:]
    assert isinstance(task, Rolling)
    log.extend(results)
    ROLLS[task.kind](battle, task, results, log)
    for result in results:
        if result.exceptional and result.pool.kind in HELPED_ROLLS:
            ship = battle.ships[result.pool.owner]
            courage.deed(battle, ship, result.pool.officer, "exceptional", log)


def unspoiled(decision: BattleDecision) -> BattleDecision:
    """The decision as its own side may know it."""
    if not has_secrets(decision.battle, decision.side):
        return decision
    seen = view(decision.battle, decision.side)
    return BattleDecision(seen, decision.kind, decision.actor, decision.side)
