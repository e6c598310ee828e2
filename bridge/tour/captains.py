"""A tour's named enemies, as their files describe them."""

from typing import Literal, get_args

from attrs import field, frozen

from bridge.battle.effects import Mark
from bridge.battle.scenario import Intruder
from bridge.battle.specs import ShipClass
from bridge.core.terms import Stance
from bridge.scenes.parley.scene import Opponent

Temper = Literal["grateful", "vengeful"]
TEMPERS: tuple[Temper, ...] = get_args(Temper)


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
