"""Commanders' fights as the network's data, with some random orders so that it meets those too."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple

import numpy as np
from attrs import evolve

from bridge.ai.evaluate import features
from bridge.ai.evaluate.chance import is_rated_directly
from bridge.ai.evaluate.features import Alliance
from bridge.ai.evaluate.network import Array
from bridge.ai.evaluate.valuation import Features
from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine import helm
from bridge.ai.routine.commander import Commander
from bridge.ai.search.course_search import play_movement
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle
from bridge.core.dice import Dice
from bridge.core.prompts import Roll
from bridge.core.seeded import seeded_throw

from .generated import bundled, generated, varied

# Neighbouring moments of a duel say much the same, so only this share is kept; less in a fleet.
_KEPT_SHARE = 0.3
_RANDOM_ORDER_RATES = {"initiative": 0.06, "movement": 0.14, "action": 0.03}
_SHARE_WITH_RANDOM_ORDERS = 0.6


class Source(IntEnum):
    GENERATED = 0
    BUNDLED = 1
    DUEL = 2


class Table(NamedTuple):
    names: list[str]
    rows: Array


class Moments(NamedTuple):
    """Sampled positions in the order of play. Each has its alliances, and each of those its
    ships.
    """

    ships: Table
    alliances: Table
    alliance_counts: Array
    ship_counts: Array
    # For each alliance: its row at the next moment, or -1 at the last; and its share of the result.
    following: Array
    results: Array
    # For each alliance: a random order came next, so what followed says nothing of this moment.
    cut: Array
    # For each alliance: the Source of its scenario.
    sources: Array


def scenario_for(seed: int) -> tuple[Scenario, Source]:
    rng = Random(f"kind/{seed}")
    kind, one, duel = rng.random(), rng.choice([*bundled().values()]), bundled()["duel"]
    if kind < 0.5:
        return generated(seed), Source.GENERATED
    if kind < 0.6:
        return varied(one, seed), Source.GENERATED
    if kind < 0.87:
        return one, Source.BUNDLED
    return evolve(duel, rules=evolve(duel.rules, full_bridge=kind > 0.96)), Source.DUEL


def _random_course(decision: BattleDecision, rng: Random) -> list[o.Order]:
    commander = Commander(decision)
    intent = evolve(commander.intent, care=rng.choice((0.3, 1.0, 4.0)))
    battle, ship, budget = decision.battle, commander.ship, commander.steering_budget()
    courses = helm.best_courses(battle, ship, budget, commander.style, intent, 6)
    return commander.after_standing_up(rng.choice(courses))


def _random_order(decision: BattleDecision, usual: o.Order, rng: Random) -> o.Order:
    """Mostly another of the same kind, with or without Courage."""
    legal = [order for order in decision.legal() if not isinstance(order, o.Surrender)]
    alike = [order for order in legal if (order.officer == usual.officer) or rng.random() < 0.15]
    order = rng.choice(alike or legal)
    if isinstance(order, o.RollOrder) and rng.random() < 0.6:
        return Commander(decision).with_boost(order)
    return order


def _fight(scenario: Scenario, seed: int) -> tuple[list[tuple[list[Alliance], bool]], Battle]:
    """Play a fight.

    Return sampled moments, each with whether a random order came next, and its end.
    """
    rng, (battle, _) = Random(seed), engine.start(scenario)
    has_random_orders, kept = (
        rng.random() < _SHARE_WITH_RANDOM_ORDERS,
        _KEPT_SHARE * 2 / len(battle.ships),
    )
    moments: list[tuple[list[Alliance], bool]] = []
    fresh = True
    while battle.outcome is None:
        prompt = engine.prompt(battle)
        decision = prompt if isinstance(prompt, BattleDecision) else None
        chance = _RANDOM_ORDER_RATES.get(decision.kind, 0) if decision and has_random_orders else 0
        if decision and decision.kind == "movement" and battle.ships[battle.up].tally.movement:
            chance = 0
        is_random = rng.random() < chance * 2 / len(battle.ships)
        if is_rated_directly(battle) and (is_random or fresh or rng.random() < kept):
            moments.append((features.alliances(battle), is_random))
            fresh = is_random
        phase = battle.phase
        if decision is None:
            assert isinstance(prompt, Roll)
            engine.apply(battle, Dice(tuple([seeded_throw(seed, pool) for pool in prompt.pools])))
        elif is_random and decision.kind == "movement":
            play_movement(battle, _random_course(decision, rng), recharge_first=False)
        else:
            order = ai_order(LEVELS["commander"], decision, seed)
            engine.apply(battle, _random_order(decision, order, rng) if is_random else order)
        fresh |= battle.phase != phase and battle.phase != "movement"
    return moments, battle


def _table(found: Sequence[Features]) -> Table:
    names = sorted({name for each in found for name in each})
    columns = {name: at for at, name in enumerate(names)}
    rows = np.zeros((len(found), len(names)), np.float32)
    for row, each in zip(rows, found, strict=True):
        row[[columns[name] for name in each]] = [*each.values()]
    return Table(names, rows.astype(np.float16))


def play(seeds: Iterable[int], *, duels: bool = False) -> Moments:
    alliances: list[Alliance] = []
    counts, following, results, cut, sources = [], [], [], [], []
    for seed in seeds:
        scenario, source = (bundled()["duel"], Source.DUEL) if duels else scenario_for(seed)
        moments, end = _fight(scenario, seed)
        assert end.outcome is not None
        winners = end.outcome.winners
        for at, (moment, is_random) in enumerate(moments):
            then = moments[at + 1][0] if at + 1 < len(moments) else []
            rows = {
                alliance.side: len(alliances) + len(moment) + n for n, alliance in enumerate(then)
            }
            for alliance in moment:
                following.append(rows.get(alliance.side, -1))
                results.append(alliance.side in winners if winners else 1 / len(moment))
                cut.append(is_random)
                sources.append(source)
            alliances += moment
            counts.append(len(moment))
    return Moments(
        _table([ship for alliance in alliances for ship in alliance.ships]),
        _table([alliance.features for alliance in alliances]),
        np.array(counts),
        np.array([len(alliance.ships) for alliance in alliances]),
        np.array(following),
        np.array(results, np.float32),
        np.array(cut),
        np.array(sources),
    )
