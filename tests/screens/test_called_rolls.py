"""Stunts and called rolls on a phone, in the terminal and in plain mode."""

import asyncio
import io
import sys

from bridge.host.host import Host
from bridge.host.together.room import Room
from bridge.screens.plain.session import PlainSession
from bridge.screens.together.html.console import pages
from bridge.screens.together.html.console.session import PhoneSession
from tests.helpers.desks import begun, waiting
from tests.helpers.driver import running
from tests.helpers.games import go
from tests.helpers.hosts import run
from tests.helpers.rooms import game_in, seated


def with_a_call(*, typed=False):
    game = begun()
    game.seating = game.seating.with_typed_dice() if typed else game.seating
    room, _ = seated(game, Ana="captain")
    run(room, "Roll any pool", "blue captain wits + science")
    return room


def confirm(phone, reply):
    asyncio.run(phone.handle_tap({"do": "confirm", "value": phone.confirm_mark, "reply": [reply]}))
    return pages.seated_page(phone)


def test_a_phone_that_reconnects_has_the_roll_with_its_courage_and_real_dice():
    room = Room(game_in(with_a_call(typed=True)).copy())
    phone = PhoneSession(room, room.guests[0].number)
    assert "Flash of Insight" in pages.seated_page(phone)
    assert "data-dice" in confirm(phone, "1")
    assert "2 successes" in confirm(phone, "2s")
    assert game_in(room).state.ships["blue"].officers["captain"].courage == 4


def test_a_phone_shows_the_gms_words_as_text_over_its_orders():
    room, _ = seated(begun(), Ana="captain")
    phone = PhoneSession(room, room.guests[0].number)
    asyncio.run(phone.handle_tap({"do": "next", "value": ""}))
    run(room, "Speak as a ship", "red", "captain", "<b>Psst</b>")
    phone.catch_up()
    assert "&lt;b&gt;Psst" in pages.seated_page(phone)


def test_a_phone_shows_the_gms_words_over_a_roll_and_leaves_another_tab_for_them():
    room = with_a_call()
    phone = PhoneSession(room, room.guests[0].number)
    asyncio.run(phone.handle_tap({"do": "tab", "value": "ships"}))
    run(room, "Speak as a ship", "red", "captain", "Turn back")
    phone.catch_up()
    assert "Turn back" in (page := pages.seated_page(phone))
    assert "Flash of Insight" in page


def test_a_bare_number_of_dice_is_called_for_as_that():
    room, ana = seated(begun(), Ana="captain")
    run(room, "Roll any pool", "blue captain 4 vs 3")
    assert room.snapshot(ana).called[0].endswith(" rolls 4 dice, against 3 dice.")


async def test_the_desk_takes_over_a_roll_that_a_save_was_waiting_for():
    async with running(game_in(with_a_call()).copy()) as app:
        assert "A roll is waiting" in app.text
        await app.press("enter", "enter", "enter")
        assert (app.game.calls, app.game.played[-1].answer.TAG) == ((), "named_roll")


def test_plain_mode_cancels_a_roll_and_follows_a_phase(capsys, monkeypatch):
    for game, lines in (
        (called := game_in(with_a_call()).copy(), "\ncancel the\n"),
        (acting := go(begun(), "red", "action"), "follow\n"),
    ):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
        PlainSession(Host(game, plain=True)).run()
    assert "Type follow for the whole phase: " in capsys.readouterr().out
    assert (called.calls, waiting(acting)) == ((), ("blue", "initiative"))
