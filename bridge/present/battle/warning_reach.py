"""Which ships a warning would fall on where they are now, and which are clear of it."""

from bridge.battle.rules.action_kind import picked
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.delays import out_of_reach
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action, Delayed
from bridge.present.narration.descriptions import without_words


def _done_to_ships(warning: Delayed) -> list[Action]:
    """Those of a warning's known actions that are done to ships."""
    return [each for each in warning.do if ACTIONS[each.kind].scope == "ships" and not each.secret]


def actions_on(battle: Battle, warning: Delayed, ship: Ship) -> list[Action]:
    """Those of a warning's known actions that would be done to a ship where it is now."""
    return [
        action
        for action in _done_to_ships(warning)
        if any(each.id == ship.id for each in picked(battle, action, warning.firing))
    ]


def caught(battle: Battle, warning: Delayed) -> list[Ship]:
    """The ships that a warning would fall on now."""
    return [s for s in battle.ships.values() if s.active and actions_on(battle, warning, s)]


def clear_of(battle: Battle, warning: Delayed) -> list[Ship]:
    """The ships that a warning would fall on elsewhere, but not where they are known to be."""
    source = battle.ships.get(warning.by or warning.firing.own)
    if source and source.last_seen and any(each.range for each in warning.do):
        return []
    clear = out_of_reach(battle, _done_to_ships(warning), warning.firing)
    return [ship for ship in clear if not (ship.is_object or ship.last_seen or ship is source)]


def is_harmless(battle: Battle, warning: Delayed, ship: Ship) -> bool:
    """Whether a warning will do nothing to a ship or its friends, as they are clear for good."""
    lands_next = warning.turn <= battle.turn + warning.at_start
    return (
        battle.phase == "action"
        and lands_next
        and len(_done_to_ships(warning)) == len(without_words(warning.do))
        and any(each.id == ship.id for each in clear_of(battle, warning))
        and all(
            each.id != warning.by and battle.opposed(ship.side, each.side)
            for each in caught(battle, warning)
        )
    )
