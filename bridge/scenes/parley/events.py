"""The events of a parley. Each carries the names that narration needs."""

from bridge.core.records import Event, record

from .contestants import HeldTrait, ThrownDie


@record("parley_intended")
class Intended(Event):
    """A contestant stated their intent, as the attacker or the defender."""

    name: str
    intent: str
    attacks: bool


@record("parley_hindered")
class Hindered(Event):
    """A contestant added a Distinction to their opening roll as a d4, for a Plot Point."""

    name: str
    distinction: str


@record("parley_declared")
class Declared(Event):
    """A contestant said or did something, in the player's words."""

    name: str
    words: str


@record("parley_escalated")
class Escalated(Event):
    """A party escalated with a trait. There is no card when a weapon is used again."""

    name: str
    card: HeldTrait | None
    setting: int
    words: str = ""


@record("parley_rerolled")
class Rerolled(Event):
    """A contestant used a Talent to throw an escalation again."""

    name: str
    talent: str


@record("parley_threw")
class Threw(Event):
    """A party rolled. `stakes` is None for the defender's opening roll, which sets them."""

    name: str
    dice: tuple[ThrownDie, ...]
    total: int
    stakes: int | None


@record("parley_gave_in")
class GaveIn(Event):
    """A contestant gave in."""

    name: str
    person: bool


@record("parley_taken_out")
class TakenOut(Event):
    """A contestant escalated and was still not ahead, and so lost."""

    name: str
    # That of the winner's weapon, if it can do them harm.
    setting: int
    officer: bool


@record("parley_died")
class Died(Event):
    """An officer who was beaten by a weapon set to kill chose death."""

    name: str


@record("parley_complicated")
class Complicated(Event):
    """An officer took a Complication."""

    name: str
    complication: str
    sides: int
    # How many they rolled, if that is the cause. It also earns a Plot Point.
    ones: int = 0


@record("parley_prevailed")
class Prevailed(Event):
    """A contestant won, and has their way."""

    name: str
    intent: str
