"""Cloaked ships: when they are unseen, and which events give them away (14.5)."""

from collections.abc import Iterator, Sequence

from bridge.battle import edit_events, trigger_events
from bridge.battle import events as e
from bridge.battle.state import Battle, Ship, Sighting
from bridge.core.dice import Rolled
from bridge.core.records import GM, Event

from . import marks

# What everyone learns of a cloaked ship, beside whatever it does to another.
_NO_SECRET = (
    *(e.ShipEntered, e.PhaseBegan, e.Traded, e.ShipOut, e.ClueFound, e.Boarded, e.Hailed),
    *(edit_events.Renamed, edit_events.Vanished, edit_events.SideChanged, edit_events.CrewChanged),
    *(
        trigger_events.Said,
        trigger_events.Asked,
        trigger_events.Decided,
        trigger_events.TaskAdvanced,
        trigger_events.TaskEnded,
        trigger_events.WarningAnswered,
    ),
)


def expose(ship: Ship, log: list[Event]) -> None:
    """Bring a cloaked ship into sight for the rest of the turn."""
    if ship.last_seen:
        ship.tally.exposed, ship.last_seen = True, None
        log.append(e.Sighted(ship.id, ship.band, ship.facing))


def drop_cloak(ship: Ship, log: list[Event]) -> None:
    """End the marks that hide a ship, and bring it into sight, because it has attacked."""
    for mark in ship.marks:
        if "hides" in mark.by_kind:
            marks.lift(ship, mark.name, log)
    expose(ship, log)


def update_cloaks(battle: Battle, log: list[Event]) -> None:
    """Bring each ship into sight or out of it, once an answer has been carried out."""
    for ship in battle.ships.values():
        if not ship.last_seen and marks.has_only_conditions(battle, ship):
            continue
        able = ship.active and battle.turn and not (ship.tally.exposed or battle.outcome)
        if not (able and marks.find(battle, ship, "hides")):
            if ship.last_seen and ship.active and not battle.outcome:
                log.append(e.Sighted(ship.id, ship.band, ship.facing))
            ship.last_seen = None
        elif ship.last_seen:
            log.append(e.Unseen(ship.id, ship.side))
        else:
            ship.last_seen = Sighting(ship.band, ship.facing, {**ship.boxes}, {**ship.conditions})
            log.append(e.Cloaked(ship.id))


def subject_of(event: Event) -> str:
    """Return the id of the ship that an event is about, or ""."""
    return event.pool.owner if isinstance(event, Rolled) else getattr(event, "ship", "")


def seen_by(events: Sequence[Event], viewer: str, friend: str = "") -> Iterator[Event]:
    """Yield the events of one answer that a viewer may know, with those that side `friend` may."""
    cloaked = [each for each in events if isinstance(each, e.Unseen)]
    unseen = {each.ship for each in cloaked if viewer != GM and each.side not in (viewer, friend)}
    for event in events:
        secret = unseen and subject_of(event) in unseen and not isinstance(event, _NO_SECRET)
        if event.seen_by(viewer) and not secret and event not in cloaked:
            yield event
