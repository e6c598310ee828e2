"""Each order's Rule and each roll's handler, gathered from the modules that define them."""

from collections.abc import Callable, Iterable

from bridge.battle import orders as o
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core.dice import Rolled
from bridge.core.records import Event

from . import (
    allies,
    answers,
    arrivals,
    blind_fire,
    choices,
    conditions,
    countermeasures,
    courage,
    endings,
    hail,
    helm_orders,
    improvise,
    initiative,
    intruders,
    movement,
    power,
    remedies,
    repair,
    rocked,
    scan,
    speech,
    systems,
    tasks,
    treat,
    turn,
    weapons,
)
from .rule import Rule

_FILES = (
    *(initiative, movement, weapons, repair, scan, hail, intruders, treat, improvise, speech),
    *(power, countermeasures, allies, systems, remedies, tasks, blind_fire, choices, answers),
    *(helm_orders, endings, turn, rocked, arrivals, courage, conditions),
)
ORDERS: dict[type, Rule] = {kind: rule for file in _FILES for kind, rule in file.RULES.items()}
ROLLS: dict[str, Callable[[Battle, PendingRoll, list[Rolled], list[Event]], None]] = {
    kind: rolled for file in _FILES for kind, rolled in getattr(file, "ROLLS", {}).items()
}
# Bots and the `random` level choose by position, so these orders are always listed last.
_LAST = {o.Surrender: 1, o.EndPhase: 2, o.Recharge: 3, o.StandUp: 4, o.LuckyBreak: 4, o.Claim: 4}


def candidates(
    battle: Battle, ship: Ship, rules: Iterable[Rule], officers: Iterable[str]
) -> list[o.Order]:
    """List the orders that these rules offer these officers, each once, allowed or not."""
    sources = dict.fromkeys(rule.candidates for rule in rules)
    found = (x for officer in officers for source in sources for x in source(battle, ship, officer))
    return sorted(dict.fromkeys(found), key=lambda order: _LAST.get(type(order), 0))
