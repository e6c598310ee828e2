"""An account of a battle: what was luck, what was orders, and which orders cost most."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.playouts import adjustment
from bridge.ai.playouts.adjustment import Adjustment
from bridge.ai.playouts.trials import trial_start
from bridge.ai.search.hindsight import Comparison, GivenOrder, compare
from bridge.battle import events as e
from bridge.battle.orders import Assault, Move, Order, Sabotage, Turn
from bridge.battle.rules import engine, secrets
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.state import Battle
from bridge.battle.triggers import SceneOver
from bridge.core.dice import Dice
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.present.narration.descriptions import without_words
from bridge.scenes.stage import SceneBegan

# The win chance expects the commander's orders. "openings" is what the best line for this side
# would have added to it, and "ours" what the orders that were given left of that. "other" is
# any loss on this side that no order is charged with.
SwingCause = Literal["dice", "openings", "ours", "theirs", "arrivals", "scenes", "gm", "other"]
CAUSES: tuple[SwingCause, ...] = get_args(SwingCause)
COSTLIEST = 3
_LEAST_LISTED_COST = 0.02
_MOST_EDITED_STARTS = 3
# Called with each step's number as the work comes to it.
ProgressCallback = Callable[[int], object]


class Moment(NamedTuple):
    """The win chance after a step, and which of CAUSES moved it there."""

    at: int
    turn: int
    chance: float
    cause: SwingCause
    change: float


class Mistake(NamedTuple):
    """One ship's phase in which better orders could have been given. `at` is the step before it."""

    at: int
    decision: BattleDecision
    better: Comparison

    @property
    def cost(self) -> float:
        """The win chance that the orders lost, from 0 to 1."""
        return self.better.cost


def players_side(game: Game) -> str:
    """Return the side that a debrief is for: the party's, or the players', or else the first."""
    if game.progress is not None:
        return game.progress.party.side
    return (game.human_sides or [ship.side for ship in game.state.present()] or [""])[0]


def battle_steps(game: Game) -> dict[int, Step]:
    """Return the steps of the game's last battle, by their numbers."""
    steps: dict[int, Step] = {}
    # Found from the events, since decoding every state of a long fight takes many seconds.
    in_battle = aside = False
    for at, step in enumerate(game.played):
        if aside and isinstance(step.answer, GoOn):
            in_battle, aside = True, False
        for event in step.events:
            if isinstance(event, SceneBegan):
                in_battle, aside = False, not event.scene
            elif isinstance(event, e.BattleBegan):
                in_battle, steps = True, {}
        if in_battle:
            steps[at] = step
    return steps


def _cause(step: Step, side: str) -> SwingCause:
    """Return what a step's change in this side's win chance is put down to."""
    if isinstance(step.answer, GoOn | SceneOver):
        return "scenes"
    if not isinstance(step.answer, Dice | Order):
        return "gm"
    if any(isinstance(event, e.ShipEntered) for event in step.events):
        return "arrivals"
    # Those who come with a new turn were due; the rest were beamed over by somebody's order.
    if {e.Boarded, e.TurnBegan} <= set(map(type, step.events)):
        return "arrivals"
    if isinstance(step.answer, Dice):
        return "dice"
    if isinstance(step.answer, Assault | Sabotage):
        foe = step.state.ships[step.answer.ship].intruders[step.answer.intruder].side
        return "theirs" if step.state.opposed(side, foe) else "openings"
    return "theirs" if step.state.opposed(side, step.side) else "openings"


def win_chance_history(game: Game, side: str, on_step: ProgressCallback = id) -> list[Moment]:
    """Return the win chance after each step. While ships are being placed, it is as at the
    start.
    """
    steps, moments = battle_steps(game), list[Moment]()
    first = next((step for step in steps.values() if step.state.turn), None)
    chance, turn = win_chance(first.state, side) if first else 0.5, 1
    for at, step in steps.items():
        on_step(at)
        was, cause = chance, _cause(step, side)
        # A course is judged where it ends.
        if step.state.turn and not (isinstance(step.answer, Move | Turn) and at + 1 in steps):
            chance = win_chance(step.state, side)
        turn = max(1, step.state.turn) if cause == "arrivals" else turn
        moments.append(Moment(at, turn, chance, cause, chance - was))
        turn = max(1, step.state.turn)
    return moments


def _has_surprises(battle: Battle, side: str) -> bool:
    """Return whether a ship, boarders, a task or a trigger is to come, unknown to a side."""
    known = secrets.view(battle, side)
    ships = battle.ships.values()
    due = sum(ship.status == "hidden" and ship.arrives is not None for ship in ships)

    def deeds(each: Battle) -> int:
        return sum(len(without_words(trigger.do)) for trigger in each.triggers)

    return (
        due > len(known.expected)
        or any(ship.boarders_due for ship in ships)
        or len(battle.tasks) > len(known.tasks)
        or deeds(battle) > deeds(known)
    )


def _trial_starts(game: Game, side: str) -> list[Battle]:
    """List where the last battle's trial fights begin: where it began, and after the GM's edits.

    It has none if the fit is sure of it, or if it is not over: they would tell of its secrets.
    """
    steps = [step for step in battle_steps(game).values() if step.state.turn]
    if not (steps and steps[-1].state.outcome):
        return []
    edited = (a for a, b in pairwise(steps[1:]) if _cause(a, side) == "gm" != _cause(b, side))
    starts = (trial_start(step.state) for step in (steps[0], *[*edited][-_MOST_EDITED_STARTS:]))
    playable = [start for start in starts if start.outcome is None]
    return playable if any(map(adjustment.is_unsure, playable)) else []


def needs_checking(game: Game, side: str) -> bool:
    """Return whether trial fights will check the last battle's win chance."""
    return bool(_trial_starts(game, side))


def counts_secrets(game: Game, side: str) -> bool:
    """Return whether a finished battle's win chance counts things that a side could not know."""
    return any(_has_surprises(start, side) for start in _trial_starts(game, side))


def adjustments(game: Game, side: str) -> Iterator[Adjustment]:
    """Yield ever surer adjustments to a side's win chance in the last battle, if it needs any."""
    if starts := _trial_starts(game, side):
        yield from adjustment.adjustments(starts, side)


def adjusted(game: Game, moments: Sequence[Moment], by: Adjustment) -> list[Moment]:
    """Return a history of the win chance with an adjustment applied to it."""
    found: list[Moment] = []
    first = next(each.at for each in moments if game.steps[each.at].state.turn)
    for each in moments:
        if found and not each.change:
            chance = found[-1].chance
        else:
            chance = by.applied(game.steps[max(first, each.at)].state, each.chance)
        found.append(each._replace(chance=chance, change=chance - found[-1].chance if found else 0))
    return found


def swings(moments: Sequence[Moment], mistakes: Sequence[Mistake]) -> dict[SwingCause, float]:
    """Return the change in the win chance by cause. The parts add up to the whole change."""
    found = {cause: sum(m.change for m in moments if m.cause == cause) for cause in CAUSES}
    found["ours"] = -sum(mistake.cost for mistake in mistakes)
    rest = found["openings"] - found["ours"]
    found["openings"], found["other"] = max(0.0, rest), min(0.0, rest)
    return found


def _phases_to_judge(
    game: Game, side: str, after: int = 0
) -> Iterator[tuple[int, list[GivenOrder]]]:
    """Yield a side's orders phase by phase, each phase with the number of the step before it.

    They are people's orders or, if the AI ran the whole side, those of its first ship.
    """
    steps = battle_steps(game)
    ours = {at: s for at, s in steps.items() if s.side == side and isinstance(s.answer, Order)}
    people = any(step.by == PERSON for step in ours.values())
    first_ship = next((ship.id for ship in game.state.present() if ship.side == side), "")
    began, phase, open_as = 0, list[GivenOrder](), None
    for at, step in steps.items():
        order = step.answer
        if not isinstance(order, Order | Dice):
            # After a GM's edit it is another position.
            open_as = None
        if at <= after or at not in ours or not isinstance(order, Order):
            continue
        if step.by != PERSON if people else order.ship != first_ship:
            continue
        battle = steps[at - 1].state
        waiting = (engine.prompt(battle), *engine.other_open_decisions(battle))
        for decision in waiting:
            if not isinstance(decision, BattleDecision) or decision.kind == "intruders":
                continue
            # An order that today's rules would refuse cannot be weighed.
            if not decision.why_not(order):
                if open_as != (key := (battle.turn, decision.kind, order.ship)):
                    if phase:
                        yield began, phase
                    began, phase, open_as = at - 1, [], key
                phase.append((as_known_to_side(decision), order))
    if phase:
        yield began, phase


def find_mistakes(game: Game, side: str, on_step: ProgressCallback = id) -> list[Mistake]:
    """Return every phase that had better orders, costliest first, judged on what could be known."""
    found = []
    for at, phase in _phases_to_judge(game, side):
        on_step(at)
        if (better := compare(phase)).cost:
            found.append(Mistake(at, phase[0][0], better))
    return sorted(found, key=lambda mistake: -mistake.cost)


def mistake_after(game: Game, side: str, at: int) -> Mistake | None:
    """Return the mistake in the rest of the phase from this step, if one cost enough to list."""
    began, phase = next(_phases_to_judge(game, side, at), (None, []))
    if began != at or (better := compare(phase)).cost < _LEAST_LISTED_COST:
        return None
    return Mistake(at, phase[0][0], better)


def costliest(found: Sequence[Mistake]) -> list[Mistake]:
    """Return the few of these sorted mistakes that cost enough to list."""
    return [mistake for mistake in found[:COSTLIEST] if mistake.cost >= _LEAST_LISTED_COST]
