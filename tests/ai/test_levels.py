"""Every level, in whole battles of several ships and sides."""

from random import Random

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import ai_order, play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.orders import Spool, Surrender, Trade
from bridge.battle.rules import engine
from bridge.battle.specs import Clue, HouseRules, Intruder, Objective, Scenario
from bridge.content.library import files, load_crew, load_ship
from bridge.core.terms import AI_LEVELS, BANDS, FACINGS, SYSTEMS
from tests.helpers.table import FREIGHTER, STARBASE, Table, blue, red, scenario, ship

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


def test_every_level_that_can_be_named_exists():
    assert set(LEVELS) == set(AI_LEVELS)


@pytest.mark.parametrize(
    ("level", "seed"),
    [(level, seed) for level in LEVELS for seed in range(8 if level == "admiral" else 24)],
)
def test_every_answer_is_legal_and_thinking_changes_nothing(level, seed):
    def checked(decision, stream):
        before = decision.battle.copy()
        order = LEVELS[level](decision, stream)
        assert decision.battle == before
        assert decision.why_not(order) is None
        return order

    battle, _ = engine.start(melee(seed))
    assert list(play_out(battle, seed, lambda _: checked))
    assert battle.outcome is not None


def test_random_gives_any_order_but_surrender_and_withdrawal():
    for kind, barred in (("movement", Spool), ("action", Surrender)):
        decision = Table().go("blue", kind).prompt
        legal = set(decision.legal())
        given = {ai_order(LEVELS["random"], decision, seed) for seed in range(20 * len(legal))}
        assert {type(order) for order in legal - given} == {barred}


def test_a_level_is_shown_no_sealed_trade_and_no_hidden_ship():
    t = Table(blue(), red(), ship("lurker", "blue", hidden=True)).do(Trade, "captain", 4)
    seen = ai_order(lambda decision, _: decision.battle, t.prompt, 0)
    assert list(seen.ships) == ["blue", "red"]
    assert seen.ships["blue"].trade.dice == 0


@pytest.mark.parametrize(
    ("weaker", "stronger", "fights", "least"),
    [("random", "commander", 30, 26), ("random", "cadet", 30, 22), ("cadet", "commander", 80, 46)],
)
def test_a_higher_level_beats_a_lower(weaker, stronger, fights, least):
    levels, wins = {"blue": LEVELS[weaker], "red": LEVELS[stronger]}, 0
    for seed in range(fights):
        battle, _ = engine.start(scenario())
        list(play_out(battle, seed, levels.__getitem__))
        wins += battle.outcome.winners == ("red",)
    assert wins >= least
