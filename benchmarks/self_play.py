"""Commanders' fights as the network's data, with some strange orders so that it meets those too."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple

import numpy as np
from attrs import evolve

from bridge.ai.evaluate import features
from bridge.ai.evaluate.chance import is_weighed
from bridge.ai.evaluate.features import Bloc
from bridge.ai.evaluate.network import Array
from bridge.ai.evaluate.valuation import Features
from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine import helm
from bridge.ai.routine.commander import Commander
from bridge.ai.search.steering import steer
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.specs import Scenario
from bridge.battle.state import Battle
from bridge.core.dice import Dice
from bridge.core.prompts import Roll
from bridge.core.seeded import seeded_throw

from .generated import bundled, generated, varied

# Neighbouring moments of a duel say much the same, so only this share is kept; less in a fleet.
_KEPT = 0.3
_STRANGE = {"initiative": 0.06, "movement": 0.14, "action": 0.03}
_STRANGE_FIGHTS = 0.6


class Source(IntEnum):
    GENERATED = 0
    BUNDLED = 1
    DUEL = 2


class Table(NamedTuple):
    names: list[str]
    rows: Array


class Moments(NamedTuple):
    """Moments in the order of play. Each has its blocs in turn, and each bloc its ships."""

    ships: Table
    blocs: Table
    bloc_counts: Array
    ship_counts: Array
    # For each bloc: its row at the next moment, or -1 at the last; and its share of the result.
    following: Array
    results: Array
    # For each bloc: a strange order came next, so what followed says nothing of this moment.
    cut: Array
    # For each bloc: the Source of its scenario.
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


def _strange_course(decision: BattleDecision, rng: Random) -> list[o.Order]:
    commander = Commander(decision)
    aims = evolve(commander.aims, care=rng.choice((0.3, 1.0, 4.0)))
    battle, ship, budget = decision.battle, commander.ship, commander.steering_budget()
    courses = helm.best_courses(battle, ship, budget, commander.style, aims, 6)
    return commander.on_foot(rng.choice(courses))


def _strange_order(decision: BattleDecision, usual: o.Order, rng: Random) -> o.Order:
    """Mostly another of the same kind, with or without Courage."""
    legal = [order for order in decision.legal() if not isinstance(order, o.Surrender)]
    alike = [order for order in legal if (order.officer == usual.officer) or rng.random() < 0.15]
    order = rng.choice(alike or legal)
    if isinstance(order, o.RollOrder) and rng.random() < 0.6:
        return Commander(decision).emboldened(order)
    return order


def _fight(scenario: Scenario, seed: int) -> tuple[list[tuple[list[Bloc], bool]], Battle]:
    """Some of a fight's moments, each with whether a strange order came next, and its end."""
    rng, (battle, _) = Random(seed), engine.start(scenario)
    strange, kept = rng.random() < _STRANGE_FIGHTS, _KEPT * 2 / len(battle.ships)
    moments: list[tuple[list[Bloc], bool]] = []
    fresh = True
    while battle.outcome is None:
        prompt = engine.prompt(battle)
        decision = prompt if isinstance(prompt, BattleDecision) else None
        chance = _STRANGE.get(decision.kind, 0) if decision and strange else 0
        if decision and decision.kind == "movement" and battle.ships[battle.up].tally.movement:
            chance = 0
        strays = rng.random() < chance * 2 / len(battle.ships)
        if is_weighed(battle) and (strays or fresh or rng.random() < kept):
            moments.append((features.blocs(battle), strays))
            fresh = strays
        phase = battle.phase
        if decision is None:
            assert isinstance(prompt, Roll)
            engine.apply(battle, Dice(tuple([seeded_throw(seed, pool) for pool in prompt.pools])))
        elif strays and decision.kind == "movement":
            steer(battle, _strange_course(decision, rng), brace=False)
        else:
            order = ai_order(LEVELS["commander"], decision, seed)
            engine.apply(battle, _strange_order(decision, order, rng) if strays else order)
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
    blocs: list[Bloc] = []
    counts, following, results, cut, sources = [], [], [], [], []
    for seed in seeds:
        scenario, source = (bundled()["duel"], Source.DUEL) if duels else scenario_for(seed)
        moments, end = _fight(scenario, seed)
        assert end.outcome is not None
        winners = end.outcome.winners
        for at, (moment, strays) in enumerate(moments):
            then = moments[at + 1][0] if at + 1 < len(moments) else []
            rows = {bloc.side: len(blocs) + len(moment) + n for n, bloc in enumerate(then)}
            for bloc in moment:
                following.append(rows.get(bloc.side, -1))
                results.append(bloc.side in winners if winners else 1 / len(moment))
                cut.append(strays)
                sources.append(source)
            blocs += moment
            counts.append(len(moment))
    return Moments(
        _table([ship for bloc in blocs for ship in bloc.ships]),
        _table([bloc.features for bloc in blocs]),
        np.array(counts),
        np.array([len(bloc.ships) for bloc in blocs]),
        np.array(following),
        np.array(results, np.float32),
        np.array(cut),
        np.array(sources),
    )
