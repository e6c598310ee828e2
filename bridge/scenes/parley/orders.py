"""The orders of a parley."""

from attrs import frozen

from bridge.core.records import Answer, tagged


@tagged("parley_step_forward")
@frozen
class StepForward(Answer):
    station: str


@tagged("parley_hinder")
@frozen
class Hinder(Answer):
    """Add a Distinction to the coming opening roll, as a d4."""

    trait: str


@tagged("parley_open")
@frozen
class Open(Answer):
    """Make the opening roll with a Value and an Attribute, or a threat's two traits."""

    first: str
    second: str


@tagged("parley_escalate")
@frozen
class Escalate(Answer):
    """Roll another trait. `setting` is the die of a weapon, drawn with Security or used again."""

    trait: str
    setting: int = 0


@tagged("parley_declare")
@frozen
class Declare(Answer):
    """Say in words what the speaker says or does. The decision stays open."""

    words: str


@tagged("parley_give_in")
@frozen
class GiveIn(Answer):
    pass


@tagged("parley_meet_fate")
@frozen
class MeetFate(Answer):
    dies: bool
