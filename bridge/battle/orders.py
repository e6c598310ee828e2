"""The orders of a battle. Each names its ship by id and its officer by their own station."""

from typing import Literal

from attrs import field, frozen

from bridge.core.records import Answer, record
from bridge.core.terms import Arc, Stance

HailAim = Literal["rattle", "surrender", "cut_in", "taunt"]
Powered = Literal["weapons", "engines", Arc]
Message = Literal["attack", Stance, "withdraw"]
Claimable = Literal["value", "nature"]


@frozen(cache_hash=True)
class Boost:
    """The Speech dice, Courage and Aspects that join a roll, declared with its order."""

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
        """Whether it spends a point of Courage, on a Flash of Insight or on an Aspect."""
        return self.insight or self.aspect is not None


NO_BOOST = Boost()


@frozen
class Order(Answer):
    """The base of everything that an officer can tell a ship to do."""

    ship: str
    officer: str


@frozen
class RollOrder(Order):
    """An order that is settled by a roll."""

    boost: Boost = field(default=NO_BOOST, kw_only=True)


@record("trade")
class Trade(RollOrder):
    """Give up this many Initiative dice for as many Maneuvers."""

    dice: int


@record("move")
class Move(Order):
    """Move this ship or an opposing one a band: -1 is left and 1 is right."""

    target: str
    step: int


@record("turn")
class Turn(Order):
    """Turn this ship or an opposing one around."""

    target: str


@record("spool")
class Spool(Order):
    """Spool the warp drive, in order to withdraw."""


@record("end_phase")
class EndPhase(Order):
    """End the ship's Movement or Action, or its intruders' actions."""


@record("fire")
class Fire(RollOrder):
    """Fire the weapon with this index at a target, aiming at one of its systems."""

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
    """Make an escape roll on a system's Condition, as the officer whose system it is."""

    system: str


@record("scan")
class Scan(RollOrder):
    """Scan an enemy, for extra dice on the next attack on it."""

    target: str


@record("hail")
class Hail(RollOrder):
    """Hail an enemy: to rattle it, demand its surrender, cut in or taunt."""

    target: str
    aim: HailAim = "rattle"
    # The weapon that a Taunt names.
    weapon: int | None = None


@record("fight")
class Fight(RollOrder):
    """Attack the intruder with this index."""

    intruder: int


@record("treat")
class Treat(RollOrder):
    """Treat a wounded officer, to restore Health."""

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
        """Whether it is a Quick Speech, which is rolled for."""
        return self.text is None and self.points is None


@record("recharge")
class Recharge(Order):
    """Spend Speech dice to restore boxes of a shield, one for each."""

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
    """Spend Courage to get the scenario's next clue."""


@record("claim")
class Claim(Order):
    """Claim a free-text "value" or "nature" as fulfilled."""

    what: Claimable


@record("defend")
class Defend(Order):
    """Take an intruder's hit, with or without a Spirited Defense."""

    spirited: bool


@record("surrender")
class Surrender(Order):
    """Give up the ship."""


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
    """Send power to the weapons, the engines or a shield, perhaps as an Overload."""

    to: Powered
    overload: bool = False


@record("jam")
class Jam(RollOrder):
    """Jam an enemy, so that the hits of its next Action inflict no Condition on this ship."""

    target: str


@record("predict")
class Predict(RollOrder):
    """Predict an enemy, to see its next trade and gain Initiative dice."""

    target: str


@record("coordinate")
class Coordinate(RollOrder):
    """Coordinate with an ally, which gains this ship's Scans and a shot free of crowded fire."""

    ally: str


@frozen
class HelmOrder(RollOrder):
    """The helm's one order in the Action, which Maneuvers strengthen. It is no crew action."""

    maneuvers: int = field(default=0, kw_only=True)


@record("evade")
class Evade(HelmOrder):
    """Evade, so that attacks on the ship lose dice until its next Action."""


@record("line_up")
class LineUp(HelmOrder):
    """Line up on a target, for extra dice on the next attack on it."""

    target: str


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
    """Roll to repair a mark that lasts until it is repaired."""

    mark: str


@record("remedy")
class Remedy(Order):
    """End a mark that takes only a crew action and no roll, such as lowered shields."""

    mark: str


@record("fire_blind")
class FireBlind(RollOrder):
    """Fire the weapon with this index into a band, in the hope that a cloaked target is there."""

    target: str
    weapon: int
    band: int


@record("work")
class Work(RollOrder):
    """Work at the task with this name."""

    task: str


@record("answer_warning")
class AnswerWarning(RollOrder):
    """Try the answer with this name, to a warning that comes from this ship or from none."""

    answer: str
    source: str = ""


@record("decide")
class Decide(Order):
    """Answer the waiting choice with the option at this index, which needs no roll."""

    option: int


@record("decide_by_roll")
class DecideByRoll(RollOrder):
    """Answer the waiting choice with the option at this index, and make its roll."""

    option: int


_CREW_ACTIONS = (Escape, Scan, Fight, Treat, Improvise, Jam, Predict, Coordinate, Use, Remedy, Work)


def crew_action(order: Answer | None) -> str | None:
    """Return the kind of crew action that an order is, or None if it is not one."""
    if isinstance(order, Repair | Mend):
        return "repair"
    if isinstance(order, AnswerWarning):
        return order.TAG
    if isinstance(order, Hail):
        return order.aim
    if isinstance(order, Power):
        to = order.to if order.to in ("weapons", "engines") else "shields"
        return "overload" if order.overload else f"power_to_{to}"
    return order.TAG if isinstance(order, _CREW_ACTIONS) else None
