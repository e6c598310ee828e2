"""The script of a tutorial: its lessons, and a first turn with loaded dice and a set enemy."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import NamedTuple

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle
from bridge.core import dice
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.core.seeded import seeded_throw
from bridge.game.game import Game

PLAYERS_SHIP, ENEMY_SHIP = "resolute", "sparrow"
# The enemy's trade in a tutorial's first turn.
ENEMY_TRADE = o.Trade(ENEMY_SHIP, "captain", 0)


class Lesson(NamedTuple):
    """One step of a tutorial: when it comes, what the coach says, and the order that completes
    it.
    """

    title: str
    turn: int
    kind: str
    station: str
    text: str
    task: str
    # Whether an order does what is asked, given the battle as the order finds it.
    done_by: Callable[[o.Order, Battle], bool]
    # Orders that do it, which are what a hint gives.
    answer: tuple[o.Order, ...]


class NextStep(NamedTuple):
    """What to play after a tutorial. `label` is its entry on the title screen."""

    label: str
    text: str


class Tutorial(NamedTuple):
    """A tutorial: its battle, its lessons, and the dice and enemy orders of its first turn."""

    scenario: Callable[[], Scenario]
    lessons: tuple[Lesson, ...]
    # What the coach says after the last of them.
    parting: str
    # The successes of the first turn's rolls, by ship and kind, in the order that they are made.
    loaded: Mapping[tuple[str, str], tuple[int, ...]]
    # The enemy fires this once for each attack that is loaded, and does nothing else.
    shot: o.Fire
    next_step: NextStep

    def new_game(self) -> Game:
        """Start the tutorial's battle, with the coach and outside the service record."""
        game = Game.new(self.scenario())
        game.seating = evolve(game.seating, ranked=False, coached=True)
        return game

    def _throw(self, game: Game, pool: Pool) -> Throw:
        """Seeded dice for a pool that come to the successes which the script wants."""
        wanted, made = self.loaded.get((pool.owner, pool.kind), ()), int(pool.key.split("/")[-1])
        if not wanted:
            return game.throw(pool)
        throws = (seeded_throw(game.seed, pool, attempt) for attempt in count())
        successes = min(wanted[min(made, len(wanted) - 1)], pool.dice)
        return next(each for each in throws if dice.score(pool, each).successes == successes)

    def scripted(self, game: Game) -> Answer | None:
        """The dice or the enemy's order that the script has for this moment, or None."""
        prompt = game.waiting
        if game.state.turn > 1:
            return None
        if isinstance(prompt, Roll):
            return Dice(tuple(self._throw(game, pool) for pool in prompt.pools))
        if not isinstance(prompt, BattleDecision) or prompt.actor != ENEMY_SHIP:
            return None
        ship = game.state.ships[ENEMY_SHIP]
        if prompt.kind == "initiative":
            return ENEMY_TRADE
        spent = ship.tally.ship_actions >= len(self.loaded[ENEMY_SHIP, "attack"])
        return end_phase(ship, prompt.kind) if spent or prompt.why_not(self.shot) else self.shot
