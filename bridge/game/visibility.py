"""Who may see what. Snapshots, logs and exports all get their scenes and events from here."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from bridge.battle import edits
from bridge.battle import events as e
from bridge.battle.rules import sight
from bridge.battle.rules.secrets import held_back
from bridge.battle.state import Battle
from bridge.core.dice import Rolled
from bridge.core.records import EVERYONE, GM, Event
from bridge.core.seating import Seating
from bridge.core.terms import Shown
from bridge.scenes.protocol import Scene

from .history import Step
from .kinds import rules_of

# What anyone can see a ship do, and what a rough reading adds to that.
_PLAIN_TO_SEE = (
    *(e.ShipEntered, e.PhaseBegan, e.Moved, e.Turned, e.Spooled, e.Fired, e.Missed),
    *(e.Hailed, e.ShipOut, edits.Renamed, edits.Vanished),
    *(e.Cloaked, e.Sighted, e.SystemUsed, edits.Joined),
)
_ROUGHLY_SEEN = (
    *(e.ConditionBegan, e.ConditionCleared, e.Rocked, e.Boarded),
    *(e.MarkBegan, e.MarkEnded, e.Soaked, e.Spared, e.ActionLost, e.Attempted),
)
_OPEN_ROLLS = ("initiative", "rolloff", "attack", "hail", "resist")


@frozen
class Viewer:
    """A side, the GM, or EVERYONE. A `veiled` one sees of each ship only what the GM shows."""

    side: str = EVERYONE
    veiled: bool = False
    # For EVERYONE: the players' one side, whose cloaked ships they do not lose sight of.
    friend: str = ""


THE_GM = Viewer(GM)
DISPLAY = Viewer(EVERYONE, veiled=True)


def onlooker(human_sides: Sequence[str], *, veiled: bool = True) -> Viewer:
    """The players' display, and their copy of an export."""
    return Viewer(EVERYONE, veiled, human_sides[0] if len(human_sides) == 1 else "")


def veils(scene: Scene, seating: Seating, viewer: Viewer) -> dict[str, Shown]:
    """The ships that the viewer sees as "rough" or as "nothing"."""
    sides = rules_of(scene).seats(scene) if viewer.veiled else {}
    shown = {key: seating.of(key).shown for key, side in sides.items() if side != viewer.side}
    return {key: level for key, level in shown.items() if level != "exact"}


def scene_for(scene: Scene, seating: Seating, viewer: Viewer) -> Any:
    """A scene of the same kind, with stand-ins for the figures of a veiled ship."""
    return rules_of(scene).view(scene, viewer.friend or viewer.side, veils(scene, seating, viewer))


def is_held_back(scene: Scene, viewer: Viewer = DISPLAY) -> bool:
    """A battle has ended with a ship still hidden, and the GM has yet to say that it is over."""
    return viewer != THE_GM and isinstance(scene, Battle) and bool(held_back(scene))


def events_for(steps: Iterable[Step], seating: Seating, viewer: Viewer) -> Iterator[Event]:
    for step in steps:
        # Only a side's own ships escape their veils, and finding those decodes the step's state.
        sides = rules_of(step.scene).seats(step.scene) if viewer.veiled and viewer.side else {}
        for event in sight.seen_by(step.events, viewer.side, viewer.friend):
            about = sight.about(event)
            veiled = viewer.veiled and sides.get(about) != viewer.side
            if not (isinstance(event, e.BattleEnded) and is_held_back(step.scene, viewer)):
                yield from _as_shown(event, seating.of(about).shown if veiled else "exact")


def _as_shown(event: Event, level: str) -> Iterator[Event]:
    if level == "exact" or isinstance(event, _PLAIN_TO_SEE):
        yield event
    elif isinstance(event, e.Hit):
        through = event.through > 0 if level == "rough" else None
        yield e.Struck(event.ship, event.arc, event.damage, through)
    elif isinstance(event, Rolled) and event.pool.kind in _OPEN_ROLLS:
        # Its items would name the ship's Conditions and its crew's dots.
        yield evolve(event, pool=evolve(event.pool, parts=(("dice", event.pool.size),)))
    elif level == "rough" and isinstance(event, _ROUGHLY_SEEN):
        yield event
