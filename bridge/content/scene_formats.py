"""What reading and writing any kind of scene involves, and the formats of the simplest kinds."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import frozen

from bridge.core import limits
from bridge.core.records import SceneDetail
from bridge.core.terms import RESULTS
from bridge.scenes.episode import SceneChange
from bridge.scenes.story import DONE, GO_ON, DockScene, EndingScene, StoryScene

from .lines_and_pictures import read_picture
from .ship_entries import Lookup
from .table import Table, normalize_key

_MOST_CHOICES = 9


class EpisodeContext(NamedTuple):
    """What a scene's reader may need of its episode: the ship's name and side, and other files."""

    ship_name: str
    side: str
    lookup: Lookup


class SceneFormat(ABC):
    """How one kind of scene is written in an episode's file."""

    # The outcomes that `next` may tell apart from those that it must.
    finer: tuple[str, ...]

    @abstractmethod
    def read_scene(self, table: Table, episode: EpisodeContext) -> tuple[SceneDetail, str]:
        """Read this kind's own keys. Returns its setup, and a text for a scene that has none."""

    @abstractmethod
    def scene_data(self, detail: Any) -> dict[str, Any]:
        """Return the keys that `read_scene` would read this setup from."""

    @abstractmethod
    def needed_outcomes(self, detail: Any) -> tuple[str, ...]:
        """Return the outcomes that the scene's `next` must lead somewhere."""

    def finer_outcomes(self, detail: Any) -> tuple[str, ...]:
        """Return the outcomes that this scene's `next` may tell apart from those that it must."""
        return self.finer

    def read_picture(self, table: Table) -> str:
        """Read the scene's `picture`."""
        return read_picture(table)

    def read_change(
        self, table: Table, change: SceneChange, detail: SceneDetail, episode: EpisodeContext
    ) -> SceneChange:
        """Add this kind's own keys to a change that an earlier outcome makes to the scene."""
        return change


@frozen
class StageFormat(SceneFormat):
    """The format of a kind of scene that needs nothing but its own keys: a reader and a writer."""

    read: Callable[[Table], SceneDetail]
    data: Callable[[Any], dict[str, Any]]
    outcomes: Callable[[Any], tuple[str, ...]] = lambda _: ("won", "lost")
    finer: tuple[str, ...] = ()

    def read_scene(self, table: Table, episode: EpisodeContext) -> tuple[SceneDetail, str]:
        return self.read(table), ""

    def scene_data(self, detail: Any) -> dict[str, Any]:
        return self.data(detail)

    def needed_outcomes(self, detail: Any) -> tuple[str, ...]:
        return self.outcomes(detail)


def _story(table: Table) -> StoryScene:
    """Read a story scene's choices. With none, it has one that goes on."""
    choices: dict[str, str] = {}
    for entry in table.tables("choices", _MOST_CHOICES):
        key = normalize_key(entry.text("id"))
        if key in choices:
            entry.complain("id", f'there is already a choice called "{key}"')
        choices[key] = entry.text("text", limit=2 * limits.NAME)
        entry.finish()
    return StoryScene(choices or {DONE: GO_ON})


STORY = StageFormat(
    _story,
    lambda story: {"choices": [{"id": k, "text": text} for k, text in story.choices.items()]},
    lambda story: tuple(story.choices),
)
DOCK = StageFormat(lambda _: DockScene(), lambda _: {}, lambda _: (DONE,))
ENDING = StageFormat(
    lambda table: EndingScene(table.term("result", RESULTS, "won")),
    lambda ending: {"result": ending.result},
    lambda _: (),
)
