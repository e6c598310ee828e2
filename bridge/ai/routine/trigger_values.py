"""What the known triggers and warnings mean for a ship's orders, in Structure boxes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import armed, engine, trigger_odds
from bridge.battle.rules.actions import do_now
from bridge.battle.rules.moments import TIMED, Moment, Outcome, moments_of_order
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action, Delayed, Firing
from bridge.core import odds

from .action_prices import worth

# The share that counts of what lands after another Movement, in which ships can get away.
_LATER = 0.3
# Actions after which later ones may find their ships in other bands.
_MOVES = ("move", "move_to")
_OF_CREW_ACTIONS = (
    *("scans", "scanned", "hails", "hailed", "repairs", "uses", "task_advances", "task_done"),
    *("evades", "lines_up"),
)


def moments_value(battle: Battle, side: str, moments: Iterable[Moment]) -> float:
    """Return what the triggers that these moments would set off are worth to a side."""
    total = 0.0
    for moment in moments:
        for each in armed.every_trigger(battle, (moment.when,)):
            trigger, ready = each.trigger, armed.can_fire(battle, each, battle.turn)
            if ready and (firing := armed.firing_for(battle, each, moment)):
                share = _LATER if trigger.warning else 1.0
                total += share * worth(battle, side, trigger.do, firing)
    return total


def _aftermath_value(battle: Battle, order: o.Order) -> float:
    """Return the mean worth of the triggers that wait for what an order may do, such as a kill."""
    side = battle.ships[order.ship].side
    return sum(
        [
            chance * (_LATER if trigger.warning else 1.0) * worth(then, side, trigger.do, firing)
            for chance, set_off in trigger_odds.aftermath(battle, order)
            for trigger, firing, then in set_off
        ]
    )


def shot_value(battle: Battle, order: o.Fire, pool: int) -> float:
    """Return what a shot sets off by being fired, by hitting, and by the harm that it may do."""
    side, moments = battle.ships[order.ship].side, moments_of_order(battle, order)
    return (
        moments_value(battle, side, moments["given"])
        + odds.at_least(pool, 1) * moments_value(battle, side, moments["success"])
        + _aftermath_value(battle, order)
    )


def _chance_of(battle: Battle, order: o.RollOrder, outcome: Outcome) -> float:
    """Return the chance that an order's roll goes this way."""
    if outcome == "given":
        return 1.0
    pool = engine.pool_size(battle, order)
    if isinstance(order, o.Repair | o.Escape):
        return odds.at_least(pool, 1)
    chances = engine.chances(battle, order, pool)
    return {"best": chances[-1], "failure": chances[0]}.get(outcome, 1 - chances[0])


def awaits_crew_action(battle: Battle) -> bool:
    """Return whether any known trigger waits for something that a crew action does."""
    return any(armed.every_trigger(battle, _OF_CREW_ACTIONS))


def awaits_aftermath(battle: Battle) -> bool:
    """Return whether any known trigger waits for harm, which a Hail or a system may do too."""
    return trigger_odds.awaits(battle, trigger_odds.AFTERMATH, [*battle.ships])


def crew_action_value(battle: Battle, order: o.Order) -> float:
    """Return what an allowed crew action may set off, by the exact odds of its roll."""
    if not isinstance(order, o.RollOrder):
        return 0.0
    side, total = battle.ships[order.ship].side, _aftermath_value(battle, order)
    for outcome, moments in moments_of_order(battle, order).items():
        if value := moments_value(battle, side, moments):
            total += value * _chance_of(battle, order, outcome)
    return total


def lands_before_a_movement(battle: Battle, delayed: Delayed) -> bool:
    """Return whether a warning lands before any later turn's Movement."""
    return delayed.turn - delayed.at_start <= battle.turn


def _share_due(battle: Battle, delayed: Delayed) -> float:
    """Return how much of a warning counts now: all of it, if no later Movement comes first."""
    return 1.0 if lands_before_a_movement(battle, delayed) else _LATER


def timed_triggers(battle: Battle) -> list[armed.Armed]:
    """List the triggers that could fire, unwarned, as this turn ends or the next begins."""
    return [
        each
        for each in armed.every_trigger(battle, TIMED)
        if not each.trigger.warning
        and armed.can_fire(battle, each, battle.turn + (each.trigger.when == "turn"))
    ]


class Landing(NamedTuple):
    """An action that is on its way, with the battle as it will find it."""

    battle: Battle
    action: Action
    firing: Firing
    # How much of it counts now, which is less if a later Movement comes first.
    share: float


def _on_their_way(
    battle: Battle, timed: list[armed.Armed]
) -> Iterator[tuple[tuple[Action, ...], Firing, float]]:
    """Yield the actions of each warning and timed trigger, in the order in which they land."""
    waiting = battle.delayed
    for at_start in (False, True):
        for delayed in waiting:
            if delayed.at_start == at_start:
                yield delayed.do, delayed.firing, _share_due(battle, delayed)
        for each in timed:
            if (each.trigger.when == "turn") == at_start:
                for moment in armed.timed_moments(battle, each):
                    held = each._replace(holder=each.holder and battle.ships[each.holder.id])
                    if firing := armed.firing_for(battle, held, moment):
                        yield each.trigger.do, firing, 1.0


def landings(battle: Battle, timed: list[armed.Armed]) -> Iterator[Landing]:
    """Yield what the warnings and these timed triggers will do, if no helm moves.

    Their moves are carried out on a copy, which holds only until the next is asked for.
    """
    lists = [*(each.do for each in battle.delayed), *(each.trigger.do for each in timed)]
    if any(action.kind in _MOVES for actions in lists for action in actions):
        battle = battle.copy()
    for actions, firing, share in _on_their_way(battle, timed):
        for action in actions:
            if action.kind in _MOVES and share == 1 and not action.delay:
                do_now(battle, action, firing, [])
            else:
                yield Landing(battle, action, firing, share)


def turn_end_value(battle: Battle, side: str, timed: list[armed.Armed]) -> float:
    """Return what the warnings and these timed triggers are worth to a side, if no helm moves."""
    total = 0.0
    for now, action, firing, share in landings(battle, timed):
        total += share * worth(now, side, [action], firing)
    return total


def calling_off_values(battle: Battle, side: str, source: Ship) -> dict[str, float]:
    """Return what a side gains if a ship's delayed strikes are called off, by the system to hit.

    Those under "" end only with the ship.
    """
    found: dict[str, float] = {}
    for delayed in battle.delayed:
        if delayed.by == source.id:
            system = source.spec.system_called(delayed.using)
            harm = -_share_due(battle, delayed) * worth(battle, side, delayed.do, delayed.firing)
            found[system] = found.get(system, 0.0) + harm
    return found
