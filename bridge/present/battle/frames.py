"""A step of a battle as frames: dice fall, a shot crosses the map, a shield flares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.battle import events as e
from bridge.battle.edit_events import RolledByName, RolledFreely
from bridge.battle.edits import Hazard
from bridge.battle.orders import Fire, FireBlind
from bridge.battle.state import PendingRoll
from bridge.core.dice import Dice, Rolled
from bridge.game.history import PERSON, Step
from bridge.present.beat import BeatRoll
from bridge.present.beat_words import reading_time
from bridge.present.narration.triggers import is_story
from bridge.present.presenter import Frame, LoggedEvent, MapAnimation

from .view import BattleView

# Seconds for which a frame stays up.
_TICK, _SHORT, _MEDIUM, _LONG = 0.04, 0.25, 0.6, 1.0
_ALWAYS_SHOWN = (
    e.Hit,
    e.Sighted,
    e.ActionLost,
    e.ShipOut,
    e.ClueFound,
    e.BreachBurned,
    RolledFreely,
    RolledByName,
)
_SHOWN_LONGEST = (e.ShipEntered, e.ClueFound, e.Boarded, e.Cloaked, e.Sighted)


class _PlaybackSpeed(NamedTuple):
    """A speed of playback: the seconds for each kind of event, and the frames of each animation."""

    holds: dict[type, float]
    usual: float
    flight: int
    shakes: int


_FULL_PLAYBACK = _PlaybackSpeed(
    {
        **dict.fromkeys((e.Traded, e.PhaseBegan, e.SpeechDiceUsed, e.CourageSpent), _SHORT),
        **dict.fromkeys((e.Moved, e.Turned, e.CourageRegained, e.Spoke), _SHORT),
        **dict.fromkeys((e.OrderSet, e.ConditionBegan, e.ShipOut, e.BattleEnded), _LONG),
        **dict.fromkeys(_SHOWN_LONGEST, 2 * _LONG),
        e.TurnBegan: 0,
        **dict.fromkeys((RolledFreely, RolledByName), 3 * _LONG),
    },
    _MEDIUM,
    flight=8,
    shakes=6,
)
# In a fleet, other crews show only what changes the map. The recap has the rest.
_QUICK_PLAYBACK = _PlaybackSpeed(
    {
        **dict.fromkeys((e.Moved, e.Turned), 0.1),
        **dict.fromkeys((e.Missed, e.ConditionBegan, e.SystemUsed, e.Spooled), _SHORT),
        **dict.fromkeys((e.Hit, e.Struck, e.BreachBurned), 0.3),
        **dict.fromkeys((e.OrderSet, e.ShipOut, e.BattleEnded, *_SHOWN_LONGEST), _LONG),
        **dict.fromkeys((RolledFreely, RolledByName), 3 * _LONG),
    },
    0,
    flight=3,
    shakes=2,
)


def _named(battle: BattleView, rolled: Rolled) -> BeatRoll:
    """A roll with the name of the officer who makes it, or else of the ship."""
    ship, pool = battle.ships.get(rolled.pool.owner), rolled.pool
    officer = ship and pool.kind != "initiative" and ship.names.get(pool.officer)
    return BeatRoll(officer or (ship.name if ship else ""), rolled)


def _flight_frames(battle: BattleView, shot: Fire, kind: str, steps: int) -> Iterator[Frame]:
    """Yield the frames of a shot crossing the map."""
    for step in range(1, steps + 1):
        yield Frame(
            battle, _TICK, animation=MapAnimation(shot.target, shot.ship, kind, step / steps)
        )


def _hit_frames(frame: Frame, hit: e.Hit) -> Iterator[Frame]:
    """Yield the frames of a hit: the shield flares, and then the hull if anything gets through."""
    caption = f"-{hit.damage}"
    if hit.damage > hit.through:
        yield Frame(
            frame.scene,
            frame.hold / 2,
            animation=MapAnimation(hit.ship, flare=hit.arc, caption=caption),
        )
    flare = "hull" if hit.through else ""
    yield frame._replace(animation=MapAnimation(hit.ship, flare=flare, caption=caption))


def _rocked_frames(frame: Frame, ship: str, shakes: int) -> Iterator[Frame]:
    """Yield the frames of a ship being Rocked."""
    yield frame._replace(hold=0)
    for shake in (-1, 1) * (shakes // 2):
        yield Frame(
            frame.scene, 1.5 * _TICK, animation=MapAnimation(ship, shake=shake, caption="ROCKED")
        )
    yield Frame(
        frame.scene, min(_SHORT, frame.hold), animation=MapAnimation(ship, caption="ROCKED")
    )


def frames(
    before: BattleView, after: BattleView, previous: Step, step: Step, told: Sequence[LoggedEvent]
) -> Iterator[Frame]:
    """Yield the frames that play out one step of a battle.

    A person's own order is not played back to them, but its dice are, and so is a hazard.
    """
    by_person = step.by == PERSON and not isinstance(step.answer, Dice | Hazard)
    task = previous.state.pending[0] if isinstance(step.answer, Dice) else None
    shot = task.order if isinstance(task, PendingRoll) and isinstance(task.order, Fire) else None
    ordered = isinstance(task, PendingRoll) and task.order is not None and previous.by == PERSON
    ours = ordered or step.by == PERSON
    pace = (
        _FULL_PLAYBACK
        if ours or sum(not s.is_object for s in before.present) <= 2
        else _QUICK_PLAYBACK
    )
    for event, lines in told:
        hold = pace.holds.get(type(event), pace.usual) if lines else 0
        if by_person and not isinstance(event, _ALWAYS_SHOWN):
            hold = 0
        if is_story(event, lines):
            hold = reading_time(each.text for each in lines)
        frame = Frame(after, hold, lines)
        blind = task.order if isinstance(task, PendingRoll) and isinstance(event, Rolled) else event
        if isinstance(blind, FireBlind | e.FiredBlind):
            frame = frame._replace(animation=MapAnimation(blind.target, band=blind.band))
        if isinstance(event, Rolled):
            hold = min(pace.usual, _SHORT if event.pool.kind == "rocked" else _MEDIUM)
            yield frame._replace(scene=before, hold=hold, roll=_named(before, event))
            if shot:
                weapon = previous.state.ships[shot.ship].spec.weapons[shot.weapon]
                yield from _flight_frames(before, shot, weapon.kind, pace.flight)
        elif isinstance(event, e.Hit):
            yield from _hit_frames(frame, event)
        elif isinstance(event, e.Missed):
            yield frame._replace(animation=MapAnimation(event.target, caption="miss"))
        elif isinstance(event, e.Rocked):
            yield from _rocked_frames(frame, event.ship, pace.shakes)
        else:
            yield frame
    if any(isinstance(event, Rolled) and event.pool.kind == "rocked" for event, _ in told):
        yield Frame(after, pace.usual)
