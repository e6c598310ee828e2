"""Using up the one-use effects that no roll, hit or move uses: limits on orders, and cloaks (14.2).

An order that is forbidden cannot be tried, so such an effect is used by the phase that it lay on.
"""

from bridge.battle.effects import Mark
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event

from . import marks

_HELM_ORDERS = frozenset(("move", "push", "spool"))
# These two are used at the moment that they cost a ship its jump or its Action.
_USED_AT_ONCE = frozenset(("withdraw", "action"))
_LIMITS = {"forbids", "movement_limit", "ship_actions"}


def _is_drawback(ship: Ship, mark: Mark) -> bool:
    """Whether a mark's limits are the price of what one of the ship's own systems does for it."""
    own = (system for system in ship.spec.own_systems.values() if system.target == "self")
    return bool({*mark.by_kind} - _LIMITS) and any(system.name == mark.name for system in own)


def _limits_this_phase(battle: Battle, mark: Mark) -> bool:
    """Whether a mark limits the orders of the present phase."""
    if battle.phase == "movement":
        return "movement_limit" in mark.by_kind or bool(mark.forbidden & _HELM_ORDERS)
    return "ship_actions" in mark.by_kind or bool(mark.forbidden - _HELM_ORDERS - _USED_AT_ONCE)


def end_phase(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Use up what has limited a ship's phase and, after an Action, what hid its enemies from it."""
    if not marks.has_only_conditions(battle, ship):
        # A Taunt names the other ship, and has an ending of its own.
        once = (mark for mark in marks.in_force(battle, ship) if mark.once and not mark.other)
        limits = [
            mark
            for mark in once
            if _limits_this_phase(battle, mark) and not _is_drawback(ship, mark)
        ]
        marks.use_up(battle, ship, limits, log, announce=True)
    for enemy in battle.enemies(ship) if battle.phase == "action" else ():
        if enemy.last_seen:
            marks.use_up_kind(battle, enemy, "hides", log)
