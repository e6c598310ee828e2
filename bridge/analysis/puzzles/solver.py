"""The exact chance of a goal, by expectimax over the rules' own engine."""

from collections.abc import Hashable
from math import inf

from attrs import define, field

from bridge.ai.search import action_search
from bridge.battle.orders import Fire, Order
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import takes_part
from bridge.battle.state import Battle, PendingRoll
from bridge.core.cancellation import yield_or_cancel
from bridge.core.dice import Dice, Throw

from . import reduction
from .goals import Goal
from .options import orders_to_try
from .outcomes import puzzle_outcomes

# Chances that are this close differ only by rounding.
EQUAL = 1e-9
# Each way that a roll falls leads to about this many, so a limit can be seen coming.
_STEPS_PER_OUTCOME = 100


@define(eq=False)
class Node:
    """A position that waits for the player's order; or, without a battle, the goal decided."""

    battle: Battle | None
    chance: float | None = None
    options: list[Order] | None = None
    edges: dict[Order, "Distribution"] = field(factory=dict)

    @property
    def decision(self) -> BattleDecision:
        """The decision that the player faces here."""
        assert self.battle is not None
        decision = engine.prompt(self.battle)
        assert isinstance(decision, BattleDecision)
        return decision


# Where things may stand, each with its chance.
Distribution = dict[Node, float]
MET, MISSED = Node(None, 1.0), Node(None, 0.0)


class TooLarge(Exception):
    """The solver has used up the steps that it was allowed."""


def _add(spread: Distribution, more: Distribution, weight: float) -> None:
    """Add one distribution to another in place, scaled by a weight."""
    for node, chance in more.items():
        spread[node] = spread.get(node, 0) + weight * chance


class Solver:
    """Finds the exact chance of a goal by expectimax: the best order, and the mean over each roll.

    It keeps every position that it has met, so later questions about one puzzle are quick. It
    raises TooLarge after `limit` steps.
    """

    def __init__(self, goal: Goal, limit: float = inf) -> None:
        self.goal, self.limit, self.steps = goal, limit, 0
        self._known: dict[Hashable, Distribution] = {}
        self._hits: dict[Hashable, dict[int, tuple[Distribution, bool]]] = {}

    def spread(self, battle: Battle) -> Distribution:
        """Return where dice and other ships may take a battle before the player's next order."""
        return self._advance(battle.copy())

    def node(self, battle: Battle) -> Node:
        """Return the node for a battle in which the player is to give an order."""
        (node,) = self.spread(battle)
        return node

    def _advance(self, battle: Battle) -> Distribution:
        """Do as `spread` does, but change the battle in place."""
        self.steps += 1
        if self.steps > self.limit:
            raise TooLarge
        yield_or_cancel()
        if (met := self.goal.met(battle)) is not None:
            return {MET if met else MISSED: 1.0}
        if battle.pending:
            return self._roll(battle)
        key = reduction.position_key(reduction.reduce_position(battle, self.goal))
        if key not in self._known:
            if (order := reduction.automatic_order(battle, self.goal)) is None:
                self._known[key] = {Node(battle): 1.0}
            else:
                engine.apply(battle, order)
                self._known[key] = self._advance(battle)
        return self._known[key]

    def _roll(self, battle: Battle) -> Distribution:
        """Return where the awaited roll, and all that follows by itself, may take the battle."""
        task, found = battle.pending[0], Distribution()
        assert isinstance(task, PendingRoll)
        if isinstance(task.order, Fire):
            return self._shot(battle, task, task.order)
        ways = list(puzzle_outcomes(battle, self.goal, task))
        if len(ways) * _STEPS_PER_OUTCOME > self.limit:
            raise TooLarge
        for chance, dice in ways:
            _add(found, self._advance(action_search.battle_after(battle, dice)), chance)
        return found

    def _shot(self, battle: Battle, task: PendingRoll, shot: Fire) -> Distribution:
        """Return a shot's outcomes, sharing the work between shots that differ only in dice."""
        self.steps += 1
        missed = reduction.reduce_position(
            action_search.battle_after(battle, Dice((Throw(successes=0),))), self.goal
        )
        hits = self._hits.setdefault(
            (reduction.position_key(missed), shot.target, shot.weapon, shot.aim), {}
        )
        found, left = Distribution(), 1.0
        for successes, (chance, dice) in enumerate(puzzle_outcomes(battle, self.goal, task)):
            if successes not in hits:
                after = action_search.battle_after(battle, dice)
                gone = not takes_part(after.ships[shot.target], "action")
                enough = gone or self.goal.met(after) is not None
                hits[successes] = self._advance(after), enough
            spread, enough = hits[successes]
            # A hit that has settled things stands for every heavier one.
            _add(found, spread, left if enough else chance)
            if enough:
                break
            left -= chance
        return found

    def options(self, node: Node) -> list[Order]:
        """Return the orders that are worth trying at a node."""
        if node.options is None:
            node.options = orders_to_try(node.decision, self.goal) if node.battle else []
        return node.options

    def after(self, node: Node, order: Order) -> Distribution:
        """Return where a legal order may lead, whether or not it is one of the options."""
        if order not in node.edges:
            node.edges[order] = self._advance(
                action_search.battle_after(node.decision.battle, order)
            )
        return node.edges[order]

    def chance(self, node: Node) -> float:
        """Return the goal's chance from a node, with the best play from there on."""
        if node.chance is None:
            best = 0.0
            for order in self.options(node):
                if (best := max(best, self.chance_after(node, order))) > 1 - EQUAL:
                    break
            node.chance = best
        return node.chance

    def mean(self, spread: Distribution) -> float:
        """Return the goal's chance over a distribution of nodes, with the best play from each."""
        return sum([chance * self.chance(node) for node, chance in spread.items()])

    def chance_after(self, node: Node, order: Order) -> float:
        """Return the goal's chance after an order, with the best play from then on."""
        return self.mean(self.after(node, order))

    def is_best(self, node: Node, order: Order) -> bool:
        """Return whether no other order at this node does better."""
        return self.chance_after(node, order) > self.chance(node) - EQUAL

    def likeliest(self, spread: Distribution) -> Node | None:
        """Return the likeliest node that leaves the player something to solve, or None.

        A puzzle's dice are made to fall that way.
        """
        alive = [node for node in spread if node.battle and self.chance(node) > EQUAL]
        doubtful = [node for node in alive if self.chance(node) < 1 - EQUAL]
        return max(doubtful or alive, key=lambda node: round(spread[node], 9), default=None)

    def after_in_all(self, spread: Distribution, order: Order) -> Distribution:
        """Return where an order leads from every node, with the best play where it is refused."""
        found: Distribution = {}
        for node, chance in spread.items():
            if node.battle is None:
                _add(found, {node: 1.0}, chance)
            elif node.decision.why_not(order):
                _add(found, {MET: self.chance(node), MISSED: 1 - self.chance(node)}, chance)
            else:
                _add(found, self.after(node, order), chance)
        return found
