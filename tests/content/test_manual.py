"""docs/content.md has every key, and its examples work."""

import re

import pytest

from bridge.content import crews, library, missions, ship_analysis, ships
from bridge.content.table import Table
from bridge.core.terms import CONTROLLERS, DIFFICULTIES, HINDERED_ROLLS, STANCES, SYSTEMS
from bridge.game.game import Game
from tests.helpers.examples import EXAMPLES, PAGE
from tests.helpers.files import write
from tests.helpers.games import play


@pytest.fixture
def examples(home):
    return {name.split("/")[0]: write(home, text, name) for name, text in EXAMPLES.items()}


def test_the_examples_load_from_the_user_folder_and_play(examples):
    assert len(EXAMPLES) == PAGE.count("```toml") == 3
    scenario = library.load_scenario("ambush")
    ours = scenario.ships[0]
    assert (ours.ship_class, ours.crew) == (
        library.load_ship("corvette"),
        library.load_crew("skua"),
    )
    assert ship_analysis.design_warnings(ours.ship_class) == []
    assert play(Game.new(scenario, 1)).over


def keys_asked_for(file, monkeypatch):
    """Each key that the readers look for in this file, after the tables that it lies in."""
    asked, has = set(), Table.has

    def noted(table, key):
        if table.label == str(file):
            asked.add(re.sub(r"\[\d+\]", "", table._at) + key)
        return has(table, key)

    monkeypatch.setattr(Table, "has", noted)
    library.load_any(file)
    return asked


@pytest.mark.parametrize("kind", ["ships", "crews", "scenarios"])
def test_every_key_that_is_read_is_on_the_page(examples, monkeypatch, kind):
    section = PAGE.split(f"\n## {kind.title()}\n")[1].split("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("| `")]
    described = {key: row for row in rows for key in re.findall(r"`(.*?)`", row.split("|")[1])}
    asked = keys_asked_for(examples[kind], monkeypatch)
    asked -= {f"shields.{alias}" for alias in ships.ARC_ALIASES}

    def is_told(key):
        table, _, name = key.rpartition(".")
        return key in described or f"`{name}`" in described.get(table, "")

    assert sorted(key for key in asked if not is_told(key)) == []
    assert sorted(described.keys() - asked) == []


def test_every_choice_and_spelling_is_on_the_page():
    choices = (*CONTROLLERS, *DIFFICULTIES, *STANCES, *SYSTEMS, *HINDERED_ROLLS, *crews.STOCK)
    aliases = (*ships.ARC_ALIASES, *crews.STATION_ALIASES, *crews.ROLL_ALIASES)
    words = (*choices, *missions.OBJECTIVES, *aliases)
    assert [word for word in words if f"`{word}`" not in PAGE] == []
