"""Commanders' fights as the network's data, with some random orders so that it meets those too."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from random import Random
from typing import NamedTuple

from attrs import evolve

from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine import helm
from bridge.ai.routine.commander import Commander
from bridge.ai.search.course_search import play_movement
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Scenario
from bridge.core.dice import Dice
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.core.seeded import seeded_throw

from .generated import bundled, generated, tour_battle, varied

_RANDOM_ORDER_RATES = {"initiative": 0.06, "movement": 0.14, "action": 0.03, "choice": 0.5}
_SHARE_WITH_RANDOM_ORDERS = 0.6


class Source(IntEnum):
    GENERATED = 0
    BUNDLED = 1
    DUEL = 2
    ORDERING = 3


class Fight(NamedTuple):
    """A fight as it was played. A step is one answer, or a whole random course."""

    seed: int
    scenario: Scenario
    source: Source
    steps: list[tuple[Answer, ...]]
    random_steps: set[int]


def scenario_for(seed: int) -> tuple[Scenario, Source]:
    rng = Random(f"kind/{seed}")
    kind, one, duel = rng.random(), rng.choice([*bundled().values()]), bundled()["duel"]
    if kind < 0.4:
        return generated(seed), Source.GENERATED
    if kind < 0.55:
        return tour_battle(seed), Source.GENERATED
    if kind < 0.58:
        return varied(one, seed), Source.GENERATED
    if kind < 0.7:
        return one, Source.BUNDLED
    return evolve(duel, rules=evolve(duel.rules, full_bridge=kind > 0.87)), Source.DUEL


def _random_course(decision: BattleDecision, rng: Random) -> list[o.Order]:
    """One of the helm's better courses, sometimes steered as if there were no tasks or warnings."""
    commander = Commander(decision)
    battle, ship, budget = decision.battle, commander.ship, commander.steering_budget()
    if not battle.enemies(ship):
        return []
    twists = commander.intent.twists and rng.random() < 0.6
    intent = evolve(commander.intent, care=rng.choice((0.3, 1.0, 4.0)), twists=twists)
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


def _fight(seed: int, scenario: Scenario, source: Source) -> Fight:
    fight, rng = Fight(seed, scenario, source, [], set()), Random(seed)
    battle, _ = engine.start(fight.scenario)
    has_random_orders = rng.random() < _SHARE_WITH_RANDOM_ORDERS
    while battle.outcome is None:
        prompt = engine.prompt(battle)
        if isinstance(prompt, Roll):
            engine.apply(battle, dice := Dice(tuple([seeded_throw(seed, p) for p in prompt.pools])))
            fight.steps.append((dice,))
            continue
        assert isinstance(prompt, BattleDecision)
        chance = _RANDOM_ORDER_RATES.get(prompt.kind, 0) * has_random_orders
        if prompt.kind == "movement" and battle.ships[battle.up].tally.movement:
            chance = 0
        if is_random := rng.random() < chance * 2 / len(battle.ships):
            fight.random_steps.add(len(fight.steps))
        if is_random and prompt.kind == "movement":
            course = _random_course(prompt, rng)
            fight.steps.append(play_movement(battle, course, recharge_first=False))
        else:
            order = ai_order(LEVELS["commander"], prompt, seed, takes_clues=True)
            engine.apply(battle, order := _random_order(prompt, order, rng) if is_random else order)
            fight.steps.append((order,))
    return fight


# What a batch of fights is of, by its name: each gives the scenario for a seed.
KINDS: dict[str, Callable[[int], tuple[Scenario, Source]]] = {
    "mixed": scenario_for,
    "tours": lambda seed: (tour_battle(seed), Source.GENERATED),
    "duels": lambda _: (bundled()["duel"], Source.DUEL),
}


def play(seeds: Iterable[int], kind: str = "mixed") -> list[Fight]:
    """Play fights of one of the `KINDS`."""
    return [_fight(seed, *KINDS[kind](seed)) for seed in seeds]
