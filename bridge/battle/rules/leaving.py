"""Officers who leave the bridge for another ship, an object or a shuttle, and come back (18.9)."""

from bridge.battle.edits import Board
from bridge.battle.events import LeftBridge, ReturnedToBridge
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action

from . import intruders, shared_edits
from .action_kind import Doing

EVERYBODY = "all"
# The turns that an absence with no set end is taken to have left, by all that reads `away`.
_OPEN_ENDED = 2


def _named(ship: Ship, action: Action) -> list[str]:
    """List the living officers whom an action names, by a station or by their own key."""
    if ship.is_object:
        return []
    key = ship.crew.posts.get(action.text, action.text)
    return [at for at, each in ship.officers.items() if each.health and key in (at, EVERYBODY)]


def can_be_boarded(place: Ship) -> bool:
    """Whether a ship or an object is still there to go aboard, in the fight or out of it."""
    return place.status not in ("hidden", "removed", "destroyed", "withdrawn")


def able_to_leave(battle: Battle, ship: Ship, action: Action) -> int:
    """Return how many officers an action would take off the bridge."""
    return sum(not ship.officers[key].away for key in _named(ship, action))


def able_to_return(battle: Battle, ship: Ship, action: Action) -> int:
    """Return how many officers an action would bring back."""
    return sum(bool(ship.officers[key].away) for key in _named(ship, action))


def leave(doing: Doing) -> None:
    """Send an officer to another place. One who is sent to sabotage it is an intruder there."""
    battle, action, firing, log, _ = doing
    ship, to = doing.ship, action.detail("to")
    place = battle.ships.get({"self": firing.own, "other": firing.other}.get(to, to))
    if to and (place is None or place is ship or not can_be_boarded(place)):
        return
    for key in _named(ship, action):
        intruders.end_boarding(battle, ship, key)
        officer = ship.officers[key]
        officer.away, officer.gone_to = _OPEN_ENDED, place.name if place else "a shuttle"
        log.append(LeftBridge(ship.id, key, place.name if place else ""))
        if place and (aim := place.spec.system_called(action.detail("sabotage"))):
            shared_edits.make_if_allowed(
                battle, Board(place.id, intruders.boarder(ship, key, aim)), log
            )


def come_back(doing: Doing) -> None:
    """Bring officers back to their stations, from wherever they are."""
    ship = doing.ship
    for key in _named(ship, doing.action):
        if (officer := ship.officers[key]).away:
            intruders.end_boarding(doing.battle, ship, key)
            officer.away, officer.gone_to = 0, ""
            doing.log.append(ReturnedToBridge(ship.id, key))
