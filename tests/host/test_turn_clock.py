"""A shared game's turn clock: when it runs, and what the officers do when it has run out."""

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.content.library import load_any, load_scenario
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.game.history import PERSON
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room
from bridge.host.together.turn_clock import MOST_SILENT_PHASES
from tests.helpers.files import ROOT
from tests.helpers.games import duel, go
from tests.helpers.rooms import awaited, game_in, give, offer, over_the_wire, run_on, usual


class Table:
    """A room with a clock of 30 seconds, whose time passes only when the test says."""

    def __init__(self, game, **stations):
        self.time = 0
        self.room = Room(game, now=lambda: self.time)
        for name, own in (stations or {"Ana": " ".join(STATIONS)}).items():
            self.room.admit(name, "", own.split())
        self.room.set_clock(30)
        self.players = [guest.player for guest in self.room.guests]

    def begin(self):
        self.room.begin()
        return self.wait(0)

    def wait(self, seconds):
        self.time += seconds
        run_on(self.room)
        return self

    @property
    def game(self):
        return game_in(self.room)


def test_it_starts_with_the_game_and_everybody_sees_the_same_time():
    table = Table(duel()).wait(100)
    assert table.room.clock is None
    table.begin().wait(12)
    for player in (*table.players, ONLOOKER, table.room.keyboard):
        assert over_the_wire(table.room.snapshot(player)).lobby.clock == (30, 18)
    assert table.room.clock.text == "0:18"


def test_an_order_does_not_wind_it_up_but_a_new_phase_does():
    table = Table(go(duel(), "resolute", "action")).begin().wait(20)
    [ana] = table.players
    give(table.room, ana, offer(table.room, ana, "Scan").order).checked()
    assert table.room.clock.left == 10
    table.wait(10)
    assert table.room.clock.left == 30
    assert table.room.lobby(ana).notice == "Time ran out, so the officers finished the Action."
    give(table.room, ana, usual(table.room.snapshot(ana))).checked()
    assert not table.room.lobby(ana).notice


def test_the_officers_fire_for_a_late_player_and_leave_one_who_is_done_alone():
    game = go(duel(), "resolute", "action")
    table = Table(game, Ana="tactical", Bo="science").begin()
    give(table.room, table.players[1], offer(table.room, table.players[1], "Done").order).checked()
    assert awaited(table.room) == ["Ana"]
    before = table.game.head
    steps = table.wait(30).game.played[before + 1 :]
    orders = [each.answer for each in steps if getattr(each.answer, "ship", "") == "resolute"]
    assert any(isinstance(order, o.Fire) for order in orders)
    assert all(order.officer != "science" for order in orders)
    assert all(step.by != PERSON for step in steps)


def test_it_stops_when_the_whole_table_is_away_and_starts_again_at_an_order():
    table = Table(duel()).begin()
    for _ in range(MOST_SILENT_PHASES):
        table.wait(30)
    head, [ana] = table.game.head, table.players
    assert (table.wait(3000).game.head, table.room.clock) == (head, None)
    assert "stopped until somebody gives an order" in table.room.lobby(ana).notice
    give(table.room, ana, usual(table.room.snapshot(ana))).checked()
    assert table.room.clock.left == 30


def test_it_waits_for_real_dice_but_rolls_those_of_the_officers_who_finish():
    game = go(duel(), "resolute", "action")
    game.seating = game.seating.with_typed_dice()
    table = Table(game).begin().wait(5)
    [ana] = table.players
    give(table.room, ana, offer(table.room, ana, "Scan").order).checked()
    assert table.wait(300).room.snapshot(ana).dice
    give(table.room, ana, usual(table.room.snapshot(ana))).checked()
    assert table.room.clock.left == 25
    fired = [event for event in table.wait(25).game.events() if isinstance(event, e.Fired)]
    assert [event.ship for event in fired].count("resolute") == 2


def test_it_does_not_hurry_a_story():
    episode = load_any(ROOT / "scenarios/episodes/the-long-watch.toml")
    table = Table(Game.new(episode, 1)).begin()
    assert (table.wait(3000).game.head, table.room.clock) == (0, None)


def test_it_is_kept_for_the_next_game():
    table = Table(duel()).begin().wait(30)
    table.room.switch_to(Host(Game.new(load_scenario("convoy"), 1)))
    assert table.begin().room.clock == (30, 30)
    assert not table.room.lobby(ONLOOKER).notice


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["duel", "boarders", "all-souls", "runner", "honours-of-war"])
@pytest.mark.sampled(4)
def test_a_whole_battle_that_is_left_to_the_clock_costs_the_players_no_courage(
    name, seed, monkeypatch
):
    monkeypatch.setattr("bridge.host.together.turn_clock.MOST_SILENT_PHASES", 999)
    table = Table(Game.new(load_scenario(name), seed)).begin()
    for _ in range(300):
        table.wait(30)
    own = table.players[0].ship
    events = [event for event in table.game.events() if getattr(event, "ship", "") == own]
    assert table.game.over
    assert any(isinstance(event, e.Fired) for event in events)
    assert not [event for event in events if isinstance(event, e.CourageSpent | e.Spooled)]
