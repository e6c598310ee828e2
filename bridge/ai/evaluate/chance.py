"""The chance that a side wins, from any moment of a battle."""

from collections.abc import Container, Iterator
from math import exp

from attrs import evolve

from bridge.ai.routine.action_prices import share_of_win
from bridge.ai.routine.commander import Commander
from bridge.battle.orders import Fire, Order
from bridge.battle.rules import engine, marks, speech
from bridge.battle.state import Battle, PendingChoice, PendingRoll
from bridge.core.cancellation import yield_or_cancel

from . import features, rankings
from .outcomes import cap_of_rule, roll_outcomes

# Rarer results than this are counted with the one below them.
_RARE = 0.002
# A ship's forecast takes these in, so they need not be played out one by one.
_RATED_DIRECTLY = ("rocked", "scatter")


def is_rated_directly(battle: Battle) -> bool:
    """Return whether the network rates this position itself, or waits for a roll or choice."""
    task = battle.pending[0] if battle.pending else None
    if isinstance(task, PendingRoll):
        return task.kind in _RATED_DIRECTLY
    return not isinstance(task, PendingChoice)


def win_chance(battle: Battle, side: str, unpaid: Container[str] = ()) -> float:
    """Return the chance that a side wins with its allies. A draw counts half.

    While dice are awaited it is the mean over those dice, so luck averages nothing. `unpaid` names
    the tasks whose reward this battle may lack, as a side's view does while the reward is a secret.
    """
    if battle.outcome is not None:
        return share_of_win(battle, side)
    if is_rated_directly(battle):
        return _network_chance(_with_rewards_to_come(battle, unpaid) if unpaid else battle, side)
    if isinstance(battle.pending[0], PendingChoice):
        return win_chance(_after_commanders_choice(battle), side, unpaid)
    positions = positions_after_roll(battle)
    return min(1.0, sum([chance * win_chance(after, side, unpaid) for chance, after in positions]))


def _with_rewards_to_come(battle: Battle, unpaid: Container[str]) -> Battle:
    """Return a battle in which these tasks, if done, are rated as on the very point of it."""
    done = [task for task in battle.tasks if task.state == "done" and task.name in unpaid]
    if not done:
        return battle
    return evolve(
        battle, tasks=tuple(evolve(t, state="open") if t in done else t for t in battle.tasks)
    )


def _after_commanders_choice(battle: Battle) -> Battle:
    """Return a copy in which the waiting choice is answered as the commander would."""
    decision = engine.prompt(battle := battle.copy())
    assert isinstance(decision, engine.BattleDecision)
    engine.apply(battle, Commander(engine.as_known_to_side(decision)).order())
    return battle


def _network_chance(battle: Battle, side: str) -> float:
    """Return a side's win chance as the network rates this position."""
    # numpy is slow to load, and most battles never ask.
    from .network import bundled_network

    yield_or_cancel()
    alliances = features.alliances(battle)
    if not alliances:
        return 0.5
    scores = bundled_network().scores(alliances)
    top = max(scores)
    shares = [0 if b.failed else exp(s - top) for b, s in zip(alliances, scores, strict=True)]
    ours = [s for b, s in zip(alliances, shares, strict=True) if battle.allied(side, b.side)]
    return sum(ours) / sum(shares) if any(shares) else 0.5


def positions_after_roll(battle: Battle) -> Iterator[tuple[float, Battle]]:
    """Yield each position that the awaited dice may leave, after its chance."""
    task = battle.pending[0]
    assert isinstance(task, PendingRoll)
    if task.sets_order:
        for chance, order in rankings.likely_rankings(battle, task):
            yield chance, rankings.with_ranking(battle, order)
        return
    cap = _success_cap(battle, task)
    for chance, dice in roll_outcomes(battle, task, lambda _: cap, _RARE):
        after = battle.copy()
        engine.apply(after, dice)
        yield chance, after


def _success_cap(battle: Battle, task: PendingRoll) -> int | None:
    """Return the successes past which more make no difference to a roll, or None if all count."""
    order = task.order
    if isinstance(order, Fire):
        target = battle.ships[order.target]
        beam = battle.ships[order.ship].spec.weapons[order.weapon].kind == "beam"
        most = target.structure + max(target.boxes["fore"], target.boxes["aft"])
        return most + marks.total(battle, target, "soak") if beam else 1
    if task.kind == "speech":
        return speech.MOST_POINTS - speech.QUICK_POINTS
    return cap_of_rule(battle, order) if isinstance(order, Order) else None
