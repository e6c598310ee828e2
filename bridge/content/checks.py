"""Reading and writing a check's keys in a scene's table."""

from typing import Any

from bridge.battle.rules.advancement import skill_name, why_not_a_skill
from bridge.battle.rules.named_rolls import SheetRoll
from bridge.core.dice import AGAIN, AGAINS
from bridge.core.terms import ATTRIBUTES, HELPED_ROLLS, SKILLS, STATIONS, TRAIT_NAMES
from bridge.scenes import check

from .crews import STATION_ALIASES
from .table import Table, fields, without_empty

_MOST_MODIFIER = 20


def read_check(table: Table) -> check.CheckScene:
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


def check_data(scene: check.CheckScene) -> dict[str, Any]:
    """Return a check as a file's data."""
    attribute, skill = scene.called.traits
    return {
        "attribute": attribute,
        "skill" if skill in TRAIT_NAMES else "other_skill": skill,
        **without_empty(fields(scene.called, "modifier", "specialty", "again", "rote")),
        **without_empty(fields(scene, "officer", "aspects")),
    }
