"""Home folders as each release left them. A sample is named for the commit that made it."""

import shutil
from pathlib import Path

import pytest

from bridge.content import library, tours
from bridge.content.catalogue import Catalogue
from bridge.game.game import Game
from bridge.host import launch, party_manager
from bridge.host.together.roster import Roster
from bridge.storage import service_record, settings
from bridge.storage.saves import reading, save_list
from tests.helpers.games import play
from tests.helpers.hosts import run
from tests.helpers.parties import ask, do, officer, play_game, unrecorded_saves

SAMPLES = Path(__file__).with_name("samples")
# The theme, and the number of saves.
RELEASES = {"1fa9748": ("contrast", 1), "3b75839": ("light", 5)}


def restore(release, home):
    shutil.copytree(SAMPLES / release, home, dirs_exist_ok=True)


@pytest.mark.parametrize("release", RELEASES)
def test_settings_records_and_content_open_whole(release, home):
    restore(release, home)
    kept, warning = settings.load()
    assert (kept.theme, kept.players, kept.delegated, warning) == (
        RELEASES[release][0],
        [{"helm": "Ana"}],
        [["comms"]],
        None,
    )
    assert sum(service_record.battle_results()["Border Duel", "commander"].values()) == 1
    catalogue = Catalogue()
    assert not catalogue.left_out
    assert "my-ship" in catalogue.ships
    assert "my-crew" in catalogue.crews
    assert play(Game.new(catalogue.scenarios["my-scenario"], 1), 20).head == 20


@pytest.mark.parametrize("release", RELEASES)
def test_every_save_plays_on(release, home):
    restore(release, home)
    saves = save_list.newest_first()
    assert len(saves) == RELEASES[release][1]
    for path in saves:
        game = reading.resume(path)
        head, was_over, game_id = game.head, game.over, game.id
        assert all(step.scene.title for step in game.steps)
        play(game, head + 10).close()
        again = reading.read(path)
        assert (again.head > head or was_over, again.id, game.save_problem) == (True, game_id, None)


def test_a_hosted_save_keeps_its_guests_and_a_tours_file_is_used(home):
    restore("3b75839", home)
    guests = Roster.of(reading.read(home / "saves" / "hosted.bells")).guests
    assert [(guest.name, len(guest.stations)) for guest in guests] == [("Ana", 2), ("Bo", 1)]
    pack, left_out = tours.pack_with_user_files()
    assert ("buoy" in pack.events, left_out) == (True, {})
    assert play(Game.new(tours.new_tour(pack, hull="minelayer"), 1), 20).head == 20


def test_a_game_that_was_not_recorded_is_recorded_after_a_question(home):
    restore("3b75839", home)
    petrel, save = home / "parties" / "petrel.toml", home / "saves" / "petrel-evening.bells"
    assert (unrecorded_saves(petrel), officer(petrel, "Grak")[1].health) == ([save], 5)
    assert "matches only by name" in ask(petrel, "record", "Border Duel").question.prompt
    do(petrel, "record", "Border Duel", "yes", "Record it")
    assert (library.load_party(petrel).structure, officer(petrel, "Grak")[1].health) == (6, 2)
    assert petrel.read_text("utf-8").startswith("# Typed in from the manual.")
    assert (unrecorded_saves(petrel), party_manager.on_leaving(save)) == ([], None)


def test_save_the_party_finds_the_file_of_a_released_save(home):
    restore("3b75839", home)
    host = launch.resume(home / "saves" / "petrel-evening.bells")
    run(host, "Save the party", "petrel.toml", "yes", "Record it")
    host.close()
    assert library.load_party(home / "parties" / "petrel.toml").structure == 6


def test_a_game_that_was_recorded_is_not_offered_again_and_its_party_plays_on(home):
    restore("3b75839", home)
    tern = home / "parties" / "tern.toml"
    assert (unrecorded_saves(tern), library.load_party(tern).structure) == ([], 11)
    assert party_manager.on_leaving(home / "saves" / "tern-taken-in.bells") is None
    play_game(tern, ("structure", 7))
    do(tern, "record", "Border Duel", "Record it")
    party = library.load_party(tern)
    assert (party.structure, party.members["helm"].health, len(party.history)) == (7, 4, 3)
    assert sorted(each.name for each in tern.parent.iterdir()) == ["petrel.toml", "tern.toml"]
