"""The simulator: many battles between AIs, and statistics on their balance and pace."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import define, field, fields, frozen

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle import events as e
from bridge.battle.orders import Assault, EndPhase, HelmOrder, Order, Sabotage, crew_action
from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle
from bridge.core.records import Answer, Event
from bridge.core.seeded import fight_seed
from bridge.core.terms import NO_SIDE, STATIONS

_Z_95 = 1.96


@frozen
class Trial:
    """A scenario to simulate, with its seed and any fixed score for Speeches."""

    scenario: Scenario
    seed: int = 0
    speech_points: int | None = None

    @property
    def title(self) -> str:
        return self.scenario.title


@define
class Totals:
    """The counts from simulated fights. They add up alike however the fights are split."""

    wins: Counter[str] = field(factory=Counter)
    lengths: Counter[int] = field(factory=Counter)
    stations: Counter[str] = field(factory=Counter)
    counts: Counter[str] = field(factory=Counter)
    # By station and kind.
    crew_actions: Counter[tuple[str, str]] = field(factory=Counter)
    # By result and last stop. Where there are tours, the counts above are of their battles.
    tours: Counter[tuple[str, int]] = field(factory=Counter)

    @property
    def fights(self) -> int:
        """The number of tours played or, if there were none, of battles."""
        return self.tours.total() or self.lengths.total()

    def add(self, other: "Totals") -> None:
        """Add another batch's counts to these."""
        for attribute in fields(Totals):
            getattr(self, attribute.name).update(getattr(other, attribute.name))


def _is_eventful(event: Event) -> bool:
    """Return whether Structure is lost, a shield arc falls, or a Condition starts or ends."""
    if isinstance(event, e.Hit):
        return event.through > 0 or event.shield == 0
    if isinstance(event, e.ConditionBegan):
        return not event.again
    return isinstance(event, e.BreachBurned | e.ConditionCleared)


# Ending a phase contributes nothing, and intruders are not the crew.
_UNCOUNTED_ORDERS = {EndPhase, Assault, Sabotage}
_COUNTED_EVENTS = {
    e.Covered,
    e.Hit,
    e.ConditionBegan,
    e.BreachBurned,
    e.ConditionCleared,
    e.Fired,
    e.TurnBegan,
}


def run(trial: Trial, numbers: Iterable[int]) -> Totals:
    """Play the fights with these numbers, and return their totals. The commander plays for
    people.
    """
    scenario, totals = trial.scenario, Totals()
    levels = {
        ship_id: LEVELS["commander" if setup.control in ("human", "gm") else setup.control]
        for ship_id, setup in zip(engine.ship_ids(scenario), scenario.ships, strict=True)
    }
    for number in numbers:
        battle, _ = engine.start(scenario, trial.speech_points)
        count_battle(
            battle, play_out(battle, fight_seed(trial.seed, number), levels.__getitem__), totals
        )
    return totals


def count_battle(
    battle: Battle, steps: Iterable[tuple[Answer, Iterable[Event]]], totals: Totals
) -> None:
    """Add one battle to the totals. It must be over by the time that its steps run out."""
    turn, eventful, acted, conditions = 1, set(), set(), False
    for answer, events in steps:
        kind = None
        if isinstance(answer, Order) and type(answer) not in _UNCOUNTED_ORDERS:
            acted.add((answer.ship, answer.officer))
            kind = answer.TAG if isinstance(answer, HelmOrder) else crew_action(answer)
        for event in events:
            if type(event) not in _COUNTED_EVENTS:
                continue
            if isinstance(event, e.TurnBegan):
                turn = event.turn
            elif isinstance(event, e.Fired):
                totals.counts["shots"] += 1
                totals.counts["called"] += event.aim != "hull"
            elif isinstance(event, e.Covered):
                kind = "cover"
            elif _is_eventful(event):
                eventful.add(turn)
                conditions |= isinstance(event, e.ConditionBegan)
        if kind and isinstance(answer, Order):
            totals.crew_actions[answer.officer, kind] += 1
    assert battle.outcome is not None
    totals.wins.update(battle.outcome.winners)
    totals.lengths[battle.turn] += 1
    totals.stations.update([officer for _, officer in acted])
    totals.counts.update(
        draws=not battle.outcome.winners,
        lost_by_all=battle.outcome.winners == (NO_SIDE,),
        timeouts=battle.outcome.reason == "turn_limit",
        eventful=len(eventful),
        conditions=conditions,
        crews=len(battle.present()),
    )


def percentile(counts: Mapping[int, int], share: float) -> int:
    """Return the smallest value that at least this share of the counts do not exceed."""
    wanted, seen = share * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            return value
    return 0


def win_rate(wins: float, fights: int) -> dict[str, float]:
    """Return a win rate with Wilson's 95% interval, which stays accurate near 0 and 1."""
    rate, spread = wins / fights, _Z_95 * _Z_95 / fights
    half = _Z_95 * (rate * (1 - rate) / fights + spread / (4 * fights)) ** 0.5
    low, high = ((rate + spread / 2 + way * half) / (1 + spread) for way in (-1, 1))
    return {"rate": round(rate, 4), "low": round(abs(low), 4), "high": round(high, 4)}


def win_figures(wins: Mapping[str, int], fights: int, draws: int, seed: int) -> dict[str, Any]:
    """Return the report's figures on who won."""
    rates = {side: win_rate(won, fights) for side, won in wins.items()}
    return {"fights": fights, "seed": seed, "wins": wins, "win_rates": rates, "draws": draws}


def report(trial: Trial, totals: Totals, seconds: float) -> dict[str, Any]:
    """Return all the figures that `eightbells sim --json` prints for a scenario."""
    wins = {side: totals.wins[side] for side in trial.scenario.sides}
    figures = win_figures(wins, totals.fights, int(totals.counts["draws"]), trial.seed)
    # Only a mission can be lost with no winner, so other scenarios' figures leave this out.
    if lost := int(totals.counts["lost_by_all"]):
        figures["lost_by_all"] = lost
    return figures | pace_figures(totals, seconds)


def pace_figures(totals: Totals, seconds: float) -> dict[str, Any]:
    """Return the report's figures on how the battles went, whoever won them."""
    counts = totals.counts
    turns = sum(length * fights for length, fights in totals.lengths.items())

    def share(part: int, whole: int) -> float:
        return round(part / whole, 4) if whole else 0.0

    def action_shares(station: str) -> dict[str, float]:
        own = {kind: n for (at, kind), n in totals.crew_actions.items() if at == station}
        ranked = sorted(own.items(), key=lambda item: (-item[1], item[0]))
        return {kind: share(n, sum(own.values())) for kind, n in ranked}

    return {
        "timeouts": int(counts["timeouts"]),
        "turns": {
            "median": percentile(totals.lengths, 0.5),
            "p95": percentile(totals.lengths, 0.95),
            "histogram": {str(turns): n for turns, n in sorted(totals.lengths.items())},
        },
        "eventful_turns": share(counts["eventful"], turns),
        "fights_with_condition": share(counts["conditions"], totals.lengths.total()),
        "called_shots": share(counts["called"], counts["shots"]),
        "stations_acting": {s: share(totals.stations[s], counts["crews"]) for s in STATIONS},
        "crew_actions": {station: action_shares(station) for station in STATIONS},
        "seconds": round(seconds, 2),
    }
