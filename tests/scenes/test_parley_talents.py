"""Talents, and the words of an escalation. Ada is behind by 2 when each test begins."""

import pytest

from bridge.content import library
from bridge.core.errors import ContentError
from bridge.host.host import Host
from bridge.host.requests import Response
from bridge.scenes.parley.orders import Escalate, Reroll
from bridge.scenes.stage import Adjust
from bridge.storage.saves import reading, writing
from tests.helpers import parleys
from tests.helpers.boards import presenter
from tests.helpers.games import story
from tests.helpers.hosts import submit
from tests.helpers.parleys import PERSON, THREAT, complications, episode, opened, parley, throw

TALENTS = 'talents = [{ name = "Lucky" }, { name = "Old hand", department = "security" }]\n'
SECURITY, SCIENCE = Escalate("security"), Escalate("science")


@pytest.fixture
def game(home, monkeypatch):
    monkeypatch.setattr(parleys, "CREW", parleys.CREW + TALENTS)
    return opened(episode(home, desk=True))


def odds(game, order):
    return next(o.odds for o in presenter(game.scene).offers(game.scene) if o.order == order)


def test_a_reroll_replaces_the_throw_and_its_ones(game):
    # A d6 beats 2 four times in six, and so eight times in nine with a second try.
    assert odds(game, SECURITY) == "d6 · 89% to lead"
    throw(game, SECURITY, 1)
    assert odds(game, Reroll(taken=True)) == "d6 · 67% to lead"
    assert game.suggestion() == Reroll(taken=True)
    assert throw(game, Reroll(taken=True), 5) == [6]
    assert (game.scene.crew.total, game.scene.crew.ones, game.scene.crew_is_up) == (11, 0, False)
    assert "Ada calls on a Talent, Old hand, and rolls again." in story(game)


def test_a_throw_is_rerolled_only_once(game):
    throw(game, SECURITY, 2)
    throw(game, Reroll(taken=True), 2)
    assert (game.scene.outcome, game.scene.crew.total) == ("lost", 8)


def test_a_throw_that_stands_keeps_its_ones(game):
    throw(game, SCIENCE, 1)
    game.answer(Reroll(taken=False))
    assert (game.scene.outcome, complications(game)) == ("lost", [("Rattled", 6)])


def test_a_talent_works_once_and_only_with_its_department(game):
    throw(game, SCIENCE, 2)
    throw(game, Reroll(taken=True), 3)
    throw(game, SCIENCE, 3)
    assert odds(game, SECURITY) == "d6 · 89% to lead"
    throw(game, Escalate("medicine"), 2)
    assert game.scene.outcome == "lost"


def test_a_gm_who_raises_the_total_spares_the_talent(game):
    throw(game, SCIENCE, 2)
    game.answer(Adjust("crew.total", 20))
    assert (game.scene.phase, game.scene.crew_is_up) == ("raise", False)
    assert "talent1" not in game.scene.crew.used


def test_a_save_waits_at_the_reroll(game, tmp_path):
    throw(game, SCIENCE, 2)
    writing.save_as(game, tmp_path / "game")
    game.close()
    assert reading.read(tmp_path / "game").scene == game.scene


def test_the_opposition_may_have_a_talent(home):
    game = opened(episode(home, parley(them=PERSON + TALENTS)), ours=(5, 5))
    throw(game, SCIENCE, 2)
    assert (game.prompt.side, game.prompt.kind) == ("opposition", "talent")


def test_talents_are_written_back_and_a_threat_has_none(home):
    written = library.canonical_data(library.crew_from_text(parleys.CREW + TALENTS, ""))
    assert written["officers"][0]["parley"]["talents"] == [
        {"name": "Lucky"},
        {"name": "Old hand", "department": "security"},
    ]
    with pytest.raises(ContentError, match="talents: is for a person"):
        episode(home, parley(them=f"{THREAT}\n{TALENTS}"))


@pytest.mark.parametrize("words", ["[/] Stand {aside}.", "(draws)", ""])
def test_escalating_asks_what_you_do(game, words):
    host, response = Host(game), Response(SECURITY)
    assert submit(host, response).question.optional
    assert "control character" in submit(host, response.then("\x1b[2J")).refusal
    submit(host, response.then(words)).checked()
    told = story(game)
    said = told[told.index("Ada escalates with Security.") + 1]
    assert said == f'Ada: "{words}"' if words else said.startswith('Ada: "') and len(said) > 15


def test_a_bots_words_are_checked(game):
    assert "control character" in game.prompt.why_not(Escalate("security", words="\x07"))
