"""The orders on each station's panel, allowed or not: their cost, exact odds and choices."""

from collections.abc import Iterator

from attrs import asdict, evolve

from bridge.battle import orders as o
from bridge.battle.rules import (
    answers,
    crew,
    engine,
    initiative,
    intruders,
    registry,
    systems,
    trigger_odds,
    weapons,
)
from bridge.battle.rules.choices import waiting_choice
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.rule import IN_ACTION, OWN_DECISIONS, Figure
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.present.narration.line import count, percent
from bridge.present.offers import BattleOffer, Choice, Option, Picks

from .cautions import caution_text
from .choices import apply_picks, split_picks
from .odds_text import odds_text
from .warning_reach import is_harmless
from .wording import WORDINGS, order_text, purpose_text, topic_of

STEERING = (o.Move, o.Turn, o.Spool)
_LIST_POSITIONS = {kind: at for at, kind in enumerate(WORDINGS)} | dict.fromkeys(STEERING, 2)
_LISTED_LAST = (o.Signal, o.Improvise, o.Claim, o.Surrender, o.EndPhase)
_REPAIR_POSITIONS = {"structure": 1, "fore": 2, "aft": 3}
_ENEMY_POOL_OPTIONS = tuple(Option(str(dice), str(dice)) for dice in range(limits.POOL + 1))
# The chances below 5%, as they are printed.
_FAINT_CHANCES = ("0%", "<1%", "1%", "2%", "3%", "4%")
_COST_UNITS = {
    "maneuvers": ("Maneuver",),
    "crew_actions": ("crew action",),
    "salvos": ("salvo",),
    "speech_dice": ("Speech die", "Speech dice"),
    "courage": ("Courage", "Courage"),
}


def leading_officer(decision: BattleDecision) -> str:
    """The officer whose decision it mostly is, such as the helm in Movement."""
    if decision.kind == "defense":
        return intruders.waiting_blow(decision.battle).officer
    station = {"movement": "helm", "action": "tactical"}.get(decision.kind, "captain")
    return crew.holder(decision.battle.ships[decision.actor], station)


def _figure_value(figure: Figure) -> str:
    """A figure's value as it is printed: a percentage, an average or a count."""
    if figure.unit == "chance":
        return percent(figure.value)
    return f"{figure.value:.1f}" if figure.unit == "mean" else str(figure.value)


def figures(battle: Battle, order: o.Order, rival: int | None = None) -> dict[str, str]:
    """An order's odds, by the name of each figure. `rival` is the enemy's pool for Initiative."""
    rule = registry.ORDERS[type(order)]
    if rule.odds is None:
        return {}
    pool = engine.pool_size(battle, order) if rule.parts else 0
    if isinstance(order, o.Fire):
        shot, backlash = trigger_odds.shot_odds(battle, order, pool)
        found = list(weapons.figures(shot))
        found += [Figure("damage to you", backlash, "mean")] if round(backlash, 1) else []
    else:
        found = list(rule.odds(battle, battle.ships[order.ship], order, pool))
    if rival is not None:
        found.append(initiative.moves_last(pool, rival))
    counts = {each.name: _figure_value(each) for each in found if each.unit == "count"}
    dice = {"dice": str(pool) if pool > 0 else "chance"} if rule.parts else {}
    return counts | dice | {each.name: _figure_value(each) for each in found}


def _covered_officer(battle: Battle, ship: Ship, order: o.Order) -> str:
    """The prone officer in whose place this order would be given, or ""."""
    officer = ship.officers.get(order.officer)
    prone = [key for key, each in ship.officers.items() if each.prone]
    if officer is None or officer.prone or not prone:
        return ""
    rule, upright = registry.ORDERS[type(order)], ship.copy()
    for key in prone:
        upright.officers[key].misses_action = upright.officers[key].misses_movement = False
        if order not in rule.candidates(battle, upright, order.officer):
            return key
    return ""


def _label(battle: Battle, ship: Ship, order: o.Order) -> str:
    """An order's short name for a station's list, which shows its aim and its size elsewhere."""
    if isinstance(order, o.Fire | o.FireBlind):
        weapon, salvos = ship.spec.weapons[order.weapon], ship.salvos[order.weapon]
        name = weapon.name if isinstance(order, o.Fire) else f"{weapon.name}, blind"
        return f"{name} ({salvos} left)" if weapon.kind == "missile" else name
    if isinstance(order, o.Recharge):
        return f"Recharge {order.arc} shield"
    if isinstance(order, o.HelmOrder):
        return order_text(battle, evolve(order, maneuvers=0))
    if isinstance(order, o.Signal):
        return f"Signal {battle.ships[order.ally].name}"
    if isinstance(order, o.Use):
        name, left = systems.system_of(ship, order).name, systems.uses_left(ship, order.system)
        name += f": {crew.name(ship, order.boarder)}" if order.boarder else ""
        return name if left is None else f"{name} ({left} left)"
    if isinstance(order, o.Hail) and order.aim == "taunt":
        return f"Taunt {battle.ships[order.target].name}"
    if isinstance(order, o.Hail) and order.aim == "surrender":
        return "Demand surrender"
    return order_text(battle, order)


def _system_worked_on(order: o.Order) -> str:
    """The system or the track that an order works on, or ""."""
    names = ("aim", "what", "system", "to", "arc")
    return (
        ""
        if isinstance(order, o.Hail)
        else next((getattr(order, name) for name in names if hasattr(order, name)), "")
    )


def _key_without_target(order: o.Order) -> str:
    """A key for an order that leaves out its target, its aim and its size."""
    fields = asdict(order, recurse=False) | ({} if isinstance(order, STEERING) else {"target": ""})
    if isinstance(order, o.Recharge):
        fields["boxes"] = 0
    elif isinstance(order, o.HelmOrder):
        fields["maneuvers"] = 0
    elif isinstance(order, o.Hail):
        fields["weapon"] = None
    elif isinstance(order, o.Fire | o.Use):
        fields["aim"] = ""
    elif isinstance(order, o.FireBlind):
        fields["band"] = 0
    return repr((order.TAG, fields))


def _main_figure(odds: dict[str, str]) -> str:
    """The name of the figure that says most about an order: its damage, successes or last."""
    return next((name for name in ("damage", "successes", *reversed(odds)) if name in odds), "")


def _is_hopeless(order: o.Order, odds: dict[str, str]) -> bool:
    """Whether an order has only a chance die, or next to no chance. A Speech always earns dice."""
    is_faint = odds.get("dice") == "chance" or odds.get("works") in _FAINT_CHANCES
    return is_faint and not isinstance(order, o.Speak)


def _is_needless(battle: Battle, ship: Ship, order: o.Order) -> bool:
    """Whether an allowed order answers a warning that can no longer do any harm."""
    return isinstance(order, o.AnswerWarning) and is_harmless(
        battle, answers.answer_of(battle, order).warning, ship
    )


def offer(decision: BattleDecision, order: o.Order, picks: Picks, station: str = "") -> BattleOffer:
    """The offer of an order, with as many of these picks as it can take, or with its refusal."""
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    rule, wording = registry.ORDERS[type(order)], WORDINGS[type(order)]
    offered, _ = split_picks(decision, order)
    why_not, choices, odds, cost = decision.why_not(offered), tuple[Choice, ...](), {}, {}
    if why_not is None:
        order, choices = apply_picks(decision, order, picks)
        rival = None
        is_alone = not any(other.active for other in battle.present() if other is not ship)
        if isinstance(order, o.Trade) and not is_alone:
            likely = min(limits.POOL, initiative.rival_pool(battle, ship))
            rival = limits.whole_number(picks.get("rival", str(likely)), 0, limits.POOL)
            choices += (Choice("rival", _ENEMY_POOL_OPTIONS, str(rival)),)
        odds, cost = figures(battle, order, rival), engine.cost(battle, order)
        if isinstance(order, o.Trade) and is_alone:
            odds["moves last"] = percent(1)
    label, note = _label(battle, ship, offered), purpose_text(battle, offered)
    if covered := _covered_officer(battle, ship, offered):
        label = f"For {'+'.join(ship.crew.sheets[covered].stations)}: {label}"
        note = f"Covers for {crew.name(ship, covered)}, who is prone. {note}".strip()
    if isinstance(order, o.StandUp) and decision.kind == "action":
        note = "Stand up, or have another station cover."
    rolled = isinstance(order, o.RollOrder) and not why_not and not rule.free_text
    aimed = "" if isinstance(order, STEERING) else getattr(order, "target", "")
    # One choice can follow another at once, and its options are then other orders.
    question = waiting_choice(battle).ask.text if decision.kind == "choice" else ""
    return BattleOffer(
        label,
        order,
        odds_text(odds),
        note,
        why_not,
        kind=order.TAG,
        cost=", ".join(count(spent, *_COST_UNITS[what]) for what, spent in cost.items()),
        choices=choices,
        topic=topic_of(order),
        station=station or order.officer,
        target=aimed,
        text=order_text(battle, order),
        officer=order.officer,
        caution="" if why_not else caution_text(battle, order),
        cover=bool(covered),
        verb=wording.verb,
        figures=odds,
        pool=engine.pool_parts(battle, order) if rolled else (),
        weapon=order.weapon if isinstance(order, o.Fire) else None,
        key_without_target=_key_without_target(offered) + question,
        system_worked_on=_system_worked_on(order),
        main_figure=_main_figure(odds),
        spends_courage="courage" in cost,
        hopeless=decision.kind == "action" and _is_hopeless(order, odds),
        needless=not why_not and _is_needless(battle, ship, order),
    )


def _sort_key(each: BattleOffer) -> tuple[int, bool, bool, float, int, int]:
    """The sort key of a station's list: its own work, the hopeless, the refused and the rest."""
    order, refused = each.order, each.why_not is not None
    is_minor = refused or each.hopeless or each.needless or isinstance(order, o.Speak)
    group = 2 if isinstance(order, _LISTED_LAST) else 1 if is_minor else 0
    place = _LIST_POSITIONS[type(order)]
    cover = _LIST_POSITIONS[o.Fight] + 0.5 if each.cover else place
    repair = _REPAIR_POSITIONS.get(getattr(order, "what", ""), 0)
    return group, refused, each.hopeless, cover, place, repair


def offers(decision: BattleDecision) -> Iterator[BattleOffer]:
    """Yield every station's offers. The Action's orders are listed in other phases too, as
    refused.
    """
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    if decision.kind not in OWN_DECISIONS:
        leader = leading_officer(decision)
        yield from (offer(decision, order, {}, leader) for order in decision.legal())
        return
    rules = [r for r in registry.ORDERS.values() if decision.kind in r.when or r.when == IN_ACTION]
    for officer in ship.officers:
        every = registry.candidates(battle, ship, rules, [officer])
        orders = dict.fromkeys(split_picks(decision, order)[0] for order in every)
        # A blind shot takes the place of the aimed one, which would only be refused.
        unseen = {order.target for order in orders if isinstance(order, o.FireBlind)}
        # A system that cannot be used says why once, whoever might have been sent with it.
        found: dict[object, BattleOffer] = {}
        for order in orders:
            if isinstance(order, o.Fire) and order.target in unseen:
                continue
            each = offer(decision, order, {}, officer)
            alike = (
                isinstance(order, o.Use)
                and each.why_not
                and (order.system, order.target, each.why_not)
            )
            found.setdefault(alike or order, each)
        yield from sorted(found.values(), key=_sort_key)
