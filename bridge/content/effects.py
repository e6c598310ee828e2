"""Reading and writing effects, and the marks, terrain and systems that are made of them."""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args

from attrs import asdict, evolve

from bridge.battle.effects import Colour, Drift, Effect, Mark, Spread, System, SystemTarget, Terrain
from bridge.battle.rules.systems import lasting_mark
from bridge.battle.rules.tasks import SHIELDS_LOWERED
from bridge.battle.triggers import Trigger
from bridge.core import limits
from bridge.core.terms import BANDS, STATIONS, as_term

from .actions import MOST_SUCCESSES, Scope
from .crews import STATION_ALIASES
from .effect_kinds import KINDS, MOST_TURNS, Place, kinds_for, moments
from .source import packaged
from .table import REQUIRED, Table, fields, read_data, without_empty
from .triggers import read_held_triggers, trigger_data

T = TypeVar("T")
COLOURS: tuple[Colour, ...] = get_args(Colour)
TARGETS: tuple[SystemTarget, ...] = get_args(SystemTarget)
DRIFTS: tuple[Drift, ...] = get_args(Drift)
SPREADS: tuple[Spread, ...] = get_args(Spread)
_NO_MARK = Mark("", ())
_ALIASES = {"attacks": "attack", "beams": "beam", "missiles": "missile", "conditions": "condition"}
_PLACE_NAMES = {
    "terrain": "terrain",
    "ship": "a ship",
    "self": 'a system whose target is "self"',
    "enemy": 'a system whose target is "enemy"',
    "band": 'a system whose target is "band"',
}


def read_effect(table: Table, place: Place) -> Effect:
    """Read one effect, checking that it can be in this kind of place."""
    named = [kind for kind in KINDS if table.has(kind)]
    if len(named) != 1:
        table.has("on")
        table.has("when")
        many = f"has both `{'` and `'.join(named)}`; write each as an effect of its own"
        table.complain(
            "", many if named else f"needs one of these keys: {', '.join(kinds_for(place))}"
        )
        return Effect("hides")
    kind, words = named[0], KINDS[named[0]]
    if kind not in kinds_for(place):
        table.complain(kind, f"is not an effect for {_PLACE_NAMES[place]}")
    amount = table.number(kind, *words.span) if words.span else 0
    key = "on" if words.span else kind
    on = table.choices(key, words.on, _ALIASES) if words.on else ()
    if words.on and not words.optional and not table.items(key, limits.BOXES):
        table.complain(key, f"must name some of these {words.of}: {', '.join(words.on)}")
    elif not (words.span or words.on) and table.raw(kind) is False:
        table.complain(kind, "can only be true; leave the effect out")
    elif not (words.span or words.on):
        table.flag(kind)
    if not (words.span and words.on):
        table.forbid("on", f"does not go with `{kind}`")
    possible = moments(kind, place)
    if not possible[0]:
        table.forbid("when", f"does not go with `{kind}`, which is in force all the time")
        return Effect(kind, amount, on)
    # Nobody could guess whether terrain hurts on entry or every turn.
    if possible[0] == "enter" and not table.has("when"):
        at_once = (
            ""
            if place == "terrain"
            else '; to hurt an enemy at once, a system needs target = "enemy"'
        )
        table.complain("when", f'is missing: give "enter" or "turn_end"{at_once}')
    return Effect(kind, amount, on, table.term("when", possible, possible[0]))


def held_scope(systems: tuple[str, ...] = ()) -> Scope:
    """Return the scope for held triggers, which may name these weapons and systems."""
    return Scope(read_mark, read_terrain, systems=systems)


def _triggers(table: Table, scope: Scope | None, base: Mark | System) -> tuple[Trigger, ...]:
    """Read the triggers of a mark, terrain or a system, or else take those of its `kind`."""
    if not table.has("triggers"):
        return base.triggers
    return read_held_triggers(table, scope or held_scope(), isinstance(base, Terrain))


def _mark(table: Table, place: Place, base: Mark, has_triggers: bool) -> Mark:
    """Read a name, its effects and how long they last, taking from `base` what is left out."""
    name, effects = table.text("name", base.name or REQUIRED), base.effects
    if table.has("effects") or not effects:
        effects = table.read_each("effects", limits.EFFECTS, read_effect, place)
    if not (effects or has_triggers):
        table.complain("effects", "is missing; give a list of effects, or a bundled `kind`")
    turns = table.number_or_none("turns", 1, MOST_TURNS, base.turns)
    once = table.flag("once", base.once)
    if place in ("terrain", "band"):
        return Mark(name, effects, turns, once)
    repair = table.number_or_none("repair", 0, MOST_SUCCESSES, base.repair)
    return Mark(name, effects, turns, once, repair, table.text("remedy", base.remedy))


def _base(table: Table, bundled: Callable[[], dict[str, T]]) -> tuple[str, T | None]:
    """Return the id and the spec of the bundled `kind` that an entry starts from, if it has one."""
    if not table.has("kind"):
        return "", None
    if not (kind := table.choice("kind", bundled())):
        # One complaint is enough: without the kind, its other keys cannot be judged.
        table.accept_other_keys()
        return "", next(iter(bundled().values()))
    return kind, bundled()[kind]


def _sign_and_colour(table: Table, base: Terrain | System) -> dict[str, Any]:
    """Read the character and the colour with which the map draws terrain."""
    sign = table.text("sign", base.sign)
    narrow = len(sign) == 1 and unicodedata.east_asian_width(sign) not in "WF"
    if sign and not (narrow and limits.is_visible(sign)):
        table.complain("sign", "must be one narrow character, with which the map draws it")
    colour = table.choice("colour", COLOURS, base.colour, {"gray": "grey", "purple": "violet"})
    return {"sign": sign, "colour": colour}


def read_mark(table: Table, scope: Scope | None = None) -> Mark:
    """Read a mark on a ship."""
    base = _base(table, bundled_marks)[1] or _NO_MARK
    triggers = _triggers(table, scope, base)
    return evolve(_mark(table, "ship", base, bool(triggers)), triggers=triggers)


def read_terrain(table: Table, scope: Scope | None = None) -> Terrain:
    """Read a piece of terrain."""
    kind, base = _base(table, bundled_terrain)
    base = base or Terrain("", ())
    triggers = _triggers(table, scope, base)
    first, last = table.span("bands", 1, BANDS, "lower", (1, BANDS))
    spares = " ".join(table.text("spares", "").lower().split())
    mark = evolve(_mark(table, "terrain", base, bool(triggers)), triggers=triggers)
    return Terrain(
        **asdict(mark, recurse=False),
        first=first,
        last=last,
        spares=spares,
        kind=kind,
        **_sign_and_colour(table, base),
        drifts=as_term(table.choice("drifts", DRIFTS, ""), DRIFTS),
        spreads=as_term(table.choice("spreads", SPREADS, ""), SPREADS),
    )


def read_system(table: Table, scope: Scope | None = None) -> System:
    """Read one of a class's own systems."""
    kind, base = _base(table, bundled_systems)
    base = base or System(_NO_MARK, "")
    station = table.choice("station", STATIONS, base.station or REQUIRED, STATION_ALIASES)
    named = table.choice("target", ("none", *TARGETS[1:]), base.target or "none")
    if not named:
        table.accept_other_keys()
        return base
    triggers = _triggers(table, scope, base)
    target = as_term(named.removeprefix("none"), TARGETS)
    if target != base.target and base.mark.effects and not table.has("effects"):
        table.complain("target", "differs from that of its `kind`, so it needs `effects` too")
    if not target:
        for key in ("turns", "once", "repair", "range", "successes", "ship_action", "uses", "rest"):
            table.forbid(key, "is for a system that is used; give it a `target`")
        mark = _mark(table, "ship", Mark(base.name, base.mark.effects), bool(triggers))
        if any(each.when == "uses" and not (each.system or each.watches) for each in triggers):
            table.complain(
                "triggers", 'when = "uses" can never fire, as the system has no `target`'
            )
        return System(Mark(mark.name, mark.effects), station, kind=kind, triggers=triggers)
    reach = (0, BANDS - 1)
    if target == "enemy":
        reach = table.span("range", *reach, "nearer", (base.near, base.far))
    else:
        table.forbid("range", 'is for a system whose target is "enemy"')
    return System(
        _mark(table, target, base.mark, bool(triggers)),
        station,
        target,
        *reach,
        successes=table.number("successes", 1, MOST_SUCCESSES, base.successes),
        ship_action=table.flag("ship_action", base.ship_action),
        uses=table.number_or_none("uses", 1, limits.BOXES, base.uses),
        rest=table.number("rest", 0, MOST_TURNS, base.rest),
        spares_own=target == "band" and table.flag("spares_own", base.spares_own),
        kind=kind,
        triggers=triggers,
        **(_sign_and_colour(table, base) if target == "band" else {}),
    )


def _bundled(section: str, reader: Callable[[Table], T]) -> dict[str, T]:
    """Read one section of the bundled effects.toml, by id."""
    entries = packaged(__package__, "effects.toml")[section]
    return {key: read_data(data, key, reader) for key, data in entries.items()}


@cache
def bundled_terrain() -> dict[str, Terrain]:
    """Return the bundled kinds of terrain, by id."""
    return {key: evolve(each, kind=key) for key, each in _bundled("terrain", read_terrain).items()}


@cache
def bundled_systems() -> dict[str, System]:
    """Return the bundled systems, by id."""
    return {key: evolve(each, kind=key) for key, each in _bundled("systems", read_system).items()}


@cache
def bundled_marks() -> dict[str, Mark]:
    """Return the bundled marks, by id. Each id is also a flag on a scenario's ship."""
    return {
        "shields_lowered": evolve(SHIELDS_LOWERED, turns=None),
        **_bundled("marks", read_mark),
        "cloaked": lasting_mark(bundled_systems()["cloak"]),
    }


def effect_data(effect: Effect) -> dict[str, Any]:
    """Return an effect as a file's data."""
    words, on = KINDS[effect.kind], list(effect.on)
    if words.span:
        return {effect.kind: effect.amount, **without_empty({"on": on, "when": effect.when})}
    return {effect.kind: on or True}


def _fields_with_none(spec: object, *keys: str) -> dict[str, Any]:
    """Return these fields with "none" for an unset limit, which a `kind` would otherwise set."""
    return {key: "none" if value is None else value for key, value in fields(spec, *keys).items()}


def written_mark(mark: Mark) -> dict[str, Any]:
    """Return a mark or terrain that an action holds, as a file's data."""
    return terrain_data(mark) if isinstance(mark, Terrain) else mark_data(mark)


def held_triggers_data(triggers: tuple[Trigger, ...]) -> dict[str, Any]:
    """Return the `triggers` key of whatever holds these, or no key if there are none."""
    return without_empty(
        {"triggers": [trigger_data(each, written_mark, held=True) for each in triggers]}
    )


def _name_and_effects(mark: Mark) -> dict[str, Any]:
    """Return a mark's name, effects and triggers as a file's data."""
    effects = [effect_data(effect) for effect in mark.effects]
    return {"name": mark.name, "effects": effects} | held_triggers_data(mark.triggers)


def mark_data(mark: Mark) -> dict[str, Any]:
    """Return a mark as a file's data."""
    repair = {} if mark.repair is None else {"repair": mark.repair}
    return _name_and_effects(mark) | without_empty(fields(mark, "turns", "once", "remedy")) | repair


def terrain_data(terrain: Terrain) -> dict[str, Any]:
    """Return terrain as a file's data."""
    where = without_empty(fields(terrain, "kind", "spares", "drifts", "spreads")) | {
        "bands": [terrain.first, terrain.last]
    }
    return (
        where
        | _name_and_effects(terrain)
        | _fields_with_none(terrain, "turns", "once", "sign", "colour")
    )


def system_data(system: System) -> dict[str, Any]:
    """Return a class's own system as a file's data."""
    data = (
        without_empty({"kind": system.kind})
        | _name_and_effects(system.mark)
        | fields(system, "station")
        | held_triggers_data(system.triggers)
    )
    if not system.target:
        return data | ({"target": "none"} if system.kind else {})
    data |= _fields_with_none(system, "target", "successes", "ship_action", "uses", "rest")
    data |= _fields_with_none(system.mark, "turns", "once")
    if system.target == "band":
        return data | fields(system, "spares_own", "sign", "colour")
    data |= _fields_with_none(system.mark, "repair") | without_empty({"remedy": system.mark.remedy})
    return data | ({"range": [system.near, system.far]} if system.target == "enemy" else {})
