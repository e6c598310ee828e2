"""Terrain, marks and systems in files, and the manual's pages on them."""

import re
from random import Random
from typing import get_args

import pytest
from attrs import evolve

from bridge.battle.effects import Effect, EffectKind, FullBridgeKind
from bridge.battle.specs import HouseRules
from bridge.content import effects, library
from bridge.content.drafts import Draft, as_user_copy
from bridge.content.effect_kinds import KINDS
from bridge.content.from_battle import as_toml, scenario_of
from bridge.content.table import Table
from bridge.game.game import Game
from bridge.present.narration.descriptions import mark_text, system_text
from bridge.present.narration.names import condition_effect
from tests.helpers.effects import with_effects
from tests.helpers.files import ROOT, SCENARIO, SHIP, changed, load, problems, write
from tests.helpers.games import play

PAGE = (ROOT / "docs/effects.md").read_text("utf-8")
RULES = " ".join((ROOT / "docs/rules.md").read_text("utf-8").split())
EXAMPLES = {name: text for text, name in re.findall(r"```toml\n(# (\S+)\n.*?)```", PAGE, re.DOTALL)}


def with_terrain(keys):
    return f"{SCENARIO}\n[[terrain]]\n{keys}\n"


def own(effect):
    return with_terrain(f'name = "Murk"\neffects = [{effect}]')


def with_system(keys):
    return f"{SHIP}\n[[systems]]\n{keys}\n"


def test_the_manuals_examples_load_and_play_and_have_only_keys_that_it_lists(home, monkeypatch):
    for name, text in EXAMPLES.items():
        write(home, text, name)
    asked, has = set(), Table.has

    def noted(table, key):
        if re.search("terrain|marks|systems", table._at):
            asked.add(key)
        return has(table, key)

    monkeypatch.setattr(Table, "has", noted)
    squall = library.load_scenario("squall")
    listed = set(re.findall(r"^\| `(\w+)`", PAGE, re.MULTILINE))
    assert asked == listed | {"on", "when"}
    assert play(Game.new(squall, 1)).over


def test_the_manual_lists_every_choice_of_every_effect():
    for kind, words in KINDS.items():
        row = re.search(rf"^\| `{kind}` .*", PAGE, re.MULTILINE)[0]
        assert [each for each in words.on if f"`{each}`" not in row] == []


def test_the_rules_say_what_the_bundled_data_does():
    for key, terrain in effects.bundled_terrain().items():
        assert f"| `{key}` | `{terrain.sign}` | {mark_text(terrain)} |" in RULES
    for key, system in effects.bundled_systems().items():
        assert re.search(rf"\(`{key}`, on the \w+\): {re.escape(system_text(system))}\.", RULES)


def test_a_conditions_words_come_from_its_effects():
    assert (
        condition_effect("engines")
        == "has only 1 Maneuver for Movement, rolls 2 fewer dice for Initiative"
    )


def test_every_warship_but_the_cruiser_has_a_system_of_its_own_kind():
    ships = {key: library.load_ship(key) for key in library.bundled("ship")}
    assert [key for key, ship in ships.items() if not ship.special] == ["cruiser", "freighter"]
    kinds = [system.kind for ship in ships.values() for system in ship.special]
    assert sorted(kinds) == sorted(effects.bundled_systems())


def test_a_system_waits_for_the_house_rule_only_in_a_bundled_class(home):
    write(home, (ROOT / "ships/prowler.toml").read_text("utf-8"), "ships/copied.toml")
    bundled, copied = (library.load_ship(key).under(HouseRules()) for key in ("prowler", "copied"))
    assert (list(bundled.own_systems), list(copied.own_systems)) == ([], ["system1"])
    assert as_user_copy(bundled) == evolve(copied, threat=None)


@pytest.mark.parametrize(
    ("bands", "span"),
    [("", (1, 8)), ("bands = 7", (7, 7)), ('bands = "4-5"', (4, 5)), ("bands = [2, 8]", (2, 8))],
)
def test_bands_are_spelt_like_a_range(tmp_path, bands, span):
    (piece,) = load(tmp_path, with_terrain(f'kind = "Gravity Well"\n{bands}')).terrain
    assert (piece.name, piece.first, piece.last) == ("Gravity well", *span)


def test_an_effect_as_people_type_it(tmp_path):
    (piece,) = load(tmp_path, own('{ Dice = "−3", On = "Attacks" }')).terrain
    assert piece.effects == (Effect("dice", -3, ("attack",)),)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            with_terrain('kind = "nebla"'),
            'terrain[1].kind: "nebla" is not known; did you mean `nebula`?',
        ),
        (with_terrain('kind = "mines"\nbands = "0-3"'), "terrain[1].bands: must be like 3"),
        (with_terrain('name = "Murk"'), "terrain[1].effects: is missing"),
        (with_terrain('kind = "mines"\nsign = "大"'), "terrain[1].sign: must be one narrow"),
        (own("{ dice = -3 }"), "terrain[1].effects[1].on: must name some of these rolls"),
        (
            own('{ dice = -3, on = ["atack"] }'),
            'effects[1].on: "atack" is not known; did you mean `attack`?',
        ),
        (
            own('{ dice = -30, on = ["attack"] }'),
            "effects[1].dice: must be a whole number from -20",
        ),
        (
            own('{ dise = -3, on = ["attack"] }'),
            "effects[1].dise: unknown key; did you mean `dice`?",
        ),
        (own("{ burn = 1, drain = 1 }"), "effects[1]: has both `burn` and `drain`"),
        (own("{ damage = 2 }"), "effects[1].when: is missing"),
        (own('{ soak = 2, when = "enter" }'), "effects[1].when: does not go with `soak`"),
        (own('{ burn = 2, on = "attack" }'), "effects[1].on: does not go with `burn`"),
        (own("{ hides = false }"), "effects[1].hides: can only be true"),
        (own("{ leap = 2 }"), "effects[1].leap: is not an effect for terrain"),
        (own('"nebula"'), "terrain[1].effects[1]: must be a table"),
        (with_system('name = "X"\neffects = [{ soak = 1 }]'), "systems[1].station: is missing"),
        (with_system('kind = "armour"\nrest = 1'), "systems[1].rest: is for a system that is used"),
        (with_system('kind = "short_jump"\ntarget = "enemy"'), "systems[1].target: differs from"),
        (with_system('kind = "cloak"\n[[systems]]\nkind = "cloak"'), "systems: two of them have"),
        (
            changed(SCENARIO, "band = 7", 'band = 7\nmarks = [{ name = "X" }]'),
            "ships[2].marks[1].effects",
        ),
    ],
    ids=lambda value: "" if "\n" in value else value[:40],
)
def test_a_bad_effect_gets_its_key_and_cause(tmp_path, text, problem):
    assert any(problem in each for each in problems(tmp_path, text))


@pytest.mark.parametrize("seed", range(20))
def test_any_effects_are_written_and_read_back_the_same(tmp_path, seed):
    setting = with_effects(Random(seed), load(tmp_path, SCENARIO))
    setting = evolve(setting, ships=tuple(evolve(ship, class_ref="") for ship in setting.ships))
    assert load(tmp_path, as_toml(setting)) == setting


@pytest.mark.parametrize("key", ["sown-field", "empty-sky", "hammer-and-anvil", "false-light"])
def test_a_map_that_is_saved_in_mid_fight_keeps_its_terrain_and_working_systems(key):
    battle = play(Game.new(library.load_scenario(key), 1), 30).state
    again = Game.new(scenario_of(battle, {})).state
    assert again.terrain == battle.terrain
    working = [
        {s.name: s.spec.own_systems for s in b.ships.values() if s.active} for b in (again, battle)
    ]
    assert working[0] == working[1]


def test_the_shipyard_changes_a_system_and_keeps_the_comments(home):
    path = write(home, with_system('kind = "cloak"  # mine'), "ships/own.toml")
    draft = Draft(library.load_ship(path), path)
    special = evolve(draft.spec.special[0], rest=0), effects.bundled_systems()["armour"]
    draft.spec = evolve(draft.spec, special=special)
    draft.save()
    assert (library.load_ship(path).special, "# mine" in path.read_text("utf-8")) == (special, True)
    draft.spec = evolve(draft.spec, special=())
    draft.save()
    assert library.load_ship(path).special == ()


def test_every_kind_of_effect_can_be_written_or_is_known_to_be_the_full_bridges():
    assert {*get_args(EffectKind)} - {*KINDS} == {*get_args(FullBridgeKind)}
