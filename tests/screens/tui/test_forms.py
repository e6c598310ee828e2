"""The widgets of forms, by keyboard and by mouse."""

import re

import pytest
from attrs import evolve

from bridge.content import library
from bridge.content.drafts import Draft
from bridge.screens.tui.shipyard.crew import CrewForm
from bridge.screens.tui.shipyard.ship import ShipForm
from bridge.storage import settings
from tests.helpers.driver import key_event, running
from tests.helpers.files import SCENARIO, write
from tests.helpers.games import AWKWARD_NAMES


def ship_form(**others):
    return ShipForm(Draft(library.load_ship("cruiser")), others)


async def test_a_typed_figure_counts_on_leaving_its_row_and_escape_drops_it():
    form = ship_form()
    async with running(then=form) as d:
        await d.move_to("Structure")
        await d.send(*map(key_event, ["9", "down", "7", "escape", "right"]))
        assert (d.on, form.draft.spec.structure, form.draft.spec.fore) == ("ShipForm", 9, 5)


async def test_a_refused_text_keeps_the_focus_until_it_is_mended(home):
    form = ship_form()
    async with running(then=form) as d:
        await d.move_to("Structure")
        await d.type("1x")
        for leave in (d.press("tab"), d.press("ctrl+s"), d.click("[ ]"), d.click("Beam bank")):
            await leave
            assert ("▸ Structure" in d.text, "whole number" in d.text) == (True, True)
        assert (form.draft.path, form.draft.spec.immobile) == (None, False)
        await d.press("backspace", "1", "ctrl+s")
    assert library.load_ship(form.draft.path.stem).structure == 11


async def test_a_click_reaches_its_row_when_the_typed_text_adds_one_above_it():
    form = CrewForm(Draft(evolve(library.load_crew("regular"), values=("Duty",))))
    async with running(then=form) as d:
        await d.move_to("Value 2")
        await d.type("Luck")
        await d.click("Tactical")
        assert ("Officer: tactical" in d.text, form.draft.spec.values) == (True, ("Duty", "Luck"))


async def test_settings_by_mouse():
    async with running() as d:
        await d.click("Settings")
        await d.click("dark")
        await d.click("high contrast")
        await d.click("[ ]")
        assert d.text.isascii()
        await d.click("Done")
        assert (d.on, d.text.isascii()) == ("Title", True)
    stored, _ = settings.load()
    assert (stored.theme, stored.ascii) == ("contrast", True)


@pytest.mark.thorough
async def test_every_widget_draws_in_ascii():
    async with running(ascii_only=True) as d:
        await d.click("New battle")
        for key in ("enter", "pagedown", "escape", "end", "enter", "escape", "escape"):
            await d.press(key)
            assert d.text.isascii(), d.text
        await d.click("Rules")
        for _ in range(20):
            await d.press("right", "down")
            assert d.text.isascii(), d.text


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.sampled(3)
async def test_names_stay_text_in_buttons_lists_and_text_boxes(name):
    cruiser = library.load_ship("cruiser")
    armed = evolve(cruiser, name=name, weapons=(evolve(cruiser.weapons[0], name=name),))
    async with running(then=ShipForm(Draft(armed), {"own": armed})) as d:
        assert d.text.count(name) == 3
        await d.choose("Silhouette")
        await d.press("escape")
        assert f"{name} has changes" in d.text


@pytest.mark.parametrize("mouse", [False, True])
async def test_a_long_list_in_a_form_is_searched_without_accents(home, mouse):
    write(home, re.sub(r'title = ".*"', 'title = "Étoile Noire"', SCENARIO), "scenarios/own.toml")
    async with running() as d:
        await d.choose("New battle")
        await (d.click("Border Duel") if mouse else d.press("enter"))
        await d.type("zzz")
        assert "Nothing matches" in d.text
        await d.press("ctrl+u")
        await d.send(*map(key_event, [*"etoile", "enter"]))
        assert (d.on, d.page.chosen) == ("BattleSetUp", "own")
