"""What a GM does to a game that takes more than one edit, or none."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.edits import AddShip, FreeRoll, Opposition
from bridge.battle.events import TurnBegan
from bridge.battle.rules import desk, engine
from bridge.battle.scenario import ShipSetup
from bridge.core.dice import AGAIN, Dice, Throw
from bridge.core.prompts import Roll
from bridge.scenes.stage import SceneBegan

from .game import Game


def new_ship(game: Game, setup: ShipSetup) -> tuple[str, AddShip]:
    """The id that a ship will get when it is added, and the edit that adds it."""
    trial, edit = game.state.copy(), AddShip(setup, tuple(game.seating.seats))
    engine.apply(trial, edit)
    (ship_id,) = trial.ships.keys() - game.state.ships.keys()
    return ship_id, edit


def free_roll(
    game: Game, dice: int, again: int = AGAIN, rote: bool = False, against: Opposition | None = None
) -> FreeRoll:
    """A roll of any pool that the GM asks for, with its seeded dice thrown."""
    earlier = sum(isinstance(step.answer, FreeRoll) for step in game.played)
    if against:
        pool = evolve(against.pool, key=f"free/{earlier}/against")
        against = Opposition(against.name, pool, game.throw(pool))
    roll = FreeRoll(dice, Throw(), again, rote, against)
    return evolve(roll, throw=game.throw(desk.free_pool(roll, earlier)))


def rolls(game: Game) -> Iterator[int]:
    """The numbers of the steps at which dice fell, the latest first."""
    return (at for at in range(game.head, 0, -1) if isinstance(game.steps[at].answer, Dice))


def reroll(game: Game, at: int) -> None:
    """Go back to just before a step's dice, which will then fall differently."""
    game.go_to(at - 1)
    roll = game.waiting
    assert isinstance(roll, Roll)
    for key in (game.identity(pool.key) for pool in roll.pools):
        game.rerolls[key] = game.rerolls.get(key, 0) + 1
    game.save()


def scene_and_turn_starts(game: Game) -> dict[int, str]:
    """The step at which each scene and each turn so far began."""
    found = {}
    for at, step in enumerate(game.played):
        for event in step.events:
            if isinstance(event, SceneBegan):
                found[at] = event.title
            elif isinstance(event, TurnBegan):
                turn = f"turn {event.turn}"
                found[at] = f"{step.scene.title}, {turn}" if step.progress else turn
    return found
