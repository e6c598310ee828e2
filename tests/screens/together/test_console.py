"""Whole games on a phone in Chromium: what is in view at each decision, and after each order."""

import threading
from pathlib import Path

import pytest

from bridge.battle import orders as o
from bridge.battle.scenario import Intruder
from bridge.content.library import load_any, load_scenario
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.present.battle.hints import BattleHint
from tests.helpers import tours
from tests.helpers.games import game_of, go, roll
from tests.helpers.phones import SIDEWAYS, TALL, TALL_SIDEWAYS, UPRIGHT, Mobile
from tests.helpers.rooms import game_in, serving
from tests.helpers.table import BEAM, blue
from tests.helpers.viewscreens import fleet

pytestmark = pytest.mark.chromium
SIZES = {"390x664": TALL, "320x568": UPRIGHT, "568x320": SIDEWAYS, "664x390": TALL_SIDEWAYS}
EVERY_STATION = ("Captain", "Helm", "Tactical", "Engineering", "Science", "Comms")
THUG = Intruder("Thug", "red", pool=6, defence=0, health=3)
# What tells one kind of picture from another.
KIND = """() => [
  document.querySelector("header").textContent.replace(/[\\d\\s]+/g, " "),
  ...["#give", "form", "#result", "#epilogue", ".route"].filter(at => document.querySelector(at)),
].join()"""
NOTICES_ARE_WHOLE = """() => [...document.querySelectorAll("#notices, .upright .task")]
  .every(at => at.scrollHeight <= at.clientHeight && at.scrollWidth <= at.clientWidth)"""


at_each_size = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES.keys())


class Player:
    """Gives what the phone has selected, or else its first order. A task comes before either."""

    def __init__(self, browser, server, stations, size):
        self.phone = Mobile(browser, server.url, size=size, reduced_motion="reduce")
        self.phone.sit("Ana", *stations)
        self.size, self.kinds, self.orders, self.taps_for_shots, self._taps = size, set(), [], [], 0
        server.room.begin()

    @property
    def _is_sideways(self):
        return self.size["width"] > self.size["height"]

    def _check_layout(self):
        """Each new kind of picture is also tried at the other sizes."""
        phone = self.phone
        if (kind := phone.page.evaluate(KIND)) not in self.kinds:
            self.kinds.add(kind)
            for size in (*SIZES.values(), self.size):
                phone.page.set_viewport_size(size)
                assert phone.faults() == [], (kind, size)

    def _press(self, selector):
        self._taps += 1
        self.phone.press(self.phone.page.locator(selector))

    def _assert_in_view(self, *selectors):
        assert [at for at in selectors if not self.phone.has_in_view(at)] == [], self.phone.text

    def _give(self):
        phone = self.phone
        if not phone.has("[data-follows]"):
            first = ".order[aria-pressed=true]" if phone.has("#give:enabled") else ".order"
            likeliest = next(at for at in ("#trade", "#course", first) if phone.has(at))
            self._assert_in_view("#question", likeliest, "#give")
        if phone.has(".plotting .reach"):
            self._press("[name=hint]")
            self._assert_in_view("#news", "#give")
        if phone.has(task := ".order:enabled:has-text('Win over')"):
            self._assert_in_view(".sideways .task" if self._is_sideways else ".upright .task")
            self._press(task)
        elif phone.has("#give:disabled"):
            self._press(".order:enabled")
        self.orders.append(order := phone.page.inner_text("#give"))
        self._press("#give")
        if order.startswith("Fire"):
            self.taps_for_shots.append(self._taps)
        while phone.has("form"):
            self._check_layout()
            self._assert_in_view("#question", "form .go")
            phone.take_a_turn()
        if order != "Go on":
            self._assert_in_view("#news" if order.startswith("Done at") else "#result")
        if order.startswith("Fire"):
            self._assert_in_view("#result .dice", "#result .figure", "#result h2", ".struck")
        self._taps = 0

    def play(self, until=lambda: False):
        while not until():
            self.phone.page.locator(".yours, [data-over]").first.wait_for()
            self._check_layout()
            if self.phone.has("[data-over]"):
                break
            if self.phone.has("#next"):
                self._assert_in_view("#next")
                self._press("#next")
            else:
                self._give()
        assert self.phone.errors == []
        return self

    def has_met(self, *words):
        return any(all(word in kind for word in words) for kind in self.kinds)


@at_each_size
def test_a_gunner_fights_a_duel_with_two_taps_a_shot(browser, size):
    with serving(Game.new(load_scenario("duel"), 3)) as server:
        player = Player(browser, server, ["Tactical"], size).play()
    assert len(player.taps_for_shots) >= 4
    assert max(player.taps_for_shots) <= 2
    assert player.phone.has_in_view(".verdict")


@at_each_size
def test_every_station_fights_a_fleet_action_with_a_task(browser, size):
    with serving(game := Game.new(load_scenario("third-ship"), 4)) as server:
        player = Player(browser, server, EVERY_STATION, size).play(lambda: game.scene.turn > 2)
    assert {"Trade", "Fire", "Win"} <= {order.split()[0] for order in player.orders}


@at_each_size
def test_a_battle_with_a_choice(browser, size):
    with serving(Game.new(load_scenario("honours-of-war"), 2)) as server:
        player = Player(browser, server, ["Captain"], size).play()
    assert any(isinstance(step.answer, o.Decide) for step in game_in(server.room).steps)
    assert player.has_met("#epilogue")


@at_each_size
def test_an_episode_with_a_scene_of_each_kind(browser, size):
    with serving(Game.new(load_any(Path(__file__).with_name("every_scene.toml")), 1)) as server:
        player = Player(browser, server, EVERY_STATION, size).play()
    for name in ("Story", "Parley", "Away mission", "Quoits", "Dock"):
        assert player.has_met(name, "#give"), player.kinds
    assert "The gap closes behind you." in player.phone.text


@at_each_size
def test_a_tour_from_its_sailing_orders_into_battle(browser, size):
    with serving(game := tours.tour()) as server:
        player = Player(browser, server, ["Captain"], size)
        player.play(lambda: game.scene.KIND == "tour" and tours.current_task(game) == "chart")
        chart = player.phone.page.text_content(".route")
        places = [stop.place for leg in game.scene.menu.plot.legs for stop in leg]
        assert [name for name in ("you are here", *places) if name not in chart] == []
        player.play(lambda: any(order.startswith("Trade") for order in player.orders))


@at_each_size
@pytest.mark.parametrize("kind", ["event", "dock"])
def test_a_tours_stop(browser, kind, size):
    game = tours.to_the_chart(tours.tour())
    tours.travel_to(game, kind, next(iter(game.tour.pack.events)) if kind == "event" else "")
    with serving(game) as server:
        player = Player(browser, server, EVERY_STATION, size)
        player.play(lambda: game.scene.KIND == "tour" and tours.current_task(game) == "chart")
    assert player.has_met("Tour", "#give")


def first_decision(browser, server, *stations):
    """Checks that a decision is in view at every size. Returns its phone."""
    phone = Player(browser, server, stations, UPRIGHT).phone
    phone.go_to_orders()
    for size in (*SIZES.values(), UPRIGHT):
        phone.page.set_viewport_size(size)
        wanted = ("#question", ".order, #course, #trade", "#give", "#tabs")
        assert [at for at in wanted if not phone.has_in_view(at)] + phone.faults() == [], size
    return phone


@pytest.mark.parametrize(("damage", "selected"), [(1, "Take the blow"), (9, "Choose an order")])
def test_neither_courage_nor_a_knockout_is_selected_against_a_blow(browser, damage, selected):
    game = go(game_of(blue(intruders=(THUG,))), "blue", "intruders")
    game.answer(o.Assault("blue", "helm", 0))
    roll(game, damage)
    with serving(game) as server:
        phone = first_decision(browser, server, "Helm")
        assert f"{damage} damage" in phone.page.inner_text("#question")
        assert phone.page.inner_text("#give") == selected


@pytest.mark.parametrize("bands", [[1, 8, 2, 7, 2, 7, 3, 6, 3, 6, 4, 5], [4] * 12])
@pytest.mark.sampled(2)
def test_twelve_ships_two_stations_and_a_clock_leave_room_for_the_order(browser, bands):
    game = fleet(bands)
    with serving(go(game, next(iter(game.state.ships)), "action")) as server:
        server.room.set_clock(90)
        phone = first_decision(browser, server, "Engineering", "Tactical")
        assert phone.page.locator("#map .token").count() == 12
        assert phone.has_in_view("[data-clock]")
        arrows = """found => found.map(each => {
          const arrow = getComputedStyle(each, "::after");
          return arrow.content == "none" ? "" : arrow.transform == "none" ? "right" : "left";
        })"""
        packed = [ship.facing for ship in game.state.ships.values() if bands.count(ship.band) > 4]
        assert phone.page.locator(".packed .token").evaluate_all(arrows) == packed


def touch(phone, name):
    """A real touch, which lands on whatever is on top, once the buttons are old enough."""
    phone.page.wait_for_timeout(450)
    phone.page.get_by_role("button", name=name).tap()
    phone.page.locator("[aria-busy]").wait_for(state="detached")


def test_the_helm_plots_by_tapping_the_map(browser):
    with serving(game := go(game_of(), "blue", "movement")) as server:
        phone = Player(browser, server, ["Helm"], UPRIGHT).phone
        phone.go_to_orders()
        phone.tap("Clear")
        assert phone.page.inner_text("#give") == "Hold position"
        band = game.state.ships["blue"].band + 1
        touch(phone, "blue, band")
        touch(phone, f"Move blue to band {band}")
        assert phone.page.locator(".ghost").count() == 1
        for _ in range(2):
            touch(phone, "red, band")
        assert phone.page.inner_text("#give") == f"Move to {band}, turn red around"
        assert (phone.faults(), phone.has_in_view("#course")) == ([], True)
        head = game.head
        phone.press(phone.page.locator("#give"))
        given = [step.answer for step in game.steps[head + 1 : head + 3]]
        assert given == [o.Move("blue", "helm", "blue", 1), o.Turn("blue", "helm", "red")]


@pytest.fixture
def hint_in_stages(monkeypatch):
    """Tap Hint, and yield while its win chance is being checked, and again once it has been."""
    check, may_check = BattleHint.check, threading.Event()
    monkeypatch.setattr(BattleHint, "check", lambda hint: may_check.wait(30) and check(hint))

    def stages(phone):
        phone.tap("Hint")
        phone.sees("(checking)")
        yield "checking"
        may_check.set()
        phone.page.get_by_text("(checking)").wait_for(state="detached")
        yield "checked"

    yield stages
    may_check.set()


@pytest.mark.parametrize(("scenario", "size"), [("all-souls", UPRIGHT), ("yellow-jack", TALL)])
def test_a_hint_leaves_the_helms_figures_and_the_task_in_view(
    browser, hint_in_stages, scenario, size
):
    game = Game.new(load_scenario(scenario), 3)
    with serving(go(game, "resolute", "movement")) as server:
        phone = first_decision(browser, server, "Helm")
        phone.page.set_viewport_size(size)
        for stage in hint_in_stages(phone):
            wanted = ("#course", "#news", ".upright .task", "#give")
            assert [at for at in wanted if not phone.has_in_view(at)] == [], stage
            assert phone.page.evaluate(NOTICES_ARE_WHOLE), stage


@pytest.mark.parametrize(
    ("kind", "station", "wanted"),
    [
        ("initiative", "Captain", ("#trade", ".outlook tr:last-child")),
        ("movement", "Helm", ("#course", "#course + p", "#forecast")),
    ],
)
def test_a_forecast_stays_in_view_on_a_short_phone_with_a_hint_or_without(
    browser, hint_in_stages, kind, station, wanted
):
    with serving(go(Game.new(load_scenario("yellow-jack"), 3), "resolute", kind)) as server:
        phone = first_decision(browser, server, station)
        phone.page.set_viewport_size({"width": 360, "height": 640})
        assert [at for at in wanted if not phone.has_in_view(at)] + phone.faults() == []
        for stage in hint_in_stages(phone):
            hidden = [at for at in (*wanted, "#news") if not phone.has_in_view(at)]
            assert hidden + phone.faults() == [], stage
        assert "%" not in phone.page.inner_text("#map .number")


def test_two_stations_and_a_target_leave_room_for_two_orders(browser):
    game = Game.new(load_scenario("all-souls"), 3)
    with serving(go(game, "resolute", "action")) as server:
        phone = first_decision(browser, server, "Tactical", "Science")
        phone.press(phone.page.locator("[name=station][value=science]"))
        for size in (TALL, UPRIGHT):
            phone.page.set_viewport_size(size)
            wanted = (".order", ".order + .order", "[value=dice]", "[value=target]")
            assert [at for at in wanted if not phone.has_in_view(at)] + phone.faults() == []


def test_the_large_button_waits_for_a_hint_and_says_so(browser, monkeypatch):
    with serving(game := go(game_of(), "blue", "action")) as server:
        hint, may_answer = server.room.hint, threading.Event()
        monkeypatch.setattr(server.room, "hint", lambda who: may_answer.wait(30) and hint(who))
        phone = first_decision(browser, server, "Tactical")
        for button in ("[name=hint]", "#give"):
            phone.page.locator(button).dispatch_event("click")
        label = "getComputedStyle(document.querySelector('#give'), '::after').content"
        said = phone.page.evaluate(label)
        may_answer.set()
        phone.page.locator("[aria-busy]").wait_for(state="detached")
        assert ("Working out a hint" in said, phone.page.evaluate(label)) == (True, "none")
        assert phone.has("#news")
        assert not any(isinstance(step.answer, o.Fire) for step in game.steps)


def test_a_waiting_phone_keeps_the_hit_in_view_and_folds_the_enemys_speech(browser):
    game = go(game_of(blue(fore=0)), "red", "action")
    game.answer(o.Fire("red", "tactical", "blue", BEAM, "hull"))
    roll(game, 5)
    while isinstance(game.prompt, Roll):
        game.record(game.programs_answer(), PROGRAM)
    for order in (o.Scan("red", "science", "blue"), o.Speak("red", "captain")):
        game.record(order, PROGRAM)
        roll(game, 3)
    with serving(go(game, "blue", "initiative")) as server:
        server.room.admit("Bo", "blue", ["captain"])
        phone = Player(browser, server, ["Science"], SIDEWAYS).phone
        phone.sees("Speech earns")
        phone.page.wait_for_function("() => document.querySelector('.report').scrollTop")
        assert "5 Structure lost" in phone.page.inner_text("[data-weightiest]")
        assert (phone.has_in_view("[data-weightiest]"), phone.has(".beat .speech")) == (True, False)


def test_a_term_explains_itself_and_help_finds_any_other(browser):
    with serving(go(game_of(), "blue", "action")) as server:
        phone = Player(browser, server, ["Tactical"], UPRIGHT).phone
        phone.go_to_orders()
        phone.tap("Courage")
        assert "An officer's points for extra dice" in phone.page.inner_text("#meaning")
        phone.tap("Close")
        for name in ("Ships", "Me", "Log", "Help"):
            phone.press(phone.page.locator("#tabs").get_by_role("button", name=name))
            assert phone.faults() == []
        phone.page.get_by_label("Look up a word").fill("prone")
        assert phone.page.inner_text("#help").startswith("Prone. Knocked down.")
        assert "Scatter" not in phone.text


def test_the_chime_sounds_at_a_players_turn_once_it_is_on(browser):
    count = """
      window.tones = 0;
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
    """
    with serving(go(game_of(), "blue", "action")) as server:
        quiet = Mobile(browser, server.url, script=count).sit("Sam", "Science")
        phone = Mobile(browser, server.url, script=count).sit("Ana", "Tactical")
        phone.tap("Chime on my turn")
        sample = phone.page.evaluate("tones")
        server.room.begin()
        for each in (phone, quiet):
            each.go_to_orders()
        assert sample > 0
        assert [each.page.evaluate("tones") for each in (phone, quiet)] == [2 * sample, 0]
