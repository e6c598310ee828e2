"""The orders of a battle. Each names its ship by id and its officer by their own station."""

from typing import Literal

from attrs import field, frozen

from bridge.core.records import Answer, tagged
from bridge.core.terms import Arc

HailAim = Literal["rattle", "surrender"]
Claimable = Literal["value", "nature"]


@frozen
class Boost:
    """Dice that join a roll, declared with the order."""

    speech: int = 0
    insight: bool = False
    # Positions in the officer's list of Aspects: one that helps, and one turned against them.
    aspect: int | None = None
    hindrance: int | None = None
    # Whose Courage and Aspects, if not the ordering officer's: the helm's, on Initiative.
    officer: str = ""
    # The GM allows the Aspect on a roll that it does not list.
    any_roll: bool = False

    @property
    def costs_courage(self) -> bool:
        return self.insight or self.aspect is not None


NO_BOOST = Boost()


@frozen
class Order(Answer):
    ship: str
    officer: str


@frozen
class RollOrder(Order):
    """An order that is settled by a roll."""

    boost: Boost = field(default=NO_BOOST, kw_only=True)


@tagged("trade")
@frozen
class Trade(RollOrder):
    dice: int


@tagged("move")
@frozen
class Move(Order):
    """Move this ship or an opposing one a band: -1 is left and 1 is right."""

    target: str
    step: int


@tagged("turn")
@frozen
class Turn(Order):
    target: str


@tagged("spool")
@frozen
class Spool(Order):
    pass


@tagged("end_phase")
@frozen
class EndPhase(Order):
    pass


@tagged("fire")
@frozen
class Fire(RollOrder):
    target: str
    weapon: int
    aim: str


@tagged("repair")
@frozen
class Repair(RollOrder):
    """Repair a track (fore, aft, structure) or a system's Condition."""

    what: str
    lift_cap: bool = False


@tagged("escape")
@frozen
class Escape(RollOrder):
    """An escape roll by the officer whose system it is."""

    system: str


@tagged("scan")
@frozen
class Scan(RollOrder):
    target: str


@tagged("hail")
@frozen
class Hail(RollOrder):
    target: str
    aim: HailAim = "rattle"


@tagged("fight")
@frozen
class Fight(RollOrder):
    intruder: int


@tagged("treat")
@frozen
class Treat(RollOrder):
    patient: str


@tagged("improvise")
@frozen
class Improvise(RollOrder):
    """Something else: a crew action that the players name, with a pool that they choose."""

    text: str
    dice: int


@tagged("speak")
@frozen
class Speak(RollOrder):
    """Make a Speech: typed (`text`), aloud (`points`), typed and corrected (both), or Quick."""

    text: str | None = None
    points: int | None = None

    @property
    def quick(self) -> bool:
        return self.text is None and self.points is None


@tagged("recharge")
@frozen
class Recharge(Order):
    arc: Arc
    boxes: int = 1


@tagged("stand_up")
@frozen
class StandUp(Order):
    """Spend Courage to stand up from prone (the rulebook's Escape Condition)."""


@tagged("lucky_break")
@frozen
class LuckyBreak(Order):
    pass


@tagged("claim")
@frozen
class Claim(Order):
    """Claim a free-text "value" or "nature" as fulfilled."""

    what: Claimable


@tagged("defend")
@frozen
class Defend(Order):
    """Take a blow, with or without a Spirited Defense."""

    spirited: bool


@tagged("surrender")
@frozen
class Surrender(Order):
    pass


@tagged("assault")
@frozen
class Assault(Order):
    """An intruder attacks the officer that the order names."""

    intruder: int


@tagged("sabotage")
@frozen
class Sabotage(Order):
    """An intruder goes for a system. The order names no officer."""

    intruder: int
    system: str
