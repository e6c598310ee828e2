"""Scenes that interrupt a battle, and officers who leave the bridge."""

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.analysis.export import FORMATS
from bridge.battle import orders as o
from bridge.battle.edits import Award, Set
from bridge.battle.rules import crew, engine, initiative, intruders, rocked, secrets
from bridge.battle.state import Battle, PendingScene
from bridge.battle.triggers import SceneOver
from bridge.content.from_battle import as_toml
from bridge.content.library import load_scenario
from bridge.core.errors import ContentError, Refused
from bridge.core.prompts import Decision
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.host.requests import Request
from bridge.storage.saves import reading, writing
from tests.helpers.files import write
from tests.helpers.hosts import finish, run, settle, submit
from tests.helpers.rooms import awaited, game_in, give, over_the_wire, seated, usual
from tests.helpers.twists import OUTCOMES, SCENES, interruption, table_with, twist


def leaving(action):
    return table_with(f'[[triggers]]\nwhen = "turn"\nturn = 1\nship = "blue"\ndo = [{action}]')


def desk_in_turn_one():
    host = Host(Game.new(load_scenario("duel"), 1, {"red": "gm"}, desk=True))
    run(host, "Begin the fight")
    return host


@pytest.mark.parametrize("kind", SCENES)
def test_a_trigger_opens_a_scene_and_the_battle_goes_on_from_its_outcome(kind):
    host = finish(Host(Game.new(twist(interruption(kind)), 2)))
    stages = [step.scene for step in host.game.played if not isinstance(step.scene, Battle)]
    assert {each.KIND for each in stages} == {kind}
    assert host.game.state.flags == (("good", "bad")[OUTCOMES[kind].index(stages[-1].outcome)],)
    assert host.game.state.outcome
    *_, debrief = host.review(TABLE).debrief("blue")
    assert "scenes" in debrief.swings
    assert "gm" not in debrief.swings
    assert "Aside" in FORMATS["md"](host.game, players=True)


@pytest.mark.parametrize("kind", SCENES)
def test_a_simulated_fight_plays_the_scene_either_way(kind):
    def flags(seed):
        battle, _ = engine.start(twist(interruption(kind)))
        answer, _ = next(play_out(battle, seed, lambda _: LEVELS["commander"]))
        assert isinstance(answer, SceneOver)
        return battle.flags

    found = {flags(seed) for seed in range(12)}
    assert ("good",) in found
    assert found <= {("good",), ("bad",)}


@pytest.mark.parametrize("kind", SCENES)
def test_a_scene_is_written_as_it_was_read(kind, home):
    duel = as_toml(load_scenario("duel"))
    first = load_scenario(write(home, duel + interruption(kind), "first.toml"))
    assert load_scenario(write(home, as_toml(first), "second.toml")) == first


def test_an_outcome_that_the_scene_cannot_have_is_named():
    with pytest.raises(ContentError, match="success"):
        twist(interruption("parley").replace("won =", "success ="))


def test_a_waiting_battle_takes_no_order_and_no_side_sees_what_follows():
    battle = table_with(interruption("check")).battle
    for answer in (o.Trade("blue", "captain", 0), SceneOver("won")):
        with pytest.raises(Refused, match="another scene"):
            engine.apply(battle, answer)
    assert secrets.has_secrets(battle, "blue")
    assert not any(isinstance(each, PendingScene) for each in secrets.view(battle, "blue").pending)


def offer_terms(host):
    parley = "Capt. Rook", "capable", "Stand down", "Fight on", "the crew, from afar"
    surrender = "surrender", "Harrow", "That is all"
    run(host, "Open a parley", *parley, *surrender, "Nothing")
    settle(host)


def test_the_gm_offers_terms_in_mid_fight_and_can_undo_back_through_them():
    host = desk_in_turn_one()
    before = host.game.head
    offer_terms(host)
    assert host.game.scene.title == "Parley: Capt. Rook"
    run(host, "End the scene", "The crew has its way, by force")
    submit(host, GoOn()).checked()
    assert host.game.state.ships["harrow"].status == "surrendered"
    submit(host, Request.UNDO).checked()
    assert host.game.scene.KIND == "parley"
    while host.game.head > before:
        submit(host, Request.UNDO).checked()
    assert (host.game.scene.ships["harrow"].status, host.game.scene.pending) == ("active", ())


def test_an_interrupted_battle_is_resumed_from_its_save():
    host = desk_in_turn_one()
    writing.save_at_home(host.game)
    offer_terms(host)
    again = Host(reading.read(writing.path_of(host.game)))
    host.game.close()
    run(again, "End the scene", "The crew has its way, by force")
    submit(again, GoOn()).checked()
    assert again.game.state.outcome.winners == ("blue",)


def test_an_officer_who_has_left_the_bridge_leaves_the_station_empty():
    t = leaving('{ leave = "tactical", to = "red" }').go("blue", "action", turn=3)
    assert crew.why_down(t.blue, "tactical").endswith("is aboard red")
    assert not [order for order in t.prompt.legal() if isinstance(order, o.Fire)]
    assert "tactical" not in rocked.at_risk(t.blue)


def test_an_absent_helm_adds_no_initiative_dice():
    whole, t = table_with(""), leaving('{ leave = "helm" }')
    skill = t.blue.crew.sheets["helm"].dots["helm_control"]
    assert (
        initiative.tradable(t.battle, t.blue)
        == initiative.tradable(whole.battle, whole.blue) - skill
    )


def test_a_saboteur_is_an_intruder_until_they_come_back():
    leave = '{ leave = "science", to = "red", sabotage = "engines" }'
    gone, back = leaving(leave), leaving(leave + ', { come_back = "all" }')
    assert [gone.red.intruders[at].target for at in intruders.aboard(gone.battle, gone.red)] == [
        "engines"
    ]
    assert intruders.aboard(back.battle, back.red) == []
    assert crew.why_down(back.blue, "science") is None


def test_the_gm_sends_two_officers_across_and_brings_one_back():
    host = desk_in_turn_one()
    names = {at: each.name for at, each in host.game.state.ships["resolute"].crew.sheets.items()}
    going = names["tactical"], names["science"], "Nobody else"
    run(host, "Resolute: Leave the bridge", *going, "Harrow", "story")
    run(host, "Resolute: Come back to the bridge", names["science"])
    officers = host.game.state.ships["resolute"].officers
    assert {at: each.gone_to for at, each in officers.items() if each.away} == {
        "tactical": "Harrow"
    }


def test_in_a_shared_game_the_officers_player_makes_the_check_and_the_fight_goes_on():
    text = interruption("check") + 'officer = "science"'
    room, ana, bo = seated(Game.new(twist(text), 2), Ana="captain", Bo="science")
    assert (room.snapshot(ana).decision, awaited(room)) == (None, ["Bo"])
    give(room, bo, usual(over_the_wire(room.snapshot(bo)))).checked()
    for player in (ana, bo):
        give(room, player, GoOn()).checked()
    assert (len(game_in(room).state.flags), awaited(room)) == (1, ["Ana"])


def test_one_undo_takes_back_a_scene_with_the_command_that_opened_it():
    host = desk_in_turn_one()
    before = host.game.head
    offer_terms(host)
    assert submit(host, Request.UNDO).news == "undone: Parley: Capt. Rook"
    assert (host.game.head, host.game.scene.pending) == (before, ())
    submit(host, Request.REDO).checked()
    assert host.game.scene.KIND == "parley"


def test_a_minor_ships_officer_is_awarded_no_courage_in_a_scene():
    host = Host(Game.new(twist(interruption("check"), blue="minor = true"), 1, desk=True))
    run(host, "Begin the fight")
    settle(host)
    assert "minor" in submit(host, Award("blue", "helm", "nature")).refusal


def test_a_saboteur_has_one_health_whichever_ship_it_is_edited_on():
    host = desk_in_turn_one()
    run(host, "Resolute: Leave the bridge", "Sato", "Nobody else", "Harrow", "engines")
    for edit in (Set("resolute", "health", 3, "science"), Set("harrow", "intruder", 5, "0")):
        submit(host, edit).checked()
        ours, theirs = host.game.state.ships.values()
        assert ours.officers["science"].health == theirs.intruders[0].health == edit.value
    assert "0 to 7" in submit(host, Set("harrow", "intruder", 8, "0")).refusal


def test_a_scene_opens_while_the_ai_is_paused():
    host = desk_in_turn_one()
    submit(host, Request.PAUSE).checked()
    offer_terms(host)
    assert host.game.scene.KIND == "parley"


def test_the_terms_that_a_crew_wins_are_by_default_the_enemys_to_meet():
    host = desk_in_turn_one()
    parley = "", "capable", "", "", "the crew, from afar"
    run(host, "Open a parley", *parley, "surrender", "", "That is all", "Nothing")
    settle(host)
    assert host.game.scene.title == "Parley: Warden Ysolt"
    run(host, "End the scene", "by force")
    submit(host, GoOn()).checked()
    assert host.game.state.ships["harrow"].status == "surrendered"


def test_a_saboteurs_dice_are_typed_if_their_own_ships_are():
    host = desk_in_turn_one()
    run(host, "Resolute: Leave the bridge", "Sato", "Nobody else", "Harrow", "engines")
    game = host.game.copy()
    while not (isinstance(game.waiting, Decision) and game.waiting.kind == "intruders"):
        game.record(game.programs_answer() or game.suggestion(), "ai")
    game.reseat("resolute", evolve(game.seating.of("resolute"), typed=True))
    game.record(game.suggestion(), "person")
    assert (game.waiting.pools[0].kind, game.programs_answer()) == ("intruder", None)
