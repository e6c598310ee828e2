"""Who may answer what, and at which revision."""

import pytest

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.core.dice import Dice, Throw
from bridge.core.seating import Seat
from bridge.host import launch
from bridge.host.desk.command import Command
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, ONLOOKER, TABLE, Player
from bridge.host.requests import Request, Reseat, Response
from bridge.host.state.changes import GiveAutomaticAnswer
from bridge.present.battle.course import Course
from bridge.present.questions import (
    YES,
    ConfirmQuestion,
    DiceQuestion,
    NumberQuestion,
    TextQuestion,
)
from bridge.storage import service_record
from tests.helpers.desks import begun
from tests.helpers.games import duel, game_of, go, record
from tests.helpers.hosts import settle
from tests.helpers.table import BEAM, blue

GUNNER = Player("crew", "blue", ("tactical",))
SCIENTIST = Player("crew", "blue", ("science",))
CAPTAIN = Player("crew", "blue", ("captain",))
THEIR_CAPTAIN = Player("crew", "red", ("captain",))
SHOT = o.Fire("blue", "tactical", "red", BEAM, "hull")
SCAN = o.Scan("blue", "science", "red")


def in_action(*ships):
    return Host(go(game_of(*ships, red="human"), "blue", "action"))


def submit(host, player, answer):
    return host.submit(player, host.revision, answer)


@pytest.mark.parametrize(
    ("player", "answer"),
    [
        (SCIENTIST, SHOT),
        (SCIENTIST, Response(SHOT)),
        (GUNNER, o.EndPhase("blue", "captain")),
        (THEIR_CAPTAIN, SHOT),
        (ONLOOKER, SHOT),
        (ONLOOKER, Request.UNDO),
        (GAME_MASTER, SHOT),
        (TABLE, d.Set("blue", "band", 1)),
        (TABLE, Response(Command("note"), ("hello",))),
        (TABLE, Request.PAUSE),
        (TABLE, Request.NEXT_ORDER),
        (TABLE, Dice((Throw(successes=9),))),
        (TABLE, Response(Request.TYPE_DICE, ("9s",))),
        (TABLE, Response("fire")),
        (TABLE, "fire"),
        (GUNNER, Reseat("blue", Seat("human", delegated=("captain",)))),
    ],
)
def test_what_is_not_theirs_is_refused_and_changes_nothing(player, answer):
    host = in_action()
    before = record(host.game), host.revision
    assert submit(host, player, answer).refusal
    assert (record(host.game), host.revision) == before


def test_the_table_cannot_answer_for_the_ai_or_take_its_seat():
    host = Host(game_of())
    assert submit(host, TABLE, o.Trade("red", "captain", 0)).refusal
    assert submit(host, TABLE, Reseat("red", Seat("human"))).refusal


def test_a_player_is_offered_only_their_own_stations():
    host = in_action()
    assert {offer.station for offer in host.snapshot(GUNNER).decision.offers} == {"tactical"}
    submit(host, TABLE, Reseat("blue", Seat("human", delegated=("captain",)))).checked()
    settle(host)
    assert {offer.order.officer for offer in host.snapshot(GUNNER).decision.offers} == {"tactical"}
    assert (host.snapshot(THEIR_CAPTAIN).waiting, host.commands(GUNNER)) == ("others", [])


def test_a_revision_only_rises_also_through_undo():
    host = in_action(blue(fore=1))
    host.game.state.ships["blue"].speech_dice = ("captain",)
    revisions = [host.revision]
    for answer in (o.Recharge("blue", "captain", "fore"), Request.UNDO, Request.REDO, Request.UNDO):
        submit(host, CAPTAIN, answer).checked()
        revisions.append(host.revision)
    assert revisions == sorted(set(revisions))
    assert host.submit(GUNNER, revisions[0], SHOT).refusal == "the game has moved on; look again"


def test_only_its_giver_undoes_an_order():
    host = in_action(blue(fore=1))
    host.game.state.ships["blue"].speech_dice = ("captain",)
    submit(host, CAPTAIN, o.Recharge("blue", "captain", "fore")).checked()
    assert submit(host, GUNNER, Request.UNDO).refusal == "that order is not yours"
    assert submit(host, CAPTAIN, Request.UNDO).news == "undone: Recharge fore shield by 1 box"
    assert (host.snapshot(GUNNER).can_redo, host.snapshot(CAPTAIN).can_redo) == (False, True)


def test_orders_chosen_at_the_same_time_stand_unless_one_changes_the_others_odds():
    host = in_action()
    then = host.revision
    host.submit(CAPTAIN, then, o.Speak("blue", "captain", points=2)).checked()
    host.submit(SCIENTIST, then, SCAN).checked()
    host.commit(GiveAutomaticAnswer(Dice((Throw(successes=2),))))
    assert host.submit(GUNNER, then, SHOT).refusal == "the game has moved on; look again"
    assert submit(host, GUNNER, SHOT).refusal is None


def test_an_order_that_arrives_twice_is_given_once():
    host = Host(go(game_of(), "blue", "movement"))
    then, turn = host.revision, o.Turn("blue", "helm", "blue")
    assert [bool(host.submit(TABLE, then, turn).refusal) for _ in range(2)] == [False, True]


def test_ships_seal_their_trades_in_any_order():
    host = Host(game_of(red="human"))
    then = host.revision
    assert host.snapshot(THEIR_CAPTAIN).decision.actor == "red"
    host.submit(THEIR_CAPTAIN, then, o.Trade("red", "captain", 1)).checked()
    assert host.snapshot(THEIR_CAPTAIN).waiting == "others"
    assert submit(host, THEIR_CAPTAIN, o.Trade("red", "captain", 2)).refusal
    host.submit(CAPTAIN, then, o.Trade("blue", "captain", 3)).checked()
    assert [ship.maneuvers for ship in host.game.state.ships.values()] == [5, 3]
    assert [step.side for step in host.game.steps[1:]] == ["red", "blue"]


def test_a_bot_still_answers_only_the_prompt():
    with pytest.raises(Exception, match="it is for blue to decide"):
        game_of().answer(o.Trade("red", "captain", 0))


def test_a_course_is_given_whole_or_not_at_all():
    host = Host(go(game_of(), "blue", "movement"))
    head, far = host.game.head, Course("blue").moved("blue", 3)
    assert (submit(host, TABLE, Response(far)).refusal, host.game.head) == (
        "no Maneuvers left",
        head,
    )
    submit(host, TABLE, Response(far.moved("blue", -1))).checked()
    assert host.game.state.ships["blue"].band == 5


def test_questions_change_nothing_until_the_last_is_answered():
    host = in_action()
    before, speech = record(host.game), Response(o.Speak("blue", "captain"))
    assert isinstance(submit(host, CAPTAIN, speech).question, TextQuestion)
    assert host.remark(CAPTAIN, "hold the line now / we go on").number == 2
    assert submit(host, CAPTAIN, speech.then("9")).again
    typed = speech.then("hold the line now / we go on")
    assert submit(host, CAPTAIN, typed).question == NumberQuestion(
        "That makes 2 points. Keep that, or type the table's own score", 0, 5, 2
    )
    assert record(host.game) == before
    submit(host, CAPTAIN, typed.then("4")).checked()
    assert len(host.game.state.ships["blue"].speech_next) == 4


def test_typed_dice_are_asked_of_their_owner_and_never_shown_early():
    host = in_action()
    host.game.reseat("blue", Seat("human", typed=True))
    submit(host, GUNNER, SHOT).checked()
    (line,) = host.snapshot(GUNNER).dice
    assert (type(line), line.pool.size, host.snapshot(THEIR_CAPTAIN).dice) == (DiceQuestion, 11, ())
    assert submit(host, THEIR_CAPTAIN, Response(Request.TYPE_DICE, ("0s",))).refusal
    submit(host, GUNNER, Response(Request.TYPE_DICE, ("3s",))).checked()
    assert host.game.state.ships["red"].boxes["fore"] == 1


def test_the_wish_to_end_an_action_is_saved(tmp_path):
    game = go(game_of(blue(fore=1)), "blue", "action")
    game.reseat("blue", Seat("human", delegated=("engineering", "science", "comms")))
    host = launch.host_with_save(game, tmp_path / "game")
    settle(host)
    ending = Response(o.EndPhase("blue", "captain"))
    assert isinstance(submit(host, TABLE, ending).question, ConfirmQuestion)
    submit(host, TABLE, ending.then(YES)).checked()
    assert (game.prompt.kind, game.prompt.actor) == ("action", "blue")
    host.close()
    host = launch.resume(tmp_path / "game")
    settle(host)
    assert host.game.state.turn == 2
    host.close()


def test_the_gm_pauses_steps_and_undoes_the_ai():
    host = Host(begun(control={"blue": "commander", "red": "commander"}))
    submit(host, GAME_MASTER, Request.PAUSE).checked()
    assert (host.advance(), host.snapshot(GAME_MASTER).ai_waits) == (False, True)
    submit(host, GAME_MASTER, Request.NEXT_ORDER).checked()
    submit(host, GAME_MASTER, Request.RESUME).checked()
    assert host.advance()
    submit(host, GAME_MASTER, Request.UNDO).checked()
    assert (host.position.paused, host.advance()) == (True, False)


def test_a_search_is_announced_so_that_it_can_be_made_in_a_thread():
    host = Host(duel(blue="admiral"))
    assert host.snapshot(TABLE).waiting == "search"
    host.think()
    assert (host.snapshot(TABLE).waiting, host.game.head) == ("program", 0)


@pytest.mark.parametrize("live", [True, False])
def test_the_host_enters_the_service_record_unless_it_only_looks(live):
    game = duel()
    host = Host(game)
    while not game.over:
        host.advance() or submit(host, TABLE, host.snapshot(TABLE).decision.suggested.order)
    if not live:
        service_record._path().unlink()
        Host(game, live=False)
    assert len(service_record.battle_results()) == live
