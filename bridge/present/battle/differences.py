"""How one line of orders differs from another, as advice: "aim the first shot at the engines"."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from bridge.ai.search.course_search import Line, apply_course
from bridge.ai.search.hindsight import Correction
from bridge.battle import orders as o
from bridge.battle.rules import crew
from bridge.battle.state import Battle, Ship
from bridge.present.narration.line import count, dice_count, listed, speech_dice_count
from bridge.present.narration.names import TRACK_NAMES, system_of

from .wording import full_text, order_text

_ORDINALS = ("first", "second", "third")
_LEFT_OUT = 2
_ROLLS = {
    **dict.fromkeys(("repair", "escape"), "repair"),
    **dict.fromkeys(get_args(o.HailAim), "Hail"),
    **{kind: kind.title() for kind in ("scan", "jam", "predict", "overload")},
}


def _lower(text: str) -> str:
    """Orders' words begin with a verb, so no name is spoiled."""
    return text[:1].lower() + text[1:]


def _shot(ship: Ship) -> str:
    fired = len(ship.tally.weapons_fired)
    return f"the {_ORDINALS[fired] if fired < len(_ORDINALS) else 'next'} shot"


def _roll(ship: Ship, order: o.Order) -> str:
    if isinstance(order, o.Fire):
        return _shot(ship)
    if isinstance(order, o.Trade):
        return "Initiative"
    kind = o.crew_action(order) or ""
    return f"the {_ROLLS.get(kind, 'roll')}"


def _boosts(ship: Ship, given: o.RollOrder, better: o.RollOrder) -> Iterator[str]:
    old, new, roll = given.boost, better.boost, _roll(ship, better)
    whose = crew.name(ship, new.officer or better.officer)
    if new.aspect is not None and (old.aspect, old.officer) != (new.aspect, new.officer):
        yield f"spend {whose}'s Aspect on {roll}"
    elif new.insight and old.aspect is not None:
        yield f"save the Aspect, and spend {whose}'s Insight on {roll}"
    elif new.insight and (old.insight, old.officer) != (True, new.officer):
        yield f"spend {whose}'s Courage on {roll}"
    elif old.costs_courage and not new.costs_courage:
        yield f"keep {crew.name(ship, old.officer or given.officer)}'s Courage back from {roll}"
    if new.speech > old.speech:
        yield f"put {speech_dice_count(new.speech)} on {roll}"
    elif new.speech < old.speech:
        yield f"keep {speech_dice_count(old.speech - new.speech)} back from {roll}"
    if old.hindrance is not None and new.hindrance is None:
        yield f"let no Aspect hinder {roll}"


def _shots(battle: Battle, ship: Ship, given: o.Fire, better: o.Fire) -> Iterator[str]:
    old, new, shot = battle.ships[given.target], battle.ships[better.target], _shot(ship)
    if given.weapon != better.weapon:
        arms = ship.spec.weapons
        yield f"take {shot} with the {arms[better.weapon].name}, not the {arms[given.weapon].name}"
    aim = system_of(new, better.aim)
    if old is not new:
        yield f"aim {shot} at {new.name}'s {aim}, not at {old.name}"
    elif given.aim != better.aim:
        yield f"aim {shot} at the {aim}, not the {system_of(old, given.aim)}"
    if given.officer != better.officer:
        yield f"give {shot} to {crew.name(ship, better.officer)}"


def _orders(battle: Battle, given: o.Order, better: o.Order) -> Iterator[str]:
    ship = battle.ships[better.ship]
    old, new = order_text(battle, given), order_text(battle, better)
    if isinstance(given, o.Fire) and isinstance(better, o.Fire):
        yield from _shots(battle, ship, given, better)
    elif isinstance(given, o.Trade) and isinstance(better, o.Trade):
        if given.dice != better.dice:
            yield f"trade {dice_count(better.dice)}, not {given.dice}"
    elif old != new:
        yield f"{_lower(full_text(battle, better))}, rather than {_lower(old)}"
        return
    elif given.officer != better.officer:
        yield f"have {crew.name(ship, better.officer)} {_lower(new)}"
    if isinstance(given, o.RollOrder) and isinstance(better, o.RollOrder):
        yield from _boosts(ship, given, better)


def _courses(battle: Battle, given: Line, better: Line) -> Iterator[str]:
    def flown(line: Line) -> Battle:
        apply_course(
            then := battle.copy(), [order for order in line if not isinstance(order, o.EndPhase)]
        )
        return then

    key, old, new = battle.up, flown(given), flown(better)
    if old.ships[key].spooled != new.ships[key].spooled:
        yield "spool the drive" if battle.turn in new.ships[key].spooled else "do not spool"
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
    was, now, most = old.ships[key], new.ships[key], battle.rules.action_limit
    if min(most, now.maneuvers) > min(most, was.maneuvers):
        yield f"keep {count(min(most, now.maneuvers), 'Maneuver')} for shots"
    recharged = {order.arc for order in given if isinstance(order, o.Recharge)}
    for order in better:
        if isinstance(order, o.Recharge) and order.arc not in recharged:
            yield f"recharge the {TRACK_NAMES[order.arc]} before they fire"


def differences(change: Correction) -> list[str]:
    """Each thing to do otherwise, and nothing that both lines do."""
    battle, given, better = change.battle, change.given, change.better
    if battle.phase == "movement":
        return list(_courses(battle, given, better))
    if given:
        return list(_orders(battle, given[0], better[0]))
    if change.sooner:
        ship = battle.ships[better[0].ship]
        return [f"{_lower(order_text(battle, better[0]))} before {_shot(ship)}"]
    # The shots say most, and standing up is only a means.
    ranked = sorted(better, key=lambda x: isinstance(x, o.StandUp) - isinstance(x, o.Fire))
    texts = list(dict.fromkeys(_lower(order_text(battle, order)) for order in ranked))
    more = [f"{len(texts) - _LEFT_OUT} more"] if len(texts) > _LEFT_OUT else []
    return [f"go on to {listed([*texts[:_LEFT_OUT], *more])}"]


def line_text(battle: Battle, line: Line) -> list[str]:
    """Each order in full, with who gives it if that is a choice, and a run of one counted."""

    def text(order: o.Order) -> str:
        whose = o.crew_action(order) or isinstance(order, o.StandUp)
        name = f"{crew.name(battle.ships[order.ship], order.officer)}: " if whose else ""
        return name + full_text(battle, order)

    runs = ((each, len(list(run))) for each, run in groupby(map(text, line)))
    return [f"{each} x{times}" if times > 1 else each for each, times in runs]
