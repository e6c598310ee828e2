"""The trade: for each number of dice, the Movement that follows from each place in the order."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from attrs import evolve

from bridge.ai.evaluate import rankings
from bridge.ai.evaluate.rankings import Ranking
from bridge.ai.routine.commander import Commander
from bridge.battle.orders import NO_BOOST, Boost, Trade
from bridge.battle.rules import initiative, movement, turn
from bridge.battle.rules.engine import BattleDecision, pool_size
from bridge.battle.state import Battle
from bridge.core import odds

from . import work_budget
from .course_search import CourseSearch

# More Maneuvers than these buy next to nothing.
_MOST_TRADED, _MOST_WHEN_SLOWED = 6, 2
# With more enemies than this, only the first place and the last are played out.
_EVERY_PLACE = 2
_FEWEST_TRADES = 3


def _expected_trade(battle: Battle, viewer: str, key: str) -> Trade:
    """Return a ship's trade if the viewer knows it, and otherwise the commander's for that ship."""
    ship, own = battle.ships[key], battle.ships[viewer]
    if ship.trade and (
        ship.side == own.side or ship.trade is initiative.foreseen_trade(battle, own)
    ):
        return ship.trade
    blind = battle.copy()
    for each in blind.ships.values():
        each.trade = None
    return Commander(BattleDecision(blind, "initiative", key, ship.side)).trade()


def _start_movement(battle: Battle, trades: Iterable[Trade], ranking: Ranking) -> Battle:
    """Return a copy of the battle as Movement begins, after these trades and in this order."""
    battle = battle.copy()
    for each in trades:
        battle.ships[each.ship].trade = each
    battle.up, battle.queue = "", ()
    turn.settle(battle, [])
    return rankings.with_ranking(battle, ranking)


def movement_after(decision: BattleDecision, trade: Trade, *, higher: bool) -> Battle:
    """Return a copy of the battle as Movement begins, with this ship above all others or below."""
    battle, others = decision.battle, other_ships_trades(decision)
    order = [each.ship for each in sorted(others, key=lambda each: pool_size(battle, each))]
    order.insert(len(order) if higher else 0, trade.ship)
    return _start_movement(battle, (trade, *others), tuple(order))


def other_ships_trades(decision: BattleDecision) -> list[Trade]:
    """Return the trades that the deciding ship expects of all the others."""
    battle, own = decision.battle, decision.actor
    return [
        _expected_trade(battle, own, key) for key in initiative.sealing_order(battle) if key != own
    ]


class TradeSearch:
    """Rates a ship's Initiative trades by the win chance.

    For each number of dice it plays out the Movement from each place in the order, and weights
    those by the odds of the place. Courage and Speech dice change the odds, and are charged apart.
    """

    def __init__(self, decision: BattleDecision, budget: float) -> None:
        battle = self._battle = decision.battle
        self._decision, self._commander = decision, Commander(decision)
        self._ship, self.usual = self._commander.ship, self._commander.trade()
        self._others = other_ships_trades(decision)
        self._pools = {trade.ship: pool_size(battle, trade) for trade in self._others}
        rivals = [enemy.id for enemy in battle.enemies(self._ship)]
        self._rivals = sorted(rivals, key=self._pools.__getitem__)
        self._places = range(len(self._rivals) + 1)
        if len(self._rivals) > _EVERY_PLACE:
            self._places = self._places[:: len(self._rivals)]
        helms = sum(
            [
                work_budget.steering_cost(battle, battle.ships[key])
                for key in (*self._pools, self._ship.id)
            ]
        )
        afforded = int(budget / len(self._places) / (helms + work_budget.win_chance_cost(battle)))
        most = _MOST_WHEN_SLOWED if movement.limit(battle, self._ship) else _MOST_TRADED
        dice = {*range(min(most, initiative.tradable(battle, self._ship)) + 1), self.usual.dice}
        nearest = sorted(dice, key=lambda n: (abs(n - self.usual.dice), -n))
        self._dice = nearest[: max(_FEWEST_TRADES, afforded)]
        self._budget = budget / len(self._places) / len(self._dice)
        self._course_search = CourseSearch(decision)
        self._searched, self._price = cache(self._search), cache(self._chance_after_paying)

    def candidates(self) -> list[Trade]:
        """Return the allowed trades that are worth rating, the commander's first."""
        with_courage = self._commander.initiative_courage()
        with_courage += [Boost(insight=True, officer=each.officer) for each in with_courage]
        held = len(self._ship.speech_dice)
        boosts = [
            self.usual.boost,
            NO_BOOST,
            *with_courage,
            *(evolve(b, speech=held) for b in with_courage[:1]),
        ]
        trades = [evolve(self.usual, dice=n, boost=b) for n in self._dice for b in boosts]
        return [trade for trade in dict.fromkeys(trades) if not self._decision.why_not(trade)]

    def _ranking(self, beaten: int) -> Ranking:
        """Return the order with the others by their pools, and this ship above `beaten` enemies."""
        order = sorted(self._pools, key=self._pools.__getitem__)
        order.insert(order.index(self._rivals[beaten - 1]) + 1 if beaten else 0, self._ship.id)
        return tuple(order)

    def _movement_after(self, trade: Trade, beaten: int) -> Battle:
        """Return the battle as Movement begins, after this trade and beating so many enemies."""
        return _start_movement(self._battle, (trade, *self._others), self._ranking(beaten))

    def _search(self, dice: int, beaten: int) -> float:
        """Return the win chance after trading these dice and beating so many enemies."""
        battle = self._movement_after(evolve(self.usual, dice=dice), beaten)
        return self._course_search.play_to_end(battle, self._budget)

    def _chance_after_paying(self, boost: Boost, beaten: int) -> float:
        """Return the win chance with a boost paid for, and the usual trade and course."""
        battle = self._movement_after(evolve(self.usual, boost=boost), beaten)
        return CourseSearch(self._decision).play_to_end(battle, 0)

    def gain_by_moving_last(self, trade: Trade) -> float:
        """Return what the highest place adds to the win chance after a trade, over the lowest."""
        return self._searched(trade.dice, self._places[-1]) - self._searched(trade.dice, 0)

    def chance(self, trade: Trade) -> float:
        """Return the win chance after a trade, averaged over the places that it may win."""
        pool, total = pool_size(self._battle, trade), 0.0
        beats = [odds.higher_initiative(pool, self._pools[key]) for key in self._rivals]
        if len(beats) > _EVERY_PLACE:
            beats = [sum(beats) / len(beats)]
        for beaten, (more, fewer) in zip(self._places, pairwise([1, *beats, 0]), strict=True):
            total += (more - fewer) * self._searched(trade.dice, beaten)
        if trade.boost != self.usual.boost:
            place = self._places[-1]
            total += self._price(trade.boost, place) - self._price(self.usual.boost, place)
        return min(1.0, max(0.0, total))
