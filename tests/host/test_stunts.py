"""Stunts, contested rolls, and rolls that go to a player's device."""

import pytest
from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.effects import Effect, Mark
from bridge.content import stunts as kept
from bridge.core import odds
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.requests import Request, Response
from bridge.host.snapshot import Snapshot
from bridge.host.together.room import Room
from bridge.storage.saves import reading
from tests.helpers.crews import four
from tests.helpers.desks import begun, third
from tests.helpers.games import go
from tests.helpers.hosts import answer, finish, run, submit
from tests.helpers.rooms import awaited, game_in, offer, over_the_wire, run_on, seated
from tests.helpers.table import blue, red, ship

CONTEST = "wits + science vs captain resolve + composure"
# If it works red loses 2 Structure, and if it fails blue loses 1.
CONSEQUENCES = (
    *("Give or take Structure", "red", "=-2", "That is all"),
    *("Give or take Structure", "blue", "=-1", "That is all"),
)


def in_the_action(*others, typed=True):
    game = go(begun(blue(crew=four()), *(others or [red()])), "blue", "action")
    if typed:
        game.seating = game.seating.with_typed_dice()
    return game


def lost(game):
    ships = game.state.ships.values()
    return tuple(each.spec.structure - each.structure for each in ships)


def told(host, player=ONLOOKER):
    return "\n".join(line.text for line in host.snapshot(player).log)


def bluff(host, *dice):
    return run(host, "Try a stunt", "Grak", "Bluff", CONTEST, *CONSEQUENCES, "No Courage", *dice)


@pytest.mark.parametrize(("ours", "theirs", "damage"), [(3, 2, (0, 2)), (2, 2, (1, 0))])
def test_a_contested_stunt_needs_more_successes_and_is_one_undo(ours, theirs, damage):
    host = Host(game := in_the_action())
    head = game.head
    bluff(host, f"{ours}s", f"{theirs}s")
    assert (lost(game), game.state.ships["blue"].tally.acted) == (damage, ("helm",))
    assert f'Grak tries "Bluff": {ours} successes against {theirs}.' in told(host)
    assert [len(each.beat.rolls) for each in host.snapshot(ONLOOKER).beats].count(2) == 2
    assert submit(host, Request.UNDO).news == 'undone: the stunt "Bluff"'
    assert (game.head, lost(game)) == (head, (0, 0))


def test_the_players_are_not_shown_an_enemys_sheet_or_a_hidden_officer():
    host = Host(in_the_action(red(), third(hidden=True)))
    run(
        host, "Roll any pool", "red captain resolve + composure vs grak 4", "No Courage", "1s", "2s"
    )
    assert "Resolve" in told(host, host.keyboard)
    assert "Resolve" not in told(host)
    assert "wins the contest, 2 to 1" in told(host)
    run(host, "Roll any pool", "grak 4 vs third helm wits + science", "No Courage", "1s", "1s")
    assert "The opposition rolls" in told(host)
    assert "It is a tie" in told(host)
    assert "third" not in repr(host.snapshot(ONLOOKER))


def test_a_lone_number_is_taken_for_the_successes_once_the_gm_agrees():
    bluff(Host(game := in_the_action()), "3", "yes", "2s")
    assert lost(game) == (0, 2)


def test_a_stunt_that_worked_is_credited_at_the_end():
    bluff(host := Host(in_the_action()), "3s", "2s")
    submit(host, d.Set("red", "structure", 0)).checked()
    credits = finish(host).snapshot(host.keyboard).epilogue.credits
    assert [each.officer for each in credits if "pulled off 1 stunt" in each.deeds] == ["Grak"]


def test_two_bare_pools_are_compared_for_the_gm_alone():
    run(host := Host(in_the_action(typed=False)), "Roll any pool", "30 vs 1")
    assert "The GM wins the contest" in told(host, host.keyboard)
    assert "contest" not in told(host)


def test_the_odds_of_a_contest():
    die = Pool("named", "", "", (("dice", 1),))
    # Both fail, or both have n successes: 0.49 + 0.27² / (1 - 0.01).
    ties = 0.49 + 0.27**2 / 0.99
    assert odds.contest(die, die) == pytest.approx(((1 - ties) / 2, ties))
    host = Host(in_the_action())
    roll = next(each for each in host.commands(host.keyboard) if each.kind == "roll")
    submit(host, Response(roll.order))
    assert "Wins 22%, ties 56%, loses 22%" in host.remark(host.keyboard, "grak 1 vs 1").words


def test_something_else_is_a_stunt_with_the_ships_effects_and_its_officers_courage():
    host = Host(game := in_the_action())
    mark = Mark("Inspired", (Effect("dice", 2, ("other",)),), once=True)
    for edit in (d.PutMark("blue", mark), d.Set("blue", "modifier", 1)):
        submit(host, edit).checked()
    offers = host.snapshot(host.keyboard).decision.offers
    order = next(o.order for o in offers if (o.kind, o.station) == ("improvise", "helm"))
    replies = "Vent", "grak wits + science", "3", *CONSEQUENCES, "Insight", "2s"
    answer(host, host.keyboard, order, *replies).checked()
    own = game.state.ships["blue"]
    assert game.steps[game.head].answer.pool.size == 3 + 2 + 2 + 1 + 3
    assert (own.marks, own.modifier, own.officers["helm"].courage) == ((), 0, 4)
    assert "2 successes of 3 needed. It fails." in told(host)
    with pytest.raises(Refused, match="already acted"):
        game.answer(evolve(game.steps[game.head].answer, boost=d.NO_BOOST))


def test_a_kept_stunt_suits_another_evenings_enemy_and_the_file_loses_nothing():
    kept.path().parent.mkdir(parents=True, exist_ok=True)
    kept.path().write_text(mine := '# Mine\n[[stunts]]\nname = "Hum"\nroll = "3"  # low\n', "utf-8")
    host, replies = Host(in_the_action()), (*CONSEQUENCES, "No Courage", "3s", "0s")
    run(host, "Try a stunt", "Grak", "A new", "Bluff", CONTEST, *replies)
    run(host, "Keep a stunt", "Bluff")
    assert kept.path().read_text("utf-8").startswith(mine)
    later = Host(game := in_the_action(ship("Wasp", "red", 6)))
    run(later, "Try a stunt", "Tolliver", "Bluff (kept)", "", "As before", "No Courage", "1s", "0s")
    assert lost(game) == (0, 2)
    before = kept.path().read_text("utf-8")
    run(later, "Keep a stunt", "in place of")
    run(later, "Forget a kept stunt", "Bluff")
    assert kept.path().read_text("utf-8") == mine
    assert kept.path().with_name("stunts.toml.1.old").read_text("utf-8") == before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[stunts]]\nname = Hum", "line 2"),
        ('[[stunts]]\nname = "Hum"\nroll = "3"\ndo = [{ damge = 2 }]', "did you mean `damage`"),
        ('[[stunts]]\nname = "Hum"\nroll = "3"\ndo = [{ damage = 2, ship = "wasp" }]', "wasp"),
    ],
)
def test_a_mistake_in_the_file_is_named_and_stops_no_new_stunt(text, words):
    kept.path().parent.mkdir(parents=True, exist_ok=True)
    kept.path().write_text(text, "utf-8")
    host = Host(in_the_action())
    with pytest.raises(Refused, match=f"stunts.toml.*{words}"):
        run(host, "Try a stunt", "Grak", "kept")
    run(host, "Try a stunt", "Grak", "A new", "Bluff", "3", "", *CONSEQUENCES, "No Courage", "1s")
    assert kept.path().read_text("utf-8") == text


def called_for(*replies):
    room, ana, bo = seated(in_the_action(), Ana="helm", Bo="captain engineering doctor")
    assert "gone to Ana" in run(room, *replies).news
    return room, ana, bo


def test_a_called_roll_waits_for_its_player_and_survives_a_kill(tmp_path):
    room, ana, bo = called_for("Try a stunt", "Grak", "Bluff", CONTEST, *CONSEQUENCES, "2s")
    room.save_in(path := tmp_path / "fight.bells")
    room, head = Room(reading.read(path)), game_in(room).head
    run_on(room)
    now = over_the_wire(room.snapshot(ana), Snapshot)
    assert (now.waiting, now.lobby.yours, awaited(room)) == ("called", True, ["Ana"])
    assert now.called[0].startswith('Grak tries "Bluff": Wits 3 + Science 2, against ')
    assert (room.snapshot(bo).called, room.snapshot(bo).decision) == ((), None)
    assert answer(room, bo, Request.MAKE_ROLL).refusal
    answer(room, ana, Request.MAKE_ROLL, "Insight", "3s").checked()
    game = game_in(room)
    assert (lost(game), game.state.ships["blue"].officers["helm"].courage) == ((0, 2), 4)
    assert answer(room, ana, Request.MAKE_ROLL).refusal
    submit(room, Request.UNDO).checked()
    assert (game.head, game.calls, lost(game)) == (head, (), (0, 0))


@pytest.mark.parametrize("way", ["Take over", "Cancel", "undo", "edit"])
def test_the_gm_can_take_a_called_roll_over_or_drop_it(way):
    room, ana, _ = called_for("Roll any pool", "grak wits + science")
    seen = room.revision
    if way == "Take over":
        run(room, "Take over Grak's roll", "No Courage", "2s")
    elif way == "Cancel":
        run(room, "Cancel Grak's roll")
    else:
        submit(room, Request.UNDO if way == "undo" else d.RemoveShip("blue")).checked()
    assert (game_in(room).calls, room.snapshot(ana).called) == ((), ())
    assert ("Grak rolls" in told(room)) == (way == "Take over")
    assert room.submit(ana, seen, Response(Request.MAKE_ROLL, ("0", "1s"))).refusal


def test_two_players_roll_at_once_and_an_officer_without_one_rolls_at_the_desk():
    room, ana, bo = called_for("Roll any pool", "grak wits + science")
    run(room, "Roll any pool", "ibarra wits + science")
    run(room, "Roll any pool", "red helm 4", "No Courage", "1s")
    seen = room.revision
    for guest in (bo, ana):
        room.submit(guest, seen, Response(Request.MAKE_ROLL, ("0", "1s"))).checked()
    assert room.snapshot(ana).decision


def test_a_players_something_else_goes_to_the_gm_and_comes_back_as_a_roll():
    room, ana = seated(in_the_action(typed=False), Ana="helm")
    answer(room, ana, offer(room, ana, "Something else").order, "Play dead").checked()
    assert (awaited(room), room.snapshot(ana).called) == (["the GM"], ())
    assert room.snapshot(room.keyboard).called == ('Grak tries "Play dead".',)
    run(room, "Settle Grak's stunt", "", "30", "1", *CONSEQUENCES)
    answer(room, ana, Request.MAKE_ROLL, "No Courage").checked()
    assert lost(game_in(room)) == (0, 2)
