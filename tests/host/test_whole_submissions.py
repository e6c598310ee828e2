"""A submission is applied whole or not at all."""

from attrs import evolve

from bridge.content.effects import bundled_terrain
from bridge.host.host import Host
from bridge.host.players import Player
from bridge.host.requests import Response
from bridge.present.battle.course import Course
from bridge.storage.saves import reading, writing
from tests.helpers.desks import begun, third
from tests.helpers.games import go, record
from tests.helpers.rooms import awaited, game_in, give, seated
from tests.helpers.table import blue, red

# The players see only Red's rough state, and so cannot know that the mines will destroy it.
COURSE = Course("blue").moved("red", -1).turned("red")


def mined():
    mines = evolve(bundled_terrain()["mines"], first=6, last=6)
    weak = red(band=7, structure=1, fore=0, aft=0)
    game = go(begun(blue(), weak, third(), terrain=(mines,)), "blue", "movement")
    game.state.ships["blue"].maneuvers = 4
    return game


def test_a_course_that_fails_half_way_on_the_true_state_changes_nothing(tmp_path):
    game = mined()
    writing.save_as(game, path := tmp_path / "g.bells")
    host, before = Host(game), record(game)
    revision, helm = host.revision, Player("crew", "blue", ("helm",))
    assert not host.offer(helm, COURSE, {}).why_not
    assert host.submit(helm, revision, Response(COURSE)).refusal
    assert (record(game), record(reading.read(path)), host.revision) == (before, before, revision)
    host.close()


def test_in_a_shared_game_it_does_not_end_the_guests_movement_either():
    room, helm = seated(mined(), "blue", Ana="helm")
    before = record(game_in(room)), awaited(room)
    assert give(room, helm, Response(COURSE)).refusal
    assert (record(game_in(room)), awaited(room)) == before
    assert not give(room, helm, Response(Course("blue").moved("red", -1))).refusal
    assert game_in(room).state.ships["red"].band == 6
