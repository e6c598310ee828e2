"""What a player who is alone on a tour is not asked, and a table still is."""

from attrs import evolve

from bridge.battle.orders import Speak
from bridge.core.terms import STATIONS
from bridge.host.host import Host
from bridge.host.requests import Response
from tests.helpers.driver import running
from tests.helpers.games import duel, go
from tests.helpers.hosts import submit
from tests.helpers.rooms import offer, seated
from tests.helpers.tours import choose, party, to_battle, tour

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
