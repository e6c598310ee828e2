"""Triggers, objects and tasks in files: the manual, the template, mistakes and references."""

import re
import sys

import pytest

from bridge.battle import edits as d
from bridge.battle.rules import engine
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.moments import MOMENTS
from bridge.battle.rules.references import scenario_with_names
from bridge.battle.specs import HouseRules
from bridge.content import library
from bridge.content.actions import is_for_scenarios_only
from bridge.content.from_battle import scenario_of
from bridge.content.source import parse
from bridge.content.table import Table
from bridge.content.trigger_checks import left_to_the_gm
from bridge.core.errors import ContentError
from bridge.game.game import Game
from bridge.game.party_placement import with_party
from bridge.scenes.battles import BattleRules, new_party
from bridge.tour.refits import can_fit, refitted_class
from bridge.tour.specs import Refit
from tests.helpers.files import ROOT, write
from tests.helpers.games import play
from tests.helpers.table import CUTTER, REGULARS
from tests.helpers.twists import table_with, twist

PAGE = (ROOT / "docs/triggers.md").read_text("utf-8")
BASE, *ADDITIONS, CLASS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
ROOK = '[[ships]]\nname = "Rook"\nside = "red"\nband = 1\nfacing = "right"\nhidden = true\n'
WRECK = '[[objects]]\nname = "Wreck"\nband = 4\nstructure = 6\n'
DIG = '[[tasks]]\nname = "Dig"\nside = "blue"\nsuccesses = 6\n'


@pytest.mark.parametrize("addition", [*ADDITIONS, "\n".join(ADDITIONS)])
def test_each_example_of_the_manual_loads_and_plays(home, addition):
    scenario = library.load_scenario(write(home, f"{BASE}\n{addition}", "narrows.toml"))
    assert scenario.triggers or scenario.tasks
    assert play(Game.new(scenario, 1)).over


def test_the_manuals_class_has_a_trigger_of_its_own_on_a_weapon_and_on_a_system(home):
    spec = library.load_ship(write(home, CLASS, "bramble.toml"))
    assert [held.system for held in spec.all_triggers] == ["", "system1", "weapon1"]


def test_the_manual_has_every_key_moment_and_action(home, monkeypatch):
    asked, has = set(), Table.has

    def noted(table, key):
        if re.match("triggers|objects|tasks", table._at) and not re.search(
            "mark|progress|scene", table._at
        ):
            asked.add(key)
        return has(table, key)

    monkeypatch.setattr(Table, "has", noted)
    library.load_scenario(write(home, "\n".join((BASE, *ADDITIONS)), "narrows.toml"))
    details = {detail.key for kind in ACTIONS.values() for detail in kind.details}
    # These are told with a ship's keys, to which the page points.
    of_a_ship = {"cloaked", "shields_lowered", "surprised", "fore", "aft", "conditions", "health"}
    assert [
        key for key in sorted({*asked, *details, *MOMENTS} - of_a_ship) if f"`{key}`" not in PAGE
    ] == []
    assert set(re.findall(r"`(\w+)`\*", PAGE)) == set(filter(is_for_scenarios_only, ACTIONS))


def test_the_template_loads_with_all_its_examples_uncommented(home):
    text = (ROOT / "bridge/content/templates/scenario.toml").read_text("utf-8")
    scenario = library.load_scenario(
        write(home, re.sub(r"(?m)^# (?=\[|\w+ = )", "", text), "all.toml")
    )
    assert (len(scenario.triggers), len(scenario.objects), len(scenario.tasks)) == (2, 1, 1)


def problems(text, **ships):
    with pytest.raises(ContentError) as caught:
        twist(text, **ships)
    return str(caught.value).splitlines()


HIT = 'when = "hit"\n'
SAY = 'do = [{ say = "Ow" }]'
MISTAKES = [
    (f'when = "hitt"\n{SAY}', 'when: "hitt" is not known; did you mean `hit`?'),
    (HIT, "do: is missing"),
    (f'{HIT}ship = "Rok"\n{SAY}', 'ship: "Rok" is not known; did you mean `Rook`?'),
    (f"{HIT}shp = 1\n{SAY}", "shp: unknown key; did you mean `ship`?"),
    (f"{HIT}at_most = 1\n{SAY}", 'at_most: does not go with when = "hit"'),
    (f'when = "structure"\n{SAY}', "at_most: is missing"),
    (f'when = "turn"\nturn = 21\n{SAY}', "turn: is after the turn limit of 20, so this can never"),
    (f'when = "turn"\nturn = 1\nwarning = "Soon"\n{SAY}', "warning: cannot be shown before turn 1"),
    (f'{HIT}flag = "alarm"\n{SAY}', 'flag: no trigger sets the flag "alarm"'),
    (f'when = "fires"\nship = "Wreck"\n{SAY}', "when: Wreck is an object, with no crew"),
    (f'when = "morale"\nship = "red"\nat_most = 1\n{SAY}', "when: red has no `morale`"),
    (f'when = "task_failed"\n{SAY}', "when: waits for a task with no `turn` or `near`"),
    (f'{HIT}ship = "red"\nside = "blue"\n{SAY}', "side: is not red's"),
    (
        (f'when = "fires"\nship = "red"\nweapon = "weapon9"\n{SAY}'),
        'weapon: red has no weapon "weapon9"',
    ),
    (f"{HIT}uses = 2\nrepeat = true\n{SAY}", "repeat: cannot be given with `uses`"),
    (HIT + "do = [{ damge = 2 }]", 'do[1]: "damge" is not known; did you mean `damage`?'),
    (HIT + "do = [{ damage = 2, shields = 1 }]", "do[1]: has both `damage` and `shields`"),
    (HIT + "do = [{ structure = 0 }]", "do[1].structure: is 0, which would do nothing"),
    (HIT + 'do = [{ reveal = "red" }]', 'do[1].reveal: "red" is already in sight'),
    (HIT + 'do = [{ inflict = "engnes" }]', "did you mean `engines`?"),
    (HIT + 'do = [{ end = "terms" }]', "do[1].result: is missing; give one of: won, lost, draw"),
    (HIT + 'do = [{ end = "won", result = "lost" }]', '"won" already means another ending'),
    (
        HIT + ('do = [{ ask = "Well?", options = [{ label = "Yes" }] }]'),
        "options: needs at least two",
    ),
    (HIT + 'do = [{ flag = "x", ship = "red" }]', "ship: does not go with `flag`"),
    (HIT + 'do = [{ clear_terrain = "Fog" }]', 'no terrain is called "Fog"'),
    (HIT + 'do = [{ progress = 1, task = "Dig", for = "red" }]', '"Dig" is not a task of red'),
    ('when = "turn"\ndo = [{ damage = 2 }]', "do[1].damage: has no ship to go by"),
]


@pytest.mark.parametrize(("keys", "message"), MISTAKES)
def test_a_mistake_in_a_trigger_gets_one_message_with_its_key_and_its_cause(keys, message):
    (problem,) = problems(f"{ROOK}{WRECK}{DIG}[[triggers]]\n{keys}")
    assert problem.startswith("test: triggers[1].")
    assert message in problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WRECK.replace("Wreck", "RED"), 'objects[1].name: there is already a ship called "RED"'),
        (DIG + 'near = "Wrek"\n' + WRECK, "did you mean `Wreck`?"),
        (DIG + "range = 1", "tasks[1].range: needs `near`"),
        (DIG + DIG, 'tasks[2].name: there is already a task called "Dig"'),
        (
            DIG + ('[[objectives]]\nside = "red"\nkind = "task"\ntask = "dig"'),
            "is not a task of the red side",
        ),
        ('neutral = "red"', "ships: needs two opposing sides"),
        ('[epilogue]\ntruce = "Peace."', "epilogue.truce: unknown key"),
    ],
)
def test_a_mistake_in_an_object_or_a_task_gets_its_key_and_its_cause(text, message):
    (problem,) = problems(text)
    assert message in problem


def test_a_class_cannot_name_a_scenarios_ships():
    (problem,) = problems(
        ROOK, red=('class = { triggers = [{ when = "hit", do = [{ reveal = "Rook" }] }] }')
    )
    assert "reveal: is only for a scenario's own triggers" in problem


def test_choices_within_choices_have_a_limit():
    action = "{ damage = 1 }"
    for _ in range(5):
        action = (
            f'{{ ask = "And?", options = [{{ label = "A" }}, {{ label = "B", do = [{action}] }}] }}'
        )
    assert "is too deep" in problems(f"[[triggers]]\n{HIT}do = [{action}]")[0]


def test_an_untidy_trigger_reads_as_the_tidy_one():
    tidy = (
        'when = "turn_end"\nship = "red"\nbands = "3-4"\n'
        'do = [{ inflict = "warp" }, { flag = "go_on" }]'
    )
    untidy = (
        'When = "Turn End"\nship = " RED"\nband = "3 to 4"\n'
        'do = [{ Inflict = "Warp drive" }, { flag = "Go on" }]'
    )
    assert twist(f"[[triggers]]\n{untidy}") == twist(f"[[triggers]]\n{tidy}")


EVERYWHERE = f"""{ROOK}{DIG}near = "blue"
[[triggers]]
when = "hit"
ship = "blue"
other = "Rook"
do = [
  {{ move = 1, ship = "Rook", toward = "blue", by = "blue", delay = 1 }},
  {{ objective = {{ side = "red", kind = "defeat", ships = ["blue"] }} }},
  {{ ask = "Well?", options = [{{ label = "A" }},
    {{ label = "B", do = [{{ reveal = "Rook" }}] }}] }},
]
"""


def test_a_party_takes_over_every_reference_to_its_place_and_a_namesake_keeps_its_own():
    party = new_party("Rook", CUTTER, REGULARS, "blue", HouseRules())
    scenario = twist(EVERYWHERE)
    placed, _ = with_party(scenario, party)
    namesake = placed.ships[2].name
    expected = twist(EVERYWHERE.replace('"Rook"', f'"{namesake}"'))
    expected = scenario_with_names(expected, {"blue": "Rook"})
    assert namesake != "Rook"
    assert (placed.triggers, placed.tasks) == (expected.triggers, expected.tasks)
    (trigger,) = placed.triggers
    move, goal, ask = trigger.do
    named = trigger.ship, move.by, move.detail("toward"), *goal.edit.objective.ships, ask.ship
    assert {*named, placed.tasks[0].near} == {"Rook"}
    assert {trigger.other, move.ship, ask.options[1].do[0].text} == {namesake}


def test_a_saved_map_keeps_what_is_to_come_with_turns_from_now():
    flare = (
        '[[triggers]]\nwhen = "turn"\nturn = {}\n'
        'warning = "Soon"\ndo = [{{ damage = 1, bands = 2 }}]\n'
    )
    spent = (
        '[[triggers]]\nwhen = "turn_end"\n'
        'do = [{ flag = "begun" }, { progress = 2, task = "Dig" }]\n'
    )
    table = table_with(
        (f"{WRECK}{DIG}turn = 6\n{spent}{flare.format(3)}{flare.format(5)}"), desk=True
    )
    saved = scenario_of(table.answer(d.Rename("wreck", "Hulk")).end_turn().battle, {})
    assert [(each.turns, each.warning) for each in saved.triggers] == [
        ((4, 4), "Soon"),
        ((2, 2), "Soon"),
    ]
    assert (saved.tasks[0].turn, saved.tasks[0].progress, saved.flags) == (
        5,
        {"blue": 2},
        ("begun",),
    )
    assert [each.name for each in saved.objects] == ["Hulk"]
    assert [each.turn for each in engine.start(saved)[0].delayed] == [2]


def test_an_episode_can_branch_on_a_named_ending_or_else_on_its_result():
    table = table_with('[[triggers]]\nwhen = "turn"\ndo = [{ end = "truce", result = "won" }]')
    party = new_party("blue", CUTTER, REGULARS, "blue", HouseRules())
    assert BattleRules().outcomes(table.battle, party) == ["truce", "won"]
    changes = library.load_playable("salt-and-iron").scene("quay").changes
    assert "lane.stood_aside" in [change.after for change in changes]


def test_a_refits_triggers_take_no_room_from_the_systems():
    held = (
        twist("", red=('class = { triggers = [{ when = "hit", do = [{ shields = 1 }] }] }'))
        .ships[1]
        .ship_class
    )
    full = library.load_ship("prowler")
    refit = Refit("Reactive plating", "", triggers=held.triggers)
    assert can_fit(full, refit)
    fitted = refitted_class(full, refit)
    assert fitted.special == full.special
    assert [(x.name, x.do) for x in fitted.triggers] == [("Reactive plating", held.triggers[0].do)]


def test_what_stays_hidden_unless_a_gm_steps_in_is_warned_of():
    text = f'{ROOK}{DIG}hidden = true\n[[triggers]]\n{HIT}ship = "Rook"\n{SAY}\n'
    assert [each.split(": warning")[0] for each in left_to_the_gm(twist(text))] == [
        "tasks[1]",
        "triggers[1]",
    ]
    text += '[[triggers]]\nwhen = "turn"\ndo = [{ reveal = "Rook" }, { open_task = "Dig" }]'
    assert list(left_to_the_gm(twist(text))) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("range = 0-1", "a range needs quotes"),
        ("do = [{ damage = 1, bands = 2-4 }]", "a range needs quotes"),
        pytest.param(
            'do = [{ damage = 1,\n  ship = "red" }]',
            "must stay on one line",
            marks=pytest.mark.skipif(sys.version_info >= (3, 15), reason="TOML 1.1 allows it"),
        ),
    ],
)
def test_the_toml_that_triggers_tempt_people_to_write_gets_its_cause(text, cause):
    with pytest.raises(ContentError, match=cause):
        parse(text, "test")
