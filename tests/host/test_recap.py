"""What a snapshot tells of all that has happened since a player's last order."""

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.content.effects import bundled_marks
from bridge.content.library import load_scenario
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE, Player
from tests.helpers.desks import begun
from tests.helpers.games import game_of, go, roll
from tests.helpers.hosts import settle, submit
from tests.helpers.table import BEAM, TUBE, blue, red, ship


def recap(game, player=TABLE):
    return Host(game, live=False).snapshot(player).recap


def facts(game, player=TABLE):
    return [line.text for line in recap(game, player).facts]


def under_fire():
    """Blue ends its Action, and red's is told to it at the next Initiative."""
    game = go(game_of(blue(), red(), red="human"), "red", "action")
    game.answer(o.Fire("red", "tactical", "blue", BEAM, "engines"))
    roll(game, 7)
    roll(game, 1, 1, 1, 1, 0, 1)
    return game


HELM = Player("crew", "blue", ("helm",))


def test_it_tells_who_fired_what_it_cost_and_who_fell():
    told = facts(under_fire(), HELM)
    assert told[-2:] == [
        "red hits blue for 7 (Beam): fore shield down, 3 Structure lost, engines knocked out.",
        "blue is Rocked, and the science officer falls.",
    ]


def test_the_gms_placing_of_the_ships_is_no_news():
    assert recap(begun(), HELM) is None


def test_it_begins_again_at_a_players_own_order():
    game = go(under_fire(), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", TUBE, "hull"))
    roll(game, 0)
    assert facts(game, Player("crew", "blue", ("tactical",))) == ["blue misses red (Tube)."]
    assert any(
        "engines knocked out" in line for line in facts(game, Player("crew", "blue", ("comms",)))
    )


def test_it_tells_where_an_enemy_went_and_what_it_did_to_our_course():
    game = go(game_of(blue(), red(), red="human"), "red", "initiative")
    game.answer(o.Trade("red", "captain", 3))
    go(game, "red", "movement")
    for order in (o.Move("red", "helm", "red", -1), o.Turn("red", "helm", "blue")):
        game.answer(order)
    assert "red moves to band 6 and turns blue around." in facts(game, HELM)


def test_the_lightest_beats_are_left_out_first_and_the_rest_keep_their_order():
    game = under_fire()
    go(game, "blue", "movement")
    told = recap(game, HELM)
    assert len(told.facts) > 2
    assert [line.text.split()[1] for line in told.weightiest(2)] == ["hits", "is"]


def test_a_speech_stays_until_the_next_order():
    game = go(game_of(blue(), red()), "blue", "action")
    game.reseat("blue", Seat("human", {"captain": "Ana"}))
    game.answer(o.Speak("blue", "captain", text="We hold this line, [b]whatever[/b] comes."))
    [speech] = recap(game).speeches
    assert speech.text.endswith('"We hold this line, [b]whatever[/b] comes."')
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    roll(game, 0)
    assert recap(game).speeches == ()


@pytest.mark.parametrize("marks", [(), (bundled_marks()["cloaked"],)], ids=["seen", "cloaked"])
def test_it_says_nothing_of_where_a_cloaked_enemy_went(marks):
    game = go(game_of(blue(), red(marks=marks), red="human"), "red", "movement")
    game.answer(o.Move("red", "helm", "red", -1))
    told = facts(game, Player("crew", "blue", ("comms",)))
    assert any("band 6" in line for line in told) == (not marks)


@pytest.mark.parametrize("name", ["duel", "line-of-battle", "hammer-and-anvil"])
@pytest.mark.sampled(3)
def test_with_every_playback_skipped_each_hit_is_told_in_its_order(name):
    host, checked = Host(Game.new(load_scenario(name), 3)), 0
    while True:
        mark = len([*host.game.events()])
        settle(host)
        if (now := host.snapshot(TABLE)).waiting == "over":
            break
        ships, told = now.scene.ships, iter(now.recap.facts if now.recap else ())
        for event in [*host.game.events()][mark:]:
            if isinstance(event, e.Hit) and event.by:
                hit = f"{ships[event.by].name} hits {ships[event.ship].name} for {event.damage} "
                # One iterator, so each is found after the one before it.
                line = next(line.text for line in told if line.text.startswith(hit))
                assert (f"{event.through} Structure lost" in line) == bool(event.through)
                checked += 1
        submit(host, now.decision.suggested.order).checked()
    assert checked > 3


def test_two_ships_courses_are_told_in_their_order():
    game = go(game_of(blue(), red(), ship("far", "red", 8), red="human"), "red", "movement")
    game.answer(o.Move("red", "helm", "blue", -1))
    go(game, "far", "movement").answer(o.Move("far", "helm", "blue", -1))
    assert facts(game, HELM)[-2:] == ["red forces blue to band 2.", "far forces blue to band 1."]


def test_a_hit_on_our_own_ship_outweighs_a_worse_one_on_another():
    game = go(game_of(blue(), red(), ship("pal", "blue", 4), red="human"), "red", "action")
    for target, successes in (("blue", 1), ("pal", 5)):
        game.answer(o.Fire("red", "tactical", target, BEAM, "hull"))
        roll(game, successes)
    [kept] = recap(game, HELM).weightiest(1)
    assert kept.text.startswith("red hits blue for 1")
