"""Who may see what. Snapshots, logs and exports all get their scenes and events from here."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from bridge.battle import edit_events, edits, trigger_events
from bridge.battle import events as e
from bridge.battle.rules import sight
from bridge.battle.state import Battle
from bridge.content.scene_kinds import rules_of
from bridge.core.dice import Rolled
from bridge.core.records import EVERYONE, GM, Event
from bridge.core.seating import Seating
from bridge.core.terms import DetailLevel
from bridge.scenes.protocol import Scene

from .history import Step

# What anyone can see a ship do, and what a rough reading adds to that.
_PLAIN_TO_SEE = (
    *(e.ShipEntered, e.PhaseBegan, e.Moved, e.Turned, e.Spooled, e.Fired, e.Missed, e.Evaded),
    *(e.Hailed, e.ShipOut, edit_events.Renamed, edit_events.Vanished),
    *(e.Cloaked, e.Sighted, e.SystemUsed, edit_events.Joined, edit_events.SideChanged, e.HeldFast),
    *(e.FiredBlind, trigger_events.Said, trigger_events.Asked, trigger_events.Decided),
    *(trigger_events.TaskAdvanced, trigger_events.TaskEnded, trigger_events.WarningAnswered),
    trigger_events.WarningDodged,
)
_ROUGHLY_SEEN = (
    *(e.ConditionBegan, e.ConditionCleared, e.Rocked, e.Boarded),
    *(e.MarkBegan, e.MarkEnded, e.Soaked, e.Spared, e.ActionLost, e.Attempted),
    *(e.LinedUp, e.LeftBridge, e.ReturnedToBridge),
)
# The GM's edits of these show on the map or in the turn order.
_PLAIN_STATS = ("band", "facing", "place", "status")
# What an intruder does and suffers, which is known to those whose officer it is.
_OF_AN_INTRUDER = e.Boarded | e.IntruderFought | e.OfficerAttacked | e.Sabotaged
_OPEN_ROLLS = ("initiative", "rolloff", "attack", "hail", "resist")


@frozen
class Viewer:
    """Whoever is looking at a game: a side, the GM, or EVERYONE.

    A `limited` viewer sees each other side's ship only at the detail level that the GM has set.
    """

    side: str = EVERYONE
    limited: bool = False
    # For EVERYONE: the players' one side, whose cloaked ships they do not lose sight of.
    friend: str = ""
    # For one player: those of their officers to whom the GM has spoken alone.
    ears: frozenset[edit_events.Listener] = frozenset()


THE_GM = Viewer(GM)
DISPLAY = Viewer(EVERYONE, limited=True)


def onlooker(human_sides: Sequence[str], *, limited: bool = True) -> Viewer:
    """Return the viewer for the players' display and for their copy of an export."""
    return Viewer(EVERYONE, limited, human_sides[0] if len(human_sides) == 1 else "")


def detail_levels_for(scene: Scene, seating: Seating, viewer: Viewer) -> dict[str, DetailLevel]:
    """Return the detail level of each ship that a viewer does not see exactly."""
    sides = rules_of(scene).seats(scene) if viewer.limited else {}
    shown = {key: seating.of(key).shown for key, side in sides.items() if side != viewer.side}
    return {key: level for key, level in shown.items() if level != "exact"}


def scene_for(scene: Scene, seating: Seating, viewer: Viewer) -> Any:
    """Return the scene as a viewer may know it, with stand-ins for any figures that are hidden."""
    return rules_of(scene).view(
        scene, viewer.friend or viewer.side, detail_levels_for(scene, seating, viewer)
    )


def is_ending_hidden(scene: Scene, viewer: Viewer = DISPLAY) -> bool:
    """Whether a battle's end is kept from a viewer, because a hidden enemy might reopen it."""
    return viewer != THE_GM and rules_of(scene).is_ending_secret(scene)


def known_endings(steps: Sequence[Step], viewer: Viewer) -> dict[int, e.BattleEnded]:
    """Return the battles' endings that still stand, by the step at which a viewer learned each.

    A GM's edit can reopen a battle, end it another way, or let the players know that it is over.
    """
    found: dict[int, e.BattleEnded] = {}
    # The step of the present battle's ending, and whether that battle has ever had one.
    ending_step, has_ended = -1, False
    for at, step in enumerate(steps):
        kinds = {type(event) for event in step.events}
        if e.BattleBegan in kinds:
            ending_step, has_ended = -1, False
        has_ended |= e.BattleEnded in kinds
        may_change = e.BattleEnded in kinds or (has_ended and isinstance(step.answer, edits.Edit))
        if may_change and isinstance(step.scene, Battle):
            ending = None if is_ending_hidden(step.scene, viewer) else step.scene.outcome
            if found.get(ending_step) != ending:
                found.pop(ending_step, None)
                if ending:
                    ending_step, found[at] = at, ending
    return found


def _is_of_own_boarder(event: Event, step: Step, seating: Seating, viewer: Viewer) -> bool:
    """Whether an event befell an intruder from a ship that the viewer sees exactly."""
    if not isinstance(event, _OF_AN_INTRUDER):
        return False
    home = step.state.ships[event.ship].intruders[event.intruder].home
    return bool(home) and home not in detail_levels_for(step.scene, seating, viewer)


def step_events_for(
    step: Step, seating: Seating, viewer: Viewer, ending: e.BattleEnded | None
) -> Iterator[Event]:
    """Yield the events of one step that a viewer may see. `ending` is from `known_endings`."""
    # Only a side's own ships are always exact, and finding those decodes the step's state.
    sides = rules_of(step.scene).seats(step.scene) if viewer.limited and viewer.side else {}
    for event in sight.seen_by(step.events, viewer.side, viewer.friend):
        about = sight.subject_of(event)
        limited = viewer.limited and sides.get(about) != viewer.side
        if isinstance(event, edit_events.RolledByName):
            yield _without_hidden_sheets(event, detail_levels_for(step.scene, seating, viewer))
        elif limited and _is_of_own_boarder(event, step, seating, viewer):
            yield event
        elif not isinstance(event, e.BattleEnded):
            yield from _event_at_detail_level(
                event, seating.of(about).shown if limited else "exact"
            )
    for event in step.events if viewer.ears else ():
        if isinstance(event, edit_events.Whispered) and event.listener in viewer.ears:
            yield event
    if ending:
        yield ending


def events_for(steps: Sequence[Step], seating: Seating, viewer: Viewer) -> Iterator[Event]:
    """Yield all the events of these steps that a viewer may see, from the first."""
    endings = known_endings(steps, viewer)
    for at, step in enumerate(steps):
        yield from step_events_for(step, seating, viewer, endings.get(at))


def _as_bare_dice(rolled: Rolled) -> Rolled:
    """Return a roll without its items, which would name a ship's Conditions and its crew's dots."""
    return evolve(rolled, pool=evolve(rolled.pool, parts=(("dice", rolled.pool.size),)))


def _without_hidden_sheets(event: edit_events.RolledByName, inexact: Container[str]) -> Event:
    """Return a roll from a sheet with only the bare dice of the ships that are not seen exactly."""
    if event.rolled.pool.owner in inexact:
        event = evolve(event, rolled=_as_bare_dice(event.rolled), aspect="")
    if (against := event.against) and against.rolled.pool.owner in inexact:
        event = evolve(event, against=evolve(against, rolled=_as_bare_dice(against.rolled)))
    return event


def _edit_at_detail_level(event: edit_events.Edited, level: str) -> Iterator[Event]:
    """Yield what may be told of a GM's edit of a ship that is not shown exactly."""
    if event.what in _PLAIN_STATS:
        yield event
    elif event.what == "structure" and event.old == 0 < event.new:
        # How much Structure it has stays the GM's secret.
        yield edit_events.Restored(event.ship)
    elif event.what == "condition" and level == "rough":
        old, new = min(event.old, 0), min(event.new, 0)
        if old != new:
            yield evolve(event, old=old, new=new)


def _event_at_detail_level(event: Event, level: str) -> Iterator[Event]:
    """Yield an event as told at its ship's detail level: whole, without figures, or not."""
    if level == "exact" or isinstance(event, _PLAIN_TO_SEE):
        yield event
    elif isinstance(event, edit_events.CrewChanged):
        yield evolve(event, text="")
    elif isinstance(event, edit_events.Edited):
        yield from _edit_at_detail_level(event, level)
    elif isinstance(event, e.Hit):
        through = event.through > 0 if level == "rough" else None
        yield e.Struck(event.ship, event.arc, event.damage, through)
    elif isinstance(event, Rolled) and event.pool.kind in _OPEN_ROLLS:
        yield _as_bare_dice(event)
    elif level == "rough" and isinstance(event, _ROUGHLY_SEEN):
        yield event
