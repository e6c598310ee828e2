"""What must hold in any battle: varied ones are played with random legal answers."""

from random import Random

import pytest
from attrs import evolve

from bridge.battle import orders
from bridge.battle.events import BattleEnded, PhaseBegan, TurnBegan
from bridge.battle.orders import EndPhase, RollOrder
from bridge.battle.rules import engine, secrets
from bridge.core.dice import Dice, Throw
from bridge.core.errors import Refused
from bridge.core.prompts import Over, Roll
from bridge.core.records import EVERYONE
from bridge.core.seeded import seeded_throw
from bridge.core.terms import STATIONS
from tests.helpers.effects import with_effects
from tests.helpers.games import told
from tests.helpers.random_battles import any_boost, any_legal_order, any_scenario, check_boxes
from tests.helpers.table import CUTTER

BATTLES = 120
MOST_ANSWERS = 5000


def any_order(rng, battle, actor):
    """Seldom legal: each field is drawn from right and wrong values alike."""
    officer, patient = rng.choices([*STATIONS, "", "cook"], k=2)
    target = rng.choice([*battle.ships, "nobody"])
    system = rng.choice([*CUTTER.systems, "fore", "structure", "weapon0", "weapon", ""])
    number = rng.choice([-1, 0, 1, 2, 7, 200])
    kind, *fields = rng.choice(
        [
            (orders.Trade, number),
            (orders.Move, target, number),
            (orders.Turn, target),
            (orders.Spool,),
            (orders.Fire, target, number, system),
            (orders.Repair, system, number > 0),
            (orders.Escape, system),
            (orders.Scan, target),
            (orders.Hail, target, rng.choice(["rattle", "surrender", ""])),
            (orders.Hail, target, rng.choice(["cut_in", "taunt"]), rng.choice([None, number])),
            (orders.Power, rng.choice(["weapons", "fore", system]), number > 0),
            (orders.Jam, target),
            (orders.Predict, target),
            (orders.Coordinate, target),
            (
                orders.Signal,
                target,
                rng.choice(["attack", "cautious", ""]),
                rng.choice([target, ""]),
            ),
            (orders.Use, "system1", rng.choice([target, ""]), number, patient, system),
            (orders.Mend, system),
            (orders.Remedy, system),
            (orders.Fight, number),
            (orders.Treat, patient),
            (orders.Improvise, system, number),
            (orders.Speak, rng.choice([None, "", "Hold the line"]), number),
            (orders.Recharge, system, number),
            (orders.StandUp,),
            (orders.LuckyBreak,),
            (orders.Claim, rng.choice(["value", "nature", ""])),
            (orders.Defend, number > 0),
            (orders.Assault, number),
            (orders.Sabotage, number, system),
        ]
    )
    order = kind(rng.choice([actor, actor, actor, target]), officer, *fields)
    if isinstance(order, RollOrder) and rng.random() < 0.5:
        return evolve(order, boost=any_boost(rng))
    return order


def check_refusal(battle, answer):
    before = battle.copy()
    with pytest.raises(Refused):
        engine.apply(battle, answer)
    assert battle == before


def check_view(battle, viewer, answer):
    seen = secrets.view(battle, viewer)
    told = repr(evolve(seen, ships={key: evolve(s, crew=None) for key, s in seen.ships.items()}))
    assert "Secret" not in told
    assert not [s for s in battle.ships.values() if s.status == "hidden" and s.id in told]
    if not any(s.last_seen and s.side != viewer for s in battle.ships.values()) or viewer:
        engine.apply(seen, answer)
    check_boxes(seen, has_effects=True)


@pytest.mark.parametrize("effects", [False, True], ids=["by the book", "with effects"])
@pytest.mark.parametrize("seed", range(BATTLES))
@pytest.mark.sampled(5)
def test_a_random_battle(seed, effects):
    rng = Random(seed)
    setting = with_effects(rng, any_scenario(rng)) if effects else any_scenario(rng)
    battle, log = engine.start(setting)
    moored = {s.id: (s.band, s.facing) for s in battle.ships.values() if s.spec.immobile}
    rolls = []
    for _ in range(MOST_ANSWERS):
        prompt = engine.prompt(battle)
        if isinstance(prompt, Over):
            break
        if isinstance(prompt, Roll):
            rolls += [pool.key for pool in prompt.pools]
            answer = Dice(tuple(seeded_throw(seed, pool) for pool in prompt.pools))
            check_refusal(battle, Dice((*answer.throws[:-1], Throw((99,)))))
        else:
            answer = any_order(rng, battle, prompt.actor)
            early = (
                each for each in engine.other_open_decisions(battle) if each.actor == answer.ship
            )
            if next(early, prompt).why_not(answer):
                check_refusal(battle, answer)
                answer = any_legal_order(rng, prompt)
        if rng.random() < 0.05:
            check_view(battle, getattr(prompt, "side", EVERYONE), answer)
        log += engine.apply(battle, answer)
        check_boxes(battle, has_effects=effects)

    assert [event for event in log if isinstance(event, BattleEnded)] == [log[-1]]
    assert all(line.text for line in told(log))
    assert battle.turn <= setting.turn_limit
    won = battle.outcome.winners
    assert not any(battle.opposed(side, other) for side in won for other in won)
    check_refusal(battle, EndPhase(next(iter(battle.ships)), "captain"))
    assert len(set(rolls)) == len(rolls), "two rolls would get the same seeded dice"
    assert all((battle.ships[k].band, battle.ships[k].facing) == at for k, at in moored.items())
    phases = set()
    for event in log:
        if isinstance(event, TurnBegan):
            phases.clear()
        elif isinstance(event, PhaseBegan):
            assert event not in phases, "nobody acts twice"
            phases.add(event)
