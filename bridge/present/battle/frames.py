"""A step of a battle as frames: dice fall, a shot crosses the map, a shield flares."""

from collections.abc import Iterator, Sequence

from bridge.battle import events as e
from bridge.battle.edits import Hazard, RolledFreely
from bridge.battle.orders import Fire
from bridge.battle.state import Rolling
from bridge.core.dice import Dice, Rolled
from bridge.game.history import PERSON, Step
from bridge.present.presenter import Flash, Frame, Told

from .view import BattleView

_TICK, _GLANCE, _BEAT, _PAUSE = 0.04, 0.25, 0.6, 1.0
_FLIGHT = 8
_HOLDS: dict[type, float] = {
    **dict.fromkeys((e.Traded, e.PhaseBegan, e.SpeechDiceUsed, e.CourageSpent), _GLANCE),
    **dict.fromkeys((e.OrderSet, e.ConditionBegan, e.ShipOut, e.Spoke, e.BattleEnded), _PAUSE),
    **dict.fromkeys((e.ShipEntered, e.ClueFound, e.Boarded, e.Cloaked, e.Sighted), 2 * _PAUSE),
    e.TurnBegan: 0,
    RolledFreely: 3 * _PAUSE,
}
_NEWS = (e.Hit, e.Sighted, e.ActionLost, e.ShipOut, e.ClueFound, e.BreachBurned, RolledFreely)


def _flight(battle: BattleView, shot: Fire, kind: str) -> Iterator[Frame]:
    for step in range(1, _FLIGHT + 1):
        yield Frame(battle, _TICK, flash=Flash(shot.target, shot.ship, kind, step / _FLIGHT))


def _impact(frame: Frame, hit: e.Hit) -> Iterator[Frame]:
    caption = f"-{hit.damage}"
    if hit.damage > hit.through:
        yield Frame(frame.scene, _GLANCE, flash=Flash(hit.ship, flare=hit.arc, caption=caption))
    flare = "hull" if hit.through else ""
    yield frame._replace(flash=Flash(hit.ship, flare=flare, caption=caption))


def _shake(frame: Frame, ship: str) -> Iterator[Frame]:
    yield frame._replace(hold=0)
    for shake in (-1, 1, -1, 1, -1, 1):
        yield Frame(frame.scene, 1.5 * _TICK, flash=Flash(ship, shake=shake, caption="ROCKED"))
    yield Frame(frame.scene, _GLANCE, flash=Flash(ship, caption="ROCKED"))


def frames(
    before: BattleView, after: BattleView, previous: Step, step: Step, told: Sequence[Told]
) -> Iterator[Frame]:
    """A person's own order is not played back to them; dice and a hazard are."""
    by_person = step.by == PERSON and not isinstance(step.answer, Dice | Hazard)
    task = previous.state.pending[0] if isinstance(step.answer, Dice) else None
    shot = task.order if isinstance(task, Rolling) and isinstance(task.order, Fire) else None
    fresh = not isinstance(task, Rolling) or task.kind == "rocked"
    for event, lines in told:
        hold = _HOLDS.get(type(event), _BEAT) if lines else 0
        if by_person and not isinstance(event, _NEWS):
            hold = 0
        frame = Frame(after, hold, lines, fresh=fresh)
        fresh = False
        if isinstance(event, Rolled):
            hold = _GLANCE if event.pool.kind == "rocked" else _BEAT
            yield frame._replace(scene=before, hold=hold, rolled=event)
            if shot:
                weapon = previous.state.ships[shot.ship].spec.weapons[shot.weapon]
                yield from _flight(before, shot, weapon.kind)
        elif isinstance(event, e.Hit):
            yield from _impact(frame, event)
        elif isinstance(event, e.Missed):
            yield frame._replace(flash=Flash(event.target, caption="miss"))
        elif isinstance(event, e.Rocked):
            yield from _shake(frame, event.ship)
        else:
            yield frame
    if isinstance(task, Rolling) and task.kind == "rocked":
        yield Frame(after, _BEAT)
