"""A game whose stations have several players."""

import random

import pytest

from bridge.battle import orders as o
from bridge.battle.edits import Note
from bridge.content.catalogue import Catalogue
from bridge.core.errors import Refused
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.host import launch
from bridge.host.players import ONLOOKER
from bridge.host.requests import STALE, Request, Reseat, Response
from bridge.host.together.room import Room
from bridge.present.battle.course import Course
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.questions import YES
from bridge.storage.saves import reading
from tests.helpers.games import duel, game_of, go, record, roll
from tests.helpers.rooms import awaited, game_in, give, offer, over_the_wire, run_on, seated, usual
from tests.helpers.table import BEAM, blue, red, scenario

SHOT = o.Fire("blue", "tactical", "red", BEAM, "hull")


def in_action(*ships, **more):
    game = go(game_of(*ships, **more), "blue", "action")
    return seated(game, Ana="captain", Sam="tactical", Jo="science")


def at_the_desk():
    game = Game.new(scenario(), 1, {"blue": "human", "red": "commander"}, desk=True)
    game.give(game.suggestion())
    return game


def test_free_stations_go_to_their_officers_unless_the_keyboard_keeps_them():
    room = Room(duel())
    room.admit("Ana", "", ["helm"])
    room.hand_over("resolute", ["tactical"], to_officers=False)
    assert game_in(room).seating.of("resolute").delegated == ()
    room.begin()
    seat = game_in(room).seating.of("resolute")
    assert (seat.played, seat.players) == (("helm", "tactical"), {"helm": "Ana"})
    assert room.keyboard.stations_on("resolute") == ("tactical",)


def test_nothing_happens_before_it_begins_or_while_nobody_has_a_station():
    room = Room(duel())
    with pytest.raises(Refused, match="nobody has a station"):
        room.begin()
    room.admit("Ana", "", ["captain"])
    ana = room.guests[0]
    assert give(room, ana.player, o.Trade("resolute", "captain", 1)).refusal
    room.begin()
    room.remove(ana.number)
    run_on(room)
    assert game_in(room).head == 0


@pytest.mark.parametrize(
    ("ship", "stations", "words"),
    [
        ("", ["helm"], "Ana has the helm"),
        ("red", [], "can join blue"),
        ("", ["cook"], "no station cook"),
    ],
)
def test_a_seat_that_cannot_be_had_is_refused(ship, stations, words):
    room, _ = seated(duel(), Ana="helm")
    with pytest.raises(Refused, match=words):
        room.admit("Ana", ship, stations)
    assert len(room.guests) == 1


def test_a_name_gives_no_seat_and_a_token_does():
    room = Room(duel())
    token, other = room.admit("Ana", "", []), room.admit("ana", "", [])
    assert [(g.name, g.stations) for g in room.guests] == [
        ("Ana", ("captain",)),
        ("ana 2", ("helm",)),
    ]
    found = [room.guest_with_token(each) for each in (token, other, "Ana", "")]
    assert found == [*room.guests, None, None]


def test_the_seats_and_the_code_are_in_the_save_and_no_token_is(tmp_path):
    room = Room.taking_over(launch.host_with_save(duel(), tmp_path / "game"))
    token = room.admit("Ana", "", ["captain", "helm"])
    room.begin()
    room.close()
    assert token.encode() not in (tmp_path / "game").read_bytes()
    again = Room(reading.resume(tmp_path / "game"))
    assert (again.code, again.lobby(ONLOOKER).begun) == (room.code, True)
    assert again.guest_with_token(token).stations == ("captain", "helm")
    assert again.submit(again.guests[0].player, 1, o.Trade("resolute", "captain", 1)).refusal
    again.close()


def test_an_action_ends_when_every_player_is_done():
    room, *players = in_action()
    for player, left in zip(players, (["Sam", "Jo"], ["Jo"]), strict=False):
        give(room, player, offer(room, player, "Done").order).checked()
        assert (awaited(room), game_in(room).state.turn) == (left, 1)
    give(room, players[2], offer(room, players[2], "End Action").order).checked()
    assert game_in(room).state.turn == 2


def test_a_player_who_is_done_may_still_give_an_order():
    room, _, sam, _ = in_action()
    give(room, sam, offer(room, sam, "Done").order).checked()
    give(room, sam, SHOT).checked()
    assert awaited(room) == ["Ana", "Jo"]


def test_only_the_captain_ends_it_for_everyone_and_is_asked_first():
    room, ana, sam, _ = in_action()
    ending = Response(Request.END_FOR_ALL)
    assert give(room, sam, ending.then(YES)).refusal
    assert give(room, sam, o.EndPhase("blue", "captain")).refusal
    assert "Sam and Jo" in give(room, ana, ending).question.prompt
    give(room, ana, ending.then(YES)).checked()
    assert game_in(room).state.turn == 2


def test_the_gm_ends_it_too():
    room, _ = seated(go(at_the_desk(), "blue", "action"), Sam="tactical")
    assert not room.lobby(room.keyboard).yours
    give(
        room, room.keyboard, Response(offer(room, room.keyboard, "everyone").order, (YES,))
    ).checked()
    assert game_in(room).state.turn == 2


def test_orders_that_were_chosen_side_by_side_both_stand():
    room, ana, sam, _ = in_action()
    seen = room.revision
    give(room, ana, o.Speak("blue", "captain", points=2)).checked()
    room.admit("Kit", "", ["comms"])
    assert give(room, sam, SHOT, seen).refusal is None


def test_an_order_whose_odds_a_friend_has_changed_is_not_given():
    room, _, sam, jo = in_action()
    seen, odds = room.revision, offer(room, sam, "Beam").odds
    give(room, jo, o.Scan("blue", "science", "red", boost=o.Boost(insight=True))).checked()
    assert offer(room, sam, "Beam").odds != odds
    assert give(room, sam, SHOT, seen).refusal == STALE


def test_a_friends_order_does_not_lose_a_speech_that_is_being_typed():
    room, ana, sam, _ = in_action()
    seen, speech = room.revision, Response(offer(room, ana, "Speech").order)
    give(room, ana, speech)
    give(room, sam, SHOT).checked()
    assert "1 point" in room.remark(ana, "We will hold this line").words
    give(room, ana, Response(speech.order, ("We will hold this line", "")), seen).checked()
    assert game_in(room).state.ships["blue"].tally.speeches


@pytest.mark.parametrize(
    "answer",
    [
        o.Scan("blue", "science", "red"),
        o.Repair("blue", "engineering", "fore"),
        o.Surrender("blue", "captain"),
        o.Fire("red", "tactical", "blue", BEAM, "hull"),
        Note("mine"),
        Reseat("blue", Seat("human")),
        *(each for each in Request),
    ],
    ids=repr,
)
def test_a_guest_can_give_their_own_stations_orders_and_nothing_else(answer):
    room, ana, sam, _ = in_action(blue(fore=1))
    give(room, ana, o.Speak("blue", "captain", points=2)).checked()
    before = record(game_in(room)), awaited(room)
    for form in (answer, Response(answer, (YES,))):
        assert give(room, sam, form).refusal
    assert (record(game_in(room)), awaited(room), room.commands(sam)) == (*before, [])


def test_the_captain_spends_the_helms_courage_only_once_it_is_offered():
    room, ana, kit = seated(game_of(), Ana="captain", Kit="helm")
    trade = o.Trade("blue", "captain", 1, boost=o.Boost(insight=True, officer="helm"))

    def spenders():
        return [each.value for each in offer(room, ana, "Trade 1").choice("courage").options]

    assert "has not offered" in give(room, ana, trade).refusal
    assert spenders() == ["", "insight"]
    give(room, kit, Response(offer(room, kit, "Offer your Courage").order)).checked()
    assert "insight@helm" in spenders()
    give(room, ana, trade).checked()


def test_only_the_helm_steers():
    room, kit, sam = seated(go(game_of(), "blue", "movement"), Kit="helm", Sam="tactical")
    course = Response(Course("blue").moved("blue", 1))
    assert awaited(room) == ["Kit"]
    assert give(room, sam, course).refusal
    assert give(room, sam, o.EndPhase("blue", "tactical")).refusal
    give(room, kit, course).checked()
    assert game_in(room).state.phase == "action"


def test_a_seat_that_is_lent_is_played_by_its_officer_until_its_player_is_back():
    room, _, _ = seated(game_of(), Ana="captain", Kit="helm")
    ana = room.guests[0]
    room.set_connected(ana.number, connected=False)
    assert room.lobby(ONLOOKER).text == "Waiting for Ana (captain, away)."
    room.hand_over("blue", ana.stations, to_officers=True)
    run_on(room)
    assert awaited(room) == ["Kit"]
    room.welcome_back(ana.number)
    assert game_in(room).seating.of("blue").played == ("captain", "helm")


def test_two_crews_seal_their_trades_in_either_order():
    room, ana, bo = seated(game_of(red="human"), Ana="blue/captain", Bo="red/captain")
    assert awaited(room) == ["Ana", "Bo"]
    assert room.snapshot(room.keyboard).decision is None
    seen = room.revision
    give(room, bo, o.Trade("red", "captain", 2)).checked()
    give(room, ana, o.Trade("blue", "captain", 1), seen).checked()
    assert game_in(room).state.phase != "initiative"


def test_each_player_types_their_own_dice_and_the_program_rolls_for_officers():
    game = go(game_of(blue(fore=0), red(), red="human"), "red", "action")
    game.reseat("blue", Seat("human", typed=True))
    game.answer(o.Fire("red", "tactical", "blue", BEAM, "engines"))
    roll(game, 3)
    room, ana, sam, _ = seated(game, Ana="blue/captain helm", Sam="blue/tactical", Bo="red/helm")
    seen = room.revision
    assert [len(room.snapshot(each).dice) for each in (ana, sam, room.keyboard)] == [2, 1, 0]
    give(room, sam, Response(Request.TYPE_DICE, ("0s",))).checked()
    assert awaited(room) == ["Ana"]
    give(room, ana, Response(Request.TYPE_DICE, ("1s", "0s")), seen).checked()
    officers = game_in(room).state.ships["blue"].officers
    assert [officers[at].prone for at in STATIONS[:3]] == [False, True, True]


def settings():
    found = Catalogue()
    return {**found.scenarios, **found.episodes}


SOME = ["boarders", "hammer-and-anvil", "cutting-out", "mutiny", *Catalogue().episodes]


@pytest.mark.sampled(11)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SOME)
def test_any_seating_plays_to_the_end_and_each_snapshot_survives_the_wire(name, seed):
    chance = random.Random(f"{name}{seed}")
    game = launch.NewGame(
        settings()[name], seed, desk=seed % 3 == 1, typed=seed % 4 in (1, 2)
    ).game()
    room = Room(game)
    for deck in room.lobby(ONLOOKER).ships:
        owners = ["Ana", *(chance.choice(["Ana", "Sam", "Jo", "keyboard", ""]) for _ in range(5))]
        chance.shuffle(owners)
        for owner in sorted({*owners} - {""}):
            own = [at for at, who in zip(STATIONS, owners, strict=True) if who == owner]
            if owner == "keyboard":
                room.hand_over(deck.ship, own, to_officers=False)
            else:
                room.admit(owner, deck.ship, own)
    room.begin()
    while run_on(room) or room.snapshot(ONLOOKER).waiting != "over":
        players = [room.keyboard, *(guest.player for guest in room.guests)]
        player = chance.choice([each for each in players if room.lobby(each).yours])
        now = room.snapshot(player, room.revision - 1)
        if player.role == "crew":
            offers = now.decision.offers if isinstance(now.decision, ShipDecisionView) else ()
            assert {each.station for each in offers} <= {*player.stations}
            assert chance.random() < 0.9 or over_the_wire(now) == now
        give(room, player, usual(now)).checked()


def test_a_shared_games_export_goes_to_the_browser_when_the_desk_is_in_one():
    room, _ = seated(at_the_desk(), Sam="tactical")
    room.send_exports_to_browser()
    (command,) = [each for each in room.commands(room.keyboard) if each.kind == "save_map"]
    name, text = give(room, room.keyboard, Response(command.order)).download
    assert (name.endswith(".toml"), "[[ships]]" in text) == (True, True)
