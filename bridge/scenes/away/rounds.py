"""Whose turn it is, when the fight is over, and the levels that follow it (rule 9)."""

from collections.abc import Iterator

from bridge.core.records import Event

from . import harm
from . import records as f
from .state import MissionState, PendingStep

# These wait for an officer who is still up. A blow that is already on its way does not.
_FOR_THE_STANDING = ("turn", "check", "move", "save", "guard", "attack", "danger")
# So much of the beaten foes' experience earns each officer 1, up to a limit for the mission.
_FOE_EXPERIENCE_PER_POINT, _MOST_POINTS = 100, 5


def _ending(state: MissionState) -> f.FightEnd | None:
    """Return the reason that the fight is over, or None if it goes on."""
    if any(not ward.health for ward in state.wards):
        return "ward"
    if state.task and state.progress >= state.task.successes:
        return "task"
    if not state.enemies:
        return "beaten"
    if not state.standing:
        return "down"
    return "retreat" if state.leaving else None


def _is_moot(state: MissionState, step: PendingStep) -> bool:
    """Whether a pending step no longer applies, as when its officer is down."""
    if step.kind == "train":
        return not state.team[step.who].pips
    if step.kind in ("turn", "move") and _ending(state):
        return True
    return step.kind in _FOR_THE_STANDING and not state.team[step.who].health


def settle(state: MissionState, log: list[Event]) -> None:
    """Advance to the next roll or decision. If the agenda ends up empty, the scene is over."""
    while state.agenda or not state.result:
        if not state.agenda:
            _queue_next(state, log)
        elif state.step.kind == "land":
            del state.agenda[0]
            harm.land(state, log)
        elif _is_moot(state, state.step):
            del state.agenda[0]
        else:
            return


def _queue_next(state: MissionState, log: list[Event]) -> None:
    """Queue what comes next when nothing is pending: the end, Morale, a turn or a new round."""
    waiting = [at for at in state.standing if not state.team[at].acted]
    if reason := _ending(state):
        _finish(state, reason, log)
    elif harm.is_morale_due(state):
        state.queue(PendingStep("morale", state.standing[0]))
    elif waiting:
        state.queue(PendingStep("turn", waiting[0]))
    elif state.round >= state.rounds:
        _finish(state, "time", log)
    else:
        state.round += 1
        log.append(f.AwayRoundBegan(state.round))
        for officer in state.team:
            officer.footing = officer.footing if state.round == 1 else ""
            officer.acted = officer.footing == "flat"


def _finish(state: MissionState, reason: f.FightEnd, log: list[Event]) -> None:
    """End the fight, award experience and levels, and queue the spending of pips."""
    state.result = "won" if reason in ("task", "beaten") else "lost"
    beaten = sum(foe.kind.experience or 0 for foe in state.foes if not foe.standing)
    earned = 1 + (state.result == "won") + min(_MOST_POINTS, beaten // _FOE_EXPERIENCE_PER_POINT)
    log.append(f.FightEnded(reason, earned))
    for at, officer in enumerate(state.team):
        officer.experience += earned
        officer.footing, officer.guard, officer.in_cover = "", 0, False
        while pips := officer.gain_level():
            log.append(f.LevelGained(officer.name, officer.level, pips))
        state.agenda.append(PendingStep("train", at))


def training_orders(state: MissionState, step: PendingStep) -> Iterator[f.Train]:
    """Yield an order to spend a pip on each skill, and one to keep the rest."""
    return map(f.Train, (*state.team[step.who].skill_keys, ""))


def train(state: MissionState, step: PendingStep, order: f.Train, log: list[Event]) -> None:
    """Spend a pip on a skill, and ask again."""
    officer = state.team[step.who]
    if order.skill:
        officer.pips -= 1
        officer.bought[order.skill] = officer.bought.get(order.skill, 0) + 1
        log.append(f.Trained(officer.name, order.skill, officer.skill(order.skill)))
        state.queue(step)
