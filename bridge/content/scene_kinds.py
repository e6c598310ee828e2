"""How each kind of scene but the battle is written in an episode's file."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle.rules.advancement import skill_name, why_not_a_skill
from bridge.battle.rules.named_rolls import SheetRoll
from bridge.core import limits
from bridge.core.dice import AGAIN, AGAINS
from bridge.core.records import SceneDetail
from bridge.core.terms import ATTRIBUTES, HELPED_ROLLS, SKILLS, STATIONS, TRAIT_NAMES
from bridge.scenes import check
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.parley.scene import FINER
from bridge.scenes.story import DONE, RESULTS, DockScene, EndingScene, StoryScene

from .away import away_data, quoits_data, read_away, read_quoits
from .crews import STATION_ALIASES
from .parleys import parley_data, read_parley
from .table import Table, fields, normalize_key, without_empty

_MOST_CHOICES, _MOST_MODIFIER = 9, 20


class SceneFormat(NamedTuple):
    """The reader and writer of one kind of scene's own keys, and that kind's outcomes."""

    read: Callable[[Table], SceneDetail]
    data: Callable[[Any], dict[str, Any]]
    # The outcomes that `next` must lead somewhere.
    outcomes: Callable[[Any], tuple[str, ...]] = lambda _: ("won", "lost")
    # Those that it may also tell apart from them.
    finer: tuple[str, ...] = ()


def _story(table: Table) -> StoryScene:
    """Read a story scene's choices. With none, it has one that goes on."""
    choices: dict[str, str] = {}
    for entry in table.tables("choices", _MOST_CHOICES):
        key = normalize_key(entry.text("id"))
        if key in choices:
            entry.complain("id", f'there is already a choice called "{key}"')
        choices[key] = entry.text("text", limit=2 * limits.NAME)
        entry.finish()
    return StoryScene(choices or {DONE: "Go on."})


def _check(table: Table) -> check.CheckScene:
    """Read a check's keys from its scene."""
    attribute = table.choice("attribute", ATTRIBUTES)
    if table.has("other_skill"):
        table.forbid("skill", "cannot be given with `other_skill`")
        skill = skill_name(table.text("other_skill"))
        if skill and (problem := why_not_a_skill(skill)):
            table.complain("other_skill", problem)
    else:
        skill = table.choice("skill", (*SKILLS, *ATTRIBUTES))
    called = SheetRoll(
        (attribute, skill),
        table.number("modifier", -_MOST_MODIFIER, _MOST_MODIFIER, 0),
        table.text("specialty", ""),
        table.number("again", min(AGAINS), AGAIN, AGAIN),
        table.flag("rote"),
    )
    officer = table.choice("officer", STATIONS, "", STATION_ALIASES)
    return check.CheckScene(called, officer, table.term("aspects", HELPED_ROLLS, "other"))


def _check_data(scene: check.CheckScene) -> dict[str, Any]:
    """Return a check as a file's data."""
    attribute, skill = scene.called.traits
    return {
        "attribute": attribute,
        "skill" if skill in TRAIT_NAMES else "other_skill": skill,
        **without_empty(fields(scene.called, "modifier", "specialty", "again", "rote")),
        **without_empty(fields(scene, "officer", "aspects")),
    }


FORMATS = {
    "check": SceneFormat(
        _check, _check_data, lambda _: (check.SUCCESS, check.FAILURE), (check.EXCEPTIONAL,)
    ),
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
