"""Which games are offered to which party's file."""

import shutil

from bridge.battle import edits as d
from bridge.content import library
from bridge.game.game import Game
from bridge.host import launch, party_manager
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER
from bridge.host.requests import Response
from bridge.storage.saves import writing
from tests.helpers.games import duel, run
from tests.helpers.parties import ask, converse, do, party_file, play_game, start, unrecorded_saves

RECORD = ("Border Duel", "Record it")


def test_a_game_is_not_offered_to_another_party_of_the_same_name(home):
    for ship_class in ("Meridian", library.load_ship("cutter").name):
        converse(
            party_manager.PartyManager().submit, party_manager.NEW, ship_class, "Resolute", "Tern"
        )
    cruiser, cutter = home / "parties" / "tern.toml", home / "parties" / "tern-2.toml"
    save = play_game(cruiser, ("structure", 9))
    assert (unrecorded_saves(cruiser), unrecorded_saves(cutter)) == ([save], [])
    assert "is already recorded" in ask(cutter, "record").refusal


def test_the_list_has_finished_games_first_and_no_retries(petrel):
    trial = play_game(petrel, ("structure", 13), finished=False)
    save = play_game(petrel, ("structure", 9))
    start_again = Host(launch.read(save).review(GAME_MASTER).try_again(1))
    start_again.game.answer(d.Set("petrel", "structure", 2))
    start_again.game.answer(d.Note("again"))
    start_again.game.answer(d.EndBattle(("red",)))
    start_again.close()
    assert unrecorded_saves(petrel) == [save, trial]
    assert party_manager.on_leaving(start_again.path) is None
    do(petrel, "record", "(unfinished)", "Never record it")
    assert (unrecorded_saves(petrel), library.load_party(petrel).structure) == ([save], 14)
    do(petrel, "record", *RECORD)
    assert (unrecorded_saves(petrel), library.load_party(petrel).structure) == ([], 9)


def test_an_old_game_is_found_and_dock_warns_of_it(petrel):
    save = play_game(petrel, ("structure", 9))
    unfinished = play_game(party_file(petrel.parent, name="other.toml"), finished=False)
    for seed in range(25):
        launch.host_with_save(duel(seed)).close()
    assert unrecorded_saves(petrel) == [save]
    assert launch.unfinished_desk_save() == unfinished
    assert "is out of date" in ask(petrel, "dock").question.prompt
    do(petrel, "dock", "Record a game first", *RECORD, "", "yes")
    assert [line.split(":")[0] for line in library.load_party(petrel).history] == [
        "Border Duel",
        "Spent 3 days in dock.",
    ]


def test_a_game_from_before_the_file_had_an_id_is_still_its_own(petrel):
    save = play_game(petrel, ("structure", 9))
    do(petrel, "episode", "Go on without it", "yes")
    assert unrecorded_saves(renamed := petrel.rename(petrel.with_name("ours.toml"))) == [save]
    # Another party, typed in at the old path, has none of its games.
    assert (unrecorded_saves(party_file(petrel.parent)), unrecorded_saves(renamed)) == ([], [save])


def test_of_two_files_with_one_id_the_one_at_the_recorded_path_keeps_the_games(petrel):
    do(petrel, "dock", "", "yes")
    first = play_game(petrel, ("structure", 9))
    shutil.copy(petrel, twin := petrel.with_name("twin.toml"))
    second = play_game(twin, ("structure", 5))
    assert (unrecorded_saves(petrel), unrecorded_saves(twin)) == ([first], [second])
    twin = twin.rename(twin.with_name("sister.toml"))
    assert (unrecorded_saves(petrel), unrecorded_saves(twin)) == ([first], [second])


def test_if_either_of_two_files_may_be_the_renamed_one_it_asks_and_records_once(petrel):
    do(petrel, "dock", "", "yes")
    play_game(petrel, ("structure", 9))
    shutil.copy(petrel, twin := petrel.with_name("twin.toml"))
    renamed = petrel.rename(petrel.with_name("ours.toml"))
    assert "may now be twin.toml" in ask(renamed, "record", "Border Duel").question.prompt
    do(renamed, "record", "Border Duel", "yes", "Record it")
    assert unrecorded_saves(twin) == []


def test_a_copy_of_a_save_is_the_same_game(petrel):
    save = play_game(petrel, ("structure", 9))
    shutil.copy(save, save.with_name("copy.bells"))
    assert len(unrecorded_saves(petrel)) == 1
    do(petrel, "record", *RECORD)
    assert unrecorded_saves(petrel) == []


def test_a_file_outside_the_home_folder_is_found_again_after_a_rename(tmp_path):
    do(path := party_file(tmp_path), "dock", "", "yes")
    save = play_game(path, ("structure", 9))
    renamed = path.rename(tmp_path / "ours.toml")
    converse(
        party_manager.PartyManager().submit, party_manager.on_leaving(save), "Record it"
    ).checked()
    assert library.load_party(renamed).structure == 9


def test_a_save_without_a_party_id_matches_by_name_and_history_after_a_question(petrel):
    other = party_file(petrel.parent, name="other.toml")
    game = Game.new(library.load_scenario("duel"), 1, desk=True, party=library.load_party(petrel))
    game.answer(d.Set("petrel", "structure", 9))
    writing.save_at_home(game)
    game.close()
    assert "matches only by name" in ask(petrel, "record", "Border Duel").question.prompt
    assert len(unrecorded_saves(other)) == 1
    do(petrel, "record", "Border Duel", "yes", "Record it")
    assert (
        library.load_party(petrel).structure,
        unrecorded_saves(petrel),
        unrecorded_saves(other),
    ) == (9, [], [])


def test_plain_mode_offers_to_record_a_finished_game_and_the_next_start_tells_of_it(petrel):
    before = petrel.read_text("utf-8")
    done = run("play", "duel", "--party", "petrel", "--plain", "--seed", "1", typed="\n" * 2000)
    assert " (was " in done.stdout.partition("Record Border Duel in petrel.toml?")[2]
    assert petrel.read_text("utf-8") == before
    again = run("play", "duel", "--party", "petrel", "--plain", typed="quit\n")
    assert "petrel.toml is out of date" in again.stderr
    assert "eightbells party petrel" in again.stderr
    recorded = run("party", "petrel", typed="1\n1\n1\n\n")
    assert "Border Duel is recorded in petrel.toml." in recorded.stdout
    assert len(library.load_party(petrel).history) == 1


def test_an_unfinished_game_is_not_offered_on_leaving(petrel):
    (host := start(petrel)).close()
    assert party_manager.on_leaving(host.path) is None


def test_another_ship_at_the_path_of_a_file_without_an_id_gets_a_question(petrel):
    save = play_game(petrel, ("structure", 9))
    petrel.write_text('[party]\nname = "Tern"\nclass = "cutter"\n', "utf-8")
    assert "looks like another party" in ask(petrel, "record", "Border Duel").question.prompt
    leaving = party_manager.PartyManager().submit(Response(party_manager.on_leaving(save)))
    assert "looks like another party" in leaving.question.prompt


def test_a_rematch_is_listed_as_one(petrel):
    save = play_game(petrel, ("structure", 9))
    again = Host(launch.read(save).review(GAME_MASTER).try_again(afresh=True))
    again.game.answer(d.Begin())
    again.game.answer(d.Set("petrel", "structure", 5))
    again.close()
    assert ["(rematch)" in each for each in ask(petrel, "record").question.options] == [False, True]
