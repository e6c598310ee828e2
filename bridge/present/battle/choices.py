"""What there is to choose about an order: its aim, its way, and the dice that join it."""

from collections.abc import Callable, Iterator
from types import UnionType
from typing import Any

from attrs import evolve

from bridge.ai.routine.objectives import intent_of
from bridge.battle import orders as o
from bridge.battle.rules import boosts, power, registry, repair, speech, weapons
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core.terms import BANDS, SYSTEMS, TRACKS
from bridge.present.narration.line import dice_count, speech_dice_count
from bridge.present.narration.names import condition_effect, system_of
from bridge.present.offers import Choice, Option, Picks

from . import shots
from .wording import courage_text, message_text, power_text

# Each way of picking, allowed or not, with the order that it makes.
Ways = Iterator[tuple[Option, o.Order]]


def _aims(decision: BattleDecision, shot: o.Fire | o.Use) -> Ways:
    if not shot.aim:
        return
    target = decision.battle.ships[shot.target]
    for system in target.spec.systems:
        effect = "already out" if system in target.conditions else condition_effect(system)
        yield Option(system, system_of(target, system), effect), evolve(shot, aim=system)


def usual_aim(battle: Battle, shot: o.Fire | o.Use) -> str:
    """Where an aim starts: on a system that still works, and not the hull of a ship to be taken."""
    target = battle.ships[shot.target]
    systems = ["hull" if isinstance(shot, o.Fire) else "shields", *SYSTEMS, *target.spec.systems]
    if battle.objectives and target.id in intent_of(battle, battle.ships[shot.ship]).spared:
        systems = [system for system in systems if system != "hull"]
    return next((system for system in systems if system not in target.conditions), systems[0])


def _usual_weapon(battle: Battle, taunt: o.Hail) -> int:
    """The weapon that a Taunt starts on: one that its target can fire."""
    return min(weapons.ready(battle, battle.ships[taunt.target]), default=0)


def _way(order: o.Order) -> str:
    match order:
        case o.Power():
            return "overload" if order.overload else ""
        case o.Hail(weapon=int()):
            return str(order.weapon)
        case o.Use():
            return str(order.bands or "")
        case o.Signal():
            return f"{order.message} {order.quarry}".strip()
    return ""


def _if_taunted(battle: Battle, taunt: o.Hail, index: int) -> str:
    """What the shot would be that a Taunt names, from where the ships are."""
    ship, enemy = battle.ships[taunt.ship], battle.ships[taunt.target]
    if index not in weapons.bearing_on(battle, enemy, ship):
        return "cannot fire now"
    shot = shots.shot(battle, enemy, ship, index)
    return f"{dice_count(shot.dice) if shot.dice > 0 else 'a chance die'}, {shot.damage:.1f} damage"


def _ways(decision: BattleDecision, order: o.Order) -> Ways:
    battle, ship = decision.battle, decision.battle.ships[order.ship]
    found: list[tuple[str, str, o.Order]] = []
    if isinstance(order, o.Power):
        system = system_of(ship, power.system_of(battle, ship, order.to) or "engines")
        safe = evolve(order, overload=False)
        found = [
            ("safe", power_text(battle, ship, safe), safe),
            ("overload", f"double, risking the {system}", evolve(order, overload=True)),
        ]
    elif isinstance(order, o.Hail) and order.aim == "taunt":
        arms = enumerate(battle.ships[order.target].spec.weapons)
        found = [
            (w.name, _if_taunted(battle, order, at), evolve(order, weapon=at)) for at, w in arms
        ]
    elif isinstance(order, o.Use) and order.bands:
        bands = (band for band in range(1, BANDS + 1) if band != ship.band)
        found = [(f"to band {to}", "", evolve(order, bands=to - ship.band)) for to in bands]
    elif isinstance(order, o.Signal):
        found = [(message_text(battle, each), "", each) for each in _signals(battle, order)]
    for label, note, made in found:
        yield Option(_way(made), label, note), made


def _signals(battle: Battle, like: o.Signal) -> list[o.Signal]:
    every = registry.ORDERS[o.Signal].candidates(battle, battle.ships[like.ship], like.officer)
    return [each for each in every if isinstance(each, o.Signal) and each.ally == like.ally]


def _caps(decision: BattleDecision, order: o.Repair) -> Ways:
    if order.what in TRACKS:
        yield Option("", f"{repair.CAP} boxes"), evolve(order, lift_cap=False)
        yield Option("lifted", "lifted, for 1 Maneuver"), evolve(order, lift_cap=True)


def _most_boxes(decision: BattleDecision, order: o.Recharge) -> int:
    battle = decision.battle
    return max(1, speech.rechargeable(battle, battle.ships[order.ship], order.arc))


def _boxes(decision: BattleDecision, order: o.Recharge) -> Ways:
    for boxes in range(1, _most_boxes(decision, order) + 2):
        yield Option(str(boxes), speech_dice_count(boxes)), evolve(order, boxes=boxes)


def _whose(boost: o.Boost) -> str:
    return f"@{boost.officer}" if boost.officer else ""


def _spent(boost: o.Boost) -> str:
    if boost.aspect is not None:
        return f"aspect{boost.aspect}{_whose(boost)}"
    return f"insight{_whose(boost)}" if boost.insight else ""


def _turned(boost: o.Boost) -> str:
    return "" if boost.hindrance is None else f"aspect{boost.hindrance}{_whose(boost)}"


def _courage(decision: BattleDecision, order: o.RollOrder) -> Ways:
    ship, offered = decision.battle.ships[order.ship], [o.NO_BOOST]
    for officer in boosts.contributors(ship, order):
        whose = "" if officer == order.officer else officer
        aspects = range(len(ship.crew.sheets[officer].aspects))
        offered += [o.Boost(insight=True, officer=whose)]
        offered += [o.Boost(aspect=index, officer=whose) for index in aspects]
    if decision.battle.desk:
        # An Aspect that does not list this roll is offered last, by the GM's leave.
        unlisted = [b for b in offered if decision.why_not(evolve(order, boost=b))]
        offered += [evolve(boost, any_roll=True) for boost in unlisted if boost.aspect is not None]
    for boost in offered:
        boosted = evolve(order, boost=boost)
        yield Option(_spent(boost), courage_text(ship, boosted)), boosted


def _speech_dice(decision: BattleDecision, order: o.RollOrder) -> Ways:
    yield Option("0", "0"), order
    for dice in range(1, len(decision.battle.ships[order.ship].speech_dice) + 2):
        yield Option(str(dice), str(dice)), evolve(order, boost=evolve(order.boost, speech=dice))


def _hindrances(decision: BattleDecision, order: o.RollOrder) -> Ways:
    ship, boost = decision.battle.ships[order.ship], order.boost
    yield Option("", ""), order
    # A boost names one officer, so Courage that is spent settles whose Aspects count.
    spender = (boost.officer or order.officer,)
    for officer in spender if boost.costs_courage else boosts.contributors(ship, order):
        whose = "" if officer == order.officer else officer
        for index, aspect in enumerate(ship.crew.sheets[officer].aspects):
            hindered = evolve(boost, hindrance=index, officer=whose)
            yield Option(_turned(hindered), aspect.text), evolve(order, boost=hindered)


# In the order of picking: each choice's name, the orders that have it, and its ways.
_CHOICES: tuple[tuple[str, type | UnionType, Callable[[BattleDecision, Any], Ways]], ...] = (
    ("aim", o.Fire | o.Use, _aims),
    ("way", o.Power | o.Hail | o.Use | o.Signal, _ways),
    ("cap", o.Repair, _caps),
    ("boxes", o.Recharge, _boxes),
    ("courage", o.RollOrder, _courage),
    ("speech", o.RollOrder, _speech_dice),
    ("hinder", o.RollOrder, _hindrances),
)


def taken_apart(decision: BattleDecision, order: o.Order) -> tuple[o.Order, dict[str, str]]:
    """An order as it is first offered, and the picks that make that into this one."""
    battle, picks = decision.battle, {}
    if isinstance(order, o.RollOrder):
        boost = order.boost
        picks = {"courage": _spent(boost), "speech": str(boost.speech), "hinder": _turned(boost)}
        order = order if boost is o.NO_BOOST else evolve(order, boost=o.NO_BOOST)
    match order:
        case o.Fire() if order.target in battle.ships:
            return evolve(order, aim=usual_aim(battle, order)), picks | {"aim": order.aim}
        case o.Repair():
            cap = "lifted" if order.lift_cap else ""
            return evolve(order, lift_cap=False), picks | {"cap": cap}
        case o.Recharge():
            return evolve(order, boxes=_most_boxes(decision, order)), {"boxes": str(order.boxes)}
        case o.Power():
            return evolve(order, overload=False), picks | {"way": _way(order)}
        case o.Hail(aim="taunt") if order.target in battle.ships:
            return evolve(order, weapon=_usual_weapon(battle, order)), picks | {"way": _way(order)}
        case o.Signal():
            return (_signals(battle, order) or [order])[0], {"way": _way(order)}
        case o.Use():
            inward = 1 if battle.ships[order.ship].band < BANDS else -1
            aim = usual_aim(battle, order) if order.aim and order.target in battle.ships else ""
            first = evolve(order, bands=order.bands and inward, aim=aim)
            own = {"way": _way(order), "aim": order.aim}
            return first, picks | {name: value for name, value in own.items() if value}
    return order, picks


def with_picks(
    decision: BattleDecision, order: o.Order, picks: Picks
) -> tuple[o.Order, tuple[Choice, ...]]:
    """A legal order with as many of these picks as it can take, and its choices."""
    order, own = taken_apart(decision, order)
    _, usual = taken_apart(decision, order)
    choices = []
    for name, kind, ways in _CHOICES:
        allowed, limit = {}, None
        for option, made in ways(decision, order) if isinstance(order, kind) else ():
            if reason := decision.why_not(made):
                limit = limit or reason
            else:
                allowed[option.value] = option, made
        if allowed:
            wanted = picks.get(name, own[name])
            picked = wanted if wanted in allowed else usual[name]
            order = allowed[picked][1]
            options = tuple(option for option, _ in allowed.values())
            choices.append(Choice(name, options, picked, limit))
    return order, tuple(choices)
