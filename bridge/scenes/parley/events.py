"""The events of a parley. Each carries the names that narration needs."""

from bridge.core.records import Event, record

from .voices import Card, Die


@record("parley_intended")
class Intended(Event):
    name: str
    intent: str
    attacks: bool


@record("parley_hindered")
class Hindered(Event):
    name: str
    distinction: str


@record("parley_declared")
class Declared(Event):
    name: str
    words: str


@record("parley_escalated")
class Escalated(Event):
    """A party escalated with a trait. There is no card when a weapon is used again."""

    name: str
    card: Card | None
    setting: int
    words: str = ""


@record("parley_rerolled")
class Rerolled(Event):
    name: str
    talent: str


@record("parley_threw")
class Threw(Event):
    """A party rolled. `stakes` is None for the defender's opening roll, which sets them."""

    name: str
    dice: tuple[Die, ...]
    total: int
    stakes: int | None


@record("parley_gave_in")
class GaveIn(Event):
    name: str
    person: bool


@record("parley_taken_out")
class TakenOut(Event):
    name: str
    # That of the winner's weapon, if it can do them harm.
    setting: int
    officer: bool


@record("parley_died")
class Died(Event):
    name: str


@record("parley_complicated")
class Complicated(Event):
    name: str
    complication: str
    sides: int
    # How many they rolled, if that is the cause. It also earns a Plot Point.
    ones: int = 0


@record("parley_prevailed")
class Prevailed(Event):
    name: str
    intent: str
