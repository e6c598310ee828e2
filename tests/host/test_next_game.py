"""A room outlives its game: who sits where in the next one, and when that begins."""

from bridge.content import tours
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.launch import NewGame
from bridge.host.players import ONLOOKER
from tests.helpers.games import duel
from tests.helpers.hosts import finish
from tests.helpers.rooms import awaited, game_in, run_on, seated


def seats(room):
    return {guest.name: (guest.ship, *guest.stations) for guest in room.guests}


def test_another_ship_waits_in_its_lobby_with_everybody_at_their_stations():
    room, *_ = seated(duel(), Ana="captain helm", Bo="tactical")
    room.hand_over("resolute", ["science"], to_officers=False)
    code, following = room.code, Game.new(load_scenario("first-command"), 1)
    room.switch_to(Host(following))
    [ship] = room.lobby(ONLOOKER).ships
    assert ship.ship != "resolute"
    assert seats(room) == {"Ana": (ship.ship, "captain", "helm"), "Bo": (ship.ship, "tactical")}
    assert [each.station for each in ship.stations if each.state == "keyboard"] == ["science"]
    assert (room.code, room.has_begun, room.take_programs_turn()) == (code, False, False)
    room.begin()
    run_on(room)
    assert awaited(room) == ["Ana"]
    assert game_in(room).seating.of(ship.ship).delegated == ("engineering", "comms")


def test_two_crews_that_must_share_one_ship_keep_what_stations_they_can():
    game = Game.new(load_scenario("duel"), 1, {"red": "human"})
    room, *_ = seated(game, Ana="blue/helm", Bo="red/helm tactical", Cy="red/captain")
    room.choose_seat(1, "resolute", ["helm", "captain"])
    room.switch_to(Host(duel()))
    assert seats(room) == {
        "Ana": ("resolute", "captain", "helm"),
        "Bo": ("resolute", "tactical"),
        "Cy": ("",),
    }


def test_a_tour_takes_the_same_crew():
    room, *_ = seated(duel(), Ana="captain", Bo="comms")
    tour = tours.new_tour(tours.bundled_pack(), "normal", "", None, "Kestrel")
    room.switch_to(Host(NewGame(tour, 1).game()))
    room.begin()
    run_on(room)
    assert awaited(room) == ["Ana", "Bo"]


def test_a_rematch_begins_at_once():
    room, ana = seated(duel(), Ana="captain")
    room.switch_to(Host(room.review(room.keyboard).try_again(afresh=True)))
    run_on(room)
    assert room.snapshot(ana).decision.kind == "initiative"


def test_guests_are_told_at_the_end_that_another_game_may_come():
    room, ana = seated(finish(Host(duel())).game, Ana="captain")
    assert room.lobby(ana).text == "The host is choosing the next game."
    assert room.lobby(room.keyboard).text == ""
