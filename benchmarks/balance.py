"""Whether the bundled content is fair: python -m benchmarks.balance [TABLE...]"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from multiprocessing import Pool

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS, Level
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER, Style
from bridge.analysis.batches import cores
from bridge.analysis.sim import percentile
from bridge.battle.orders import Order
from bridge.battle.rules import engine
from bridge.battle.rules.endings import LOST
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Scenario
from bridge.battle.specs import ShipClass
from bridge.battle.state import Battle
from bridge.content import library
from bridge.content.drafts import as_user_copy
from bridge.core.seeded import Stream, fight_seed
from bridge.core.terms import DIFFICULTIES

# Far from the seeds that the content was tuned on.
SEED = 6_000_000
SCENARIO_FIGHTS = 500
PAIRING_FIGHTS = 200
SCREENING_FIGHTS = 200
HABIT_FIGHTS = 2_000
FINALISTS = 2
MOST_TRADE = 6


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def fight(
    scenario: Scenario, seed: int, side: str, level: Level = LEVELS["commander"]
) -> tuple[Battle, bool]:
    """The battle with that level playing that side, and whether the side lost a ship on turn 1."""
    battle, _ = engine.start(scenario)
    ours = [ship for ship in battle.ships.values() if ship.side == side]
    levels = {ship.id: level for ship in ours}
    early = False
    for _ in play_out(battle, seed, lambda ship: levels.get(ship, LEVELS["commander"])):
        if battle.turn == 1:
            early = any(ship.status in LOST for ship in ours)
    return battle, early


def players(scenario: Scenario) -> str:
    return next(ship.side for ship in scenario.ships if ship.control == "human")


def scenario_row(key: str, scenario: Scenario, fights: int) -> list[object]:
    wins = timeouts = early_losses = 0
    lengths: dict[int, int] = {}
    for number in range(fights):
        battle, early = fight(scenario, fight_seed(SEED, number), players(scenario))
        assert battle.outcome is not None
        wins += players(scenario) in battle.outcome.winners
        timeouts += battle.outcome.reason == "turn_limit"
        early_losses += early
        lengths[battle.turn] = lengths.get(battle.turn, 0) + 1
    shares = [f"{count / fights:.1%}" for count in (wins, timeouts, early_losses)]
    return [f"`{key}`", scenario.difficulty, *shares, percentile(lengths, 0.5)]


def _ignoring_tasks(decision: BattleDecision, stream: Stream) -> Order:
    return Commander(decision, evolve(COMMANDER, minds_tasks=False)).order()


def players_share(scenario: Scenario, fights: int, level: Level = LEVELS["commander"]) -> float:
    """How often the players' side wins with that level."""
    side, seeds = players(scenario), (fight_seed(SEED, number) for number in range(fights))
    endings = (fight(scenario, seed, side, level)[0].outcome for seed in seeds)
    return sum(bool(ending and side in ending.winners) for ending in endings) / fights


def _has_twist(scenario: Scenario) -> bool:
    return bool(scenario.triggers or scenario.tasks or scenario.objects)


def _twist_row(key: str) -> list[object]:
    scenario = library.load_scenario(key)
    wins = players_share(scenario, SCENARIO_FIGHTS)
    row: list[object] = [f"`{key}`", scenario.difficulty, f"{wins:.1%}"]
    if not scenario.tasks:
        return [*row, "no task", ""]
    without = players_share(scenario, SCENARIO_FIGHTS, _ignoring_tasks)
    return [*row, f"{without:.1%}", f"{100 * (wins - without):.0f}"]


def twists() -> None:
    found = {key: library.load_scenario(key) for key in library.bundled("scenario")}
    keys = [key for key, each in found.items() if _has_twist(each)]
    print(f"{SCENARIO_FIGHTS} fights for each figure.\n")
    with Pool(cores()) as pool:
        table(
            ("Scenario", "Difficulty", "Players win", "Ignoring tasks", "Points gained"),
            pool.imap(_twist_row, keys),
        )


def scenarios() -> None:
    found = {key: library.load_scenario(key) for key in library.bundled("scenario")}
    rated = [(key, each) for key, each in found.items() if each.difficulty and not _has_twist(each)]
    rated.sort(key=lambda entry: list(DIFFICULTIES).index(entry[1].difficulty))
    print(f"{SCENARIO_FIGHTS} fights a scenario.\n")
    table(
        ("Scenario", "Difficulty", "Players win", "Turn limit", "Out on turn 1", "Median turns"),
        (scenario_row(key, scenario, SCENARIO_FIGHTS) for key, scenario in rated),
    )


def score(
    duel: Scenario, fights: int, seed: int, level: Level = LEVELS["commander"]
) -> tuple[float, float]:
    """The share of the first ship's class and that level, with a draw as half, and of draws.

    Each seed is fought from both sides, so that neither has the luckier dice.
    """
    first, second = duel.ships
    ships = evolve(first, ship_class=second.ship_class), evolve(second, ship_class=first.ship_class)
    wins = draws = 0
    for number in range(fights // 2):
        for scenario, side in ((duel, first.side), (evolve(duel, ships=ships), second.side)):
            battle, _ = fight(scenario, fight_seed(seed, number), side, level)
            assert battle.outcome is not None
            wins += side in battle.outcome.winners
            draws += not battle.outcome.winners
    return (wins + draws / 2) / fights, draws / fights


def pairing(one: ShipClass, other: ShipClass) -> Scenario:
    """The duel, with these classes and regular crews."""
    duel, crew = library.load_scenario("duel"), library.load_crew("regular")
    ships = zip(duel.ships, (one, other), strict=True)
    return evolve(duel, ships=tuple(evolve(s, ship_class=c, crew=crew) for s, c in ships))


def ships() -> None:
    classes = {key: library.load_ship(key) for key in library.bundled("ship")}
    keys = sorted(classes, key=lambda key: classes[key].threat or 0)
    cells, draws = {}, {}
    for one, other in combinations(keys, 2):
        share, draws[one, other] = score(
            pairing(classes[one], classes[other]), PAIRING_FIGHTS, SEED
        )
        cells[one, other], cells[other, one] = f"{100 * share:.0f}", f"{100 - 100 * share:.0f}"
    print(f"{PAIRING_FIGHTS} fights a pairing. The row's share in percent, with a draw as half.\n")
    table(
        ("Class", "Threat", *(key[:4] for key in keys)),
        ((f"`{a}`", classes[a].threat, *(cells.get((a, b), "") for b in keys)) for a in keys),
    )
    print(f"The most draws in any pairing: {max(draws.values()):.1%}.\n")


def systems() -> None:
    cruiser = library.load_ship("cruiser")
    classes = {key: library.load_ship(key) for key in library.bundled("ship")}

    def shares(ship: ShipClass) -> Iterator[str]:
        for other in (ship, cruiser):
            share, _ = score(pairing(as_user_copy(ship), other), PAIRING_FIGHTS, SEED)
            yield f"{100 * share:.0f}"

    print(
        f"{PAIRING_FIGHTS} fights a pairing. The share in percent of a ship whose system works.\n"
    )
    table(
        ("Class", "System", "Against its own class, without", "Against the cruiser"),
        ((f"`{key}`", s.special[0].name, *shares(s)) for key, s in classes.items() if s.special),
    )


def _habit_score(style: Style, fights: int, seed: int) -> float:
    duel = library.load_scenario("duel")
    return score(duel, fights, seed, lambda decision, _: Commander(decision, style).order())[0]


def _habit_rows(styles: dict[str, Style]) -> list[tuple[str, str, str]]:
    screened = {name: _habit_score(style, SCREENING_FIGHTS, SEED) for name, style in styles.items()}
    best = sorted(screened, key=screened.__getitem__, reverse=True)[:FINALISTS]
    # Fresh seeds, since whichever came first in the screening was partly lucky.
    final = {name: f"{_habit_score(styles[name], HABIT_FIGHTS, SEED + 1):.1%}" for name in best}
    return [(name, f"{share:.1%}", final.get(name, "")) for name, share in screened.items()]


def habits() -> None:
    systems = library.load_ship("cruiser").systems
    aims = {f"aim at `{system}`": evolve(COMMANDER, always_aim=system) for system in systems}
    trades = {f"trade {n}": evolve(COMMANDER, always_trade=n) for n in range(MOST_TRADE + 1)}
    print("The habit's share of duels against `commander`, with a draw as half.\n")
    table(
        ("Always", f"{SCREENING_FIGHTS} duels", f"{HABIT_FIGHTS:,} duels"),
        (row for styles in (aims, trades) for row in _habit_rows(styles)),
    )


TABLES: dict[str, Callable[[], None]] = {
    "scenarios": scenarios,
    "twists": twists,
    "ships": ships,
    "systems": systems,
    "habits": habits,
}


def main(names: Sequence[str] = ()) -> None:
    if unknown := set(names) - set(TABLES):
        sys.exit(f"No table is called {unknown.pop()}. Choose from: {', '.join(TABLES)}")
    for name in names or TABLES:
        TABLES[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
