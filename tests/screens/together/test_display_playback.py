"""The display tells the beats in order, at a pace that can be read, and then comes to rest."""

import json
from contextlib import closing
from itertools import groupby, pairwise

import pytest
from attrs import evolve

from bridge.battle import orders as o
from bridge.content.effects import bundled_marks
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room
from bridge.screens.together.html.display.reel import Bookmark, Reel
from bridge.storage.saves import writing
from tests.helpers.games import duel, game_of, go, play, roll
from tests.helpers.phones import served
from tests.helpers.rooms import game_in, run_on, seated, serving
from tests.helpers.table import BEAM, TUBE, red, scenario
from tests.helpers.viewscreens import (
    Television,
    every_scene,
    fleet,
    give_usual_order,
    onlooker,
    pictures_of,
)

ALL = "captain helm tactical engineering science comms"


@pytest.fixture
def tv(browser):
    with closing((made := Television(browser)).page):
        yield made
    assert made.errors == []


def seen(game):
    return Host(game, live=False).snapshot(ONLOOKER)


def shoot(game, successes, weapon=BEAM):
    game.answer(o.Fire("blue", "tactical", "red", weapon, "hull"))
    roll(game, successes)
    return seen(game)


def ready_to_shoot(tv, *ships, **more):
    tv.show(seen(game := go(game_of(*ships, **more), "blue", "action")))
    return game


def test_each_shot_of_a_duel_stays_two_seconds_however_far_behind_the_screen_is(tv):
    told = {}
    for now in pictures_of(seated(duel(), Ana=ALL)[0]):
        tv.show(now)
        told |= {each.beat.number: each for each in now.beats}
    tv.wait(300)
    shots = [each for each in told.values() if each.beat.kind == "shot"]
    spells = [[*run] for _, run in groupby(tv.seen, key=lambda each: each["number"])]
    kept = {run[0]["number"]: (run, after[0]["at"]) for run, after in pairwise(spells)}
    assert 5 < len(shots) < len(kept) < len(told)
    for beat, scene, _ in shots:
        run, until = kept[beat.number]
        assert (run[0]["headline"], until - run[0]["at"] >= 2000) == (beat.headline, True)
        for ship, words in zip(scene.present, run[-1]["ships"], strict=True):
            assert f"band {ship.band}," in words
            assert f"structure {ship.structure}/" in words
    numbers = [number for number in kept if number]
    assert numbers == sorted(numbers)
    ending = now.beats[-1].beat
    early = [each for each in tv.seen if each["number"] and each["number"] < ending.number]
    giveaways = now.epilogue.verdict, ending.headline, now.lobby.text
    assert [words for words in giveaways for each in early if words in each["all"]] == []
    assert now.epilogue.verdict in tv.text("#epilogue")


def test_it_rests_on_what_decided_the_turn(tv):
    rested_on = set()
    for now in pictures_of(seated(duel(), Ana=ALL)[0]):
        tv.show(now)
        if now.scene.turn > 1 and now.scene.phase == "initiative" and not now.scene.over:
            tv.wait(60)
            last_turn = [each.beat for each in now.beats if each.beat.turn == now.scene.turn - 1]
            weightiest = max(reversed(last_turn), key=lambda beat: beat.weight)
            assert (tv.text("#headline"), tv.text("#turn")) == (
                weightiest.headline,
                f"Turn {now.scene.turn} · Initiative",
            )
            rested_on.add(weightiest.kind)
    assert "shot" in rested_on


def test_a_screen_that_is_behind_a_fleet_action_skips_beats_and_catches_up(tv):
    game = fleet([3, 6] * 6)
    tv.show(seen(game))
    for steps in range(20, 200, 20):
        tv.show(now := seen(play(game, steps)))
    assert sum(each.beat.seconds for each in now.beats) > 60
    tv.wait(35)
    assert (tv.seen[-1]["number"], tv.text("#headline")) == (0, now.deciding_beat.headline)
    weights = {each.beat.number: each.beat.weight for each in now.beats}
    told = {each["number"] for each in tv.seen} & {*weights}
    assert max(weights, key=weights.get) in told
    assert min(weights[number] for number in told) > min(weights.values())


@pytest.mark.parametrize(("weapon", "kind"), [(BEAM, "beam"), (TUBE, "missile")])
def test_a_shot_crosses_the_map_before_its_boxes_go(tv, weapon, kind):
    now = shoot(ready_to_shoot(tv), 6, weapon)
    (hit,) = next(each.beat for each in now.beats if each.beat.shot).damage
    tv.show(now)
    assert (tv.has(f"#effects .{kind}"), tv.has(".lost")) == (True, False)
    assert "fore 4/4" in tv.text("#ship-red")
    tv.wait(0.8)
    assert (tv.text("#effects"), tv.has("#ship-red .lost")) == (f"\u2212{hit.points}", True)
    assert "fore 0/4" in tv.text("#ship-red")


def test_a_ship_glides_to_its_band_and_turns(tv):
    tv.show(seen(game := go(game_of(), "blue", "movement")))
    game.answer(o.Move("blue", "helm", "blue", 1))
    game.answer(o.Turn("blue", "helm", "blue"))
    tv.show(seen(game))
    tv.freeze(0.45)
    hull, goal = (tv.page.locator(each).bounding_box() for each in ("#ship-blue .hull", "#band-4"))
    assert abs(hull["x"] + hull["width"] / 2 - goal["x"]) < goal["width"] / 4
    assert (tv.has("#ship-blue.left"), "band 4, facing left" in tv.text("#ship-blue")) == (
        True,
        True,
    )


def test_the_last_shots_are_told_though_the_host_has_gone(tv):
    tv.show(seen(game := play(duel(), 20)))
    tv.show(now := seen(play(game)))
    tv.page.evaluate("() => lastSocket.onclose({})")
    assert (tv.has("#epilogue"), tv.has("#page.stale")) == (False, False)
    tv.wait(120)
    assert (now.epilogue.verdict in tv.text("#epilogue"), tv.has("#page.stale")) == (True, False)


def test_a_beat_does_not_show_the_damage_of_the_next(tv):
    game = ready_to_shoot(tv)
    now = shoot(game, 6)
    *earlier, shot = now.beats
    words = evolve(shot.beat, kind="story", headline="Brace", shot=None, damage=())
    later = shot._replace(beat=evolve(shot.beat, number=shot.beat.number + 1))
    tv.show(evolve(now, beats=(*earlier, shot._replace(beat=words), later)))
    assert (tv.text("#headline"), "fore 4/4" in tv.text("#ship-red")) == ("Brace", True)


@pytest.mark.parametrize(("level", "words"), [("rough", "damaged"), ("nothing", "no readings")])
def test_a_ship_that_the_gm_keeps_dark_has_no_figures(tv, level, words):
    game = Game.new(scenario(red(structure=9)), 1, {"blue": "human"}, desk=True)
    game.reseat("red", evolve(game.seating.of("red"), shown=level))
    tv.show(seen(play(game, 3)))
    assert (words in tv.text("#ship-red"), "/" in tv.text("#ship-red")) == (True, False)
    assert "12/12" in tv.text("#ship-blue")


def test_a_miss_passes_its_target_by(tv):
    tv.show(shoot(ready_to_shoot(tv), 0))
    tv.wait(0.5)
    tv.freeze(0.5)
    beam, hull = (tv.page.locator(each).bounding_box() for each in (".beam", "#ship-red .hull"))
    assert beam["x"] + beam["width"] > hull["x"] + hull["width"]
    assert (tv.text("#effects"), tv.has(".blast")) == ("Miss", False)


def test_a_blind_shot_is_drawn_at_its_band(tv):
    game = ready_to_shoot(tv, red(marks=(bundled_marks()["cloaked"],)), rules={"blind_fire": True})
    game.answer(o.FireBlind("blue", "tactical", "red", BEAM, band=6))
    roll(game, 0)
    tv.show(seen(game))
    sights, band = (tv.page.locator(each).bounding_box() for each in (".sights", "#band-6"))
    assert band["x"] < sights["x"] + sights["width"] / 2 < band["x"] + band["width"]
    assert "CLOAKED" in tv.text("#ship-red")


def test_with_reduced_motion_nothing_moves_and_all_is_told(browser):
    tv = Television(browser, reduced_motion="reduce")
    tv.show(shoot(ready_to_shoot(tv), 3))
    assert (tv.text("#effects"), tv.has("#effects .beam")) == ("\u22123", True)
    assert tv.page.evaluate("() => document.getAnimations().length") == 0


def test_an_undo_drops_what_was_still_to_be_told_and_the_next_shot_is_played(tv):
    game = ready_to_shoot(tv)
    before, earlier = tv.text(), game.copy()
    tv.show(shoot(game, 6))
    tv.show(seen(earlier))
    assert (tv.text(), tv.has("#effects *")) == (before, False)
    tv.wait(10)
    assert tv.text() == before
    tv.show(shoot(earlier, 0))
    assert (tv.text("#headline"), tv.has("#effects .beam")) == ("blue misses red", True)


def test_a_display_that_reconnects_shows_the_present_and_plays_nothing(tv):
    game = ready_to_shoot(tv)
    tv.show(shoot(game, 6))
    tv.page.evaluate("() => lastSocket.onclose({})")
    assert (tv.has("#page.stale"), "No link" in tv.text("#link")) == (True, True)
    tv.wait(1.5)
    assert tv.show_at_rest(now := seen(play(game, game.head + 12)))["beats"] == []
    assert (tv.has("#page.stale"), tv.has("#effects *")) == (False, False)
    assert tv.text("#headline") == now.deciding_beat.headline


def test_the_next_game_has_its_lobby_and_then_its_own_beats(tv):
    room, _ = seated(play(duel(), 30), Ana="helm")
    tv.show(onlooker(room))
    room.switch_to(Host(Game.new(load_scenario("all-souls"), 1)))
    tv.show(onlooker(room))
    wanted = "All Souls", "two hundred aboard", "Ana", "8088/KESTRL"
    assert ([each for each in wanted if each not in tv.text("#lobby")], tv.has(".qr")) == ([], True)
    room.begin()
    run_on(room)
    tv.show(onlooker(room))
    assert (tv.seen[-1]["number"], tv.text("#headline")) == (1, "All Souls")


def test_a_ships_choice_shows_every_option_and_then_who_chose_what(tv):
    room, _ = seated(Game.new(load_scenario("all-souls"), 1), Ana=ALL)
    now = next(each for each in pictures_of(room) if each.scene.choice)
    tv.show(now)
    labels = tv.page.locator("#choice li b").all_inner_texts()
    assert labels == ["Let them stay", "Nobody stays behind", "Talk them through a bypass"]
    give_usual_order(room)
    tv.show(onlooker(room))
    assert any(tv.text("#headline").count(f" chooses: {label}") for label in labels)


def test_a_storys_chosen_option_is_marked_before_the_next_scene(tv):
    room, _ = seated(every_scene(), Ana="helm")
    tv.show(onlooker(room))
    give_usual_order(room)
    tv.show(onlooker(room))
    assert "Ana chose" in tv.text("#asked")
    assert {tv.text(".chosen"), tv.text(".passed")} == {"Answer it.", "Let it ring."}


def test_the_cards_and_the_clock_do_not_wait_for_the_beats(tv):
    room, *_ = seated(duel(), Ana="captain", Bo="helm")
    tv.show(onlooker(room))
    assert tv.text(".seat.busy") == "captain Ana choosing"
    give_usual_order(room)
    tv.show(onlooker(room), clock={"left": 30})
    assert (tv.text(".seat.busy"), tv.seen[-1]["number"] > 0) == ("helm Bo choosing", True)
    assert tv.text("[data-clock]") == "0:30"


def test_nobody_is_shown_as_awaited_while_the_last_beats_of_a_game_are_told(tv):
    room, *_ = seated(duel(), Ana="captain helm tactical")
    *_, before, last = pictures_of(room)
    tv.show_at_rest(before)
    assert "Waiting for Ana" in tv.text("#foot")
    tv.show(last)
    assert tv.seen[-1]["number"] > 0
    assert "Ana" in tv.text("#foot")
    assert not tv.has(".seat.busy")
    assert "Waiting" not in tv.text("#foot")


@pytest.mark.parametrize("way", ["tap", "key"])
def test_sound_is_made_only_after_a_tap_or_the_ok_key(browser, way):
    counting = """window.sounds = 0;
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };"""
    tv = Television(browser, script=counting)
    game = ready_to_shoot(tv)
    tv.show(shoot(game.copy(), 3))
    assert (tv.page.evaluate("sounds"), tv.text("#sound")) == (0, "Tap or press OK for sound")
    tv.show(seen(game))
    tv.page.mouse.click(300, 300) if way == "tap" else tv.page.keyboard.press("Enter")
    before = tv.page.evaluate("sounds")
    tv.show(shoot(game, 3))
    assert (tv.page.evaluate("sounds") > before, tv.text("#sound")) == (True, "Sound is on")
    tv.page.evaluate("() => Object.keys(SOUNDS).forEach(playSound)")
    assert tv.errors == []


def test_each_display_is_sent_a_beat_once_and_all_share_its_drawing():
    reel, one, other, game = Reel(), Bookmark(), Bookmark(), go(game_of(), "blue", "action")
    reel.show(seen(game))
    assert [reel.message(each)["beats"] for each in (one, other)] == [[], []]
    reel.show(shoot(game, 2))
    (first,), (second,) = (reel.message(each)["beats"] for each in (one, other))
    assert (first is second, reel.message(one)["beats"]) == (True, [])


def test_no_frame_shows_the_gm_placing_ships():
    room, reel, bookmark = Room(Game.new(load_scenario("duel"), 1, desk=True)), Reel(), Bookmark()
    room.begin()
    for _ in range(2):
        reel.show(onlooker(room))
        sent = json.dumps(reel.message(bookmark))
        assert ("The GM is placing ships." in sent, "ship-" in sent) == (True, False)


def test_the_oppositions_options_are_not_public():
    game = every_scene(desk=True)
    callers = {}
    while not game.over:
        if asked := seen(game).public_decision:
            callers[asked.caller] = asked
        play(game, game.head + 1)
    assert callers.pop("The opposition")[1:] == ("", ())
    assert all(asked.options for asked in callers.values())


def test_a_hosted_game_reaches_a_real_display(browser):
    with serving(duel()) as server, closing(browser.new_page()) as page:
        server.room.admit("Ana", "", ["captain"])
        page.goto(f"{server.url}?display")
        page.locator("#lobby .qr").wait_for()
        server.room.begin()
        page.locator("#ship-resolute").wait_for()
        assert game_in(server.room).title in page.inner_text("header")
        assert (page.locator("#cannot-run").count(), "Ana" in page.inner_text("#crew")) == (0, True)


def test_serve_watch_plays_a_save_to_its_result(browser, tmp_path):
    writing.save_as(game := play(duel(), 12), save := tmp_path / "duel.bells")
    with closing(game), served("--watch", save) as url, closing(browser.new_page()) as page:
        page.goto(url)
        page.locator("#map").wait_for()
        assert page.locator("#crew").count() == 0
        play(game, 30)
        page.wait_for_function("() => telling !== null")
        play(game)
        page.wait_for_function("() => (tellNext(), document.getElementById('epilogue'))")
        assert "Resolute" in page.inner_text("#ships")
