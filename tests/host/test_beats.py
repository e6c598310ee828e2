"""A game as beats: what is one beat, what it says, and which one a screen comes to rest on."""

from random import Random

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.content.effects import bundled_marks
from bridge.content.library import load_any, load_scenario
from bridge.core.dice import Rolled
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER, TABLE, viewer_of
from bridge.host.requests import Request
from bridge.present.battle.view import BattleView
from bridge.present.beat import Damage
from tests.helpers import twisted_games
from tests.helpers.files import ROOT
from tests.helpers.games import game_of, go, roll
from tests.helpers.hosts import settle, submit
from tests.helpers.table import BEAM, blue, red
from tests.helpers.twists import any_twisted_scenario


def snapshot(game, player=TABLE):
    return Host(game, live=False).snapshot(player)


def beats(game, player=TABLE):
    return [each.beat for each in snapshot(game, player).beats]


def red_fires(aim="engines", **setup):
    game = go(game_of(blue(**setup), red(), red="human"), "red", "action")
    game.answer(o.Fire("red", "tactical", "blue", BEAM, aim))
    return game


def test_a_shot_is_one_beat_that_grows_when_its_dice_fall():
    game = red_fires()
    waiting = beats(game)[-1]
    assert (waiting.headline, waiting.is_whole) == ("red fires at blue", False)
    roll(game, 3)
    shot = beats(game)[-1]
    assert (shot.number, shot.kind, shot.is_whole) == (waiting.number, "shot", True)
    assert (shot.ship, shot.officer, shot.target) == ("red", "tactical", "blue")
    assert (shot.headline, shot.figure) == ("red hits blue for 3", "3 damage")
    assert shot.details[0].text == "Beam: fore shield holds at 1."
    assert shot.damage == (Damage("blue", "fore", 3, is_through=False),)
    assert [each.rolled.successes for each in shot.rolls] == [3]
    assert shot.by_person
    assert shot.seconds >= 2


@pytest.mark.parametrize(
    ("aim", "successes", "setup", "headline"),
    [
        ("engines", 0, {}, "red misses blue"),
        ("engines", 6, {}, "red knocks out blue's engines"),
        ("hull", 6, {}, "red breaches blue's hull"),
        ("hull", 6, {"structure": 1}, "red destroys blue"),
        ("engines", 6, {"structure": 1}, "red disables blue"),
    ],
)
def test_a_shots_headline_is_the_worst_that_it_did(aim, successes, setup, headline):
    game = red_fires(aim, **setup)
    roll(game, successes)
    assert [each.headline for each in beats(game) if each.kind == "shot"] == [headline]


def test_a_shot_that_a_trigger_interrupts_is_still_a_shot_when_its_dice_fall():
    game = go(twisted_games.game_with(twisted_games.TERMS), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    roll(game, 2)
    told = beats(game)
    assert "story" in [each.kind for each in told[-4:]]
    assert (told[-1].kind, told[-1].headline) == ("shot", "blue hits red for 2")


def test_one_officers_roll_does_not_join_anothers_order_that_had_none():
    game = go(game_of(blue(), red(), red="human"), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    roll(game, 5)
    roll(game, 1, 0, 1, 1, 1, 1)
    go(game, "red", "action").answer(o.StandUp("red", "helm"))
    game.answer(o.Scan("red", "science", "blue"))
    roll(game, 1)
    stood, scanned = beats(game)[-2:]
    assert (stood.officer, stood.rolls) == ("helm", ())
    assert (scanned.officer, scanned.by_person) == ("science", True)


def test_a_hail_says_how_well_it_was_resisted():
    game = go(game_of(blue(), red()), "blue", "action")
    game.answer(o.Hail("blue", "comms", "red"))
    roll(game, 3, 3)
    hail = beats(game)[-1]
    assert hail.figure == "No effect"
    assert hail.details[0].text == "red's captain officer resists with 3 successes."


def test_six_rocked_checks_are_one_beat_which_does_not_outweigh_the_shot():
    game = red_fires()
    roll(game, 7)
    roll(game, 1, 1, 1, 1, 0, 1)
    shot, checks = beats(game)[-2:]
    assert (checks.kind, len(checks.rolls)) == ("checks", 6)
    assert checks.headline == "blue is Rocked, and the science officer falls"
    assert snapshot(game).deciding_beat == shot
    assert snapshot(go(game, "blue", "initiative")).deciding_beat == shot


def test_within_a_turn_a_screen_rests_on_what_came_of_the_last_order():
    game = red_fires()
    roll(game, 3)
    game.answer(o.Scan("red", "science", "blue"))
    roll(game, 1)
    assert snapshot(game).deciding_beat.figure == "+1 die"


def test_a_whole_course_is_one_beat_with_the_picture_after_it():
    game = go(game_of(blue(), red(), red="human"), "red", "initiative")
    game.answer(o.Trade("red", "captain", 3))
    before = len(beats(go(game, "red", "movement")))
    for _ in range(2):
        game.answer(o.Move("red", "helm", "red", -1))
    game.answer(o.Turn("red", "helm", "red"))
    assert not beats(game)[-1].is_whole
    game.answer(o.EndPhase("red", "helm"))
    [(course, scene, _)] = snapshot(game).beats[before:]
    assert (course.headline, course.is_whole) == ("red moves to band 5 and turns around", True)
    assert scene.ships["red"].band == 5


def test_a_cloaked_ships_course_leaves_no_beat_and_no_gap_in_the_numbers():
    cloaked = red(marks=(bundled_marks()["cloaked"],))
    game = go(game_of(blue(), cloaked, red="human"), "red", "movement")
    before = beats(game, ONLOOKER)
    game.answer(o.Move("red", "helm", "red", -1))
    assert beats(game, ONLOOKER) == before


def test_an_undo_takes_its_beat_back():
    host = Host(go(game_of(blue(), red()), "blue", "movement"))
    before = host.snapshot(TABLE).beats
    submit(host, o.Move("blue", "helm", "blue", 1)).checked()
    assert host.snapshot(TABLE).beats != before
    submit(host, Request.UNDO).checked()
    assert host.snapshot(TABLE).beats == before


def test_the_playback_gives_a_result_only_after_its_dice():
    host = Host(go(game_of(blue(), red()), "blue", "action"))
    before = host.revision
    submit(host, o.Fire("blue", "tactical", "red", BEAM, "hull")).checked()
    settle(host)
    frames = host.snapshot(TABLE, before).frames
    rolled = next(at for at, frame in enumerate(frames) if frame.roll)
    assert not any(frame.beat for frame in frames[: rolled + 1])
    assert next(frame.beat for frame in frames if frame.beat).kind == "shot"


GAMES = {
    "fleet": lambda: load_scenario("line-of-battle"),
    "boarders": lambda: load_scenario("boarders"),
    "blind": lambda: load_scenario("soundings"),
    "episode": lambda: load_any(ROOT / "scenarios/episodes/landing-party.toml"),
    **{f"twisted {n}": lambda n=n: any_twisted_scenario(Random(n)) for n in range(8)},
}


@pytest.mark.sampled(7)
@pytest.mark.parametrize("name", GAMES)
def test_every_roll_and_hit_is_in_one_beat_in_its_order_however_often_it_was_asked_for(name):
    host = Host(Game.new(GAMES[name](), 2))
    while (now := host.snapshot(TABLE)).waiting != "over":
        for beat, scene, weapon_kind in now.beats:
            assert beat.headline
            assert not beat.shot or (isinstance(scene, BattleView) and weapon_kind)
        if not host.advance():
            submit(host, now.decision.suggested.order).checked()
    log = host.view_cache.log(viewer_of(host.game, TABLE))
    events = [event for step in log.events_by_step for event, _ in step]
    rolls = [each.rolled for beat in log.beats for each in beat.rolls]
    assert rolls == [event for event in events if isinstance(event, Rolled)]
    hits = [each.points for beat in log.beats for each in beat.damage]
    assert hits == [event.damage for event in events if isinstance(event, e.Hit | e.Struck)]
    assert [beat.number for beat in log.beats] == [*range(1, len(log.beats) + 1)]
    assert snapshot(host.game).beats == now.beats
