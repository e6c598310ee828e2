"""Cloaks, Predict, signals, courses through terrain and the desk's commands, through the host."""

import pytest

from bridge.analysis.export.report import report
from bridge.battle import edits as d
from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.effects import Effect, Mark
from bridge.content.effects import bundled_marks
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, ONLOOKER, TABLE, Player
from bridge.host.requests import Request, Response
from bridge.host.state.changes import SetPaused
from bridge.present.battle.course import Course
from bridge.storage.saves import reading, writing
from tests.helpers.desks import begun, display, mustered, text, third, waiting
from tests.helpers.effects import terrain
from tests.helpers.games import game_of, go, play, record, roll
from tests.helpers.hosts import run, submit
from tests.helpers.table import BEAM, blue, red, scenario, ship

CLOAKED = (bundled_marks()["cloaked"],)
RED = Player("crew", "red", ("helm",))


def after_a_cloaked_move(step):
    game = go(game_of(red(marks=CLOAKED), red="human"), "red", "movement")
    game.answer(o.Move("red", "helm", "red", step))
    game.answer(o.EndPhase("red", "helm"))
    return Host(game)


@pytest.mark.parametrize(
    "player", [TABLE, ONLOOKER, Player("crew", "blue", ("tactical",))], ids=str
)
def test_nothing_in_anothers_snapshot_tells_where_a_cloaked_ship_went(player):
    left, right = (after_a_cloaked_move(step).snapshot(player) for step in (-1, 1))
    assert left == right
    assert (left.scene.ships["red"].band, left.scene.ships["red"].unseen) == (7, True)


def test_its_own_side_sees_it_and_reads_its_moves():
    now = after_a_cloaked_move(-1).snapshot(RED)
    assert (now.scene.ships["red"].band, now.scene.ships["red"].unseen) == (6, False)
    assert "red moves to band 6." in [line.text for line in now.log]


def test_at_one_keyboard_its_crew_gets_its_own_view_behind_the_curtain():
    host = after_a_cloaked_move(-1)
    go(host.game, "red", "action")
    now = host.snapshot(TABLE)
    assert (now.scene.ships["red"].band, now.decision.private_view.ships["red"].band) == (7, 6)
    assert now.decision.secret
    moved = [
        "red moves to band 6." in [x.text for x in log] for log in (now.log, now.decision.own_log)
    ]
    assert moved == [False, True]


def test_the_roll_that_it_waits_for_is_no_ones_business():
    game = go(game_of(red(marks=CLOAKED), red="human"), "red", "action")
    game.answer(o.Scan("red", "science", "blue"))
    assert (len(game.view("red").pending), game.view("blue").pending) == (1, ())


def test_the_display_and_the_players_export_keep_what_their_own_ship_did_while_cloaked():
    game = go(begun(blue(marks=CLOAKED)), "blue", "movement")
    game.answer(o.Move("blue", "helm", "blue", 1))
    game.answer(d.LiftMark("blue", "Cloak"))
    assert "blue moves to band 4." in [line.text for line in display(game)[1]]
    assert "blue moves to band 4." in repr(report(game, players=True))


def test_a_bot_is_not_told_either():
    game = Game.new(scenario(red(band=8, marks=CLOAKED)), 1, {"blue": "human", "red": "commander"})
    game.answer(o.Trade("blue", "captain", 0))
    game.answer(game.suggestion())
    roll(game, 5, 0)
    told = game.advance()
    assert game.state.ships["red"].band != 8
    assert game.view("blue").ships["red"].band == game.prompt.battle.ships["red"].band == 8
    assert [x for x in told if isinstance(x, e.Moved) and x.ship == "red"] == []


@pytest.mark.parametrize(("key", "shown"), [("blue", "░░░"), ("red", "· ? ·")])
def test_the_players_display_keeps_sight_of_their_own_cloaked_ship_only(key, shown):
    game = begun()
    game.answer(d.PutMark(key, CLOAKED[0]))
    assert shown in text(display(game)[0])


@pytest.mark.parametrize(
    ("station", "told"), [("captain", True), ("science", True), ("helm", False)]
)
def test_a_predicted_trade_goes_to_science_and_the_captain(station, told):
    game = go(game_of(red="human", rules={"full_bridge": True}), "blue", "action")
    game.answer(o.Predict("blue", "science", "red"))
    roll(game, 2)
    go(game, "red", "initiative").answer(o.Trade("red", "captain", 4))
    seen = Host(game).snapshot(Player("crew", "blue", (station,))).decision.predicted_trade
    assert seen == ("Predicted: red trades 4, and rolls 2 dice." if told else "")


@pytest.mark.parametrize(("control", "offered"), [("commander", 1), ("human", 0)])
def test_signals_are_offered_for_an_ally_that_the_ai_runs(control, offered):
    setting = scenario(blue(control="human"), ship("friend", "blue", control=control))
    offers = Host(Game.new(setting, 1)).snapshot(TABLE).decision.offers
    assert [offer.kind for offer in offers].count("signal") == offered


@pytest.mark.parametrize(("key", "step"), [("blue", 2), ("red", -2)])
def test_a_course_stops_where_mines_wreck_a_ship(key, step):
    frail = {"fore": 0, "structure": 1}
    game = game_of(blue(**frail), red(**frail), red="human", terrain=(terrain("mines", "4-6"),))
    host, course = Host(go(game, "blue", "movement")), Course("blue").moved(key, step)
    assert "taking 4 damage" in host.offer(TABLE, course, {}).label
    submit(host, Response(course)).checked()
    assert (game.state.ships[key].status, game.over) == ("destroyed", True)


def paused(game):
    host = Host(game)
    host.commit(SetPaused(True))
    return host


def test_the_gm_places_and_removes_terrain_at_any_prompt():
    game = go(begun(), "blue", "action")
    game.seating = game.seating.with_typed_dice()
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    host = paused(game)
    run(host, "Place terrain", "", "6 to 7", "some turns", "3")
    (piece,) = game.state.terrain
    assert (piece.name, piece.first, piece.last, piece.turns) == ("Nebula", 6, 7, 3)
    roll(game, 1)
    assert game.state.ships["red"].structure == 11
    run(host := paused(game), "Remove terrain", "Nebula")
    assert game.state.terrain == ()
    assert "Nebula" in submit(host, Request.UNDO).news


def test_the_gm_makes_up_an_effect_for_a_ship_and_ends_it():
    host = paused(begun())
    replies = "Make one up", "Ion haze", "dice on its rolls", "-3", "attack", "another"
    run(
        host,
        "red: Put a named effect on it",
        *replies,
        "forbids",
        "hail",
        "No more",
        "repaired",
        "",
    )
    effects = Effect("dice", -3, ("attack",)), Effect("forbids", on=("hail",))
    assert host.game.state.ships["red"].marks == (Mark("Ion haze", effects, repair=2),)
    run(host, "red: End a named effect", "Ion haze")
    assert host.game.state.ships["red"].marks == ()


def test_an_effect_on_the_whole_map():
    host = paused(mustered())
    replies = "Flare", "from both shields", "", "turn's end", "No more", "", "for good"
    run(host, "Put a named effect on bands or the map", *replies)
    (piece,) = host.game.state.terrain
    assert (piece.first, piece.last, piece.effects) == (
        1,
        8,
        (Effect("drain", 1, when="turn_end"),),
    )


def test_an_effect_on_a_hidden_ship_is_told_when_it_appears():
    host = paused(begun(red(), third(hidden=True)))
    run(host, "third: Put a named effect on it", "Shields lowered", "")
    assert "third" not in " ".join(line.text for line in host.snapshot(ONLOOKER).log)
    run(host, "third: Reveal")
    assert "Shields lowered" in host.snapshot(ONLOOKER).log[-1].text


@pytest.mark.parametrize("order", ["low_first", "high_first"])
@pytest.mark.parametrize("phase", ["initiative", "movement", "action"])
def test_a_revealed_ship_that_the_gm_lets_act_goes_next_and_once(phase, order):
    game = go(begun(red(), third(hidden=True), rules={"action_order": order}), "blue", phase)
    run(paused(game), "third: Reveal, and let it act at once")
    ending = o.Trade("blue", "captain", 0) if phase == "initiative" else o.EndPhase("blue", "helm")
    game.answer(ending)
    assert (waiting(game), game.state.ships["~third"].maneuvers) == (("~third", phase), 2)
    go(game, "blue", "initiative")
    began = [x.phase for x in game.events() if isinstance(x, e.PhaseBegan) and x.ship == "~third"]
    assert began == (["action"] if phase == "action" else ["movement", "action"])


def test_a_ship_that_has_its_part_cannot_be_given_another():
    host = paused(go(begun(), "blue", "action"))
    assert "already takes part" in host.submit(GAME_MASTER, host.revision, d.Join("red")).refusal


@pytest.mark.parametrize("key", ["empty-sky", "cutting-out", "hammer-and-anvil"])
def test_a_game_with_effects_is_saved_whole_and_plays_on(key, tmp_path):
    game = play(Game.new(load_scenario(key), 2), 70)
    writing.save_as(game, tmp_path / "game.bells")
    game.close()
    again = reading.read(tmp_path / "game.bells")
    assert record(again) == record(game)
    assert record(play(again)) == record(play(game))
