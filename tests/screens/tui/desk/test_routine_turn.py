"""A routine turn at the desk, with the players' real dice, and the keys that it takes."""

import pytest
from attrs import evolve

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.content.library import load_scenario
from bridge.core.dice import Dice, Pool
from bridge.game.game import Game
from bridge.present.typed_dice import is_whole_count
from bridge.storage import settings
from tests.helpers.desks import begun
from tests.helpers.driver import running
from tests.helpers.games import go
from tests.helpers.table import BEAM


def duel_at_the_desk(seed):
    game = Game.new(load_scenario("duel"), seed, {"red": "gm"}, desk=True)
    game.reseat("resolute", evolve(game.seating.of("resolute"), typed=True))
    game.answer(d.Begin())
    return game


async def play_a_turn(app):
    """The players take each selected order, and their dice fall as the seed's would."""
    keys, turn = [], app.game.state.turn
    while app.game.state.turn == turn and not app.game.over:
        if app.on != "BattlePage":
            pressed = ["y" if app.on == "Confirm" else "enter"]
        elif entry := app.page.dice_entry:
            faces = app.game.throw(entry.pool).faces
            number = faces[0] if entry.pool.sides else sum(face >= 8 for face in faces)
            pressed = [*str(number)]
            if number > 9 or not is_whole_count(number, entry.pool):
                pressed.append("enter")
        else:
            pressed = ["f" if app.page.now.suggested_phase else "enter"]
        keys += [] if app.on == "BattlePage" and entry and entry.pool.kind == "rocked" else pressed
        await app.press(*pressed)
    return keys


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_routine_duel_turn_takes_at_most_25_keys_besides_rocked_checks(seed):
    settings.store(settings.Settings(dice_counts=True))
    async with running(duel_at_the_desk(seed)) as app:
        keys = await play_a_turn(app)
        given = [step.answer for step in app.game.played if step.by == "person"]
        assert sum(isinstance(each, o.RollOrder) for each in given) == 7
        assert sum(isinstance(each, d.TakePhase) for each in given) == 3
        assert len(keys) <= 25, keys


async def test_one_key_passes_the_rocked_checks_that_are_left():
    async with running(game := duel_at_the_desk(2)) as app:
        while not ((entry := app.page.dice_entry) and entry.pool.kind == "rocked"):
            await app.press("R" if entry else "f" if app.page.now.suggested_phase else "enter")
            if app.on != "BattlePage":
                await app.press("enter")
        head = game.head
        await app.press("y", "n", "Y")
        passed = [throw.successes for throw in game.steps[head + 1].answer.throws]
        assert passed == [1, 0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("keys", "successes"),
    [
        (["3"], 3),
        (["0"], 0),
        (["1", "enter"], 1),
        (["1", "0", "enter"], 10),
        ([*"9 8 1 1 1 1 1 1 1 1 1", "enter"], 2),
    ],
)
async def test_a_count_takes_one_key_unless_it_could_be_something_else(keys, successes):
    game = go(begun(), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    game.seating, head = game.seating.with_typed_dice(), game.head
    async with running(game) as app:
        await app.press("c", *keys[:-1])
        assert (game.head, "Typed counts" in app.text) == (head, True)
        await app.press(keys[-1])
        step = game.steps[head + 1]
        assert (type(step.answer), step.events[0].successes) == (Dice, successes)
    assert settings.load()[0].dice_counts


async def test_a_small_pool_takes_a_1_at_once_and_a_long_count_after_a_plus():
    for keys, successes in (["1"], 1), ([*"+10", "enter", "y"], 10):
        game = go(begun(), "blue", "action")
        game.answer(o.Scan("blue", "science", "red"))
        game.seating, head = game.seating.with_typed_dice(), game.head
        settings.store(settings.Settings(dice_counts=True))
        async with running(game) as app:
            await app.press(*keys)
            assert game.steps[head + 1].answer.throws[0].successes == successes


def test_a_die_for_scatter_takes_one_key_for_each_of_its_faces():
    scatter = Pool("scatter", "", "", (("dice", 1),), sides=7)
    assert [digit for digit in range(10) if is_whole_count(digit, scatter)] == [*range(1, 8)]


def test_a_face_of_a_chance_die_is_never_taken_for_a_count():
    chance = Pool("attack", "", "", (("dice", 0),))
    assert [digit for digit in range(10) if is_whole_count(digit, chance)] == [0, 1]


async def test_a_roll_from_a_sheet_takes_a_count_too():
    settings.store(settings.Settings(dice_counts=True))
    async with running(game := duel_at_the_desk(1)) as app:
        await app.press("d", *"sato 5", "enter", "enter", "3", "enter")
        assert game.played[-1].answer.throw.successes == 3
