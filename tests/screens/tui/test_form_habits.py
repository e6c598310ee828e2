"""The forms do what habit expects, and the crew form changes who is in the crew."""

import random

import pytest
from attrs import evolve

from bridge.content import crew_changes, library
from bridge.content.crews import new_sheet
from bridge.content.drafts import rewritten
from bridge.core import days
from bridge.core.terms import STATIONS
from tests.helpers.crews import FOUR
from tests.helpers.driver import running
from tests.helpers.parties import PETREL
from tests.helpers.tours import tour_state


async def open_a_copy(d, *, crew=False):
    await d.choose("Shipyard")
    await d.press(*(["tab"] if crew else []), "enter")
    return d.page.draft


@pytest.mark.parametrize("typed", ["", "Tern"])
async def test_one_click_on_a_drop_downs_arrow_opens_it(typed):
    async with running() as d:
        await d.choose("Tour of duty")
        await d.move_to("The ship's name")
        await d.type(typed)
        await d.click("▼ normal")
        await d.click("hard")
        assert (d.page.difficulty, d.page.named) == ("hard", typed)


@pytest.mark.parametrize(
    ("crew", "steps"),
    [
        (False, ["Add a system"]),
        (False, ["Add a weapon"]),
        (True, ["Add an officer"]),
        (True, ["Helm", "Add an Aspect"]),
    ],
)
async def test_escape_while_adding_something_adds_nothing(crew, steps):
    async with running() as d:
        draft = await open_a_copy(d, crew=crew)
        before = draft.spec
        for words in steps:
            await d.choose(words)
        assert draft.spec != before
        await d.press("escape")
        assert draft.spec == before


@pytest.mark.parametrize(("reply", "weapons"), [("Keep it", 5), ("Discard it", 4)])
async def test_escape_asks_about_a_new_part_that_has_been_worked_on(reply, weapons):
    async with running() as d:
        draft = await open_a_copy(d)
        await d.choose("Add a weapon")
        await d.type("Pike")
        await d.press("enter", "escape")
        await d.choose(reply)
        assert (d.on, len(draft.spec.weapons)) == ("ShipForm", weapons)


async def test_ctrl_s_in_a_sub_form_saves_the_file_with_what_is_being_typed():
    async with running() as d:
        draft = await open_a_copy(d)
        await d.choose("Add a weapon")
        await d.type("Pike")
        await d.press("ctrl+s")
        assert "Saved as" in d.text
        await d.press("escape")
        assert library.load_ship(draft.path).weapons[-1].name == "Pike"
        assert (d.on, draft.changed) == ("ShipForm", False)


async def test_a_long_number_is_shown_whole_and_refused_with_its_limits():
    async with running() as d:
        await open_a_copy(d)
        await d.move_to("Fore shield")
        await d.type("100")
        assert "‹ 100 " in d.text
        await d.press("enter")
        assert ("‹ 100 " in d.text, "from 0 to 99" in d.text) == (True, True)


async def test_officers_are_added_reseated_and_removed_in_the_crew_form():
    async with running() as d:
        draft = await open_a_copy(d, crew=True)
        for words in ("Science", "Remove this officer", "Comms", "Remove this officer", "Tactical"):
            await d.choose(words)
        for words in ("Station", "helm", "and also", "comms", "Done", "Add an officer"):
            await d.choose(words)
        await d.type("Dr. Wen")
        for words in ("Station", "none", "Role"):
            await d.choose(words)
        await d.type("doctor")
        await d.press("ctrl+s")
    assert {sheet.name: sheet.post for sheet in library.load_crew(draft.path).sheets.values()} == {
        "The captain": "captain",
        "The gunner": "helm and comms",
        "The pilot": "tactical",
        "The engineer": "engineering",
        "Dr. Wen": "doctor",
    }


@pytest.mark.parametrize("text", [FOUR, 'name = "Stock"\nbase = "green"\n'], ids=["four", "stock"])
@pytest.mark.parametrize("seed", range(15))
def test_any_change_of_seats_can_be_saved_into_the_crews_file(text, seed):
    chance, text = random.Random(seed), f"# Ours.\n{text}"
    for number in range(6):
        crew = library.crew_from_text(text, "")
        key = chance.choice([*crew.sheets])
        seats = chance.sample(STATIONS, chance.randint(0, 2)) or ["cook"]
        recruit = evolve(new_sheet(library.stock_crew(crew.base), seats), name=f"Hand {number}")
        changes = [crew_changes.reseated(crew, key, seats)]
        changes += [crew_changes.without_officer(crew, key)] if len(crew.sheets) > 1 else []
        changes += [crew_changes.with_recruit(crew, recruit)] if len(crew.sheets) < 8 else []
        text = rewritten(text, crew := chance.choice(changes).crew)
        read = library.crew_from_text(text, "").sheets
        # An officer who has no Nature takes the stock officer's with a station.
        wanted = {k: evolve(s, nature=s.nature or read[k].nature) for k, s in crew.sheets.items()}
        assert (read, "# Ours." in text) == (wanted, True)


async def test_ones_own_ship_is_deleted_after_a_question_that_names_who_needs_it(home):
    async with running() as d:
        draft = await open_a_copy(d)
        await d.press("ctrl+s")
        path = draft.path
        (home / "parties").mkdir()
        (home / "parties" / "ours.toml").write_text(
            PETREL.format("").replace("cruiser", path.stem), "utf-8"
        )
        await d.choose("Delete this ship")
        assert "ours.toml" in d.text
        await d.choose("Delete it")
        assert (d.on, "yours" in d.text) == ("Shipyard", False)
    assert [each.name for each in path.parent.iterdir()] == [f"{path.name}.1.old"]


@pytest.mark.parametrize(
    ("chart", "row", "typed", "seed"),
    [("the daily chart", "Day", "2026-02-03", 20260203), ("from a seed", "Seed", "77", 77)],
)
async def test_the_tours_form_replays_a_day_or_a_seed(chart, row, typed, seed):
    async with running() as d:
        for words in ("Tour of duty", "Chart", chart):
            await d.choose(words)
        await d.press("down")
        assert row == "Seed" or str(days.today()) in d.text
        await d.type(typed)
        await d.press("enter")
        await d.choose("Start")
        assert tour_state(d.game).seed == seed


async def test_a_form_scrolls_to_its_row_at_once():
    async with running() as d:
        await d.choose("Shipyard")
        await d.choose("Meridian")
        d.page.action_move(-1)
        assert d.page.viewport.scroll_offset.y > 0
