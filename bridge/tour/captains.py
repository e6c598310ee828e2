"""A tour's named enemies, as their files describe them."""

from typing import Literal, get_args

from attrs import field, frozen

from bridge.battle.effects import Effect, Mark
from bridge.battle.scenario import Intruder
from bridge.battle.specs import ShipClass
from bridge.battle.triggers import Action, Trigger
from bridge.core.terms import Stance
from bridge.scenes.parley.scene import Opponent

Temper = Literal["grateful", "vengeful"]
TEMPERS: tuple[Temper, ...] = get_args(Temper)


@frozen
class Phase:
    """One part of a captain's battle, with its own move and effects."""

    name: str
    # It begins with the first turn that finds the ship at this share of its Structure, or with
    # this turn. The first phase has neither.
    percent: int | None = None
    turn: int | None = None
    # What is done as it begins.
    do: tuple[Action, ...] = ()
    effects: tuple[Effect, ...] = ()
    move: Trigger | None = None


@frozen
class Captain:
    """A named enemy on a tour: their ship, how they fight, and whether they talk or take pay."""

    name: str
    ship: str
    classes: tuple[ShipClass, ...]
    # How they fight, in a line; and what is seen when they are met.
    manner: str
    text: str
    stance: Stance = "balanced"
    # What comes of sparing them.
    temper: Temper = "vengeful"
    # They withdraw when hurt; they will hear a demand for surrender; they can be paid off.
    wary: bool = False
    morale: int | None = None
    toll: int | None = None
    marks: tuple[Mark, ...] = ()
    boarders: tuple[Intruder, ...] = ()
    lines: dict[str, tuple[str, ...]] = field(factory=dict)
    parley: Opponent | None = None
    # A flagship ends a tour. This is told of a crew that has beaten it.
    flagship: bool = False
    beaten: str = ""
    # Their signature move, at its least size.
    move: Trigger | None = None
    phases: tuple[Phase, ...] = ()
