"""What an order would bring about besides its own result, such as a new enemy or a firing."""

from collections import defaultdict
from collections.abc import Iterator

from bridge.battle import orders as o
from bridge.battle.rules import armed, tasks, trigger_odds
from bridge.battle.rules.moments import Outcome, moments_of_order
from bridge.battle.state import Battle
from bridge.core.terms import NO_SIDE
from bridge.present.narration.descriptions import actions_text, without_words
from bridge.present.narration.line import as_sentence, percent

from .mission import cast_of
from .warning_reach import actions_on

_WORTH_A_NOTE = 0.005
_CONDITIONS: dict[tuple[type, Outcome], str] = {
    (o.Fire, "given"): "On firing",
    (o.Fire, "success"): "On a hit",
    (o.FireBlind, "given"): "On firing",
    (o.FireBlind, "success"): "On a hit",
    (o.Hail, "success"): "If you win",
    (o.Hail, "failure"): "If you lose",
    (o.Speak, "given"): "On speaking",
    (o.Work, "success"): "On a success",
    (o.Work, "best"): "Once done",
}


def provoked_side(battle: Battle, order: o.Order) -> str:
    """The side at peace that this order would make an enemy of, or ""."""
    target = battle.ships.get(order.target) if isinstance(order, o.Fire | o.Use) else None
    ours = battle.ships[order.ship].side
    if target is None or target.side == NO_SIDE:
        return ""
    at_peace = not battle.allied(ours, target.side) and not battle.opposed(ours, target.side)
    return target.side if at_peace else ""


def _own_goal_text(battle: Battle, order: o.Order) -> str:
    """A sentence on a shot at what the ship's mission needs or its side owns, or ""."""
    if not isinstance(order, o.Fire):
        return ""
    ours, target = battle.ships[order.ship].side, battle.ships[order.target]
    goals = {g.kind for g in battle.objectives if g.side == ours and target.id in g.ships}
    if "protect" in goals or any(task.near == target.id for task in tasks.open_for(battle, ours)):
        return f"Your mission needs {target.name}."
    is_ours = battle.allied(ours, target.side) and not goals & {"defeat", "disable"}
    return f"{target.name} is on your side." if is_ours else ""


def _evasion_texts(battle: Battle, order: o.Order) -> Iterator[str]:
    """Yield sentences on what an Evade does against the warnings that would fall on its ship."""
    if not isinstance(order, o.Evade):
        return
    warnings = (each for each in battle.delayed if each.warning)
    coming = [a for each in warnings for a in actions_on(battle, each, battle.ships[order.ship])]
    if any(action.kind == "damage" for action in coming):
        yield "It cuts warned damage by half its dice."
    if any(action.kind == "structure" and action.amount < 0 for action in coming):
        yield "It saves no Structure lost past the shields."


def _condition_text(order: o.Order, outcome: Outcome) -> str:
    """The words for how an order must go, to begin a sentence on what then follows."""
    return _CONDITIONS.get((type(order), outcome), "If it works")


def _firings(battle: Battle, order: o.Order) -> Iterator[str]:
    """Yield a sentence on each trigger in this battle that the order could set off."""
    ready = [e for e in armed.every_trigger(battle) if armed.can_fire(battle, e, battle.turn)]
    possible = moments_of_order(battle, order).items()
    for when, moment in ((_condition_text(order, how), m) for how, some in possible for m in some):
        for each in (each for each in ready if each.trigger.when == moment.when):
            firing = armed.firing_for(battle, each, moment)
            if firing and (do := without_words(each.trigger.do)):
                named = f" ({each.name})" if each.name else ""
                yield as_sentence(f"{when}{named}: {actions_text(do, cast_of(battle, firing))}")


def _aftermath(battle: Battle, order: o.Order) -> Iterator[str]:
    """Yield a sentence on each trigger that waits for what the order may do, with its chance."""
    chances: dict[str, float] = defaultdict(float)
    for chance, set_off in trigger_odds.aftermath(battle, order):
        texts = (
            f"{firing.name or 'a trigger'}: {actions_text(do, cast_of(battle, firing))}"
            for trigger, firing, _ in set_off
            if (do := without_words(trigger.do))
        )
        for text in dict.fromkeys(texts):
            chances[text] += chance
    for text, chance in chances.items():
        if chance >= _WORTH_A_NOTE:
            yield as_sentence(f"{percent(chance)} to set off {text}")


def caution_text(battle: Battle, order: o.Order) -> str:
    """Sentences on what an order would set off, as far as this battle's viewer knows, or ""."""
    side = provoked_side(battle, order)
    enmity = [f"This makes an enemy of a neutral ({side})."] if side else []
    firings = (
        [*_firings(battle, order), *_aftermath(battle, order)] if armed.are_any(battle) else ()
    )
    own = [_own_goal_text(battle, order), *enmity, *_evasion_texts(battle, order)]
    return " ".join(filter(None, [*own, *dict.fromkeys(firings)]))
