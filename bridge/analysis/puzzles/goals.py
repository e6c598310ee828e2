"""What a puzzle asks for, and when that has been met or missed."""

from typing import Literal

from attrs import frozen

from bridge.battle.rules.endings import LOST
from bridge.battle.rules.initiative import turn_order
from bridge.battle.rules.turn import takes_part
from bridge.battle.state import Battle
from bridge.present.narration.names import ships_system_name

GoalKind = Literal[
    "out", "whole", "system", "surrender", "stop", "survive", "protect", "hold", "jump"
]
_WORDS: dict[GoalKind, str] = {
    "out": "Put {ship} out of the fight",
    "whole": "Defeat {ship} without destroying it",
    "system": "Knock out {ship}'s {system}",
    "surrender": "Make {ship} surrender",
    "stop": "Stop {ship} from jumping",
    "survive": "Stay in the fight",
    "protect": "Keep {ship} alive",
    "hold": "Keep at least {floor} Structure",
    "jump": "Escape by jumping",
}


@frozen
class Goal:
    """What the player's `ship` must achieve in one `turn`. The `subject` may be that ship
    itself.
    """

    kind: GoalKind
    ship: str
    subject: str
    turn: int
    system: str = ""
    # It must be met by the end of the player's Action, whatever later ships would do.
    early: bool = False
    # The least Structure that a ship which is to be kept safe may have at any moment.
    floor: int = 1

    @property
    def must_last(self) -> bool:
        """Whether the subject only has to come through the turn."""
        return self.kind in ("survive", "protect", "hold")

    @property
    def defensive(self) -> bool:
        """Whether the goal is to keep the subject safe, and not to harm it."""
        return self.must_last or self.kind == "jump"

    def task(self, battle: Battle) -> str:
        """Return the goal in words, without its deadline."""
        subject = battle.ships[self.subject]
        return _WORDS[self.kind].format(
            ship=subject.name, system=ships_system_name(subject, self.system), floor=self.floor
        )

    def text(self, battle: Battle) -> str:
        """Return the goal in words, with its deadline."""
        when = "until the turn ends" if self.must_last else "this turn"
        return f"{self.task(battle)} {'in your Action' if self.early else when}"

    def has_acted(self, battle: Battle) -> bool:
        """Return whether the player has no order left to give in this turn."""
        ship = battle.ships[self.ship]
        gone = ship.tally.crew_done or not takes_part(ship, "action")
        return gone or battle.turn > self.turn or battle.outcome is not None

    def met(self, battle: Battle) -> bool | None:
        """Return whether the goal has been met, or None while that is still open."""
        kind, subject = self.kind, battle.ships[self.subject]
        if self.system in subject.conditions:
            return True
        if self.defensive and subject.structure < self.floor:
            return False
        if subject.status == "withdrawn":
            return self.defensive
        if subject.status in LOST:
            if kind in ("whole", "surrender"):
                return subject.status == "surrendered" or (
                    kind == "whole" and subject.status != "destroyed"
                )
            return not self.defensive
        if battle.outcome is not None and self.defensive:
            # Nobody needs to run from a battle that is won.
            won = battle.ships[self.ship].side in battle.outcome.winners
            return won or kind in ("survive", "hold")
        if battle.outcome is not None or battle.turn > self.turn:
            lasted = battle.outcome is None or battle.ships[self.ship].active
            return lasted and (kind == "stop" or self.must_last)
        return False if self.early and self.has_acted(battle) else None

    def to_come(self, battle: Battle) -> tuple[str, ...]:
        """Return the ships that have an Action, or the rest of one, before the goal is judged."""
        order = (battle.up, *battle.queue)
        if battle.phase == "movement":
            order = turn_order(battle, "action")
        if self.early and self.ship in order:
            order = order[: order.index(self.ship) + 1]
        ships = (battle.ships[key] for key in order if key)
        return tuple([s.id for s in ships if takes_part(s, "action") and not s.tally.crew_done])
