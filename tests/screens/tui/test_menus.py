"""The title screen, set-up and settings."""

import pytest

from bridge.core.seating import Seat
from bridge.storage import settings
from bridge.storage.saves import save_list, writing
from tests.helpers.driver import running
from tests.helpers.games import duel, play, record
from tests.helpers.parties import party_file


async def test_players_names_are_seated_and_remembered():
    async with running() as d:
        await d.choose("New battle")
        await d.choose("Stations")
        for name in ("Sam", "[/] 大和"):
            await d.type(name)
            await d.press("enter")
        await d.press("right", "escape")
    async with running() as d:
        await d.choose("New battle")
        await d.choose("Start")
        expected = Seat("human", {"captain": "Sam", "helm": "[/] 大和"}, ("tactical",))
        assert d.game.seating.of("resolute") == expected


async def test_a_skirmish_of_chosen_ships_with_a_house_rule():
    async with running() as d:
        await d.choose("New battle")
        await d.press("left")
        await d.choose("Add a ship")
        await d.press("enter")
        await d.choose("dreadnought")
        await d.choose("Name")
        await d.type("harrow")
        await d.press("enter")
        assert "already a ship" in d.text
        await d.type(" II")
        await d.press("enter", "escape", "enter")
        await d.choose("House rules")
        await d.press("right", "down", "right", "escape")
        await d.choose("Start")
        battle = d.game.state
        assert [ship.name for ship in battle.present()] == ["Resolute", "Harrow", "harrow II"]
        assert "dreadnought" in battle.present()[2].spec.name
        assert (battle.rules.action_limit, battle.rules.repair_rolls) == (3, 1)


async def test_a_skirmish_needs_two_sides():
    async with running() as d:
        await d.choose("New battle")
        await d.press("left")
        await d.choose("Harrow")
        await d.choose("Remove")
        await d.choose("Start")
        assert "needs ships on two sides" in d.text


async def test_leave_and_continue():
    async with running() as d:
        assert "Continue" not in d.text
        await d.choose("Quick duel")
        await d.press("enter", "enter")
        before = record(d.game)
        await d.press("escape")
        await d.choose("Leave")
        assert "▸ Continue" in d.text
        await d.press("enter")
        assert record(d.game) == before


async def test_the_list_of_games_opens_a_finished_one_and_explains_a_broken_one():
    game = play(duel())
    writing.save_at_home(game)
    game.close()
    (save_list.folder() / "junk.bells").write_text("junk", "utf-8")
    async with running() as d:
        await d.choose("Saved games")
        await d.choose("junk")
        assert "not an Eight Bells save" in " ".join(d.text.replace("│", "").split())
        await d.press("escape")
        await d.choose("Saved games")
        await d.choose("Border Duel")
        assert d.on == "ResultPage"


async def test_settings_last():
    async with running(effects=True) as d:
        await d.choose("Settings")
        await d.press(*["right", "down"] * 4)
    stored, _ = settings.load()
    assert (stored.theme, stored.effects, stored.ascii) == ("light", False, True)
    assert stored.speed == "fast"
    async with running() as d:
        assert (d.app.theme, d.app.ascii_only) == ("light", True)


async def test_a_station_can_be_left_to_its_officer_in_mid_battle():
    async with running(duel()) as d:
        await d.press("enter", "escape")
        await d.choose("Stations of Resolute")
        await d.press("right", "escape")
        assert d.game.prompt.kind != "initiative"


async def test_quitting_with_an_unsaved_ship_warns_once():
    async with running() as d:
        await d.choose("Shipyard")
        await d.press("enter")
        await d.move_to("Structure")
        await d.press("right", "ctrl+q")
        assert "unsaved changes" in d.text
        quits = []
        d.app.exit = lambda: quits.append(True)
        await d.press("ctrl+q")
        assert quits == [True]


@pytest.mark.parametrize("entry", ["Puzzles", "Service record", "Parties", "Shipyard"])
async def test_escape_goes_back_to_the_submenu_and_then_to_the_title(entry):
    async with running() as d:
        await d.choose(entry)
        await d.press("escape")
        assert (d.on, f"▸ {entry}" in d.text) == ("Pick", True)
        await d.press("escape")
        assert d.on == "Title"


async def test_a_game_that_was_begun_from_a_submenu_is_left_for_the_title():
    async with running() as d:
        await d.choose("Second tutorial")
        await d.press("enter", "escape")
        await d.choose("Leave")
        assert d.on == "Title"


async def test_home_and_end_go_to_either_end_of_the_titles_menu():
    async with running() as d:
        await d.press("end")
        assert "▸ Quit" in d.text
        await d.press("home")
        assert "▸ Tutorial" in d.text


async def test_escape_from_a_partys_page_goes_back_to_its_line(home):
    for name in ("first.toml", "second.toml"):
        party_file(home / "parties", name=name)
    async with running() as d:
        await d.choose("Parties")
        await d.choose("second.toml")
        await d.press("escape")
        assert (d.on, d.page.at) == ("Parties", 1)
