"""Whose turn it is, when the fight is over, and the levels that follow it (rule 9)."""

from collections.abc import Iterator

from bridge.core.records import Event

from . import harm
from . import records as f
from .ground import Beat, Ground

# These wait for an officer who is still up. A blow that is already on its way does not.
_FOR_THE_STANDING = ("turn", "check", "move", "save", "guard", "attack", "danger")
# So much of the beaten foes' experience earns each officer 1, up to a limit for the mission.
_A_POINT, _MOST_POINTS = 100, 5


def _ending(ground: Ground) -> f.FightEnd | None:
    """Return the reason that the fight is over, or None if it goes on."""
    if any(not ward.health for ward in ground.wards):
        return "ward"
    if ground.task and ground.progress >= ground.task.successes:
        return "task"
    if not ground.enemies:
        return "beaten"
    if not ground.standing:
        return "down"
    return "retreat" if ground.leaving else None


def _is_moot(ground: Ground, beat: Beat) -> bool:
    """Whether a pending step no longer applies, as when its officer is down."""
    if beat.kind == "train":
        return not ground.team[beat.who].pips
    if beat.kind in ("turn", "move") and _ending(ground):
        return True
    return beat.kind in _FOR_THE_STANDING and not ground.team[beat.who].health


def settle(ground: Ground, log: list[Event]) -> None:
    """Advance to the next roll or decision. If the agenda ends up empty, the scene is over."""
    while ground.agenda or not ground.result:
        if not ground.agenda:
            _next(ground, log)
        elif ground.beat.kind == "land":
            del ground.agenda[0]
            harm.land(ground, log)
        elif _is_moot(ground, ground.beat):
            del ground.agenda[0]
        else:
            return


def _next(ground: Ground, log: list[Event]) -> None:
    """Queue what comes next when nothing is pending: the end, Morale, a turn or a new round."""
    waiting = [at for at in ground.standing if not ground.team[at].acted]
    if reason := _ending(ground):
        _finish(ground, reason, log)
    elif harm.morale_is_due(ground):
        ground.then(Beat("morale", ground.standing[0]))
    elif waiting:
        ground.then(Beat("turn", waiting[0]))
    elif ground.round >= ground.rounds:
        _finish(ground, "time", log)
    else:
        ground.round += 1
        log.append(f.AwayRoundBegan(ground.round))
        for officer in ground.team:
            officer.footing = officer.footing if ground.round == 1 else ""
            officer.acted = officer.footing == "flat"


def _finish(ground: Ground, reason: f.FightEnd, log: list[Event]) -> None:
    """End the fight, award experience and levels, and queue the spending of pips."""
    ground.result = "won" if reason in ("task", "beaten") else "lost"
    beaten = sum(foe.kind.experience or 0 for foe in ground.foes if not foe.standing)
    earned = 1 + (ground.result == "won") + min(_MOST_POINTS, beaten // _A_POINT)
    log.append(f.FightEnded(reason, earned))
    for at, officer in enumerate(ground.team):
        officer.experience += earned
        officer.footing, officer.guard, officer.in_cover = "", 0, False
        while pips := officer.gain_level():
            log.append(f.LevelGained(officer.name, officer.level, pips))
        ground.agenda.append(Beat("train", at))


def trainings(ground: Ground, beat: Beat) -> Iterator[f.Train]:
    """Yield an order to spend a pip on each skill, and one to keep the rest."""
    return map(f.Train, (*ground.team[beat.who].skill_keys, ""))


def train(ground: Ground, beat: Beat, order: f.Train, log: list[Event]) -> None:
    """Spend a pip on a skill, and ask again."""
    officer = ground.team[beat.who]
    if order.skill:
        officer.pips -= 1
        officer.bought[order.skill] = officer.bought.get(order.skill, 0) + 1
        log.append(f.Trained(officer.name, order.skill, officer.skill(order.skill)))
        ground.then(beat)
