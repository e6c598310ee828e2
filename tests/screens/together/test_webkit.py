"""A whole battle in WebKit, the engine of every iPhone, and then its result on the display."""

import pytest

from tests.helpers.games import duel
from tests.helpers.phones import FAULTS, IS_IN_VIEW
from tests.helpers.rooms import game_in, serving
from tests.helpers.webkit import webkit

pytestmark = [
    pytest.mark.webkit,
    # Selenium's own driver for WebKitGTK makes this call.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]
NOTE_ERRORS = "window.errors = []; addEventListener('error', event => errors.push(event.message))"
IS_AWAITED = ".yours, [data-over]"


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url, selector):
        self.driver.get(url)
        self.driver.execute_script(NOTE_ERRORS)
        self.wait_for(selector)

    def call(self, function, *args):
        return self.driver.execute_script(f"return ({function})(...arguments)", *args)

    def has(self, selector):
        return self.call("at => document.querySelector(at) !== null", selector)

    def text(self, selector):
        return self.call("at => document.querySelector(at).innerText", selector)

    def wait_until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition())

    def wait_for(self, selector):
        self.wait_until(lambda: self.has(selector))

    def press(self, selector):
        """As a keyboard would, which need not wait for a new button. Then wait for the answer."""
        self.call("at => document.querySelector(at).click()", selector)
        self.wait_until(lambda: not self.has("[aria-busy]"))


def take_a_turn(phone):
    """Leave a report, or give what is selected. Returns the order's name, or ""."""
    if phone.has("#next") or phone.has("form"):
        phone.press("#next, form .go")
        return ""
    if phone.has(".plotting .reach") or phone.has("#give:disabled"):
        phone.press("[name=hint]")
    assert all(phone.call(IS_IN_VIEW, at) for at in ("#question", "#give"))
    order = phone.text("#give")
    phone.press("#give")
    if order.startswith("Fire"):
        assert all(phone.call(IS_IN_VIEW, at) for at in ("#result .dice", "#result .figure"))
    return order


def test_a_phone_fights_a_whole_battle_and_the_display_tells_its_end():
    with serving(duel()) as server, webkit(390, 664) as driver:
        phone, orders = Browser(driver), []
        phone.open(server.url, "#name")
        driver.find_element("id", "name").send_keys("Zoë")
        for chair in driver.find_elements("css selector", "label:has([name=chair])"):
            driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", chair)
            chair.click()
        phone.press("form .go")
        phone.wait_until(lambda: server.room.guests)
        server.room.begin()
        for _ in range(500):
            phone.wait_for(IS_AWAITED)
            assert phone.call(FAULTS) == []
            if phone.has("[data-over]"):
                break
            orders.append(take_a_turn(phone))
        assert game_in(server.room).over
        assert sum(order.startswith("Fire") for order in orders) >= 2
        assert "Zoë" in phone.text("body")
        assert phone.call("() => errors") == []

        driver.set_window_size(1280, 760)
        phone.open(server.url + "?display", "#ships")
        assert server.room.snapshot(server.room.keyboard).epilogue.verdict in phone.text("body")
        assert phone.call("() => errors") == []
