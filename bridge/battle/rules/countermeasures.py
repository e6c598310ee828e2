"""Science on the full bridge: Jam and Predict (17.2)."""

from collections.abc import Iterator
from functools import lru_cache

from bridge.battle.effects import Effect, Mark
from bridge.battle.events import Attempted
from bridge.battle.orders import Jam, Predict
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.records import Event

from . import crew, marks, scan
from .rule import IN_ACTION, TO_NEXT_TURN, Figure, Rule, success_figure

JAM_SUCCESSES, PREDICT_SUCCESSES = 1, 2
PREDICT_DICE = 4
_JAM = (Effect("blocks", on=("condition",)),)
_PREDICT = (Effect("foresees"), Effect("dice", PREDICT_DICE, ("initiative",)))


def why_not(battle: Battle, ship: Ship, order: Jam | Predict) -> str | None:
    """Return why a Jam or a Predict is refused, or None."""
    return crew.why_no_full_bridge(battle) or scan.why_no_sensors(battle, ship, order)


def _successes_needed(battle: Battle, ship: Ship, order: Jam | Predict) -> int:
    """Return the successes that a Jam or a Predict needs."""
    return JAM_SUCCESSES if isinstance(order, Jam) else PREDICT_SUCCESSES


@lru_cache(maxsize=64)
def _mark(jams: bool, target: str) -> Mark:
    """Return the mark of a Jam or a Predict of one enemy."""
    name, effects = ("Jam", _JAM) if jams else ("Predict", _PREDICT)
    return Mark(name, effects, TO_NEXT_TURN, once=True, other=target)


def result(
    battle: Battle, ship: Ship, order: Jam | Predict, successes: int, log: list[Event]
) -> None:
    """Put the Jam's or the Predict's mark on the ship, if the roll had enough successes."""
    jams, worked = isinstance(order, Jam), successes >= _successes_needed(battle, ship, order)
    log.append(
        Attempted(ship.id, order.officer, "jam" if jams else "predict", order.target, worked)
    )
    if worked:
        marks.put(ship, _mark(jams, order.target), [])


def _odds(battle: Battle, ship: Ship, order: Jam | Predict, pool: int) -> Iterator[Figure]:
    """Yield the chance that a Jam or a Predict works."""
    yield success_figure(odds.at_least(pool, _successes_needed(battle, ship, order)))


def _orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Jam | Predict]:
    """Yield a Jam and a Predict of each enemy, for an officer who can work science."""
    if battle.rules.full_bridge and "science" in crew.workable_stations(ship, officer):
        for target in battle.enemies(ship):
            yield Jam(ship.id, officer, target.id)
            yield Predict(ship.id, officer, target.id)


_RULE = Rule(
    IN_ACTION,
    _orders,
    why_not,
    scan.begin,
    "scan",
    scan.parts,
    _odds,
    result=result,
    most=_successes_needed,
)
RULES = {Jam: _RULE, Predict: _RULE}
