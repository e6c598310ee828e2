"""Every number of a ship that the GM can set, with its range and what follows from setting it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from attrs import evolve

from bridge.battle.edits import Set
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import limits
from bridge.core.records import Event
from bridge.core.terms import BANDS, FACINGS, TRACKS, Fate, weapon_index, weapon_system

from . import conditions, courage, crew, endings, initiative, intruders, rocked

STATUSES: tuple[Fate, ...] = get_args(Fate)
# A Condition's stat holds the progress made on it, or this.
WORKING = -1
MOST_DICE = 20
_WRECKED = ("disabled", "destroyed")


class Stat(NamedTuple):
    """One number of a ship that the GM can set, with its value and range.

    `key` says which officer, system or intruder it is for.
    """

    what: str
    key: str
    value: int
    low: int
    high: int


def is_unseen(battle: Battle, ship: Ship) -> bool:
    """Whether the players have yet to see this ship, so that edits to it are secret."""
    return ship.status == "hidden" or battle.turn == 0


def stats(battle: Battle, ship: Ship) -> Iterator[Stat]:
    """Yield every stat of a ship that the GM can set at this moment."""
    waiting = is_unseen(battle, ship)
    for track, most in ship.spec.boxes.items():
        yield Stat(track, "", ship.boxes[track], int(waiting and track == "structure"), most)
    yield Stat("band", "", ship.band, 1, BANDS)
    yield Stat("facing", "", FACINGS.index(ship.facing), 0, 1)
    if not ship.is_object:
        yield from _stats_of_a_crewed_ship(battle, ship, waiting)


def _stats_of_a_crewed_ship(battle: Battle, ship: Ship, waiting: bool) -> Iterator[Stat]:
    """Yield the stats that a ship has and an object lacks."""
    if not waiting:
        yield Stat("maneuvers", "", ship.maneuvers, 0, max(ship.maneuvers, limits.BOXES))
    yield Stat("modifier", "", ship.modifier, -MOST_DICE, MOST_DICE)
    order = initiative.turn_order(battle, "movement")
    if ship.id in order and battle.phase != "initiative":
        yield Stat("place", "", order.index(ship.id) + 1, 1, len(order))
    for what in ("speech_dice", "speech_next"):
        held = len(getattr(ship, what))
        yield Stat(what, "", held, 0, max(held, MOST_DICE))
    yield Stat("morale", "", ship.morale or 0, 0, limits.BOXES)
    for index, weapon in enumerate(ship.spec.weapons):
        if weapon.kind == "missile":
            yield Stat("salvos", weapon_system(index), ship.salvos[index], 0, weapon.salvos)
    for system in ship.spec.systems:
        progress = ship.conditions.get(system, WORKING)
        yield Stat("condition", system, progress, WORKING, battle.rules.escape_successes - 1)
    for station, officer in ship.officers.items():
        yield Stat("prone", station, int(officer.prone), 0, 1)
        yield Stat("health", station, officer.health, 0, ship.crew.sheets[station].health)
        yield Stat("courage", station, officer.courage, 0, courage.most(battle, ship))
    for index, intruder in enumerate(ship.intruders if not waiting else ()):
        if (home := battle.ships.get(intruder.home)) is None:
            yield Stat("intruder", str(index), intruder.health, 0, limits.BOXES)
        elif intruder.health:
            most = home.crew.sheets[intruder.officer].health
            yield Stat("intruder", str(index), intruder.health, 0, most)
    if not waiting:
        yield Stat("status", "", STATUSES.index(ship.status), 0, len(STATUSES) - 1)


def find(battle: Battle, ship: Ship, edit: Set) -> Stat | None:
    """Return the stat that an edit names, or None if the ship has no such stat now."""
    return next((d for d in stats(battle, ship) if (d.what, d.key) == (edit.what, edit.key)), None)


def _has_officer_left(ship: Ship, without: str = "") -> bool:
    """Whether any officer, other than the one in `without`, still has Health."""
    return any(officer.health for key, officer in ship.officers.items() if key != without)


def why_not(battle: Battle, ship: Ship, edit: Set) -> str | None:
    """Return why a stat cannot be set to this value, or None."""
    stat = find(battle, ship, edit)
    if stat is None:
        return f"{ship.name} has no such thing to set just now"
    if not stat.low <= edit.value <= stat.high:
        return f"that must be from {stat.low} to {stat.high}"
    if edit.what == "status" and not edit.value and not _has_officer_left(ship):
        return "no officer is left; give one some Health first"
    last_officer = (
        edit.what == "health" and not edit.value and not _has_officer_left(ship, edit.key)
    )
    return "a ship needs an officer" if last_officer and is_unseen(battle, ship) else None


def _put_boxes(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Set a shield or Structure. No Structure disables a ship, and any brings a wreck back."""
    ship.boxes[edit.what] = edit.value
    if edit.what == "structure" and (edit.value == 0) != (ship.status in _WRECKED):
        restored: Fate = "active" if ship.is_object or _has_officer_left(ship) else "captured"
        wrecked: Fate = "destroyed" if ship.is_object else "disabled"
        _set_status(ship, restored if edit.value else wrecked, log)


def _put_number(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Set a stat that is just the ship's field of the same name."""
    setattr(ship, edit.what, edit.value)


def _put_facing(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    ship.facing = FACINGS[edit.value]


def _put_speech_dice(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Set this turn's Speech dice or the next's. Any that are added count as the captain's."""
    speakers = *getattr(ship, edit.what), *[crew.holder(ship, "captain")] * edit.value
    setattr(ship, edit.what, speakers[: edit.value])


def _put_morale(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Set a ship's Morale. At 0 it has none, and so will not surrender."""
    ship.morale = edit.value or None


def _put_salvos(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    ship.salvos[weapon_index(edit.key) or 0] = edit.value


def _put_condition(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Clear a system's Condition, or give it one with this much progress toward clearing it."""
    if edit.value == WORKING:
        ship.conditions.pop(edit.key, None)
    else:
        conditions.knock_out(ship, edit.key, edit.value, log)


def _put_prone(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    rocked.set_prone(ship, edit.key, bool(edit.value))


def _put_health(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    intruders.set_officer_health(ship, edit.key, edit.value, log)
    intruders.set_boarder_health(battle, ship, edit.key, edit.value)


def _put_courage(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    ship.officers[edit.key].courage = edit.value


def _put_intruder_health(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    intruders.set_health_on_both_ships(battle, ship, int(edit.key), edit.value, log)


def _put_status(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    _set_status(ship, STATUSES[edit.value], log)


def _set_status(ship: Ship, status: Fate, log: list[Event]) -> None:
    """Put a ship out of the fight or back into it, with the Structure that its status implies."""
    ship.boxes["structure"] = 0 if status in _WRECKED else max(1, ship.structure)
    if status == "active":
        ship.status, ship.last_action, ship.morale = status, False, ship.morale or None
    else:
        endings.put_out(ship, status, log)


def _put_modifier(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Apply the GM's modifier to the ship's waiting roll, or else keep it for its next order."""
    dice = edit.value
    task = battle.pending[0] if battle.pending else None
    pools = task.pools if isinstance(task, PendingRoll) else ()
    own = [pool.owner == ship.id and pool.sides is None for pool in pools]
    ship.modifier = 0 if any(own) else dice
    if isinstance(task, PendingRoll) and any(own) and dice:
        changed = [
            evolve(pool, parts=(*pool.parts, ("GM", min(dice, limits.POOL - pool.size))))
            if mine
            else pool
            for pool, mine in zip(pools, own, strict=True)
        ]
        battle.pending = (evolve(task, pools=tuple(changed)), *battle.pending[1:])


def _put_place(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Move a ship in the Initiative order. No ship gets a second part in this phase."""
    places = [place for place in battle.places if place.ship != ship.id]
    places.insert(edit.value - 1, next(place for place in battle.places if place.ship == ship.id))
    battle.places = tuple(places)
    order = initiative.turn_order(battle, battle.phase)
    # A ship whose part has only just come up gives way to one that now goes before it.
    unbegun = (battle.up,) if battle.up and not _has_begun(battle, battle.ships[battle.up]) else ()
    battle.queue = tuple([key for key in order if key in battle.queue + unbegun])
    if unbegun and battle.queue[0] == battle.up:
        battle.queue = battle.queue[1:]
    elif unbegun:
        battle.up = ""


def _has_begun(battle: Battle, ship: Ship) -> bool:
    """Whether a ship has done anything yet in its Movement or Action."""
    used = ship.tally
    if battle.pending:
        return True
    if battle.phase == "movement":
        return used.movement > 0
    return bool(used.ship_actions or used.acted or used.speeches or used.crew_done)


_SETTERS: dict[str, Callable[[Battle, Ship, Set, list[Event]], None]] = {
    **dict.fromkeys(TRACKS, _put_boxes),
    "band": _put_number,
    "facing": _put_facing,
    "maneuvers": _put_number,
    "modifier": _put_modifier,
    "place": _put_place,
    "speech_dice": _put_speech_dice,
    "speech_next": _put_speech_dice,
    "morale": _put_morale,
    "salvos": _put_salvos,
    "condition": _put_condition,
    "prone": _put_prone,
    "health": _put_health,
    "courage": _put_courage,
    "intruder": _put_intruder_health,
    "status": _put_status,
}


def put(battle: Battle, ship: Ship, edit: Set, log: list[Event]) -> None:
    """Set the stat that an allowed edit names, with all that follows from its new value."""
    _SETTERS[edit.what](battle, ship, edit, log)
