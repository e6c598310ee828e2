"""Section 2: ships and crew."""

import pytest

from bridge.battle.orders import Boost, Move, Scan, Speak, Spool, Turn
from bridge.content.library import load_crew
from bridge.core import terms
from tests.helpers.table import STARBASE, Table, blue, crew, red


def test_2_1_a_ship_starts_with_the_boxes_and_salvos_of_its_class():
    t = Table()
    assert t.blue.boxes == {"fore": 4, "aft": 3, "structure": 12}
    assert t.blue.salvos == [0, 2, 0]


def test_2_1_ships_of_one_class_keep_their_own_boxes():
    t = Table().go("blue", "action").fire(2)
    assert (t.red.boxes["fore"], t.blue.boxes["fore"], t.red.spec.boxes["fore"]) == (2, 4, 4)


def test_2_2_each_station_has_one_officer():
    stations = ["captain", "helm", "tactical", "engineering", "science", "comms"]
    assert list(Table().blue.officers) == stations


def test_2_2_a_regular_officer_fills_an_empty_station(tmp_path):
    file = tmp_path / "few.toml"
    file.write_text('name = "Few"\n[[officers]]\nstation = "helm"\nname = "Vale"\n', "utf-8")
    sheets = load_crew(file).sheets
    assert sheets["helm"].name == "Vale"
    assert {key: sheet.dots for key, sheet in sheets.items()} == {
        key: sheet.dots for key, sheet in crew(3).sheets.items()
    }


def test_2_3_the_attributes_and_skills():
    assert " ".join(terms.ATTRIBUTES) == (
        "intelligence wits resolve strength dexterity stamina presence manipulation composure"
    )
    assert " ".join(terms.SKILLS) == (
        "leadership helm_control tactics engineering science persuasion athletics combat medicine"
    )
    assert tuple(terms.STATION_SKILL.values()) == terms.SKILLS[:6]


@pytest.mark.parametrize(
    ("grade", "skill"), [("green", 2), ("regular", 3), ("veteran", 4), ("elite", 5)]
)
def test_2_4_the_stock_crews(grade, skill):
    stock = load_crew(grade).sheets
    for station, sheet in crew(skill).sheets.items():
        assert stock[station].dots == sheet.dots
        assert stock[station].aspects == ()


def test_2_5_a_minor_ship_has_no_courage_and_no_speeches():
    t = Table(blue(minor=True)).go("blue", "action")
    assert {officer.courage for officer in t.blue.officers.values()} == {0}
    t.refuses("minor", Scan, "science", "red", boost=Boost(insight=True))
    t.refuses("minor", Speak, "captain", points=3)


def test_2_5_a_minor_ship_earns_no_courage():
    t = Table(blue(minor=True, crew=crew(values=["Curiosity"]))).go("blue", "action")
    t.do(Scan, "science", "red", roll=2)
    assert t.blue.officers["science"].courage == 0


def test_2_5_only_the_gunner_of_a_minor_ship_checks():
    t = Table(red(minor=True)).go("blue", "action").fire(5)
    assert [pool.officer for pool in t.prompt.pools] == ["tactical"]


def test_2_5_an_immobile_ship_is_never_moved_or_turned():
    t = Table(red(spec=STARBASE))
    for mover in ("blue", "red"):
        t.go(mover, "movement")
        t.refuses("immobile", Move, "helm", "red", -1)
        t.refuses("immobile", Turn, "helm", "red")
    t.refuses("immobile", Spool, "helm")
    assert t.do(Move, "helm", "blue", 1).blue.band == 4
