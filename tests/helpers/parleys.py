"""Small episodes for tests, and parleys with scripted dice."""

from bridge.content import library
from bridge.core.dice import Dice, Throw
from bridge.game import flow
from bridge.game.game import Game
from bridge.scenes.parley.orders import Open, StepForward
from tests.helpers.files import write

HEAD = """
title = "A Test"
[ship]
name = "Resolute"
class = "cruiser"
crew = "crew.toml"
"""
CREW = """
name = "Testers"
values = ["Duty"]
[[officers]]
name = "Ada"
station = "captain"
attributes = { presence = 4, intelligence = 1, manipulation = 5, wits = 3 }
skills = { combat = 2, engineering = 1, helm_control = 3, science = 0, medicine = 5 }
aspects = [{ text = "Stubborn" }, { text = "Well read" }]
[officers.parley]
statements = { duty = "I never run." }
specialties = { operations = "Docking" }
assets = [{ name = "Warrant", die = "d10" }]
"""
PERSON = """
traits = { duty = "d8", bravado = 8, security = "d6", science = "d12" }
complications = [{ name = "In debt", die = "d8" }]
"""
THREAT = 'threat = [{ name = "Wind", die = 10 }, { name = "Hail", die = 6 }]'
END = """
[[scenes]]
id = "end"
kind = "ending"
title = "The End"
"""


def parley(key="talk", then='"end"', keys="", them=PERSON):
    return f"""
[[scenes]]
id = "{key}"
kind = "parley"
title = "Talks"
text = "They meet."
intent = "Pass"
next = {then}
{keys}
[scenes.opposition]
name = "Vex"
intent = "Bar the way"
{them}
"""


def scene(key, kind, then, keys=""):
    return f'\n[[scenes]]\nid = "{key}"\nkind = "{kind}"\ntitle = "{key}"\nnext = {then}\n{keys}\n'


def write_episode(home, *scenes):
    """Write an episode of these scenes, and its crew. Returns its path."""
    write(home, CREW, "crew.toml")
    return write(home, HEAD + "".join(scenes or [parley()]) + END, "episode.toml")


def episode(home, *scenes, desk=False, opposition="human"):
    loaded = library.load_episode(write_episode(home, *scenes))
    return Game.new(loaded, 1, {"opposition": opposition}, desk=desk)


def throw(game, order, *faces):
    """Returns the sizes of the dice that the order called for."""
    game.answer(order)
    sizes = [pool.sides for pool in game.prompt.pools]
    game.answer(Dice(tuple(Throw((face,)) for face in faces)))
    return sizes


def opened(game, theirs=(4, 4), ours=(3, 3)):
    """Vex defends with d8 and d8, and Ada attacks with d8 and d10."""
    game.answer(StepForward("captain"))
    throw(game, Open("duty", "bravado"), *theirs)
    throw(game, Open("duty", "bravado"), *ours)
    return game


def captain(game):
    """Return the captain's state as the scene would leave it."""
    return flow.party_now(game.played).members["captain"]


def complications(game):
    """List the captain's Complications, as names and sides."""
    return [(each.name, each.sides) for each in captain(game).complications]
