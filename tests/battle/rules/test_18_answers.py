"""Rule 18.8: the answers to a warning."""

import tomllib

import pytest
from attrs import evolve

from bridge.ai.routine.style import COMMANDER
from bridge.battle import trigger_events as t
from bridge.battle.orders import AnswerWarning, Move
from bridge.battle.rules import engine
from bridge.content.from_battle import as_toml, scenario_of
from bridge.core import odds
from bridge.core.errors import ContentError
from bridge.present.battle.view import battle_view
from bridge.present.narration.narrator import Narrator
from tests.helpers.ai import only, play_phase
from tests.helpers.twists import table_with, twist

STRIKE = '{ structure = -5, ship = "blue", range = "0-4", by = "red", using = "sensors" }'
JAM = '{ name = "Jam", station = "science", successes = 3 }'
BRACE = '{ name = "Brace", station = "captain", halves = true }'


def broadside(*answers, do=STRIKE, keys='turn = 1\nwarning = "Guns"'):
    head = '[[triggers]]\nname = "Broadside"\nwhen = "turn_end"'
    return f"{head}\n{keys}\ndo = [{do}]\nanswers = [{', '.join(answers or (JAM, BRACE))}]"


def in_the_action(*answers, **more):
    return table_with(broadside(*answers, **more)).go("blue", "action")


def lost(table):
    return table.end_turn().blue.missing("structure")


def told(table):
    narrator = Narrator()
    return [line.text for event in table.log for line in narrator.narrate(event)]


@pytest.mark.parametrize(("successes", "harm"), [(2, 5), (3, 0)])
def test_enough_successes_call_the_warning_off(successes, harm):
    table = in_the_action().do(AnswerWarning, "science", "Jam", "red", roll=successes)
    assert table.blue.tally.acted == ("science",)
    assert lost(table) == harm
    ending = "is 1 success short." if harm else "it works."
    assert any(text.endswith(f'answers with "Jam", and {ending}') for text in told(table))


def test_an_answer_that_halves_rounds_down_and_leaves_the_others_open():
    table = in_the_action().do(AnswerWarning, "captain", "Brace", "red", roll=1)
    assert table.allows(AnswerWarning, "science", "Jam", "red")
    table.refuses("no warning has that answer", AnswerWarning, "captain", "Brace", "red")
    assert lost(table) == 2


def test_successes_add_up_over_the_turns_of_the_warning():
    table = in_the_action(keys='turn = 2\nnotice = 2\nwarning = "Guns"')
    table.do(AnswerWarning, "science", "Jam", "red", roll=2).end_turn().go("blue", "action")
    assert lost(table.do(AnswerWarning, "science", "Jam", "red", roll=1)) == 0


def test_only_its_station_can_answer_and_never_the_ship_that_threatens():
    table = in_the_action()
    table.refuses("only .* can do that", AnswerWarning, "helm", "Jam", "red")
    table.go("red", "action").refuses("no warning", AnswerWarning, "science", "Jam", "red")


def test_an_answer_can_need_a_range_and_a_ship_action():
    near = '{ name = "Board", station = "helm", range = "0-1" }'
    table = in_the_action(near, '{ name = "Parry", station = "tactical", ship_action = true }')
    table.refuses("needs range 0-1 of red", AnswerWarning, "helm", "Board", "red")
    table.do(AnswerWarning, "tactical", "Parry", "red", roll=0)
    assert (table.blue.maneuvers, table.blue.tally.ship_actions) == (1, 1)


def test_a_ship_out_of_range_is_spared_and_the_log_says_so():
    table = table_with(broadside()).go("blue", "movement").do(Move, "helm", "blue", -1)
    assert lost(table) == 0
    assert "blue is out of its reach." in told(table)
    caught = table_with(broadside())
    assert (lost(caught), caught.events(t.WarningDodged)) == (5, [])


def test_the_warning_lists_every_answer_and_the_order_has_exact_odds():
    table, order = in_the_action(), AnswerWarning("blue", "science", "Jam", "red")
    (warning,) = battle_view(table.battle, {}).warnings
    assert warning.bands == (3, 4, 5, 6, 7, 8)
    assert [each.text for each in warning.answers] == [
        "science: Jam (3 successes on Wits + Science)",
        "captain: Brace (1 success on Wits + Leadership, halves it)",
        "helm: keep out of range 0-4",
        "tactical: knock out its sensors",
    ]
    pool = table.pool(AnswerWarning, "science", "Jam", "red")
    assert engine.chances(table.battle, order, pool)[-1] == pytest.approx(odds.at_least(6, 3))


def test_the_commander_answers_only_a_warning_that_would_hurt_and_that_it_minds():
    def tries(do, style=COMMANDER):
        return only(AnswerWarning, play_phase(in_the_action(JAM, do=do), 0, style))

    heavy = STRIKE.replace("-5", "-9")
    assert tries(heavy)
    assert not tries(heavy.replace("0-4", "0-1"))
    assert not tries(heavy, evolve(COMMANDER, minds_warnings=False))


def test_an_exported_battle_keeps_the_answers_and_what_they_still_need():
    table = in_the_action(keys='turn = 2\nnotice = 2\nwarning = "Guns"')
    table.do(AnswerWarning, "science", "Jam", "red", roll=2)
    (trigger,) = tomllib.loads(as_toml(scenario_of(table.battle, {})))["triggers"]
    assert [(each["name"], each["successes"]) for each in trigger["answers"]] == [
        ("Jam", 1),
        ("Brace", 1),
    ]


def test_a_trigger_can_ask_for_its_ships_structure():
    text = '[[triggers]]\nwhen = "turn"\nstructure = "1-5"\ndo = [{ say = "Ow" }]'
    table = table_with(text)
    assert not table.events(t.Said)
    table.red.boxes["structure"] = 5
    assert [event.ship for event in table.end_turn().events(t.Said)] == ["red"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (broadside(keys=""), "needs a `warning` to answer"),
        (broadside(JAM, JAM), "two of them have the same name"),
        (broadside('{ name = "Jam" }'), "station: is missing"),
        (broadside(BRACE, do='{ narrate = "Boo" }'), "no action has a figure to halve"),
        (
            broadside(JAM.replace("}", ", range = 1 }"), do='{ damage = 1, ship = "blue" }'),
            "needs an action with `by`",
        ),
    ],
)
def test_an_answer_that_could_not_work_is_refused(text, complaint):
    with pytest.raises(ContentError, match=complaint):
        twist(text)
