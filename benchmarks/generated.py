"""Scenarios made up from a seed, of all that a scenario can hold, for fitting and for testing."""

from functools import cache
from math import sqrt
from random import Random

from attrs import evolve

from bridge.battle.effects import Terrain
from bridge.battle.scenario import Intruder, Objective, Scenario, ShipSetup, Wear
from bridge.battle.specs import Crew, HouseRules, ShipClass
from bridge.content import library
from bridge.content.effects import bundled_marks, bundled_terrain
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.terms import BANDS, STATIONS, SYSTEMS
from bridge.tour import builds, encounters, refits, transitions
from bridge.tour.chart import LEGS

from .generated_twists import with_twists

PLAYERS, ENEMY, THIRD = "blue", "red", "gold"
_HOUSE_RULES: dict[str, tuple[object, ...]] = {
    "action_limit": (1, 3),
    "action_order": ("high_first",),
    "forced_move_cost": (2,),
    "forced_moves": ("beaten",),
    "range_penalty": (1, 3),
    "weapon_fires_once": (True,),
    "recharge_limit": (0, 2, 3),
    "repair_rolls": (1, 2),
    "escape_successes": (1, 3, 5),
    "scatter_at": (0, 3),
    "crowded_fire": (0, 5, 7),
    "courage": (1, 3),
}
# Each task, how often it is set, and the span of the enemy's strength to the players' that suits.
_TASKS = {
    "fight": (8, 0.75, 1.35),
    "survive": (3, 1.1, 2.4),
    "escape": (2, 1.0, 2.2),
    "chase": (2, 0.4, 1.0),
    "protect": (2, 0.6, 1.1),
    "disable": (1, 0.6, 1.2),
    "behead": (1, 0.9, 1.5),
}
_FLEETS = {(1, 1): 20, (1, 2): 10, (2, 1): 4, (2, 2): 5, (1, 3): 2, (2, 3): 1, (3, 3): 1}


@cache
def classes() -> list[ShipClass]:
    return [library.load_ship(key) for key in library.bundled("ship")]


@cache
def crews() -> list[Crew]:
    return [library.load_crew(key) for key in library.bundled("crew")]


@cache
def bundled() -> dict[str, Scenario]:
    return {key: library.load_scenario(key) for key in library.bundled("scenario")}


def _refitted(rng: Random, spec: ShipClass) -> ShipClass:
    """A class as a user might change it."""
    arms = [evolve(w, bonus=w.bonus + rng.randint(-1, 1)) if w.bonus else w for w in spec.weapons]
    return evolve(
        spec,
        structure=max(4, round(spec.structure * rng.uniform(0.7, 1.4))),
        fore=max(0, spec.fore + rng.randint(-2, 2)),
        aft=max(0, spec.aft + rng.randint(-2, 2)),
        weapons=tuple(arms),
    )


def _intruder(rng: Random, side: str) -> Intruder:
    foe = Intruder("Boarder", side, rng.randint(4, 7), 1, rng.randint(2, 5))
    foe = evolve(foe, arrives=rng.choice((1, 1, 2, 3)), target=rng.choice(STATIONS))
    return foe if rng.random() < 0.6 else evolve(foe, goal="sabotage", target=rng.choice(SYSTEMS))


def _ship(rng: Random, side: str, number: int) -> ShipSetup:
    def sometimes(chance: float) -> bool:
        return rng.random() < chance

    spec, theirs = rng.choice(classes()), side != PLAYERS
    spec = _refitted(rng, spec) if sometimes(0.25) else spec
    band = rng.randint(1, 4)
    ship = ShipSetup(
        f"{side.title()} {number + 1}",
        spec,
        rng.choice(crews()),
        side,
        BANDS + 1 - band if theirs else band,
        "left" if theirs != sometimes(0.1) else "right",
        "commander" if theirs or number else "human",
        minor=bool(theirs or number) and sometimes(0.4),
    )
    if theirs:
        ship = evolve(
            ship, stance=rng.choice(("balanced",) * 5 + ("aggressive",) * 4 + ("cautious",))
        )
        ship = evolve(ship, morale=rng.randint(2, 5)) if sometimes(0.12) else ship
    if number and sometimes(0.3):
        ship = evolve(ship, arrives=rng.randint(2, 4))
    if sometimes(0.06):
        foes = [_intruder(rng, PLAYERS if theirs else ENEMY) for _ in range(rng.randint(1, 3))]
        ship = evolve(ship, intruders=tuple(foes))
    if sometimes(0.15):
        boxes = {"structure": rng.randint(spec.structure // 2, spec.structure)}
        out = tuple(rng.sample(spec.systems, rng.randint(0, 2)))
        ship = evolve(ship, wear=Wear(boxes, conditions=out))
    if sometimes(0.04):
        ship = evolve(ship, marks=(rng.choice([*bundled_marks().values()]),))
    return ship


def _strength(ships: list[ShipSetup]) -> float:
    """Return some ships' rough strength, enough to pass over fights whose end is certain."""

    def of(ship: ShipSetup) -> float:
        spec = ship.ship_class
        intact = ship.wear.boxes.get("structure", spec.structure) / spec.structure
        skill = 0.7 + 0.1 * ship.crew.sheets["tactical"].dots["tactics"]
        away = 0.8 ** ((ship.arrives or 1) - 1)
        return (spec.threat or 0) * sqrt(intact) * skill * away * (0.6 if ship.minor else 1)

    return sum(map(of, ships))


def _objectives(rng: Random, task: str, ours: str, friend: str, theirs: str) -> list[Objective]:
    return {
        "fight": [],
        "survive": [Objective(PLAYERS, "survive", rng.choice(((), (ours,))), rng.randint(3, 6))],
        "escape": [Objective(PLAYERS, "escape", (friend,))],
        "chase": [
            Objective(PLAYERS, rng.choice(("defeat", "disable")), (theirs,)),
            Objective(ENEMY, "escape", (theirs,)),
        ],
        "protect": [Objective(PLAYERS, "defeat"), Objective(PLAYERS, "protect", (friend,))],
        "disable": [Objective(PLAYERS, "disable", (theirs,))],
        "behead": [Objective(PLAYERS, "defeat", (theirs,))],
    }[task]


def _terrain(rng: Random) -> Terrain:
    piece, first = rng.choice([*bundled_terrain().values()]), rng.randint(1, BANDS)
    wide = 0 if "pull" in piece.by_kind else rng.randint(0, 3)
    return evolve(piece, first=first, last=min(BANDS, first + wide))


def _rules(rng: Random) -> HouseRules:
    rules = HouseRules(systems=rng.random() < 0.25, full_bridge=rng.random() < 0.15)
    changed = {name: rng.choice(v) for name, v in _HOUSE_RULES.items() if rng.random() < 0.03}
    return evolve(rules, **changed)  # type: ignore[arg-type]


def generated(seed: int) -> Scenario:
    """Make up a scenario from a seed. Three in four have triggers, tasks or objects."""
    scenario, rng = _without_twists(seed), Random(f"twists/{seed}")
    return with_twists(scenario, rng) if rng.random() < 0.75 else scenario


def _without_twists(seed: int) -> Scenario:
    """Make up a scenario with sides of a strength that suits its objectives."""
    rng = Random(f"scenario/{seed}")
    [task] = rng.choices([*_TASKS], [often for often, _, _ in _TASKS.values()])
    _, least, most = _TASKS[task]
    while True:
        [sizes] = rng.choices([*_FLEETS], [*_FLEETS.values()])
        ours, theirs = [
            [_ship(rng, side, number) for number in range(size)]
            for side, size in zip((PLAYERS, ENEMY), sizes, strict=True)
        ]
        runner = {"escape": ours[-1], "chase": theirs[0]}.get(task)
        able = not (runner and runner.ship_class.immobile) and ours[0].ship_class.weapons
        if able and least <= _strength(theirs) / _strength(ours) <= most:
            break
    third = [_ship(rng, THIRD, 0)] if task == "fight" and rng.random() < 0.06 else []
    pieces = rng.choices((0, 1, 2), (15, 4, 1))[0]
    return Scenario(
        f"Generated {seed}: {task}",
        (*ours, *theirs, *third),
        rules=_rules(rng),
        turn_limit=rng.randint(4, 8) if task == "fight" and rng.random() < 0.05 else 20,
        objectives=tuple(_objectives(rng, task, ours[0].name, ours[-1].name, theirs[0].name)),
        terrain=tuple(_terrain(rng) for _ in range(pieces)),
    )


def varied(scenario: Scenario, seed: int) -> Scenario:
    """A scenario with one ship of another class or crew, and all of them somewhere else."""
    rng = Random(f"varied/{seed}")
    ships = [
        evolve(s, band=max(1, min(BANDS, s.band + rng.randint(-2, 2)))) for s in scenario.ships
    ]
    ship = ships[at := rng.randrange(len(ships))]
    peers = [c for c in classes() if c.threat == ship.ship_class.threat and not c.immobile]
    spec = _refitted(rng, rng.choice(peers or [ship.ship_class]))
    ships[at] = evolve(ship, ship_class=spec, crew=rng.choice(crews()), wear=Wear())
    return evolve(scenario, ships=tuple(ships))


def tour_battle(seed: int) -> Scenario:
    """A battle from somewhere in a tour, for a ship with random refits and some damage."""
    rng, pack = Random(f"tour/{seed}"), bundled_pack()
    difficulty = rng.choice(("normal", "normal", "hard"))
    tour = new_tour(pack, difficulty, rng.choice(sorted(pack.hulls)))  # type: ignore[arg-type]
    update = transitions.start_tour(tour, seed)
    battles = [
        (leg, lane)
        for leg, stops in enumerate(update.state.chart)
        for lane, stop in enumerate(stops)
        if stop.kind in ("fight", "peril")
    ]
    leg, lane = (LEGS - 1, 0) if rng.random() < 0.3 else rng.choice(battles)
    update.change(route=(0,) * leg + (lane,))
    family = rng.choice(sorted(pack.families))
    for _ in range(1 + round(leg * rng.uniform(0.4, 1.0))):
        new = [key for key in sorted(pack.refits) if key not in update.state.refits]
        new = [key for key in new if refits.can_fit(update.party.ship_class, pack.refits[key])]
        kin = [key for key in new if pack.refits[key].family == family and rng.random() < 0.3]
        builds.install_refit(update, rng.choice(kin or new))
    scenario = encounters.scenario_for(update, update.state.stop.subject, "even")
    own, *others = scenario.ships
    left = round(own.ship_class.structure * min(1.0, rng.uniform(0.55, 1.3)))
    return evolve(scenario, ships=(evolve(own, wear=Wear({"structure": left})), *others))
