"""Pages that the game writes, as a reader sees them, and text that could pass for markup."""

import re
from html.parser import HTMLParser

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.edits import Begin, Note
from bridge.core.seating import Seat
from bridge.game.game import Game
from tests.helpers.games import go
from tests.helpers.table import CUTTER, REGULARS, blue, scenario

MARKUP = (
    *("*a* _b_ `c` ~~d~~", "# a #", "- a", "+ a", "1. a", "2) a", "> a", "---", "===", "a\\"),
    *("![a](b)", "&amp; &#65;", "</title><script>", "<!--", "http://a.example", "www.example.com"),
    *("a@example.com", '" onclick="a', "```"),
)


class Rendered(HTMLParser):
    """A page's tags, and the text that a reader sees."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(re.sub(r"<style>.*?</style>", "", html, count=1, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, attrs))

    def handle_data(self, data):
        self.text += data


def everything_called(name):
    sheets = {station: evolve(sheet, name=name) for station, sheet in REGULARS.sheets.items()}
    spec = evolve(CUTTER, name=name, weapons=[evolve(w, name=name) for w in CUTTER.weapons])
    own = blue(spec=spec, crew=evolve(REGULARS, sheets=sheets), conditions=("weapon1",))
    setup = scenario(evolve(own, name=name), briefing=f"{name}\n\n    {name}")
    game = Game.new(evolve(setup, title=name), 1, {"blue": "human"}, desk=True)
    key = next(iter(game.state.ships))
    game.reseat(key, Seat("human", {"helm": name}))
    game.answer(Begin())
    go(game, key, "action")
    game.answer(o.Speak(key, "captain", text=f"{name}\n{name}", points=1))
    game.answer(Note(name))
    return game
