"""The full bridge, signals and systems on the screen: set-up, the panels and the Shipyard."""

import pytest

from bridge.battle import orders as o
from bridge.battle.effects import Effect
from bridge.content import library
from bridge.content.effects import bundled_marks
from bridge.game.game import Game
from tests.helpers.driver import running
from tests.helpers.effects import cutter_with_system
from tests.helpers.games import game_of, go
from tests.helpers.table import blue, red, scenario, ship


def given(game):
    return next(step.answer for step in reversed(game.played) if step.by == "person")


async def name_players(d, *names):
    await d.choose("Stations")
    for name in names:
        await d.type(name)
        await d.press("enter")
    await d.click("Done")


@pytest.mark.parametrize("page", ["New battle", "Episodes"])
@pytest.mark.parametrize(
    ("names", "on"), [(("Ana", "Bo", "Cy"), True), (("Ana", "Bo", "ana"), False)]
)
async def test_three_named_players_turn_the_full_bridge_on(page, names, on):
    async with running() as d:
        await d.choose(page)
        assert "Full bridge" in d.text
        await name_players(d, *names)
        await d.click("Start")
        fights = d.game.episode.scenarios if d.game.episode else [d.game.state]
        assert {fight.rules.full_bridge for fight in fights} == {on}


async def test_it_stays_off_once_it_is_switched_off():
    async with running() as d:
        await d.choose("New battle")
        await name_players(d, "Ana", "Bo", "Cy")
        await d.choose("Full bridge")
        await name_players(d, "Di")
        await d.click("Start")
        assert not d.game.state.rules.full_bridge


async def test_an_overload_names_its_risk():
    game = go(game_of(rules={"full_bridge": True}), "blue", "action")
    async with running(game) as d:
        await d.press("4", "right")
        assert ("risks the Beam" in d.text, "68% risk" in d.text) == (True, True)
        assert "Power to weapons" in d.text
        await d.press("enter")
    assert given(game) == o.Power("blue", "engineering", "weapons", overload=True)


async def test_a_leap_is_aimed_with_the_arrows():
    game = go(game_of(blue(spec=cutter_with_system("short_jump"))), "blue", "action")
    async with running(game) as d:
        await d.press("2", "right")
        assert "to band 5" in d.text
        await d.press("enter")
    assert given(game).bands == 2


async def test_a_signal_at_any_decision():
    game = Game.new(scenario(blue(control="human"), ship("friend", "blue")), 1)
    async with running(game) as d:
        await d.press("o")
        await d.choose("withdraw")
    assert game.state.ships["friend"].recalled


async def test_the_curtain_hides_a_cloaked_ship_from_the_other_crew():
    game = game_of(red(marks=(bundled_marks()["cloaked"],)), red="human")
    go(game, "red", "movement").answer(o.Move("red", "helm", "red", -1))
    async with running(game) as d:
        assert ("look away" in d.text, "· ? ·" in d.text, "░░░" in d.text) == (True, True, False)
        await d.press("enter")
        assert ("· ? ·" in d.text, "░░░" in d.text) == (False, True)


async def test_a_system_is_built_in_the_shipyard():
    async with running() as d:
        await d.choose("Shipyard")
        await d.choose("Meridian")
        await d.choose("Add a system")
        assert "▼ Cloak" in d.text
        await d.choose("Used on")
        await d.choose("an enemy")
        await d.choose("Add an effect")
        await d.choose("missile")
        assert "2 fewer dice for attacks and missile attacks" in d.text
        await d.press("escape", "enter", "escape", "enter", "ctrl+s")
        (system,) = library.load_ship(d.page.draft.path).own_systems.values()
    assert (system.target, system.mark.effects[-1]) == (
        "enemy",
        Effect("dice", -2, ("attack", "missile")),
    )
