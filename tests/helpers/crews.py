"""Crews that are not six officers at six stations."""

import random

from bridge.content.library import crew_from_text
from bridge.core.terms import STATIONS

FOUR = """
name = "The Petrel's people"
stock_officers = false

[[officers]]
name = "Capt. Ibarra"
station = ["captain", "comms"]
values = ["Duty", "Never leave a hand behind"]

[[officers]]
name = "Grak"
station = ["helm", "tactical"]
nature = "Survivor"
attributes = { intelligence = 3, wits = 3, stamina = 3 }
skills = { science = 2 }
other_skills = { Firearms = 2, "Animal Ken" = 1 }
specialties = { science = "Xenobiology", Firearms = ["Pistols"] }
aspects = [{ text = "Raised by machines", helps = ["other", "attack"] }]

[[officers]]
name = "Tolliver"
station = "engineering"

[[officers]]
name = "Dr. Wen"
role = "doctor"
attributes = { intelligence = 4 }
skills = { medicine = 4, science = 3 }
"""


def four():
    """Nobody has science, so it falls to the doctor."""
    return crew_from_text(FOUR, "four.toml")


def any_crew(seed):
    chance = random.Random(seed)
    posts = [[] for _ in range(chance.choice([1, 2, 3, 4, 5, 7, 8]))]
    for station in chance.sample(STATIONS, chance.randint(0, 6)):
        chance.choice(posts).append(station)
    entries = (
        f'[[officers]]\nname = "Hand {n}"\nstation = {own}\nskills = {{ engineering = {n % 3} }}\n'
        for n, own in enumerate(posts)
    )
    return crew_from_text("stock_officers = false\n" + "".join(entries), "any.toml")
