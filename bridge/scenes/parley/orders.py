"""The orders of a parley."""

from bridge.core.records import Answer, record


@record("parley_step_forward")
class StepForward(Answer):
    """Pick the officer who speaks for the crew."""

    station: str


@record("parley_hinder")
class Hinder(Answer):
    """Add a Distinction to the coming opening roll, as a d4."""

    trait: str


@record("parley_open")
class Open(Answer):
    """Make the opening roll with a Value and an Attribute, or a threat's two traits."""

    first: str
    second: str


@record("parley_escalate")
class Escalate(Answer):
    """Roll another trait. `setting` is the die of a weapon, drawn with Security or used again."""

    trait: str
    setting: int = 0
    # What the speaker says or does. With none, the log has the game's own words.
    words: str = ""


@record("parley_reroll")
class Reroll(Answer):
    """Use a Talent on the escalation that has fallen short, or else let it stand."""

    taken: bool


@record("parley_declare")
class Declare(Answer):
    """Say in words what the speaker says or does. The decision stays open."""

    words: str


@record("parley_give_in")
class GiveIn(Answer):
    """Yield the parley, and leave safely."""


@record("parley_meet_fate")
class MeetFate(Answer):
    """Choose between death and a wound, after being beaten by a weapon set to kill."""

    dies: bool
