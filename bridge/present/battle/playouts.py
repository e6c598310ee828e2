"""Playouts of the rest of a turn, with a commander on every bridge and dice of their own."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision, GmDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle
from bridge.core import odds
from bridge.core.cancellation import yield_or_cancel
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.core.seeded import Stream, seeded_throw

from .turn_damage import Blow, blows_in, waiting_shot

# The playouts' dice have nothing to do with the game's, whose seed never comes here.
_SEED = -1


class Branch(NamedTuple):
    """The playouts whose dice have fallen alike so far, and which are therefore played as one."""

    battle: Battle
    # Which playouts these are, and how many there are in all.
    playouts: tuple[int, ...]
    in_all: int
    blows: tuple[Blow, ...] = ()

    @property
    def chance(self) -> float:
        """Its share of all the playouts."""
        return len(self.playouts) / self.in_all


def trunk(battle: Battle, count: int, blows: Iterable[Blow] = ()) -> Branch:
    """The branch from which this many playouts begin. They will change the battle in place."""
    return Branch(battle, tuple(range(count)), count, tuple(blows))


@lru_cache(maxsize=256)
def _luck(roll: str, count: int) -> tuple[float, ...]:
    """How lucky each playout is at a roll, from 0 to 1.

    They are spread evenly, so that a few playouts stand for many. They do not depend on the size of
    the pool, so a playout is as lucky after one order as after another that is compared with it.
    """
    stream = Stream(_SEED, f"luck/{roll}")
    return tuple((place + stream.random()) / count for place in stream.shuffled(range(count)))


def _throws(pool: Pool, branch: Branch) -> list[Throw]:
    """A pool's throw in each of a branch's playouts."""
    # The rules read the faces of these, and only the successes of any other.
    if pool.sides or pool.chance:
        return [seeded_throw(_SEED - playout, pool) for playout in branch.playouts]
    steps, luck = [*accumulate(odds.pool_distribution(pool))], _luck(pool.key, branch.in_all)
    return [Throw(successes=bisect(steps, luck[playout])) for playout in branch.playouts]


def _answered(branch: Branch, answer: Answer) -> Branch:
    """The branch after an answer, which is applied to its battle in place."""
    battle = branch.battle
    shot, structure = waiting_shot(battle), {key: s.structure for key, s in battle.ships.items()}
    blows = blows_in(engine.apply(battle, answer), structure, shot)
    return branch._replace(blows=(*branch.blows, *blows))


def _after_roll(branch: Branch, roll: Roll) -> list[Branch]:
    """A branch for each way in which a roll falls in a branch's playouts."""
    ways: dict[tuple[Throw, ...], list[int]] = defaultdict(list)
    thrown = zip(*(_throws(pool, branch) for pool in roll.pools), strict=True)
    for playout, throws in zip(branch.playouts, thrown, strict=True):
        ways[throws].append(playout)
    battles = [branch.battle, *(branch.battle.copy() for _ in range(len(ways) - 1))]
    return [
        _answered(branch._replace(battle=battle, playouts=tuple(playouts)), Dice(throws))
        for battle, (throws, playouts) in zip(battles, ways.items(), strict=True)
    ]


def _order(decision: BattleDecision | GmDecision, has_steered: str) -> Answer:
    """The commander's answer to a decision. The GM is taken to allow every firing."""
    if isinstance(decision, GmDecision):
        return next(decision.legal())
    if (decision.kind, decision.actor) == ("movement", has_steered):
        return end_phase(decision.battle.ships[has_steered], "movement")
    return ai_order(LEVELS["commander"], decision, _SEED)


def play_while(
    goes_on: Callable[[Battle], bool], branches: Iterable[Branch], has_steered: str = ""
) -> list[Branch]:
    """Play branches on for as long as `goes_on` holds, and return those that they end as.

    The ship that `has_steered` ends its Movement where it is.
    """
    waiting, finished = list(branches), []
    while waiting:
        yield_or_cancel()
        branch = waiting.pop()
        battle = branch.battle
        if battle.outcome or not (battle.pending or goes_on(battle)):
            finished.append(branch)
        elif isinstance(prompt := engine.prompt(battle), Roll):
            waiting += _after_roll(branch, prompt)
        else:
            assert isinstance(prompt, BattleDecision | GmDecision)
            waiting.append(_answered(branch, _order(prompt, has_steered)))
    return finished
