"""The three example files of the format, and ways to load a changed one."""

from pathlib import Path

import pytest
from attrs import evolve

from bridge.battle.specs import ShipClass
from bridge.content.library import load_any
from bridge.core.errors import ContentError

ROOT = Path(__file__).parents[2]

SHIP = """\
# ships/cruiser.toml
name = "Meridian-class cruiser"
initiative = 0
structure = 14

[shields]
fore = 4
aft = 4

[[weapons]]
name = "Beam bank"
kind = "beam"
arc = "fore"
range = [3, 4]       # ideal range; 3 and "3-4" are accepted too
bonus = 5

[[weapons]]
name = "Torpedo tubes"
kind = "missile"
arc = "fore"
range = [4, 6]
damage = 4
salvos = 4
"""

SCENARIO = """\
# scenarios/duel.toml
title = "Border Duel"
briefing = "Two cruisers, one disputed beacon."

[[ships]]
name = "Resolute"
class = "cruiser"    # an id, or a path relative to this file
side = "blue"
band = 3             # 1-8
facing = "right"
control = "human"    # default: commander
crew = "regular"     # the default; an id or a path

[[ships]]
name = "Harrow"
class = "cruiser"
side = "red"
band = 7
facing = "left"
"""

CREW = """\
# ships/crews/resolute.toml: whatever is left out is as in the stock crew named by `base`
name = "Crew of the Resolute"
base = "regular"
values = ["Curiosity", "Compassion", "Duty"]

[[officers]]
name = "Lt. Okafor"
station = "tactical"
attributes = { intelligence = 4 }
skills = { tactics = 3, athletics = 1 }
aspects = [{ text = "Never wastes a shot", helps = ["attack"], hinders = ["speech"] }]
"""


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def extra_ship(name, side="red", more=""):
    keys = f'name = "{name}"\nclass = "cruiser"\nside = "{side}"\nband = 5\nfacing = "left"'
    return f"\n[[ships]]\n{keys}\n{more}\n"


def write(folder, content, name="typed.toml"):
    file = folder / name
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def load(folder, content):
    return load_any(write(folder, content))


def problems(folder, content):
    """What is wrong with a file. Each problem must start with the file's name, which is cut off."""
    with pytest.raises(ContentError) as caught:
        load(folder, content)
    label = f"{folder / 'typed.toml'}: "
    assert all(problem.startswith(label) for problem in caught.value.problems)
    return [problem.removeprefix(label) for problem in caught.value.problems]


def written_out(spec):
    """A class is its writer's own, so its systems do not wait for the house rule."""
    return evolve(spec, optional=False, idle=False) if isinstance(spec, ShipClass) else spec
