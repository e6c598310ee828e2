"""A file that cannot be read gets the file, the line or key, and the cause."""

import copy
import datetime
import tomllib

import pytest

from bridge.battle.rules import engine
from bridge.battle.specs import HouseRules
from bridge.content import library, table
from bridge.content.house_rules import assignments, with_rules
from bridge.content.library import load_crew, load_scenario, load_ship
from bridge.content.scenarios import read_scenario
from bridge.core.errors import ContentError
from tests.helpers.examples import EVERY_KEY
from tests.helpers.files import CREW, SCENARIO, SHIP, changed, extra_ship, load, problems, write
from tests.helpers.platforms import WINDOWS

FILES = {"ship": SHIP, "scenario": SCENARIO, "crew": CREW, "all": EVERY_KEY}


@pytest.mark.parametrize(
    ("kind", "old", "new", "where", "cause"),
    [
        ("ship", '"Beam bank"', "“Beam bank”", "line 11", "curly quotes"),
        ("ship", '"Beam bank"', '"Beam bank”', "line 11", "curly quotes"),
        ("crew", '["attack"]', '["attack”]', "line 11", "curly quotes"),
        ("ship", '"Beam bank"', '"O’Dare’s bank', "line 11", "closing quote is missing"),
        ("ship", '"beam"', "beam", "line 12", "needs quotes"),
        ("ship", '"beam"', "beam # it’s a “beam”", "line 12", "needs quotes"),
        ("ship", "# ships", "```toml\n# ships", "line 1", "Markdown fence"),
        ("ship", "= 14", "=\u00a014", "line 4", "no-break space"),
        ("ship", "initiative = 0", "initiative = −1", "line 3", "long minus"),
        ("ship", "aft = 4", "fore = 4", "line 8", "given twice"),
        ("ship", "aft = 4", "[Shields]\naft = 4", "line 8", "given twice"),
        ("ship", "aft = 4", "aft = 4\nAft = 4", "shields.aft", "given twice"),
        ("ship", "aft = 4", "aft = 4\nrear = 4", "shields.rear", "twice"),
        ("ship", "aft = 4", "", "shields.aft", "missing"),
        ("ship", "initiative", "initative", "initative", "did you mean `initiative`?"),
        ("ship", "= 14", "= 3.9", "structure", "whole number from 1 to 99, not 3.9"),
        ("ship", "= 14", "= true", "structure", "not true"),
        ("ship", "= 14", "= 0", "structure", "from 1 to 99"),
        ("ship", "= 14", "= nan", "structure", "not nan"),
        ("ship", '"beam"', '"baem"', "weapons[1].kind", "did you mean `beam`?"),
        ("ship", "[4, 6]", "[6, 4]", "weapons[2].range", "nearer first"),
        ("ship", "[4, 6]", "[4, 8]", "weapons[2].range", "0 to 7"),
        ("ship", "[4, 6]", "[4, 5, 6]", "weapons[2].range", "like 3"),
        ("ship", "bonus = 5", "bonus = 5\nsalvos = 2", "weapons[1].salvos", "for missiles"),
        ("ship", "salvos = 4", "salvos = 4\nbonus = 1", "weapons[2].bonus", "for beams"),
        ("ship", "Beam bank", "\\u001b[2J", "weapons[1].name", "control character"),
        ("ship", "Beam bank", " ", "weapons[1].name", "empty"),
        ("crew", "ce = 4", "ce = 6", "officers[1].attributes.intelligence", "1 to 5"),
        ("crew", "ce = 4", "ce = 0", "officers[1].attributes.intelligence", "1 to 5"),
        ("crew", "tactics = 3", "tactics = -1", "officers[1].skills.tactics", "0 to 5"),
        ("crew", "tactics", "tactic", "officers[1].skills.tactic", "`tactics`"),
        ("crew", '"attack"', '"atack"', "officers[1].aspects[1].helps", "`attack`"),
        ("crew", '"regular"', '"vetran"', "base", "`veteran`"),
        ("crew", "}]\n", '}]\n[[officers]]\nstation = "gunner"', "officers[2].station", "already"),
        ("scenario", '"cruiser"', '"crusier"', "ships[1].class", "did you mean `cruiser`?"),
        ("scenario", '"cruiser"', '"gone.toml"', "ships[1].class", "gone.toml: no such file"),
        ("scenario", '"cruiser"', '"typed.toml"', "ships[1].class", "is a scenario, not a ship"),
        ("scenario", '"cruiser"', '"C:\\ships\\x.toml"', "line 7", "backslash"),
        ("scenario", "band = 7", "band = 9", "ships[2].band", "1 to 8"),
        ("scenario", '"Harrow"', '"RESOLUTE"', "ships[2].name", "already a ship"),
        ("scenario", '"red"', '"Blue"', "ships", "two opposing sides"),
        ("scenario", '"red"', '"red"\nhidden = true', "ships", "two opposing sides"),
        ("scenario", '"red"', '"*"', "ships[2].side", "cannot be"),
        ("all", '["blue", "green"]', '["blue", "gren"]', "allies", "`green`"),
        ("all", "recharge_limit", "recharge_limt", "rules.recharge_limt", "`recharge_limit`"),
        ("all", '["Mule"]', '["Mole"]', "objectives[1].ships", "`Mule`"),
        ("all", "turn = 4, ", "", "objectives[1].turn", "missing"),
        ("all", 'reveals = "Ghost"', 'reveals = "Pal"', "clues[2].reveals", "Ghost"),
        ("all", "fore = 0", "fore = 3", "ships[1].wear.fore", "0 to 2"),
        (
            "all",
            '"red", pool',
            '"blue", pool',
            "ships[1].intruders[1].side",
            "same side as the ship",
        ),
    ],
)
def test_one_mistake_gets_one_message(tmp_path, kind, old, new, where, cause):
    [problem] = problems(tmp_path, changed(FILES[kind], old, new))
    assert problem.startswith(f"{where}: ")
    assert cause in problem


def test_an_unknown_key_gets_a_suggestion(tmp_path):
    found = problems(tmp_path, changed(SHIP, "[shields]", "[sheilds]"))
    assert "sheilds: unknown key; did you mean `shields`?" in found


def test_a_misspelled_key_comes_before_the_errors_that_it_causes(tmp_path):
    cause, *effects = problems(tmp_path, SCENARIO.replace("[[ships]]", "[[ship]]"))
    assert cause == "ship: unknown key; did you mean `ships`?"
    assert [each.partition(":")[0] for each in effects] == ["ships"]


def test_all_errors_come_at_once_even_from_the_files_that_are_named(tmp_path):
    write(tmp_path, changed(changed(SHIP, "= 14", "= 0"), "= 5", '= "lots"'), "own.toml")
    text = changed(changed(SCENARIO, '"cruiser"', '"own.toml"'), '"left"', '"up"')
    structure, bonus, facing = problems(tmp_path, text)
    assert "own.toml: structure: " in structure
    assert "own.toml: weapons[1].bonus: " in bonus
    assert facing.startswith("ships[2].facing: ")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a ship"),
        (changed(SHIP, "Beam bank", "Ærø").encode("cp1252"), "line 11: not UTF-8"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not UTF-8"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"structure = " + b"9" * 5000, "far too long"),
        (b'name = "unfinished', "line 1"),
        (b'name = "Jackdaw\nside = "red"', "line 1: a closing quote is missing"),
        (b"do = [{ a = 1 }\n\nb = 2", "above it lacks a comma or its closing ]"),
        (b'[[ships]]\nname = "A"\nname = "B"\n', "a [heading] is missing above it"),
    ],
    ids=[
        "empty",
        "Windows-1252",
        "picture",
        "brackets",
        "digits",
        "cut short",
        "quote",
        "list",
        "heading",
    ],
)
def test_a_file_that_is_not_content(tmp_path, content, cause):
    [problem] = problems(tmp_path, content)
    assert cause in problem


@pytest.mark.parametrize(
    ("encoding", "named"), [("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("utf-32", "UTF-32")]
)
def test_a_file_cut_within_a_character_names_the_line_and_the_encoding(tmp_path, encoding, named):
    # In UTF-16 and UTF-32, one byte of "上" is that of a line break.
    [problem] = problems(tmp_path, "# 上\n\n# 上".encode(encoding)[:-1])
    assert f"line 3: not {named}" in problem
    assert problem.endswith("save the file as UTF-8")


@pytest.mark.parametrize("loader", [load_ship, load_crew, load_scenario])
def test_a_file_that_is_not_there(tmp_path, loader):
    for ref, cause in [
        (tmp_path / "gone.toml", "no such file"),
        (tmp_path, "is a folder"),
        ("nonesuch", 'is called "nonesuch"'),
        ("x" * 5000 + ".toml", "no such file" if WINDOWS else "cannot be read"),
    ]:
        with pytest.raises(ContentError, match=cause):
            loader(ref)


@pytest.mark.parametrize("line", ['"\\u001b[2J" = 1', 'immobile = "\\u001b[2J"', "\x1b[2J"])
def test_no_message_repeats_an_escape_character(tmp_path, line):
    [problem] = problems(tmp_path, f"{line}\n{SHIP}")
    assert "\x1b" not in problem
    assert "[2" in problem


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.parametrize(
    "wrong", ["", "x", -1, 1, 2.5, True, [], [[]], {}, [{}], datetime.date(2000, 1, 1)], ids=repr
)
def test_any_value_anywhere_is_refused_in_words_or_makes_a_battle(wrong):
    data = tomllib.loads(EVERY_KEY.split('\n[[ships]]\nname = "Ghost"')[0])
    data["ships"][0]["crew"] = tomllib.loads(CREW)
    barge = {"class": tomllib.loads(SHIP), "band": 5, "facing": "left"}
    data["ships"] += [
        barge | {"name": "Ghost", "side": "red", "arrives": 3},
        copy.deepcopy(barge) | {"name": "Pal", "side": "green"},
    ]
    refused = 0
    for holder, key in places(data):
        right, holder[key] = holder[key], wrong
        try:
            found = table.read_data(data, "f", lambda t: read_scenario(t, library.lookup(None)))
        except ContentError:
            refused += 1
        else:
            assert engine.start(found)[0].turn >= 1
        holder[key] = right
    assert refused


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("courage", "not of the form NAME=VALUE"),
        ("corage=3", "did you mean `courage`"),
        ("courage=-1", "whole number"),
        ("action_order=sideways", "low_first, high_first"),
        ("paid_speeches=perhaps", "true or false"),
    ],
)
def test_a_bad_house_rule_from_a_command_line(typed, cause):
    with pytest.raises(ContentError, match=f"^--rule: .*{cause}"):
        with_rules(HouseRules(), assignments([typed], "--rule", "NAME=VALUE"), "--rule")


WEAPON = '[[weapons]]\nname = "Gun"\nkind = "beam"\narc = "aft"\nrange = 1\nbonus = 1\n'
LIMITS = {
    "file": (1_000_000, "1 MB", lambda n: SHIP + "#" * (n - len(SHIP))),
    "ships": (12, "is 12", lambda n: SCENARIO + "".join(map(extra_ship, range(n - 2)))),
    "weapons": (12, "is 12", lambda n: SHIP + WEAPON * (n - 2)),
    "structure": (99, "to 99", lambda n: changed(SHIP, "= 14", f"= {n}")),
    "shield": (99, "to 99", lambda n: changed(SHIP, "aft = 4", f"aft = {n}")),
    "pool": (100, "to 100", lambda n: changed(EVERY_KEY, "pool = 0", f"pool = {n}")),
    "name": (80, "80 characters", lambda n: changed(SCENARIO, "Harrow", "大" * n)),
}


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_may_be_reached_and_is_named_when_it_is_passed(tmp_path, what):
    limit, named, text = LIMITS[what]
    load(tmp_path, text(limit))
    [problem] = problems(tmp_path, text(limit + 1))
    assert named in problem


def test_a_flood_of_unknown_keys_is_cut_short_without_a_search_for_each(tmp_path, monkeypatch):
    searches = []
    monkeypatch.setattr(table, "get_close_matches", lambda *asked: searches.append(asked))
    found = problems(tmp_path, "".join(f"key{n} = 1\n" for n in range(2000)) + SHIP)
    assert (len(found), found[-1]) == (51, "and 1950 more")
    assert len(searches) <= 50


def test_a_key_that_is_added_at_the_end_is_sent_to_the_top(tmp_path):
    found = problems(tmp_path, SCENARIO + "turn_limit = 9\n")
    assert found == ["ships[2].turn_limit: belongs at the top of the file, above any [heading]"]


def test_a_list_with_single_brackets_is_shown_its_double_ones(tmp_path):
    [problem] = problems(tmp_path, SCENARIO.replace("[[ships]]", "[ships]"))
    assert "write [[ships]] each time" in problem


def test_a_file_that_is_named_without_its_ending_is_pointed_out(tmp_path):
    write(tmp_path, SHIP, "wren.toml")
    [problem] = problems(tmp_path, changed(SCENARIO, '"cruiser"', '"wren"'))
    assert problem.endswith('no ship is called "wren"; for the file, write "wren.toml"')
