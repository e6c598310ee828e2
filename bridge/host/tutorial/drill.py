"""The tutorial's battle, with the enemy's first turn and its loaded dice."""

from itertools import count

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.specs import Scenario, ShipSetup
from bridge.content.library import BUNDLED, stock_crew
from bridge.core import dice
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.core.seeded import seeded_throw
from bridge.game.game import Game

PUPIL, TARGET = "resolute", "sparrow"
_STERN_BEAM = 2
# The successes that the first turn's rolls must have, by ship and kind.
_LOADED = {
    (PUPIL, "initiative"): 2,
    (TARGET, "initiative"): 0,
    (TARGET, "attack"): 6,
    (PUPIL, "repair"): 2,
    (PUPIL, "attack"): 6,
}
_SECOND_SHOT = 4


def new_drill() -> Game:
    cruiser = BUNDLED.load("ship", "cruiser")
    crew = BUNDLED.load("crew", "resolute")
    ships = (
        ShipSetup("Resolute", cruiser, crew, "blue", 1, "right", "human"),
        ShipSetup("Sparrow", cruiser, stock_crew("green"), "red", 7, "left", "cadet", minor=True),
    )
    game = Game.new(Scenario("Tutorial", ships))
    game.seating = evolve(game.seating, ranked=False, coached=True)
    return game


def _loaded(game: Game, pool: Pool) -> Throw:
    wanted = _LOADED.get((pool.owner, pool.kind))
    if pool.kind == "attack" and game.state.ships[pool.owner].tally.ship_actions > 1:
        wanted = _SECOND_SHOT
    if (pool.owner, pool.kind) == (PUPIL, "rocked"):
        wanted = int(pool.officer != "science")
    if wanted is None:
        return game.throw(pool)
    throws = (seeded_throw(game.seed, pool, attempt) for attempt in count())
    wanted = min(wanted, pool.dice)
    return next(thrown for thrown in throws if dice.read(pool, thrown).successes == wanted)


def scripted(game: Game) -> Answer | None:
    """The dice and the enemy's orders in the first turn."""
    prompt = game.waiting
    if game.state.turn > 1:
        return None
    if isinstance(prompt, Roll):
        return Dice(tuple(_loaded(game, pool) for pool in prompt.pools))
    if not isinstance(prompt, BattleDecision) or prompt.actor != TARGET:
        return None
    ship = game.state.ships[TARGET]
    if prompt.kind == "initiative":
        return o.Trade(TARGET, "captain", 0)
    shot = o.Fire(TARGET, "tactical", PUPIL, _STERN_BEAM, "engines")
    return end_phase(ship, prompt.kind) if ship.tally.ship_actions or prompt.why_not(shot) else shot
