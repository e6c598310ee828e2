"""The odds that are shown, against icepool's dice put through the rules themselves."""

from random import Random

import pytest
from attrs import evolve

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.registry import ORDERS
from bridge.core.dice import Dice, Throw
from bridge.core.prompts import Over, Roll
from bridge.core.seeded import seeded_throw
from tests.helpers.effects import with_effects
from tests.helpers.icepool_dice import successes
from tests.helpers.random_battles import any_legal_order
from tests.helpers.table import scenario

# Results rarer than this are left out, which the tolerance allows for.
RARE = 1e-7


def first(log, kind):
    return next((event for event in log if isinstance(event, kind)), None)


def measured(log, order):
    """What each figure comes to when the dice have fallen."""
    if isinstance(order, o.Fire):
        hit = first(log, e.Hit)
        damage, through = (hit.damage, hit.through) if hit else (0, 0)
        killed = bool(hit) and not hit.structure
        spared = first(log, e.Spared) is not None
        found = {"damage": damage, "through": through > 0, "kill": killed}
        if killed:
            return found
        inflicted = first(log, e.ConditionBegan) is not None and not spared
        return found | {"Condition": inflicted, "Rocked": first(log, e.Rocked) is not None}
    if isinstance(order, o.Power):
        began = first(log, e.MarkBegan)
        amount = began.mark.effects[0].amount if began else 0
        risk = first(log, e.ConditionBegan) is not None
        return {"extra dice": amount, "extra Maneuvers": amount, "soaked": amount, "risk": risk}
    if isinstance(order, o.Hail):
        taken = first(log, e.Hailed).effect
        return {"works": taken > 0, "dice off": taken, "Speech dice": taken}
    if isinstance(order, o.Scan):
        dice, found = first(log, e.Scanned).dice, first(log, e.Sighted) is not None
        return {"works": dice > 0, "extra dice": dice, "to find it": found}
    if isinstance(order, o.Mend):
        return {"works": not first(log, e.Mended).needed}
    return {"works": first(log, e.Attempted | e.SystemUsed).worked}


def check(battle, order):
    given = battle.copy()
    engine.apply(given, order)
    own, *against = (successes(pool.size) for pool in engine.prompt(given).pools)
    die = (own - against[0]).clip(0) if against else own
    shown = ORDERS[type(order)].odds(
        battle, battle.ships[order.ship], order, engine.pool_size(battle, order)
    )
    shown = {figure.name: figure.value for figure in shown}
    totals, unknown = dict.fromkeys(shown, 0.0), set()
    for net in die.outcomes():
        if (chance := float(die.probability(net))) > RARE:
            throws = (Throw(successes=net), *(Throw(successes=0) for _ in against))
            came = measured(engine.apply(given.copy(), Dice(throws)), order)
            # A ship that is finished takes no Condition and makes no check; the odds count them.
            unknown |= shown.keys() - came.keys()
            totals = {name: total + chance * came.get(name, 0) for name, total in totals.items()}
    known = {name: total for name, total in totals.items() if name not in unknown}
    assert {name: shown[name] for name in known} == pytest.approx(known, abs=1e-5), order
    return set(known)


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_shown_equal_icepools(seed):
    rng = Random(seed)
    setting = with_effects(rng, scenario(turn_limit=3))
    # Stout ships, on which no likely shot is a kill, alternate with frail ones.
    stout = (evolve(s, ship_class=evolve(s.ship_class, structure=60)) for s in setting.ships)
    battle, _ = engine.start(evolve(setting, ships=tuple(stout)) if seed % 3 else setting)
    checked = set()
    while not isinstance(prompt := engine.prompt(battle), Over):
        if isinstance(prompt, Roll):
            engine.apply(battle, Dice(tuple(seeded_throw(seed, pool) for pool in prompt.pools)))
            continue
        order = any_legal_order(rng, prompt)
        if isinstance(
            order, o.Fire | o.Power | o.Hail | o.Scan | o.Jam | o.Predict | o.Use | o.Mend
        ):
            checked |= check(battle, order)
        engine.apply(battle, order)
    assert checked
