"""Giving a captain's ship its signature move and its phases, as triggers and marks."""

from attrs import evolve

from bridge.battle.edits import Board, PutMark
from bridge.battle.effects import Mark
from bridge.battle.scenario import ShipSetup
from bridge.battle.triggers import Action, Trigger, WarningAnswer
from bridge.core import limits

from .captains import Captain, Phase

# A move grows by 1 for every so much of the enemy's strength, and by no more than the most.
STRENGTH_PER_POINT, MOST_GROWTH = 2, 6
# Against an enemy below this strength, an answer needs only so many successes.
_LEARNERS_STRENGTH, _LEARNERS_SUCCESSES = 3, 2


def _grown(action: Action, growth: int) -> Action | None:
    """Return an action with more damage, Structure or intruder's dice, or None if it has none."""
    if isinstance(action.edit, Board):
        pool = min(limits.POOL, action.edit.intruder.pool + growth)
        return evolve(action, edit=Board("", evolve(action.edit.intruder, pool=pool)))
    if action.kind not in ("damage", "structure"):
        return None
    size = min(limits.BOXES, abs(action.amount) + growth)
    return evolve(action, amount=size if action.amount > 0 else -size)


def _eased(answer: WarningAnswer) -> WarningAnswer:
    """Return an answer that needs no more successes than a new crew can expect."""
    successes = min(answer.roll.successes, _LEARNERS_SUCCESSES)
    return evolve(answer, roll=evolve(answer.roll, successes=successes))


def move_at_strength(move: Trigger, strength: float) -> Trigger:
    """Return a move for an enemy of this strength. Only the first action that can grow does."""
    if strength < _LEARNERS_STRENGTH:
        move = evolve(move, answers=tuple(map(_eased, move.answers)))
    growth = max(0, min(MOST_GROWTH, int(strength // STRENGTH_PER_POINT)))
    for at, action in enumerate(move.do):
        if grown := _grown(action, growth):
            return evolve(move, do=(*move.do[:at], grown, *move.do[at + 1 :]))
    return move


def _phase_mark(number: int, phase: Phase, strength: float) -> Mark:
    """Return the mark that shows a phase on the ship, and holds its effects and its move."""
    moves = (move_at_strength(phase.move, strength),) if phase.move else ()
    return Mark(f"Phase {number}: {phase.name}", phase.effects, triggers=moves)


def _phase_change(phase: Phase, old: Mark, new: Mark, structure: int) -> Trigger:
    """Return the trigger that puts a ship with this much Structure into its next phase."""
    # It waits for a turn's start, so that the new move's warning gives a whole turn.
    return Trigger(
        "turn",
        (*phase.do, Action("lift", text=old.name), Action("mark", edit=PutMark("", new))),
        new.name,
        turns=(phase.turn, limits.LAST_TURN) if phase.turn else None,
        structure=(0, structure * phase.percent // 100) if phase.percent else None,
        uses=1,
    )


def with_moves(ship: ShipSetup, captain: Captain, strength: float) -> ShipSetup:
    """Return a captain's ship with their signature move and their phases, at this strength."""
    spec = ship.ship_class
    marks = [_phase_mark(n, each, strength) for n, each in enumerate(captain.phases, 1)]
    triggers = [move_at_strength(captain.move, strength)] if captain.move else []
    for phase, old, new in zip(captain.phases[1:], marks, marks[1:], strict=False):
        triggers.append(_phase_change(phase, old, new, spec.structure))
    spec = evolve(spec, triggers=(*spec.triggers, *triggers))
    return evolve(ship, ship_class=spec, marks=(*ship.marks, *marks[:1]))
