"""A roll that waits for a player on another device, or a player's stunt that waits for the GM."""

from attrs import frozen

from bridge.battle.edits import NamedRoll


@frozen
class CalledRoll:
    """A roll from a sheet that is yet to be made. It is saved, but is no step of the history.

    Its `roll` has no dice, and its pool lacks whatever Courage and effects will add.
    """

    roll: NamedRoll
    # Its player has only said what they try, and the GM has yet to give it a pool.
    is_proposal: bool = False

    @property
    def chair(self) -> tuple[str, str]:
        """The ship and the officer whose roll it is. Each has one at most."""
        return self.roll.ship, self.roll.pool.officer
