"""What is different between two versions of a party, in words."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from bridge.battle.effects import Mark
from bridge.battle.scenario import ShipSetup
from bridge.battle.specs import Aspect, Crew, Sheet, ShipClass
from bridge.content.crew_changes import pair_sheets
from bridge.content.library import class_entry, enemy_entry
from bridge.present.narration.descriptions import mark_text
from bridge.present.sheets import trait_name
from bridge.scenes.away.specs import AwayRecord
from bridge.scenes.party import Complication, OfficerState, Party

# An officer with a new name is taken for the same one if no more than this else is different.
_EDITS_WITH_A_RENAME = 2
_FIELD_NAMES = {
    "aspects": "Aspects",
    "away": "away missions",
    "challenged": "challenged Values",
    "complications": "Complications",
    "courage": "Courage",
    "dead": "death",
    "dots": "sheet",
    "extras": "sheet",
    "health": "Health",
    "nature": "Nature",
    "nature_met": "Nature fulfilled",
    "other_skills": "Skills",
    "plot_points": "Plot Points",
    "records": "record",
    "values": "Values",
}


def field_name(field: str) -> str:
    """Return what the rules call a field of a sheet or of an officer's state."""
    return _FIELD_NAMES.get(field) or trait_name(field)


def enemy_text(enemy: ShipSetup) -> str:
    """Return an enemy's name, class and Structure."""
    most = enemy.ship_class.structure
    left = enemy.wear.boxes.get("structure", most)
    return f"{enemy.name} ({enemy.ship_class.name}, Structure {left}/{most})"


def value_text(value: object) -> str:
    """Return any value of a party as it is shown to the user."""
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | ():
            return "none"
        case tuple():
            return " and ".join(map(value_text, value))
        case Aspect():
            return f'"{value.text}"'
        case Complication():
            return f"{value.name} d{value.sides}"
        case AwayRecord():
            return f"level {value.level} with {value.experience} experience"
        case Mark():
            return f"{value.name} ({mark_text(value)})"
        case ShipSetup():
            return enemy_text(value)
        case ShipClass():
            return f"{value.name} (Structure {value.structure})"
    return str(value) if isinstance(value, int | str) else "other figures"


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    """List the values that differ between two tables, each as "name new (was old)"."""
    return [
        f"{name} {value_text(after.get(name))} (was {value_text(before.get(name))})"
        for name in {**after, **before}
        if before.get(name) != after.get(name)
    ]


def _sheet_values(sheet: Sheet) -> dict[str, object]:
    """Return a sheet's values under the names that the user knows them by."""
    plain = ("name", "nature", "values", "aspects", "experience")
    return {
        **{field_name(key): getattr(sheet, key) for key in plain},
        "seat": sheet.post,
        **{trait_name(key): dots for key, dots in (sheet.dots | sheet.other_skills).items()},
        **{f"specialties in {trait_name(key)}": own for key, own in sheet.specialties.items()},
    }


def sheet_changes(before: Sheet, after: Sheet) -> list[str]:
    """List in words each thing that differs between two versions of a sheet."""
    return _changes(_sheet_values(before), _sheet_values(after))


def same_officers(before: Crew, after: Crew) -> dict[str, str]:
    """Return each officer's key after a change, by their key before.

    Unlike `pair_sheets`, it takes a new name on a much changed sheet for another person.
    """

    def is_same(was: Sheet, now: Sheet) -> bool:
        edits = sheet_changes(evolve(was, name=now.name), now)
        return was.name == now.name or len(edits) <= _EDITS_WITH_A_RENAME

    pairs = pair_sheets(before, after).items()
    return {key: now for key, now in pairs if is_same(before.sheets[key], after.sheets[now])}


def _state_values(member: OfficerState) -> dict[str, object]:
    """Return an officer's Health, Courage and other state under the names that the user knows."""
    plain = ("health", "courage", "plot_points", "nature_met", "complications", "challenged")
    values = {field_name(key): getattr(member, key) for key in plain}
    return values | {field_name(kind): record for kind, record in member.records.items()}


def _ship_values(party: Party) -> dict[str, object]:
    """Return a party's name, Structure and salvos under the names that the user knows."""
    racks = enumerate(zip(party.ship_class.weapons, party.salvos, strict=True))
    names = [weapon.name for weapon in party.ship_class.weapons]
    values: dict[str, object] = {"name": party.name, "Structure": party.structure}
    for at, (weapon, left) in racks:
        number = f" {at + 1}" if names.count(weapon.name) > 1 else ""
        if weapon.salvos:
            values[f"{weapon.name}{number} salvos"] = left
    return values


def _lasting_changes(before: Party, after: Party) -> Iterator[str]:
    """Yield a line each for what has begun to last, what has ended, and the enemies."""
    was, now = before.lasting_names, after.lasting_names
    old = {enemy.name: enemy_entry(enemy) for enemy in before.memory.enemies}
    new = after.memory.enemies
    for heading, names in (
        ("Lasting", [name for name in now if name not in was]),
        ("Ended", [name for name in was if name not in now]),
        ("At large", [enemy_text(each) for each in new if old.get(each.name) != enemy_entry(each)]),
        ("No longer at large", [name for name in old if all(name != each.name for each in new)]),
    ):
        if names:
            yield f"{heading}: {', '.join(names)}."


def party_changes(before: Party, after: Party) -> Iterator[str]:
    """Yield a line of text for the ship and for each officer that has changed."""
    ship = _changes(_ship_values(before), _ship_values(after))
    if class_entry(before.ship_class) != class_entry(after.ship_class):
        ship.append("refitted")
    if ship:
        yield f"{before.name}: {', '.join(ship)}."
    yield from _lasting_changes(before, after)
    keys = same_officers(before.crew, after.crew)
    for key, was in before.crew.sheets.items():
        if key not in keys:
            yield f"{was.name} leaves the crew."
            continue
        old, new = before.members[key], after.members[keys[key]]
        changes = ["dead" if new.dead else "alive"] if old.dead != new.dead else []
        changes += _changes(_state_values(old), _state_values(new))
        if changes := changes + sheet_changes(was, after.crew.sheets[keys[key]]):
            yield f"{was.name}: {', '.join(changes)}."
    for key, sheet in after.crew.sheets.items():
        if key not in keys.values():
            yield f"{sheet.name} joins the crew, as {sheet.post}."
