"""Small games with a warning, a task, a choice and the like, stopped where each can be seen."""

from bridge.battle import orders as o
from bridge.battle.edits import Begin
from bridge.game.game import Game
from tests.helpers.games import go
from tests.helpers.twists import twist

RESCUE = """
title = "The Flare"
neutral = ["green"]
ships = [{ name = "Trader", side = "green", band = 2, facing = "right", minor = true }]
objects = [{ name = "Halcyon", band = 5, structure = 6 }]
objectives = [
  { side = "blue", kind = "task", task = "Beam them off" },
  { side = "blue", kind = "protect", ships = ["Trader"], optional = true },
]
[[tasks]]
name = "Beam them off"
side = "blue"
station = "engineering"
near = "Halcyon"
range = "0-1"
successes = 6
turn = 3
[[triggers]]
when = "turn"
turn = 1
do = [{ say = "Is anybody out there?", speaker = "Halcyon's purser" }]
[[triggers]]
when = "turn"
turn = 2
warning = "The star is about to flare."
do = [{ damage = 3, bands = "1-4" }]
"""
TERMS = """
title = "Terms"
[[triggers]]
when = "fired_on"
ship = "red"
do = [
  { say = "Shall we both go home?" },
  { ask = "They offer a truce.", ship = "blue", options = [
    { label = "Accept", do = [{ say = "Good night." }, { end = "truce", result = "draw" }] },
    { label = "Refuse", do = [{ speech_dice = 2, ship = "blue" }] },
    { label = "Bluff", roll = { station = "comms", successes = 2 }, do = [
      { surrender = true, ship = "red" },
    ], fail = [{ damage = 2, ship = "blue" }] },
  ] },
]
"""
SPINES = """
[class]
triggers = [{ name = "Spines", when = "hit", do = [{ damage = 1, ship = "other" }] }]
"""
ASKING = """
[[triggers]]
name = "The mine"
when = "turn"
turn = 1
asks_gm = true
do = [{ damage = 2, ship = "blue" }]
"""


def game_with(text, desk=False, **ships):
    return Game.new(twist(text, **ships), 1, {"blue": "human"}, desk=desk)


def rescue(kind="movement"):
    return go(game_with(RESCUE), "blue", kind)


def terms():
    """Blue has fired, and must now answer red's terms."""
    game = go(game_with(TERMS), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", 0, "hull"))
    return go(game, "blue", "choice")


def blind_hunt():
    return go(game_with("rules = { blind_fire = true }", red="cloaked = true"), "blue", "action")


def spiny_enemy():
    return go(game_with("", red=SPINES), "blue", "action")


def asking_the_gm():
    game = game_with(ASKING, desk=True)
    game.answer(Begin())
    return game
