"""Whether tours are fair, and their choices real: python -m benchmarks.tours [TABLE...]"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from multiprocessing import Pool
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER
from bridge.analysis.batches import cores
from bridge.analysis.tours import play_tour, tour_state_of
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.state import Battle
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.records import Answer
from bridge.core.seeded import Stream, fight_seed
from bridge.core.terms import TOUR_DIFFICULTIES, TourDifficulty
from bridge.game.game import Game
from bridge.game.progress import Progress
from bridge.game.tour_flow import tour_update_of
from bridge.scenes.story import Choose
from bridge.tour.chart import LEGS
from bridge.tour.menu import TourMenu
from bridge.tour.refits import can_fit, refitted_class, starting_class
from bridge.tour.specs import PLAYERS, Refit, Tour

from .balance import table

# Far from the seeds that the difficulties were tuned on.
SEED = 7_200_000
MIXED, ADMIRAL = "mixed", "admiral"


class Fight(NamedTuple):
    stop: int
    mission: str
    won: bool
    turns: int
    # The Structure of the enemy captain's ship, and what the crew's had at the start and the end.
    enemy: int
    before: int
    after: int
    # The share of its whole Structure that the crew's ship lost before its first Action.
    early_loss: float
    has_twist: bool


class Outcome(NamedTuple):
    result: str
    hull: str
    flagship: str
    stops: int
    fights: list[Fight]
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


def _ignore_warnings(game: Game) -> Answer | None:
    decision = game.prompt
    if not isinstance(decision, BattleDecision) or decision.side != PLAYERS:
        return None
    return Commander(as_known_to_side(decision), evolve(COMMANDER, minds_warnings=False)).order()


HABITS: dict[str, Callable[[Game], Answer | None]] = {
    "": lambda _: None,
    "random routes and refits": _choose_at_random,
    "never withdrawing": _never_withdraw,
    "ignoring warnings": _ignore_warnings,
}


def _fight(progress: Progress, states: Sequence[Battle]) -> Fight:
    """Measure one battle, from its state after each answer."""
    first, last = states[0], states[-1]
    update, own = tour_update_of(progress), first.ships[progress.party.id]
    foe = first.enemies(own)[0]
    acting = next((x for x in states if (x.phase, x.up) == ("action", own.id)), last)
    lost = own.structure - acting.ships[own.id].structure
    return Fight(
        update.state.leg,
        update.state.stop.twist or update.state.stop.mission,
        bool(last.outcome and PLAYERS in last.outcome.winners),
        last.turn,
        foe.structure,
        own.structure,
        last.ships[own.id].structure,
        lost / own.spec.structure,
        bool(update.state.stop.twist),
    )


def _fights(game: Game) -> Iterator[Fight]:
    for _, run in groupby(game.played, lambda step: step.progress and step.progress.number):
        steps = list(run)
        if states := [step.scene for step in steps if isinstance(step.scene, Battle)]:
            assert steps[0].progress is not None
            yield _fight(steps[0].progress, states)


def _with_three_refits(tour: Tour, family: str, seed: int) -> Tour:
    """Return a tour whose only refits are three of a family or, for `MIXED`, of three families."""
    pack, stream = tour.pack, Stream(seed, "three refits")
    hull = stream.choice(sorted(pack.hulls))
    ship, chosen = starting_class(pack.hulls[hull]), dict[str, Refit]()
    for each in stream.shuffled(sorted(pack.families))[:3] if family == MIXED else [family] * 3:
        key = next(
            key
            for key in stream.shuffled(sorted(pack.refits))
            if pack.refits[key].family == each
            and key not in chosen
            and can_fit(ship, pack.refits[key])
        )
        ship, chosen[key] = refitted_class(ship, pack.refits[key]), pack.refits[key]
    return evolve(tour, hull=hull, pack=evolve(pack, refits=chosen))


def _take_any_refit(game: Game) -> Answer | None:
    if isinstance(game.scene, TourMenu) and game.scene.menu.purpose == "refit":
        return Choose(game.scene.menu.items[0].key)
    return None


def outcome(task: tuple[TourDifficulty, str, int]) -> Outcome:
    """Play a tour, with one of the `HABITS`, as the `ADMIRAL`, or with three refits of a family."""
    difficulty, habit, seed = task
    tour = new_tour(difficulty=difficulty)
    if habit in HABITS:
        game = play_tour(tour, seed, HABITS[habit])
    elif habit == ADMIRAL:
        game = play_tour(evolve(tour, control={PLAYERS: "admiral"}), seed)
    else:
        game = play_tour(_with_three_refits(tour, habit, seed), seed, _take_any_refit)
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
        list(_fights(game)),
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
        f"{mean(lambda x: x.result == 'lost' and len(x.fights) == 1):.1%}",
        f"{mean(lambda x: x.result != 'lost' or x.stops == LEGS):.0%}",
        f"{mean(lambda x: len(x.fights)):.1f}",
        f"{mean(lambda x: sum(y.turns for y in x.fights)) / mean(lambda x: len(x.fights)):.1f}",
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


def admiral(tours: int) -> None:
    """An admiral's tour takes ten times as long as a commander's, so it plays a fifth as many."""
    levels = {"commander": "", "admiral": ADMIRAL}
    some = {level: outcomes("normal", habit, max(1, tours // 5)) for level, habit in levels.items()}
    table(HEADINGS, (summary(f"`normal`, `{level}`", each) for level, each in some.items()))


def battles(tours: int) -> None:
    def line(difficulty: TourDifficulty) -> list[object]:
        some = outcomes(difficulty, "", tours)
        fights = [fight for each in some for fight in each.fights]
        spikes = [each.fights[0].early_loss >= 1 / 3 for each in some if each.fights]
        return [
            f"`{difficulty}`",
            f"{fmean(each.enemy for each in fights):.1f}",
            f"{fmean(each.has_twist for each in fights):.0%}",
            f"{fmean(spikes):.1%}",
        ]

    headings = "Enemy's Structure", "With a task, object or twist", "Early losses"
    table(("Tours", *headings), map(line, TOUR_DIFFICULTIES))


def families(tours: int) -> None:
    """The table of refit families. It has seven rows, so each is of two fifths as many tours."""
    each_row = max(1, tours * 2 // 5)
    names = {key: each.name for key, each in bundled_pack().families.items()}
    names[MIXED] = "three different families"
    rows = ([name, won(outcomes("normal", key, each_row))] for key, name in names.items())
    table(("Refits", "Won"), rows)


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
    "battles": battles,
    "ships": ships,
    "refits": refits,
    "habits": habits,
    "families": families,
    "admiral": admiral,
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
