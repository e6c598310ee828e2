"""What an order would bring about besides its own result: a new enemy, or a trigger's firing."""

from collections.abc import Iterator

from bridge.battle import orders as o
from bridge.battle.rules import armed
from bridge.battle.rules.moments import Moment
from bridge.battle.state import Battle
from bridge.core.terms import NO_SIDE, weapon_system
from bridge.present.narration.descriptions import actions_text, without_words
from bridge.present.narration.line import as_sentence

from .mission import cast_of


def provoked_side(battle: Battle, order: o.Order) -> str:
    """The side at peace that this order would make an enemy of, or ""."""
    target = battle.ships.get(order.target) if isinstance(order, o.Fire | o.Use) else None
    ours = battle.ships[order.ship].side
    if target is None or target.side == NO_SIDE:
        return ""
    at_peace = not battle.allied(ours, target.side) and not battle.opposed(ours, target.side)
    return target.side if at_peace else ""


def _moments(order: o.Order) -> Iterator[tuple[str, Moment]]:
    """Yield the moments that an order can bring about, each after the words for its condition."""

    def both(when: str, active: str, passive: str, moment: Moment) -> Iterator[tuple[str, Moment]]:
        yield when, moment._replace(when=active)
        yield when, moment._replace(when=passive, ship=moment.other, other=moment.ship)

    ship, target = order.ship, getattr(order, "target", "")
    match order:
        case o.Fire() | o.FireBlind():
            aim = order.aim if isinstance(order, o.Fire) else "hull"
            shot = Moment("", ship, target, weapon_system(order.weapon), ship, aim, target)
            yield from both("On firing", "fires", "fired_on", shot)
            yield from both("On a hit", "hits", "hit", shot)
        case o.Scan():
            yield from both("If it works", "scans", "scanned", Moment("", ship, target))
        case o.Hail():
            for when, how in (("If you win", "won"), ("If you lose", "lost")):
                yield from both(when, "hails", "hailed", Moment("", ship, target, how=how))
        case o.Use():
            other = "" if target == ship else target
            yield "If it works", Moment("uses", ship, other, system=order.system, system_ship=ship)
        case o.Repair() | o.Escape() | o.Mend():
            yield "If it works", Moment("repairs", ship)
        case o.Speak():
            yield "On speaking", Moment("speaks", ship)
        case o.Work():
            for when, kind in (("On a success", "task_advances"), ("Once done", "task_done")):
                yield when, Moment(kind, ship, task=order.task)


def _firings(battle: Battle, order: o.Order) -> Iterator[str]:
    """Yield a sentence on each trigger in this battle that the order could set off."""
    ready = [e for e in armed.every_trigger(battle) if armed.can_fire(battle, e, battle.turn)]
    for when, moment in _moments(order):
        for each in (each for each in ready if each.trigger.when == moment.when):
            firing = armed.firing_for(battle, each, moment)
            if firing and (do := without_words(each.trigger.do)):
                named = f" ({each.name})" if each.name else ""
                yield as_sentence(f"{when}{named}: {actions_text(do, cast_of(battle, firing))}")


def caution_text(battle: Battle, order: o.Order) -> str:
    """Sentences on what an order would set off, as far as this battle's viewer knows, or ""."""
    side = provoked_side(battle, order)
    enmity = [f"This makes an enemy of a neutral ({side})."] if side else []
    firings = _firings(battle, order) if armed.are_any(battle) else ()
    return " ".join([*enmity, *dict.fromkeys(firings)])
