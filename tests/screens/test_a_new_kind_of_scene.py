"""A kind of scene is its own files and one entry in the table. No front end knows of it."""

import io
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest

from bridge.content import library
from bridge.content.scene_kinds import KINDS
from bridge.core.records import TAGGED
from bridge.game.game import Game
from bridge.game.program import SceneAI
from bridge.host.host import Host
from bridge.present.narration.registry import NARRATORS, SENTENCES
from bridge.present.presenter import Presenter, presenter_for
from bridge.screens.plain.session import PlainSession
from bridge.storage.saves import reading, writing
from tests.helpers.driver import running
from tests.helpers.files import write
from tests.helpers.games import story
from tests.helpers.pages import Rendered
from tests.helpers.rooms import buttons, devices, game_in, serving, settled

DARTS = "tests.helpers.darts"
EPISODE = """
title = "Off watch"
ship = { name = "Resolute", class = "cruiser", crew = "resolute" }
scenes = [
  { id = "game", kind = "darts", title = "A quick game", target = 10, next = "end" },
  { id = "end", kind = "ending", title = "Time, please" },
]
"""


@pytest.fixture(scope="module", autouse=True)
def darts():
    """Enter the kind in the table, and afterwards leave no trace of it."""
    KINDS["darts"] = import_module(DARTS).KIND
    yield
    del KINDS["darts"], sys.modules[DARTS]
    for tag, cls in list(TAGGED.items()):
        if cls.__module__ == DARTS:
            del TAGGED[tag]
            NARRATORS.pop(cls, None)
            SENTENCES.pop(cls, None)


@pytest.fixture
def episode(home):
    return library.load_episode(write(home, EPISODE, "episodes/off-watch.toml"))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_part_that_the_table_names_is_there(kind):
    assert isinstance(presenter_for(kind.name), Presenter)
    assert callable(kind.ai) or issubclass(resolve_name(kind.ai), SceneAI)
    assert all(map(import_module, kind.narration))


def test_the_ai_plays_it_and_it_is_saved(episode, tmp_path):
    game = Game.new(episode, 1, {"blue": "commander"})
    writing.save_as(game, tmp_path / "game")
    game.advance()
    game.close()
    saved = reading.read(tmp_path / "game")
    assert saved.over
    assert saved.steps[0].scene.target == 10
    assert story(saved) == story(game)
    assert "The crew has won." in story(saved)


async def test_it_is_played_in_the_terminal(episode):
    async with running(game := Game.new(episode, 1)) as app:
        await app.choose("Gently")
        shown = "DARTS", "Dartboard", "Points", "Thrower", "How do you throw?", "The dart scores"
        assert [words for words in shown if words not in app.text] == []
        await app.press(*["enter"] * 10)
        assert "The crew has won." in story(game)


def test_it_is_played_in_plain_mode(episode, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 20))
    PlainSession(Host(Game.new(episode, 1), plain=True)).run()
    said = capsys.readouterr().out.splitlines()
    assert {"Thrower: Points 0 of 10, Darts 0.", "  2. Hard (d4). Suggested."} <= {*said}
    assert said[-1] == "Result: Time, please. The crew has won."


async def test_it_is_played_on_a_phone_and_shown_on_the_display(episode):
    with serving(Game.new(episode, 1)) as server:
        async with devices(server) as connect:
            phone, display = await connect.phone("Ana", "resolute/helm"), await connect("display")
            server.room.begin()
            await settled(server.room, phone)
            assert "Dartboard" in Rendered(phone.html).text
            for _ in range(11):
                for action in ("select", "confirm"):
                    await phone.ask(**next(x for x in buttons(phone.html) if x["do"] == action))
                    await settled(server.room, phone)
                await settled(server.room, phone, display)
                if game_in(server.room).scene.outcome:
                    break
            shown = f"Points {game_in(server.room).scene.score}/10", "The dart scores", "has won"
            for text in (Rendered(each.html).text for each in (phone, display)):
                assert [words for words in shown if words not in text] == []


async def test_it_is_played_over_the_wire(episode):
    with serving(Game.new(episode, 1)) as server:
        async with devices(server) as connect:
            guest = await connect()
            await guest.ask(call="sit", name="Ana", ship="resolute", stations=["helm"])
            server.room.begin()
            await settled(server.room, guest)
            while not guest.now.scene.over:
                assert not await guest.submit(guest.now.decision.offers[1].order)
                await settled(server.room, guest)
            scene = game_in(server.room).scene
            assert guest.now.scene == presenter_for("darts").view(scene, {})
