"""The GM's edits that are about the party, and not about the scene that it is in."""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle.edit_events import GmOnlyEvent
from bridge.battle.edits import Begin, Edit
from bridge.battle.effects import Mark
from bridge.battle.state import Battle
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.records import Event, record
from bridge.scenes.battles import party_of
from bridge.scenes.party import Party
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import EndScene

from .history import Step
from .progress import Progress


@record("set_lasting")
class SetLasting(Edit):
    """The edit that says which Conditions and marks of the party's ship will last (20.1)."""

    ship: str
    conditions: tuple[str, ...]
    marks: tuple[Mark, ...]


@record("show_previously")
class ShowPreviously(Edit):
    """The edit that puts the party's recap before the players, or takes it away again."""

    shown: bool


@record("lasting_set")
class LastingSet(GmOnlyEvent):
    """The GM said that these, by name, will last on the ship with this name."""

    name: str
    lasting: tuple[str, ...]


@record("previously_shown")
class PreviouslyShown(Event):
    """The GM showed the players the party's recap. With no lines, it was taken away."""

    lines: tuple[str, ...]


def _party_for(step: Step, ship: str) -> Party:
    """Return the game's party or, in a battle that has none yet, one made of this ship."""
    if step.progress and step.progress.party.id == ship:
        return step.progress.party
    if step.progress or not isinstance(step.scene, Battle) or ship not in step.scene.ships:
        raise Refused("only the party's ship lasts from game to game")
    return party_of(step.scene.ships[ship])


def apply(
    step: Step, edit: SetLasting | ShowPreviously
) -> tuple[Scene, Progress | None, list[Event]]:
    """Return the scene, progress and events that follow from one of these edits."""
    scene, progress = step.scene.copy(), step.progress
    if not scene.desk:
        raise Refused("edits can be made only at the GM's desk")
    if isinstance(edit, ShowPreviously):
        if not (progress and (lines := progress.party.memory.previously)):
            raise Refused("this party has no recap")
        return scene, progress, [PreviouslyShown(lines if edit.shown else ())]
    party = evolve(_party_for(step, edit.ship), conditions=edit.conditions, marks=edit.marks)
    if not {*edit.conditions} <= {*evolve(party.ship_class, idle=False).systems}:
        raise Refused("there is no such system")
    if len(edit.marks) > limits.MARKS:
        raise Refused(f"a ship has at most {limits.MARKS} named effects")
    progress = evolve(progress, party=party) if progress else Progress(party)
    return scene, progress, [LastingSet(party.name, tuple(party.lasting_names))]


def is_previously_shown(steps: Sequence[Step]) -> bool:
    """Whether the recap is before the players. It stays through edits, until play goes on."""
    for step in reversed(steps):
        if isinstance(step.answer, ShowPreviously):
            return step.answer.shown
        if isinstance(step.answer, Begin | EndScene) or not isinstance(step.answer, Edit):
            return False
    return False
