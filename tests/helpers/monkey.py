"""Seeded random input of every kind. For a long run: python -m tests.helpers.monkey 20000"""

import asyncio
import contextlib
import os
import random
import sys
import tempfile
from collections import Counter
from functools import partial

from attrs import evolve
from rich.cells import cell_len

from bridge.analysis.export.party import party_now
from bridge.battle.scenario import EMPTY_MAP
from bridge.content import library, user_folder
from bridge.content.from_battle import as_toml
from bridge.content.tours import new_tour
from bridge.game.game import Game
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.screens.tui.kit.canvas import Canvas
from bridge.screens.tui.kit.page import Page
from bridge.storage.saves import writing
from tests.helpers.crews import any_crew
from tests.helpers.driver import BLUR, FOCUS, key_event, running
from tests.helpers.games import AWKWARD_NAMES, duel, game_of, play
from tests.helpers.table import ship

KEYS = [
    *["enter"] * 12,
    *["up", "down", "down", "left", "right", "tab"] * 3,
    *["escape"] * 3,
    *"abcdefghijklmnoprstuvwxyzRU0123456789[é大",
    *("space", "plus", "minus", "colon", "question_mark", "backspace", "shift+tab"),
    *("pageup", "pagedown", "home", "end", "ctrl+u", "ctrl+s"),
]
# As kitty reports them: the keypad with Num Lock off and on, letters with Caps Lock and Shift,
# Cyrillic ones with and without their Latin keys, and Shift alone.
REPORTS = [
    *(f"\x1b[{code};{held}u" for code in range(57399, 57427) for held in (1, 129)),
    *(f"\x1b[{ord(c)};{held};{ord(c.upper())}u" for c in "ulrce" for held in (2, 65)),
    *(f"\x1b[{ord(c)}::{ord(us)};;{ord(c)}u" for c, us in ("гu", "дl", "кr", "уe", "фa")),
    *("\x1b[1075;;1075u", "\x1b[1099::115;5u", "\x1b[1099;5u", "\x1b[57441;2u"),
    *"жЖλשعกिßİ",
]
PASTES = [
    *AWKWARD_NAMES,
    "",
    "9" * 5000,
    "All hands, hold fast! " * 500,
    "大和" * 200,
    "1 2 3\n4 5 6\r\n\n7 8 9\r",
    "\n\n\t ",
    "a\x00\x07\x08\x1b[31mb\x7f\x9bc\u2028d\u202ee\u200b",
    "e\u0301\u0301 ² ٣ ½",
]
SIZES = [(80, 24), (80, 24), (81, 25), (100, 30), (120, 36), (140, 45), (200, 60), (80, 60)]
RUN = 250


def _any_scenario(chance, **more):
    scenario = library.load_scenario(chance.choice(list(library.files("scenario"))))
    return Game.new(scenario, chance.getrandbits(64), **more)


def _any_episode(chance, **more):
    episode = library.load_episode(chance.choice(list(library.files("episode"))))
    return Game.new(episode, chance.getrandbits(64), **more)


def _scene(chance, episode, key, **more):
    """An episode from one of its later scenes."""
    whole = library.load_episode(episode)
    scenes = sorted(whole.scenes, key=lambda scene: scene.id != key)
    return Game.new(evolve(whole, scenes=tuple(scenes)), chance.getrandbits(64), **more)


def _any_party(chance):
    setup = ship("Petrel", "blue", crew=any_crew(chance.getrandbits(32)))
    return party_now(game_of(setup))


def _parties(chance):
    folder = user_folder.folder("party")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "petrel.toml").write_text(as_toml(_any_party(chance)), "utf-8")
    return None, "Parties"


def _typed(game):
    game.seating = game.seating.with_typed_dice()
    return game


def _display(chance):
    game = _any_scenario(chance, desk=True)
    writing.save_at_home(play(game, 40))
    game.close()
    return PlayersDisplay(None)


# Left to itself the monkey would seldom get far from the title, so it starts in many places.
STARTS = [
    lambda chance: (_any_scenario(chance), None),
    lambda chance: (None, "New battle"),
    lambda chance: (_any_scenario(chance, desk=True), None),
    lambda chance: (play(duel(chance.getrandbits(64))), None),
    lambda chance: (_typed(duel(chance.getrandbits(64), red="human")), None),
    lambda chance: (None, "Shipyard"),
    lambda chance: (_typed(Game.new(EMPTY_MAP, 1, desk=True)), None),
    lambda chance: (None, "Tutorial"),
    lambda chance: (_any_episode(chance), None),
    lambda chance: (_typed(_any_episode(chance, desk=True)), None),
    lambda chance: (None, "Episodes"),
    lambda chance: (None, partial(_display, chance)),
    lambda chance: (_scene(chance, "landing-party", "ambush"), None),
    lambda chance: (_typed(_scene(chance, "landing-party", "ambush", desk=True)), None),
    lambda chance: (_scene(chance, "shore-leave", "sprint", control={"opposition": "human"}), None),
    lambda chance: (_typed(_scene(chance, "shore-leave", "match", desk=True)), None),
    lambda chance: (_any_scenario(chance, party=_any_party(chance)), None),
    lambda chance: (_any_episode(chance, party=_any_party(chance), desk=True), None),
    _parties,
    lambda chance: (None, "Tour of duty"),
    lambda chance: (
        play(Game.new(new_tour(), chance.getrandbits(64)), chance.randrange(200)),
        None,
    ),
]


async def wander(seed, inputs):
    """Returns how often each page was up. Exports land in the working folder."""
    chance, seen = random.Random(seed), Counter()
    game, entry = STARTS[seed % len(STARTS)](chance)
    async with running(game, effects=seed % 3 == 0) as d:
        d.app.exit = lambda *_, **__: None
        if callable(entry):
            await d.open(entry())
        elif entry:
            await d.choose(entry)
        for _ in range(inputs):
            await _act(d, chance)
            seen[d.on] += 1
            lines = d.text.split("\n")
            assert {cell_len(line) for line in lines} == {d.area.width}, d.text
            assert len(lines) == d.area.height <= d.app.size.height, d.text
        await _go_home(d)
    return seen


async def _act(d, chance):
    kind = chance.random()
    if kind < 0.01:
        await d.resize(chance.randint(1, 90), chance.randint(1, 30))
        await d.resize(*chance.choice(SIZES))
    elif kind < 0.2:
        button, times = chance.choice((1, 1, 1, 1, 1, 2, 3)), chance.choice((1, 1, 1, 2, 2, 3))
        await d.click_at(*_somewhere(d, chance), button, times)
    elif kind < 0.24:
        way, times = chance.choice((0, 0, 1, 1, 2, 3)), chance.choice((1, 5))
        await d.wheel(*_somewhere(d, chance), way, times)
    elif kind < 0.28:
        await d.paste(chance.choice(PASTES))
    elif kind < 0.29:
        await d.write(chance.choice((BLUR, BLUR, FOCUS)))
    elif kind < 0.36:
        await d.write(chance.choice(REPORTS))
    elif kind < 0.41:
        await d.send(*map(key_event, chance.choices(KEYS, k=5)))
    elif kind < 0.6 and d.on in ("Reader", "Help"):
        await d.press("escape")
    else:
        await d.press(chance.choice(KEYS))


def _somewhere(d, chance):
    """Mostly where a click does something."""
    for _ in range(20):
        x, y = (chance.randrange(side) for side in d.app.size)
        if d.page.action_at(x, y) or not isinstance(d.page.get_widget_at(x, y)[0], Canvas | Page):
            break
    return x, y


async def _go_home(d):
    """There is no dead end: Escape and the menu always lead back to the title."""
    for _ in range(30):
        # The players' display is a program of its own, which `q` leaves.
        if d.on in ("Title", "PlayersDisplay"):
            return
        if d.on == "Pick" and "Leave for the title" in d.text:
            await d.click("Leave for the title")
        elif d.on == "Pick" and "Leave without saving" in d.text:
            await d.click("Leave without saving")
        elif d.on == "Confirm":
            await d.press("y")
        else:
            await d.press("escape")
    raise AssertionError(f"no way back to the title:\n{d.text}")


async def main(inputs, first=0):
    seen = Counter()
    for seed in range(first, first + inputs // RUN):
        with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
            os.environ["EIGHTBELLS_HOME"] = home
            print(seed, end=" ", flush=True)
            seen += await wander(seed, RUN)
    print(f"{seen.total()} inputs:", dict(seen.most_common()))


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
