"""The index of the kinds of scene."""

from typing import Any

from bridge.scenes import check, story
from bridge.scenes.away import mission
from bridge.scenes.battles import BattleRules
from bridge.scenes.parley import rules as parley
from bridge.scenes.protocol import Scene, SceneRules
from bridge.scenes.quoits import rules as quoits
from bridge.scenes.stage import StageRules
from bridge.tour import menu

_RULES: tuple[SceneRules[Any], ...] = (
    BattleRules(),
    StageRules(parley.Parley, parley.start),
    StageRules(mission.AwayMission, mission.start),
    StageRules(quoits.Quoits, quoits.start),
    StageRules(check.CheckStage, check.start),
    StageRules(story.Story, story.start_story, has_dice=False),
    StageRules(story.Dock, story.start_dock, has_dice=False),
    StageRules(story.Ending, story.start_ending, has_dice=False),
    StageRules(menu.TourMenu, menu.start, has_dice=False),
)
KINDS: dict[str, SceneRules[Any]] = {rules.state.KIND: rules for rules in _RULES}


def rules_of(scene: Scene) -> SceneRules[Any]:
    """The rules for this kind of scene."""
    return KINDS[scene.KIND]
