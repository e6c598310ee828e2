"""Answering a warning: a station's crew action that calls it off, or halves it (18.8)."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from bridge.battle.orders import AnswerWarning
from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import WarningAnswered
from bridge.battle.triggers import Action, Delayed, WarningAnswer, span_text, within
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event

from . import crew, delays, geometry, trigger_secrets
from .actions import ACTIONS
from .rule import IN_ACTION, Figure, Rule, success_figure


class OpenAnswer(NamedTuple):
    """An answer that a ship could give, with the warning that it is for."""

    warning: Delayed
    answer: WarningAnswer

    def order(self, battle: Battle, ship: Ship, officer: str) -> AnswerWarning:
        """Return the order with which this officer would try it."""
        source = trigger_secrets.if_seen(battle, self.warning.by)
        return AnswerWarning(ship.id, officer, self.answer.name, source)


def open_to(battle: Battle, ship: Ship) -> Iterator[OpenAnswer]:
    """Yield the answers to the warnings that stand, except those from the ship or its allies."""
    for warning in battle.delayed:
        source = battle.ships.get(trigger_secrets.if_seen(battle, warning.by))
        if not (source and battle.allied(source.side, ship.side)):
            yield from (OpenAnswer(warning, answer) for answer in warning.answers)


def _find(battle: Battle, order: AnswerWarning) -> OpenAnswer | None:
    """Return the first open answer that an order names, or None."""
    for each in open_to(battle, battle.ships[order.ship]):
        source = trigger_secrets.if_seen(battle, each.warning.by)
        if (each.answer.name, source) == (order.answer, order.source):
            return each
    return None


def answer_of(battle: Battle, order: AnswerWarning) -> OpenAnswer:
    """Return the answer that an allowed order tries."""
    found = _find(battle, order)
    assert found is not None
    return found


def is_halvable(action: Action) -> bool:
    """Whether an action gives or takes so many of something, which an answer can halve."""
    kind = ACTIONS[action.kind]
    return kind.form == "number" and bool(kind.price)


def what_is_left(found: OpenAnswer) -> tuple[Action, ...]:
    """Return what will still land once an answer has worked. Halves are rounded toward 0."""
    if not found.answer.halves:
        return ()
    halved = (
        evolve(a, amount=int(a.amount / 2)) if is_halvable(a) else a for a in found.warning.do
    )
    return tuple(action for action in halved if action.amount or not is_halvable(action))


def why_not_from_here(battle: Battle, ship: Ship, found: OpenAnswer) -> str | None:
    """Return why a ship is at the wrong range for an answer, or None."""
    needed = found.answer.range
    source = battle.ships.get(trigger_secrets.if_seen(battle, found.warning.by))
    if needed is None or source is None:
        return None
    if source.last_seen:
        return f"{source.name} is cloaked"
    in_range = within(needed, geometry.distance(ship, source))
    return None if in_range else f"needs range {span_text(needed)} of {source.name}"


def why_not(battle: Battle, ship: Ship, order: AnswerWarning) -> str | None:
    """Return why an answer to a warning is refused, or None."""
    if (found := _find(battle, order)) is None:
        return "no warning has that answer"
    if not ship.active:
        return "the ship is out"
    return (
        why_not_from_here(battle, ship, found)
        or crew.why_no_station_action(ship, order.officer, found.answer.roll.station)
        or (crew.why_no_ship_action(battle, ship) if found.answer.ship_action else None)
    )


def _parts(battle: Battle, ship: Ship, order: AnswerWarning) -> tuple[Part, ...]:
    roll = answer_of(battle, order).answer.roll
    return crew.traits(ship, order.officer, roll.attribute, roll.skill)


def _begin(battle: Battle, ship: Ship, order: AnswerWarning, log: list[Event]) -> None:
    """Spend the crew action, and a ship action if the answer takes one."""
    answer = answer_of(battle, order).answer
    crew.take_crew_action(battle, ship, order.officer, log, answer.roll.station)
    if answer.ship_action:
        crew.spend_ship_action(ship)


def _result(
    battle: Battle, ship: Ship, order: AnswerWarning, successes: int, log: list[Event]
) -> None:
    """Count a roll's successes toward its answer, unless the warning has gone meanwhile."""
    if (found := _find(battle, order)) is None:
        return
    warning, answer = found
    needed = max(0, answer.roll.successes - successes)
    log.append(WarningAnswered(ship.id, order.officer, answer.name, needed, answer.halves))
    if needed:
        nearer = evolve(answer, roll=evolve(answer.roll, successes=needed))
        answers = tuple(nearer if each is answer else each for each in warning.answers)
        delays.replace(battle, warning, evolve(warning, answers=answers))
    elif left := what_is_left(found):
        others = tuple(each for each in warning.answers if each is not answer)
        delays.replace(battle, warning, evolve(warning, do=left, answers=others))
    else:
        delays.end(battle, warning, log, landed=False)


def still_needed(battle: Battle, ship: Ship, order: AnswerWarning) -> int:
    """Return the successes that the order's answer still needs."""
    return answer_of(battle, order).answer.roll.successes


def _odds(battle: Battle, ship: Ship, order: AnswerWarning, pool: int) -> Iterator[Figure]:
    yield success_figure(odds.at_least(pool, still_needed(battle, ship, order)))


def _orders(battle: Battle, ship: Ship, officer: str) -> Iterator[AnswerWarning]:
    """Yield each open answer whose station this officer can work."""
    for found in open_to(battle, ship) if battle.delayed else ():
        if found.answer.roll.station in crew.workable_stations(ship, officer):
            yield found.order(battle, ship, officer)


RULES = {
    AnswerWarning: Rule(
        IN_ACTION,
        _orders,
        why_not,
        _begin,
        "task",
        _parts,
        _odds,
        result=_result,
        most=still_needed,
    )
}
