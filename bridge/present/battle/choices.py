"""What there is to pick about an order: its aim, cap or boxes, and the dice that can join it."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import boosts, repair, speech
from bridge.battle.rules.engine import BattleDecision
from bridge.core.terms import TRACKS
from bridge.present.narration.line import speech_dice_count
from bridge.present.narration.names import condition_effect, system_of
from bridge.present.offers import Choice, Option, Picks

from .wording import courage_text

# Each way of picking, allowed or not, with the order that it makes.
Ways = Iterator[tuple[Option, o.Order]]


def _aims(decision: BattleDecision, shot: o.Fire) -> Ways:
    target = decision.battle.ships[shot.target]
    for system in target.spec.systems:
        effect = "already out" if system in target.conditions else condition_effect(system)
        yield Option(system, system_of(target, system), effect), evolve(shot, aim=system)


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
_CHOICES: tuple[tuple[str, type, Callable[[BattleDecision, Any], Ways]], ...] = (
    ("aim", o.Fire, _aims),
    ("cap", o.Repair, _caps),
    ("boxes", o.Recharge, _boxes),
    ("courage", o.RollOrder, _courage),
    ("speech", o.RollOrder, _speech_dice),
    ("hinder", o.RollOrder, _hindrances),
)


def taken_apart(decision: BattleDecision, order: o.Order) -> tuple[o.Order, dict[str, str]]:
    """An order as it is first offered, and the picks that make that into this one."""
    picks = {}
    if isinstance(order, o.RollOrder):
        boost = order.boost
        picks = {"courage": _spent(boost), "speech": str(boost.speech), "hinder": _turned(boost)}
        order = order if boost is o.NO_BOOST else evolve(order, boost=o.NO_BOOST)
    match order:
        case o.Fire():
            return evolve(order, aim="hull"), picks | {"aim": order.aim}
        case o.Repair():
            cap = "lifted" if order.lift_cap else ""
            return evolve(order, lift_cap=False), picks | {"cap": cap}
        case o.Recharge():
            return evolve(order, boxes=_most_boxes(decision, order)), {"boxes": str(order.boxes)}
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
