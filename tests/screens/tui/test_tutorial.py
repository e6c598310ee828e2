"""The tutorial, played with just the keys that the coach names."""

import pytest

from bridge.battle import events as e
from bridge.content.library import load_scenario
from bridge.host.tutorial.basics import TUTORIAL
from bridge.storage import service_record
from tests.helpers.driver import running

KEYS = {
    "Trading": ("right", "right", "right", "enter"),
    "Range and facing": ("right", "right", "down", "t", "enter"),
    "Rocked": ("c", "enter"),
    "Repairs": ("enter",),
    "Called shots": (*["right"] * 5, "enter"),
    "Courage": ("c", "enter"),
    "Speeches": ("s", "enter"),
    "Ending the turn": ("e",),
    "Speech dice": ("r", "enter"),
    "Courage on Initiative": (*["right"] * 5, "c", "enter"),
}


async def take(d, titles):
    for title in titles:
        assert title in d.text
        await d.press("enter")
        assert "Coach" in d.text
        await d.press(*KEYS[title])


async def test_the_tutorial_is_offered_on_first_start_and_can_be_finished():
    async with running() as d:
        assert "▸ Tutorial" in d.text
        await d.press("enter")
        await take(d, [lesson.title for lesson in TUTORIAL.lessons])
        assert "On your own" in d.text
        while d.on != "ResultPage":
            await d.press("y" if d.on == "Confirm" else "enter")
        assert "Next, try the Quick duel" in d.text
        await d.press("enter")
        assert d.game.title == load_scenario("duel").title
    assert service_record.battle_results() == {}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled(3)
async def test_the_loaded_dice_show_everything_whatever_the_seed(seed):
    game = TUTORIAL.new_game()
    game.seed = seed
    async with running(game) as d:
        await take(d, list(KEYS)[:5])
        fell = [(x.ship, x.officer) for x in game.events() if isinstance(x, e.Fell)]
        assert fell[0] == ("resolute", "science")
        assert [ship.conditions for ship in game.state.present()] == [{}, {"engines": 0}]


async def test_the_coach_waits_for_the_lesson_and_picks_up_after_a_break():
    async with running() as d:
        await d.press("enter", "enter", "enter")
        assert ("Not yet" in d.text, d.game.head) == (True, 0)
        await d.press(*KEYS["Trading"], "enter", "escape")
        await d.choose("Leave")
        await d.choose("Continue")
        assert "Range and facing" in d.text


FULL_BRIDGE_KEYS = {
    "The full bridge": ("right", "right", "enter"),
    "Terrain": ("down", "left", "enter"),
    "Science": ("down", "enter"),
    "Engineering": ("down", "down", "down", "enter"),
    "Comms": ("down", "down", "right", "enter"),
    "The helm": ("down", "enter"),
    "Your shot": ("enter",),
    "Their shots": ("e",),
}


async def test_the_second_tutorial_shows_what_it_promises():
    async with running() as d:
        await d.choose("Second tutorial")
        for title, keys in FULL_BRIDGE_KEYS.items():
            assert title in d.text
            await d.press("enter", *keys)
            assert "Not yet" not in d.text, title
        assert "On your own" in d.text
        events = list(d.game.events())
        shots = [x.weapon for x in events if isinstance(x, e.Fired) and x.ship == "sparrow"]
        helped = [type(x) for x in events if isinstance(x, e.Soaked | e.Spared)]
        assert (shots, helped) == ([1, 1], [e.Soaked, e.Spared])


async def test_an_order_that_cannot_be_given_is_answered_with_the_lessons_task():
    async with running(TUTORIAL.new_game()) as d:
        await take(d, list(KEYS)[:2])
        await d.press("enter", "enter")
        assert "Dr. Sato is prone. Press c to choose Stand up, then Enter." in d.text
