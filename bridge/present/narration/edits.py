"""The names of the stats that a GM can edit, of their values, and of the kinds of roll."""

from bridge.battle.events import ShipEntered
from bridge.battle.rules.stats import STATUSES, WORKING
from bridge.core.terms import FACINGS, system_name

from .line import success_count
from .names import TRACK_NAMES

_STATS = TRACK_NAMES | {
    "band": "band",
    "facing": "facing",
    "maneuvers": "Maneuvers",
    "modifier": "modifier on the coming roll",
    "place": "place in the Initiative order",
    "speech_dice": "Speech dice",
    "speech_next": "Speech dice for next turn",
    "morale": "Morale",
    "status": "status",
}
_PERSONAL = {"prone": "prone", "health": "Health", "courage": "Courage"}
_SETTINGS = {"facing": FACINGS, "status": STATUSES, "prone": ("no", "yes")}
# These are chosen by name, not typed as numbers.
STATS_CHOSEN_BY_NAME = (*_SETTINGS, "condition")
_ROLLS = {
    "rocked": "Rocked checks",
    "rolloff": "Roll-off for a tie",
    "other": "Something else",
    "defense": "Spirited Defense",
    "resist": "Resisting a Hail",
}


def roll_name(kind: str) -> str:
    """Return what a kind of roll is called on screen, such as "Rocked checks"."""
    return _ROLLS.get(kind, kind.title())


def stat_name(what: str, key: str, ship: ShipEntered, intruder: str) -> str:
    """Return the name of one of a ship's editable stats. `key` says whose or which it is."""
    if what == "salvos":
        return f"{system_name(key, ship.weapons, ship.systems)} salvos"
    if what == "condition":
        return f"{system_name(key, ship.weapons, ship.systems)} Condition"
    if what == "intruder":
        return f"{intruder} (intruder) Health"
    return f"{ship.officers[key]} ({key}) {_PERSONAL[what]}" if what in _PERSONAL else _STATS[what]


def stat_value_text(what: str, value: int) -> str:
    """Return the value of an editable stat in words, such as "left" for a facing."""
    if what in _SETTINGS:
        return _SETTINGS[what][value]
    if what == "condition":
        return (
            "working"
            if value == WORKING
            else f"out, with {success_count(value)}"
            if value
            else "out"
        )
    if what == "modifier":
        return f"{value:+}"
    return "none" if what == "morale" and not value else str(value)
