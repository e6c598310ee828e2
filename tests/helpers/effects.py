"""Effects for tests: written as in a file, or drawn at random from the whole vocabulary."""

from attrs import evolve

from bridge.battle.effects import Effect, Mark, System, Terrain
from bridge.content.effect_kinds import KINDS, kinds_for, moments
from bridge.content.effects import read_mark, read_system, read_terrain
from bridge.content.table import read_data
from bridge.core.terms import STATIONS
from tests.helpers.table import CUTTER, Table, blue, red


def mark(*effects, name="Odd", **more):
    return read_data({"name": name, "effects": list(effects), **more}, "", read_mark)


def terrain(kind, bands="1-8", **more):
    """A bundled kind, or one effect."""
    what = {"kind": kind} if isinstance(kind, str) else {"name": "Murk", "effects": [kind]}
    return read_data({**what, "bands": bands, **more}, "", read_terrain)


def cutter_with_system(kind=None, **keys):
    """Return the test cutter with one system, which is "system1"."""
    system = read_data(({"kind": kind} if kind else {}) | keys, "", read_system)
    return evolve(CUTTER, special=(system,))


def marked(*effects, on="blue", **more):
    """A table where one of the two ships has these effects."""
    return Table((blue if on == "blue" else red)(marks=(mark(*effects, **more),)))


def full_bridge(*ships, **more):
    return Table(*ships, rules={"full_bridge": True}, **more)


def any_effect(rng, place):
    kind = rng.choice(kinds_for(place))
    words = KINDS[kind]
    amount = rng.randint(max(-6, words.span[0]), min(6, words.span[1])) if words.span else 0
    on = rng.sample(words.on, rng.randint(not words.optional, 3)) if words.on else ()
    return Effect(kind, amount, tuple(on), rng.choice(moments(kind, place)))


def _lasting(rng, place):
    return {
        "name": f"Odd {rng.randrange(1000)}",
        "effects": tuple(any_effect(rng, place) for _ in range(rng.randint(1, 3))),
        "turns": rng.choice([None, 1, 2, 3]),
        "once": rng.random() < 0.3,
    }


def any_mark(rng, place="ship"):
    repair = None if place == "band" else rng.choice([None, None, 0, 2])
    return Mark(**_lasting(rng, place), repair=repair)


def any_terrain(rng):
    first = rng.randint(1, 8)
    return Terrain(**_lasting(rng, "terrain"), first=first, last=rng.randint(first, 8))


def any_system(rng):
    station, target = rng.choice(STATIONS), rng.choice(["", "self", "enemy", "enemy", "band"])
    made = any_mark(rng, target or "ship")
    if not target:
        return System(Mark(made.name, made.effects), station)
    terms = {"ship_action": rng.random() < 0.2, "uses": rng.choice([None, 1])}
    return System(
        made, station, target, successes=rng.randint(1, 2), rest=rng.randint(0, 1), **terms
    )


def with_effects(rng, scenario):
    """The scenario with random terrain, marks and systems, and perhaps the full bridge."""

    def some(make, most):
        return tuple(make(rng) for _ in range(rng.randint(0, most)))

    ships = (
        evolve(
            s, marks=some(any_mark, 2), ship_class=evolve(s.ship_class, special=some(any_system, 2))
        )
        for s in scenario.ships
    )
    rules = evolve(scenario.rules, full_bridge=rng.random() < 0.6)
    return evolve(scenario, ships=tuple(ships), terrain=some(any_terrain, 4), rules=rules)
