"""The orders of a battle. Each names its ship by id and its officer by their own station."""

from attrs import field, frozen

from .facts import Answer, base_fact, fact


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


@base_fact
class Order(Answer):
    ship: str
    officer: str


@base_fact
class RollOrder(Order):
    """An order that is settled by a roll."""

    boost: Boost = field(default=NO_BOOST, kw_only=True)


@fact("trade")
class Trade(RollOrder):
    dice: int


@fact("move")
class Move(Order):
    """Move this ship or an opposing one a band: -1 is left and 1 is right."""

    target: str
    step: int


@fact("turn")
class Turn(Order):
    target: str


@fact("spool")
class Spool(Order):
    pass


@fact("end_phase")
class EndPhase(Order):
    pass


@fact("fire")
class Fire(RollOrder):
    target: str
    weapon: int
    aim: str


@fact("repair")
class Repair(RollOrder):
    """Repair a track (fore, aft, structure) or a system's Condition."""

    what: str
    lift_cap: bool = False


@fact("escape")
class Escape(RollOrder):
    """An escape roll by the officer whose system it is."""

    system: str


@fact("scan")
class Scan(RollOrder):
    target: str


@fact("hail")
class Hail(RollOrder):
    """`aim` is "rattle" or "surrender"."""

    target: str
    aim: str = "rattle"


@fact("fight")
class Fight(RollOrder):
    intruder: int


@fact("treat")
class Treat(RollOrder):
    patient: str


@fact("improvise")
class Improvise(RollOrder):
    """Something else: named at the table, with a pool of the table's choosing."""

    text: str
    dice: int


@fact("speak")
class Speak(RollOrder):
    """Typed with `text`, aloud with `points`, typed and corrected with both, else Quick."""

    text: str | None = None
    points: int | None = None

    @property
    def quick(self) -> bool:
        return self.text is None and self.points is None


@fact("recharge")
class Recharge(Order):
    arc: str
    boxes: int = 1


@fact("stand_up")
class StandUp(Order):
    """Escape Condition: spend Courage to shed prone."""


@fact("lucky_break")
class LuckyBreak(Order):
    pass


@fact("claim")
class Claim(Order):
    """Claim a free-text "value" or "nature" as fulfilled."""

    what: str


@fact("defend")
class Defend(Order):
    """Take a blow, with or without a Spirited Defense."""

    spirited: bool


@fact("surrender")
class Surrender(Order):
    pass


@fact("assault")
class Assault(Order):
    """An intruder attacks the officer that the order names."""

    intruder: int


@fact("sabotage")
class Sabotage(Order):
    """An intruder goes for a system. The order names no officer."""

    intruder: int
    system: str
