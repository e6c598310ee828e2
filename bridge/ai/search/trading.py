"""The Initiative trade between two ships, as a game in which both choose at once."""

from functools import cache, partial
from math import exp

from attrs import evolve

from bridge.ai.evaluate.duel import Duel
from bridge.ai.evaluate.prospect import Prospect
from bridge.ai.routine.commander import Commander
from bridge.battle.orders import NO_BOOST, Trade
from bridge.battle.rules import boosts, crew, initiative, movement
from bridge.battle.rules.engine import BattleDecision, pool_size
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.pace import breathe

# More Maneuvers than these buy next to nothing.
_MOST_TRADED = 6
# How far the enemy is expected to trade as the book says, and not as the game's solution does.
_BY_THE_BOOK = 0.6
_ROUNDS = 40
_LEARNING = 8.0


def _by_the_book(battle: Battle, ship: Ship) -> Trade:
    return Commander(BattleDecision(battle, "initiative", ship.id, ship.side)).trade()


def _dice(battle: Battle, ship: Ship, book: Trade) -> list[int]:
    most = 2 if movement.limit(battle, ship) else _MOST_TRADED
    return sorted({*range(min(most, initiative.tradable(battle, ship)) + 1), book.dice})


def _normal(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _minimising_mix(matrix: list[list[float]]) -> list[float]:
    """The column player's half of a solution, by multiplicative weights."""
    columns = list(zip(*matrix, strict=True))
    ours, theirs = _normal([1.0] * len(matrix)), _normal([1.0] * len(columns))
    played = [0.0] * len(columns)
    for _ in range(_ROUNDS):
        gains = [sum(map(float.__mul__, row, theirs)) for row in matrix]
        ours = _normal([p * exp(_LEARNING * gain) for p, gain in zip(ours, gains, strict=True)])
        losses = [sum(map(float.__mul__, column, ours)) for column in columns]
        theirs = _normal([p * exp(-_LEARNING * x) for p, x in zip(theirs, losses, strict=True)])
        played = [total + p for total, p in zip(played, theirs, strict=True)]
    return _normal(played)


class Trading:
    """Each trade's chance of winning the plain fight, knowing the enemy's only by a Predict."""

    def __init__(self, battle: Battle, ship: Ship, enemy: Ship) -> None:
        self._battle, self._ship, self._enemy = battle, ship, enemy
        known = initiative.foreseen(battle, ship)
        self._book = _by_the_book(battle, ship)
        self._their_book = known or _by_the_book(battle, enemy)
        self._them = Prospect(battle, self._after(enemy, self._their_book))
        self._booked = cache(partial(self._turn, self._orders(self._book)))
        self._prices = {self._book.boost: (0.0, 0.0)}
        guesses = _dice(battle, enemy, self._their_book)
        answers = [known] if known else [evolve(self._their_book, dice=n) for n in guesses]
        self._answers = [(answer.dice, pool_size(battle, answer)) for answer in answers]
        self.offers = self._offers()
        mix = _minimising_mix([self._row(offer) for offer in self.offers])
        self._expected = [
            (1 - _BY_THE_BOOK) * share + _BY_THE_BOOK * (answer == self._their_book)
            for share, answer in zip(mix, answers, strict=True)
        ]

    def _offers(self) -> list[Trade]:
        ship, book = self._ship, self._book
        bold = evolve(book.boost, speech=0) if book.boost.costs_courage else NO_BOOST
        held = len(ship.speech_dice)
        added = dict.fromkeys([book.boost, bold, evolve(bold, speech=held) if held else bold])
        captain = crew.holder(ship, "captain")
        return [
            Trade(ship.id, captain, n, boost=b)
            for n in _dice(self._battle, ship, book)
            for b in added
        ]

    def _after(self, ship: Ship, trade: Trade) -> Ship:
        ship = ship.copy()
        boosts.spend(self._battle, ship, trade, [])
        return ship

    def _orders(self, trade: Trade) -> tuple[Duel, Duel]:
        """The turn with the lower Initiative and with the higher, once its boost is paid for."""
        us = Prospect(self._battle, self._after(self._ship, trade))
        return Duel(self._battle, us, self._them), Duel(self._battle, self._them, us)

    def _turn(self, duels: tuple[Duel, Duel], dice: int, theirs: int) -> tuple[float, float]:
        breathe()
        mine, other = self._ship.maneuvers + dice, self._enemy.maneuvers + theirs
        return duels[0].opening(mine, other)[0], 1 - duels[1].opening(other, mine)[0]

    def _price(self, trade: Trade) -> tuple[float, float]:
        """What a boost costs beside the book's. It is worked out for one pair of trades."""
        if trade.boost not in self._prices:
            usual = self._book.dice, self._their_book.dice
            base, paid = self._booked(*usual), self._turn(self._orders(trade), *usual)
            self._prices[trade.boost] = base[0] - paid[0], base[1] - paid[1]
        return self._prices[trade.boost]

    def _row(self, trade: Trade) -> list[float]:
        pool, price, row = pool_size(self._battle, trade), self._price(trade), []
        for dice, against in self._answers:
            lower, higher = self._booked(trade.dice, dice)
            wins = odds.higher_initiative(pool, against)
            row.append((1 - wins) * (lower - price[0]) + wins * (higher - price[1]))
        return row

    def chance(self, trade: Trade) -> float:
        return min(1.0, max(0.0, sum(map(float.__mul__, self._row(trade), self._expected))))
