"""The GM's award of Courage in a scene that is not a battle (10.3)."""

from collections.abc import Sequence
from typing import get_args

from attrs import evolve

from bridge.battle.edits import Award
from bridge.battle.events import CourageSource
from bridge.battle.rules.courage import points_regained
from bridge.battle.specs import HouseRules
from bridge.battle.state import Battle
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.records import Event
from bridge.scenes.party import Party
from bridge.scenes.stage import CourageAwarded, Stage

from .history import Step
from .progress import Progress


def rules_in_force(steps: Sequence[Step]) -> HouseRules:
    """Return a tour's house rules, or the last battle's, or else the episode's first battle's."""
    progress = steps[-1].progress
    if progress and progress.tour:
        return progress.tour.rules
    for step in reversed(steps):
        if isinstance(step.scene, Battle):
            return step.scene.rules
    if progress is None:
        return HouseRules()
    scenarios = progress.episode.scenarios if progress.episode else []
    return scenarios[0].rules if scenarios else progress.party.memory.rules


def _is_minor(steps: Sequence[Step], party: Party) -> bool:
    """Whether the crew has come to this scene from a minor ship, and will go back to it."""
    progress = steps[-1].progress
    if progress is None or progress.back_to is None:
        return False
    return steps[progress.back_to].state.ships[party.id].minor


def why_not(steps: Sequence[Step], party: Party, edit: Award) -> str | None:
    """Return why an award is refused, or None. `party` is as the scene would leave it now."""
    if not steps[-1].scene.desk or edit.ship != party.id:
        return "in this scene only the GM can do that, and only for the players' crew"
    if edit.officer not in party.living or edit.source not in get_args(CourageSource):
        return "there is no such officer or award"
    if _is_minor(steps, party):
        return "a minor ship has no Courage"
    if party.members[edit.officer].courage >= rules_in_force(steps).courage:
        return "Courage is full"
    return limits.text_problem(edit.text or "-", "the text", limits.PROSE)


def award(steps: Sequence[Step], party: Party, edit: Award) -> tuple[Stage, Progress, list[Event]]:
    """Return the scene, progress and events that follow from an award."""
    if reason := why_not(steps, party, edit):
        raise Refused(reason)
    stage, progress, key = steps[-1].scene.copy(), steps[-1].progress, edit.officer
    assert isinstance(stage, Stage)
    assert progress is not None
    points = points_regained(edit.source, party.members[key].courage, rules_in_force(steps).courage)
    # What the scene has spent is taken off only when it concludes.
    was = progress.party.members[key]
    met = was.nature_met or edit.source == "nature"
    after = progress.party.with_member(key, courage=was.courage + points, nature_met=met)
    stage.courage_awarded(key, points)
    event = CourageAwarded(party.crew.sheets[key].name, edit.source, edit.text, points)
    return stage, evolve(progress, party=after), [event]
