"""How far out the win chance is in one scenario, learned from trial fights of that scenario.

Commanders fight it again and again. At sampled moments the network's log odds are set beside how
the fight ended, and a logistic regression finds what to add to them: a constant, a share of the log
odds themselves, a drift with the turn, and a sum for each trigger that is yet to fire and each task
that is open. Each term is held toward 0, so a few fights change little and many can change much.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve, field, frozen

from bridge.ai.evaluate import features
from bridge.ai.evaluate.chance import is_rated_directly, win_chance
from bridge.ai.evaluate.valuation import log_odds, logistic
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine.objectives import has_twists
from bridge.ai.search.trade_search import other_ships_trades
from bridge.battle.rules import armed
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.specs import HouseRules
from bridge.battle.state import Battle

from .trials import play_trial, trial_start, work_of_an_answer

# The trial fights stop at whichever of these comes first.
MOST_FIGHTS, MOST_WORK = 480, 200_000
_FIRST_REPORT = 30
_SHARE_FOR_A_HINT = 1 / 4
# The share of a duel's moments that is sampled, and what each counts for beside a whole fight,
# since those of one fight all have one result.
_SAMPLED, _MOMENT_WEIGHT = 0.08, 0.3
# How large each term is expected to be, in log odds, before any fight is seen.
_SPREADS = {"constant": 0.5, "trust": 0.25, "turn": 0.3}
_SPREAD_OF_A_TWIST = 0.5
_SUREST, _LATE_TURN = 4.0, 8
_NEWTON_STEPS = 8

Terms = dict[str, float]


class _Sample(NamedTuple):
    """A moment of a trial fight: its terms, the network's log odds, and the side's result."""

    terms: Terms
    log_odds: float
    result: float


def _terms(battle: Battle, chance: float) -> Terms:
    """Return the values of the regression's terms in a position with this win chance."""
    found = {
        "constant": 1.0,
        "trust": max(-_SUREST, min(_SUREST, log_odds(chance))),
        "turn": 2 * min(battle.turn, _LATE_TURN) / _LATE_TURN - 0.75,
    }
    for key in map(armed.scenario_key, range(len(battle.triggers))):
        use = battle.trigger_uses.get(key)
        found[f"trigger {key}"] = not (use and use.times)
    return found | {f"task {task.name}": task.state == "open" for task in battle.tasks}


@frozen
class Adjustment:
    """What to add to a side's win chance in one scenario, as so many trial fights have shown."""

    fights: int = 0
    weights: Terms = field(factory=dict)
    # No more fights will follow.
    is_last: bool = False

    def applied(self, battle: Battle, chance: float) -> float:
        """Return a position's win chance, adjusted. One that is certain stays so."""
        if not self.weights or battle.outcome or chance in (0, 1):
            return chance
        terms = _terms(battle, chance).items()
        return logistic(log_odds(chance) + sum([self.weights.get(t, 0) * n for t, n in terms]))


def is_unsure(battle: Battle) -> bool:
    """Return whether a battle's win chance needs checking: it is anything but a plain duel."""
    # numpy is slow to load, and most battles never ask.
    from bridge.ai.evaluate.network import bundled_network

    if len(battle.ships) != 2 or battle.objectives or battle.terrain or has_twists(battle):
        return True
    if battle.rules != HouseRules(full_bridge=battle.rules.full_bridge):
        return True
    if any(
        ship.spec.own_systems or ship.morale or ship.intruders for ship in battle.ships.values()
    ):
        return True
    return not bundled_network().has_met(features.alliances(battle))


def _fitted(samples: Sequence[_Sample]) -> Terms:
    """Return the likeliest weight of each term, by Newton's method."""
    import numpy as np

    names = sorted({name for each in samples for name in each.terms})
    rows = np.array([[each.terms.get(name, 0) for name in names] for each in samples], float)
    _, estimates, results = (np.array(column) for column in zip(*samples, strict=True))
    pull = np.array([_SPREADS.get(name, _SPREAD_OF_A_TWIST) ** -2 for name in names])
    weights = np.zeros(len(names))
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-estimates - rows @ weights))
        slope = _MOMENT_WEIGHT * rows.T @ (results - chances) - pull * weights
        curve = _MOMENT_WEIGHT * (rows.T * chances * (1 - chances)) @ rows + np.diag(pull)
        step = np.linalg.solve(curve, slope)
        # A full step can overshoot when the estimates are far out.
        weights += step / max(1.0, np.abs(step).max())
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def _moment(battle: Battle, side: str) -> tuple[Terms, float]:
    """Return a position's terms, and the network's log odds for a side."""
    chance = win_chance(battle, side)
    return _terms(battle, chance), log_odds(chance)


def _trial_fight(start: Battle, side: str, number: int) -> tuple[list[_Sample], int]:
    """Play one trial fight. Return its sampled moments, and the work that it took."""
    battle, rng, work = start.copy(), Random(number), 0
    moments = [_moment(start, side)] if is_rated_directly(start) else []
    for _ in play_trial(battle, number, lambda _: LEVELS["commander"]):
        work += work_of_an_answer(battle)
        is_sampled = rng.random() < _SAMPLED * 2 / len(battle.ships)
        if is_sampled and battle.outcome is None and is_rated_directly(battle):
            moments.append(_moment(battle, side))
    result = win_chance(battle, side)
    return [_Sample(*moment, result) for moment in moments], work


class TrialFights:
    """Trial fights that begin at some positions in turn, with a `share` of the usual work.

    They know all that the positions hold, which must have been through `trial_start`. If they are
    cancelled, only the fight under way is lost.
    """

    def __init__(self, starts: Sequence[Battle], side: str, share: float = 1.0) -> None:
        self._starts, self._side, self._share = starts, side, share
        self._samples: list[_Sample] = []
        self.fights = self._work = 0

    @property
    def are_done(self) -> bool:
        """Whether all the fights have been played, or all the work is spent."""
        return self.fights >= self._share * MOST_FIGHTS or self._work >= self._share * MOST_WORK

    def play_one(self) -> None:
        """Play the next fight."""
        number = self.fights + 1
        moments, work = _trial_fight(self._starts[number % len(self._starts)], self._side, number)
        self._samples += moments
        self.fights, self._work = number, self._work + work

    def adjustment(self) -> Adjustment:
        """Return the adjustment that the fights so far have shown."""
        weights = _fitted(self._samples) if self._samples else {}
        return Adjustment(self.fights, weights, self.are_done)


def adjustments(starts: Sequence[Battle], side: str) -> Iterator[Adjustment]:
    """Yield ever surer adjustments, from trial fights that begin at these positions."""
    trials, report = TrialFights(starts, side), _FIRST_REPORT
    while not trials.are_done:
        trials.play_one()
        if trials.are_done or trials.fights == report:
            yield trials.adjustment()
            report *= 2


def trials_for(decision: BattleDecision) -> TrialFights:
    """Return the trial fights for a hint, which begin at the deciding side's own view."""
    start = evolve(decision.battle.copy(), clues=())
    if decision.kind == "initiative":
        # A view has an empty trade in the place of each sealed one.
        for trade in other_ships_trades(decision):
            ship = start.ships[trade.ship]
            ship.trade = ship.trade and trade
    return TrialFights([trial_start(start)], decision.side, _SHARE_FOR_A_HINT)
