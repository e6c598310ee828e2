"""An episode as its file describes it."""

from collections.abc import Callable
from typing import Literal

from attrs import evolve, field, frozen

from bridge.battle.scenario import Scenario
from bridge.battle.specs import Crew, ShipClass
from bridge.core.records import SceneDetail, record
from bridge.core.terms import Control

# The side, and the seat, of whoever opposes the crew outside a battle.
OPPOSITION = "opposition"
OPPOSITION_SEAT = "~opposition"
ANY_OUTCOME = "*"


@frozen
class SceneChange:
    """How an earlier outcome, written "scene.outcome" in `after`, alters a scene's setup."""

    after: str
    text: str = ""
    # The rest is for a battle's ship of this name.
    ship: str = ""
    absent: bool = False
    revealed: bool = False
    morale: int | None = None
    structure: int | None = None
    band: int | None = None


@record("battle_scene")
class BattleScene(SceneDetail):
    """The setup of a battle in an episode. Its first ship stands in for the episode's own."""

    scenario: Scenario


@frozen
class SceneSpec:
    """One scene as it is set up: its kind, its text, its own data, and where each outcome leads."""

    id: str
    kind: str
    title: str
    detail: SceneDetail
    text: str = ""
    # The next scene's id, by outcome.
    next: dict[str, str] = field(factory=dict)
    changes: tuple[SceneChange, ...] = ()
    # A bundled picture's name, or the rows of one.
    picture: str = ""


@frozen
class Episode:
    """A ship, its crew and the scenes that they play, starting with the first."""

    title: str
    briefing: str
    ship_name: str
    ship_class: ShipClass
    crew: Crew
    scenes: tuple[SceneSpec, ...]
    side: str = "blue"
    # Who plays the crew; and who their opposition outside battles, if not the AI or the GM.
    control: Control = "human"
    opposition: Literal[Control, ""] = ""
    class_ref: str = ""
    crew_ref: str = ""

    def scene(self, key: str) -> SceneSpec:
        """Return the scene with this id."""
        return next(scene for scene in self.scenes if scene.id == key)

    @property
    def scenarios(self) -> list[Scenario]:
        """The scenarios of all the episode's battles."""
        return [s.detail.scenario for s in self.scenes if isinstance(s.detail, BattleScene)]

    @property
    def sides(self) -> tuple[str, ...]:
        """Every side that appears in any scene, the crew's first."""
        fighting = (side for scenario in self.scenarios for side in scenario.sides)
        return tuple(dict.fromkeys((self.side, *fighting, OPPOSITION)))

    def with_scenarios(self, change: Callable[[Scenario], Scenario]) -> "Episode":
        """Return the episode with a function applied to each battle's scenario."""
        scenes = [
            evolve(scene, detail=BattleScene(change(scene.detail.scenario)))
            if isinstance(scene.detail, BattleScene)
            else scene
            for scene in self.scenes
        ]
        return evolve(self, scenes=tuple(scenes))
