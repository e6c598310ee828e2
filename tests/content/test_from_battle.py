"""Ships and maps carried into another fight."""

import pytest
from attrs import evolve

from bridge.battle.rules import engine
from bridge.battle.scenario import Clue, Intruder, Objective, Wear
from bridge.content import library
from bridge.content.from_battle import as_toml, scenario_of
from bridge.core.errors import GameError
from bridge.scenes.carry import setup_of
from tests.helpers.files import written_out
from tests.helpers.games import AWKWARD_NAMES, duel, play
from tests.helpers.table import Table, blue, red, ship

BOARDER = Intruder("Boarder", "red", pool=4, defence=1, health=5)


@pytest.fixture
def reloaded(tmp_path):
    def load(spec):
        path = tmp_path / "snapshot.toml"
        path.write_text(as_toml(spec), encoding="utf-8")
        return library.load_any(path)

    return load


def test_bundled_content_loads_back_equal(reloaded):
    specs = [
        *map(library.load_ship, library.files("ship")),
        *map(library.load_crew, library.files("crew")),
        *map(library.load_scenario, library.files("scenario")),
    ]
    assert list(map(reloaded, specs)) == list(map(written_out, specs))


def test_a_ship_takes_its_wear_and_living_intruders_along():
    worn = Table(blue(morale=4, intruders=(BOARDER, BOARDER))).blue
    worn.boxes |= {"fore": 0, "structure": 7}
    worn.salvos[1], worn.conditions["engines"] = 1, 2
    worn.officers["helm"].health, worn.officers["comms"].courage = 0, 2
    worn.intruders = (evolve(BOARDER, health=0), evolve(BOARDER, health=2, arrives=3))
    setup = setup_of(worn)
    courage = dict.fromkeys(worn.officers, 5) | {"comms": 2}
    boxes = {"fore": 0, "structure": 7}
    assert setup.wear == Wear(boxes, {"weapon2": 1}, ("engines",), {"helm": 0}, courage)
    assert (setup.morale, setup.intruders) == (4, (evolve(BOARDER, health=2),))
    assert (setup.class_ref, setup.crew_ref) == ("", "")


def test_a_beaten_ship_can_fight_again():
    wreck = Table(blue(morale=4)).blue
    wreck.boxes["structure"], wreck.morale = 0, 0
    setup = setup_of(wreck)
    assert (setup.wear.boxes, setup.morale) == ({"structure": 1}, 1)


def test_a_fight_in_progress_starts_again_as_it_stood(reloaded):
    battle = play(duel(), 60).state
    scenario = scenario_of(battle, dict(zip(battle.ships, ("human", "gm"), strict=True)))
    assert reloaded(scenario) == scenario
    assert [setup.control for setup in scenario.ships] == ["human", "gm"]
    assert any(setup.wear.boxes for setup in scenario.ships)
    again, _ = engine.start(scenario)
    assert list(map(setup_of, again.ships.values())) == list(map(setup_of, battle.ships.values()))


def test_what_is_still_to_come_is_counted_from_this_turn():
    t = Table(
        blue(intruders=(evolve(BOARDER, arrives=4),)),
        red(),
        ship("late", "red", arrives=5),
        objectives=(Objective("blue", "survive", turn=8),),
    )
    t.battle.turn = 3
    scenario = scenario_of(t.battle, {})
    ships = {setup.name: setup for setup in scenario.ships}
    assert (ships["late"].arrives, ships["blue"].intruders[0].arrives) == (3, 2)
    assert scenario.objectives[0].turn == 6


def test_ships_that_are_gone_take_their_objectives_clues_and_pacts_with_them():
    t = Table(
        ship("friend", "green"),
        ship("wreck", "red"),
        ship("lurker", "red", hidden=True),
        ship("dropped", "red", hidden=True),
        red(),
        allies=(("blue", "green"),),
        objectives=(
            Objective("blue", "defeat", ("wreck", "red")),
            Objective("blue", "defeat", ("wreck",)),
            Objective("green", "escape"),
        ),
        clues=(Clue("A shadow", "lurker"), Clue("An echo", "dropped")),
    )
    t["friend"].status, t["wreck"].status, t["dropped"].status = "withdrawn", "destroyed", "removed"
    scenario = scenario_of(t.battle, {})
    assert {s.name: s.hidden for s in scenario.ships} == {
        "lurker": True,
        "blue": False,
        "red": False,
    }
    assert (scenario.allies, scenario.objectives) == ((), (Objective("blue", "defeat", ("red",)),))
    assert scenario.clues == (Clue("A shadow", "lurker"), Clue("An echo"))


def test_a_hidden_namesake_gets_a_name_of_its_own():
    t = Table(red(), ship("lurker", "red", hidden=True))
    t["lurker"].name = "RED"
    assert {setup.name for setup in scenario_of(t.battle, {}).ships} == {"blue", "red", "RED 2"}


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, '"""', "'''", "\\"])
def test_text_loads_back_as_typed(reloaded, name):
    battle = Table(ship(name, "red"), briefing=f"{name}\n\t{name}").battle
    battle.title = name
    scenario = reloaded(scenario_of(battle, {}))
    assert (scenario.title, scenario.ships[1].name) == (name, name)
    assert scenario.briefing == battle.briefing


def test_a_map_without_a_fight_is_refused():
    t = Table()
    t.red.status = "destroyed"
    with pytest.raises(GameError, match="two opposing sides"):
        scenario_of(t.battle, {})
    t.red.status = "hidden"
    with pytest.raises(GameError, match=r"cannot be a scenario.*two opposing sides"):
        scenario_of(t.battle, {})
