"""The form of an entry in the table of actions, and the ships that an action is done to (18.3)."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action, Firing, within
from bridge.core.records import Event

from . import geometry

# What a key of an action holds. The last six are tables, or a question with its options.
Form = Literal[
    "number",
    "true",
    "prose",
    "name",
    "word",
    "officer",
    "ship",
    "side",
    "system",
    "task",
    "mark",
    "terrain",
    "intruder",
    "objective",
    "scene",
    "question",
]
# It is done to each of its ships; to one crew, which may be an ally's; to its ship's side; once,
# in the name of its ship if it has one; or once, to no ship.
Scope = Literal["ships", "crew", "side", "speaker", "battle"]


class Detail(NamedTuple):
    """A further key of an action. `words` is what it adds to the action's words, around `{}`."""

    key: str
    form: Form
    words: str = ""
    options: tuple[str, ...] = ()
    required: bool = False


class Doing(NamedTuple):
    """An action that is being done, and all that it is done with."""

    battle: Battle
    action: Action
    firing: Firing
    log: list[Event]
    # None only for an action whose scope is not its ships or a crew.
    subject: Ship | None

    @property
    def ship(self) -> Ship:
        """The ship that it is done to."""
        assert self.subject is not None
        return self.subject

    @property
    def cause(self) -> str:
        """What the log blames for damage or a move: the trigger's holder, or the ship `by`."""
        by = self.battle.ships.get(self.action.by)
        return self.firing.source or (by.name if by and by.status != "hidden" else "")


class ActionKind(NamedTuple):
    """One kind of action: how it is written, its words, its price and what it does."""

    # What a menu calls it.
    label: str
    form: Form
    # A clause for a warning, a choice and the log. After a bar comes that for a negative amount.
    # `{ship}` is its subject, `{value}` what its key holds, and `{amount:box/boxes}` counts.
    words: str
    carry_out: Callable[[Doing], object]
    # What it is worth to its ship in Structure boxes, or for a number what each point is worth.
    # The AI prices a mark, terrain, an intruder and an ending from what they are.
    price: float = 0.0
    scope: Scope = "ships"
    span: tuple[int, int] = (0, 0)
    options: tuple[str, ...] = ()
    details: tuple[Detail, ...] = ()
    # How much of its amount would really take effect on a ship, or how many times it would.
    change: Callable[[Battle, Ship, Action], int] | None = None
    # A warning or a choice may say that it will follow. Words and revelations are kept back.
    foreseen: bool = True


def _by_role(battle: Battle, action: Action, firing: Firing) -> list[Ship]:
    """List the ships that an action names or picks, wherever they are and whatever their fate."""
    own = battle.ships.get(firing.own)
    if action.role in ("enemies", "allies"):
        related = battle.enemies if action.role == "enemies" else battle.allies_of
        return related(own) if own else []
    if action.is_for_one_ship:
        key = action.ship or (firing.other if action.role == "other" else firing.own)
        return [battle.ships[key]] if key in battle.ships else []
    # A blast around a ship, or one that it has aimed, spares the ship itself.
    spared = () if action.role == "all" else (action.by, firing.own if action.range else "")
    return [ship for ship in battle.ships.values() if ship.id not in spared]


def picked(battle: Battle, action: Action, firing: Firing) -> list[Ship]:
    """List the ships that an action picks out now, even those that are hidden or out."""
    centre = battle.ships.get(action.by or firing.own)
    return [
        ship
        for ship in _by_role(battle, action, firing)
        if within(action.bands, ship.band)
        and (not action.side or (action.side == ship.side and not ship.is_object))
        and (not action.range or (centre and within(action.range, geometry.distance(centre, ship))))
    ]


def subjects(battle: Battle, action: Action, firing: Firing, scope: Scope) -> Sequence[Ship | None]:
    """List the subject for each time that an action of this scope would be done now."""
    if scope == "battle":
        return [None]
    ships = picked(battle, action, firing)
    if scope == "speaker":
        return [next((ship for ship in ships if ship.status not in ("hidden", "removed")), None)]
    if scope == "side":
        return [*{ship.side: ship for ship in ships}.values()]
    if scope == "crew":
        friends = (friend for ship in ships for friend in battle.allies_of(ship))
        return [ship for ship in (*ships, *friends) if ship.active and not ship.is_object][:1]
    return [ship for ship in ships if ship.active]
