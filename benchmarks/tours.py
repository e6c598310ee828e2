"""Whether tours are fair, and their choices real: python -m benchmarks.tours [TABLE...]"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from multiprocessing import Pool
from typing import NamedTuple

from bridge.analysis.batches import cores
from bridge.analysis.sim import fight_seed
from bridge.analysis.tours import play_tour, tour_state_of
from bridge.battle.events import BattleBegan
from bridge.battle.state import Battle
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.records import Answer
from bridge.core.seeded import Stream
from bridge.core.terms import TOUR_DIFFICULTIES, TourDifficulty
from bridge.game.game import Game
from bridge.scenes.story import Choose
from bridge.tour.chart import LEGS
from bridge.tour.menu import TourMenu

from .balance import table

# Far from the seeds that the difficulties were tuned on.
SEED = 7_000_000


class Outcome(NamedTuple):
    result: str
    hull: str
    flagship: str
    stops: int
    battles: int
    turns: int
    withdrawals: int
    fallen: int
    # Of the refits after battles and events.
    offered: list[str]
    taken: list[str]


def _choose_at_random(game: Game) -> Answer | None:
    scene = game.scene
    if not isinstance(scene, TourMenu) or scene.menu.purpose not in ("chart", "refit"):
        return None
    keys = [item.key for item in scene.menu.items if item.refit or scene.menu.purpose == "chart"]
    return Choose(Stream(game.seed, f"wander/{game.head}").choice(keys or scene.outcomes()))


def _never_withdraw(game: Game) -> None:
    if isinstance(game.scene, Battle) and game.progress:
        game.scene.ships[game.progress.party.id].withdraws_at = 0


HABITS: dict[str, Callable[[Game], Answer | None]] = {
    "": lambda _: None,
    "random routes and refits": _choose_at_random,
    "never withdrawing": _never_withdraw,
}


def outcome(task: tuple[TourDifficulty, str, int]) -> Outcome:
    difficulty, habit, seed = task
    game = play_tour(new_tour(difficulty=difficulty), seed, HABITS[habit])
    voyage, steps = tour_state_of(game), game.played
    menus = [step.scene.menu for step in steps if isinstance(step.scene, TourMenu)]
    offers = (item for menu in menus if menu.purpose == "refit" for item in menu.items)
    after = zip((step.scene for step in steps), (step.answer for step in steps[1:]), strict=False)
    chosen = [
        answer.outcome
        for scene, answer in after
        if isinstance(scene, TourMenu)
        and scene.menu.purpose == "refit"
        and isinstance(answer, Choose)
    ]
    return Outcome(
        voyage.result,
        voyage.hull,
        voyage.chart[-1][0].subject,
        voyage.leg,
        sum(isinstance(event, BattleBegan) for event in game.events()),
        sum(x.scene.turn for x in steps if isinstance(x.scene, Battle) and x.scene.outcome),
        voyage.count("withdrew"),
        voyage.count("fallen"),
        [item.key for item in offers if item.refit],
        chosen,
    )


@cache
def outcomes(difficulty: TourDifficulty, habit: str, tours: int) -> list[Outcome]:
    with Pool(cores()) as pool:
        return pool.map(
            outcome, [(difficulty, habit, fight_seed(SEED, n)) for n in range(tours)], 5
        )


def won(some: Sequence[Outcome]) -> str:
    return f"{sum(each.result == 'won' for each in some) / len(some):.1%}" if some else ""


def summary(label: str, some: Sequence[Outcome]) -> list[object]:
    def mean(of: Callable[[Outcome], float]) -> float:
        return sum(map(of, some)) / len(some)

    return [
        label,
        won(some),
        f"{mean(lambda x: x.result == 'lost' and x.battles == 1):.1%}",
        f"{mean(lambda x: x.result != 'lost' or x.stops == LEGS):.0%}",
        f"{mean(lambda x: x.battles):.1f}",
        f"{mean(lambda x: x.turns) / mean(lambda x: x.battles):.1f}",
        f"{mean(lambda x: x.withdrawals):.2f}",
        f"{mean(lambda x: x.fallen):.2f}",
    ]


HEADINGS = (
    *("Tours", "Won", "Ended in the first battle", "Met the flagship"),
    *("Battles", "Turns a battle", "Withdrawals", "Officers lost"),
)


def difficulties(tours: int) -> None:
    table(HEADINGS, (summary(f"`{x}`", outcomes(x, "", tours)) for x in TOUR_DIFFICULTIES))


def habits(tours: int) -> None:
    table(HEADINGS, (summary(f"`normal`, {x}", outcomes("normal", x, tours)) for x in HABITS if x))


def ships(tours: int) -> None:
    some, pack = outcomes("normal", "", tours), bundled_pack()
    flagships = {key: each.ship for key, each in pack.captains.items() if each.flagship}

    def line(hull: str) -> list[object]:
        own = [each for each in some if hull in (each.hull, "any")]
        against = (won([each for each in own if each.flagship == key]) for key in flagships)
        return [hull, len(own), won(own), *against]

    table(("Ship", "Tours", "Won", *flagships.values()), map(line, (*pack.hulls, "any")))


def refits(tours: int) -> None:
    some = outcomes("normal", "", tours)
    offered = Counter(key for each in some for key in each.offered)
    taken = Counter(key for each in some for key in each.taken)
    shares = sorted(
        ((taken[key] / n, key.partition("/")[2]) for key, n in offered.items()), reverse=True
    )
    print(", ".join(f"`{key}` {share:.0%}" for share, key in shares), end="\n\n")


TABLES: dict[str, Callable[[int], None]] = {
    "difficulties": difficulties,
    "ships": ships,
    "refits": refits,
    "habits": habits,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=", ".join(TABLES))
    parser.add_argument("--tours", type=int, default=500)
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"no table is called {unknown.pop()}")
    for name in args.tables or TABLES:
        TABLES[name](args.tours)
