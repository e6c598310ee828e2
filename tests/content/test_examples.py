"""Well-formed files: what they mean, how they are found, and their canonical form."""

import json

import pytest
import tomlkit

from bridge.battle.rules import engine
from bridge.battle.scenario import Clue, Intruder, Objective, Wear
from bridge.battle.specs import Aspect, HouseRules, ShipClass, Weapon
from bridge.content import library
from bridge.content.library import canonical_data, load_crew, load_scenario, load_ship
from tests.helpers.examples import EVERY_KEY
from tests.helpers.files import CREW, SCENARIO, SHIP, changed, load, write, written_out


def test_the_example_ship(tmp_path):
    beam = Weapon("Beam bank", "beam", "fore", 3, 4, bonus=5)
    tubes = Weapon("Torpedo tubes", "missile", "fore", 4, 6, damage=4, salvos=4)
    assert load(tmp_path, SHIP) == ShipClass("Meridian-class cruiser", 0, 14, 4, 4, (beam, tubes))


def test_the_example_scenario(tmp_path):
    duel = load(tmp_path, SCENARIO)
    assert (duel.title, duel.turn_limit, duel.rules) == ("Border Duel", 20, HouseRules())
    assert [(s.name, s.side, s.band, s.facing, s.control) for s in duel.ships] == [
        ("Resolute", "blue", 3, "right", "human"),
        ("Harrow", "red", 7, "left", "commander"),
    ]
    for setup in duel.ships:
        assert (setup.ship_class, setup.crew) == (load_ship("cruiser"), load_crew("regular"))


@pytest.mark.parametrize("base", ["regular", "elite"])
def test_the_example_crew_takes_the_rest_from_its_stock_crew(tmp_path, base):
    found, stock = load(tmp_path, changed(CREW, '"regular"', f'"{base}"')), load_crew(base)
    gunner = found.sheets["tactical"]
    changes = {"intelligence": 4, "tactics": 3, "athletics": 1}
    assert (gunner.name, gunner.dots) == ("Lt. Okafor", stock.sheets["tactical"].dots | changes)
    assert gunner.aspects == (Aspect("Never wastes a shot", ("attack",), ("speech",)),)
    assert found.sheets == stock.sheets | {"tactical": gunner}
    assert found.values == ("Curiosity", "Compassion", "Duty")


def test_a_crew_may_leave_out_even_its_name(tmp_path):
    found, stock = load(tmp_path, 'base = "veteran"'), load_crew("veteran")
    assert (found.name, found.sheets, found.values) == (stock.name, stock.sheets, stock.values)


def test_a_ship_may_have_no_weapons(tmp_path):
    assert load(tmp_path, SHIP.split("[[weapons]]")[0]).weapons == ()


def test_the_optional_keys_of_a_scenario(tmp_path):
    found = load(tmp_path, EVERY_KEY)
    mule, ghost, _ = found.ships
    assert (found.turn_limit, found.allies) == (9, (("blue", "green"),))
    assert found.rules == HouseRules(
        recharge_limit=0, weapon_fires_once=True, action_order="high_first"
    )
    assert found.objectives == (Objective("blue", "survive", ("Mule",), 4),)
    assert found.clues == (Clue("A wake"), Clue("There!", "Ghost"))
    assert (mule.minor, mule.morale, mule.ship_class.immobile) == (True, 2, True)
    assert mule.intruders == (Intruder("Rat", "red", 0, 0, 2, arrives=2),)
    assert mule.wear == Wear({"fore": 0}, {"weapon1": 0}, ("warp",), {"helm": 0}, {"captain": 0})
    assert (ghost.hidden, ghost.arrives) == (True, 3)
    assert engine.prompt(engine.start(found)[0]).actor == "mule"


@pytest.mark.parametrize("path", ["fleet/Own.toml", "fleet\\Own.toml"])
def test_a_path_is_relative_to_the_file_that_names_it(tmp_path, path):
    write(tmp_path, changed(SHIP, "Meridian-class", "Own"), "fleet/Own.toml")
    write(tmp_path, CREW, "hands.toml")
    text = changed(changed(SCENARIO, '"cruiser"', f"'{path}'"), '"regular"', '"hands.toml"')
    first = load(tmp_path, text).ships[0]
    assert (first.ship_class.name, first.crew.name) == ("Own cruiser", "Crew of the Resolute")


def test_the_duel_is_an_even_match():
    def strength(setup):
        return setup.ship_class, [
            (sheet.dots, sheet.nature, [(a.helps, a.hinders) for a in sheet.aspects])
            for sheet in setup.crew.sheets.values()
        ]

    first, second = load_scenario("duel").ships
    assert (first.side, second.side) == ("blue", "red")
    assert strength(first) == strength(second)


def round_trip(folder, spec):
    return load(folder, tomlkit.dumps(json.loads(json.dumps(canonical_data(spec)))))


@pytest.mark.parametrize(
    "text", [SHIP, CREW, SCENARIO, EVERY_KEY], ids=["ship", "crew", "scenario", "every key"]
)
def test_the_canonical_form_reads_back_the_same(tmp_path, text):
    spec = load(tmp_path, text)
    assert round_trip(tmp_path, spec) == spec


@pytest.mark.parametrize(
    ("kind", "loader"), [("ship", load_ship), ("crew", load_crew), ("scenario", load_scenario)]
)
def test_every_bundled_file_loads_and_reads_back_the_same(tmp_path, kind, loader):
    specs = [loader(key) for key in library.files(kind)]
    assert specs
    assert [round_trip(tmp_path, spec) for spec in specs] == list(map(written_out, specs))


def test_the_canonical_keys_are_those_of_the_example(tmp_path):
    assert canonical_data(load(tmp_path, SHIP)) == tomlkit.loads(SHIP).unwrap()
