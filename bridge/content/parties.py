"""Reading and writing party files: a ship and its crew as earlier games have left them."""

from typing import Any

from attrs import asdict

from bridge.battle.specs import HouseRules, Sheet
from bridge.core import limits
from bridge.core.terms import weapon_system
from bridge.scenes.away.specs import KIND as AWAY
from bridge.scenes.away.specs import TOP_LEVEL, AwayRecord
from bridge.scenes.parley.traits import VALUES
from bridge.scenes.party import Complication, Member, Party

from .crews import crew_data
from .parley_traits import read_die
from .scenarios import NO_CLASS, Lookup
from .table import Table, fields, given

_MOST_COMPLICATIONS, _MOST_SKILLS = 200, 100


def read_party(table: Table, lookup: Lookup) -> Party:
    own = table.table("party", required=True)
    name, ship_class = own.text("name"), lookup.ship_class(own)[0]
    if ship_class is None:
        own.excuse_the_rest()
    ship, crew = ship_class or NO_CLASS, lookup.crew(table)[0]
    most = ship.structure if ship_class else limits.BOXES
    structure = own.number("structure", 1, most, most)
    loads = {weapon_system(at): weapon.salvos for at, weapon in enumerate(ship.weapons)}
    racks = {key: salvos for key, salvos in loads.items() if salvos}
    loads |= own.table("salvos").numbers(0, racks) if ship_class else {}
    events = own.items("history", limits.HISTORY)
    history = tuple(own.as_text("history", event, limits.PROSE) for event in events)
    states = own.table("officers")
    members = {key: states.table(key).read(_member, sheet) for key, sheet in crew.sheets.items()}
    states.finish()
    own.finish()
    return Party("", name, "", ship, crew, structure, tuple(loads.values()), members, history)


def _member(table: Table, sheet: Sheet) -> Member:
    return Member(
        health=table.number("health", 0, sheet.health, sheet.health),
        courage=table.number("courage", 0, limits.BOXES, HouseRules().courage),
        nature_met=table.flag("nature_met"),
        dead=table.flag("dead"),
        plot_points=table.number("plot_points", 0, limits.EXPERIENCE, 1),
        complications=table.read_each("complications", _MOST_COMPLICATIONS, _complication),
        challenged=table.choices("challenged", VALUES),
        records={AWAY: table.table(AWAY).read(_away)} if table.has(AWAY) else {},
    )


def _complication(table: Table) -> Complication:
    scenes = table.number_or_none("scenes", 1, limits.BOXES)
    name = table.text("name", limit=limits.PROSE)
    return Complication(name, read_die(table, "die"), scenes, table.flag("wound"))


def _away(table: Table) -> AwayRecord:
    bought = table.table("bought")
    levels = {key: bought.number(key, 0, limits.BOXES) for key in bought.own_keys(_MOST_SKILLS)}
    return AwayRecord(
        table.number("level", 1, TOP_LEVEL),
        table.number("experience", 0, limits.EXPERIENCE, 0),
        table.number("pips", 0, limits.EXPERIENCE, 0),
        levels,
    )


def _member_data(member: Member) -> dict[str, Any]:
    complications = [
        given({"name": c.name, "die": f"d{c.sides}", "scenes": c.scenes, "wound": c.wound})
        for c in member.complications
    ]
    record = member.records.get(AWAY)
    return {
        **fields(member, "health", "courage", "plot_points"),
        **given(fields(member, "nature_met", "dead")),
        **given({"complications": complications, "challenged": list(member.challenged)}),
        **({AWAY: given(asdict(record))} if isinstance(record, AwayRecord) else {}),
    }


def party_data(party: Party, ship_class: str | dict[str, Any]) -> dict[str, Any]:
    """A party in the canonical keys, with its class's id or else the class's own keys."""
    loaded = enumerate(zip(party.ship_class.weapons, party.salvos, strict=True))
    own = {
        **fields(party, "name", "structure"),
        **given({"salvos": {weapon_system(at): left for at, (w, left) in loaded if w.salvos}}),
        "history": list(party.history),
        "class": ship_class,
        "officers": {key: _member_data(member) for key, member in party.members.items()},
    }
    return {"party": own, "crew": crew_data(party.crew)}
