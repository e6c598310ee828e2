"""The user folder, `new`, and the warnings of `check`."""

import json
from collections import Counter

import pytest
from attrs import evolve

from bridge.analysis import sim
from bridge.battle.scenario import Scenario, ShipSetup
from bridge.battle.specs import ShipClass, Weapon
from bridge.content import library, ship_analysis, source, user_folder
from bridge.content.catalogue import Catalogue
from bridge.content.drafts import Draft
from bridge.host.tutorial.basics import TUTORIAL
from tests.helpers.files import CREW, SCENARIO, SHIP, changed, write
from tests.helpers.platforms import needs_control_characters


def test_the_users_files_get_ids(home, eightbells):
    write(home, changed(SHIP, "14", "9"), "ships/My Sloop.TOML")
    write(home, CREW, "crews/ours.toml")
    write(home, changed(SCENARIO, '"cruiser"', '"my-sloop"'), "scenarios/patrol.toml")
    assert library.load_scenario("patrol").ships[0].ship_class.structure == 9
    listed = eightbells("list", "--json")
    assert [ids[-1:] for ids in json.loads(listed.out).values()][:3] == [
        ["My Sloop"],
        ["ours"],
        ["patrol"],
    ]
    assert listed.err == ""


def test_list_reads_each_folder_and_file_once(home, eightbells, monkeypatch):
    files = []
    for n in range(5):
        files.append(write(home, SHIP, f"ships/sloop{n}.toml"))
        text = changed(SCENARIO, '"cruiser"', f'"sloop{n // 2}"')
        files.append(write(home, text, f"scenarios/patrol{n}.toml"))
    reads, shelf, read_bytes = [], user_folder.list_files, source.read_bytes
    monkeypatch.setattr(user_folder, "list_files", lambda k, ids: reads.append(k) or shelf(k, ids))
    monkeypatch.setattr(source, "read_bytes", lambda file: reads.append(file) or read_bytes(file))
    assert eightbells("list").err == ""
    counts = Counter(reads)
    assert {counts[each] for each in ("ship", "crew", "scenario", "episode", *files)} == {1}


def test_a_changed_file_is_read_afresh(home):
    write(home, changed(SCENARIO, '"cruiser"', '"sloop"'), "scenarios/patrol.toml")
    for structure in (9, 11):
        write(home, changed(SHIP, "14", str(structure)), "ships/sloop.toml")
        assert library.load_scenario("patrol").ships[0].ship_class.structure == structure
        assert Catalogue().scenarios["patrol"].ships[0].ship_class.structure == structure


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("bad.toml", "structure = ", "line 1"),
        ("bad.toml", CREW, "is a crew, not a ship"),
        ("bad.toml", b"name = \xff", "not UTF-8"),
        ("bad.toml.txt", SHIP, "two file extensions"),
        ("bad.toml.toml", SHIP, "two file extensions"),
        pytest.param("bad\x1b[2J.toml", SHIP, "cannot be an id", marks=needs_control_characters),
        ("good_one.toml", SHIP, "belongs to good-one.toml"),
    ],
)
def test_a_bad_file_is_left_out_with_the_reason(home, eightbells, name, content, why):
    write(home, SHIP, "ships/good-one.toml")
    write(home, content, f"ships/{name}")
    result = eightbells("list", "--json")
    assert json.loads(result.out)["ships"] == [*library.bundled("ship"), "good-one"]
    assert (result.status, "left out" in result.err, why in result.err) == (0, True, True)
    assert "\x1b" not in result.err


def test_odd_things_in_the_user_folder_stop_nothing(home, eightbells):
    write(home, "a file, not a folder", "crews")
    write(home, "an editor's lock", "ships/.#sloop.toml")
    (home / "ships/folder.toml").mkdir()
    result = eightbells("list")
    assert (result.status, len(result.err.splitlines())) == (0, 2)


@pytest.mark.parametrize("kind", ["ship", "crew", "scenario", "episode", "party"])
def test_a_template_passes_check_and_is_never_written_over(home, tmp_path, eightbells, kind):
    file = tmp_path / "mine.toml"
    assert str(user_folder.folder(kind)) in eightbells("new", kind, file).out
    checked = eightbells("check", file)
    assert (checked.status, checked.err, f"ok, the {kind}" in checked.out) == (0, "", True)
    file.write_text("my work", "utf-8")
    assert (eightbells("new", kind, file).status, file.read_text("utf-8")) == (2, "my work")


def test_new_says_when_the_menus_will_not_offer_its_file(home, eightbells):
    assert "belongs in" in eightbells("new", "crew", home / "ships/ours.toml").err
    assert "must end in .toml" in eightbells("new", "ship", home / "ships/sloop").err
    assert eightbells("new", "ship", home / "ships/sloop.toml").err == ""


def test_warnings_change_neither_the_status_nor_the_json(tmp_path, eightbells):
    file = write(tmp_path, changed(changed(SHIP, "bonus = 5", "bonus = -2"), "= 14", "= 30"))
    result = eightbells("check", "--json", file)
    assert (result.status, json.loads(result.out)[0]["structure"]) == (0, 30)
    stalemate, stern = result.err.splitlines()
    assert stalemate.startswith(f"{file}: warning: It will stalemate")
    assert "no aft weapon" in stern


def test_an_unarmed_ship_gets_one_note():
    assert [
        found.level for found in ship_analysis.design_warnings(ShipClass("Barge", 0, 30, 9, 9))
    ] == ["note"]


def beams(bonus):
    return Weapon("a", "beam", "fore", 3, 4, bonus), Weapon("b", "beam", "aft", 1, 3, bonus - 1)


@pytest.mark.parametrize(
    ("fore", "aft", "weapons", "stalemate"),
    [
        (4, 4, beams(5), False),
        (30, 3, beams(5), False),
        (8, 6, beams(1), True),
        (4, 4, (Weapon("a", "missile", "fore", 3, 5, damage=4, salvos=3),), True),
    ],
)
def test_the_stalemate_warning_agrees_with_the_simulator(fore, aft, weapons, stalemate):
    ship = ShipClass("Trial", 0, 14, fore, aft, weapons)
    blue = ShipSetup("A", ship, library.load_crew("regular"), "blue", 3, "right")
    duel = Scenario("Trial", (blue, evolve(blue, name="B", side="red", band=7, facing="left")))
    timeouts = sim.run(sim.Trial(duel, 1, None), range(8)).counts["timeouts"]
    assert (ship_analysis.would_stalemate(ship), timeouts >= 3) == (stalemate, stalemate)


def test_damage_by_range_is_the_exact_mean():
    beam, _ = beams(5)
    dice = [5, 7, 9, 11, 11, 9, 7, 5]
    assert ship_analysis.damage_by_range(beam) == pytest.approx([n / 3 for n in dice])
    missile = ship_analysis.damage_by_range(
        Weapon("a", "missile", "fore", 4, 6, damage=4, salvos=1)
    )
    assert (missile[0], missile[4]) == pytest.approx((4 * 0.1, 4 * (1 - 0.7**6)))


@pytest.mark.parametrize("name", ["cruiser", "Cruiser"])
def test_a_users_file_keeps_an_id_that_is_also_bundled(home, eightbells, name):
    bundled = library.load_ship("cruiser")
    file = write(home, changed(SHIP, "14", "1"), f"ships/{name}.toml")
    write(home, SCENARIO, "scenarios/patrol.toml")
    assert library.load_ship("cruiser").structure == Catalogue().ships[name].structure == 1
    assert library.load_scenario("patrol").ships[0].ship_class.structure == 1
    assert {ship.ship_class for ship in library.load_scenario("duel").ships} == {bundled}
    assert {ship.spec for ship in TUTORIAL.new_game().state.ships.values()} == {bundled}
    listed = eightbells("list", "--json")
    assert [*map(str.lower, json.loads(listed.out)["ships"])].count("cruiser") == 1
    assert "hides the bundled ship" in eightbells("check", file).err


def test_a_users_scenario_keeps_the_id_of_a_bundled_episode(home):
    key = next(iter(library.bundled("episode")))
    write(home, SCENARIO, f"scenarios/{key}.toml")
    assert isinstance(library.load_playable(key), Scenario)


def test_a_stock_crew_is_never_replaced(home, eightbells):
    write(home, CREW, "crews/regular.toml")
    assert "belongs to a stock crew" in eightbells("list").err


@pytest.mark.parametrize("blank", ["\u200b", "\u3164 \u2060", "\u0301"])
def test_a_name_that_draws_nothing_fails_check_and_plays_under_its_id(home, eightbells, blank):
    text = f'''title = "{blank}"
        objectives = [{{ side = "blue", kind = "disable", ships = ["{blank}"] }}]
        ships = [
        {{ name = "Tern", class = "cruiser", side = "blue", band = 1, facing = "right" }},
        {{ name = "{blank}", class = "cruiser", side = "red", band = 7, facing = "left" }}]'''
    checked = eightbells("check", write(home, text, "scenarios/ghost.toml"))
    assert checked.status == 2
    assert "title: has no visible" in checked.err
    assert "ships[2].name: has no" in checked.err
    scenario = library.load_scenario("ghost")
    assert (scenario.title, scenario.ships[1].name) == ("ghost", "ghost")


def test_keys_nested_without_end_are_refused(home, eightbells):
    checked = eightbells("check", write(home, "a." * 3000 + f"a = 1\n{SHIP}", "deep.toml"))
    assert (checked.status, "limit of 32 dotted parts" in checked.err) == (2, True)


@pytest.mark.parametrize("name", ["Aux", "CON", "nul.", "Com1", "LPT9"])
def test_no_file_gets_a_name_that_windows_keeps_for_a_device(name):
    expected = f"{name.lower().rstrip('.')}-1"
    assert user_folder.free_path("party", name).name == f"{expected}.toml"
    draft = Draft(evolve(library.load_ship("cruiser"), name=name))
    assert draft.free_id() == expected
