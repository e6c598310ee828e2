"""The table of the kinds of scene. Files, games, saves and hosts all learn of a kind from here.

This is the lowest layer that needs the table. A kind's parts that lie in higher layers are
therefore given by name, as "module:attribute", and the layer that they belong to imports them when
it first wants them. Nothing here does, so a bot's game loads no presenter.
"""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from bridge.core.records import Answer
from bridge.core.seeded import Stream
from bridge.scenes import check, story
from bridge.scenes.away import ai as away_ai
from bridge.scenes.away import mission
from bridge.scenes.battles import BattleRules
from bridge.scenes.parley import ai as parley_ai
from bridge.scenes.parley import rules as parley
from bridge.scenes.protocol import Scene, SceneRules
from bridge.scenes.quoits import rules as quoits
from bridge.scenes.stage import StageRules, first_legal_order
from bridge.tour import menu

from . import scene_formats
from .away import quoits_data, read_quoits
from .battle_scenes import BattleFormat
from .scene_formats import SceneFormat, StageFormat
from .side_scenes import SIDE_SCENES

# Picks the AI's order from a scene alone, with seeded randomness.
Chooser = Callable[[Any, Stream], Answer]


@frozen(kw_only=True)
class SceneKind:
    """One kind of scene, with its rules, file format, AI, presenter and narration."""

    rules: SceneRules[Any]
    # None if the game makes these scenes itself, and no episode's file can have one.
    file_format: SceneFormat | None
    # A function, or the name of a `SceneAI` class if it must know more than the scene.
    ai: Chooser | str = first_legal_order
    # The name of its `Presenter` class.
    presenter: str
    # The names of the modules that have the words for its own events.
    narration: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What files and saves call this kind, such as "parley"."""
        name: str = self.rules.state.KIND
        return name


def _side_format(name: str) -> StageFormat:
    """Return an episode's format for a kind of scene that can also interrupt a battle."""
    keys = SIDE_SCENES[name]
    return StageFormat(keys.read, keys.data, lambda _: keys.outcomes, keys.finer)


_TABLE = (
    SceneKind(
        rules=BattleRules(),
        file_format=BattleFormat(),
        ai="bridge.game.program:BattleAI",
        presenter="bridge.present.scenes.battle:BattleScenePresenter",
        narration=(
            "bridge.present.narration.battle",
            "bridge.present.narration.full_bridge",
            "bridge.present.narration.triggers",
        ),
    ),
    SceneKind(
        rules=StageRules(check.CheckStage, check.start),
        file_format=_side_format("check"),
        ai=check.choose,
        presenter="bridge.present.scenes.check:CheckPresenter",
    ),
    SceneKind(
        rules=StageRules(parley.Parley, parley.start),
        file_format=_side_format("parley"),
        ai=parley_ai.choose,
        presenter="bridge.present.scenes.parley:ParleyPresenter",
        narration=("bridge.present.narration.parley",),
    ),
    SceneKind(
        rules=StageRules(mission.AwayMission, mission.start),
        file_format=_side_format("away"),
        ai=away_ai.choose,
        presenter="bridge.present.scenes.away:AwayPresenter",
        narration=("bridge.present.narration.away",),
    ),
    SceneKind(
        rules=StageRules(quoits.Quoits, quoits.start),
        file_format=StageFormat(read_quoits, quoits_data),
        ai=quoits.choose,
        presenter="bridge.present.scenes.quoits:QuoitsPresenter",
        narration=("bridge.present.narration.quoits",),
    ),
    SceneKind(
        rules=StageRules(story.Story, story.start_story, has_dice=False),
        file_format=scene_formats.STORY,
        ai="bridge.game.program:StoryAI",
        presenter="bridge.present.scenes.story:StoryPresenter",
    ),
    SceneKind(
        rules=StageRules(story.Dock, story.start_dock, has_dice=False),
        file_format=scene_formats.DOCK,
        presenter="bridge.present.scenes.story:DockPresenter",
    ),
    SceneKind(
        rules=StageRules(story.Ending, story.start_ending, has_dice=False),
        file_format=scene_formats.ENDING,
        presenter="bridge.present.scenes.story:EndingPresenter",
    ),
    SceneKind(
        rules=StageRules(menu.TourMenu, menu.start, has_dice=False),
        file_format=None,
        ai="bridge.game.program:TourAI",
        presenter="bridge.present.scenes.tour:TourPresenter",
    ),
)
KINDS = {kind.name: kind for kind in _TABLE}


def rules_of(scene: Scene) -> SceneRules[Any]:
    """Return the rules for this scene's kind."""
    return KINDS[scene.KIND].rules


def file_formats() -> dict[str, SceneFormat]:
    """Return the format of each kind that an episode's file can have, by the kind's name."""
    return {name: kind.file_format for name, kind in KINDS.items() if kind.file_format}


def stage_format(name: str) -> StageFormat:
    """Return the reader and the writer of a kind that can be read outside an episode."""
    found = KINDS[name].file_format
    assert isinstance(found, StageFormat)
    return found
