"""Running the GM's ship by taking the phase that is suggested for it."""

import pytest

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.battle.triggers import Action, Trigger
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.requests import Request, Response
from bridge.storage.saves import reading, writing
from tests.helpers.desks import begun, mustered, waiting
from tests.helpers.games import go
from tests.helpers.hosts import run, settle, submit
from tests.helpers.rooms import game_in, give, seated


def at_reds_action(seed=1, *, typed=False):
    game = go(begun(seed=seed), "red", "action")
    if typed:
        game.seating = game.seating.with_typed_dice()
    return Host(game)


def orders_since(game, head):
    return [step.answer for step in game.played[head + 1 :] if isinstance(step.answer, o.Order)]


def type_dice(host, text="1s"):
    dice = host.snapshot(host.keyboard).dice
    submit(host, Response(Request.TYPE_DICE, (text,) * len(dice))).checked()
    settle(host)


def test_what_is_shown_is_given_whatever_the_dice_and_one_undo_takes_it_back():
    shown = set()
    for seed in (1, 2):
        host = at_reds_action(seed)
        head, planned = host.game.head, host.view_cache.suggested_phase().edit.orders
        shown.add(host.snapshot(host.keyboard).suggested_phase)
        assert (host.game.head, host.snapshot(ONLOOKER).suggested_phase) == (head, ())
        submit(host, Request.PAUSE).checked()
        submit(host, Request.TAKE_PHASE).checked()
        settle(host)
        assert orders_since(host.game, head) == [*planned]
        assert sum(isinstance(each, o.Fire) for each in planned) == 2
        assert waiting(host.game) == ("blue", "initiative")
        end = host.game.head
        submit(host, Request.UNDO).checked()
        settle(host)
        assert host.game.head == head
        submit(host, Request.REDO).checked()
        assert host.game.head == end
    assert len(shown) == 1


def test_it_waits_for_each_typed_roll_and_goes_on_after_a_resume(tmp_path):
    host = at_reds_action(typed=True)
    head, planned = host.game.head, host.view_cache.suggested_phase().edit.orders
    writing.save_as(host.game, path := tmp_path / "fight.bells")
    submit(host, Request.TAKE_PHASE).checked()
    settle(host)
    type_dice(host)
    host.close()
    host = Host(reading.read(path))
    while host.snapshot(host.keyboard).dice:
        type_dice(host)
    assert orders_since(host.game, head) == [*planned]
    submit(host, Request.UNDO).checked()
    assert host.game.head == head


def test_the_initiative_that_follows_a_taken_trade_is_undone_by_itself():
    game = go(begun(), "red", "initiative")
    game.seating = game.seating.with_typed_dice()
    submit(host := Host(game), Request.TAKE_PHASE).checked()
    settle(host)
    submit(host, Response(Request.TYPE_DICE, ("1s", "2s"))).checked()
    submit(host, Request.UNDO).checked()
    assert len(host.snapshot(host.keyboard).dice) == 2


def test_a_trigger_hands_the_rest_back():
    host = at_reds_action()
    submit(host, d.AddTrigger(Trigger("fires", (Action("narrate", text="Ouch"),)))).checked()
    head = host.game.head
    submit(host, Request.TAKE_PHASE).checked()
    settle(host)
    assert sum(isinstance(each, o.Fire) for each in orders_since(host.game, head)) == 1
    assert waiting(host.game) == ("red", "action")
    assert host.snapshot(host.keyboard).suggested_phase


def test_it_is_only_for_the_gm_and_the_gms_ships():
    assert "no ship that you run" in submit(Host(begun()), Request.TAKE_PHASE).refusal
    room, ana = seated(go(begun(), "red", "action"), Ana="captain")
    assert give(room, ana, Request.TAKE_PHASE).refusal
    give(room, room.keyboard, Request.TAKE_PHASE).checked()
    assert waiting(game_in(room)) == ("blue", "initiative")


@pytest.mark.parametrize("name", ["duel", "boarders"])
def test_a_gm_can_follow_it_for_several_turns(name):
    scenario = load_scenario(name)
    host = Host(Game.new(scenario, 2, dict.fromkeys(scenario.sides, "gm"), desk=True))
    for _ in range(60):
        now = host.snapshot(host.keyboard)
        if now.scene.turn > 2 or not now.decision:
            break
        order = Request.TAKE_PHASE if now.suggested_phase else now.decision.suggested.order
        submit(host, order).checked()
        settle(host)
    assert host.game.state.turn > 2 or host.game.over


@pytest.mark.parametrize(("side", "is_minor"), [("red", True), ("blue", False)])
def test_a_ship_that_is_added_for_the_gm_is_minor(side, is_minor):
    run(host := Host(mustered()), "Add a ship", "", side, "", "", "Newt", "")
    assert host.game.state.ships["newt"].minor == is_minor
