"""Something else: a crew action that the table makes up (8.8)."""

from collections.abc import Iterator

from bridge.battle.events import Improvised
from bridge.battle.orders import Improvise
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import limits
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event

from . import crew
from .rule import IN_ACTION, Rule

UNNAMED = "Something else"


def why_not(battle: Battle, ship: Ship, order: Improvise) -> str | None:
    """Return why a made-up crew action is refused, or None."""
    if not 0 <= order.dice <= limits.POOL:
        return f"a pool is 0 to {limits.POOL} dice"
    return crew.why_no_crew_action(ship, order.officer) or limits.text_problem(
        order.text, "the action's name"
    )


def parts(battle: Battle, ship: Ship, order: Improvise) -> tuple[Part, ...]:
    """Return the pool that the players agreed on."""
    return (("pool", order.dice),)


def rolled(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Log the successes of a made-up crew action, which has no other effect."""
    order = task.order
    assert isinstance(order, Improvise)
    log.append(Improvised(order.ship, order.officer, order.text, results[0].successes))


def _placeholder_order(battle: Battle, ship: Ship, officer: str) -> Iterator[Improvise]:
    """Yield a blank made-up action, for the players to name and give a pool."""
    yield Improvise(ship.id, officer, UNNAMED, 0)


RULES = {
    Improvise: Rule(
        IN_ACTION,
        _placeholder_order,
        why_not,
        crew.begin_crew_action,
        "other",
        parts,
        free_text=True,
    )
}
ROLLS = {"other": rolled}
