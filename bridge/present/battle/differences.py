"""How one line of orders differs from another, as advice: "aim the first shot at the engines"."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from bridge.ai.search.course_search import Line, apply_course
from bridge.ai.search.hindsight import Correction
from bridge.battle import orders as o
from bridge.battle.rules import crew
from bridge.battle.state import Battle, Ship
from bridge.core.terms import weapon_system
from bridge.present.narration.line import count, dice_count, listed, speech_dice_count
from bridge.present.narration.names import TRACK_NAMES, ships_system_name

from .wording import full_text, order_text, times_text

_ORDINALS = ("first", "second", "third")
_MOST_ORDERS_NAMED = 2
_ROLL_NAMES = {
    **dict.fromkeys(("repair", "escape"), "repair"),
    **dict.fromkeys(get_args(o.HailAim), "Hail"),
    **{kind: kind.title() for kind in ("scan", "jam", "predict", "overload")},
}


def _deed(order: o.Order, text: str) -> str:
    """An order's words as something to do. They never begin with a name, so none is spoiled."""
    return "make an " * isinstance(order, o.Escape) + text[:1].lower() + text[1:]


def _shot_name(ship: Ship) -> str:
    """What to call a ship's next shot: "the first shot", "the second shot"."""
    fired = len(ship.tally.weapons_fired)
    return f"the {_ORDINALS[fired] if fired < len(_ORDINALS) else 'next'} shot"


def _roll_name(ship: Ship, order: o.Order) -> str:
    """What to call an order's roll: "the first shot", "Initiative", "the Scan"."""
    if isinstance(order, o.Fire | o.FireBlind):
        return _shot_name(ship)
    if isinstance(order, o.Trade):
        return "Initiative"
    if isinstance(order, o.HelmOrder):
        return "the Evade" if isinstance(order, o.Evade) else "the Line up"
    kind = o.crew_action(order) or ""
    return f"the {_ROLL_NAMES.get(kind, 'roll')}"


def _boost_differences(ship: Ship, given: o.RollOrder, better: o.RollOrder) -> Iterator[str]:
    """Yield advice on each difference in the Courage, Speech dice and hindrance of one roll."""
    old, new, roll = given.boost, better.boost, _roll_name(ship, better)
    whose = crew.name(ship, new.officer or better.officer)
    if new.aspect is not None and (old.aspect, old.officer) != (new.aspect, new.officer):
        yield f"spend {whose}'s Aspect on {roll}"
    elif new.insight and old.aspect is not None:
        yield f"save the Aspect, and spend {whose}'s Courage on a Flash of Insight for {roll}"
    elif new.insight and (old.insight, old.officer) != (True, new.officer):
        yield f"spend {whose}'s Courage on {roll}"
    elif old.costs_courage and not new.costs_courage:
        yield f"do not spend {crew.name(ship, old.officer or given.officer)}'s Courage on {roll}"
    if new.speech > old.speech:
        yield f"put {speech_dice_count(new.speech)} on {roll}"
    elif new.speech < old.speech:
        yield f"hold back {speech_dice_count(old.speech - new.speech)} from {roll}"
    if old.hindrance is not None and new.hindrance is None:
        yield f"let no Aspect hinder {roll}"


def _shot_differences(battle: Battle, ship: Ship, given: o.Fire, better: o.Fire) -> Iterator[str]:
    """Yield advice on each difference between two shots: the weapon, the aim and the gunner."""
    old, new, shot = battle.ships[given.target], battle.ships[better.target], _shot_name(ship)
    if given.weapon != better.weapon:
        arms = ship.spec.weapons
        yield f"take {shot} with the {arms[better.weapon].name}, not the {arms[given.weapon].name}"
    aim = ships_system_name(new, better.aim)
    if old is not new:
        yield f"aim {shot} at {new.name}'s {aim}, not at {old.name}"
    elif given.aim != better.aim:
        yield f"aim {shot} at the {aim}, not the {ships_system_name(old, given.aim)}"
    if given.officer != better.officer:
        yield f"give {shot} to {crew.name(ship, better.officer)}"


def _order_differences(battle: Battle, given: o.Order, better: o.Order) -> Iterator[str]:
    """Yield advice on each difference between the order that was given and the better one."""
    ship = battle.ships[better.ship]
    if (
        isinstance(better, o.Decide | o.DecideByRoll)
        and getattr(given, "option", None) != better.option
    ):
        yield f'choose "{order_text(battle, better)}", not "{order_text(battle, given)}"'
        return
    old, new = order_text(battle, given), order_text(battle, better)
    if isinstance(given, o.Fire) and isinstance(better, o.Fire):
        yield from _shot_differences(battle, ship, given, better)
    elif isinstance(given, o.Trade) and isinstance(better, o.Trade):
        if given.dice != better.dice:
            yield f"trade {dice_count(better.dice)}, not {given.dice}"
    elif old != new:
        yield f"{_deed(better, full_text(battle, better))}, rather than {_deed(given, old)}"
        return
    elif (
        isinstance(given, o.Fight)
        and isinstance(better, o.Fight)
        and (given.intruder != better.intruder)
    ):
        foe = ship.intruders[better.intruder]
        yield f"fight the other {foe.name}, who has {foe.health} Health"
    elif given.officer != better.officer:
        yield f"have {crew.name(ship, better.officer)} {_deed(better, new)}"
    if isinstance(given, o.RollOrder) and isinstance(better, o.RollOrder):
        yield from _boost_differences(ship, given, better)


def _course_differences(battle: Battle, given: Line, better: Line) -> Iterator[str]:
    """Yield advice on each difference between where two Movements leave the ships."""

    def after_line(line: Line) -> Battle:
        apply_course(
            then := battle.copy(), [order for order in line if not isinstance(order, o.EndPhase)]
        )
        return then

    key, old, new = battle.up, after_line(given), after_line(better)
    if old.ships[key].spooled != new.ships[key].spooled:
        yield "spool the warp drive" if battle.turn in new.ships[key].spooled else "do not spool"
    for ship in battle.ships.values():
        was, now = old.ships[ship.id], new.ships[ship.id]
        if was.band != now.band:
            verb = "move {} to" if now.band != ship.band else "leave {} in"
            instead = f", not {was.band}" if was.band != ship.band else ""
            yield f"{verb.format(ship.name)} band {now.band}{instead}"
        if was.facing != now.facing:
            yield (
                f"turn {ship.name} around"
                if now.facing != ship.facing
                else f"do not turn {ship.name}"
            )
    was, now, most = old.ships[key], new.ships[key], crew.ship_actions(battle, battle.ships[key])
    if min(most, now.maneuvers) > min(most, was.maneuvers):
        yield f"keep {count(min(most, now.maneuvers), 'Maneuver')} for shots"
    recharged = {order.arc for order in given if isinstance(order, o.Recharge)}
    for order in better:
        if isinstance(order, o.Recharge) and order.arc not in recharged:
            yield f"recharge the {TRACK_NAMES[order.arc]} before they fire"


def _system_mended(order: o.Order) -> str:
    """The system or the track that an order works on mending, or ""."""
    if isinstance(order, o.Repair):
        return order.what
    return order.system if isinstance(order, o.Escape | o.ShrugOff) else ""


def weapons_fired(line: Line) -> list[str]:
    """The systems of the weapons that a line fires."""
    return [weapon_system(each.weapon) for each in line if isinstance(each, o.Fire | o.FireBlind)]


def _weightiest_first(line: Line) -> list[o.Order]:
    """A line's orders: any repair that a shot needs, the shots, the rest, and standing up."""
    fired = weapons_fired(line)

    def rank(order: o.Order) -> int:
        if _system_mended(order) in fired:
            return -2
        return isinstance(order, o.StandUp) - isinstance(order, o.Fire)

    return sorted(line, key=rank)


def differences(change: Correction) -> list[str]:
    """The things to do otherwise in order to follow the better line, each as a phrase of advice."""
    battle, given, better = change.battle, change.given, change.better
    if battle.phase == "movement" and not battle.pending:
        return list(_course_differences(battle, given, better))
    if given:
        return list(_order_differences(battle, given[0], better[0]))
    if change.sooner:
        ship = battle.ships[better[0].ship]
        return [f"{_deed(better[0], order_text(battle, better[0]))} before {_shot_name(ship)}"]
    texts = list(dict.fromkeys(_deed(x, order_text(battle, x)) for x in _weightiest_first(better)))
    more = (
        [count(len(texts) - _MOST_ORDERS_NAMED, "more order")]
        if len(texts) > _MOST_ORDERS_NAMED
        else []
    )
    return [f"go on to {listed([*texts[:_MOST_ORDERS_NAMED], *more])}"]


def line_text(battle: Battle, line: Line) -> list[str]:
    """Each order of a line in full, with who gives it if that is a choice. Repeats are counted."""

    def text(order: o.Order) -> str:
        whose = o.crew_action(order) or isinstance(order, o.StandUp)
        name = f"{crew.name(battle.ships[order.ship], order.officer)}: " if whose else ""
        return name + full_text(battle, order)

    runs = ((each, len(list(run))) for each, run in groupby(map(text, line)))
    return [each + times_text(times) for each, times in runs]
