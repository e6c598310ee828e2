"""A battle's ships and map as they stand, as content that can start another fight."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from attrs import evolve

from bridge.battle.rules.arrivals import unique_name
from bridge.battle.scenario import Scenario, ShipSetup
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.core.errors import ContentError, GameError
from bridge.core.terms import CONTROLLERS
from bridge.scenes.carry import setup_of

from . import library
from .scenarios import has_something_to_do, read_scenario, scenario_data
from .still_to_come import from_now, with_what_is_to_come
from .table import read_data

_ON_ONE_LINE = (
    *("attributes", "skills", "shields", "salvos", "health", "courage", "aspects"),
    *("traits", "statements", "specialties", "assets", "effects"),
    *("other_skills", "complications", "bought", "history", "previously"),
    *("do", "on_hit", "progress", "feuds", "flags"),
)
_WIDE = 80
_CANNOT_EXPORT = "This map cannot be a scenario"


def scenario_of(battle: Battle, control: Mapping[str, str]) -> Scenario:
    """Return the map as a scenario whose first turn is this one. `control` is by ship id."""
    ships = [ship for ship in battle.ships.values() if ship.status in ("active", "hidden")]
    names, sides = _unique_names(ships), {ship.side for ship in ships}
    entries = [_entry(battle, ship, names[ship.id], control.get(ship.id, "")) for ship in ships]
    pacts = (tuple(side for side in pact if side in sides) for pact in battle.allies)
    scenario = Scenario(
        title=battle.title,
        briefing=battle.briefing,
        ships=tuple(entry for entry in entries if not entry.ship_class.is_object),
        objects=tuple(entry for entry in entries if entry.ship_class.is_object),
        rules=battle.rules,
        terrain=tuple(t if t.spares in sides else evolve(t, spares="") for t in battle.terrain),
        # A file cannot say that there is no limit.
        turn_limit=battle.turn_limit or limits.LAST_TURN,
        allies=tuple(pact for pact in pacts if len(pact) > 1),
        neutrals=tuple(side for side in battle.neutrals if side in sides),
        feuds=tuple(feud for feud in battle.feuds if sides.issuperset(feud)),
        flags=battle.flags,
    )
    scenario = with_what_is_to_come(scenario, battle, names)
    if not has_something_to_do(scenario):
        lacks = "ships on two opposing sides, or a task that one side must do"
        raise GameError(f"{_CANNOT_EXPORT}: it does not have {lacks}.")
    try:
        data = scenario_data(scenario)
        return read_data(
            data, _CANNOT_EXPORT, lambda table: read_scenario(table, library.lookup(None))
        )
    except ContentError as error:
        raise GameError(str(error)) from None


def _unique_names(ships: list[Ship]) -> dict[str, str]:
    """Return a distinct name for each ship, by id. In a battle, a hidden one may share
    another's.
    """
    names: dict[str, str] = {}
    for ship in sorted(ships, key=lambda ship: not ship.active):
        names[ship.id] = unique_name(ship.name, " ", {name.casefold() for name in names.values()})
    return names


def _entry(battle: Battle, ship: Ship, name: str, control: str) -> ShipSetup:
    """Return a scenario's entry for a ship as it stands, with its arrivals counted from now."""
    setup = setup_of(ship)
    due = (evolve(each, arrives=from_now(battle, each.arrives)) for each in ship.boarders_due)
    courage = setup.wear.courage.items()
    return evolve(
        setup,
        name=name,
        # Written out, a class is its author's own, whose systems always work.
        ship_class=evolve(ship.spec, special=tuple(ship.spec.own_systems.values())),
        control=control if control in (*CONTROLLERS, "gm") else setup.control,
        arrives=setup.arrives and from_now(battle, setup.arrives),
        announced=bool(setup.arrives) and ship.id in battle.announced,
        intruders=(*setup.intruders, *(each for each in due if each.side != ship.side)),
        wear=evolve(setup.wear, courage={at: n for at, n in courage if n < battle.rules.courage}),
    )


def as_toml(spec: library.Spec) -> str:
    """Return the text of a file for a ship class, a crew, a scenario or a party."""
    return data_as_toml(library.canonical_data(spec))


def data_as_toml(data: dict[str, Any]) -> str:
    """Return a file's data as TOML, laid out as a person would write it."""
    return tomlkit.dumps(_laid_out(data))


def _laid_out(value: Any, one_line: bool = False) -> Any:
    """Return data as tomlkit items, with small tables on one line and long texts on several."""
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    if isinstance(value, list):
        items = [_laid_out(item, one_line) for item in value]
        if not one_line:
            return items
        array = tomlkit.array()
        array.extend(items)
        return array.multiline(
            len(items) > 1
            and (isinstance(value[0], dict) or sum(map(len, map(str, items))) > _WIDE)
        )
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table() if one_line else {}
    for key, item in value.items():
        table[key] = _laid_out(item, one_line or key in _ON_ONE_LINE)
    return table
