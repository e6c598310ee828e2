"""An account of a battle: what was luck, what was orders, and which orders cost most."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.search.hindsight import Comparison, Given, compare
from bridge.battle import events as e
from bridge.battle.orders import Assault, Move, Order, Sabotage, Turn
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.core.dice import Dice
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.scenes.stage import SceneBegan

# The win chance expects the commander's orders. "openings" is what the best line for this side
# would have added to it, and "ours" what the orders that were given left of that.
SwingCause = Literal["dice", "openings", "ours", "theirs", "arrivals", "gm"]
CAUSES: tuple[SwingCause, ...] = get_args(SwingCause)
COSTLIEST = 3
_WORTH_NAMING = 0.02
# Called with each step's number as the work comes to it.
Progressed = Callable[[int], object]


class Moment(NamedTuple):
    """The win chance after a step, and which of CAUSES moved it there."""

    at: int
    turn: int
    chance: float
    cause: SwingCause
    change: float


class Slip(NamedTuple):
    """One ship's phase that had a better line. `at` is the step before it."""

    at: int
    decision: BattleDecision
    better: Comparison

    @property
    def cost(self) -> float:
        return self.better.cost


def own_side(game: Game) -> str:
    if game.progress is not None:
        return game.progress.party.side
    return (game.human_sides or [ship.side for ship in game.state.present()] or [""])[0]


def battle_steps(game: Game) -> dict[int, Step]:
    """The steps of the game's last battle, by their numbers."""
    steps: dict[int, Step] = {}
    # Told from the events, since decoding every state of a long fight takes many seconds.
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


def course(game: Game, side: str, reached: Progressed = id) -> list[Moment]:
    """The win chance after each step. While ships are being placed, it is as at the start."""
    steps, moments = battle_steps(game), list[Moment]()
    first = next((step for step in steps.values() if step.state.turn), None)
    chance, turn = win_chance(first.state, side) if first else 0.5, 1
    for at, step in steps.items():
        reached(at)
        was, cause = chance, _cause(step, side)
        # A course is judged where it ends.
        if step.state.turn and not (isinstance(step.answer, Move | Turn) and at + 1 in steps):
            chance = win_chance(step.state, side)
        turn = max(1, step.state.turn) if cause == "arrivals" else turn
        moments.append(Moment(at, turn, chance, cause, chance - was))
        turn = max(1, step.state.turn)
    return moments


def swings(moments: Sequence[Moment], slips: Sequence[Slip]) -> dict[SwingCause, float]:
    """The change in the win chance by cause. They add up to the whole change."""
    found = {cause: sum(m.change for m in moments if m.cause == cause) for cause in CAUSES}
    found["ours"] = -sum(slip.cost for slip in slips)
    found["openings"] -= found["ours"]
    return found


def _phases(game: Game, side: str, after: int = 0) -> Iterator[tuple[int, list[Given]]]:
    """The orders to be judged, phase by phase, each with the step before its first.

    They are people's or, if the program ran the whole side, those of its first ship.
    """
    steps = battle_steps(game)
    ours = {at: s for at, s in steps.items() if s.side == side and isinstance(s.answer, Order)}
    people = any(step.by == PERSON for step in ours.values())
    flagship = next((ship.id for ship in game.state.present() if ship.side == side), "")
    began, phase, open_as = 0, list[Given](), None
    for at, step in steps.items():
        order = step.answer
        if not isinstance(order, Order | Dice):
            # After a GM's edit it is another position.
            open_as = None
        if at <= after or at not in ours or not isinstance(order, Order):
            continue
        if step.by != PERSON if people else order.ship != flagship:
            continue
        battle = steps[at - 1].state
        waiting = (engine.prompt(battle), *engine.waiting_too(battle))
        for decision in waiting:
            if not isinstance(decision, BattleDecision) or decision.kind == "intruders":
                continue
            # An order that today's rules would refuse cannot be weighed.
            if not decision.why_not(order):
                if open_as != (key := (battle.turn, decision.kind, order.ship)):
                    if phase:
                        yield began, phase
                    began, phase, open_as = at - 1, [], key
                phase.append((unspoiled(decision), order))
    if phase:
        yield began, phase


def slips(game: Game, side: str, reached: Progressed = id) -> list[Slip]:
    """Every phase that had a better line, the costliest first, judged on what could be known."""
    found = []
    for at, phase in _phases(game, side):
        reached(at)
        if (better := compare(phase)).cost:
            found.append(Slip(at, phase[0][0], better))
    return sorted(found, key=lambda slip: -slip.cost)


def slip_after(game: Game, side: str, at: int) -> Slip | None:
    """The rest of the phase from this step, if it had a better line that is worth naming."""
    began, phase = next(_phases(game, side, at), (None, []))
    if began != at or (better := compare(phase)).cost < _WORTH_NAMING:
        return None
    return Slip(at, phase[0][0], better)


def costliest(found: Sequence[Slip]) -> list[Slip]:
    return [slip for slip in found[:COSTLIEST] if slip.cost >= _WORTH_NAMING]
