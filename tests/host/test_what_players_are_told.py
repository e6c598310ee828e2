"""The players hear of what the GM changes, of one ending only, and of no hidden side."""

import json

import pytest

from bridge.analysis.export import FORMATS
from bridge.battle import edits as d
from bridge.battle import events as e
from bridge.battle.scenario import Clue, Intruder, Objective
from bridge.core.seating import Seat
from bridge.core.terms import AI_LEVELS, FACINGS, STATIONS
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.requests import Request, Response
from tests.helpers.desks import begun, third
from tests.helpers.effects import terrain
from tests.helpers.games import game_of, go
from tests.helpers.hosts import run, settle, submit
from tests.helpers.table import blue, red, scenario, ship


def log(host, player=ONLOOKER):
    return [line.text for line in host.snapshot(player).log]


def question(host, label, *replies):
    (command,) = [each for each in host.commands(host.keyboard) if each.label == label]
    return submit(host, Response(command.order, replies)).checked().question


def edit(host, answer):
    submit(host, answer).checked()


def endings(host):
    """In the players' log, the GM's, and the JSON for each."""
    logs = [[x for x in log(host, who) if " wins " in x] for who in (ONLOOKER, host.keyboard)]
    exported = (json.loads(FORMATS["json"](host.game, players=p)) for p in (True, False))
    counts = [sum(x["type"] == "battle_ended" for x in data["events"]) for data in exported]
    assert counts == [len(each) for each in logs]
    return logs


@pytest.mark.parametrize("shown", ["rough", "nothing"])
def test_a_change_of_side_is_in_the_players_log_and_exports(shown):
    host = Host(begun())
    host.game.reseat("red", Seat("gm", shown=shown))
    run(host, "red: Change its side", "blue", "Fight on")
    assert "red goes over to blue." in log(host)
    for kind in ("md", "html"):
        assert "red goes over to blue" in FORMATS[kind](host.game, players=True)
    assert not host.game.over


@pytest.mark.parametrize(("label", "replies"), [("Change its side", ("0",)), ("Remove", ())])
def test_the_gm_is_asked_whether_it_is_over_when_an_edit_leaves_no_enemy(label, replies):
    host = Host(begun())
    asked = question(host, f"red: {label}", *replies)
    assert "Is it over?" in asked.prompt
    assert asked.options == ("End the battle: blue won", "End the battle: a draw", "Fight on")
    question(host, f"red: {label}", *replies, "")
    assert log(host)[-1] == "Blue wins on turn 1, by the GM's ruling."


def test_nothing_is_asked_while_an_enemy_is_left_or_only_hidden():
    host = Host(begun(red(), third()))
    assert question(host, "third: Remove") is None
    assert question(host, "red: Hide") is None


def test_edits_that_anyone_could_see_are_told_without_the_figures():
    host = Host(begun(red(), third()))
    host.game.reseat("red", Seat("gm", shown="rough"))
    heard = len(log(host))
    for what, value, key in [
        *(("band", 5, ""), ("facing", FACINGS.index("right"), "")),
        *(("condition", 1, "engines"), ("fore", 1, ""), ("structure", 0, ""), ("structure", 7, "")),
    ]:
        edit(host, d.Set("red", what, value, key))
    told = log(host)[heard:]
    assert told[0] == "GM: red, band: 5 (was 7)."
    assert "facing" in told[1]
    assert told[2:] == [
        "GM: red, engines Condition: out (was working).",
        "red is DISABLED.",
        "red is no longer a wreck.",
    ]


def test_a_reopened_battle_has_only_its_true_ending():
    host = Host(begun())
    edit(host, d.Set("red", "structure", 0))
    won = ["Blue wins on turn 1, as the last side in the fight."]
    assert endings(host) == [won, won]
    edit(host, d.Set("red", "structure", 5))
    assert endings(host) == [[], []]
    edit(host, d.Set("blue", "structure", 0))
    lost = ["Red wins on turn 1, as the last side in the fight."]
    assert endings(host) == [lost, lost]
    submit(host, Request.UNDO), submit(host, Request.UNDO)
    assert endings(host) == [won, won]


@pytest.mark.parametrize("last", [d.EndBattle(("blue",)), d.RemoveShip("~third")])
def test_an_ending_that_was_held_back_is_told_once_when_it_is_settled(last):
    host = Host(begun(red(), third(hidden=True)))
    edit(host, d.Set("red", "structure", 0))
    assert [len(each) for each in endings(host)] == [0, 1]
    edit(host, last)
    players, gm = endings(host)
    assert (len(players), players) == (1, gm)


def secret_side(**more):
    return {
        "terrain": (
            terrain("mines", 4, spares="wraiths"),
            terrain("corona", spares="wraiths", turns=1),
        ),
        "allies": (("red", "wraiths"),),
        **more,
    }


def all_that_players_get(game):
    host = Host(game)
    seen = [host.snapshot(ONLOOKER), game.view("blue"), *game.events("blue")]
    seen += [] if game.scene.desk else [host.snapshot(host.keyboard), game.prompt]
    return repr(seen) + "".join(FORMATS[k](game, players=True) for k in ("md", "html", "json"))


@pytest.mark.parametrize("start", [game_of, begun])
def test_terrain_does_not_name_a_side_that_is_still_hidden(start):
    game = start(blue(), red(), ship("Phantom", "wraiths", hidden=True), **secret_side())
    assert "wraiths" not in all_that_players_get(game)
    from_turn = game.state.turn
    go(game, "blue", "movement")
    game.answer(next(x for x in game.prompt.legal() if getattr(x, "step", 0) == 1))
    go(go(game, "red", "action"), "blue", "initiative")
    assert (game.state.turn, game.state.terrain) == (from_turn + 1, ())
    assert "wraiths" not in all_that_players_get(game)


def test_the_side_that_terrain_spares_is_shown_once_it_has_been_seen():
    game = begun(blue(), red(), ship("Phantom", "wraiths", hidden=True), **secret_side())
    game.answer(d.Reveal("~phantom"))
    assert "The wraiths side is not affected" in Host(game).snapshot(ONLOOKER).scene.terrain[0].text


def test_a_pact_does_not_name_the_side_of_boarders_who_are_still_to_come():
    later = Intruder("Shade", "wraiths", 4, 1, 3, arrives=3)
    assert "wraiths" not in all_that_players_get(game_of(blue(intruders=(later,)), **secret_side()))


def test_a_failed_objective_does_not_name_a_hidden_ship():
    ships = blue(), red(), third(), ship("Phantom", "red", hidden=True)
    game = begun(*ships, objectives=(Objective("red", "protect", ("third", "Phantom")),))
    game.answer(d.RemoveShip("red"))
    game.answer(d.Set("third", "structure", 0))
    assert game.state.outcome.reason == "failed"
    assert "phantom" not in repr(game.state.outcome).lower()


def clues_found(game, turns=2):
    host = Host(game)
    while game.state.turn <= turns and not game.over:
        settle(host)
        if not game.over:
            legal = (x for x in game.prompt.legal() if x.TAG in ("trade", "end_phase"))
            submit(host, next(legal)).checked()
    return [event for event in game.events() if isinstance(event, e.ClueFound)]


@pytest.mark.parametrize("ally_first", [True, False])
@pytest.mark.parametrize("level", AI_LEVELS)
def test_no_ai_ship_takes_the_players_clue(level, ally_first):
    ships = [blue(), ship("friend", "green", 2, "right")][:: -1 if ally_first else 1]
    setting = scenario(*ships, clues=(Clue("A wake"),), allies=(("blue", "green"),))
    game = Game.new(setting, 1, {"blue": "human", "green": level, "red": level})
    assert clues_found(game) == []
    assert game.state.clues


def test_officers_without_a_player_leave_the_clue_to_the_player():
    game = game_of(clues=(Clue("A wake"),))
    game.reseat("blue", Seat("human", delegated=tuple(s for s in STATIONS if s != "tactical")))
    assert clues_found(game) == []
