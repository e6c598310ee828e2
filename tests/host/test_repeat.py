"""Giving last turn's crew orders again."""

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules.turn import end_phase
from bridge.host.host import Host
from bridge.host.requests import Request, Response
from tests.helpers.games import go
from tests.helpers.hosts import settle, submit
from tests.helpers.rooms import game_in, give, over_the_wire, seated
from tests.helpers.routines import ROUTINE, SHIP, full_bridge_duel, in_the_second_action

YES = Response(Request.REPEAT, ("yes",))


def repeats(decision):
    return [each for each in decision.offers if each.kind == "repeat"]


def orders_since(game, head):
    return [step.answer for step in game.played[head + 1 :] if isinstance(step.answer, o.Order)]


def test_a_repeat_is_shown_first_and_spends_no_courage():
    game = in_the_second_action(o.Boost(insight=True))
    host, head, before = Host(game), game.head, game.state.ships[SHIP].officers
    prompt = submit(host, Response(Request.REPEAT)).question.prompt
    assert all(words in prompt for words in ("Scan Harrow (6 dice", "Power to weapons", "Rattle"))
    assert submit(host, Response(Request.REPEAT, ("no",))).refusal
    assert game.head == head
    submit(host, YES).checked()
    settle(host)
    assert orders_since(game, head) == ROUTINE
    after = game.state.ships[SHIP].officers
    assert all(after[at].courage >= before[at].courage for at in before)
    assert not repeats(host.snapshot(host.keyboard).decision)


def test_a_repeat_leaves_the_same_history_as_its_orders_one_by_one():
    together, singly = Host(in_the_second_action()), Host(in_the_second_action())
    for host, orders in ((together, [YES]), (singly, ROUTINE)):
        for order in orders:
            submit(host, order).checked()
            settle(host)
    one, other = ([(s.answer, s.events, s.by) for s in h.game.played] for h in (together, singly))
    assert one == other


def test_an_officer_who_has_acted_is_left_out():
    host = Host(in_the_second_action())
    submit(host, o.Jam(SHIP, "science", "harrow")).checked()
    settle(host)
    head = host.game.head
    submit(host, YES).checked()
    assert orders_since(host.game, head) == ROUTINE[1:]


def test_there_is_no_repeat_with_real_dice_or_outside_the_action():
    game = in_the_second_action()
    game.reseat(SHIP, evolve(game.seating.of(SHIP), typed=True))
    host = Host(game)
    assert not repeats(host.snapshot(host.keyboard).decision)
    assert "real dice" in submit(host, YES).refusal
    host = Host(in_the_second_action())
    submit(host, end_phase(host.game.state.ships[SHIP], "action")).checked()
    settle(host)
    assert "in the Action" in submit(host, YES).refusal


def test_a_guest_repeats_only_their_own_stations_orders():
    room, ana, bo = seated(in_the_second_action(), Ana="engineering science", Bo="comms tactical")
    head = game_in(room).head
    assert repeats(over_the_wire(room.snapshot(ana)).decision)
    assert not repeats(room.snapshot(bo).decision)
    assert give(room, bo, YES).refusal
    give(room, ana, YES).checked()
    assert orders_since(game_in(room), head)[:2] == ROUTINE[:2]
    assert ROUTINE[2] not in orders_since(game_in(room), head)


def test_the_helms_order_is_repeated_with_only_the_maneuvers_that_no_shot_needs():
    game = go(full_bridge_duel(), SHIP, "action")
    for order in (*ROUTINE, o.Evade(SHIP, "helm", maneuvers=2)):
        game.state.ships[SHIP].maneuvers = 4
        game.answer(order)
        go(game, SHIP, "action")
    game.answer(end_phase(game.state.ships[SHIP], "action"))
    go(game, SHIP, "action").state.ships[SHIP].maneuvers = 3
    host, head = Host(game), game.head
    assert repeats(host.snapshot(host.keyboard).decision)[0].cost == "3 crew actions, 1 Maneuver"
    submit(host, YES).checked()
    assert orders_since(host.game, head) == [*ROUTINE, o.Evade(SHIP, "helm", maneuvers=1)]
