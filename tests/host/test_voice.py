"""The GM's voice, and who hears it."""

import pytest
from attrs import evolve

from bridge.battle import edits as d
from bridge.content.library import load_episode
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.requests import Request
from bridge.screens.cli import main as cli
from tests.helpers import parleys
from tests.helpers.desks import begun, third
from tests.helpers.hosts import run, submit
from tests.helpers.rooms import game_in, seated
from tests.helpers.table import blue, red

WORDS = "<b>Trust</b> [red]nobody {ship}"


def hears(host, player):
    return WORDS in repr(host.snapshot(player, host.revision - 1))


def test_words_for_one_station_reach_only_its_player(tmp_path, capsys):
    room, ana, bo = seated(begun(), Ana="comms", Bo="captain")
    room.save_in(path := tmp_path / "fight.bells")
    run(room, "Speak as a ship", "red", "comms", WORDS)
    assert [hears(room, each) for each in (room.keyboard, ana, bo, ONLOOKER)] == [1, 1, 0, 0]
    now = room.snapshot(ana)
    assert now.heard.endswith(f' alone: "{WORDS}"')
    assert WORDS not in repr(now.recap)
    for kind in ("md", "html", "json"):
        for options, is_told in ((["--players"], False), ([], True)):
            cli.main(["export", str(path), "--format", kind, *options])
            assert ("Trust" in capsys.readouterr().out) == is_told
    room.remove(room.guests[0].number)
    room.move(room.guests[0].number, "blue", ["comms"])
    assert not hears(room, room.guests[0].player)


def test_words_for_everybody_are_a_beat_on_every_screen_and_can_be_undone():
    room, ana = seated(begun(), Ana="comms")
    run(room, "Speak as a ship", "red", "Everybody", WORDS)
    assert WORDS in room.snapshot(ONLOOKER).story_beats[-1].headline
    assert WORDS in room.snapshot(ana).heard
    submit(room, Request.UNDO).checked()
    assert not hears(room, ana)
    assert game_in(room).can_redo


@pytest.mark.parametrize("listener", ["Everybody", "comms"])
def test_a_hidden_ship_is_only_the_name_that_the_gm_gives(listener):
    room, ana = seated(begun(blue(), red(), third(hidden=True)), Ana="comms")
    run(room, "Speak as a ship", "third (unseen)", "", listener, WORDS)
    assert room.snapshot(ana).heard.startswith("An unknown voice")
    assert "third" not in repr(room.snapshot(ana))
    assert submit(room, d.Voice(WORDS, "third")).refusal


def test_the_gm_can_speak_outside_a_battle():
    episode = load_episode("landing-party")
    away = next(scene for scene in episode.scenes if scene.kind == "away")
    host = Host(Game.new(evolve(episode, scenes=(away, *episode.scenes)), 1, desk=True))
    run(host, "Speak as a ship", "The beacon", "Everybody", WORDS)
    assert host.snapshot(ONLOOKER).log[-1].text == f'The beacon: "{WORDS}"'


def test_in_a_parley_the_gm_speaks_as_the_opponent(home):
    host = Host(parleys.episode(home, desk=True))
    assert "everybody is told" in run(host, "Speak as a ship", "", "Everybody", WORDS).news.lower()
    assert host.snapshot(ONLOOKER).log[-1].text == f'Vex: "{WORDS}"'
