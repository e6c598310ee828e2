"""How each kind of scene but the battle is written in an episode's file."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.core import limits
from bridge.core.records import Detail
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.parley.scene import FINER
from bridge.scenes.story import DONE, RESULTS, DockScene, EndingScene, StoryScene

from .away import away_data, quoits_data, read_away, read_quoits
from .parleys import parley_data, read_parley
from .table import Table, word

_MOST_CHOICES = 9


class SceneFormat(NamedTuple):
    """The reader and writer of one kind of scene's own keys, and that kind's outcomes."""

    read: Callable[[Table], Detail]
    data: Callable[[Any], dict[str, Any]]
    # The outcomes that `next` must lead somewhere.
    outcomes: Callable[[Any], tuple[str, ...]] = lambda _: ("won", "lost")
    # Those that it may also tell apart from them.
    finer: tuple[str, ...] = ()


def _story(table: Table) -> StoryScene:
    choices: dict[str, str] = {}
    for entry in table.tables("choices", _MOST_CHOICES):
        key = word(entry.text("id"))
        if key in choices:
            entry.complain("id", f'there is already a choice called "{key}"')
        choices[key] = entry.text("text", limit=2 * limits.NAME)
        entry.finish()
    return StoryScene(choices or {DONE: "Go on."})


FORMATS = {
    "parley": SceneFormat(read_parley, parley_data, finer=tuple(FINER)),
    "away": SceneFormat(read_away, away_data, finer=(WITHDREW,)),
    "quoits": SceneFormat(read_quoits, quoits_data),
    "story": SceneFormat(
        _story,
        lambda story: {"choices": [{"id": k, "text": text} for k, text in story.choices.items()]},
        lambda story: tuple(story.choices),
    ),
    "dock": SceneFormat(lambda _: DockScene(), lambda _: {}, lambda _: (DONE,)),
    "ending": SceneFormat(
        lambda table: EndingScene(table.term("result", RESULTS, "won")),
        lambda ending: {"result": ending.result},
        lambda _: (),
    ),
}
