"""`eightbells check` on a file of the GM's stunts."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import tomlkit

from bridge.content import library, stunts

ROOT = Path(__file__).parents[2]
EXAMPLE = re.search(r"```toml\n(\[\[stunts.*?)```", (ROOT / "docs/gm.md").read_text("utf-8"), re.S)[
    1
]


def test_the_manuals_stunt_is_understood(eightbells, tmp_path):
    (tmp_path / "mine.toml").write_text(EXAMPLE, "utf-8")
    assert eightbells("check", "mine.toml").out.startswith("mine.toml: ok, stunts: 1.")
    assert json.loads(eightbells("check", "--json", "mine.toml").out) == [tomllib.loads(EXAMPLE)]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("maneuvers", "manuevers", "did you mean `maneuvers`?"),
        ("fail =", "fails =", "did you mean `fail`?"),
        ("[[stunts]]", "[[stunt]]", "did you mean `stunts`?"),
        ("-2", '"lots"', "must be a whole number"),
    ],
)
def test_a_mistake_is_named(eightbells, right, wrong, cause):
    stunts.path().write_text(EXAMPLE.replace(right, wrong), "utf-8")
    done = eightbells("check", stunts.path())
    assert (done.status, cause in done.err) == (2, True)


def test_whatever_a_bundled_trigger_does_passes_as_a_stunt(tmp_path):
    files = (
        tomllib.loads(each.read_text("utf-8")) for each in library.bundled("scenario").values()
    )
    triggers = [each for file in files for each in file.get("triggers", ())]
    entries = [{"name": "Try", "roll": "wits + science", "do": each["do"]} for each in triggers]
    (path := tmp_path / "mine.toml").write_text(tomlkit.dumps({"stunts": entries}), "utf-8")
    assert len(stunts.read_without_a_battle(path)) == len(triggers) > 20


def test_a_scenario_may_be_called_stunts(eightbells, tmp_path):
    (tmp_path / "stunts.toml").write_bytes(library.bundled("scenario")["duel"].read_bytes())
    assert "the scenario" in eightbells("check", "stunts.toml").out
