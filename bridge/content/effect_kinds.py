"""The kinds of effect that people can write, for the reader, the desk's questions and the forms."""

from typing import Literal, NamedTuple, get_args

from bridge.battle.effects import Effect, EffectKind, Moment
from bridge.battle.specs import WeaponKind
from bridge.core.terms import ARCS, BANDS, HINDERED_ROLLS

# Where effects lie: in terrain, on a ship, or in a system that is used on one of three things.
Place = Literal["terrain", "ship", "self", "enemy", "band"]
MOST_TURNS = 99
_WEAPONS = get_args(WeaponKind)
_DICE, _POINTS, _FAR = (-20, 20), (1, 99), (1, BANDS - 1)
_WHILE_THERE: tuple[Moment, ...] = ("enter", "turn_end")
_ORDERS = (
    *("move", "push", "spool", "withdraw", "fire", "scan", "hail", "speech", "repair"),
    *("recharge", "systems", "action"),
)


class EffectFormat(NamedTuple):
    """How one kind of effect is labelled and written.

    Its key holds a number in `span`, or else a list from `on`, or else `true`.
    """

    label: str
    span: tuple[int, int] | None = None
    usual: int = 0
    on: tuple[str, ...] = ()
    # What `on` lists, and whether it may be left out.
    of: str = ""
    optional: bool = False


KINDS: dict[EffectKind, EffectFormat] = {
    "dice": EffectFormat(
        "more or fewer dice on its rolls",
        _DICE,
        -2,
        (*HINDERED_ROLLS, "resist", "rocked", *_WEAPONS),
        "rolls",
    ),
    "dice_against": EffectFormat(
        "more or fewer dice on rolls against it",
        _DICE,
        -2,
        ("attack", "scan", "hail", "system", *_WEAPONS),
        "rolls",
    ),
    "forbids": EffectFormat("forbids orders", on=_ORDERS, of="orders"),
    "blocks": EffectFormat(
        "shelters it from attacks", on=(*_WEAPONS, "condition", "push"), of="dangers"
    ),
    "maneuvers": EffectFormat("more or fewer Maneuvers each turn", _DICE, -1),
    "ship_actions": EffectFormat("more or fewer ship actions each turn", _DICE, 1),
    "movement_limit": EffectFormat("a limit on Movement", (0, 20), 1),
    "entry_cost": EffectFormat("a cost to enter a band", (1, 20), 1),
    "damage": EffectFormat("damage", _POINTS, 2),
    "burn": EffectFormat("Structure lost, past the shields", _POINTS, 1),
    "drain": EffectFormat("boxes lost from both shields", _POINTS, 1),
    "pull": EffectFormat("draws ships nearer, or repels them", (1 - BANDS, BANDS - 1), 1),
    "shields_down": EffectFormat("shields stop nothing"),
    "soak": EffectFormat("soaks damage", _POINTS, 1, (*_WEAPONS, *ARCS), "hits", optional=True),
    "hides": EffectFormat("cloaks it"),
    "leap": EffectFormat("a leap of some bands", _FAR, 2),
    "charge": EffectFormat("a charge into the enemy's band"),
    "recoil": EffectFormat("damage to its own ship", _POINTS, 1),
    "boards": EffectFormat("an officer boards, for some turns", (1, MOST_TURNS), 3),
}
_PLACES: dict[str, tuple[Place, ...]] = {
    "pull": ("terrain", "band", "enemy"),
    "leap": ("self",),
    "charge": ("enemy",),
    "boards": ("enemy",),
    "recoil": ("self", "enemy", "band"),
}


def kinds_for(place: Place) -> list[EffectKind]:
    """List the kinds of effect that can be in this kind of place."""
    return [kind for kind in KINDS if place in _PLACES.get(kind, (place,))]


def moments(kind: EffectKind, place: Place) -> tuple[Moment, ...]:
    """Return when an effect can act there, the usual moment first. "" means all the time."""
    if kind == "pull":
        return ("use",) if place == "enemy" else ("turn_end",)
    if kind in _PLACES:
        return ("use",)
    if kind not in ("damage", "burn", "drain"):
        return ("",)
    there = _WHILE_THERE if kind == "damage" else _WHILE_THERE[::-1]
    return ("use", *there) if place == "enemy" else there


def default_effect(kind: EffectKind, place: Place) -> Effect:
    """Return an effect of this kind with usual values, for a form to start from."""
    words = KINDS[kind]
    on = () if words.optional else ("attack",) if "attack" in words.on else words.on[:1]
    return Effect(kind, words.usual, on, moments(kind, place)[0])
