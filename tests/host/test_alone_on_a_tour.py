"""What a player who is alone on a tour is not asked, and a table still is."""

import pytest
from attrs import evolve

from bridge.battle.orders import Speak
from bridge.content.tours import bundled_pack
from bridge.core.terms import STATIONS
from bridge.host.host import Host
from bridge.host.requests import Response
from bridge.present.alone import plainly_best_officer
from bridge.scenes.check import Candidate
from tests.helpers.driver import running
from tests.helpers.games import duel, go
from tests.helpers.hosts import settle, submit
from tests.helpers.rooms import offer, seated
from tests.helpers.tours import choose, items, party, to_battle, tour, travel_to

WORDS = "We hold this line / They will not pass"


def in_the_action():
    game = to_battle(choose(tour(3), "lane/0"))
    return go(game, party(game).id, "action")


def with_two_players(game):
    ship = party(game).id
    game.reseat(ship, evolve(game.seating.of(ship), players={"captain": "Ana", "helm": "Bo"}))
    return game


def speak(host, *replies):
    return submit(host, Response(Speak(host.game.waiting.actor, "comms"), replies))


def test_the_game_scores_a_lone_players_speech():
    host = Host(in_the_action())
    assert "score" not in speak(host).question.prompt
    refused = speak(host, "5")
    assert refused.again
    assert "do not score your own" in refused.refusal
    assert speak(host, WORDS).checked().question is None
    assert len(host.game.state.ships[party(host.game).id].speech_next) == 2


def test_a_table_and_any_other_game_still_score_a_speech():
    for game in (with_two_players(in_the_action()), go(duel(), "resolute", "action")):
        assert speak(Host(game), WORDS).question.default == 2


def test_one_phone_is_alone_and_two_are_a_table():
    one, two = {"Ana": " ".join(STATIONS)}, {"Ana": "captain comms", "Bo": "helm"}
    for stations, is_asked in ((one, False), (two, True)):
        room, ana, *_ = seated(in_the_action(), **stations)
        speech = Response(offer(room, ana, "Speech").order, (WORDS,))
        assert bool(room.submit(ana, room.revision, speech).checked().question) == is_asked


async def test_a_lone_players_speech_window_has_no_score():
    async with running(in_the_action()) as app:
        await app.press("s", "up")
        assert "Quick Speech" in app.text
        assert "score" not in app.text.lower()
        await app.press("enter")
        answers = (step.answer for step in app.game.played if step.by == "person")
        assert [each.quick for each in answers if isinstance(each, Speak)] == [True]


def at_an_engineering_check():
    events = bundled_pack().events
    key = next(key for key, each in events.items() if "crates is ticking" in each.text)
    game = travel_to(tour(), "event", key)
    return choose(game, next(iter(items(game))))


def test_a_lone_player_is_not_asked_who_rolls_but_still_chooses_the_courage():
    host = Host(at_an_engineering_check())
    settle(host)
    decision = host.snapshot(host.keyboard).decision
    assert (decision.kind, decision.station) == ("check", "engineering")
    assert "Roll with a Flash of Insight" in [each.label for each in decision.offers]


def test_a_table_is_asked_who_rolls():
    host = Host(with_two_players(at_an_engineering_check()))
    settle(host)
    assert host.snapshot(host.keyboard).decision.kind == "volunteer"
    room, ana, _ = seated(at_an_engineering_check(), Ana="captain", Bo="helm")
    assert room.snapshot(ana).decision.kind == "volunteer"


@pytest.mark.parametrize(
    ("courage", "rivals_dice", "rivals_aspect", "best"),
    [(1, 4, "", "helm"), (1, 5, "", None), (0, 4, "", None), (1, 4, "Steady hands", None)],
)
def test_an_officer_is_plainly_best_only_if_courage_cannot_close_the_gap(
    courage, rivals_dice, rivals_aspect, best
):
    officers = {
        "comms": Candidate("Quill", (("Wits", rivals_dice),), 1, (rivals_aspect,)),
        "helm": Candidate("Vale", (("Wits", 6),), courage, ("",)),
    }
    stage = evolve(at_an_engineering_check().scene, candidates=officers)
    assert plainly_best_officer(stage) == best
