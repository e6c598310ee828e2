"""Saves made by earlier versions. The samples are never made again."""

import shutil
from pathlib import Path

import pytest

from bridge.analysis.export import FORMATS
from bridge.storage.saves import reading
from tests.helpers.games import play, story

SAMPLES = Path(__file__).with_name("samples")
# Seed, steps, events, and each ship's Structure.
AS_SAVED = {
    "format-1-duel": (2**64 - 1, 50, 103, {"Resolute": 10, "Harrow": 12}),
    "format-1-desk": (7, 15, 29, {"Widowmaker": 10, "Resolute": 9, "Poor Orphan": 10}),
}
# Steps, events, and the kind of scene.
EPISODES = {
    "format-1-parley": (3, 4, "parley"),
    "format-1-away": (93, 187, "away"),
    "format-1-quoits": (8, 8, "quoits"),
}
# Steps, the route, the refits and the ship's Structure.
TOUR = (119, (0,), ("bow-wall",), 6)


@pytest.mark.parametrize("name", EPISODES)
def test_an_episodes_sample_opens_whole_and_plays_on(name, tmp_path):
    game = reading.resume(Path(shutil.copy(SAMPLES / f"{name}.bells", tmp_path)))
    assert (game.head, len(list(game.events())), game.scene.KIND) == EPISODES[name]
    assert all(step.progress.episode for step in game.steps)
    assert game.scene.title in story(game)
    play(game).close()
    assert (game.over, game.save_problem) == (True, None)


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_sample_opens_whole_and_plays_on(name, tmp_path):
    game = reading.resume(Path(shutil.copy(SAMPLES / f"{name}.bells", tmp_path)))
    structure = {ship.name: ship.structure for ship in game.state.ships.values()}
    assert (game.seed, game.head, len(list(game.events())), structure) == AS_SAVED[name]
    assert all(step.state.title for step in game.steps)
    assert "Turn 1" in story(game)
    assert all("Resolute" in render(game) for render in FORMATS.values())
    head = game.head
    play(game, head + 10).close()
    assert (game.head, game.save_problem) == (head + 10, None)


def test_no_sample_is_left_untested():
    tested = {*AS_SAVED, *EPISODES, "format-1-tour"}
    assert {path.stem for path in SAMPLES.glob("*.bells")} == tested


def test_a_tours_sample_opens_whole_and_plays_on(tmp_path):
    game = reading.resume(Path(shutil.copy(SAMPLES / "format-1-tour.bells", tmp_path)))
    voyage, party = game.progress.voyage, game.progress.party
    assert (game.head, voyage.route, voyage.refits, party.structure) == TOUR
    assert len(game.tour.pack.events) == 33
    play(game, game.head + 40).close()
    assert (game.progress.voyage.leg > voyage.leg, game.save_problem) == (True, None)
