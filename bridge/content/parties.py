"""Reading and writing party files: a ship and its crew as earlier games have left them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import asdict, evolve

from bridge.battle.specs import Crew, Sheet, ShipClass
from bridge.core import limits
from bridge.core.terms import weapon_system
from bridge.scenes.away.specs import KIND as AWAY
from bridge.scenes.away.specs import TOP_LEVEL, AwayRecord
from bridge.scenes.parley.traits import VALUES
from bridge.scenes.party import Complication, OfficerState, Party

from .crew_changes import pair_officers
from .crews import crew_data
from .effects import mark_data, read_mark
from .parley_traits import read_die
from .party_memory import memory_data, read_memory
from .ship_entries import NO_CLASS, Lookup
from .table import Table, fields, normalize_key, quote_value, suggestion, without_empty

_MOST_COMPLICATIONS, _MOST_SKILLS, _MOST_TABLES, _MOST_STEPS = 200, 100, 100, 10**9
_OFTEN_MISPLACED = ("notes", "previously", "rules", "conditions", "marks", "refits", "enemies")


class RecordedGame(NamedTuple):
    """A party file's note that it has a game's changes, up to one of the game's steps."""

    step: int
    # A digest of the party as that step left it. Empty if the game was left out on purpose.
    check: str = ""
    # The number of the game's line in the history, from 1.
    line: int = 0
    # A digest of the "Previously" that recording it wrote, to tell that from the GM's own words.
    recap: str = ""


class PartyContents(NamedTuple):
    """All that a party's file holds."""

    party: Party
    # Empty until the game first writes the file.
    id: str
    # By the games' ids.
    recorded: dict[str, RecordedGame]
    # The key of each officer's table under `party.officers`, by the officer's own key.
    table_keys: dict[str, str]
    # The id or path that `crew` gives, if the crew is not written out.
    crew_ref: str = ""
    # Who plays each officer, by the officer's name.
    players: Mapping[str, str] = {}
    # The players roll real dice, and type them in.
    typed: bool = False


def read_party(table: Table, lookup: Lookup) -> PartyContents:
    """Read all that a party's file holds."""
    own = table.table("party", required=True)
    name, ship_class = own.text("name"), lookup.ship_class(own)[0]
    if ship_class is None:
        own.accept_other_keys()
    for key in _OFTEN_MISPLACED:
        if key in table.as_dict():
            table.forbid(key, f"belongs under [party], as `party.{key}`")
    memory = read_memory(own, ship_class, lookup)
    ship_class = memory.refitting.after if memory.refitting else ship_class
    ship, (crew, crew_ref) = ship_class or NO_CLASS, lookup.crew(table)
    most = ship.structure if ship_class else limits.BOXES
    structure = own.number("structure", 1, most, most)
    loads = ship.full_salvos()
    racks = {key: salvos for key, salvos in loads.items() if salvos}
    loads |= own.table("salvos").numbers(0, racks) if ship_class else {}
    events = own.items("history", limits.HISTORY)
    history = tuple(own.as_text("history", event, limits.PROSE) for event in events)
    states, games = own.table("officers"), own.table("recorded")
    members, table_keys = _officer_states(states, crew, memory.rules.courage)
    game_ids = games.user_named_keys(limits.RECORDED_GAMES)
    recorded = {key: games.table(key).read(_recorded_game) for key in game_ids}
    party_id = own.text("id", "")
    players = dict(own.read_each("players", _MOST_TABLES, _player))
    typed = own.choice("dice", ("program", "typed"), "program") == "typed"
    conditions = _lasting_conditions(own, ship) if ship_class else ()
    marks = own.read_each("marks", limits.MARKS, read_mark)
    if len({mark.name for mark in marks}) < len(marks):
        own.complain("marks", "two of them have the same name")
    states.finish()
    own.finish()
    party = Party("", name, "", ship, crew, structure, tuple(loads.values()), members, history)
    party = evolve(party, conditions=conditions, marks=marks, memory=memory)
    crew_ref = crew_ref if table.has("crew") else ""
    return PartyContents(party, party_id, recorded, table_keys, crew_ref, players, typed)


def _player(table: Table) -> tuple[str, str]:
    """Read an officer's name, and that of their player."""
    return table.text("officer"), table.text("name")


def _lasting_conditions(table: Table, ship: ShipClass) -> tuple[str, ...]:
    """Read the systems whose Conditions last, each by its id or its name."""
    awake = evolve(ship, idle=False)
    names = {normalize_key(awake.system_name(key)): key for key in reversed(awake.systems)}
    return table.choices("conditions", awake.systems, names | {key: key for key in awake.systems})


def _recorded_game(table: Table) -> RecordedGame:
    """Read the file's note on one recorded game."""
    step, line = table.number("step", 0, _MOST_STEPS), table.number("line", 0, limits.HISTORY, 0)
    return RecordedGame(step, table.text("check", ""), line, table.text("recap", ""))


def _officer_states(
    states: Table, crew: Crew, courage: int
) -> tuple[dict[str, OfficerState], dict[str, str]]:
    """Read each officer's state. Returns them, and the key of the table that each came from.

    A table belongs to the officer whom it names, so that wounds follow a change of station. If it
    names nobody in the crew, it belongs to the officer under its key, who has been renamed.
    """
    tables = {key: states.table(key) for key in states.user_named_keys(_MOST_TABLES)}
    names = {key: each.text("name", "") for key, each in tables.items()}
    owners = pair_officers(names, {key: sheet.name for key, sheet in crew.sheets.items()})
    # Nobody renames the dead: a new name in such a seat is a replacement.
    replaced = [
        key
        for key, name in names.items()
        if name and tables[key].flag("dead") and all(name != s.name for s in crew.sheets.values())
    ]
    owners = {key: officer for key, officer in owners.items() if key not in replaced}
    table_keys = {officer: key for key, officer in owners.items()}
    newcomers = [sheet for key, sheet in crew.sheets.items() if key not in table_keys]
    for key in tables:
        if key in owners or key in replaced:
            continue
        if not names[key]:
            states.complain(key, f"unknown key; {suggestion(key, crew.sheets)}")
        elif newcomers and not _is_as_new(tables[key], newcomers[0], courage):
            others = " or ".join(quote_value(sheet.name) for sheet in newcomers)
            states.complain(
                key,
                f"is about {quote_value(names[key])}, who is not in the crew; if that is now"
                f" {others}, correct its `name`, and if not, delete it",
            )
    members = {}
    for officer, sheet in crew.sheets.items():
        state = tables[table_keys[officer]] if officer in table_keys else Table({}, "", [])
        members[officer] = state.read(_officer_state, sheet, courage)
    return members, table_keys


def _is_as_new(state: Table, sheet: Sheet, courage: int) -> bool:
    """Whether a table holds nothing that this officer would lose by not getting it."""
    own, new = (
        _officer_state(Table(data, "", []), sheet, courage) for data in (state.as_dict(), {})
    )
    return own == new


def _officer_state(table: Table, sheet: Sheet, courage: int) -> OfficerState:
    """Read one officer's Health, Courage and other state. What is left out is as new."""
    return OfficerState(
        health=table.number("health", 0, sheet.health, sheet.health),
        courage=table.number("courage", 0, limits.BOXES, courage),
        nature_met=table.flag("nature_met"),
        dead=table.flag("dead"),
        plot_points=table.number("plot_points", 0, limits.EXPERIENCE, 1),
        complications=table.read_each("complications", _MOST_COMPLICATIONS, _complication),
        challenged=table.choices("challenged", VALUES),
        records={AWAY: table.table(AWAY).read(_away_record)} if table.has(AWAY) else {},
    )


def _complication(table: Table) -> Complication:
    """Read one Complication."""
    scenes = table.number_or_none("scenes", 1, limits.BOXES)
    name = table.text("name", limit=limits.PROSE)
    return Complication(name, read_die(table, "die"), scenes, table.flag("wound"))


def _away_record(table: Table) -> AwayRecord:
    """Read what an officer has learned on away missions."""
    bought = table.table("bought")
    levels = {
        key: bought.number(key, 0, limits.BOXES) for key in bought.user_named_keys(_MOST_SKILLS)
    }
    return AwayRecord(
        table.number("level", 1, TOP_LEVEL),
        table.number("experience", 0, limits.EXPERIENCE, 0),
        table.number("pips", 0, limits.EXPERIENCE, 0),
        levels,
    )


def _officer_state_data(member: OfficerState, sheet: Sheet) -> dict[str, Any]:
    """Return one officer's state as a file's data."""
    complications = [
        without_empty({"name": c.name, "die": f"d{c.sides}", "scenes": c.scenes, "wound": c.wound})
        for c in member.complications
    ]
    record = member.records.get(AWAY)
    return {
        "name": sheet.name,
        **fields(member, "health", "courage", "plot_points"),
        **without_empty(fields(member, "nature_met", "dead")),
        **without_empty({"complications": complications, "challenged": list(member.challenged)}),
        **({AWAY: without_empty(asdict(record))} if isinstance(record, AwayRecord) else {}),
    }


def party_data(
    party: Party, ship_class: str | dict[str, Any], enemies: list[dict[str, Any]]
) -> dict[str, Any]:
    """Return a party as a file's data, with its class's id or else the class's own keys."""
    loaded = enumerate(zip(party.ship_class.weapons, party.salvos, strict=True))
    own = {
        **fields(party, "name", "structure"),
        **without_empty(
            {"salvos": {weapon_system(at): left for at, (w, left) in loaded if w.salvos}}
        ),
        **without_empty({"conditions": list(party.conditions)}),
        "history": list(party.history),
        "class": ship_class,
        **memory_data(party, enemies),
        **without_empty({"marks": [mark_data(mark) for mark in party.marks]}),
        "officers": {
            key: _officer_state_data(party.members[key], sheet)
            for key, sheet in party.crew.sheets.items()
        },
    }
    return {"party": own, "crew": crew_data(party.crew)}
