"""Scenarios with triggers, objects and tasks: from a file's text, or at random."""

import tomllib

from attrs import evolve

from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.moments import MOMENTS
from bridge.content.actions import is_for_scenarios_only
from bridge.content.from_battle import scenario_of
from bridge.content.scenarios import read_scenario
from bridge.content.ships import read_ship, ship_data
from bridge.content.table import read_data
from bridge.core.errors import ContentError, GameError
from tests.helpers.table import CUTTER, REGULARS, Table

DUEL = [
    {"name": "blue", "side": "blue", "band": 3, "facing": "right", "control": "human"},
    {"name": "red", "side": "red", "band": 7, "facing": "left"},
]
SECRET_DOOM = """
[[triggers]]
when = "turn"
turn = 2
do = [{ structure = -99, ship = "blue" }]
"""
FLARE = """
[[triggers]]
when = "turn"
turn = 2
warning = "A flare is coming."
do = [{ damage = 3, bands = "1-2" }]
"""


class _TestShips:
    """Gives every ship the test cutter and crew. A `class` table adds systems and triggers."""

    def ship_class(self, table):
        if not table.has("class"):
            return CUTTER, ""
        whole = table.with_only("class", ship_data(CUTTER) | table.raw("class"))
        return whole.table("class").read(read_ship), ""

    def crew(self, table):
        table.has("crew")
        return REGULARS, ""


def scenario_from(data):
    return read_data(data, "test", lambda table: read_scenario(table, _TestShips(), "Test"))


def twist(text, blue="", red="", alone=False):
    """The usual duel, with this TOML added. `blue` and `red` are TOML for those ships' entries."""
    data = tomllib.loads(text)
    ships = [DUEL[0] | tomllib.loads(blue), DUEL[1] | tomllib.loads(red)][: 1 if alone else 2]
    return scenario_from(data | {"ships": ships + data.get("ships", [])})


def table_with(text, desk=False, **ships):
    return Table.of(twist(text, **ships), desk)


_SHIPS = ("blue", "red", "Trader", "Lurker", "Wreck", "Buoy")
_SIDES = ("blue", "red", "green")
_TASKS = ("Rescue", "Salvage")
_SYSTEMS = ("engines", "shields", "hull", "weapon1", "warp")


def _span(rng, low, high):
    return sorted([rng.randint(low, high), rng.randint(low, high)])


def _maybe(rng, chance, **makers):
    return {key: make() for key, make in makers.items() if rng.random() < chance}


def _mark(rng, depth):
    effect = rng.choice([{"soak": 1}, {"ship_actions": 1}, {"hides": True}, {"maneuvers": -1}])
    mark = {"name": rng.choice(["Glow", "Hum"]), "effects": [effect]}
    mark["triggers"] = [any_trigger(rng, True, depth + 1) for _ in range(rng.randint(0, 1))]
    return mark | _maybe(rng, 0.3, turns=lambda: rng.randint(1, 3), once=lambda: True)


def _terrain(rng, depth):
    piece = _mark(rng, depth) | {"name": "Haze", "bands": _span(rng, 1, 8)}
    for trigger in piece["triggers"]:
        trigger.pop("ship", None)
    return piece | _maybe(rng, 0.3, drifts=lambda: "left", spreads=lambda: "both")


def _value(rng, key, form, options, held):
    makers = {
        "true": lambda: True,
        "prose": lambda: "Words [b]that[/b] are said",
        "name": lambda: {"clear_terrain": "Haze", "lift": "Glow"}.get(key, rng.choice("xy")),
        "word": lambda: rng.choice(options),
        "officer": lambda: rng.choice(options),
        "ship": lambda: rng.choice(["Lurker", "Buoy"] if key == "reveal" else ["self", "other"]),
        "side": lambda: rng.choice(_SIDES),
        "system": lambda: "weapon2" if key == "weapon" else rng.choice([*_SYSTEMS, *options]),
        "task": lambda: rng.choice(_TASKS),
        "intruder": lambda: (
            {"name": "Thug", "pool": 4, "defence": 1, "health": 2}
            | ({} if held else {"side": "red"})
        ),
        "objective": lambda: {
            "side": rng.choice(_SIDES[:2]),
            "kind": "defeat",
            "ships": [rng.choice(_SHIPS)],
        },
    }
    return makers[form]()


def _options(rng, held, depth):
    def some():
        return [any_action(rng, held, depth + 1) for _ in range(rng.randint(0, 2))]

    rolled = {"label": "Try", "roll": {"station": "comms"}, "do": some(), "fail": some()}
    return [{"label": "Agree", "do": some()}, rolled]


def any_action(rng, held, depth=0):
    keys = [key for key in ACTIONS if not (held and is_for_scenarios_only(key))]
    keys = [key for key in keys if depth < 2 or key not in ("ask", "scene", "mark", "terrain")]
    weights = [
        {"end": 0.2, "withdraw": 0.3, "surrender": 0.3, "ask": 3, "damage": 4}.get(k, 1)
        for k in keys
    ]
    key = rng.choices(keys, weights)[0]
    kind = ACTIONS[key]
    if kind.form == "number":
        action = {key: rng.choice([n for n in (-2, 1, 3, 6) if kind.span[0] <= n <= kind.span[1]])}
    elif kind.form == "question":
        action = {key: "Well?", "options": _options(rng, held, depth)}
    elif kind.form == "scene":
        check = {"kind": "check", "title": "Try", "attribute": "wits", "skill": "science"}
        action = {key: check, "success": [any_action(rng, held, depth + 1)]}
    elif kind.form in ("mark", "terrain"):
        action = {key: (_mark if kind.form == "mark" else _terrain)(rng, depth)}
    else:
        action = {key: _value(rng, key, kind.form, kind.options, held)}
    for detail in kind.details:
        if detail.required or rng.random() < 0.4:
            action[detail.key] = _value(rng, detail.key, detail.form, detail.options, held)
    if kind.scope != "battle":
        whom = ["self", "other", "enemies", "allies", "all", *(() if held else _SHIPS)]
        action |= _maybe(rng, 0.6, ship=lambda: rng.choice(whom))
        action |= _maybe(
            rng,
            0.12,
            bands=lambda: _span(rng, 1, 8),
            range=lambda: _span(rng, 0, 7),
            aimed=lambda: True,
        )
    return action | _maybe(rng, 0.12, delay=lambda: rng.randint(1, 2), warning=lambda: "Look out")


def any_trigger(rng, held, depth=0):
    when = rng.choice([*MOMENTS, "turn", "turn", "turn_end", "turn_end", "hit", "enters"])
    trigger = {"when": when, "do": [any_action(rng, held, depth) for _ in range(rng.randint(1, 3))]}
    if "level" in MOMENTS[when].narrowed_by:
        trigger["at_most"] = rng.choice([1, 3, 11])
    whom = ("self", "enemy", "ally", "any") if held else _SHIPS
    trigger |= _maybe(rng, 0.5, ship=lambda: rng.choice(whom), repeat=lambda: True)
    trigger |= _maybe(
        rng,
        0.1,
        structure=lambda: _span(rng, 0, 14),
        name=lambda: "A [twist]",
        bands=lambda: _span(rng, 1, 8),
        range=lambda: _span(rng, 0, 7),
        turn=lambda: _span(rng, 2, 4),
        every=lambda: 2,
        flag=lambda: "x",
        unless=lambda: "y",
        warning=lambda: "Something is coming",
        once_a_turn=lambda: True,
        asks_gm=lambda: True,
    )
    if "warning" in trigger:
        answer = {"name": "Duck [now]", "station": rng.choice(["helm", "tactical", "comms"])}
        trigger["answers"] = [
            answer | _maybe(rng, 0.3, successes=lambda: 2, ship_action=lambda: True)
        ]
    return trigger


def _setting(rng):
    def fitted():
        system = {"name": "Gadget", "station": "science", "triggers": [any_trigger(rng, True)]}
        system |= {"target": rng.choice(["self", "enemy"])}
        return {"class": {"systems": [system], "triggers": [any_trigger(rng, True)]}}

    return {
        "title": "Twists",
        "turn_limit": 4,
        "rules": {"blind_fire": True, "full_bridge": rng.random() < 0.3},
        "neutral": ["green"],
        "flags": {"x": rng.random() < 0.5, "y": False},
        "terrain": [_terrain(rng, 0)],
        "ships": [
            DUEL[0] | fitted(),
            DUEL[1] | fitted() | {"morale": 4, "cloaked": rng.random() < 0.3},
            {"name": "Trader", "side": "green", "band": 5, "facing": "left", "minor": True},
            {"name": "Lurker", "side": "red", "band": 1, "facing": "right", "hidden": True},
        ],
        "objects": [
            {"name": "Wreck", "band": 4, "structure": 6, "triggers": [any_trigger(rng, True)]},
            {"name": "Buoy", "band": 6, "structure": 2, "side": "red", "hidden": True},
        ],
        "tasks": [
            {
                "name": "Rescue",
                "side": "blue",
                "near": "Wreck",
                "range": "0-2",
                "successes": 5,
                "turn": 3,
                "lowers_shields": True,
            },
            {
                "name": "Salvage",
                "side": ["blue", "red"],
                "station": "science",
                "successes": 4,
                "hidden": rng.random() < 0.5,
            },
        ],
        "objectives": [
            {"side": "blue", "kind": "task", "task": "Rescue", "optional": rng.random() < 0.6}
        ],
    }


def _first_valid(make):
    """Draw until the reader takes what is drawn, since many a random trigger can never fire."""
    while True:
        try:
            return make()
        except ContentError:
            continue


def any_twisted_scenario(rng, triggers=8):
    """A random scenario that uses everything in sections 18 and 19, as the reader makes it."""

    def setting():
        data = _setting(rng)
        return data, scenario_from(data)

    data, scenario = _first_valid(setting)
    drawn = [
        _first_valid(
            lambda: scenario_from(data | {"triggers": [any_trigger(rng, False)]}).triggers[0]
        )
        for _ in range(triggers)
    ]
    return evolve(scenario, triggers=tuple(drawn))


def why_not_a_scenario(battle):
    """Why a map cannot be saved as a scenario, or "" if it can or has nothing left to do."""
    try:
        scenario_of(battle, {})
    except GameError as error:
        return "" if "two opposing sides" in str(error) else str(error)
    return ""


SCENES = {
    "check": 'attribute = "wits"\nskill = "science"',
    "parley": 'intent = "Go"\nopposition = { name = "Envoy", intent = "Stay" }',
    "away": 'foes = [{ foe = "relic-cultist", count = 2 }]',
}
OUTCOMES = {"check": ("success", "failure"), "parley": ("won", "lost"), "away": ("won", "lost")}


def interruption(kind):
    good, bad = OUTCOMES[kind]
    return f"""
[[triggers]]
when = "turn"
turn = 1
[[triggers.do]]
{good} = [{{ flag = "good" }}]
{bad} = [{{ flag = "bad" }}]
[triggers.do.scene]
kind = "{kind}"
title = "Aside"
{SCENES[kind]}
"""
