"""Parties on the title screen, and a real crew at the desk."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from bridge.content import library
from bridge.content import party_file as party_files
from bridge.game.game import Game
from bridge.host.desk import encounters
from bridge.present.questions import ask_which
from bridge.storage.saves import reading
from tests.helpers.crews import any_crew
from tests.helpers.desks import begun
from tests.helpers.driver import running
from tests.helpers.games import go, story
from tests.helpers.parties import party_file, petrel, play_game
from tests.helpers.table import blue


async def test_a_party_is_docked_played_and_brought_up_to_date(home):
    path = party_file(home / "parties", 'structure = 3\nhistory = ["[b]Holed[/b] at Tern."]')
    async with running() as app:
        await app.choose("Parties")
        assert "[b]Holed[/b] at Tern." in app.text
        await app.choose("Petrel")
        await app.choose("Dock")
        await app.press("enter")
        assert "Petrel: Structure 14 (was 3)." in app.text
        await app.choose("Yes")
        assert library.load_party(path).structure == 14
        await app.choose("Run it at the GM's desk")
        await app.choose("An empty map")
        await app.press("n")
        await app.type("A quiet night")
        await app.press("enter", "escape")
        await app.choose("Leave for the title")
        for words in (
            "Parties",
            "Petrel",
            "Record a game",
            "At the table",
            "Record it",
            "History and sheets",
        ):
            await app.choose(words)
        assert "3. At the table" in app.text
        assert "Grak, helm and tactical" in app.text


async def test_a_partys_page_remembers_real_dice(home):
    party_file(home / "parties")
    async with running() as app:
        for words in ("Parties", "Petrel", "Players' dice", "real, and typed in"):
            await app.choose(words)
        assert re.search(r"Players' dice +real, and typed in", app.text)
    async with running() as app:
        for words in ("Parties", "Petrel", "Play", "Border Duel"):
            await app.choose(words)
    [save] = home.rglob("*.bells")
    assert [seat.typed for seat in reading.read(save).seating.seats.values()] == [True, False]


async def test_a_broken_party_is_left_out_and_says_why(home):
    party_file(home / "parties", "structure = 99")
    async with running() as app:
        await app.choose("Parties")
        await app.choose("see why")
        assert "structure" in app.text


async def test_a_roll_by_name_with_real_dice(tmp_path):
    game = Game.new(library.load_scenario("duel"), 1, desk=True, party=petrel(tmp_path))
    game.seating = game.seating.with_typed_dice()
    async with running(game) as app:
        await app.press("d", "ctrl+u")
        await app.type("grak int + science 9-again")
        assert "Grak, 5 dice, 9-again" in app.text
        await app.press("enter", "enter")
        await app.type("9 8 1 2 3 4")
        await app.press("enter")
    assert story(game, "*")[-1].endswith("9+8 1 2 3 4 = 2 successes")


@pytest.mark.parametrize("seed", range(8))
async def test_every_officer_of_any_crew_has_a_tab_and_every_station_a_key(seed):
    crew = any_crew(seed)
    async with running(go(begun(blue(crew=crew)), "blue", "action")) as app:
        for number, officer in enumerate(crew.posts.values(), 1):
            await app.press(str(number))
            assert f"╭ {crew.sheets[officer].name} " in app.text
        seen = set()
        for _ in crew.sheets:
            await app.press("tab")
            seen |= {*re.findall(r"╭ (Hand \d)", app.text)}
        tabs = next(line for line in app.text.splitlines() if re.match(" [●○]", line))
    assert (len(seen), len(re.findall(r"[●○]\S", tabs))) == (len(crew.sheets),) * 2


def test_the_manuals_party_loads(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "party-file.md").read_text("utf-8")
    (path := tmp_path / "petrel.toml").write_text(page.split("```toml")[1].split("```")[0], "utf-8")
    assert [*library.load_party(path).members] == ["captain", "helm", "engineering", "doctor"]


@pytest.mark.parametrize("quits", [False, True])
async def test_leaving_a_finished_game_offers_to_record_it(home, quits):
    path = party_file(home / "parties")
    async with running(reading.resume(play_game(path, ("structure", 9)))) as app:
        if quits:
            await app.press("ctrl+q")
        else:
            await app.press("escape")
            await app.choose("Leave for the title")
        assert "Petrel: Structure 9 (was 14)." in app.text
        # The driver would wait for ever for an app that has ended.
        await app.pilot.press("enter")
        assert app.app._exit if quits else "Border Duel is recorded in petrel.toml." in app.text
    assert library.load_party(path).structure == 9


async def test_the_next_start_says_that_a_game_is_not_recorded(home):
    play_game(party_file(home / "parties"), ("structure", 9))
    async with running() as app:
        for words in ("Parties", "Petrel", "Play"):
            await app.choose(words)
        assert "petrel.toml is out of date" in app.text
        for words in ("Record a game first", "Border Duel", "Record it", "Border Duel"):
            await app.choose(words)
        assert app.game.state.ships["petrel"].structure == 9


async def test_a_refused_command_says_why_in_the_partys_menu(home):
    party_file(home / "parties")
    async with running() as app:
        for words in ("Parties", "Petrel", "Spend experience", "Grak"):
            await app.choose(words)
        assert ("Grak has 0 experience" in app.text, "Print the sheets" in app.text) == (True, True)


async def test_escape_goes_back_one_step(home):
    party_file(home / "parties")
    async with running() as app:
        for words in ("Parties", "A new party"):
            await app.choose(words)
        await app.press("escape")
        await app.choose("Petrel")
        for words, key in (("Dock", "escape"), ("Play", "escape"), ("Begin a new episode", "n")):
            await app.choose(words)
            await app.press(key)
            assert "History and sheets" in app.text
        await app.press("escape")
        assert "A party from a saved game" in app.text


async def test_escape_from_hosting_a_game_goes_back_to_it_with_its_seats():
    game = Game.new(library.load_scenario("duel"), 1)
    seating = game.seating
    async with running(game) as app:
        await app.press("enter", "escape")
        await app.choose("Host this game")
        assert app.app.is_hosting
        await app.press("escape")
        assert (app.app.is_hosting, app.game.seating, game.roster) == (False, seating, {})
        await app.press("enter")
        assert "Turn 1" in app.text


async def test_a_party_of_four_is_entered_on_the_screens(home):
    async with running() as app:
        for words in ("Parties", "A new party", "cruiser", "Our own officers"):
            await app.choose(words)
        await app.press("ctrl+u")
        await app.type("Petrel")
        await app.press("enter", "enter")
        for name, station in (
            ("Ib", "Captain"),
            ("Gr", "Helm"),
            ("To", "Engineering"),
            ("We", "Science"),
        ):
            await app.type(name)
            await app.press("enter")
            await app.choose(station)
            await app.type("Sam" if name == "Gr" else "")
            await app.press("enter")
        for officer in ("Gr, helm", "Ib, captain"):
            await app.choose(officer)
        assert "Petrel is saved as petrel.toml." in app.text
    posts = [sheet.post for sheet in library.load_party("petrel").crew.sheets.values()]
    assert posts == ["captain and comms", "helm and tactical", "engineering", "science"]
    file = party_files.read("petrel")
    assert (file.party.crew.sheets["helm"].dots["tactics"], file.players) == (3, {"Gr": "Sam"})


async def test_a_sheet_stays_open_until_done_and_its_player_is_seated(home):
    path = party_file(home / "parties")
    async with running() as app:
        for words in ("Parties", "Petrel", "Edit a sheet", "Grak"):
            await app.choose(words)
        for entry, typed in (("Wits", "5"), ("Medicine", "4"), ("Player", "Sam")):
            await app.choose(entry)
            await app.type(typed)
            await app.press("enter")
        await app.press("enter", "enter")
        assert "Tolliver, engineering" in app.text
        for words in ("Done", "Done", "Run it at the GM's desk", "Border Duel"):
            await app.choose(words)
        assert app.game.seating.of("petrel").players == {"helm": "Sam"}
    dots = library.load_party(path).crew.sheets["helm"].dots
    assert (dots["wits"], dots["medicine"]) == (5, 4)


@pytest.mark.parametrize("entry", ["Previously", "The GM's notes"])
async def test_escape_keeps_the_lines_that_were_typed(home, entry):
    path = party_file(home / "parties")
    async with running() as app:
        for words in ("Parties", "Petrel", entry, "Add a line"):
            await app.choose(words)
        await app.type("We ran.")
        await app.press("enter", "escape")
        assert "History and sheets" in app.text
    memory = library.load_party(path).memory
    assert "We ran." in (*memory.previously, memory.notes)


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_kept_encounter_is_run_at_once_or_is_first_in_the_list(home, monkeypatch, at_once):
    text = library.bundled("scenario")["duel"].read_text("utf-8").replace("Border Duel", "Zulu")

    def choose_encounter(party, uses):
        found = SimpleNamespace(file_text=text, scenario=SimpleNamespace(title="Zulu"))
        return found, (yield ask_which("An encounter.", uses))

    monkeypatch.setattr(encounters, "choose_encounter", choose_encounter)
    party_file(home / "parties")
    async with running() as app:
        for words in ("Parties", "Petrel", "Find a fair enemy", "Keep it"):
            await app.choose(words)
        if not at_once:
            await app.choose("Not now")
            await app.choose("Run it at the GM's desk")
            assert "fair" not in app.text
        await app.press("enter")
        assert (app.game.title, app.game.party.name) == ("Zulu", "Petrel")
