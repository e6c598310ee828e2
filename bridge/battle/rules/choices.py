"""Answering a choice that a trigger or the GM has put to a ship (18.5)."""

from collections.abc import Iterator

from bridge.battle.orders import Decide, DecideByRoll
from bridge.battle.state import Battle, PendingActions, PendingChoice, Ship
from bridge.battle.trigger_events import Decided
from bridge.battle.triggers import Option, OptionRoll
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event

from . import crew
from .rule import Figure, Rule, success_figure


def waiting_choice(battle: Battle) -> PendingChoice:
    """Return the choice that is being made."""
    return next(each for each in battle.pending if isinstance(each, PendingChoice))


def option_of(battle: Battle, order: Decide | DecideByRoll) -> Option:
    """Return the option that an allowed order takes."""
    return waiting_choice(battle).ask.options[order.option]


def _roll_of(battle: Battle, order: DecideByRoll) -> OptionRoll:
    roll = option_of(battle, order).roll
    assert roll is not None
    return roll


def answers(battle: Battle, ship: Ship) -> list[Decide | DecideByRoll]:
    """List the order for each option: the captain's, or that of the officer who rolls."""
    return [
        DecideByRoll(ship.id, crew.holder(ship, option.roll.station), at)
        if option.roll
        else Decide(ship.id, crew.holder(ship, "captain"), at)
        for at, option in enumerate(waiting_choice(battle).ask.options)
    ]


def why_not(battle: Battle, ship: Ship, order: Decide | DecideByRoll) -> str | None:
    """Return why an answer to the choice is refused, or None."""
    allowed = answers(battle, ship)
    if not 0 <= order.option < len(allowed):
        return "there is no such option"
    right = allowed[order.option]
    if type(order) is not type(right):
        return (
            "that option needs a roll" if isinstance(order, Decide) else "that option has no roll"
        )
    if order.officer != right.officer:
        return f"only {crew.name(ship, right.officer)} can do that"
    return None


def _settle(
    battle: Battle, order: Decide | DecideByRoll, worked: bool | None, log: list[Event]
) -> None:
    """Put what follows from an option in the place of the choice."""
    choice, option = waiting_choice(battle), option_of(battle, order)
    log.append(Decided(order.ship, order.officer, option.label, worked))
    at = battle.pending.index(choice)
    follows = PendingActions(option.fail if worked is False else option.do, choice.firing)
    battle.pending = (*battle.pending[:at], follows, *battle.pending[at + 1 :])


def decide(battle: Battle, ship: Ship, order: Decide, log: list[Event]) -> None:
    _settle(battle, order, None, log)


def parts(battle: Battle, ship: Ship, order: DecideByRoll) -> tuple[Part, ...]:
    """Return the dice of an option's roll."""
    roll = _roll_of(battle, order)
    return crew.traits(ship, order.officer, roll.attribute, roll.skill)


def _successes_needed(battle: Battle, ship: Ship, order: DecideByRoll) -> int:
    return _roll_of(battle, order).successes


def result(
    battle: Battle, ship: Ship, order: DecideByRoll, successes: int, log: list[Event]
) -> None:
    _settle(battle, order, successes >= _successes_needed(battle, ship, order), log)


def _odds(battle: Battle, ship: Ship, order: DecideByRoll, pool: int) -> Iterator[Figure]:
    """Yield the chance that an option's roll succeeds."""
    yield success_figure(odds.at_least(pool, _successes_needed(battle, ship, order)))


def _orders(battle: Battle, ship: Ship, officer: str) -> list[Decide | DecideByRoll]:
    """List every answer whoever asks, so that the options keep their given order."""
    return answers(battle, ship)


RULES = {
    Decide: Rule(("choice",), _orders, why_not, decide),
    DecideByRoll: Rule(
        ("choice",),
        _orders,
        why_not,
        lambda *_: None,
        "other",
        parts,
        _odds,
        result=result,
        most=_successes_needed,
    ),
}
