"""The network's data: the features of sampled moments, from fights that were played."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from bridge.ai.evaluate import features
from bridge.ai.evaluate.chance import is_rated_directly
from bridge.ai.evaluate.features import Alliance
from bridge.ai.evaluate.network import Array
from bridge.ai.evaluate.valuation import Features
from bridge.battle.rules import engine
from bridge.battle.state import Battle
from bridge.core.terms import NO_SIDE

from .self_play import Fight

# Neighbouring moments of a duel say much the same, so only this share is kept; less in a fleet.
_KEPT_SHARE = 0.3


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


def _sampled(fight: Fight) -> tuple[list[tuple[list[Alliance], bool]], Battle]:
    """Replay a fight. Return its end after some moments, each with whether it is cut."""
    rng, (battle, _) = Random(f"moments/{fight.seed}"), engine.start(fight.scenario)
    kept, fresh = _KEPT_SHARE * 2 / len(fight.scenario.ships), True
    moments: list[tuple[list[Alliance], bool]] = []
    for at, step in enumerate(fight.steps):
        is_random, phase = at in fight.random_steps, battle.phase
        if is_rated_directly(battle) and (is_random or fresh or rng.random() < kept):
            moments.append((features.alliances(battle), is_random))
            fresh = is_random
        elif is_random and moments:
            moments[-1], fresh = (moments[-1][0], True), True
        for answer in step:
            engine.apply(battle, answer)
        fresh |= battle.phase != phase and battle.phase != "movement"
    return [moment for moment in moments if moment[0]], battle


def table_of(found: Sequence[Features]) -> Table:
    names = sorted({name for each in found for name in each})
    columns = {name: at for at, name in enumerate(names)}
    rows = np.zeros((len(found), len(names)), np.float32)
    for row, each in zip(rows, found, strict=True):
        row[[columns[name] for name in each]] = [*each.values()]
    return Table(names, rows.astype(np.float16))


def moments_of(fights: Iterable[Fight]) -> Moments:
    alliances: list[Alliance] = []
    counts, following, results, cut, sources = [], [], [], [], []
    for fight in fights:
        moments, end = _sampled(fight)
        assert end.outcome is not None
        winners = end.outcome.winners
        for at, (moment, is_random) in enumerate(moments):
            then = moments[at + 1][0] if at + 1 < len(moments) else []
            rows = {
                alliance.side: len(alliances) + len(moment) + n for n, alliance in enumerate(then)
            }
            won = [any(end.allied(each.side, side) for side in winners) for each in moment]
            for alliance, has_won in zip(moment, won, strict=True):
                # A beaten side wins after all if its enemy then fails a mission.
                following.append(rows.get(alliance.side, rows.get(NO_SIDE, -1)))
                has_won |= alliance.side == NO_SIDE and not any(won)
                results.append(has_won if winners else 1 / len(moment))
                cut.append(is_random)
                sources.append(fight.source)
            alliances += moment
            counts.append(len(moment))
    return Moments(
        table_of([ship for alliance in alliances for ship in alliance.ships]),
        table_of([alliance.features for alliance in alliances]),
        np.array(counts),
        np.array([len(alliance.ships) for alliance in alliances]),
        np.array(following),
        np.array(results, np.float32),
        np.array(cut),
        np.array(sources),
    )
