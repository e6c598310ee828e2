"""The GM's edit that adds, removes or reseats a ship's officers, before a fight or after it."""

from bridge.battle.edit_events import CrewChanged
from bridge.battle.edits import ChangeCrew
from bridge.battle.state import Battle, Officer, Ship
from bridge.core import limits
from bridge.core.records import Event


def why_not_now(battle: Battle, ship: Ship) -> str | None:
    """Return why the crew cannot change at this moment, or None. A turn's orders name officers."""
    if battle.is_under_way:
        return "officers join, leave and change seats before a fight or after it"
    intruders = (each for host in battle.ships.values() for each in host.intruders)
    has_boarders_out = any(each.home == ship.id and each.health for each in intruders)
    if battle.pending or ship.trade or has_boarders_out:
        return f"{ship.name}'s officers were in the middle of something when the fight ended"
    return None


def why_not(battle: Battle, ship: Ship, edit: ChangeCrew) -> str | None:
    """Return why a change of crew is refused, or None."""
    keys, sheets = edit.new_keys, edit.crew.sheets
    if not 1 <= len(sheets) <= limits.OFFICERS:
        return f"a crew has 1 to {limits.OFFICERS} officers"
    if not (keys.keys() <= ship.officers.keys() and {*keys.values()} <= sheets.keys()):
        return "there is no such officer"
    if len(keys) == len(sheets) and not any(ship.officers[key].health for key in keys):
        return "a ship needs an officer who is not out"
    return why_not_now(battle, ship)


def carry_out(battle: Battle, ship: Ship, edit: ChangeCrew, secret: bool) -> Event:
    """Change the crew, and return the event. Officers keep their state, and a recruit is fresh."""
    keys = edit.new_keys

    def moved(officers: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(keys[officer] for officer in officers if officer in keys)

    staying = {now: ship.officers[was] for was, now in keys.items()}
    for key, officer in staying.items():
        officer.station = key
    courage = 0 if ship.minor else battle.rules.courage
    ship.crew = edit.crew
    # An edit can reopen the fight, and then whoever had acted in this turn still has.
    tally = ship.tally
    tally.acted, tally.inspired = moved(tally.acted), moved(tally.inspired)
    tally.covers = {at: keys[officer] for at, officer in tally.covers.items() if officer in keys}
    ship.officers = {
        key: staying.get(key) or Officer(key, sheet.health, courage)
        for key, sheet in edit.crew.sheets.items()
    }
    ship.speech_dice, ship.speech_next = moved(ship.speech_dice), moved(ship.speech_next)
    names = {key: sheet.name for key, sheet in edit.crew.sheets.items()}
    return CrewChanged(ship.id, names, edit.text, secret=secret)
