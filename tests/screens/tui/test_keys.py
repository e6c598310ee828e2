"""Remapping keys in the settings file, and the page that lists their ids."""

import json
import re
from pathlib import Path

import pytest

from bridge.battle import orders as o
from bridge.screens.tui.kit import keymap, keys
from bridge.storage import settings
from tests.helpers.driver import LARGE, running
from tests.helpers.games import game_of, go


@pytest.fixture
def remap(home):
    def write(entries):
        home.mkdir(parents=True, exist_ok=True)
        (home / "settings.json").write_text(json.dumps({"keys": entries}), "utf-8")

    yield write
    keymap.apply_remapping({})


def test_a_key_that_older_settings_have_taken_stays_theirs():
    keys_in_use, faults = keymap.apply_remapping({"battle.recap": "full_stop"})
    keymap.apply_remapping({})
    assert faults == []
    assert (keys_in_use["battle.recap"], keys_in_use["battle.repeat"]) == ("full_stop", "f9")


def test_the_docs_list_exactly_the_ids_with_their_keys():
    page = (Path(__file__).parents[3] / "docs" / "keys.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z_]+\.[a-z_]+)` \| `(.+?)` \|", page, re.MULTILINE)
    in_code = {(binding.id, binding.key) for screen in keys.SCREENS for binding in screen}
    assert sorted(rows) == sorted(in_code)


async def test_a_remapped_key_acts_and_shows_in_the_bar_the_menu_and_the_panel(remap):
    remap({"battle.courage": "z", "page.log": "f2,#", "game.commit": "f5"})
    game = go(game_of(), "blue", "action")
    async with running(game, LARGE) as d:
        head = game.head
        await d.press("3", "l", "enter", "c")
        assert (d.on, game.head) == ("BattlePage", head)
        assert all(
            words in d.text for words in ("z Spend Courage", "f2 Log", "f2 whole log", "f5 Fire")
        )
        await d.press("#")
        assert d.on == "WholeLog"
        await d.press("escape", "escape")
        assert re.search(r"Log +f2", d.text)
        await d.press("escape", "z")
        await d.click("f5 Fire")
        shot = game.steps[head + 1].answer
        assert (type(shot), shot.boost.costs_courage) == (o.Fire, True)


async def test_remapping_one_use_of_a_key_leaves_its_others(remap):
    remap({"battle.target": "y", "game.undo": "l", "page.log": "u"})
    async with running(go(game_of(), "blue", "movement")) as d:
        await d.press("t")
        assert "blue turns around" in d.text
        await d.press("u")
        assert d.on == "WholeLog"


async def test_lists_and_forms_follow_the_same_ids(remap):
    remap({"list.down": "j", "list.choose": "ctrl+o"})
    async with running() as d:
        await d.press("j", "j", "j", "ctrl+o", "j")
        assert "▸ Start" in d.text


@pytest.mark.parametrize(
    ("entries", "warning"),
    [
        ({"battle.hnit": "z"}, "no key has the id battle.hnit"),
        ({"page.rules": "banana"}, "page.rules needs keys such as"),
        ({"page.rules": ""}, "page.rules needs keys such as"),
        ({"page.rules": ["z"]}, "page.rules needs keys such as"),
        ({"page.rules": "q"}, "page.rules cannot have a key of page.quit"),
        (["page.rules"], "is not used"),
    ],
)
async def test_a_bad_entry_gets_a_warning_and_stays_in_the_file(remap, home, entries, warning):
    remap(entries)
    async with running() as d:
        assert warning in " ".join(d.text.split())
        await d.press("question_mark")
        assert d.on == "Help"
        settings.store(d.app.settings)
    assert json.loads((home / "settings.json").read_text("utf-8"))["keys"] == entries
