"""Consoles and `serve` in Chromium, against hosts that these tests start on loopback."""

from contextlib import closing

import pytest

from bridge.content.library import load_party, load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from tests.helpers import tours
from tests.helpers.games import duel
from tests.helpers.phones import (
    SIDEWAYS,
    UPRIGHT,
    Cable,
    Mobile,
    chromium,
    hosting,
    served,
)
from tests.helpers.rooms import game_in, serving

pytestmark = pytest.mark.chromium
CREW = {"Ana": ("Captain", "Comms"), "Sam": ("Helm", "Engineering"), "Jo": ("Tactical", "Science")}


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def crew_of(browser, url, port=None):
    return [Mobile(browser, url, port).sit(name, *own) for name, own in CREW.items()]


def play_until(phones, condition):
    for _ in range(2000):
        for phone in phones:
            if condition():
                return
            # A hint takes a search, so the selected order will do, unless it is to hold position.
            if phone.has(".yours #give:enabled") and not phone.has(".plotting"):
                phone.press(phone.page.locator("#give"))
            else:
                phone.take_a_turn()
    raise AssertionError("\n".join(phone.text for phone in phones))


def test_three_phones_fight_a_battle_through_every_mishap(browser, tmp_path):
    save = tmp_path / "duel.bells"
    with (
        hosting("duel", "--seed", 3, "--port", 0, "--players", 3, "--save", save) as host,
        closing(Cable(host.port)) as cable,
    ):
        ana, sam, jo = phones = crew_of(browser, host.url, cable.port)
        assert not ana.page.evaluate("isSecureContext")
        play_until(phones, lambda: jo.has(".yours") and "Action" in jo.page.inner_text("header"))

        jo.go_to_orders()
        jo.tap("Tactical")
        jo.press(jo.page.locator(".order[aria-pressed=false]"))
        selection = jo.page.text_content("#give")
        jo.page.set_viewport_size(SIDEWAYS)
        jo.page.reload()
        assert jo.page.text_content("#give") == selection

        # A confirm that is tapped on a dead link is neither drawn as given nor sent later.
        cable.is_cut = True
        jo.page.locator("#give").dispatch_event("click")
        jo.sees("No link to the host")
        cable.is_cut = False
        for phone in phones:
            phone.page.locator("#link.lost").wait_for(state="detached")
            phone.page.wait_for_function("() => !page.inert")
        assert jo.page.text_content("#give") == selection

        jo.press(jo.page.locator("#give"))
        log = jo.read_tab("log")
        host.kill()
        for phone in phones:
            phone.sees("No link to the host")
        with hosting(save) as again:
            assert again.url == host.url
            for phone in phones:
                phone.page.locator("#link.lost").wait_for(state="detached")
            assert jo.read_tab("log") == log
            assert [phone.page.text_content("h1").split()[0] for phone in phones] == [*CREW]
            play_until(phones, lambda: all(phone.has("#epilogue") for phone in phones))
            assert again.wait(30) == 0
    assert again.lines[-1].startswith("Result:")
    assert "No link" not in sam.text
    assert {url.split("/")[2] for url in ana.requests} == {f"bridge.test:{cable.port}"}


def test_a_friends_order_shows_the_new_odds_first_and_keeps_a_half_typed_speech(browser):
    with hosting("duel", "--seed", 3, "--port", 0, "--players", 3) as host:
        ana = Mobile(browser, host.url).sit("Ana", "Captain", "Helm")
        sam = Mobile(browser, host.url).sit("Sam", "Tactical")
        jo = Mobile(browser, host.url).sit("Jo", "Science")
        play_until([ana], lambda: sam.has(".yours"))
        for phone in (ana, sam, jo):
            phone.go_to_orders()
        ana.press(ana.page.locator("[name=speech]"))
        ana.page.locator("textarea").fill("We <b>will</b> hold")
        sam.sees("Ana is writing a Speech.")
        places = "found => found.map(each => JSON.stringify(each.getBoundingClientRect()))"
        buttons = sam.page.locator(".order, .tools button, .go, #tabs button")
        before = buttons.evaluate_all(places)
        jo.tap("Scan Harrow")
        jo.tap("Add dice")
        jo.press(jo.page.locator("button[value^=courage]").last)
        jo.press(jo.page.locator("#back"))
        jo.tap("Scan Harrow, with 1 Courage")
        sam.sees("has changed this")
        assert (sam.has("#give"), buttons.evaluate_all(places)) == (False, before)
        sam.tap("I see")
        sam.press(sam.page.locator("#give"))
        assert "fires" in sam.read_tab("log")
        jo.sees("Ana is writing a Speech.")
        assert ana.page.locator("textarea").input_value() == "We <b>will</b> hold"
        ana.page.close()
        jo.page.get_by_text("Ana is writing a Speech.").wait_for(state="detached")


def test_three_phones_play_a_battle_another_scenario_and_a_tours_first_stop_in_one_seat(browser):
    with serving(duel()) as server:
        room, phones = server.room, crew_of(browser, server.url)
        for following in (
            Game.new(load_scenario("first-command"), 1),
            tours.tour(2, difficulty="easy"),
        ):
            room.begin()
            play_until(phones, lambda: game_in(room).over)
            phones[0].sees("The host is choosing the next game")
            room.switch_to(Host(following))
            for phone, own in zip(phones, CREW.values(), strict=True):
                phone.sees(following.title)
                assert own[0].lower() in phone.text.lower()
        room.begin()
        play_until(phones, lambda: "Choose stop 2" in room.snapshot(ONLOOKER).scene.title)
        assert [guest.number for guest in room.guests] == [1, 2, 3]
        assert [len(phone.requests) for phone in phones] == [1, 1, 1]
        assert [phone.faults() for phone in phones] == [[], [], []]


def test_a_console_follows_light_and_dark(browser):
    with hosting("duel", "--port", 0) as host:
        phone, grounds = Mobile(browser, host.url), []
        for scheme in ("light", "dark"):
            phone.page.emulate_media(color_scheme=scheme)
            colour = phone.page.evaluate("getComputedStyle(document.body).backgroundColor")
            grounds.append(int(colour.partition("(")[2].partition(",")[0]))
    assert grounds[0] > 200 > 50 > grounds[1]


def test_serve_refits_to_its_window_and_sends_a_phone_to_host(browser):
    with served() as url:
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(url)
        for size in ({"width": 1400, "height": 900}, {"width": 600, "height": 400}):
            page.set_viewport_size(size)
            page.wait_for_function(
                """() => {
                  const box = document.querySelector(".xterm-screen")?.getBoundingClientRect();
                  return box && box.width <= innerWidth && box.width > 0.9 * innerWidth;
                }"""
            )
        assert int(page.get_attribute("#terminal", "data-font-size")) * 0.6 * 80 <= 600
        phone = browser.new_context(viewport=UPRIGHT, is_mobile=True, has_touch=True).new_page()
        phone.goto(url)
        assert "eightbells host" in phone.inner_text("body")


def test_a_served_desk_downloads_what_it_exports(browser, tmp_path):
    with served("--gm", "duel") as url:
        page = browser.new_page()
        page.goto(url)
        page.locator("body.-first-byte").wait_for()
        with page.expect_download() as caught:
            page.keyboard.type(":save the party\n")
        caught.value.save_as(path := tmp_path / caught.value.suggested_filename)
    assert (path.name, load_party(path).name) == ("resolute.toml", "Resolute")
