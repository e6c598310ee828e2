"""Effects as data: the one vocabulary of Conditions, terrain, systems and the GM's inventions."""

from functools import cached_property
from typing import Literal

from attrs import frozen

from bridge.core.terms import BANDS

from .triggers import Trigger

# These are made only by the rules of the full bridge, so no file can hold them.
FullBridgeKind = Literal["provoked", "foresees", "speech_lost", "coordinated", "evades", "hardened"]
# Section 14 says what each does.
EffectKind = Literal[
    "dice",
    "dice_against",
    "forbids",
    "blocks",
    "maneuvers",
    "ship_actions",
    "movement_limit",
    "entry_cost",
    "damage",
    "burn",
    "drain",
    "pull",
    "shields_down",
    "soak",
    "hides",
    "leap",
    "charge",
    "recoil",
    "boards",
    FullBridgeKind,
]
Moment = Literal["", "enter", "turn_end", "use"]
Colour = Literal["grey", "violet", "red", "orange", "yellow", "green"]
# A system is always at work, or is used on its own ship, on an enemy or on its own band.
SystemTarget = Literal["", "self", "enemy", "band"]
Drift = Literal["", "left", "right"]
Spread = Literal[Drift, "both"]
HARMS: tuple[EffectKind, ...] = ("damage", "burn", "drain")


@frozen(cache_hash=True)
class Effect:
    """One thing that is done to a ship. `on` lists the rolls, orders, weapons or arcs concerned."""

    kind: EffectKind
    amount: int = 0
    on: tuple[str, ...] = ()
    when: Moment = ""


@frozen(cache_hash=True, slots=False)
class Mark:
    """A named set of effects and triggers on one ship. With no limit given, it lasts for good."""

    name: str
    effects: tuple[Effect, ...]
    # The turns that it has left, counting this one.
    turns: int | None = None
    # It is gone once it has been used.
    once: bool = False
    # The successes that would repair it. At 0 one crew action does, which `remedy` names.
    repair: int | None = None
    remedy: str = ""
    # The one other ship that it concerns.
    other: str = ""
    triggers: tuple[Trigger, ...] = ()

    @cached_property
    def by_kind(self) -> dict[str, tuple[Effect, ...]]:
        """The mark's effects, grouped by their kind."""
        kinds = {effect.kind for effect in self.effects}
        return {kind: tuple(each for each in self.effects if each.kind == kind) for kind in kinds}

    @cached_property
    def forbidden(self) -> frozenset[str]:
        """The kinds of order that the mark forbids."""
        return frozenset(what for each in self.by_kind.get("forbids", ()) for what in each.on)

    @property
    def refusal(self) -> str:
        """The reason that is given when the mark forbids an order."""
        return f"{self.name} prevents it"


@frozen(cache_hash=True, kw_only=True, slots=False)
class Terrain(Mark):
    """A named set of effects on every ship in the bands from `first` to `last`."""

    first: int = 1
    last: int = BANDS
    # The side whose ships it leaves alone.
    spares: str = ""
    # The bundled kind that it was made from.
    kind: str = ""
    sign: str = "▒"
    colour: Colour = "grey"
    # The way that it moves by a band at each turn's end, and the way that it grows by one.
    drifts: Drift = ""
    spreads: Spread = ""


@frozen(cache_hash=True, kw_only=True, slots=False)
class Condition(Mark):
    """The effects that a ship suffers while one of the rulebook's systems is out (section 6)."""

    why: str = ""

    @property
    def refusal(self) -> str:
        return self.why


@frozen(cache_hash=True)
class System:
    """One of a class's own systems. Its mark has its name, its effects and how long they last."""

    mark: Mark
    station: str
    target: SystemTarget = ""
    near: int = 0
    far: int = BANDS - 1
    successes: int = 1
    # It takes a ship action as well as a crew action.
    ship_action: bool = False
    uses: int | None = None
    # The turns after its use in which it cannot be used again.
    rest: int = 0
    # What it leaves on a band: whether that spares its own side, and how it is drawn.
    spares_own: bool = False
    sign: str = "▒"
    colour: Colour = "grey"
    kind: str = ""
    # These are at work whenever it is not knocked out.
    triggers: tuple[Trigger, ...] = ()

    @property
    def name(self) -> str:
        return self.mark.name


def _forbids(*orders: str) -> Effect:
    """Return an effect that forbids these kinds of order."""
    return Effect("forbids", on=orders)


# A weapon, or a class's own system, simply does not work while it has its Condition.
CONDITIONS = {
    condition.name: condition
    for condition in (
        Condition(
            "engines",
            (Effect("movement_limit", 1), Effect("dice", -2, ("initiative",))),
            why="damaged engines allow 1 Maneuver",
        ),
        Condition("shields", (_forbids("recharge"),), why="the shield generator is down"),
        Condition(
            "sensors",
            (Effect("dice", -2, ("attack",)), _forbids("scan")),
            why="the sensors are down",
        ),
        Condition("comms", (_forbids("hail", "speech"),), why="comms are down"),
        Condition("warp", (_forbids("withdraw"),), why="the warp drive is down"),
        Condition("hull", (Effect("burn", 1, when="turn_end"),)),
    )
}
