"""What editors and people produce is read as it was meant."""

import codecs
import json

import pytest

from bridge.battle.specs import HouseRules
from bridge.content.house_rules import assignments, with_rules
from tests.helpers.files import CREW, SCENARIO, SHIP, changed, extra_ship, load, problems

NAMED = changed(SHIP, "Meridian-class cruiser", "Ærø 大和")
WINDOWS = NAMED.replace("\n", "\r\n")
SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + NAMED.encode(),
    "CRLF": WINDOWS.encode(),
    "CR": NAMED.replace("\n", "\r").encode(),
    "Notepad's Unicode": codecs.BOM_UTF16_LE + WINDOWS.encode("utf-16-le"),
    "big-endian": codecs.BOM_UTF16_BE + WINDOWS.encode("utf-16-be"),
    "UTF-16 without a mark": WINDOWS.encode("utf-16-le"),
    "big-endian without a mark": WINDOWS.encode("utf-16-be"),
    "two marks": 2 * codecs.BOM_UTF8 + NAMED.encode(),
    "UTF-32": WINDOWS.encode("utf-32"),
    "UTF-32 without a mark": WINDOWS.encode("utf-32-be"),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_an_editor_saves(tmp_path, way):
    assert load(tmp_path, SAVED[way]) == load(tmp_path, NAMED)


FILES = {"ship": SHIP, "scenario": SCENARIO, "crew": CREW}


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("ship", "structure =", "STRUCTURE ="),
        ("ship", "structure =", '" Structure " ='),
        ("ship", "[shields]", "[ Shields ]"),
        ("ship", "[[weapons]]", "[[Weapons]]"),
        ("ship", '"beam"', '" Beam "'),
        ("ship", '"beam"', '"ｂｅａｍ"'),
        ("ship", '"Beam bank"', '" Beam bank "'),
        ("ship", "= 14", '= "14"'),
        ("ship", "= 14", '= " 14 "'),
        ("ship", "= 14", "= 14.0"),
        ("ship", "bonus = 5", "bonus = +5"),
        ("ship", "bonus = 5", 'bonus = "+5"'),
        ("ship", 'arc = "fore"', 'arc = "Forward"'),
        ("ship", "fore = 4", "forward = 4"),
        ("ship", "aft = 4", "Rear = 4"),
        ("ship", "range = [3, 4]", 'range = "3-4"'),
        ("ship", "range = [3, 4]", 'range = " 3 – 4 "'),
        ("ship", "range = [3, 4]", 'range = ["3", "+4"]'),
        ("ship", "initiative = 0", 'description = " "'),
        ("scenario", '"cruiser"', '" Cruiser "'),
        ("scenario", '"regular"', '"REGULAR"'),
        ("scenario", '"blue"', '" Blue"'),
        ("scenario", '"right"', '"RIGHT "'),
        ("scenario", '"human"', '"Human"'),
        ("scenario", "band = 3", 'Band = "3"\nminor = "false"'),
        ("crew", '"tactical"', '"Tactical "'),
        ("crew", "intelligence = 4", 'Intelligence = "4"'),
        ("crew", "tactics = 3", 'tactics = 3, "Helm Control" = 0'),
        ("crew", '["attack"]', '"Attack"'),
    ],
)
def test_a_spelling_means_the_same(tmp_path, kind, old, new):
    assert load(tmp_path, changed(FILES[kind], old, new)) == load(tmp_path, FILES[kind])


def test_headers_in_mixed_case_keep_their_order_and_their_own_tables(tmp_path):
    plain = SCENARIO + "[ships.wear]\nfore = 0\n" + extra_ship("Third")
    plain = changed(
        plain, '"Two cruisers, one disputed beacon."', '"""\n[USS Hood]\n[[Ships]]\n"""'
    )
    mixed = changed(plain, '[[ships]]\nname = "Harrow"', '[[Ships]] # hers\nname = "Harrow"')
    assert load(tmp_path, mixed) == load(tmp_path, plain)
    assert load(tmp_path, mixed).briefing == "[USS Hood]\n[[Ships]]"


def test_rear_is_aft_and_one_number_is_a_range(tmp_path):
    text = changed(changed(SHIP, 'arc = "fore"', 'arc = "rear"'), "[3, 4]", "3")
    beam = load(tmp_path, text).weapons[0]
    assert (beam.arc, beam.near, beam.far) == ("aft", 3, 3)


@pytest.mark.parametrize(
    "name", ["K't'inga", "Ærø", "大和", "USS [/", "[USS Hood]", "<b>&", "a|b", "“Lucky”"]
)
def test_names_are_kept_as_typed(tmp_path, name):
    text = changed(SCENARIO, '"Harrow"', json.dumps(name, ensure_ascii=False))
    assert load(tmp_path, text).ships[1].name == name


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        (["Hawk"], '" hawk "', "Hawk"),
        (["1701"], "1701", "1701"),
        (["Cafe\u0301"], '"Cafe\u0301"', "Caf\u00e9"),
        (["K-7", "K 7"], '"K-7"', "K-7"),
        (["K-7", "K 7"], '"k 7"', "K 7"),
    ],
)
def test_a_reference_finds_the_ship_that_was_meant(tmp_path, names, typed, meant):
    goal = f'[[objectives]]\nside = "Blue"\nkind = "defeat"\nships = [{typed}]\n'
    text = SCENARIO + "".join(map(extra_ship, names)) + goal
    assert load(tmp_path, text).objectives[0].ships == (meant,)


def test_a_reference_that_fits_two_ships_is_not_guessed(tmp_path):
    goal = '[[objectives]]\nside = "blue"\nkind = "defeat"\nships = ["k_7"]\n'
    found = problems(tmp_path, SCENARIO + extra_ship("K-7") + extra_ship("K 7") + goal)
    assert found == ['objectives[1].ships: "k_7" could mean "K-7" or "K 7"']


def test_stray_spaces_do_not_split_a_side(tmp_path):
    sides = ("Free Worlds", "free  worlds", "Free\u00a0Worlds")
    text = SCENARIO + "".join(extra_ship(n, side) for n, side in enumerate(sides))
    assert load(tmp_path, text).sides == ("blue", "red", "free worlds")


def test_a_list_at_the_start_of_a_line_is_not_a_header(tmp_path):
    crew = load(
        tmp_path,
        "# it's [ours\nValues = [\n'[Zeal', \"A \\\"]\",\n'Duty']\n[[OFFICERS]]\nstation = 'helm'",
    )
    assert crew.values == ("[Zeal", 'A "]', "Duty")
    pacts = 'allies = [\n["Blue", "Gren"],\n]\n'
    [problem] = problems(tmp_path, pacts + SCENARIO + extra_ship("Pal", "green"))
    assert '"Gren" is not known' in problem


def test_house_rules_from_a_command_line():
    typed = [
        "Action-Limit = 3",
        "paid_speeches=YES",
        "recharge_limit=none",
        "courage=1",
        "courage=0",
    ]
    found = with_rules(HouseRules(recharge_limit=3, scatter_at=0), assignments(typed, "--rule", ""))
    assert found == HouseRules(action_limit=3, paid_speeches=True, courage=0, scatter_at=0)
