"""The orders on each station's panel, allowed or not: their cost, exact odds and choices."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import asdict, evolve

from bridge.battle import orders as o
from bridge.battle.rules import book, boosts, crew, engine, initiative, intruders, repair, speech
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.rule import IN_ACTION, OWN_DECISIONS, Figure
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.core.terms import TRACKS
from bridge.present.narration.line import count, percent, speech_dice_count
from bridge.present.narration.names import condition_effect, system_of
from bridge.present.offers import BattleOffer, Choice, Option, Picks

from .wording import WORDS, courage_text, order_text

# Each way of picking, allowed or not, with the order that it makes.
Ways = Iterator[tuple[Option, o.Order]]
STEERING = (o.Move, o.Turn, o.Spool)
_PLACES = {kind: at for at, kind in enumerate(WORDS)} | dict.fromkeys(STEERING, 2)
_LAST = (o.Improvise, o.Claim, o.Surrender, o.EndPhase)
_REPAIRS = {"structure": 1, "fore": 2, "aft": 3}
_RIVALS = tuple(Option(str(dice), str(dice)) for dice in range(limits.POOL + 1))
_MEANS = {
    "maneuvers": ("Maneuver",),
    "crew_actions": ("crew action",),
    "salvos": ("salvo",),
    "speech_dice": ("Speech die", "Speech dice"),
    "courage": ("Courage", "Courage"),
}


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


def _with_picks(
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


def leading_officer(decision: BattleDecision) -> str:
    """Whose decision it mostly is."""
    if decision.kind == "defense":
        return intruders.waiting_blow(decision.battle).officer
    station = {"movement": "helm", "action": "tactical"}.get(decision.kind, "captain")
    return crew.holder(decision.battle.ships[decision.actor], station)


def _shown(figure: Figure) -> str:
    if figure.unit == "chance":
        return percent(figure.value)
    return f"{figure.value:.1f}" if figure.unit == "mean" else str(figure.value)


def figures(battle: Battle, order: o.Order, rival: int | None = None) -> dict[str, str]:
    """An order's odds under their headings. `rival` is the pool that a trade is up against."""
    rule = book.ORDERS[type(order)]
    if rule.odds is None:
        return {}
    pool = engine.pool_size(battle, order) if rule.parts else 0
    found = list(rule.odds(battle, battle.ships[order.ship], order, pool))
    if rival is not None:
        found.append(initiative.moves_last(pool, rival))
    counts = {each.name: _shown(each) for each in found if each.unit == "count"}
    dice = {"dice": str(pool) if pool > 0 else "chance"} if rule.parts else {}
    return counts | dice | {each.name: _shown(each) for each in found}


def _in_words(name: str, value: str) -> str:
    if name == "dice":
        return {"chance": "chance die", "1": "1 die"}.get(value, f"{value} dice")
    return value if name == "works" else f"{value} {name}"


def _is_cover(battle: Battle, ship: Ship, order: o.Order) -> bool:
    officer = ship.officers.get(order.officer)
    if officer is None or officer.prone or not any(each.prone for each in ship.officers.values()):
        return False
    rule, upright = book.ORDERS[type(order)], ship.copy()
    for each in upright.officers.values():
        each.misses_action = each.misses_movement = False
    return order not in rule.candidates(battle, upright, order.officer)


def _label(battle: Battle, ship: Ship, order: o.Order) -> str:
    """A panel names the target and the boxes elsewhere."""
    if isinstance(order, o.Fire):
        weapon = ship.spec.weapons[order.weapon]
        salvos = ship.salvos[order.weapon]
        return f"{weapon.name} ({salvos})" if weapon.kind == "missile" else weapon.name
    if isinstance(order, o.Recharge):
        return f"Recharge {order.arc} shield"
    return order_text(battle, order)


def offer(decision: BattleDecision, order: o.Order, picks: Picks, station: str = "") -> BattleOffer:
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    rule, wording = book.ORDERS[type(order)], WORDS[type(order)]
    offered, _ = taken_apart(decision, order)
    why_not, choices, odds, cost = decision.why_not(offered), tuple[Choice, ...](), {}, {}
    if why_not is None:
        order, choices = _with_picks(decision, order, picks)
        rival = None
        if isinstance(order, o.Trade):
            likely = min(limits.POOL, initiative.rival_pool(battle, ship))
            rival = limits.whole_number(picks.get("rival", str(likely)), 0, limits.POOL)
            choices += (Choice("rival", _RIVALS, str(rival)),)
        odds, cost = figures(battle, order, rival), engine.cost(battle, order)
    label, cover = _label(battle, ship, offered), _is_cover(battle, ship, offered)
    note = wording.purpose
    if isinstance(order, o.StandUp) and decision.kind == "action":
        note = "Or stay prone, and cover from another station."
    rolled = isinstance(order, o.RollOrder) and not why_not and not rule.free_text
    aimed = "" if isinstance(order, STEERING) else getattr(order, "target", "")
    return BattleOffer(
        f"Cover: {label}" if cover else label,
        order,
        " · ".join(_in_words(*item) for item in odds.items()),
        note,
        why_not,
        kind=order.TAG,
        cost=", ".join(count(spent, *_MEANS[what]) for what, spent in cost.items()),
        choices=choices,
        topic=wording.topic,
        station=station or order.officer,
        target=aimed,
        text=order_text(battle, order),
        cover=cover,
        verb=wording.verb,
        figures=odds,
        pool=engine.pool_parts(battle, order) if rolled else (),
        weapon=getattr(order, "weapon", None),
        slot=repr((order.TAG, asdict(offered, recurse=False) | {"target": ""})),
    )


def _rank(each: BattleOffer) -> tuple[int, bool, float, int, int]:
    """The station's own work comes first, and stays in sight with the reason if it is refused."""
    order, refused = each.order, each.why_not is not None
    group = 2 if isinstance(order, _LAST) else 1 if refused or isinstance(order, o.Speak) else 0
    place = _PLACES[type(order)]
    cover = _PLACES[o.Fight] + 0.5 if each.cover else place
    return group, refused, cover, place, _REPAIRS.get(getattr(order, "what", ""), 0)


def offers(decision: BattleDecision) -> Iterator[BattleOffer]:
    """Station by station. The Action's orders are listed in the other phases too, as refused."""
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    if decision.kind not in OWN_DECISIONS:
        leader = leading_officer(decision)
        yield from (offer(decision, order, {}, leader) for order in decision.legal())
        return
    rules = [r for r in book.ORDERS.values() if decision.kind in r.when or r.when == IN_ACTION]
    for officer in ship.officers:
        every = book.candidates(battle, ship, rules, [officer])
        orders = dict.fromkeys(taken_apart(decision, order)[0] for order in every)
        yield from sorted((offer(decision, order, {}, officer) for order in orders), key=_rank)
