"""The events of a parley. Each carries the names that narration needs."""

from attrs import frozen

from bridge.core.records import Event, tagged

from .voices import Card, Die


@tagged("parley_intended")
@frozen
class Intended(Event):
    name: str
    intent: str
    attacks: bool


@tagged("parley_hindered")
@frozen
class Hindered(Event):
    name: str
    distinction: str


@tagged("parley_declared")
@frozen
class Declared(Event):
    name: str
    words: str


@tagged("parley_escalated")
@frozen
class Escalated(Event):
    """A party escalated with a trait. There is no card when a weapon is used again."""

    name: str
    card: Card | None
    setting: int


@tagged("parley_threw")
@frozen
class Threw(Event):
    """A party rolled. `stakes` is None for the defender's opening roll, which sets them."""

    name: str
    dice: tuple[Die, ...]
    total: int
    stakes: int | None


@tagged("parley_gave_in")
@frozen
class GaveIn(Event):
    name: str
    person: bool


@tagged("parley_taken_out")
@frozen
class TakenOut(Event):
    name: str
    # That of the winner's weapon, if it can do them harm.
    setting: int
    officer: bool


@tagged("parley_died")
@frozen
class Died(Event):
    name: str


@tagged("parley_complicated")
@frozen
class Complicated(Event):
    name: str
    complication: str
    sides: int
    # How many they rolled, if that is the cause. It also earns a Plot Point.
    ones: int = 0


@tagged("parley_prevailed")
@frozen
class Prevailed(Event):
    name: str
    intent: str
