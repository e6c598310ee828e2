"""The numbers that make up an AI's judgement. Worth is counted in Structure boxes."""

from attrs import field, frozen


@frozen
class Style:
    # Initiative dice traded when the helm is free to use them.
    trade: int = 3
    # How much the enemy's fire counts beside its own.
    caution: float = 0.8
    # Whether it expects an enemy that moves later to use that well.
    foresight: bool = True
    uses_courage: bool = True
    # What a Condition is worth on an enemy that has had its Action, and on one that has not
    # and so can work on it at once. A weapon's is a share of the fire that is lost with it.
    lasting: dict[str, float] = field(
        factory=lambda: {
            "weapon": 0.3,
            "engines": 3.0,
            "shields": 1.6,
            "sensors": 1.0,
            "comms": 1.0,
            "warp": 0.1,
            "hull": 1.4,
        }
    )
    at_once: dict[str, float] = field(
        factory=lambda: {
            "weapon": 0.4,
            "engines": 1.0,
            "shields": 1.2,
            "sensors": 1.0,
            "comms": 1.0,
            "warp": 0.1,
            "hull": 1.3,
        }
    )
    # Habits, for measuring whether one of them beats judgement.
    always_aim: str | None = None
    always_trade: int | None = None


COMMANDER = Style()
