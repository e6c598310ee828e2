"""Running a battle: starting it, its current prompt, and applying an answer."""

from collections.abc import Iterator

from attrs import define

from bridge.battle.edits import AllowFiring, Begin, Edit
from bridge.battle.effects import Mark
from bridge.battle.events import BattleBegan, TerrainPlaced
from bridge.battle.orders import NO_BOOST, Order, RollOrder, Speak, Trade
from bridge.battle.scenario import Scenario
from bridge.battle.state import (
    Battle,
    PendingBlow,
    PendingChoice,
    PendingFiring,
    PendingRoll,
    PendingScene,
    Ship,
)
from bridge.battle.triggers import SceneOver
from bridge.core import dice, limits, odds
from bridge.core.dice import Part, Rolled
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Over, Prompt, Roll
from bridge.core.records import GM, Answer, Event
from bridge.core.terms import HELPED_ROLLS

from . import (
    arrivals,
    boosts,
    courage,
    crew,
    desk,
    initiative,
    marks,
    references,
    rolls,
    side_scenes,
    turn,
)
from .registry import ORDERS, ROLLS, candidates
from .rule import DecisionKind
from .secrets import has_secrets, view

_LISTED = [rule for rule in ORDERS.values() if not (rule.free_text or rule.aside)]
# These kinds of roll add the dice of effects themselves, and "" is not rolled.
_OWN_EFFECTS = ("", "attack", "initiative")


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
        rules = (rule for rule in _LISTED if self.kind in rule.when)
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
            return self.why_not_boosted(order)
        return None

    def why_not_boosted(self, order: RollOrder) -> str | None:
        """Return why an order that is allowed by itself cannot have its boost, or None."""
        battle, kind = self.battle, ORDERS[type(order)].roll
        if reason := boosts.why_not(battle, battle.ships[self.actor], order, kind):
            return reason
        too_many = pool_size(battle, order) > limits.POOL
        return f"a pool is at most {limits.POOL} dice" if too_many else None


@define(eq=False)
class GmDecision(Decision):
    """A decision that is the GM's and no ship's.

    In "muster" ships are being placed, before the fight begins. In "firing" a trigger asks whether
    it may fire. In "scene" the battle waits for the outcome of another scene.
    """

    battle: Battle
    kind: str = "muster"
    actor: str = ""
    side: str = GM

    @property
    def key(self) -> str:
        return f"{self.battle.turn}/{self.kind}"

    def legal(self) -> Iterator[Answer]:
        if self.kind == "scene":
            return iter(side_scenes.endings(self.battle))
        answers = [Begin()] if self.kind == "muster" else [AllowFiring(True), AllowFiring(False)]
        return (answer for answer in answers if not self.why_not(answer))

    def why_not(self, order: Answer) -> str | None:
        if isinstance(order, Edit):
            return desk.why_not(self.battle, order)
        if self.kind == "scene":
            return None if order in self.legal() else "another scene must be played first"
        return (
            "begin the fight first" if self.kind == "muster" else "the game is waiting for the GM"
        )


def start(
    scenario: Scenario, speech_points: int | None = None, *, at_desk: bool = False
) -> tuple[Battle, list[Event]]:
    """Start a scenario's battle. Returns its state and its opening events.

    At the desk it waits for the GM to begin. `speech_points` fixes every Speech's score, for
    studies of balance.
    """
    battle = Battle(
        scenario.title,
        scenario.briefing,
        scenario.rules,
        {},
        None if at_desk else scenario.turn_limit,
        scenario.allies,
        speech_points=speech_points,
        desk=at_desk,
        epilogue=scenario.epilogue,
        neutrals=scenario.neutrals,
        feuds=scenario.feuds,
        flags=scenario.flags,
    )
    log: list[Event] = [BattleBegan(scenario.title, scenario.briefing)]
    ships = [
        (setup, arrivals.add_ship(battle, setup)) for setup in (*scenario.ships, *scenario.objects)
    ]
    ids = {setup.name: ship.id for setup, ship in ships}
    references.copy_references(
        references.with_ships_renamed(scenario, lambda name: ids.get(name, "")), battle
    )
    battle.announced = tuple(ship.id for setup, ship in ships if setup.announced)
    battle.terrain = scenario.terrain
    in_sight = (setup for setup in scenario.ships if not setup.hidden and setup.arrives is None)
    sides = set() if at_desk else {setup.side for setup in in_sight}
    log += [TerrainPlaced(marks.as_known(terrain, sides)) for terrain in scenario.terrain]
    if at_desk:
        battle.phase = "muster"
        for setup, ship in ships:
            desk.place_new_ship(battle, ship, setup, log)
        return battle, log
    for setup, ship in ships:
        if not setup.hidden and setup.arrives is None:
            arrivals.enter(battle, ship, log)
    arrivals.arrive(battle, 1, log)
    turn.begin_turn(battle, log)
    turn.settle(battle, log)
    return battle, log


def ship_ids(scenario: Scenario) -> list[str]:
    """List the ids that a scenario's ships get, in the scenario's order."""
    battle = Battle("", "", scenario.rules, {})
    return [arrivals.add_ship(battle, setup).id for setup in scenario.ships]


def prompt(battle: Battle) -> Prompt:
    """Return what the battle is waiting for: a decision, dice, or nothing more."""
    if battle.outcome is not None:
        return Over(battle.outcome.winners, battle.outcome.reason)
    if battle.pending:
        task = battle.pending[0]
        if isinstance(task, PendingRoll):
            return Roll(task.kind, task.pools)
        if isinstance(task, PendingFiring):
            return GmDecision(battle, "firing")
        if isinstance(task, PendingScene):
            return GmDecision(battle, "scene")
        assert isinstance(task, PendingBlow | PendingChoice)
        asked: DecisionKind = "defense" if isinstance(task, PendingBlow) else "choice"
        return BattleDecision(battle, asked, task.ship, battle.ships[task.ship].side)
    if battle.phase == "muster":
        return GmDecision(battle)
    ship = battle.ships[battle.up]
    kind: DecisionKind = "intruders" if ship.tally.crew_done else battle.phase
    return BattleDecision(battle, kind, ship.id, ship.side)


def other_open_decisions(battle: Battle) -> list[BattleDecision]:
    """List the decisions that need not wait for the prompt's: trades are sealed in any order."""
    if battle.phase != "initiative" or battle.pending or battle.outcome:
        return []
    # A ship that predicts waits for all those that do not.
    last = bool(initiative.predicted_enemy(battle.ships[battle.up]))
    ships = (battle.ships[key] for key in battle.queue)
    free = (
        ship for ship in ships if ship.active and (last or not initiative.predicted_enemy(ship))
    )
    return [BattleDecision(battle, "initiative", ship.id, ship.side) for ship in free]


def pool_parts(battle: Battle, order: Order) -> tuple[Part, ...]:
    """Return the dice that an order would roll. The preview, the AI and the roll all use this."""
    rule, ship = ORDERS[type(order)], battle.ships[order.ship]
    assert rule.parts is not None
    found = rule.parts(battle, ship, order)
    if rule.roll not in _OWN_EFFECTS:
        found += marks.dice(battle, ship, rule.roll, _target(battle, order))
    return found + boosts.parts(ship, order) if isinstance(order, RollOrder) else found


def _target(battle: Battle, order: Answer | None) -> Ship | None:
    """Return the ship that an order is aimed at, or None."""
    return battle.ships.get(getattr(order, "target", ""))


def pool_size(battle: Battle, order: Order) -> int:
    """Return the number of dice that an order would roll."""
    return rolls.size(pool_parts(battle, order))


def chances(battle: Battle, order: Order, pool: int) -> tuple[float, ...]:
    """Return the chance of each net result of an order's roll, from 0 to the most that matters.

    It is only for an order whose rule has a `result`.
    """
    rule, ship = ORDERS[type(order)], battle.ships[order.ship]
    assert rule.most is not None
    most, target = rule.most(battle, ship, order), _target(battle, order)
    if not (rule.against and target):
        return odds.distribution(pool, most)
    margins = odds.margins(pool, rolls.size(rule.against(battle, target)))
    return (*margins[:most], sum(margins[most:]))


def cost(battle: Battle, order: Order) -> dict[str, int]:
    """Return what a legal order uses up, such as Maneuvers or Courage, by giving it on a copy."""

    def resources(ship: Ship) -> dict[str, int]:
        """Return a figure for each resource that falls by one whenever one is spent."""
        return {
            "maneuvers": ship.maneuvers,
            "crew_actions": -len(ship.tally.acted),
            "salvos": sum(ship.salvos),
            "speech_dice": len(ship.speech_dice),
            "courage": -len(ship.tally.inspired),
        }

    trial = battle.copy()
    ship = trial.ships[order.ship]
    before = resources(ship)
    _carry_out(trial, order, [])
    if isinstance(order, Trade):
        boosts.spend(trial, ship, order, [])
    return {
        what: before[what] - left for what, left in resources(ship).items() if left < before[what]
    }


def apply(battle: Battle, answer: Answer) -> list[Event]:
    """Apply an answer in place, and return its events. A refused one raises Refused, unapplied."""
    if isinstance(answer, Edit):
        return _edit(battle, answer)
    waiting = prompt(battle)
    if isinstance(answer, Order) and answer.ship != battle.up:
        waiting = next(
            (each for each in other_open_decisions(battle) if each.actor == answer.ship), waiting
        )
    if isinstance(waiting, Over):
        raise Refused("the battle is over")
    if isinstance(waiting, Roll):
        return take_dice(battle, dice.score_all(waiting.pools, answer))
    return take_order(battle, waiting, answer)


def take_order(battle: Battle, decision: Decision, order: Answer) -> list[Event]:
    """Do as `apply` does with an order, for a caller that has the decision at hand."""
    if reason := decision.why_not(order):
        raise Refused(reason)
    log: list[Event] = []
    if isinstance(order, SceneOver):
        side_scenes.end(battle, order)
    else:
        assert isinstance(order, Order)
        _carry_out(battle, order, log)
    turn.settle(battle, log)
    return log


def _edit(battle: Battle, edit: Edit) -> list[Event]:
    """Apply a GM's edit, and return its events. Raises Refused if it is not allowed."""
    if reason := desk.why_not(battle, edit):
        raise Refused(reason)
    log: list[Event] = []
    ended = battle.outcome
    desk.carry_out(battle, edit, log)
    # A reinforcement or a repair can reopen a battle, unless the GM or a trigger ended it.
    if battle.outcome is not None and not battle.outcome.is_declared:
        battle.outcome = None
    turn.settle(battle, log)
    return [event for event in log if event != ended]


def _carry_out(battle: Battle, order: Order, log: list[Event]) -> None:
    """Carry out an allowed order. One that is rolled pays its costs and then waits for dice."""
    rule, ship = ORDERS[type(order)], battle.ships[order.ship]
    ship.tally.orders += 1
    # A trade is rolled later, with everyone's; a typed or spoken Speech is not rolled at all.
    unrolled = isinstance(order, Trade) or (isinstance(order, Speak) and not order.quick)
    if unrolled or not isinstance(order, RollOrder):
        rule.carry_out(battle, ship, order, log)
        return
    assert rule.roll
    pools = [rolls.pool(battle, ship, order.officer, rule.roll, pool_parts(battle, order))]
    if rule.against and (target := _target(battle, order)):
        captain = crew.holder(target, "captain")
        pools.append(rolls.pool(battle, target, captain, "resist", rule.against(battle, target)))
    boosts.spend(battle, ship, order, log)
    rule.carry_out(battle, ship, order, log)
    # An option's roll goes before the choice that it will settle.
    battle.pending = (PendingRoll(rule.roll, tuple(pools), order), *battle.pending)


def _marks_used_by(battle: Battle, task: PendingRoll) -> list[tuple[Ship, list[Mark]]]:
    """List the one-use marks that a roll uses up, with the ship that they lie on."""
    found = []
    for pool in task.pools:
        if not marks.has_only_conditions(battle, ship := battle.ships[pool.owner]):
            found.append((ship, marks.in_pool(battle, ship, "dice", pool.parts)))
    if (target := _target(battle, task.order)) and not marks.has_only_conditions(battle, target):
        found.append((target, marks.in_pool(battle, target, "dice_against", task.pools[0].parts)))
    return found


def _resolve(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Pass a roll's results to its order's rule, or else to the handler for its kind of roll."""
    rule = ORDERS.get(type(task.order))
    if rule and rule.result:
        net = results[0].successes - sum([against.successes for against in results[1:]])
        rule.result(battle, battle.ships[task.pools[0].owner], task.order, net, log)
    else:
        ROLLS[task.kind](battle, task, results, log)


def take_dice(battle: Battle, results: list[Rolled]) -> list[Event]:
    """Apply all that follows from the results of the pending roll, and return the events."""
    task, battle.pending = battle.pending[0], battle.pending[1:]
    assert isinstance(task, PendingRoll)
    log: list[Event] = [*results]
    spent = _marks_used_by(battle, task)
    _resolve(battle, task, results, log)
    for ship, used in spent:
        marks.use_up(battle, ship, used, log)
    for result in results:
        if result.exceptional and result.pool.kind in HELPED_ROLLS:
            ship = battle.ships[result.pool.owner]
            courage.reward_deed(battle, ship, result.pool.officer, "exceptional", log)
    turn.settle(battle, log)
    return log


def as_known_to_side(decision: BattleDecision) -> BattleDecision:
    """Return the decision on a copy of the battle that holds only what its side may know."""
    if not has_secrets(decision.battle, decision.side):
        return decision
    seen = view(decision.battle, decision.side)
    return BattleDecision(seen, decision.kind, decision.actor, decision.side)
