"""What a GM or a player did not mean is asked about, and what they did is kept."""

import pytest
from attrs import evolve

from bridge.analysis.export import FORMATS
from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.battle.scenario import Intruder, ShipSetup, Wear
from bridge.core.seating import Seat
from bridge.host import launch
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, ONLOOKER, TABLE
from bridge.host.requests import Request, Response
from bridge.present.questions import YES, ConfirmQuestion
from bridge.scenes.carry import carry_into_place
from bridge.storage import service_record
from tests.helpers.desks import begun, mustered, third
from tests.helpers.games import duel, go, roll, story
from tests.helpers.hosts import finish, run, settle, submit
from tests.helpers.table import BEAM, FREIGHTER, blue, red, ship

SHOT = o.Fire("blue", "tactical", "red", BEAM, "hull")


def waiting_for_dice(*ships):
    host = Host(go(begun(*ships), "blue", "action"))
    host.game.reseat("blue", Seat("human", typed=True))
    submit(host, SHOT).checked()
    return host


def typed(host, *replies):
    return submit(host, Response(Request.TYPE_DICE, replies))


def results():
    return sum(
        tally[result]
        for tally in service_record.battle_results().values()
        for result in service_record.RESULTS
    )


@pytest.mark.parametrize(("reply", "structure"), [("+2", 12), ("-2", 8), ("2", 2)])
def test_a_signed_number_changes_a_ships_figure(reply, structure):
    host = Host(begun(blue(structure=10)))
    run(host, "blue: Structure", reply)
    assert host.game.state.ships["blue"].structure == structure


def test_a_negative_figure_is_set_with_an_equals_sign_and_kept_by_an_empty_reply():
    host, modifiers = Host(begun()), []
    for reply in ("=-2", "", "-1"):
        run(host, "blue: Modifier on the coming roll", reply)
        modifiers.append(host.game.state.ships["blue"].modifier)
    assert modifiers == [-2, -2, -3]


def test_a_free_roll_takes_its_pool_as_dice_are_written():
    host = Host(begun())
    run(host, "Roll any pool", "5d10")
    assert host.game.steps[-1].answer.dice == 5


def test_more_successes_than_dice_count_only_once_they_are_agreed_to():
    host = waiting_for_dice()
    head = host.game.head
    assert (type(typed(host, "33s").question), host.game.head) == (ConfirmQuestion, head)
    typed(host, "3s").checked()
    assert host.game.state.ships["red"].active
    submit(host, Request.UNDO)
    typed(host, "33s", YES).checked()
    assert host.game.state.ships["red"].status == "destroyed"


def test_scatter_lists_the_systems_that_its_die_chooses_among():
    host = waiting_for_dice()
    host.game.reseat("red", Seat("gm", typed=True))
    typed(host, "9s").checked()
    (line,) = host.snapshot(GAME_MASTER).dice
    assert (len(line.options), "engines" in line.options) == (line.pool.sides, True)
    typed(host, str(line.options.index("engines") + 1)).checked()
    assert "engines" in host.game.state.ships["red"].conditions


def test_a_note_outlasts_an_undo_past_it_and_each_undo_says_what_it_took_back():
    host = waiting_for_dice()
    typed(host, "1s").checked()
    run(host, "Write a note", "The envoy is lying")
    said = [submit(host, Request.UNDO).news for _ in range(2)]
    assert ("The envoy is lying" in said[0], "1 success" in said[1]) == (True, True)
    typed(host, "2s").checked()
    assert story(host.game, "*").count("Note: The envoy is lying") == 1
    assert host.game.state.ships["red"].boxes["fore"] == 2


def test_a_note_that_is_itself_undone_is_gone():
    host = Host(begun())
    run(host, "Write a note", "Oops")
    submit(host, Request.UNDO).checked()
    run(host, "blue: Band", "4")
    assert "Note: Oops" not in story(host.game, "*")


def test_an_id_is_never_used_twice():
    game = mustered(blue(), ship("Harrow", "red"))
    host, seat = Host(game), game.seating.of("harrow")
    run(host, "Harrow: Remove")
    run(host, "Add a ship", "", "blue", "", "", "Harrow", "")
    assert list(game.state.ships) == ["blue", "harrow-2"]
    for _ in range(2):
        submit(host, Request.UNDO).checked()
    assert (game.state.ships["harrow"].side, game.seating.of("harrow")) == ("red", seat)
    assert (seat.control, seat.shown) == ("gm", "rough")


@pytest.mark.parametrize(
    ("command", "left"), [("Start the next fight", 9), ("Dock, then fight on", 12)]
)
def test_a_patch_does_not_outlast_the_fight_and_a_dock_mends_all(command, left):
    game = go(begun(blue(structure=9)), "blue", "action")
    game.answer(o.Repair("blue", "engineering", "structure"))
    roll(game, 2)
    assert game.state.ships["blue"].structure == 11
    run(host := Host(game), command, "blue", "Border Duel")
    assert host.game.state.ships["blue"].structure == left
    host.close()


def test_a_ship_goes_on_with_the_worse_of_what_it_has_and_what_its_place_gives():
    spy, thug = Intruder("Spy", "red", 4, 1, 3), Intruder("Thug", "red", 4, 1, 3)
    had = Wear({"structure": 5, "fore": 3}, {}, ("warp",), {"helm": 2}, {"helm": 4})
    given = Wear(
        {"structure": 7, "fore": 1, "aft": 99},
        {},
        ("engines", "weapon9"),
        {"comms": 1},
        {"helm": 1, "comms": 2},
    )
    own = evolve(blue(), wear=had, intruders=(spy,))
    carried: ShipSetup = carry_into_place(
        own, evolve(blue(spec=FREIGHTER), wear=given, intruders=(thug,))
    )
    assert carried.wear == Wear(
        {"structure": 5, "fore": 1},
        {},
        ("warp", "engines"),
        {"helm": 2, "comms": 1},
        {"helm": 1, "comms": 2},
    )
    assert (carried.intruders, carried.ship_class) == ((spy, thug), own.ship_class)


def test_a_surrender_that_is_undone_leaves_the_record_and_the_real_result_enters_it():
    host = launch.host_with_save(go(duel(), "resolute", "action"))
    submit(host, o.Surrender("resolute", "captain")).checked()
    assert results() == 1
    submit(host, Request.UNDO).checked()
    assert results() == 0
    finish(host).close()
    assert results() == 1


def test_neither_the_tutorial_fought_again_nor_any_retry_counts():
    drill = launch.tutorial()
    submit(drill, Request.DISMISS_COACH).checked()
    duelled = launch.host_with_save(duel())
    for host, afresh, counted in ((drill, True, 0), (duelled, False, 1), (duelled, True, 2)):
        finish(Host(finish(host).review(TABLE).try_again(afresh=afresh))).close()
        host.close() if afresh else None
        assert results() == counted


def test_a_game_whose_speeches_the_players_scored_counts_and_is_marked():
    host = Host(go(duel(), "resolute", "action"))
    submit(host, o.Speak("resolute", "captain", points=5)).checked()
    finish(host)
    finish(Host(duel(2)))
    (tally,) = service_record.battle_results().values()
    assert (results(), tally["own_scores"]) == (2, 1)


@pytest.mark.parametrize(("choice", "over"), [(0, True), (1, False)])
def test_the_gm_is_asked_before_a_win_over_a_hidden_enemy_is_told(choice, over):
    host = waiting_for_dice(blue(), red(structure=1, fore=0), third(hidden=True))
    typed(host, "2s").checked()
    settle(host)

    def told():
        seen = host.snapshot(ONLOOKER)
        texts = [seen.status, seen.scene.status, *(line.text for line in seen.log)]
        texts += [FORMATS[kind](host.game, players=True) for kind in ("md", "json")]
        return (
            seen.scene.over,
            seen.waiting == "over",
            any(" wins" in t or "winners" in t for t in texts),
        )

    assert told() == (False, False, False)
    asked = host.snapshot(GAME_MASTER).decision
    assert "third" in asked.question
    submit(host, asked.offers[choice].order).checked()
    assert told() == (over, over, over)
    assert isinstance(host.game.steps[-1].answer, d.EndBattle if over else d.Reveal)
