"""Games at the GM's desk for tests, and what the desk and the players' display show of them."""

from collections.abc import Generator

from bridge.battle import edits as d
from bridge.game.game import Game
from bridge.screens.tui.desk.commands import commands
from bridge.screens.tui.desk.page import DeskPage
from bridge.screens.tui.display.page import Watch
from tests.helpers.table import scenario, ship


def mustered(*ships, seed=1, control=None, **more):
    """Blue is the players', and the GM runs the rest."""
    setting = scenario(*ships, **more)
    seats = dict.fromkeys(setting.sides, "gm") | {"blue": "human"} | (control or {})
    return Game.new(setting, seed, seats, desk=True)


def begun(*ships, **more):
    game = mustered(*ships, **more)
    game.answer(d.Begin())
    return game


def third(**more):
    return ship("third", "red", 8, **more)


def fleet(size, **more):
    """That many ships, on as many sides as there can be."""
    sides = ("blue", "red", "green", "gold")
    ships = (ship(f"Ship {n + 1}", sides[n % 4], n % 8 + 1) for n in range(size))
    return begun(*ships, **more)


def waiting(game):
    return getattr(game.prompt, "actor", ""), game.prompt.kind


def obey(game, label, *answers):
    """Run a palette command, with an answer for each question, and make its edit."""
    outcome = next(c for c in commands(game) if c.label == label).start()
    if isinstance(outcome, Generator):
        asking = outcome
        try:
            for answer in (None, *answers):
                asked = asking.send(answer)
        except StopIteration as finished:
            outcome = finished.value
        else:
            raise AssertionError(f"{asked} was not answered")
    return game.answer(outcome) if isinstance(outcome, d.Edit) else outcome


def display(game, size=(80, 24)):
    """The players' display as rows of spans, with their colours, and its whole log."""
    page = Watch(None)
    page.take(game)
    return page.paint(size[0], size[1] - 1), page.story


def desk(game, size=(80, 24)):
    page = DeskPage(game)
    page.settle()
    return page.paint(size[0], size[1] - 1)


def text(rows):
    return "\n".join("".join(span.text for span in line) for line in rows)
