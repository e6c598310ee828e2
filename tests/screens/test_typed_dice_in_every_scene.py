"""Real dice can be typed in every kind of scene, on the screen and in plain mode."""

import re
import sys

import pytest

from bridge.content import library
from bridge.content.scene_kinds import KINDS
from bridge.core.dice import Dice, Throw
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.state.position import typed_pools
from bridge.screens.plain.session import PlainSession
from tests.helpers import tours
from tests.helpers.driver import LARGE, SMALL, running
from tests.helpers.games import duel, step
from tests.helpers.keyboard import Keyboard

SHIP = 'title = "One scene"\n[ship]\nname = "Resolute"\nclass = "cruiser"\ncrew = "resolute"\n'
SCENES = {
    "check": 'attribute = "wits"\nskill = "science"\n' + f'text = "{"A long story. " * 150}"',
    "parley": 'intent = "Pass"\nopposition = { name = "Warden", intent = "Be paid" }',
    "away": 'team = ["captain", "tactical"]\nfoes = [{ foe = "polar-raider", count = 2 }]',
    "quoits": 'player = "helm"\nrival = "science"',
}
STOPS = {"tour check": "powder-hulk", "tour away": "bronze-door", "tour parley": "toll-gate"}
GAMES = ["battle", *SCENES, *STOPS, "tour battle"]
ROLLS = 4


def test_every_kind_of_scene_that_has_dice_is_tried():
    assert {name for name, kind in KINDS.items() if kind.rules.has_dice} == {"battle", *SCENES}


def on_tour(name):
    if name == "tour battle":
        return tours.to_battle(tours.choose(tours.before_the_flagship(tours.tour()), "lane/0"))
    game = tours.travel_to(tours.tour(), "event", STOPS[name])
    kinds = [each.kind for each in game.tour.pack.events[STOPS[name]].approaches]
    return tours.choose(game, [*tours.items(game)][kinds.index(name.split()[1])])


def game_for(name, folder):
    """Each scene of an episode comes after a story, which has no dice to type."""
    if name in SCENES:
        story = '[[scenes]]\nid = "a"\nkind = "story"\ntitle = "A"\ntext = "So."\nnext = "b"\n'
        scene = f'[[scenes]]\nid = "b"\nkind = "{name}"\ntitle = "B"\n{SCENES[name]}\n'
        scene += 'next = "c"\n[[scenes]]\nid = "c"\nkind = "ending"\ntitle = "C"\ntext = "Fin."\n'
        (path := folder / "episode.toml").write_text(SHIP + story + scene, "utf-8")
        game = Game.new(library.load_any(path), 1)
    else:
        game = duel() if name == "battle" else on_tour(name)
    game.seating = game.seating.with_typed_dice()
    return to_dice(game)


def to_dice(game):
    while not game.over and not (isinstance(game.waiting, Roll) and typed_pools(game)):
        step(game)
    return game


def thrown(game):
    """Faces that every die has, for each pool that is to be typed."""
    return {pool.key: Throw((2,) * pool.dice) for pool in typed_pools(game)}


def line_for(throw):
    return " ".join(map(str, throw.faces))


def check_recorded(game, head, roll, typed):
    given = game.steps[head + 1].answer
    assert isinstance(given, Dice)
    found = {pool.key: throw for pool, throw in zip(roll.pools, given.throws, strict=True)}
    assert {key: found[key] for key in typed} == typed


def rolls(game):
    """The first few rolls of the scene, each with what is to be typed and the step before it."""
    kind = game.scene.KIND
    for _ in range(ROLLS):
        if not game.over and kind == game.scene.KIND:
            head, roll, typed = game.head, game.waiting, thrown(game)
            yield typed
            check_recorded(game, head, roll, typed)
            to_dice(game)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("name", GAMES)
async def test_dice_are_typed_on_the_screen(name, size, tmp_path):
    game = game_for(name, tmp_path)
    assert name.split()[-1] == game.scene.KIND
    for typed in rolls(game):
        async with running(game, size) as d:
            for throw in typed.values():
                await d.type(line_for(throw))
                assert "Read as" in d.text
                # The box scrolls, so only the end of a long line is sure to show.
                assert re.search(rf"▸.* {line_for(throw)[-15:].strip()}", d.text)
                await d.press("enter")


def in_plain_mode(game, lines, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", keyboard := Keyboard(lines, capsys))
    PlainSession(Host(game, plain=True)).run()
    return "".join(keyboard.replies)


@pytest.mark.parametrize("name", GAMES)
def test_dice_are_typed_in_plain_mode(name, tmp_path, capsys, monkeypatch):
    game = game_for(name, tmp_path)
    assert name.split()[-1] == game.scene.KIND
    for typed in rolls(game):
        lines = [line for throw in typed.values() for line in (line_for(throw), "y")]
        assert "Read as" in in_plain_mode(game, lines, capsys, monkeypatch)


def opening_of_a_parley(folder):
    game = game_for("parley", folder)
    first, second = typed_pools(game)
    return game, (game.head, game.waiting, {first.key: Throw((4,)), second.key: Throw((3,))})


async def test_one_line_gives_both_of_a_parleys_dice_on_the_screen(tmp_path):
    game, expected = opening_of_a_parley(tmp_path)
    async with running(game) as d:
        await d.type("4 3")
        assert re.search(r"Read as a 4 on the d\d+ and a 3 on the d\d+", d.text)
        await d.press("enter")
    check_recorded(game, *expected)


def test_one_line_gives_both_of_a_parleys_dice_in_plain_mode(tmp_path, capsys, monkeypatch):
    game, expected = opening_of_a_parley(tmp_path)
    in_plain_mode(game, ["4 3", ""], capsys, monkeypatch)
    check_recorded(game, *expected)
