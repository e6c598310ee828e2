"""Whole games for tests: start one, play it on, and run the real command."""

import subprocess
import sys

from bridge.battle import orders as o
from bridge.battle.rules.turn import end_phase
from bridge.content.library import load_scenario
from bridge.core.dice import Dice, Throw
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.present.narration.narrator import Narrator
from tests.helpers.table import scenario

COMMAND = (sys.executable, "-m", "bridge.screens")
AWKWARD_NAMES = ("K't'inga", "Ærø", "大和", "USS [/", "[USS Hood]", "<b>&", "a|b", "a\\|b")


def duel(seed=1, **control):
    return Game.new(load_scenario("duel"), seed, control)


def game_of(*ships, red="commander", **more):
    return Game.new(scenario(*ships, **more), 1, {"blue": "human", "red": red})


def roll(game, *successes):
    game.record(Dice(tuple(Throw(successes=n) for n in successes)), PROGRAM)


def go(game, actor, kind):
    """On to a decision with the quietest answers. Blue has the lower Initiative."""
    while True:
        prompt = game.prompt
        if isinstance(prompt, Roll):
            roll(game, *range(1, len(prompt.pools) + 1))
        elif (prompt.actor, prompt.kind) == (actor, kind):
            return game
        else:
            quiet = end_phase(game.state.ships[prompt.actor], prompt.kind)
            trade = o.Trade(prompt.actor, game.state.ships[prompt.actor].crew.posts["captain"], 0)
            game.answer(trade if prompt.kind == "initiative" else quiet)


def step(game):
    """One answer: the program's, or the suggested one for a person."""
    answer = game.programs_answer()
    return game.give(game.suggestion()) if answer is None else game.record(answer, PROGRAM)


def play(game, steps=None):
    """Play until the game has this many steps, or to its end."""
    while not game.over and game.head != steps:
        step(game)
    return game


def record(game):
    """All that a save must keep of a game."""
    steps = [(s.answer, s.events, s.scene, s.by, s.side) for s in game.steps]
    return game.seed, game.head, game.seating, steps


def told(events, narrator=None):
    narrator = narrator or Narrator()
    return [line for event in events for line in narrator.narrate(event)]


def story(game, viewer=""):
    return [line.text for line in told(game.events(viewer))]


def run(*args, typed="", command=COMMAND, **more):
    """The command in a process of its own."""
    return subprocess.run(
        [*command, *map(str, args)], input=typed, capture_output=True, encoding="utf-8", **more
    )
