"""Away missions, quoits and [officers.away] in files."""

import pytest

from bridge.content import library
from bridge.content.scene_kinds import stage_format
from bridge.core.errors import ContentError
from tests.helpers.away_missions import CULTIST, POST, TASK, detail, mission

PROFILE = """[officers.away]
class = "Warrior"
background = "navy brat"
level = 3
volley = "D10 + 1"
skills = { perception = 2 }
"""


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        (
            "away",
            {"foes": [{"foe": "war-beast"}, POST | {"armour_class": 0}], "task": TASK, "ambush": 6},
        ),
        ("quoits", {"player": "helm", "rival": "comms", "target": 40}),
    ],
)
def test_a_scene_reads_back_from_its_canonical_keys(kind, keys):
    scene = detail(kind, **keys)
    assert detail(kind, **stage_format(kind).data(scene)) == scene


def test_a_profile_reads_back_from_its_canonical_keys():
    written = library.canonical_data(mission(crew=PROFILE).crew)["officers"][-1]["away"]
    assert written == {
        "class": "warrior",
        "background": "navy_brat",
        "skills": {"perception": 2},
        "level": 3,
        "volley": "1d10+1",
    }


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("away", {}, "foes: needs 1 to 8 foes"),
        ("away", {"foes": [CULTIST | {"count": 5}] * 2}, "not 10"),
        ("away", {"foes": [{"foe": "relic-cultst"}]}, "did you mean `relic-cultist`"),
        ("away", {"foes": [POST | {"attacks": "1d7"}]}, "attacks: must be dice"),
        ("away", {"foes": [POST | {"attacks": []}]}, "attacks: needs at least one"),
        ("away", {"foes": [POST | {"hug": 3}]}, "hug: must be dice"),
        ("away", {"foes": [POST], "ambush": 14}, "ambush: must be a whole number from 6 to 13"),
        ("quoits", {"player": "helm", "rival": "helm"}, "rival: must be another officer"),
    ],
)
def test_a_mistake_is_named(kind, keys, message):
    with pytest.raises(ContentError, match=message):
        detail(kind, **keys)
