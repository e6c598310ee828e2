"""An order's choices, such as its aim and the dice that join it, and applying picks to an order."""

from collections.abc import Callable, Iterator
from types import UnionType
from typing import Any

from attrs import evolve

from bridge.ai.routine.objectives import intent_of
from bridge.battle import orders as o
from bridge.battle.rules import (
    boosts,
    conditions,
    helm_orders,
    power,
    registry,
    repair,
    speech,
    weapons,
)
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core.terms import BANDS, SYSTEMS, TRACKS
from bridge.present.narration.line import count, dice_count, speech_dice_count
from bridge.present.narration.names import ships_system_name
from bridge.present.offers import Choice, Option, Picks

from . import shots
from .wording import aim_effect, courage_text, power_gain_text, signal_text

# Each option of a choice, allowed or not, with the order that picking it makes.
OptionsWithOrders = Iterator[tuple[Option, o.Order]]


def _aim_options(decision: BattleDecision, shot: o.Fire | o.Use) -> OptionsWithOrders:
    """Yield an option for each system of the target, with the Condition that a hit would
    inflict.
    """
    if not shot.aim:
        return
    target = decision.battle.ships[shot.target]
    for system in target.spec.systems:
        effect = aim_effect(decision.battle, target, system)
        yield Option(system, ships_system_name(target, system), effect), evolve(shot, aim=system)


def default_aim(battle: Battle, shot: o.Fire | o.Use) -> str:
    """The aim that a shot starts with: a system that still works, and not a spared ship's hull."""
    target = battle.ships[shot.target]
    systems = ["hull" if isinstance(shot, o.Fire) else "shields", *SYSTEMS, *target.spec.systems]
    if target.is_object:
        return "hull"
    if battle.objectives and target.id in intent_of(battle, battle.ships[shot.ship]).spared:
        systems = [system for system in systems if system != "hull"]
    working = (system for system in systems if system not in target.conditions)
    return next((each for each in working if not conditions.hardening_of(target, each)), systems[0])


def _default_taunt_weapon(battle: Battle, taunt: o.Hail) -> int:
    """The weapon that a Taunt starts on: one that its target can fire."""
    return min(weapons.ready(battle, battle.ships[taunt.target]), default=0)


def _way_value(order: o.Order) -> str:
    """The value of the "way" choice that this order has, such as Overload or a Taunt's weapon."""
    match order:
        case o.HelmOrder():
            return str(order.maneuvers)
        case o.Power():
            return "overload" if order.overload else ""
        case o.Hail(weapon=int()):
            return str(order.weapon)
        case o.Use():
            return str(order.bands or "")
        case o.Signal():
            return f"{order.message} {order.quarry}".strip()
    return ""


def _taunted_shot_text(battle: Battle, taunt: o.Hail, index: int) -> str:
    """The damage that a taunted enemy would do with this weapon from where it is, in words."""
    ship, enemy = battle.ships[taunt.ship], battle.ships[taunt.target]
    if index not in weapons.bearing_on(battle, enemy, ship):
        return "cannot fire at us now"
    shot = shots.shot(battle, enemy, ship, index)
    return f"would do {shot.damage:.1f} damage to us"


def _maneuvers_text(battle: Battle, order: o.HelmOrder) -> str:
    """What the Maneuvers of the helm's order buy, and the shots that they would cost."""
    lost = order.maneuvers - helm_orders.spare_maneuvers(battle, battle.ships[order.ship])
    gain = f"+{dice_count(helm_orders.dice_for(order, 0))}"
    if lost > 0:
        return f"{gain}, but costs {count(lost, 'shot')}"
    use = "off each attack" if isinstance(order, o.Evade) else "on the next shot"
    return f"{gain if order.maneuvers else 'successes'} {use}"


def _way_options(decision: BattleDecision, order: o.Order) -> OptionsWithOrders:
    """Yield the variants of an order: safe or Overload, the helm's Maneuvers, a Taunt's weapon,
    a leap's band, a signal.
    """
    battle, ship = decision.battle, decision.battle.ships[order.ship]
    found: list[tuple[str, str, o.Order]] = []
    if isinstance(order, o.Power):
        system = ships_system_name(ship, power.system_of(battle, ship, order.to) or "engines")
        safe = evolve(order, overload=False)
        found = [
            ("Normal", power_gain_text(battle, ship, safe), safe),
            ("Overload", f"double, but risks the {system}", evolve(order, overload=True)),
        ]
    elif isinstance(order, o.HelmOrder):
        sizes = (evolve(order, maneuvers=n) for n in range(helm_orders.MOST_MANEUVERS + 1))
        found = [
            (count(each.maneuvers, "Maneuver"), _maneuvers_text(battle, each), each)
            for each in sizes
        ]
    elif isinstance(order, o.Hail) and order.aim == "taunt":
        arms = enumerate(battle.ships[order.target].spec.weapons)
        found = [
            (w.name, _taunted_shot_text(battle, order, at), evolve(order, weapon=at))
            for at, w in arms
        ]
    elif isinstance(order, o.Use) and order.bands:
        bands = (band for band in range(1, BANDS + 1) if band != ship.band)
        found = [(f"to band {to}", "", evolve(order, bands=to - ship.band)) for to in bands]
    elif isinstance(order, o.Signal):
        found = [(signal_text(battle, each), "", each) for each in _signals_to_ally(battle, order)]
    for label, note, made in found:
        yield Option(_way_value(made), label, note), made


def _signals_to_ally(battle: Battle, like: o.Signal) -> list[o.Signal]:
    """Every signal that this officer could send to the same ally."""
    every = registry.ORDERS[o.Signal].candidates(battle, battle.ships[like.ship], like.officer)
    return [each for each in every if isinstance(each, o.Signal) and each.ally == like.ally]


def _last_seen_band(battle: Battle, shot: o.FireBlind) -> int:
    """The band in which a blind shot's target was last seen."""
    target = battle.ships[shot.target]
    return target.last_seen.band if target.last_seen else target.band


def _band_options(decision: BattleDecision, shot: o.FireBlind) -> OptionsWithOrders:
    """Yield each band that a blind shot could be fired into."""
    seen = _last_seen_band(decision.battle, shot)
    for band in range(1, BANDS + 1):
        note = "where it was last seen" if band == seen else ""
        yield Option(str(band), f"band {band}", note), evolve(shot, band=band)


def _first_blind_shot(decision: BattleDecision, shot: o.FireBlind) -> o.FireBlind:
    """The blind shot that is listed: the allowed one nearest to where its target was last seen."""
    seen = _last_seen_band(decision.battle, shot)
    shots = (evolve(shot, band=band) for band in range(1, BANDS + 1))
    return min(shots, key=lambda each: (bool(decision.why_not(each)), abs(each.band - seen)))


def _repair_limit_options(decision: BattleDecision, order: o.Repair) -> OptionsWithOrders:
    """Yield the two options of a repair of boxes: within the repair limit, or with it lifted."""
    if order.what in TRACKS:
        yield Option("", f"{repair.CAP} boxes"), evolve(order, lift_cap=False)
        yield Option("lifted", "none, for 1 Maneuver"), evolve(order, lift_cap=True)


def _most_boxes(decision: BattleDecision, order: o.Recharge) -> int:
    """The most boxes that a recharge of this shield could restore, and 1 at least."""
    battle = decision.battle
    return max(1, speech.rechargeable(battle, battle.ships[order.ship], order.arc))


def _recharge_options(decision: BattleDecision, order: o.Recharge) -> OptionsWithOrders:
    """Yield an option for each size of a recharge, and one too many, whose refusal gives the
    limit.
    """
    for boxes in range(1, _most_boxes(decision, order) + 2):
        gain = f"to restore {count(boxes, 'box', 'boxes')}"
        yield Option(str(boxes), speech_dice_count(boxes), gain), evolve(order, boxes=boxes)


def _officer_suffix(boost: o.Boost) -> str:
    """The ending of an option's value that names another officer whose Courage or Aspect it
    uses.
    """
    return f"@{boost.officer}" if boost.officer else ""


def _courage_value(boost: o.Boost) -> str:
    """The value of the "courage" choice that this boost stands for."""
    if boost.aspect is not None:
        return f"aspect{boost.aspect}{_officer_suffix(boost)}"
    return f"insight{_officer_suffix(boost)}" if boost.insight else ""


def _hindrance_value(boost: o.Boost) -> str:
    """The value of the "hinder" choice that this boost stands for."""
    return "" if boost.hindrance is None else f"aspect{boost.hindrance}{_officer_suffix(boost)}"


def _courage_options(decision: BattleDecision, order: o.RollOrder) -> OptionsWithOrders:
    """Yield each use of Courage on a roll: none, a Flash of Insight, or an Aspect."""
    ship, offered = decision.battle.ships[order.ship], [o.NO_BOOST]
    for officer in boosts.contributors(ship, order):
        whose = "" if officer == order.officer else officer
        aspects = range(len(ship.crew.sheets[officer].aspects))
        offered += [o.Boost(insight=True, officer=whose)]
        offered += [o.Boost(aspect=index, officer=whose) for index in aspects]
    if decision.battle.desk:
        # An Aspect that does not list this roll is offered last, since the GM may allow it.
        unlisted = [b for b in offered if decision.why_not(evolve(order, boost=b))]
        offered += [evolve(boost, any_roll=True) for boost in unlisted if boost.aspect is not None]
    for boost in offered:
        boosted = evolve(order, boost=boost)
        yield Option(_courage_value(boost), courage_text(ship, boosted)), boosted


def _speech_options(decision: BattleDecision, order: o.RollOrder) -> OptionsWithOrders:
    """Yield each number of Speech dice for a roll, and one too many, whose refusal gives the
    limit.
    """
    yield Option("0", "0"), order
    for dice in range(1, len(decision.battle.ships[order.ship].speech_dice) + 2):
        yield Option(str(dice), str(dice)), evolve(order, boost=evolve(order.boost, speech=dice))


def _hindrance_options(decision: BattleDecision, order: o.RollOrder) -> OptionsWithOrders:
    """Yield each Aspect that could be turned against a roll, after the option of none."""
    ship, boost = decision.battle.ships[order.ship], order.boost
    yield Option("", ""), order
    # A boost names one officer, so Courage that is spent settles whose Aspects count.
    spender = (boost.officer or order.officer,)
    for officer in spender if boost.costs_courage else boosts.contributors(ship, order):
        whose = "" if officer == order.officer else officer
        for index, aspect in enumerate(ship.crew.sheets[officer].aspects):
            hindered = evolve(boost, hindrance=index, officer=whose)
            yield Option(_hindrance_value(hindered), aspect.text), evolve(order, boost=hindered)


# In the order of picking: each choice's name, the orders that have it, and its options.
_CHOICES: tuple[
    tuple[str, type | UnionType, Callable[[BattleDecision, Any], OptionsWithOrders]], ...
] = (
    ("aim", o.Fire | o.Use, _aim_options),
    ("way", o.Power | o.HelmOrder | o.Hail | o.Use | o.Signal, _way_options),
    ("band", o.FireBlind, _band_options),
    ("cap", o.Repair, _repair_limit_options),
    ("boxes", o.Recharge, _recharge_options),
    ("courage", o.RollOrder, _courage_options),
    ("speech", o.RollOrder, _speech_options),
    ("hinder", o.RollOrder, _hindrance_options),
)


def split_picks(decision: BattleDecision, order: o.Order) -> tuple[o.Order, dict[str, str]]:
    """Split an order into the order that is listed and the picks that turn that into this one."""
    battle, picks = decision.battle, {}
    if isinstance(order, o.RollOrder):
        boost = order.boost
        picks = {
            "courage": _courage_value(boost),
            "speech": str(boost.speech),
            "hinder": _hindrance_value(boost),
        }
        order = order if boost is o.NO_BOOST else evolve(order, boost=o.NO_BOOST)
    match order:
        case o.Fire() if order.target in battle.ships:
            return evolve(order, aim=default_aim(battle, order)), picks | {"aim": order.aim}
        case o.FireBlind() if order.target in battle.ships:
            return _first_blind_shot(decision, order), picks | {"band": str(order.band)}
        case o.Repair():
            cap = "lifted" if order.lift_cap else ""
            return evolve(order, lift_cap=False), picks | {"cap": cap}
        case o.Recharge():
            return evolve(order, boxes=_most_boxes(decision, order)), {"boxes": str(order.boxes)}
        case o.HelmOrder():
            listed = evolve(order, maneuvers=helm_orders.free_maneuvers(battle, order))
            return listed, picks | {"way": _way_value(order)}
        case o.Power():
            return evolve(order, overload=False), picks | {"way": _way_value(order)}
        case o.Hail(aim="taunt") if order.target in battle.ships:
            return evolve(order, weapon=_default_taunt_weapon(battle, order)), picks | {
                "way": _way_value(order)
            }
        case o.Signal():
            return (_signals_to_ally(battle, order) or [order])[0], {"way": _way_value(order)}
        case o.Use():
            inward = 1 if battle.ships[order.ship].band < BANDS else -1
            aim = default_aim(battle, order) if order.aim and order.target in battle.ships else ""
            first = evolve(order, bands=order.bands and inward, aim=aim)
            own = {"way": _way_value(order), "aim": order.aim}
            return first, picks | {name: value for name, value in own.items() if value}
    return order, picks


def apply_picks(
    decision: BattleDecision, order: o.Order, picks: Picks
) -> tuple[o.Order, tuple[Choice, ...]]:
    """Apply as many of these picks to a legal order as it can take. Returns it, with its choices.

    Choices are settled in turn, so each keeps only the options that are legal after the picks
    before it. A pick that is not among them falls back to the default.
    """
    order, own = split_picks(decision, order)
    _, usual = split_picks(decision, order)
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
