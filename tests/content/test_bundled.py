"""The ships, crews and scenarios that come with the game."""

import pytest

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.rules import engine
from bridge.content import library
from bridge.content.missions import OBJECTIVES
from bridge.core.terms import DIFFICULTIES
from bridge.screens.tui.kit.glyphs import _TABLE as ASCII
from tests.helpers.files import ROOT


def bundled(folder, load):
    return {path.stem: load(path) for path in sorted((ROOT / folder).glob("*.toml"))}


SHIPS = bundled("ships", library.load_ship)
CREWS = bundled("ships/crews", library.load_crew)
SCENARIOS = bundled("scenarios", library.load_scenario)
# Those that look the same from either side, and those that the map swaps for their mirror image.
DRAWABLE = " █▀▄░▒▓━═─■◆●◇✶·▲▼" + "▶◀▖▗▘▝▙▟▛▜▚▞▌▐"


def goals(scenario, kind):
    return [goal for goal in scenario.objectives if goal.kind == kind]


def test_there_is_a_fleet_of_classes_that_differ():
    assert len({ship.weapons for ship in SHIPS.values()}) == len(SHIPS) >= 10
    assert SHIPS["starbase"].immobile
    assert not SHIPS["freighter"].weapons


@pytest.mark.parametrize("key", SHIPS)
def test_a_class_is_described_rated_and_has_an_aft_weapon(key):
    ship = SHIPS[key]
    assert ship.description
    assert ship.advice
    assert ship.threat
    assert not ship.weapons or any(weapon.arc == "aft" for weapon in ship.weapons)


@pytest.mark.parametrize("key", SHIPS)
def test_a_silhouette_fits_and_can_be_mirrored_and_shown_in_ascii(key):
    rows = SHIPS[key].silhouette
    assert 0 < len(rows) <= 5
    assert max(map(len, rows)) <= 22
    assert set("".join(rows)) <= set(DRAWABLE)
    assert "".join(rows).translate(ASCII).isascii()


@pytest.mark.parametrize("key", CREWS)
def test_a_crew_is_described(key):
    assert CREWS[key].description


def test_the_scenarios_cover_every_objective_and_difficulty():
    assert len(SCENARIOS) >= 12
    assert {goal.kind for s in SCENARIOS.values() for goal in s.objectives} == set(OBJECTIVES)
    assert {s.difficulty for s in SCENARIOS.values()} >= set(DIFFICULTIES)


SITUATIONS = {
    "an escort": lambda s: goals(s, "protect") and any(not x.ship_class.weapons for x in s.ships),
    "a dead warp drive": lambda s: goals(s, "escape") and "warp" in s.ships[0].wear.conditions,
    "a runner": lambda s: goals(s, "disable") and goals(s, "escape"),
    "an ambush": lambda s: any(clue.reveals for clue in s.clues),
    "intruders": lambda s: any(ship.intruders for ship in s.ships),
    "talking down": lambda s: any(ship.morale for ship in s.ships),
    "reinforcements": lambda s: any(x.arrives and x.side == s.sides[0] for x in s.ships),
    "three sides": lambda s: len(s.sides) == 3 and not s.allies,
    "a fleet action": lambda s: sum(not ship.arrives for ship in s.ships) >= 6,
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_some_scenario_has(situation):
    assert any(map(SITUATIONS[situation], SCENARIOS.values()))


@pytest.mark.parametrize("key", SCENARIOS)
def test_a_scenario_has_a_short_briefing_and_plays_to_an_end(key):
    scenario = SCENARIOS[key]
    assert 0 < len(scenario.briefing) <= 220
    assert scenario.ships[0].control == "human"
    battle, _ = engine.start(scenario)
    for _ in play_out(battle, 1, lambda _: LEVELS["commander"]):
        pass
    assert battle.outcome
