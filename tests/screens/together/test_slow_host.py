"""A guest's terminal while a real host on loopback is slow to answer."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

import pytest

from bridge.battle import orders as o
from bridge.core.terms import STATIONS
from bridge.screens.together import remote
from bridge.screens.together.devices.terminal import Terminal
from bridge.screens.together.remote import Remote
from bridge.screens.tui.app import EightBells
from tests.helpers.desks import begun
from tests.helpers.driver import LARGE, SMALL, Driver, key_event
from tests.helpers.games import duel, game_of, go
from tests.helpers.hosts import run
from tests.helpers.rooms import serving, until

WAITING = "Waiting for the host to answer"


class Answers:
    """Holds back the host's answers to some kinds of call, and lists the calls that it has had."""

    def __init__(self):
        self.held, self.calls = set(), []

    def hold(self, *calls):
        self.held = {*calls}

    def release(self):
        self.held = set()


@pytest.fixture
def answers(monkeypatch):
    answers, take = Answers(), Terminal.take

    async def slowly(device, message):
        answers.calls.append(message["call"])
        while message["call"] in answers.held:
            await asyncio.sleep(0.005)
        return await take(device, message)

    monkeypatch.setattr(Terminal, "take", slowly)
    return answers


class Guest(Driver):
    def send_keys(self, *keys):
        """Press keys without waiting for them to be carried out."""
        for key in keys:
            self.app.post_message(key_event(key))

    async def sees(self, words):
        await until(lambda: words in " ".join(self.text.replace("│", " ").split()))


@asynccontextmanager
async def guest_at(game, answers, *stations, friend=()):
    with serving(game) as server:
        app = EightBells(Remote(server.url, "Sam", stations))
        app.settings.effects = False
        if friend:
            server.room.admit("Jo", "", friend)
        server.room.begin()
        try:
            async with app.run_test(size=SMALL) as pilot:
                guest = Guest(pilot)
                guest.room = server.room
                yield guest
        finally:
            app.leave_game()
            answers.release()


def acting():
    return go(game_of(), "blue", "action")


def given(game, kind):
    return [step.answer for step in game.steps if isinstance(step.answer, kind)]


async def test_the_screen_says_that_it_waits_and_goes_on_drawing(answers):
    async with guest_at(acting(), answers, "tactical") as sam:
        await sam.sees("enter Fire")
        answers.hold("offer")
        aim = f"‹ {sam.page.order_panel.offer.choice('aim').option.label} ›"
        sam.send_keys("right")
        await sam.sees(WAITING)
        await sam.pilot.resize_terminal(*LARGE)
        await sam.sees("╭ Log")
        assert (WAITING in sam.text, aim in sam.text) == (True, True)
        answers.release()
        await sam.settle()
        assert (WAITING in sam.text, aim in sam.text) == (False, False)


async def test_keys_that_are_typed_ahead_keep_their_order(answers):
    async with guest_at(game := go(game_of(), "blue", "movement"), answers, "helm") as sam:
        await sam.sees("enter Hold")
        answers.hold("offer")
        sam.send_keys("right", "backspace", "down", "t", "up", "left")
        await sam.sees(WAITING)
        answers.release()
        await sam.settle()
        await sam.press("enter")
    steered = [x for x in given(game, o.Move | o.Turn) if x.ship == "blue"]
    assert steered == [o.Turn("blue", "helm", "red"), o.Move("blue", "helm", "blue", -1)]


async def test_no_order_is_given_by_a_key_that_came_before_its_odds(answers):
    async with guest_at(game := acting(), answers, "tactical") as sam:
        await sam.sees("enter Fire")
        answers.hold("offer")
        sam.send_keys("right", "enter")
        await sam.sees(WAITING)
        answers.release()
        await sam.settle()
        assert (given(game, o.Fire), "press it again" in sam.text) == ([], True)
        shown = sam.page.order_panel.offer.order
        await sam.press("enter")
        assert given(game, o.Fire) == [shown]


async def test_keys_that_need_no_answer_are_not_held_up(answers):
    async with guest_at(game := acting(), answers, "tactical") as sam:
        await sam.sees("enter Fire")
        await sam.press("down", "up")
        await sam.send(*map(key_event, ("down", "up", "enter")))
        assert len(given(game, o.Fire)) == 1


@pytest.mark.parametrize("key", ["enter", "e"])
async def test_an_impatient_player_gives_one_order(answers, key):
    async with guest_at(game := acting(), answers, "tactical") as sam:
        await sam.sees("enter Fire")
        answers.hold("submit")
        sam.send_keys("enter", key, key)
        await sam.sees(WAITING)
        answers.release()
        await sam.settle()
        assert (answers.calls.count("submit"), len(given(game, o.Fire))) == (1, 1)


async def test_an_order_that_was_not_answered_in_time_is_not_given_twice(answers, monkeypatch):
    async with guest_at(game := acting(), answers, "tactical") as sam:
        await sam.sees("enter Fire")
        answers.hold("submit")
        with monkeypatch.context() as patch:
            patch.setattr(remote, "_ANSWER_TIMEOUT", 0.05)
            await sam.press("enter")
        await sam.sees("look at whether the order was given")
        sam.send_keys("enter")
        await sam.sees(WAITING)
        answers.release()
        await sam.settle()
        assert (answers.calls.count("submit"), len(given(game, o.Fire))) == (2, 1)


@pytest.mark.parametrize(("call", "key"), [("offer", "right"), ("submit", "enter"), ("hint", "h")])
async def test_it_can_be_quit_and_leaves_no_thread_waiting(answers, call, key):
    async with guest_at(acting(), answers, "tactical") as sam:
        await sam.sees("enter Fire")
        answers.hold(call)
        sam.send_keys(key)
        await until(lambda: call in answers.calls)
        began = time.monotonic()
        sam.send_keys("down", "ctrl+q")
        await until(lambda: sam.app._exit)
        await sam.app._shutdown()
        # As `asyncio.run` does when the app ends.
        await asyncio.get_running_loop().shutdown_default_executor()
        sam.app.leave_game()
        assert time.monotonic() - began < remote._ANSWER_TIMEOUT / 2


async def test_a_slow_forecast_or_hint_holds_up_no_key(answers):
    answers.hold("forecast", "hint")
    async with guest_at(go(game_of(), "blue", "initiative"), answers, "captain") as sam:
        await sam.sees("Move, shoot last deal … take … bad …")
        await sam.press("h")
        assert "Looking for the best order" in sam.text
        await sam.press("l")
        assert sam.on == "WholeLog"
        await sam.press("escape")
        answers.release()
        await sam.sees("Win chance")
        await sam.press("1")
        await until(lambda: "…" not in sam.text)


async def test_a_guests_order_does_not_wait_for_its_forecast(answers):
    answers.hold("forecast")
    async with guest_at(game := go(game_of(), "blue", "initiative"), answers, "captain") as sam:
        await until(lambda: "forecast" in answers.calls)
        sam.send_keys("enter")
        await until(lambda: game.state.phase != "initiative")


async def test_a_speech_can_be_typed_while_its_remarks_are_slow(answers):
    async with guest_at(game := acting(), answers, "captain") as sam:
        await sam.sees("s Speech")
        answers.hold("remark")
        await sam.press("s")
        await sam.type("We will hold here")
        assert ("We will hold here" in sam.text, "Waiting for the host" in sam.text) == (True, True)
        assert answers.calls.count("remark") <= 1
        answers.hold("submit")
        await sam.sees("That makes 1 point.")
        sam.send_keys("enter", "enter")
        await sam.sees(WAITING)
        answers.release()
        await sam.settle()
        assert [speech.text for speech in given(game, o.Speak)] == ["We will hold here"]
        assert answers.calls.count("submit") == 2


async def test_a_friends_order_that_comes_meanwhile_is_shown_before_ours_is_given(answers):
    async with guest_at(game := acting(), answers, "tactical", friend=["science"]) as sam:
        jo = sam.room.guests[1].player
        await sam.sees("enter Fire")
        answers.hold("offer")
        sam.send_keys("right", "enter", "enter")
        await sam.sees(WAITING)
        scan = o.Scan("blue", "science", "red", boost=o.Boost(insight=True))
        sam.room.submit(jo, sam.room.revision, scan).checked()
        await until(lambda: sam.app.host.snapshot(sam.page.player).revision == sam.room.revision)
        answers.release()
        await sam.settle()
        assert (given(game, o.Fire), "Scan" in sam.text) == ([], True)


async def test_a_panel_that_the_host_did_not_supply_is_asked_for_again(answers, monkeypatch):
    answers.hold("offer")
    monkeypatch.setattr(remote, "_ANSWER_TIMEOUT", 0.5)
    async with guest_at(go(game_of(), "blue", "movement"), answers, "helm") as sam:
        await sam.sees("Press any key to try again")
        monkeypatch.setattr(remote, "_ANSWER_TIMEOUT", 10)
        answers.release()
        await sam.press("x")
        await sam.sees("enter Hold")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled(3)
async def test_no_key_makes_a_call_on_the_apps_thread(answers, calls_on_the_apps_thread, seed):
    keys = [*"123456ctxwhrose+-ub", "left", "right", "up", "down", "tab", *["enter"] * 8]
    chance = random.Random(seed)
    async with guest_at(game := duel(seed), answers, *STATIONS) as sam:
        await sam.sees("enter Begin")
        for _ in range(250):
            if game.over:
                break
            in_a_window = sam.on != "BattlePage"
            await sam.press(chance.choice(["enter", "up", "y", "escape"] if in_a_window else keys))
            if sam.on == "Pick" and sam.page.heading == "Menu":
                await sam.press("escape")
    assert {"offer", "submit", "forecast"} <= {*answers.calls}
    assert calls_on_the_apps_thread == []


async def test_these_tests_notice_a_call_on_the_apps_thread(answers, calls_on_the_apps_thread):
    async with guest_at(acting(), answers, "captain") as sam:
        sam.app.call_later(sam.app.host.remark, sam.page.player, "")
        await until(lambda: calls_on_the_apps_thread)
        assert len(calls_on_the_apps_thread) == 1
    calls_on_the_apps_thread.clear()


async def test_a_called_rolls_window_closes_when_the_gm_cancels_the_roll(answers):
    async with guest_at(begun(), answers, "captain") as guest:
        run(guest.room, "Roll any pool", "blue captain wits + science")
        await guest.sees("The GM calls for a roll")
        await guest.press("enter")
        await guest.sees("Flash of Insight")
        run(guest.room, "Cancel The captain officer's roll")
        await guest.sees("That roll is no longer wanted.")
        assert guest.on == "BattlePage"
