"""The form of an order's rule: when and to whom it is offered, its check, effect and odds."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from bridge.battle.orders import Order
from bridge.battle.state import Battle, Ship
from bridge.core.dice import Part
from bridge.core.records import Event
from bridge.core.terms import RollKind

DecisionKind = Literal["initiative", "movement", "action", "intruders", "defense", "choice"]
IN_MOVEMENT: tuple[DecisionKind, ...] = ("movement",)
IN_ACTION: tuple[DecisionKind, ...] = ("action",)
OWN_DECISIONS: tuple[DecisionKind, ...] = ("initiative", "movement", "action")
# What an order leaves behind is spent or gone by the end of the next turn.
TO_NEXT_TURN = 2


class Figure(NamedTuple):
    """One of an order's exact odds: a chance, an average, or a plain count."""

    name: str
    value: float
    unit: Literal["chance", "mean", "count"]


def success_figure(chance: float) -> Figure:
    """Return the figure for an order's chance of working."""
    return Figure("works", chance, "chance")


def up_to(successes: int) -> Callable[[Battle, Ship, Any], int]:
    """Make a `Rule.most` that is always this number of successes."""
    return lambda *_: successes


class Rule(NamedTuple):
    """One kind of order's rule: when it is offered, and its check, effect, dice and odds."""

    when: tuple[DecisionKind, ...]
    # The orders that belong on an officer's panel, allowed or not. Every legal one is among them.
    candidates: Callable[[Battle, Ship, str], Iterable[Order]]
    why_not: Callable[[Battle, Ship, Any], str | None]
    carry_out: Callable[[Battle, Ship, Any, list[Event]], None]
    # The kind of roll, for an order that Speech dice or Courage can join.
    roll: Literal[RollKind, ""] = ""
    # Its dice, and its odds with a pool of a given size.
    parts: Callable[[Battle, Ship, Any], tuple[Part, ...]] | None = None
    odds: Callable[[Battle, Ship, Any, int], Iterable[Figure]] | None = None
    # Its candidates stand in for words that a person has yet to type.
    free_text: bool = False
    # It changes nothing that the rules read, so it is offered to people and not listed for bots.
    aside: bool = False
    # The dice with which its target's captain resists.
    against: Callable[[Battle, Ship], tuple[Part, ...]] | None = None
    # What so many successes, less any against them, do; and the most of them that can matter.
    # Without this, the roll goes to the handler of its kind.
    result: Callable[[Battle, Ship, Any, int, list[Event]], None] | None = None
    most: Callable[[Battle, Ship, Any], int] | None = None
