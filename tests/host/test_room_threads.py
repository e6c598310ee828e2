"""A room that several threads use at once, and what does and does not count as a change to it."""

import json
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from bridge.battle import orders as o
from bridge.battle.edits import Note
from bridge.content.library import load_scenario
from bridge.core.errors import Refused
from bridge.core.seating import Seat
from bridge.game import flow
from bridge.game.game import Game
from bridge.host.desk.command import Command
from bridge.host.players import ONLOOKER, Player
from bridge.host.requests import Request, Reseat, Response
from bridge.host.together import wire
from bridge.present.battle.course import Course
from bridge.storage.saves import reading, writing
from tests.helpers.games import duel, game_of, go, record
from tests.helpers.rooms import game_in, give, run_on, seated, usual

SEATS = {"Ana": "captain comms", "Kit": "helm science", "Sam": "tactical engineering"}


@pytest.fixture
def quick_switching():
    """Threads take turns after every few instructions, so that a missing lock shows."""
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual_interval)


def is_counted(order):
    """A course becomes several orders, and ending a phase may be none."""
    return isinstance(order, o.RollOrder | o.Trade)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled(3)
@pytest.mark.usefixtures("quick_switching")
def test_players_the_program_and_onlookers_use_a_room_at_once(seed, tmp_path):
    writing.save_as(game := duel(seed), path := tmp_path / "g.bells")
    room, *players = seated(game, **SEATS)
    accepted, stop = {player: [] for player in players}, threading.Event()

    def play(player):
        now = room.snapshot(player)
        if now.lobby.yours:
            order = usual(now)
            # Each order is sent twice, as by a phone with a bad link.
            receipts = [room.submit(player, now.revision, order) for _ in range(2)]
            accepted[player] += [order for each in receipts if each.refusal is None]

    def look(player):
        # The decision may pass before a slow question about it is answered.
        with suppress(Refused):
            room.forecast(player, Course("resolute"))
        assert room.snapshot(ONLOOKER, room.revision - 1).log

    def come_and_go(number):
        room.set_connected(number, connected=False)
        room.settle_claim(room.claim_seat(number), agreed=False)
        room.set_connected(number, connected=True)

    def until_the_end(act, *arguments):
        try:
            while not stop.wait(0.002) and room.snapshot(ONLOOKER).waiting != "over":
                act(*arguments)
        finally:
            stop.set()

    jobs = [(play, player) for player in players]
    jobs += [(room.take_programs_turn,), (look, players[1]), (come_and_go, 1)]
    with ThreadPoolExecutor(len(jobs)) as pool:
        for running in [pool.submit(until_the_end, *job) for job in jobs]:
            running.result()
    room.close()
    assert game.over
    for player, orders in accepted.items():
        given = (step.answer for step in game.steps if is_counted(step.answer))
        own = [x for x in given if x.ship == player.ship and x.officer in player.stations]
        assert own == [*filter(is_counted, orders)]
    assert sum(map(len, accepted.values())) > 5
    for at, step in enumerate(game.steps[1:], 1):
        assert flow.apply(game.steps[:at], step.answer)[0] == step.scene
    assert record(reading.read(path)) == record(game)


def everything_about(room, players):
    game = game_in(room)
    snapshots = [room.snapshot(player) for player in players]
    return record(game), game.seating, game.closing, game.rerolls, game.roster, snapshots


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(2)
def test_a_submission_that_is_refused_or_asks_a_question_changes_nothing(seed):
    chance, desk = random.Random(seed), seed >= 2
    game = Game.new(load_scenario("duel"), seed, desk=desk)
    room, *guests = seated(game, **SEATS)
    players, refused = [room.keyboard, *guests], 0
    tried = [*Request, Note("mine"), Command("reroll"), Command("add"), Command("go_back")]
    tried += [Course("resolute").moved("resolute", 1).moved("harrow", 9), Reseat("harrow", Seat())]
    for _ in range(60):
        if game.over:
            break
        views = [room.snapshot(player) for player in players]
        tried += [each.order for now in views if now.decision for each in now.decision.offers]
        order, revision = chance.choice(tried), room.revision - chance.choice([0, 0, 1, 5])
        replies = chance.choice([None, (), ("99",), ("no",)])
        submission = order if replies is None or type(order) is Reseat else Response(order, replies)
        before = everything_about(room, players)
        receipt = room.submit(
            chance.choice([*guests, ONLOOKER, room.keyboard]), revision, submission
        )
        if receipt.refusal or receipt.question:
            assert everything_about(room, players) == before, submission
            refused += 1
        if room.snapshot(room.keyboard).paused:
            give(room, room.keyboard, Request.RESUME)
        run_on(room)
        if chance.random() < 0.3 and not game.over:
            player = next(each for each in players if room.lobby(each).yours)
            give(room, player, usual(room.snapshot(player))).checked()
    assert refused > 15


def test_a_device_that_comes_or_goes_is_shown_and_leaves_the_admirals_search_standing():
    game = go(game_of(), "blue", "action")
    room, ana = seated(game, Ana="captain")
    game.reseat("red", Seat("admiral"))
    room.submit(ana, room.revision, o.EndPhase("blue", "captain")).checked()
    while not room.needs_search:
        assert room.take_programs_turn() or not give(room, ana, usual(room.snapshot(ana))).refusal
    room.think()
    revision, version = room.revision, room.version
    room.set_connected(1, connected=False)
    room.settle_claim(room.claim_seat(1), agreed=False)
    assert (room.revision, room.needs_search) == (revision, False)
    assert room.version > version
    assert room.lobby(ONLOOKER).ships[0].stations[0].state == "away"


def test_once_play_has_begun_only_the_host_moves_a_guest_to_another_ship():
    room, _ = seated(game_of(red="human"), Ana="blue/captain")
    with pytest.raises(Refused, match="only the host"):
        room.choose_seat(1, "red", ["helm"])
    room.choose_seat(1, "blue", ["helm"])
    room.move(1, "red", ["helm"])
    assert room.guest(1).player == Player("crew", "red", ("helm",))


def test_the_wire_has_tags_and_field_names_and_no_name_of_a_python_class():
    room, ana = seated(go(game_of(), "blue", "action"), Ana="captain tactical")
    data = wire.to_json(room.snapshot(ana))
    decision = data["value"]["decision"]
    assert (decision["type"], decision["actor"]) == ("ships_decision", "blue")
    assert {"fire", "speak"} <= {each["order"]["type"] for each in decision["offers"]}
    assert not any(word in json.dumps(data) for word in ("bridge.", "View", "Offer"))
