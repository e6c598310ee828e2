"""What a party remembers: notes, house rules, what lasts, refits, enemies and its recap."""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from attrs import evolve

from bridge.analysis.export import FORMATS
from bridge.battle import edits as d
from bridge.battle.effects import Effect, Mark
from bridge.battle.scenario import EMPTY_MAP
from bridge.content import library, party_file, party_text, tours
from bridge.content.house_rules import with_rules
from bridge.core.errors import ContentError
from bridge.game.game import Game
from bridge.host import launch
from bridge.host.desk.command import Command
from bridge.host.launch import NewGame
from bridge.host.party_manager import PartyManager
from bridge.parties.players import seats_of
from bridge.screens.cli.main import main
from bridge.screens.together.html.display import pages
from bridge.storage.saves import reading
from tests.helpers.games import run as run_command
from tests.helpers.hosts import run
from tests.helpers.parties import (
    ask,
    converse,
    do,
    edit,
    officer,
    play_game,
    start,
    unrecorded_saves,
)
from tests.helpers.parties import party_file as petrel_file

NO_CORE = Mark("Core ejected", (Effect("forbids", on=("withdraw",)),), repair=9)
EVERYTHING = """structure = 3
notes = '''
The envoy is a spy.

# not a comment
'''  # mine
previously = ["We met the Harrow."]
conditions = ["warp"]  # since Tern
refits = ["grapnels"]

[party.rules]
as_written = true  # Rose's way
repair_rolls = 3

# Lost at Tern.
[[party.marks]]
name = "Core ejected"
effects = [{ forbids = ["withdraw"] }]
repair = 9

# She has sworn revenge.
[[party.enemies]]
name = "Vex"
class = "raider"
crew = "veteran"
morale = 2
wear = { structure = 4 }  # holed

[party.officers.helm]
health = 2
"""


@pytest.fixture
def path(home):
    return petrel_file(home / "parties", EVERYTHING)


def finish(host, winners=("blue",)):
    host.game.answer(d.EndBattle(winners))
    host.close()


def comments(text):
    return re.findall(r"# .*", text)


def test_every_key_is_read_and_survives_being_written_out(path, tmp_path):
    party = library.load_party(path)
    assert party.memory.notes == "The envoy is a spy.\n\n# not a comment"
    assert (party.conditions, party.marks, party.refits) == (("warp",), (NO_CORE,), ("grapnels",))
    (copy := tmp_path / "copy.toml").write_text(party_text.new_text(party, "x", {}), "utf-8")
    assert library.load_party(copy) == party


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ("notes = true", "party.notes: must be text"),
        ("previously = [" + '"a", ' * 16 + "]", "party.previously: has 16 lines; the limit is 15"),
        ('conditions = ["wrap"]', "did you mean `warp`"),
        ('refits = ["grapnel"]', "did you mean `grapnels`"),
        ('refits = ["grapnels", "Grapnels"]', "is given twice"),
        ("rules = { as_writen = true }", "did you mean `as_written`"),
        ("[rules]\nas_written = true", "belongs under [party]"),
        ('enemies = [{ name = "Vex" }]', "party.enemies[1].class: is missing"),
        ('marks = [{ name = "Odd" }]', "party.marks[1].effects: is missing"),
    ],
)
def test_a_mistake_is_named(tmp_path, more, problem):
    with pytest.raises(ContentError, match=re.escape(problem)):
        library.load_party(petrel_file(tmp_path, more))


def test_the_partys_rules_give_way_to_the_scenarios_and_the_options(path):
    party, duel = library.load_party(path), library.load_scenario("duel")
    rules = Game.new(duel, 1, party=party).state.rules
    assert (rules.anyone_hails, rules.repair_rolls) == (True, 3)
    own = evolve(duel, rules=with_rules(duel.rules, {"as_written": False, "courage": 2}))
    rules = Game.new(own, 1, party=party).state.rules
    assert (rules.anyone_hails, rules.courage) == (False, 2)
    episode = library.load_episode(next(iter(library.bundled("episode"))))
    assert all(
        each.rules.as_written for each in Game.new(episode, 1, party=party).episode.scenarios
    )
    tour = Game.new(tours.new_tour(), 1, party=party).tour
    assert (tour.rules.as_written, tour.rules.full_bridge) == (True, True)


def test_what_lasts_is_in_force_and_a_repair_in_battle_only_patches_it(path):
    host = start(path)
    ship = host.game.state.ships["petrel"]
    assert ([*ship.conditions], ship.marks) == (["warp"], (NO_CORE,))
    host.game.answer(d.Set("petrel", "condition", -1, "warp"))
    host.game.answer(d.Set("petrel", "condition", 0, "engines"))
    host.game.answer(d.Set("petrel", "condition", 0, "comms"))
    run(host, "Choose what lasts", "Make it last: engines", "End: Core ejected", "Done")
    finish(host)
    asked = ask(path, "record", "Border Duel").question.prompt.splitlines()
    assert asked[2:] == [
        "Lasting: engines Condition.",
        "Ended: Core ejected.",
        "Not lasting: comms Condition.",
    ]
    do(path, "record", "Border Duel", "Choose what lasts", "last: comms", "Done", "Record it")
    party = library.load_party(path)
    assert (party.conditions, party.marks) == (("warp", "engines", "comms"), ())
    assert (
        party.memory.previously[-2]
        == "It still needed repairs to its warp drive, engines and comms."
    )
    assert unrecorded_saves(path) == []


def test_days_in_dock_mend_so_much_a_day(path):
    # Structure needs 6 days, the two faults 6, and Grak's 6 Health 6.
    assert ask(path, "dock").question.prompt.startswith("6 days would mend everything.")
    assert "The rest would take 3 more days." in ask(path, "dock", "5").question.prompt
    assert do(path, "dock", "5", "yes") == "Spent 5 days in dock."
    party = library.load_party(path)
    assert (party.structure, party.members["helm"].health) == (13, 7)
    assert (party.conditions, party.marks) == ((), (NO_CORE,))
    do(path, "dock", "", "yes")
    party = library.load_party(path)
    assert (party.structure, party.members["helm"].health, party.marks) == (14, 8, ())


def test_the_desks_dock_takes_a_party_days(path):
    host = start(path)
    run(host, "Dock, then fight on", "Petrel", "3", "yes", "an empty map")
    ship = host.game.state.ships["petrel"]
    assert (ship.structure, ship.conditions, ship.marks) == (9, {}, (NO_CORE,))
    assert ship.officers["helm"].health == 5
    host.close()


def test_a_refit_is_given_and_taken_away_and_keeps_the_damage(home):
    path = petrel_file(home / "parties", "structure = 9")
    pack, before = tours.bundled_pack(), library.load_party(path)
    key, refit = next((k, each) for k, each in pack.refits.items() if each.structure > 0)
    do(path, "refits", f"Fit {refit.name}")
    party = library.load_party(path)
    assert (party.refits, party.structure) == ((key,), 9 + refit.structure)
    assert 'class = "cruiser"' in path.read_text("utf-8")
    do(path, "refits", f"Remove {refit.name}")
    party = library.load_party(path)
    assert (party.ship_class, party.structure, party.refits) == (before.ship_class, 9, ())


def test_an_enemy_gets_away_comes_back_and_is_finished(path):
    typed = comments(path.read_text("utf-8"))
    host = start(path)
    host.game.answer(d.Set("harrow", "structure", 5))
    crew = host.game.state.ships["harrow"].crew
    run(host, "Add a ship", "Vex", "red", "", "")
    vex = host.game.state.ships["vex"]
    assert (vex.structure, vex.morale, vex.crew) == (4, 2, library.load_crew("veteran"))
    host.game.answer(d.Set("vex", "structure", 2))
    finish(host, ())
    do(path, "record", "Border Duel", "Record it")
    enemies = library.load_party(path).memory.enemies
    assert [(e.name, e.wear.boxes["structure"]) for e in enemies] == [("Vex", 2), ("Harrow", 5)]
    assert enemies[1].crew == crew
    assert [each for each in typed if each not in comments(path.read_text("utf-8"))] == []
    host = NewGame(EMPTY_MAP, desk=True, party=party_file.read(path)).start()
    run(host, "Add a ship", "Harrow", "red", "", "")
    host.game.answer(d.Begin())
    host.game.answer(d.Set("harrow", "structure", 0))
    host.close()
    do(path, "record", "At the table", "Record it")
    assert [enemy.name for enemy in library.load_party(path).memory.enemies] == ["Vex"]
    assert [each.name for each in path.parent.iterdir()] == ["petrel.toml"]


def test_the_files_and_the_games_changes_are_merged(path):
    host = start(path)
    run(host, "Add a ship", "Vex", "red", "", "")
    host.game.answer(d.Set("vex", "structure", 2))
    host.game.answer(d.Set("petrel", "condition", 0, "engines"))
    run(host, "Choose what lasts", "last: engines", "Done")
    finish(host)
    edit(path, '["warp"]', '["sensors"]')
    edit(path, "a spy", "a double agent")
    edit(path, "structure = 4", "structure = 6")
    edit(path, "We met", "We fled from")
    assert "The enemy Vex was" in ask(path, "record", "Border Duel").question.prompt
    do(path, "record", "Border Duel", "Take the game's", "Keep the file's", "Record it")
    party = library.load_party(path)
    assert (party.conditions, party.memory.previously) == (
        ("sensors", "engines"),
        ("We fled from the Harrow.",),
    )
    assert ("double agent" in party.memory.notes, party.memory.enemies[0].wear.boxes) == (
        True,
        {"structure": 2},
    )


def test_the_pages_commands_change_a_file_in_place(path):
    typed = comments(path.read_text("utf-8"))
    do(
        path,
        "notes",
        "Edit them",
        "Add a line",
        "It's odd.",
        "1. The envoy",
        "Rewrite",
        "Trust nobody.",
        "Done",
    )
    do(path, "previously", "Edit it", "Add a line", "We ran.", "2. We ran", "Move it up", "Done")
    do(path, "rules", "Drop the party's own repair_rolls")
    do(path, "rules", "Change a rule", "5 Courage", "7")
    do(path, "lasting", "End: warp", "End: Core", "Done")
    do(path, "enemies", "Vex", "repaired")
    party = library.load_party(path)
    memory = party.memory
    assert memory.notes == "Trust nobody.\n\n# not a comment\nIt's odd."
    assert (memory.previously, party.lasting_names) == (("We ran.", "We met the Harrow."), [])
    assert (memory.rules.repair_rolls, memory.rules.courage, memory.enemies[0].wear.boxes) == (
        1,
        7,
        {},
    )
    do(path, "episode", "yes")
    do(path, "enemies", "Vex", "Forget it", "yes")
    assert (officer(path, "Grak")[1].courage, library.load_party(path).memory.enemies) == (7, ())
    assert [each for each in typed if each not in path.read_text("utf-8")] == []
    assert [each.name for each in path.parent.iterdir()] == ["petrel.toml"]


def test_the_recap_is_short_and_holds_no_secret_and_is_shown_next_time(path, tmp_path):
    host = start(path)
    run(host, "Write a note", "The mole is Tolliver")
    run(host, "Add a ship", "Vex", "red", "", "hidden")
    for number in range(20):
        host.game.answer(d.Set("petrel", "courage", 5, "captain"))
        host.game.answer(d.MakeClue("petrel", "captain", f"<b>Clue {number}</b>"))
    finish(host)
    do(path, "record", "Border Duel", "Record it")
    lines = library.load_party(path).memory.previously
    assert (len(lines), lines[-3]) == (15, "Petrel limped away with 3 of its 14 Structure.")
    assert lines[-4] == "Petrel won the fight against Harrow."
    players_copy = FORMATS["party"](reading.read(host.path), players=True)
    assert not re.search("mole|Vex|spy", " ".join(lines) + players_copy)
    do(path, "previously", "Print it", str(page := tmp_path / "recap.html"))
    assert "&lt;b&gt;Clue 19" in page.read_text("utf-8")

    host = NewGame(EMPTY_MAP, desk=True, party=party_file.read(path)).start()
    watcher = launch.SaveWatcher(host.path)
    run(host, "Show Previously")
    run(host, "Write a note", "Still shown")
    watcher.look()
    assert (watcher.now.shows_previously, watcher.now.previously) == (True, lines)
    assert "found a clue: &lt;b&gt;Clue 19" in pages.display(watcher.now)
    assert "spy" not in repr(watcher.now)
    host.game.answer(d.Begin())
    watcher.look()
    assert not watcher.now.shows_previously
    host.close()


def test_a_party_that_the_last_release_wrote_opens_unchanged(home):
    """`osprey.json` is what that release's `check --json` made of its own export."""
    released = Path(__file__).with_name("released")
    (then,) = json.loads((released / "osprey.json").read_text("utf-8"))
    now = library.canonical_data(library.load_party(released / "osprey.toml"))
    for state in now["party"]["officers"].values():
        del state["name"]
    assert now == then
    path = Path(shutil.copy(released / "osprey.toml", home))
    do(path, "dock", "1", "yes")
    assert library.load_party(path).structure == then["party"]["structure"] + 2


def test_the_recap_tells_all_of_an_evenings_fights(home):
    host = start(path := petrel_file(home / "parties"))
    host.game.answer(d.Set("harrow", "status", 5))
    run(host, "Start the next fight", "Petrel", "an empty map")
    run(host, "Add a ship", "Harrow (", "red", "", "")
    host.game.answer(d.Begin())
    host.game.answer(d.Hazard("harrow", 30, "fore"))
    run(host, "Save the party", "petrel.toml", "Record it")
    host.close()
    memory = library.load_party(path).memory
    assert memory.enemies == ()
    assert memory.previously == (
        "Petrel met Harrow.",
        "Harrow got away.",
        "Petrel won the fight against Harrow.",
        "Petrel met Harrow.",
        "Harrow was destroyed.",
        "Petrel won the fight against Harrow.",
        "Petrel came away with its Structure whole.",
    )


def test_a_command_ends_when_it_has_recorded_a_game_and_then_begins_again(home):
    play_game(path := petrel_file(home / "parties"), ("structure", 4))
    manager, dock = PartyManager(), Command("dock", str(path))
    receipt = converse(manager.submit, dock, "Record a game first", "Border Duel", "Record it")
    assert (receipt.question, manager.next_command) == (None, dock)
    assert library.load_party(path).structure == 4
    converse(manager.submit, dock, "2", "yes").checked()
    assert (library.load_party(path).structure, manager.next_command) == (8, None)


def test_a_false_start_is_not_offered_and_the_menu_holds_still(path):
    def menu():
        return [offer.label for offer in PartyManager().commands(party_file.read(path))]

    before, host = menu(), start(path)
    run(host, "Show Previously")
    host.close()
    assert unrecorded_saves(path) == []
    save = play_game(path, ("structure", 2), finished=False)
    assert (unrecorded_saves(path), menu()) == ([save], before)


def test_an_enemy_with_no_natures_or_values_comes_back_with_none(path):
    file = party_file.read(path)
    (vex,) = file.party.memory.enemies
    sheets = {key: evolve(sheet, nature="") for key, sheet in vex.crew.sheets.items()}
    vex = evolve(vex, crew=evolve(vex.crew, name="Her crew", sheets=sheets, values=()))
    assert party_file.update(file, file.party.remembering(enemies=(vex,)), {}) is None
    assert library.load_party(path).memory.enemies[0].crew == vex.crew


def test_a_note_that_is_too_long_can_be_mended(path, monkeypatch):
    monkeypatch.setattr("bridge.core.limits.NOTES", 60)
    receipt = ask(path, "notes", "Edit them", "Add a line", "x" * 60)
    assert ("limit of 60" in receipt.refusal, receipt.again) == (True, True)


def test_two_officers_cannot_have_one_name(path):
    for replies in (("A new officer", "grak"), ("Tolliver", "Name:", "Grak")):
        receipt = ask(path, "edit", *replies)
        assert ("already has an officer called" in receipt.refusal, receipt.again) == (True, True)


def test_a_player_follows_their_officer_to_a_new_name_and_station(path):
    do(path, "edit", "Grak", "Player: nobody", "Sam", "Name:", "Grakk", "Station:", "Engineering")
    do(path, "edit", "Tolliver", "Player:", "Jo", "Player: Jo", "")
    file = party_file.read(path)
    assert (file.players, seats_of(file)[0].players) == ({"Grakk": "Sam"}, {"engineering": "Sam"})
    assert [each.name for each in path.parent.iterdir()] == ["petrel.toml"]


@pytest.mark.parametrize("setting", ["duel", "salt-and-iron"])
@pytest.mark.parametrize(
    ("control", "seat"),
    [([], ("human", {"captain": "Sam"})), (["--control", "blue=cadet"], ("cadet", {}))],
)
def test_play_seats_the_partys_players_unless_the_ai_has_the_ship(
    path, tmp_path, monkeypatch, setting, control, seat
):
    captain = party_file.read(path).party.crew.sheets["captain"].name
    do(path, "edit", captain, "Player: nobody", "Sam")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    save = tmp_path / "game.bells"
    main(["play", setting, "--party", str(path), "--plain", "--save", str(save), *control])
    own = reading.read(save).seating.of("petrel")
    assert (own.control, own.players) == seat


def test_in_text_a_sheet_stays_open_and_cancelling_keeps_a_typed_line(path):
    typed = "edit\nGrak\nwits\n5\nmedicine\n4\n\ndone\nnotes\nedit\nadd\nA mole.\ncancel\n\n"
    run_command("party", str(path), typed=typed)
    dots, notes = officer(path, "Grak")[0].dots, library.load_party(path).memory.notes
    assert (dots["wits"], dots["medicine"], notes.splitlines()[-1]) == (5, 4, "A mole.")


def test_a_party_keeps_its_choice_of_dice_through_other_changes(path):
    do(path, "dice", "real, and typed in")
    do(path, "edit", "Grak", "Player: nobody", "Sam")
    assert (party_file.read(path).typed, 'dice = "typed"' in path.read_text("utf-8")) == (
        True,
        True,
    )
    do(path, "dice", "rolled by the program")
    assert not party_file.read(path).typed
    assert [each.name for each in path.parent.iterdir()] == ["petrel.toml"]
