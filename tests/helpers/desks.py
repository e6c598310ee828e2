"""Games at the GM's desk for tests, and what the desk and the players' display show of them."""

from bridge.battle import edits as d
from bridge.game.game import Game
from bridge.host.desk import commands
from bridge.host.desk.command import News
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.state.changes import Change, NextGame, SetPaused
from bridge.host.state.position import Position
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.screens.tui.game_pages import page_for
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


def asking(game, label):
    command = next(offer for offer in commands.offers(game) if offer.label == label)
    return commands.ask(game, command.order, downloads=False)


def _carried_out(game, outcome):
    """Make a command's change on the game itself, and return its events, its news or its game."""
    match outcome:
        case list():
            return game.answer(*outcome)
        case Change():
            outcome.apply(Position(game))
            game.save()
            return outcome.news
        case NextGame():
            return outcome.game
        case News():
            return outcome.text
    return outcome


def obey(game, label, *answers):
    """Run a palette command, with what each question's reply would mean, and make its edit."""
    questions = asking(game, label)
    try:
        for answer in (None, *answers):
            asked = questions.send(answer)
    except StopIteration as finished:
        return _carried_out(game, finished.value)
    raise AssertionError(f"{asked.question} was not answered")


def display(game, size=(80, 24), host=None):
    """The players' display as rows of spans, with their colours, and its whole log."""
    page = PlayersDisplay(None)
    page.watcher.now = (host or Host(game, live=False)).snapshot(ONLOOKER)
    return page.paint(size[0], size[1] - 1), list(page.now.log)


def desk(game, size=(80, 24)):
    """The desk as it is once it has come to rest, with the AI paused."""
    host = Host(game)
    host.commit(SetPaused(True))
    page = page_for(host)
    # The desk may open a window as it comes to rest, and there is no app to open it in.
    parts, page.page_parts = page.page_parts, []
    page._rest()
    page.page_parts = parts
    return page.paint(size[0], size[1] - 1)


def text(rows):
    return "\n".join("".join(span.text for span in line) for line in rows)
