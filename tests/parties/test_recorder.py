"""A game's changes go into the party's file as it is now, and nothing typed there is lost."""

import stat

import pytest

from bridge.battle import edits as d
from bridge.content import library
from bridge.core.errors import ContentError
from bridge.host import party_manager
from bridge.host.desk.command import Command
from bridge.host.launch import NewGame
from bridge.host.requests import Request, Response
from bridge.screens.cli import main as cli
from tests.helpers.hosts import run, submit
from tests.helpers.parties import (
    ask,
    converse,
    do,
    edit,
    officer,
    party_file,
    play_game,
    start,
    unrecorded_saves,
)
from tests.helpers.platforms import needs_modes

RECORD = ("Border Duel", "Record it")
SAVE = ("Save the party", "In its own file", "Record it")
COOK = '\n# New this week.\n[[crew.officers]]\nname = "Bo"\nrole = "cook"\n'


def test_edits_comments_and_the_games_changes_are_all_there(petrel):
    play_game(petrel, ("structure", 9), ("health", 5, "helm"), ("health", 3, "engineering"))
    edit(petrel, "science = 2", "science = 4")
    edit(petrel, 'name = "Tolliver"', 'name = "Chief Tolliver"  # promoted')
    petrel.write_text(petrel.read_text("utf-8") + COOK, "utf-8")
    preview = ask(petrel, "record", "Border Duel").question.prompt.splitlines()
    assert preview[1:] == [
        "Blue wins on turn 1, by the GM's ruling. Structure 9 of 14.",
        "Petrel: Structure 9 (was 14).",
        "Grak: Health 5 (was 8).",
        "Chief Tolliver: Health 3 (was 7).",
    ]
    do(petrel, "record", *RECORD)
    grak, state = officer(petrel, "Grak")
    assert (grak.dots["science"], state.health, library.load_party(petrel).structure) == (4, 5, 9)
    assert (officer(petrel, "Chief Tolliver")[1].health, officer(petrel, "Bo")[1].health) == (3, 7)
    for typed in ("# Bought at Tern.", '"Chief Tolliver"  # promoted', COOK, 'class = "cruiser"'):
        assert typed in petrel.read_text("utf-8")
    assert [each.name for each in petrel.parent.iterdir()] == ["petrel.toml"]


@pytest.mark.parametrize(("reply", "structure"), [("file's", 12), ("game's", 9), ("both", 7)])
def test_a_real_conflict_is_asked_about(petrel, reply, structure):
    play_game(petrel, ("structure", 9))
    edit(petrel, "# Bought", "structure = 12 # Bought")
    assert "Structure was 14" in ask(petrel, "record", "Border Duel").question.prompt
    do(petrel, "record", "Border Duel", reply, "Record it")
    assert library.load_party(petrel).structure == structure


def test_raising_stamina_in_the_file_is_no_conflict_with_a_wound(petrel):
    play_game(petrel, ("health", 5, "helm"))
    edit(petrel, "stamina = 3", "stamina = 4")
    do(petrel, "record", *RECORD)
    assert officer(petrel, "Grak")[1].health == 6


def test_a_stranger_in_an_officers_seat_gets_the_wound_only_if_the_user_says_so(petrel):
    play_game(petrel, ("health", 2, "engineering"))
    edit(petrel, '"Tolliver"', '"Vey"\nnature = "Rebel"\nattributes = { wits = 5, resolve = 5 }')
    question = ask(petrel, "record", "Border Duel").question
    assert question.options[question.default].startswith("Nobody")
    do(petrel, "record", "Border Duel", "Nobody", "Record it")
    assert officer(petrel, "Vey")[1].health == 7


def swap_stations(path):
    edit(path, 'station = "engineering"', "station = @")
    edit(path, 'station = ["helm", "tactical"]', 'station = "engineering"')
    edit(path, "station = @", 'station = ["helm", "tactical"]')


@pytest.mark.parametrize("swapped_first", [False, True])
def test_a_wound_follows_its_officer_to_another_station(petrel, swapped_first):
    play_game(petrel, ("health", 2, "helm"))
    if swapped_first:
        swap_stations(petrel)
    do(petrel, "record", *RECORD)
    edit(petrel, "health = 2", "health = 2  # burns")
    if not swapped_first:
        swap_stations(petrel)
    for _ in range(2):
        (grak, state), tolliver = officer(petrel, "Grak"), officer(petrel, "Tolliver")[1]
        assert (grak.station, state.health, tolliver.health) == ("engineering", 2, 7)
        do(petrel, "episode", "yes")
    assert '[party.officers.engineering]\nname = "Grak"\nhealth = 2  # burns' in petrel.read_text(
        "utf-8"
    )


def test_a_table_that_names_nobody_stays_with_the_seat(petrel):
    edit(petrel, "# Bought", "officers.helm.health = 2\n# Bought")
    swap_stations(petrel)
    assert officer(petrel, "Tolliver")[1].health == 2


def test_a_wound_that_could_be_anybodys_gets_a_message(petrel):
    play_game(petrel, ("health", 2, "helm"))
    do(petrel, "record", *RECORD)
    swap_stations(petrel)
    edit(petrel, '[[crew.officers]]\nname = "Grak"', '[[crew.officers]]\nname = "Lt. Grak"')
    with pytest.raises(ContentError, match=r'about "Grak", who is not in the crew; .*"Lt\. Grak"'):
        library.load_party(petrel)


def test_save_the_party_writes_the_file_that_the_game_began_from(home):
    path = party_file(home / "parties", "# à nous", "cigogne.toml")
    edit(path, "Petrel", "Cigogne Égarée")
    host = start(path)
    host.game.answer(d.Set(host.game.progress.party.id, "structure", 9))
    run(host, *SAVE)
    host.close()
    assert (library.load_party(path).structure, "# à nous" in path.read_text("utf-8")) == (9, True)
    assert [each.name for each in path.parent.iterdir()] == ["cigogne.toml"]


def test_saving_again_adds_only_what_has_happened_since(petrel):
    host = start(petrel)
    run(host, "Petrel: Give experience", "everybody", "3")
    run(host, *SAVE)
    do(petrel, "award", "Grak", "10")
    run(host, "Petrel: Give experience", "Tolliver", "2")
    host.game.answer(d.EndBattle(("blue",)))
    run(host, *SAVE)
    assert "up to date" in run(host, *SAVE[:2]).news
    host.close()
    party = library.load_party(petrel)
    assert [sheet.experience for sheet in party.crew.sheets.values()] == [3, 13, 5, 3]
    assert (len(party.history), "unfinished" in party.history[0]) == (2, False)
    assert (unrecorded_saves(petrel), party_manager.on_leaving(host.path)) == ([], None)


def test_what_is_undone_after_a_recording_is_undone_in_the_file(petrel):
    host = start(petrel)
    host.game.answer(d.Set("petrel", "structure", 9))
    run(host, *SAVE)
    submit(host, Request.UNDO).checked()
    host.game.answer(d.Set("petrel", "health", 4, "helm"))
    run(host, *SAVE)
    host.close()
    assert (library.load_party(petrel).structure, officer(petrel, "Grak")[1].health) == (14, 4)


def test_a_party_that_was_saved_from_a_game_gets_the_rest_of_that_game(home):
    host = NewGame(library.load_scenario("duel"), desk=True).start()
    run(host, "Save the party", "")
    host.game.answer(d.Set("resolute", "structure", 9))
    run(host, *SAVE)
    host.close()
    (path,) = (home / "parties").iterdir()
    assert library.load_party(path).structure == 9


def test_export_to_the_partys_own_file_records_the_game_once(petrel, capsys):
    save = play_game(petrel, ("structure", 9))
    command = ["export", str(save), "--format", "party", "--output", str(petrel)]
    assert (cli.main(command), cli.main(command)) == (0, 0)
    party = library.load_party(petrel)
    assert (party.structure, len(party.history), "# Bought" in petrel.read_text("utf-8")) == (
        9,
        1,
        True,
    )
    command[1] = str(play_game(petrel, ("structure", 4)))
    do(petrel, "dock", "Go on without it", "", "yes")
    assert (cli.main(command), library.load_party(petrel).structure) == (2, 14)
    assert "eightbells party" in capsys.readouterr().err


def test_an_edit_made_while_a_question_is_open_is_not_overwritten(petrel):
    parties, response = party_manager.PartyManager(), Response(Command("dock", str(petrel)))
    parties.submit(response)
    edit(petrel, "Tern.", "Tern, cheap.")
    assert "has just been edited" in parties.submit(response.then("").then("yes")).refusal
    assert "cheap" in petrel.read_text("utf-8")


def test_a_read_only_file_is_left_alone(petrel):
    before = petrel.read_text("utf-8")
    petrel.chmod(0o444)
    assert "read-only" in ask(petrel, "dock", "", "yes").refusal
    assert petrel.read_text("utf-8") == before


@needs_modes
def test_a_private_file_stays_private(petrel):
    petrel.chmod(0o600)
    do(petrel, "dock", "", "yes")
    assert stat.S_IMODE(petrel.stat().st_mode) == 0o600


def test_between_games_the_gm_docks_renews_and_advances_and_loses_no_comment(home):
    worn = "# ours\nstructure = 3\nofficers.helm = { health = 2, courage = 1, nature_met = true }"
    path = party_file(home / "parties", worn)
    do(path, "dock", "", "yes")
    assert (officer(path, "Grak")[1].health, officer(path, "Grak")[1].courage) == (8, 1)
    do(path, "episode", "yes")
    do(path, "award", "everybody", "20")
    do(path, "spend", "Grak", "Stamina 4, for 20")
    party, (_, grak) = library.load_party(path), officer(path, "Grak")
    assert (party.structure, grak.health, grak.courage, grak.nature_met) == (14, 9, 5, False)
    assert [sheet.experience for sheet in party.crew.sheets.values()] == [20, 0, 20, 20]
    assert (len(party.history), "# ours" in path.read_text("utf-8")) == (4, True)
    assert [each.name for each in path.parent.iterdir()] == ["petrel.toml"]
    assert "has 0 experience" in ask(path, "spend", "Grak").refusal


def test_edit_a_sheet_adds_reseats_and_removes_officers(petrel):
    play_game(petrel, ("health", 2, "helm"))
    do(petrel, "record", *RECORD)
    assert do(petrel, "edit", "A new officer", "Bo", "Tactical") == (
        "Bo joined as tactical. Grak is now helm."
    )
    do(petrel, "edit", "Grak", "Station:", "Engineering")
    do(petrel, "edit", "Capt. Ibarra", "Station:", "Also science")
    do(petrel, "edit", "Dr. Wen", "Remove", "yes")
    do(petrel, "edit", "Bo", "Station:", "No station", "cook")
    crew = library.load_party(petrel).crew
    assert {sheet.name: sheet.post for sheet in crew.sheets.values()} == {
        "Capt. Ibarra": "captain and comms and science",
        "Tolliver": "helm",
        "Grak": "engineering",
        "Bo": "cook",
    }
    assert officer(petrel, "Grak")[1].health == 2
    assert [each.name for each in petrel.parent.iterdir()] == ["petrel.toml"]


LAYOUTS = {
    "a crew by id": 'crew = "resolute" # theirs\n[party]\nname = "Petrel"\nclass = "cruiser"\n',
    "no crew": '[party]\nname = "Petrel" # ours\nclass = "cruiser"',
    "stock officers": '[party]\nname = "P"\nclass = "cruiser"\n[crew] # few\nbase = "green"\n',
    "capitals": '[Party]\nName = "P"\nClass = "cruiser"\n[Party.Officers.Helm]\nHealth = 3 # ow\n',
    "one line of history": '[party]\nname = "P"\nclass = "cruiser"\nhistory = "Built." # so\n',
    "Windows": '\ufeff[party]\r\nname = "P" # ours\r\nclass = "cruiser"\r\n',
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_takes_a_game_and_an_award_in_place(tmp_path, text):
    (path := tmp_path / "p.toml").write_bytes(text.encode())
    play_game(path, ("structure", 9), ("health", 1, "helm"))
    do(path, "record", *RECORD)
    do(path, "award", "everybody", "4")
    party, now = library.load_party(path), path.read_bytes().decode()
    assert (party.structure, party.members["helm"].health) == (9, 1)
    assert {sheet.experience for sheet in party.crew.sheets.values()} == {4}
    assert text[text.index("#") :].split("\n")[0] in now
    assert [each.name for each in tmp_path.iterdir()] == ["p.toml"]


def test_a_layout_that_cannot_take_the_change_is_kept_as_a_copy(tmp_path):
    typed = 'party = { name = "P", class = "cruiser", officers = { helm = { health = 3 } } } # !\n'
    (path := tmp_path / "p.toml").write_text(typed, "utf-8")
    play_game(path, ("structure", 9))
    assert "kept as p.toml.1.old" in do(path, "record", *RECORD)
    assert (library.load_party(path).structure, (tmp_path / "p.toml.1.old").read_text("utf-8")) == (
        9,
        typed,
    )


def test_a_full_history_drops_its_oldest_line(petrel):
    lines = ", ".join(f'"Line {n}."' for n in range(1000))
    edit(petrel, "# Bought", f"history = [{lines}]\n# Bought")
    play_game(petrel, ("structure", 9))
    do(petrel, "record", *RECORD)
    history = library.load_party(petrel).history
    assert (len(history), history[0], history[-2]) == (1000, "Line 1.", "Line 999.")
    assert [each.name for each in petrel.parent.iterdir()] == ["petrel.toml"]


def test_a_party_from_a_save_is_a_new_party(petrel):
    save = play_game(petrel, ("structure", 9))
    converse(
        party_manager.PartyManager().submit, party_manager.FROM_A_SAVE, "Border Duel"
    ).checked()
    new = petrel.with_name("petrel-2.toml")
    assert (library.load_party(new).structure, unrecorded_saves(new), unrecorded_saves(petrel)) == (
        9,
        [],
        [save],
    )


@pytest.mark.parametrize("first_is_recorded", [False, True])
def test_a_fight_that_follows_another_records_both_once(petrel, first_is_recorded):
    host = start(petrel)
    host.game.answer(d.Set("petrel", "structure", 9))
    run(host, "Petrel: Give experience", "Grak", "3")
    if first_is_recorded:
        run(host, *SAVE)
    run(host, "Dock, then fight on", "Petrel", "", "yes", "an empty map")
    run(host, "Petrel: Give experience", "Grak", "2")
    run(host, *SAVE)
    host.close()
    party = library.load_party(petrel)
    assert (party.structure, officer(petrel, "Grak")[0].experience, unrecorded_saves(petrel)) == (
        14,
        5,
        [],
    )
    assert [line.split(":")[0] for line in party.history] == [
        "Border Duel",
        "Spent 3 days in dock.",
        "At the table",
    ]


def test_officers_who_join_and_move_at_the_desk_are_recorded_with_their_wounds(petrel):
    host = start(petrel)
    host.game.answer(d.Set("petrel", "health", 2, "helm"))
    (command,) = [c for c in host.commands(host.keyboard) if c.label == "Petrel: Edit a sheet"]
    refused = converse(lambda response: submit(host, response), command.order, "A new officer")
    assert "before a fight or after it" in refused.refusal
    host.game.answer(d.EndBattle(("blue",)))
    run(host, "Petrel: Edit a sheet", "Grak", "Station:", "Engineering")
    run(host, "Petrel: Edit a sheet", "A new officer", "Bo", "Science")
    run(host, "Petrel: Edit a sheet", "Dr. Wen", "Remove", "yes")
    assert "doctor" not in host.game.seating.of("petrel").posts
    submit(host, Request.UNDO).checked()
    assert "doctor" in host.game.seating.of("petrel").posts
    submit(host, Request.REDO).checked()
    edit(petrel, "science = 2", "science = 4")
    run(host, *SAVE)
    host.close()
    grak, state = officer(petrel, "Grak")
    assert (grak.post, grak.dots["science"], state.health) == ("engineering", 4, 2)
    assert [*library.load_party(petrel).members] == ["captain", "helm", "engineering", "science"]


def test_a_dead_officers_replacement_is_alive(petrel):
    do(petrel, "dock", "", "yes")
    edit(petrel, 'name = "Grak"\n', 'name = "Grak"\ndead = true\nhealth = 0\n')
    edit(petrel, '[[crew.officers]]\nname = "Grak"', '[[crew.officers]]\nname = "Zed"')
    for _ in range(2):
        assert (officer(petrel, "Zed")[1].dead, officer(petrel, "Zed")[1].health) == (False, 8)
        do(petrel, "episode", "yes")


@pytest.mark.parametrize("stamina", [1, 5])
def test_what_is_unhurt_stays_whole_when_its_maximum_is_edited(petrel, stamina):
    play_game(petrel, ("health", 2, "helm"), ("structure", 9))
    do(petrel, "record", *RECORD)
    edit(petrel, "health = 2", "health = 2 # burns")
    do(petrel, "dock", "", "yes")
    edit(petrel, "stamina = 3", f"stamina = {stamina}")
    edit(petrel, '"cruiser"', '"cutter"')
    assert officer(petrel, "Grak")[1].health == stamina + 5
    assert library.load_party(petrel).structure == library.load_ship("cutter").structure
    assert 'name = "Grak"\n# burns\n' in petrel.read_text("utf-8")


def test_an_officer_who_is_replaced_at_the_desk_hands_nothing_on(petrel):
    host = start(petrel)
    host.game.answer(d.EndBattle(("blue",)))
    run(host, "Petrel: Edit a sheet", "Tolliver", "Remove", "yes")
    run(host, "Petrel: Edit a sheet", "A new officer", "Zed", "Engineering")
    host.close()
    do(petrel, "award", "Go on without it", "Tolliver", "9")
    do(petrel, "record", *RECORD)
    assert officer(petrel, "Zed")[0].experience == 0


def test_enter_keeps_both_awards_of_experience(petrel):
    host = start(petrel)
    run(host, "Petrel: Give experience", "Grak", "4")
    host.close()
    do(petrel, "award", "Go on without it", "Grak", "2")
    question = ask(petrel, "record", "Border Duel").question
    assert question.options[question.default] == "Apply both changes: 6"


def test_it_says_when_a_crew_from_another_file_is_written_out(tmp_path):
    (path := tmp_path / "p.toml").write_text(LAYOUTS["a crew by id"], "utf-8")
    assert "apart from" not in do(path, "dock", "", "yes")
    assert "now kept in p.toml, apart from resolute" in do(path, "award", "everybody", "1")
