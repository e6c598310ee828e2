"""The scenarios that the admiral and the win chance are tried in, and fights in them."""

import argparse
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, islice
from multiprocessing import Pool
from typing import TypeVar

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS, Level
from bridge.ai.routine.action_prices import share_of_win
from bridge.analysis.batches import cores
from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle
from bridge.core.seeded import fight_seed

from .generated import bundled, generated

T = TypeVar("T")
# No fitting or tuning has used these, for dice or for scenarios.
SEED, FIRST_GENERATED = 9_000_000, 13_000
GENERATED = 20
_SCREENING, _FEWEST = 20, 2


def players(scenario: Scenario) -> dict[str, str]:
    """The ships in the players' seat, with their side."""
    ships = zip(engine.ship_ids(scenario), scenario.ships, strict=True)
    return {key: setup.side for key, setup in ships if setup.control == "human"}


def fight(scenario: Scenario, seed: int, level: Level = LEVELS["commander"]) -> Battle:
    """Play a battle with this level in the players' seat, and commanders in every other."""
    battle, seats = engine.start(scenario)[0], players(scenario)
    for _ in play_out(battle, seed, lambda key: level if key in seats else LEVELS["commander"]):
        pass
    return battle


def players_share(scenario: Scenario, battle: Battle) -> float:
    """1 if the players have won, and a half for a draw."""
    return share_of_win(battle, next(iter(players(scenario).values())))


def _can_go_either_way(scenario: Scenario) -> bool:
    seeds = (fight_seed(SEED + 1, number) for number in range(_SCREENING))
    wins = sum(players_share(scenario, fight(scenario, seed)) for seed in seeds)
    return _FEWEST <= wins <= _SCREENING - _FEWEST


def generated_names(first: int = FIRST_GENERATED) -> list[str]:
    """The first generated scenarios that can go either way."""
    seeds = (seed for seed in count(first) if _can_go_either_way(generated(seed)))
    return [*map(str, islice(seeds, GENERATED))]


def bundled_names() -> list[str]:
    """The bundled scenarios that can be won."""
    return [key for key, each in bundled().items() if each.difficulty != "hopeless"]


@cache
def scenario_named(name: str) -> Scenario:
    """A bundled id, a generated scenario's seed, or `full-bridge` for the duel under that rule."""
    if name == "full-bridge":
        duel = bundled()["duel"]
        return evolve(duel, rules=evolve(duel.rules, full_bridge=True))
    return generated(int(name)) if name.isdecimal() else bundled()[name]


def for_each(
    measure: Callable[[tuple[str, int]], T], fights: int, about: str
) -> Iterator[tuple[str, T]]:
    """Measure the scenarios that the command line names, or the generated ones, on every core."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument(
        "scenarios", nargs="*", help="ids, seeds to generate from, bundled, or generated"
    )
    parser.add_argument("--fights", type=int, default=fights)
    args = parser.parse_args()
    if args.fights < 2:
        parser.error("--fights must be at least 2")
    groups = {"bundled": bundled_names, "generated": generated_names}
    for name in args.scenarios:
        if not (name.isdecimal() or name in (*bundled(), *groups, "full-bridge")):
            parser.error(f"no bundled scenario is called {name}")
    named = args.scenarios or ["generated"]
    chosen = [each for name in named for each in (groups[name]() if name in groups else [name])]
    with Pool(cores()) as pool:
        yield from zip(chosen, pool.imap(measure, [(n, args.fights) for n in chosen]), strict=True)
