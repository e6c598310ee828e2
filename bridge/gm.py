"""What a GM does to a game that takes more than one edit, or none."""

from collections.abc import Iterator

from . import engine
from .dice import Dice
from .edits import AddShip, FreeRoll
from .events import TurnBegan
from .game import Game
from .prompts import Roll
from .rules import desk
from .seating import Seat
from .specs import Scenario, ShipSetup

EMPTY_MAP = Scenario("At the table", ())


def seat_for(game: Game, setup: ShipSetup, seat: Seat) -> AddShip:
    """Seat a ship that is about to be added, and return the edit that adds it."""
    trial, edit = game.state.copy(), AddShip(setup)
    engine.apply(trial, edit)
    (key,) = trial.ships.keys() - game.state.ships.keys()
    game.reseat(key, seat)
    return edit


def free_roll(game: Game, dice: int) -> FreeRoll:
    earlier = sum(isinstance(step.answer, FreeRoll) for step in game.steps[: game.head + 1])
    return FreeRoll(dice, game.throw(desk.free_pool(dice, earlier)))


def rolls(game: Game) -> Iterator[int]:
    """The steps at which dice fell, the latest first."""
    return (at for at in range(game.head, 0, -1) if isinstance(game.steps[at].answer, Dice))


def reroll(game: Game, at: int) -> None:
    """Go back to before that step's dice, which will fall anew."""
    roll = engine.prompt(game.steps[at - 1].state)
    assert isinstance(roll, Roll)
    for pool in roll.pools:
        game.rerolls[pool.key] = game.rerolls.get(pool.key, 0) + 1
    game.go_to(at - 1)


def turn_starts(game: Game) -> dict[int, int]:
    """The step at which each turn so far began."""
    steps = enumerate(game.steps[: game.head + 1])
    return {e.turn: at for at, step in steps for e in step.events if isinstance(e, TurnBegan)}
