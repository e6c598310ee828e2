"""Doing a list of actions, of which some may be delayed, warned of and called off (18.4)."""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import DelayEnded, Warned, WarningDodged
from bridge.battle.triggers import Action, Delayed, Firing
from bridge.core import limits
from bridge.core.records import Event
from bridge.core.terms import BANDS

from .action_kind import picked
from .actions import aimed_now, do_now


def landing_turn(battle: Battle, delay: int) -> int:
    """Return the turn at whose end a delay is over. Each turn of it has a whole Movement."""
    return battle.turn + delay - (battle.phase == "initiative")


def schedule(battle: Battle, delayed: Delayed, log: list[Event]) -> None:
    """Set some actions waiting, aimed at where their ships are now, and give their warning."""
    firing = delayed.firing
    do = tuple(each for action in delayed.do for each in aimed_now(battle, action, firing))
    if delayed.answers and not firing.other and any(action.role == "other" for action in do):
        # With every enemy cloaked, there is nobody to threaten.
        return
    by = next((action.by for action in do if action.by), firing.holder)
    using = next((action.using for action in do if action.using), firing.system)
    # What a ship in sight is about to do is never a secret.
    warning = delayed.warning or (firing.name if firing.holder else "")
    delayed = evolve(delayed, do=do, by=by, using=using, warning=warning)
    if do and len(battle.delayed) < limits.WAITING and not is_called_off(battle, delayed):
        battle.delayed += (delayed,)
        if warning:
            log.append(Warned(warning, delayed.turn, delayed.at_start, delayed.bands))


def perform(battle: Battle, actions: Sequence[Action], firing: Firing, log: list[Event]) -> None:
    """Do each action in turn. Those with the same delay are set waiting together, afterwards."""
    later: dict[int, list[Action]] = {}
    for action in actions:
        if action.delay:
            later.setdefault(action.delay, []).append(evolve(action, delay=0))
        else:
            do_now(battle, action, firing, log)
    for delay, group in later.items() if battle.outcome is None else ():
        warning = next((action.warning for action in group if action.warning), "")
        waiting = Delayed(tuple(group), firing, landing_turn(battle, delay), warning=warning)
        schedule(battle, waiting, log)


def is_called_off(battle: Battle, delayed: Delayed) -> bool:
    """Whether delayed actions can no longer land: their flag is set, or their source is out."""
    if delayed.unless in battle.flags:
        return True
    source = battle.ships.get(delayed.by)
    if source is None:
        return bool(delayed.by)
    gone = not source.active and source.status != "hidden"
    return gone or source.spec.system_called(delayed.using) in source.conditions


def replace(battle: Battle, old: Delayed, new: Delayed) -> None:
    """Put changed delayed actions in the place of the old."""
    battle.delayed = tuple(new if each is old else each for each in battle.delayed)


def end(battle: Battle, delayed: Delayed, log: list[Event], *, landed: bool) -> None:
    """Take delayed actions off the list, and log that they land or are called off."""
    at = battle.delayed.index(delayed)
    battle.delayed = (*battle.delayed[:at], *battle.delayed[at + 1 :])
    log.append(DelayEnded(delayed.firing.name, delayed.warning, landed, secret=not delayed.warning))


def out_of_reach(battle: Battle, actions: Sequence[Action], firing: Firing) -> list[Ship]:
    """List the ships that these actions would fall on elsewhere, but not where they are now."""
    anywhere = (evolve(each, bands=(1, BANDS), range=None) for each in actions)
    meant = {ship.id: ship for each in anywhere for ship in picked(battle, each, firing)}
    caught = {ship.id for each in actions for ship in picked(battle, each, firing)}
    return [ship for key, ship in meant.items() if ship.active and key not in caught]


def dodgers(battle: Battle, delayed: Delayed) -> list[Ship]:
    """List the ships that a warning is meant for, and that are out of all its bands and ranges."""
    placed = [
        each for each in delayed.do if (each.bands or each.range) and (each.ship or each.role)
    ]
    return out_of_reach(battle, placed, delayed.firing)


def land(battle: Battle, delayed: Delayed, log: list[Event]) -> None:
    """Take delayed actions off the list as they land, and log who has dodged their warning."""
    end(battle, delayed, log, landed=True)
    told = [action for action in delayed.do if delayed.warning and not action.secret]
    log += [WarningDodged(ship.id) for ship in dodgers(battle, evolve(delayed, do=tuple(told)))]


def call_off_hopeless(battle: Battle, log: list[Event]) -> None:
    """Call off all delayed actions that can no longer land."""
    for delayed in battle.delayed:
        if is_called_off(battle, delayed):
            end(battle, delayed, log, landed=False)


def next_due(battle: Battle, *, at_start: bool) -> Delayed | None:
    """Return the first delayed actions that land at this start or end of a turn, or None."""
    now = battle.turn, not at_start
    return next((each for each in battle.delayed if (each.turn, not each.at_start) <= now), None)
