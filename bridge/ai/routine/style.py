"""The habits in which one player of the commander's routine differs from another."""

from attrs import frozen


@frozen
class Style:
    # Whether it expects an enemy that moves later to use that well.
    foresight: bool = True
    uses_courage: bool = True
    # Habits, for measuring whether one of them beats judgement.
    always_aim: str | None = None
    always_trade: int | None = None


COMMANDER = Style()
