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

from . import work
from .steering import Steering

# More Maneuvers than these buy next to nothing.
_MOST_TRADED, _MOST_WHEN_SLOWED = 6, 2
# With more enemies than this, only the first place and the last are played out.
_EVERY_PLACE = 2
_FEWEST_TRADES = 3


def _expected(battle: Battle, viewer: str, key: str) -> Trade:
    """A ship's trade if the viewer knows it, and otherwise the commander's."""
    ship, own = battle.ships[key], battle.ships[viewer]
    if ship.trade and (ship.side == own.side or ship.trade is initiative.foreseen(battle, own)):
        return ship.trade
    blind = battle.copy()
    for each in blind.ships.values():
        each.trade = None
    return Commander(BattleDecision(blind, "initiative", key, ship.side)).trade()


def _movement(battle: Battle, trades: Iterable[Trade], ranking: Ranking) -> Battle:
    battle = battle.copy()
    for each in trades:
        battle.ships[each.ship].trade = each
    battle.up, battle.queue = "", ()
    turn.settle(battle, [])
    return rankings.ranked(battle, ranking)


def movement_after(decision: BattleDecision, trade: Trade, *, higher: bool) -> Battle:
    """A copy as Movement begins, with this ship above all the others or below them."""
    battle, others = decision.battle, _others(decision)
    order = [each.ship for each in sorted(others, key=lambda each: pool_size(battle, each))]
    order.insert(len(order) if higher else 0, trade.ship)
    return _movement(battle, (trade, *others), tuple(order))


def _others(decision: BattleDecision) -> list[Trade]:
    battle, own = decision.battle, decision.actor
    return [_expected(battle, own, key) for key in initiative.sealing_order(battle) if key != own]


class Trading:
    def __init__(self, decision: BattleDecision, budget: float) -> None:
        battle = self._battle = decision.battle
        self._decision, self._commander = decision, Commander(decision)
        self._ship, self.book = self._commander.ship, self._commander.trade()
        self._others = _others(decision)
        self._pools = {trade.ship: pool_size(battle, trade) for trade in self._others}
        rivals = [enemy.id for enemy in battle.enemies(self._ship)]
        self._rivals = sorted(rivals, key=self._pools.__getitem__)
        self._places = range(len(self._rivals) + 1)
        if len(self._rivals) > _EVERY_PLACE:
            self._places = self._places[:: len(self._rivals)]
        helms = sum(
            [work.of_a_helm(battle, battle.ships[key]) for key in (*self._pools, self._ship.id)]
        )
        afforded = int(budget / len(self._places) / (helms + work.of_a_chance(battle)))
        most = _MOST_WHEN_SLOWED if movement.limit(battle, self._ship) else _MOST_TRADED
        dice = {*range(min(most, initiative.tradable(battle, self._ship)) + 1), self.book.dice}
        nearest = sorted(dice, key=lambda n: (abs(n - self.book.dice), -n))
        self._dice = nearest[: max(_FEWEST_TRADES, afforded)]
        self._budget = budget / len(self._places) / len(self._dice)
        self._steering = Steering(decision.actor, decision.side)
        self._searched, self._price = cache(self._search), cache(self._cost_of)

    def offers(self) -> list[Trade]:
        """The commander's comes first."""
        bold = self._commander.initiative_courage()
        bold += [Boost(insight=True, officer=each.officer) for each in bold]
        held = len(self._ship.speech_dice)
        boosts = [self.book.boost, NO_BOOST, *bold, *(evolve(b, speech=held) for b in bold[:1])]
        trades = [evolve(self.book, dice=n, boost=b) for n in self._dice for b in boosts]
        return [trade for trade in dict.fromkeys(trades) if not self._decision.why_not(trade)]

    def _ranking(self, beaten: int) -> Ranking:
        """The others by their pools, and this ship just above so many of its enemies."""
        order = sorted(self._pools, key=self._pools.__getitem__)
        order.insert(order.index(self._rivals[beaten - 1]) + 1 if beaten else 0, self._ship.id)
        return tuple(order)

    def _movement(self, trade: Trade, beaten: int) -> Battle:
        return _movement(self._battle, (trade, *self._others), self._ranking(beaten))

    def _search(self, dice: int, beaten: int) -> float:
        battle = self._movement(evolve(self.book, dice=dice), beaten)
        return self._steering.played_on(battle, self._budget)

    def _cost_of(self, boost: Boost, beaten: int) -> float:
        """The chance with a boost paid for and the usual trade and course, which prices it."""
        battle = self._movement(evolve(self.book, boost=boost), beaten)
        return Steering(self._ship.id, self._ship.side).played_on(battle, 0)

    def chance(self, trade: Trade) -> float:
        pool, total = pool_size(self._battle, trade), 0.0
        beats = [odds.higher_initiative(pool, self._pools[key]) for key in self._rivals]
        if len(beats) > _EVERY_PLACE:
            beats = [sum(beats) / len(beats)]
        for beaten, (more, fewer) in zip(self._places, pairwise([1, *beats, 0]), strict=True):
            total += (more - fewer) * self._searched(trade.dice, beaten)
        if trade.boost != self.book.boost:
            place = self._places[-1]
            total += self._price(trade.boost, place) - self._price(self.book.boost, place)
        return min(1.0, max(0.0, total))
