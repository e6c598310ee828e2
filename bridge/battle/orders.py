"""The orders of a battle. Each names its ship by id and its officer by their own station."""

from typing import Literal

from attrs import field, frozen

from bridge.core.records import Answer, record
from bridge.core.terms import Arc, Stance

HailAim = Literal["rattle", "surrender", "cut_in", "taunt"]
Powered = Literal["weapons", "engines", Arc]
Message = Literal["attack", Stance, "withdraw"]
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


@record("trade")
class Trade(RollOrder):
    dice: int


@record("move")
class Move(Order):
    """Move this ship or an opposing one a band: -1 is left and 1 is right."""

    target: str
    step: int


@record("turn")
class Turn(Order):
    target: str


@record("spool")
class Spool(Order):
    pass


@record("end_phase")
class EndPhase(Order):
    pass


@record("fire")
class Fire(RollOrder):
    target: str
    weapon: int
    aim: str


@record("repair")
class Repair(RollOrder):
    """Repair a track (fore, aft, structure) or a system's Condition."""

    what: str
    lift_cap: bool = False


@record("escape")
class Escape(RollOrder):
    """An escape roll by the officer whose system it is."""

    system: str


@record("scan")
class Scan(RollOrder):
    target: str


@record("hail")
class Hail(RollOrder):
    target: str
    aim: HailAim = "rattle"
    # The weapon that a Taunt names.
    weapon: int | None = None


@record("fight")
class Fight(RollOrder):
    intruder: int


@record("treat")
class Treat(RollOrder):
    patient: str


@record("improvise")
class Improvise(RollOrder):
    """Something else: a crew action that the players name, with a pool that they choose."""

    text: str
    dice: int


@record("speak")
class Speak(RollOrder):
    """Make a Speech: typed (`text`), aloud (`points`), typed and corrected (both), or Quick."""

    text: str | None = None
    points: int | None = None

    @property
    def quick(self) -> bool:
        return self.text is None and self.points is None


@record("recharge")
class Recharge(Order):
    arc: Arc
    boxes: int = 1


@record("stand_up")
class StandUp(Order):
    """Spend Courage to stand up from prone (the rulebook's Escape Condition)."""


@record("shrug_off")
class ShrugOff(Order):
    """Spend Courage to clear a system's Condition, under the house rule `escape_any_condition`."""

    system: str


@record("lucky_break")
class LuckyBreak(Order):
    pass


@record("claim")
class Claim(Order):
    """Claim a free-text "value" or "nature" as fulfilled."""

    what: Claimable


@record("defend")
class Defend(Order):
    """Take a blow, with or without a Spirited Defense."""

    spirited: bool


@record("surrender")
class Surrender(Order):
    pass


@record("assault")
class Assault(Order):
    """An intruder attacks the officer that the order names."""

    intruder: int


@record("sabotage")
class Sabotage(Order):
    """An intruder goes for a system. The order names no officer."""

    intruder: int
    system: str


@record("power")
class Power(RollOrder):
    to: Powered
    overload: bool = False


@record("jam")
class Jam(RollOrder):
    target: str


@record("predict")
class Predict(RollOrder):
    target: str


@record("coordinate")
class Coordinate(RollOrder):
    ally: str


@record("signal")
class Signal(Order):
    """Tell an ally which stance to take, to withdraw, or to attack the `quarry`."""

    ally: str
    message: Message
    quarry: str = ""


@record("use")
class Use(RollOrder):
    """Use one of the class's own systems. Its effects say which of the other fields it needs."""

    system: str
    target: str = ""
    # How far to leap: below 0 is to the left.
    bands: int = 0
    # Who beams over, and the system that they go for.
    boarder: str = ""
    aim: str = ""


@record("mend")
class Mend(RollOrder):
    """Repair a named effect that lasts until it is repaired."""

    mark: str


@record("remedy")
class Remedy(Order):
    """End a named effect that takes only an order, such as lowered shields."""

    mark: str


_CREW_ACTIONS = (Escape, Scan, Fight, Treat, Improvise, Jam, Predict, Coordinate, Use, Remedy)


def crew_action(order: object) -> str | None:
    """The kind of crew action that an order is, if it is one."""
    if isinstance(order, Repair | Mend):
        return "repair"
    if isinstance(order, Hail):
        return order.aim
    if isinstance(order, Power):
        to = order.to if order.to in ("weapons", "engines") else "shields"
        return "overload" if order.overload else f"power_to_{to}"
    return order.TAG if isinstance(order, _CREW_ACTIONS) else None
