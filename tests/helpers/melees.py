"""Seeded battles of several bundled ships and sides, for the AI's tests."""

from random import Random

from attrs import evolve

from bridge.battle.scenario import Clue, Intruder, Objective, Scenario
from bridge.battle.specs import HouseRules
from bridge.content.library import files, load_crew, load_ship
from bridge.core.terms import BANDS, FACINGS, SYSTEMS
from tests.helpers.table import FREIGHTER, STARBASE, ship

SPECS = [*map(load_ship, files("ship")), FREIGHTER, STARBASE]
CREWS = [*map(load_crew, files("crew"))]
SIDES = ("blue", "red", "green")
HOUSE_RULES = {
    "action_limit": (1, 3),
    "action_order": ("high_first",),
    "forced_move_cost": (2,),
    "forced_moves": ("beaten",),
    "range_penalty": (0, 3),
    "weapon_fires_once": (True,),
    "paid_speeches": (True,),
    "recharge_limit": (0, 2),
    "repair_rolls": (0, 1),
    "escape_successes": (1, 3),
    "scatter_at": (0,),
    "courage": (0, 1),
}


def melee(seed):
    """Two to five ships on up to three sides, with some of everything that a scenario can hold."""
    rng = Random(seed)

    def sometimes(value, otherwise):
        return value if rng.random() < 0.25 else otherwise

    def entry(number):
        boarder = Intruder("Boarder", SIDES[(number + 1) % 3], 7, 1, 4)
        return ship(
            f"ship {number}",
            SIDES[number % 3],
            rng.randint(1, BANDS),
            rng.choice(FACINGS),
            rng.choice(SPECS),
            rng.choice(CREWS),
            minor=sometimes(True, False),
            morale=sometimes(2, None),
            conditions=sometimes((rng.choice(SYSTEMS),), ()),
            health=sometimes({"captain": 0, "helm": 1, "tactical": 1}, {}),
            intruders=sometimes((boarder, evolve(boarder, goal="sabotage")), ()),
            **({"hidden": True} if number == 3 else {"arrives": 2} if number == 4 else {}),
        )

    ships = tuple(map(entry, range(rng.randint(2, 5))))
    rules = {name: rng.choice(values) for name, values in HOUSE_RULES.items() if sometimes(1, 0)}
    goal = Objective("blue", rng.choice(["escape", "disable", "defeat", "survive"]), turn=4)
    return Scenario(
        "Melee",
        ships,
        rules=HouseRules(**rules),
        turn_limit=6,
        allies=sometimes((("blue", "green"),), ()),
        objectives=sometimes((goal,), ()),
        clues=(Clue("A wake", "ship 3"),) if len(ships) > 3 else (),
    )
