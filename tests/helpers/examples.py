"""Longer content files: one with every key, one typed untidily, and those of the manual."""

import re

from tests.helpers.files import ROOT, extra_ship

EVERY_KEY = """\
title = "Everything"
briefing = "Two\\nlines"
turn_limit = 9
allies = [["blue", "green"]]
rules = { recharge_limit = 0, weapon_fires_once = true, action_order = "high_first" }
objectives = [{ side = "blue", kind = "survive", turn = 4, ships = ["Mule"] }]
clues = [{ text = "A wake" }, { text = "There!", reveals = "Ghost" }]

[[ships]]
name = "Mule"
side = "blue"
band = 1
facing = "right"
minor = true
morale = 2
crew = { name = "Hands", base = "green", description = "Few.", values = ["Poetry"] }
intruders = [{ name = "Rat", side = "red", pool = 0, defence = 0, health = 2, arrives = 2 }]

[ships.class]
name = "Barge"
description = "Slow."
immobile = true
silhouette = " \\n  __\\n[__]>"
structure = 6
shields = { fore = 2, aft = 0 }
weapons = [{ name = "Rocks", kind = "missile", arc = "aft", range = 0, damage = 1, salvos = 3 }]

[ships.wear]
fore = 0
salvos = { weapon1 = 0 }
conditions = ["warp"]
health = { helm = 0 }
courage = { captain = 0 }
"""
EVERY_KEY += extra_ship("Ghost", "red", "hidden = true\narrives = 3") + extra_ship("Pal", "green")


TYPED = """\
# The Sloop, by Ana

Structure = "+12"   # patched twice
NAME = 'Sloop'
threat = 3
silhouette = '''
[#]>
###'''

# The big gun
[[Weapons]]
Name = "Long nine"  # her pride
kind = "Beam"
arc = "forward"
range = "3-4"
bonus = 5

[Shields]   # weak astern
Forward = 4
rear    = 2   # mind this

# The little one
[[weapons]]
name = "Swivel"
kind = "beam"
arc = "rear"
range = 1
bonus = 3

# the end
"""


PAGE = (ROOT / "docs/content.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))
