"""What the known triggers and warnings hold in store for each ship, in Structure boxes.

What lands before the next Movement is priced where the ships are. Later firings are counted by how
often each moment comes in a usual turn, and the network learns how far to trust each count.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from attrs import define, evolve, field

from bridge.ai.routine import trigger_values
from bridge.ai.routine.action_prices import value_to_ship, worth
from bridge.ai.routine.firepower import VOLLEY_SHOTS
from bridge.battle.rules import armed, crew, damage, delays, geometry
from bridge.battle.rules.action_kind import subjects
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.crew import CREW_ACTIONS
from bridge.battle.rules.helm_orders import why_no_order
from bridge.battle.rules.moments import TIMED, Moment
from bridge.battle.rules.trigger_odds import AFTERMATH
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action, Firing, Trigger
from bridge.core.terms import BANDS

from .ship_forecast import is_still_to_act, is_still_to_move
from .valuation import Features

_HORIZON_TURNS = 3
# How often a ship meets each moment in a turn.
_TIMES_A_TURN = {
    **dict.fromkeys(TIMED, 1.0),
    **dict.fromkeys(("fires", "fired_on"), 1.8),
    **dict.fromkeys(("hits", "hit"), 1.3),
    **dict.fromkeys(("speaks", "repairs", "pushes", "pushed"), 0.65),
    **dict.fromkeys(("scans", "scanned", "shield", "condition", "evades", "enters"), 0.45),
    "gm": 0.0,
}
_TIMES_OF_ANY_OTHER = 0.2
# The share of its firings that are left when a trigger asks for a weapon, a range or some bands;
# and the share of its harm that lands after a warning.
_NARROWED, _WARNED = 0.6, 0.5
# The share of so many shields or dice, given or taken, that there is room for.
_TAKES_EFFECT = 0.6
# One fatal firing must not count again in every later turn.
_MOST_FOR_A_FIRING = 10.0
# What a wrecked object's threat would keep, so that each hit on it counts for something.
_LAST_BOX_SHARE = 0.4


@define
class Outlook:
    """What is in store for one ship. A loss is below 0."""

    # What lands before the next Movement, wherever the ship is, and because of where it is.
    due: float = 0.0
    due_here: float = 0.0
    # The harm among those two, and the Structure that it would take.
    harm: float = 0.0
    structure_lost: int = 0
    # What is expected of later firings.
    later: float = 0.0
    features: Features = field(factory=lambda: defaultdict(float))


def _values(battle: Battle, action: Action, firing: Firing) -> Iterator[tuple[Ship, float]]:
    """Yield each ship that an action would touch, with its worth to that ship.

    One that is not done to ships, such as an ending, is shared between each side's first ships.
    """
    kind = ACTIONS[action.kind]
    if kind.scope == "ships" and kind.form != "side":
        for ship in filter(None, subjects(battle, action, firing, kind.scope)):
            yield ship, value_to_ship(battle, ship, action)
    elif kind.foreseen:
        crewed = (ship for ship in battle.ships.values() if ship.active and not ship.is_object)
        for ship in {ship.side: ship for ship in [*crewed][::-1]}.values():
            yield ship, worth(battle, ship.side, [action], firing) / 2


def _structure_lost(battle: Battle, ship: Ship, action: Action) -> int:
    """Return the Structure that an action would take from a ship with its shields as they are."""
    if action.kind == "damage":
        return max(0, action.amount - damage.shield(battle, ship, damage.weaker_arc(ship)))
    return max(0, -action.amount) if action.kind == "structure" else 0


def _add_landings(battle: Battle, outlooks: dict[str, Outlook]) -> None:
    """Add what the warnings and the timed triggers are about to do."""
    timed = trigger_values.timed_triggers(battle)
    for now, action, firing, share in trigger_values.landings(battle, timed):
        for ship, value in _values(now, action, firing):
            outlook = outlooks[ship.id]
            if share < 1 or action.delay:
                outlook.later += _WARNED * value
                outlook.features["warned_for_later"] += value
                continue
            if action.bands or action.range:
                outlook.due_here += value
            else:
                outlook.due += value
            outlook.harm -= min(0.0, value)
            outlook.structure_lost += _structure_lost(now, ship, action)
    for warning in battle.delayed:
        placed = [action for action in warning.do if action.bands or action.range]
        for ship in delays.out_of_reach(battle, placed, warning.firing) if placed else ():
            outlooks[ship.id].features["clear_of_warning"] = 1
        if warning.by:
            outlooks[warning.by].features["charging"] = 1
            outlooks[warning.by].features["charging_a_system"] = bool(warning.using)


@lru_cache(maxsize=1024)
def _wherever(action: Action) -> tuple[Action, float]:
    """Return an action as if it fell on every band and range, and the share that really will."""
    share = _WARNED if action.delay else 1.0
    if action.bands:
        share *= (action.bands[1] - action.bands[0] + 1) / BANDS
        action = evolve(action, bands=(1, BANDS))
    if action.range:
        share, action = share * _NARROWED, evolve(action, range=(0, BANDS))
    return action, share


def _shots_to_come(battle: Battle, ship: Ship) -> float:
    """Return the share of a usual volley that a ship has yet to fire in this turn."""
    if not is_still_to_act(battle, ship):
        return 0.0
    shots = min(ship.maneuvers, crew.ship_actions_left(battle, ship))
    return shots / VOLLEY_SHOTS if battle.phase == "action" else 1.0


def _rest_of_turn(battle: Battle, trigger: Trigger, ship: Ship) -> float:
    """Return the share of a turn's firings that a ship's trigger still has before it."""
    when = trigger.when
    if when in ("fires", "hits") or (when in AFTERMATH and trigger.watches):
        return _shots_to_come(battle, ship)
    if when in ("fired_on", "hit", *AFTERMATH):
        return max([_shots_to_come(battle, enemy) for enemy in battle.enemies(ship)], default=0.0)
    if when in ("pushes", "pushed", "enters"):
        return battle.phase == "initiative" or is_still_to_move(battle, ship)
    if when in TIMED or not is_still_to_act(battle, ship):
        return 0.0
    if when in ("evades", "lines_up"):
        return not why_no_order(battle, ship)
    return not ship.tally.speeches if when == "speaks" else len(ship.tally.acted) < CREW_ACTIONS


def _later_firings(battle: Battle, each: armed.Armed) -> float:
    """Return how often a trigger is expected to fire in the rest of this turn and the next few."""
    trigger, turns = each.trigger, range(battle.turn + 1, battle.turn + _HORIZON_TURNS + 1)
    times = _TIMES_A_TURN.get(trigger.when, _TIMES_OF_ANY_OTHER)
    times *= _NARROWED ** (bool(trigger.weapon) + trigger.asks_how_a_ship_stands)
    times = min(times, 1.0) if trigger.once_a_turn else times
    now = 0.0
    if each.holder and armed.can_fire(battle, each, battle.turn):
        now = _rest_of_turn(battle, trigger, each.holder)
    times *= now + sum([armed.can_fire(battle, each, turn) for turn in turns])
    left = armed.uses_left(battle, each)
    return times if left is None else min(times, left)


def _firings(battle: Battle, each: armed.Armed) -> Iterator[Firing]:
    """Yield a usual firing of a trigger for each ship that it is about, against its nearest foe."""
    ships = battle.fighting()
    if each.holder:
        owners = [each.holder] * each.holder.active
    elif Moment(each.trigger.when) in armed.timed_moments(battle, each):
        # It is about no ship.
        yield each.firing(None, None)
        return
    else:
        owners = [ship for ship in ships if armed.is_about(battle, each, ship)]
    for own in owners:
        foes = battle.enemies(own) or (ships if own.is_object else [])
        yield each.firing(own, min(foes, key=lambda foe: geometry.distance(own, foe), default=None))


def _value_later(action: Action, now: float) -> float:
    """Return what an action will be worth to a ship, from what it would be worth `now`."""
    kind = ACTIONS[action.kind]
    if kind.change and kind.form == "number" and action.kind != "structure":
        # Shields that are full now will have room for more by then.
        return _TAKES_EFFECT * kind.price * action.amount
    return max(-_MOST_FOR_A_FIRING, min(_MOST_FOR_A_FIRING, now))


def _add_later_firings(battle: Battle, outlooks: dict[str, Outlook]) -> None:
    """Add what each trigger is expected to do, beyond what is about to land."""
    for each in armed.every_trigger(battle):
        trigger, thing = each.trigger, each.holder
        if not (times := _later_firings(battle, each)):
            continue
        if thing and thing.is_object:
            intact = thing.structure / thing.spec.structure
            times *= _LAST_BOX_SHARE + (1 - _LAST_BOX_SHARE) * intact
        name, landing = ("warned", _WARNED) if trigger.warning else (trigger.when, 1.0)
        for firing in _firings(battle, each):
            for action, share in map(_wherever, trigger.do):
                for ship, now in _values(battle, action, firing):
                    value = times * share * _value_later(action, now)
                    outlooks[ship.id].later += landing * value
                    outlooks[ship.id].features[f"later_{name}"] += value
                    outlooks[ship.id].features[f"later_by_{action.kind}"] += landing * value


def outlooks(battle: Battle) -> dict[str, Outlook]:
    """Return what is in store for each ship, by its id. A ship with nothing is left out."""
    found: dict[str, Outlook] = defaultdict(Outlook)
    if armed.are_any(battle):
        _add_landings(battle, found)
        _add_later_firings(battle, found)
    return found
