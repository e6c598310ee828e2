"""Typing finds an entry in any list, and what is preselected is worth choosing."""

import pytest

from bridge.battle import orders as o
from bridge.battle.scenario import Intruder, Objective
from bridge.core.errors import Refused
from bridge.host.host import Host
from bridge.host.requests import Response
from bridge.host.tutorial.lessons import TUTORIALS, current_lesson
from bridge.screens.plain.questions import chosen_entry
from bridge.screens.tui.kit.dialogs import Confirm, Pick
from bridge.screens.tui.kit.listing import Item
from tests.helpers.desks import begun
from tests.helpers.driver import running
from tests.helpers.games import game_of, go, roll
from tests.helpers.hosts import run, settle, submit
from tests.helpers.table import blue, red


async def test_typing_a_side_picks_it_from_a_short_list():
    async with running(begun()) as d:
        await d.type(":red change its side")
        await d.press("enter")
        await d.type("green")
        await d.press("enter")
        assert d.game.state.ships["red"].side == "green"


@pytest.mark.parametrize(
    ("typed", "expected"), [("Red", "red"), ("gre", "green"), ("re", "red alert"), ("zz", None)]
)
async def test_typing_finds_the_closest_entry_of_a_list_that_has_no_search_line(typed, expected):
    chosen = []
    items = [Item(x, lambda x=x: chosen.append(x)) for x in ("blue", "green", "red alert", "red")]
    async with running() as d:
        await d.open(Pick("Which?", items))
        await d.type(typed)
        assert typed in d.text
        await d.press("enter")
    assert chosen == ([expected] if expected else [])


async def test_a_stray_letter_leaves_a_confirmation_its_keys():
    chosen = []
    async with running() as d:
        await d.open(Confirm("End it?", "End it", lambda: chosen.append("yes")))
        await d.press("e", "y")
    assert chosen == ["yes"]


def test_plain_mode_finds_an_entry_by_its_words_or_says_which_it_could_be():
    names = ["hidden, as a minor ship", "hidden", "Égarée", "in sight"]
    found = [chosen_entry(text, names) for text in ("hidden", "minor hid", "egaree", "4.")]
    assert found == [1, 0, 2, 3]
    with pytest.raises(Refused, match="could be 1 or 2"):
        chosen_entry("hid", names)


def decision(game):
    host = Host(game)
    return host.snapshot(host.keyboard).decision


def aims(game):
    return {x.choice("aim").picked for x in decision(game).offers if x.choice("aim")}


def test_an_aim_starts_on_a_system_that_works():
    assert aims(go(game_of(red(conditions=("hull", "engines"))), "blue", "action")) == {"shields"}


def test_an_aim_does_not_start_on_the_hull_of_a_ship_that_is_to_be_taken():
    game = game_of(objectives=(Objective("blue", "disable", ("red",)),))
    assert aims(go(game, "blue", "action")) == {"engines"}


async def test_an_aim_is_not_kept_on_a_system_that_the_last_shot_knocked_out():
    game = go(game_of(red(fore=0)), "blue", "action")
    game.seating = game.seating.with_typed_dice()
    async with running(game) as d:
        await d.press("3")
        while "engines" not in next(x for x in d.text.split("\n") if "Aim at" in x):
            await d.press("right")
        await d.press("enter", "2", "s", "enter", "3")
        assert "engines" in game.state.ships["red"].conditions
        assert d.page.order_panel.offer.choice("aim").picked != "engines"
        assert "Aim at ‹ engines" not in d.text


@pytest.mark.parametrize(("health", "defends"), [(2, True), (7, False)])
async def test_a_spirited_defense_is_preselected_when_the_blow_would_put_the_officer_out(
    health, defends
):
    boarder = Intruder("Boarder", "red", 6, 1, 3, target="helm")
    game = go(game_of(blue(intruders=(boarder,), health={"helm": health})), "blue", "intruders")
    game.answer(o.Assault("blue", "helm", 0))
    roll(game, 2)
    head = game.head
    async with running(game) as d:
        await d.press("enter")
    assert game.steps[head + 1].answer == o.Defend("blue", "helm", defends)


@pytest.mark.parametrize("title", TUTORIALS)
def test_a_tutorial_asks_no_second_thought_about_what_the_coach_has_asked_for(title):
    host, taught = Host(TUTORIALS[title].new_game()), []
    settle(host)
    while lesson := current_lesson(host.game):
        taught.append(lesson)
        response = Response(host.hint(host.keyboard).order)
        if isinstance(response.order, o.Speak):
            response = response.then("")
        assert submit(host, response).checked().question is None, lesson.title
        settle(host)
    assert taught[-1] == TUTORIALS[title].lessons[-1]


@pytest.mark.parametrize("text", ["captain wits + firearms", "captain firearms + wits"])
def test_a_skill_that_nobody_has_is_rolled_unskilled_after_a_question(text):
    host = Host(begun())
    command = next(each for each in host.commands(host.keyboard) if each.kind == "roll")
    head, asked = host.game.head, submit(host, Response(command.order, (text,))).question
    assert "Nobody on blue has Firearms" in asked.prompt
    assert host.game.head == head
    run(host, "Roll any pool", text, "yes", "No Courage")
    assert set(host.game.steps[-1].answer.pool.parts) == {("Wits", 2), ("no Firearms", -1)}


def test_a_misspelled_skill_is_pointed_out():
    host = Host(begun())
    command = next(each for each in host.commands(host.keyboard) if each.kind == "roll")
    asked = submit(host, Response(command.order, ("captain wits + sceince",))).question
    assert "you may mean Science" in asked.prompt
