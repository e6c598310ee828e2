"""The state that a host keeps, which is all that a submission can change."""

from collections.abc import Mapping

from attrs import define, evolve, field, frozen

from bridge.content.scene_kinds import rules_of
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.prompts import Roll
from bridge.game.game import Game

# Stations, each as a ship's id and the station's name.
Stations = frozenset[tuple[str, str]]


def phase_key(game: Game) -> object:
    """A value that stays the same for as long as players choose their orders side by side."""
    phase = rules_of(game.scene).phase_key(game.scene)
    return game.head if phase is None else (game.identity(str(game.scene.turn)), phase)


def typed_pools(game: Game) -> list[Pool]:
    """The pools of the waiting roll whose dice are thrown on the table and typed in."""
    roll = game.waiting
    return [*filter(game.is_typed, roll.pools)] if isinstance(roll, Roll) else []


@frozen
class PendingInput:
    """What players have said that is not yet a step of the game. None of it is saved."""

    # In this phase: the stations that are done, and the ships whose helms have offered Courage.
    done: Stations = frozenset()
    courage_offered: frozenset[str] = frozenset()
    # The real dice that have been typed for the waiting roll, by their pools' keys.
    throws: Mapping[str, Throw] = field(factory=dict)
    # Counts the phases, so that a front end can tell when a new one has begun.
    phase_number: int = 0


@define
class Position:
    """A copy of the game, with the GM's pause and the players' pending input.

    A change is tried on a new position. Once the host has committed it nothing alters it, so any
    thread may read it without a lock.
    """

    game: Game
    paused: bool = False
    pending: PendingInput = field(factory=PendingInput)

    def drop_spent_input(self, before: "Position", *, rewound: bool) -> None:
        """Forget the pending input that belonged to a phase or a roll that has now passed."""
        game, old = self.game, before.game
        if game.steps[game.head] is not old.steps[old.head]:
            self.pending = evolve(self.pending, throws={})
        if rewound or phase_key(game) != phase_key(old):
            next_phase = self.pending.phase_number + 1
            self.pending = PendingInput(throws=self.pending.throws, phase_number=next_phase)

    def dice_missing(self) -> list[Pool]:
        """The waiting roll's pools of real dice that nobody has typed yet."""
        return [pool for pool in typed_pools(self.game) if pool.key not in self.pending.throws]

    def dice(self, typed: Mapping[str, Throw]) -> Dice:
        """The waiting roll's dice: those that have been typed, and seeded ones for the rest."""
        roll, throws = self.game.waiting, {**self.pending.throws, **typed}
        assert isinstance(roll, Roll)
        return Dice(tuple(throws.get(pool.key) or self.game.throw(pool) for pool in roll.pools))
