"""A submission is applied whole or not at all."""

from attrs import evolve

from bridge.content.effects import bundled_terrain
from bridge.host.host import Host
from bridge.host.players import Player
from bridge.host.requests import Response
from bridge.present.battle.course import Course
from bridge.storage.saves import file
from tests.helpers.desks import begun, third
from tests.helpers.games import go, record
from tests.helpers.table import blue, red


def test_a_course_that_fails_half_way_on_the_true_state_changes_nothing(tmp_path):
    mines = evolve(bundled_terrain()["mines"], first=6, last=6)
    weak = red(band=7, structure=1, fore=0, aft=0)
    game = go(begun(blue(), weak, third(), terrain=(mines,)), "blue", "movement")
    game.state.ships["blue"].maneuvers = 4
    file.save_as(game, path := tmp_path / "g.bells")
    host, before = Host(game), record(game)
    revision, helm = host.revision, Player("crew", "blue", ("helm",))
    # The players see only Red's rough state, and so cannot know that the mines will destroy it.
    course = Course("blue").moved("red", -1).turned("red")
    assert not host.offer(helm, course, {}).why_not
    assert host.submit(helm, revision, Response(course)).refusal
    assert (record(game), record(file.read(path)), host.revision) == (before, before, revision)
    host.close()
