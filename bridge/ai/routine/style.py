"""The tunable numbers of the commander's rules of thumb. Worth is counted in Structure boxes."""

from attrs import field, frozen

_LEAST_CAUTION = 0.5


@frozen
class Style:
    # The trade that it expects of an enemy, and makes itself when there is no fight to weigh.
    trade: int = 3
    # What acting last is worth in itself: its Conditions stay on through the next Movement.
    last_word: float = 3.0
    # What a Speech die is worth if it is kept for the guns.
    speech_die: float = 0.4
    # How much each box's worth of a volley weakens the reply, by Conditions and fallen officers.
    shock: float = 0.03
    # How much the enemy's fire counts beside its own.
    caution: float = 0.7
    # The turns after which caution starts to wear off, lest two careful ships circle for ever.
    patience: int = 3
    # Whether it expects an enemy that moves later to use that well.
    foresight: bool = True
    uses_courage: bool = True
    # What a Condition is worth on an enemy that has had its Action, and on one that has not
    # and so can work on it at once.
    lasting: dict[str, float] = field(
        factory=lambda: {
            "engines": 3.0,
            "shields": 2.4,
            "sensors": 1.0,
            "comms": 1.0,
            "warp": 0.1,
            "hull": 1.4,
        }
    )
    at_once: dict[str, float] = field(
        factory=lambda: {
            "engines": 1.0,
            "shields": 1.6,
            "sensors": 1.0,
            "comms": 1.0,
            "warp": 0.1,
            "hull": 1.3,
        }
    )
    # The share of a weapon's reply that knocking it out prevents, as its gunner may mend it first.
    silenced: float = 0.3
    # Habits, for measuring whether one of them beats judgement.
    always_aim: str | None = None
    always_trade: int | None = None

    def caution_on(self, turn: int) -> float:
        return self.caution * max(_LEAST_CAUTION, self.patience / max(turn, self.patience))


COMMANDER = Style()
