"""Double taps, reloads, hidden tabs and wrong addresses, on phones in Chromium."""

import pytest

from bridge.battle import orders as o
from bridge.host.requests import Request
from tests.helpers.games import game_of, go
from tests.helpers.phones import Mobile, chromium, hosting
from tests.helpers.rooms import game_in, serving

pytestmark = pytest.mark.chromium
SPEECH = "We <b>will</b> hold this line"
# The test turns the page's timer by hand, moves its clock, and hides it.
HIDEABLE = """
  window.setInterval = tick => window.tick = tick;
  const now = Date.now;
  window.late = 0;
  Date.now = () => now() + late;
  Object.defineProperty(document, "hidden", { get: () => window.isHidden ?? false });
"""


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server():
    with serving(go(game_of(), "blue", "action")) as server:
        yield server


def seated(browser, server, *stations, **more):
    phone = Mobile(browser, server.url, **more).sit("Ana", *stations)
    server.room.begin()
    phone.go_to_orders()
    return phone


def finger(phone, selector, after, since="performance.now()", at=100):
    """A tap whose time stamp is `after` milliseconds past `since`. Returns that stamp."""
    stamp = phone.page.evaluate(
        f"""() => {{
          const button = document.querySelector("{selector}");
          const how = {{ bubbles: true, cancelable: true, detail: 1, clientY: {at} }};
          const tap = new MouseEvent("click", how);
          Object.defineProperty(tap, "timeStamp", {{ value: {since} + {after} }});
          button.dispatchEvent(tap);
          return tap.timeStamp;
        }}"""
    )
    phone.page.wait_for_function("() => !document.querySelector('[aria-busy]')")
    return stamp


def shots(server):
    return sum(isinstance(step.answer, o.Fire) for step in game_in(server.room).steps)


def test_a_button_that_has_just_appeared_ignores_taps(browser, server):
    phone = seated(browser, server, "Tactical")
    finger(phone, "#give", 399, "appeared.get(button).at")
    assert shots(server) == 0
    finger(phone, "#give", 401, "appeared.get(button).at")
    assert shots(server) == 1


def test_a_button_that_the_players_own_tap_has_changed_elsewhere_takes_one_at_once(browser, server):
    phone = seated(browser, server, "Tactical")
    since = phone.page.evaluate("appeared.get(give).at")
    phone.press(phone.page.locator(".order[aria-pressed=false]"))
    finger(phone, "#give", 401, since)
    assert shots(server) == 1


def test_the_second_half_of_a_double_tap_presses_nothing_that_has_moved_under_it(browser, server):
    phone = seated(browser, server, "Tactical")
    first = finger(phone, "button[name=select]", 5000)
    finger(phone, "#give", 250, first)
    assert shots(server) == 0
    finger(phone, "#give", 250, first, at=300)
    assert shots(server) == 1


def test_a_confirm_that_is_sent_twice_fires_once_and_is_not_called_refused(browser, server):
    phone = seated(browser, server, "Tactical")
    phone.page.evaluate(
        """() => new Promise(done => {
          give.click();
          give.click();
          socket.addEventListener("message", event => JSON.parse(event.data).id == sent && done());
        })"""
    )
    assert (shots(server), "othing was ordered" in phone.text) == (1, False)


def begin_a_speech(phone, text=None):
    phone.go_to_orders()
    phone.press(phone.page.locator("[name=speech]"))
    if text:
        phone.page.locator("textarea").fill(text)


def test_a_half_typed_speech_outlasts_a_reload_and_the_hosts_restart(browser, server):
    phone = seated(browser, server, "Captain")
    begin_a_speech(phone, SPEECH)
    phone.page.reload()
    assert phone.page.locator("textarea").input_value() == SPEECH
    server.close()
    phone.sees("No link to the host")
    with serving(game_in(server.room)):
        phone.page.locator("#link.lost").wait_for(state="detached")
        assert phone.page.locator("textarea").input_value() == SPEECH
        phone.tap("Send")
        assert SPEECH in phone.read_tab("log")
        assert "is kept" not in phone.text


def test_a_half_typed_speech_outlasts_a_friends(browser, server):
    token = server.room.admit("Sam", "", ["helm"])
    phone = seated(browser, server, "Captain")
    begin_a_speech(phone, SPEECH)
    room, sam = server.room, server.room.guest_with_token(token).player
    room.submit(sam, room.revision, o.Speak("blue", "helm", points=1)).checked()
    phone.page.locator("#kept").get_by_text(SPEECH).wait_for()
    assert phone.faults() == []
    room.submit(sam, room.revision, Request.UNDO).checked()
    phone.page.locator("[name=speech]:enabled").wait_for()
    begin_a_speech(phone)
    assert phone.page.locator("textarea").input_value() == SPEECH


def test_a_hidden_tab_keeps_its_socket_and_leaves_a_lent_seat_until_it_is_shown(browser, server):
    server.room.admit("Sam", "", ["helm"])
    phone = seated(browser, server, "Tactical", script=HIDEABLE)
    page, room = phone.page, server.room
    room.hand_over("blue", ["tactical"], to_officers=True)
    phone.sees("Your seat is lent")
    page.evaluate("isHidden = true; first = socket")
    for _ in range(2):
        assert page.evaluate("late += 60000; tick(); socket === first")
        page.wait_for_function("() => !waitingSince")
    page.evaluate("socket.close()")
    page.wait_for_function("() => socket && socket !== first && !page.inert")
    assert room.is_lent(room.guests[1].number)
    page.evaluate("isHidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    page.locator("#lent").wait_for(state="detached")
    room.hand_over("blue", ["tactical"], to_officers=True)
    phone.tap("I am back")
    assert not room.is_lent(room.guests[1].number)


def test_a_seated_player_who_scans_the_new_code_keeps_the_seat(browser, server):
    phone, old = seated(browser, server, "Tactical"), server.room.code
    server.room.change_code()
    phone.page.goto(phone.page.url.replace(old, server.room.code))
    phone.sees("Your order")


@pytest.mark.parametrize(
    ("ending", "part"), [("/", "#seats"), ("/?display", "#lobby"), ("?display/", "#lobby")]
)
def test_an_address_may_end_in_a_slash(browser, server, ending, part):
    Mobile(browser, server.url + ending).page.locator(part).wait_for()


@pytest.mark.parametrize(("query", "part"), [("", "#seats"), ("?display", "#lobby")])
def test_a_wrong_code_can_be_retyped(browser, server, query, part):
    phone = Mobile(browser, f"{server.address.url}/WRONG1{query}")
    phone.page.wait_for_function("() => ended && !socket")
    phone.page.get_by_role("button", name="Try again").click()
    box = phone.page.get_by_label("The code on the main screen")
    assert box.input_value() == "WRONG1"
    box.fill(server.room.code.lower())
    box.press("Enter")
    phone.page.locator(part).wait_for()


def test_a_phone_without_its_token_asks_a_plain_host(browser):
    with hosting("duel", "--port", 0) as host:
        Mobile(browser, host.url).sit("Ana", "Helm", "Comms")
        again = Mobile(browser, host.url)
        again.sees("That is me")
        assert again.faults() == []
        again.tap("That is me")
        while not any("says that it is Ana's" in line for line in host.lines):
            again.page.wait_for_timeout(20)
        host.stdin.write("m\n")
        host.stdin.flush()
        again.page.get_by_role("heading", name="Ana helm").wait_for()
        again.page.reload()
        again.page.get_by_role("heading", name="Ana helm").wait_for()
