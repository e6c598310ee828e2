"""Random scenarios and legal orders, and the check that a battle's figures are in range."""

from attrs import evolve

from bridge.battle import orders
from bridge.battle.orders import Boost, EndPhase, RollOrder, Surrender
from bridge.battle.scenario import Clue, Intruder, Objective
from bridge.battle.specs import Aspect
from bridge.core.terms import HELPED_ROLLS, HINDERED_ROLLS, NATURE_DEEDS, STATIONS
from tests.helpers.table import CUTTER, FREIGHTER, STARBASE, crew, scenario, ship

SIDES = ("blue", "red", "green", "gold")
HOUSE_RULES = {
    "action_limit": (1, 4),
    "action_order": ("high_first",),
    "forced_move_cost": (2,),
    "forced_moves": ("beaten",),
    "range_penalty": (0, 4),
    "weapon_fires_once": (True,),
    "paid_speeches": (True,),
    "recharge_limit": (0, 2),
    "repair_rolls": (0, 1),
    "escape_successes": (1, 4),
    "scatter_at": (0, 1, 3),
    "crowded_fire": (0, 6),
    "courage": (0, 1, 8),
}


def some(rng, options, chance):
    return [option for option in options if rng.random() < chance]


def any_crew(rng):
    def officer():
        aspect = Aspect("Odd", *(tuple(some(rng, k, 0.5)) for k in (HELPED_ROLLS, HINDERED_ROLLS)))
        nature = rng.choice([*NATURE_DEEDS, "Dreamer"])
        return {"aspects": [aspect], "nature": nature, "engineering": rng.randint(0, 3)}

    values = rng.sample(["Curiosity", "Compassion", "Duty", "Ambition", "Poetry"], 3)
    return crew(rng.randint(0, 5), values, **{station: officer() for station in STATIONS})


def any_ship(rng, name, side, sides):
    spec = rng.choice([CUTTER, CUTTER, CUTTER, STARBASE, FREIGHTER])
    strangers = [other for other in sides if other != side]
    intruders = [
        Intruder("Thug", rng.choice(strangers), rng.randint(0, 14), 1, 3, arrives=rng.randint(1, 2))
        for _ in range(rng.choice([0, 0, 1, 4]))
    ]
    hurt = some(rng, STATIONS, rng.choice([0, 1]))
    return ship(
        name,
        side,
        rng.randint(1, 8),
        rng.choice(["left", "right"]),
        evolve(spec, initiative=rng.randint(-4, 2)),
        any_crew(rng),
        fore=rng.randint(0, 4),
        aft=rng.randint(0, 3),
        structure=rng.randint(1, 12),
        conditions=tuple(some(rng, spec.systems, 0.1)),
        health={station: rng.randint(station == "helm", 1) for station in hurt},
        minor=rng.random() < 0.2,
        morale=rng.choice([None, 1, 3]),
        hidden=rng.random() < 0.1,
        arrives=rng.randint(1, 3) if rng.random() < 0.15 else None,
        intruders=tuple(intruders),
    )


def any_scenario(rng):
    count = rng.randint(2, 6)
    sides = SIDES[: rng.randint(2, min(4, count))]
    ships = [any_ship(rng, f"Ship{n}", sides[n % len(sides)], sides) for n in range(count)]
    names = [setup.name for setup in ships]
    objectives = [
        Objective(rng.choice(sides), kind, tuple(some(rng, names, 0.25)), rng.randint(2, 4))
        for kind in some(rng, ["defeat", "disable", "escape", "survive", "protect"], 0.12)
    ]
    return scenario(
        *ships,
        rules={name: rng.choice(HOUSE_RULES[name]) for name in some(rng, HOUSE_RULES, 0.2)},
        turn_limit=rng.randint(2, 5),
        allies=(sides[1:3],) if len(sides) > 2 and rng.random() < 0.5 else (),
        objectives=tuple(objectives),
        clues=tuple(Clue("Secret", name) for name in some(rng, names, 0.4)),
    )


def any_boost(rng):
    return Boost(
        speech=rng.choice([0, 0, 1, 3]),
        insight=rng.random() < 0.3,
        aspect=rng.choice([None, None, 0]),
        hindrance=rng.choice([None, None, 0]),
        officer=rng.choice(["", "", "", "helm"]),
    )


def any_legal_order(rng, decision):
    """The kind is drawn first, or the many ways to fire would crowd out the rest."""
    kinds = {}
    for order in decision.legal():
        kinds.setdefault(type(order), []).append(order)
    assert kinds, "there is always a legal answer"
    weights = [{Surrender: 0.02, EndPhase: 0.7, orders.Fire: 4}.get(kind, 1) for kind in kinds]
    order = rng.choice(rng.choices(list(kinds.values()), weights)[0])
    if isinstance(order, RollOrder):
        boosted = evolve(order, boost=any_boost(rng))
        return order if decision.why_not(boosted) else boosted
    return order


def check_boxes(battle, has_effects=False):
    rules = battle.rules
    for each in battle.ships.values():
        assert 1 <= each.band <= 8
        assert all(0 <= each.boxes[track] <= most for track, most in each.spec.boxes.items())
        assert (each.structure == 0) == (each.status in ("destroyed", "disabled"))
        assert all(0 <= n <= w.salvos for n, w in zip(each.salvos, each.spec.weapons, strict=True))
        assert set(each.conditions) <= set(each.spec.systems)
        assert all(0 <= made < rules.escape_successes for made in each.conditions.values())
        assert each.maneuvers >= 0
        assert each.morale is None or each.morale >= each.active
        # An effect that gave a ship more may have ended since.
        assert each.tally.ship_actions <= rules.action_limit or has_effects
        assert each.tally.repair_rolls <= rules.repair_rolls
        assert len(set(each.tally.acted)) == len(each.tally.acted) <= 3
        assert len(set(each.tally.inspired)) == len(each.tally.inspired)
        assert all(intruder.health >= 0 for intruder in each.intruders)
        for station, officer in each.officers.items():
            assert 0 <= officer.health <= each.crew.sheets[station].health
            assert 0 <= officer.courage <= (0 if each.minor else rules.courage)
