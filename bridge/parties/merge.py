"""Applying a game's changes to a party whose file may have been edited since the game began.

It is a three-way merge of the party as the game began with it (`start`), as its file has it now
(`file`) and as the game left it (`game`). A value that only one of them changed takes that change.
One that both changed, differently, is a conflict, and the user is asked.
"""

from collections.abc import Callable, Container, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

import attrs
from attrs import evolve

from bridge.battle.effects import Mark
from bridge.battle.scenario import ShipSetup
from bridge.battle.specs import Sheet, ShipClass
from bridge.content.crew_changes import pair_sheets, seated_as, with_sheets
from bridge.content.effects import mark_data
from bridge.content.library import class_entry, enemy_entry
from bridge.core import limits
from bridge.present.questions import QuestionSequence, ask_which
from bridge.scenes.party import OfficerState, Party

from .changes import field_name, same_officers, value_text

T = TypeVar("T")
Named = TypeVar("Named", Mark, ShipSetup)


class Versions(NamedTuple, Generic[T]):
    """The three versions of one value: at the game's start, in the file now, and after the game."""

    start: T
    file: T
    game: T

    def part(self, name: str) -> "Versions[Any]":
        """Return the three versions of one field of the value."""
        return Versions(*(getattr(each, name) for each in self))


def _ask_about_conflict(
    label: str, values: Versions[T], both: T | None = None, default: int = 0
) -> QuestionSequence[T]:
    """Have the user settle a conflict. `both` is what the two changes come to together."""
    choices = [("Keep the file's", values.file), ("Take the game's", values.game)]
    if both is not None:
        choices.append(("Apply both changes", both))
    prompt = f"{label} was {value_text(values.start)}, and both the file and the game changed it."
    options = {at: f"{what}: {value_text(value)}" for at, (what, value) in enumerate(choices)}
    chosen: int = yield ask_which(prompt, options, default)
    return choices[chosen][1]


def _merge_value(label: str, values: Versions[Any]) -> QuestionSequence[Any]:
    """Merge anything: a table by its keys, a record by its fields, and a list by its entries."""
    start, file, game = values
    if game in (start, file):
        return file
    if file == start:
        return game
    if all(isinstance(each, dict) for each in values):
        merged = {}
        for key in {**file, **game}:
            entries = Versions(*(each.get(key) for each in values))
            merged[key] = yield from _merge_value(f"{label}, {field_name(key)}", entries)
        return {key: value for key, value in merged.items() if value is not None}
    if attrs.has(type(start)) and type(start) is type(file) is type(game):
        return (yield from _merge_fields(f"{label},", values))
    if isinstance(file, tuple) and isinstance(game, tuple):
        dropped = [entry for entry in start or () if entry not in game]
        added = [entry for entry in game if entry not in (*(start or ()), *file)]
        # Two rewrites of one entry are a conflict, and not two new entries.
        if not added or all(entry in file for entry in dropped):
            return (*(entry for entry in file if entry not in dropped), *added)
    return (yield from _ask_about_conflict(label, values))


def _merge_fields(
    owner: str, records: Versions[T], skip: Iterable[str] = ()
) -> QuestionSequence[T]:
    """Merge an attrs record, field by field. The fields in `skip` stay as the file has them."""
    file: Any = records.file
    merged = {}
    for name in attrs.fields_dict(type(file)):
        if name not in skip:
            merged[name] = yield from _merge_value(
                f"{owner} {field_name(name)}", records.part(name)
            )
    result: T = evolve(file, **merged)
    return result


def _merge_amount_left(
    label: str, left: Versions[int], full: Versions[int], most: int
) -> QuestionSequence[int]:
    """Merge what is left of Health, Structure or salvos. A change of the maximum is no damage."""
    lost = Versions(*(whole - part for whole, part in zip(full, left, strict=True)))
    in_file = left.file != left.start and lost.file != lost.start
    in_game = left.game != left.start and lost.game != lost.start
    both = max(0, min(most, left.file + left.game - left.start))
    if in_file and in_game:
        return min(
            most,
            left.file
            if left.file == left.game
            else (yield from _ask_about_conflict(label, left, both)),
        )
    # An officer who is out stays out, whatever has happened to their Stamina.
    return 0 if (in_file and not left.file) or (in_game and not left.game) else both


def _merge_experience(label: str, points: Versions[int]) -> QuestionSequence[int]:
    """Merge an officer's experience. Even equal awards are asked about, as they may be one
    award.
    """
    if points.start in (points.file, points.game):
        return points.file + points.game - points.start
    both = max(0, min(limits.EXPERIENCE, points.file + points.game - points.start))
    # Awards add up, so the default drops neither.
    return (yield from _ask_about_conflict(label, points, both, default=2))


def _merge_officer(
    sheets: Versions[Sheet], members: Versions[OfficerState]
) -> QuestionSequence[tuple[Sheet, OfficerState]]:
    """Merge one officer's sheet and state. Their seat stays as the file has it."""
    owner = f"{sheets.file.name}'s"
    sheet = yield from _merge_fields(owner, sheets, ("station", "further_stations", "experience"))
    experience = yield from _merge_experience(f"{owner} experience", sheets.part("experience"))
    member = yield from _merge_fields(owner, members, ("health",))
    health = yield from _merge_amount_left(
        f"{owner} Health", members.part("health"), sheets.part("health"), sheet.health
    )
    return evolve(sheet, experience=experience), evolve(member, health=health)


def _keys_in_file(
    parties: Versions[Party], in_game: dict[str, str]
) -> QuestionSequence[dict[str, str]]:
    """Find each starting officer's key in the file, asking about any who may have been renamed."""
    start, file, game = parties
    keys = same_officers(start.crew, file.crew)
    for key, was in start.crew.sheets.items():
        new = {k: sheet for k, sheet in file.crew.sheets.items() if k not in keys.values()}
        if key in keys or key not in in_game or not new:
            continue
        played = game.crew.sheets[in_game[key]], game.members[in_game[key]]
        if played != (was, start.members[key]):
            options = {k: f"{sheet.name}, {sheet.post}" for k, sheet in new.items()}
            prompt = f"The game changed {was.name}, who is not in the file now. Who is that now?"
            if chosen := (yield ask_which(prompt, {"": "Nobody: they have left"} | options)):
                keys[key] = chosen
    return keys


def _seating_signature(party: Party, keys: dict[str, str]) -> object:
    """Return who sits where, in a form that equals the start's if nobody has come or moved."""
    who = {now: key for key, now in keys.items()}
    return {(who.get(key), key, sheet.stations) for key, sheet in party.crew.sheets.items()}


def _merge_officers(
    parties: Versions[Party], removed: Container[str]
) -> QuestionSequence[list[tuple[Sheet, OfficerState]]]:
    """Merge the whole crew: who sits where, and then each officer's sheet and state."""
    start, file, game = parties
    in_game = {
        key: now
        for key, now in pair_sheets(start.crew, game.crew).items()
        if (name := start.crew.sheets[key].name) not in removed
        or name == game.crew.sheets[now].name
    }
    in_file = yield from _keys_in_file(parties, in_game)
    at_start = _seating_signature(start, {key: key for key in start.crew.sheets})
    seating = Versions(
        at_start, _seating_signature(file, in_file), _seating_signature(game, in_game)
    )
    seats_from_game = seating.game not in (seating.start, seating.file)
    if seats_from_game and seating.file != seating.start:
        options = {
            party is game: f"{whose}: {', '.join(s.name for s in party.crew.sheets.values())}"
            for whose, party in (("Keep the file's", file), ("Take the game's", game))
        }
        seats_from_game = yield ask_which(
            "Both the file and the game changed who sits where.", options
        )
    seated, keys = (game, in_game) if seats_from_game else (file, in_file)
    officers = {key: (sheet, seated.members[key]) for key, sheet in seated.crew.sheets.items()}
    for key in start.crew.sheets:
        if key in in_file and key in in_game:
            places = [*zip(parties, (key, in_file[key], in_game[key]), strict=True)]
            sheet, member = yield from _merge_officer(
                Versions(*(party.crew.sheets[at] for party, at in places)),
                Versions(*(party.members[at] for party, at in places)),
            )
            seat = seated.crew.sheets[keys[key]]
            officers[keys[key]] = seated_as(sheet, seat.stations or [seat.station]), member
    return list(officers.values())


def _merge_class(classes: Versions[ShipClass]) -> QuestionSequence[ShipClass]:
    """Merge the ship's class as a whole, asking if both the file and the game changed it."""
    # As a file would have them, since a house rule wakes a class's systems without changing it.
    start, file, game = map(class_entry, classes)
    if game in (start, file):
        return classes.file
    return (
        classes.game
        if file == start
        else (yield from _ask_about_conflict("The ship's class", classes))
    )


def _salvos_by_weapon(party: Party) -> dict[tuple[str, int], tuple[int, int]]:
    """Return each weapon's salvos, left and in all, by its name and its number among namesakes."""
    weapons = party.ship_class.weapons
    return {
        (weapon.name, sum(other.name == weapon.name for other in weapons[:at])): (
            left,
            weapon.salvos,
        )
        for at, (weapon, left) in enumerate(zip(weapons, party.salvos, strict=True))
    }


def _merge_salvos(
    parties: Versions[Party], ship_class: ShipClass
) -> QuestionSequence[tuple[int, ...]]:
    """Merge the salvos left in each weapon of the merged class."""
    owner = parties.file if ship_class is parties.file.ship_class else parties.game
    racks, salvos = [*map(_salvos_by_weapon, parties)], []
    for key, (left, most) in _salvos_by_weapon(owner).items():
        if all(key in each for each in racks):
            lefts, fulls = (Versions(*(each[key][n] for each in racks)) for n in (0, 1))
            salvos.append(
                (yield from _merge_amount_left(f"The salvos of {key[0]}", lefts, fulls, most))
            )
        else:
            salvos.append(left)
    return tuple(salvos)


def _merge_named(
    what: str, lists: Versions[tuple[Named, ...]], as_data: Callable[[Named], object]
) -> QuestionSequence[tuple[Named, ...]]:
    """Merge marks or enemies, each as a whole. They are compared as a file would have them."""
    tables = [{entry.name.casefold(): entry for entry in each} for each in lists]
    merged = []
    for key, named in (tables[1] | tables[2]).items():
        entries = Versions(*(table.get(key) for table in tables))
        start, file, game = (entry and as_data(entry) for entry in entries)
        if game in (start, file):
            merged.append(entries.file)
        elif file == start:
            merged.append(entries.game)
        else:
            merged.append((yield from _ask_about_conflict(f"{what} {named.name}", entries)))
    return tuple(entry for entry in merged if entry)


def _merge_conditions(conditions: Versions[tuple[str, ...]], ship: ShipClass) -> tuple[str, ...]:
    """Merge the lasting Conditions. Each is there or not, so no two changes can conflict."""
    start, file, game = conditions
    kept = (each for each in file if each in game or each not in start)
    added = (each for each in game if each not in (*start, *file))
    return tuple(each for each in (*kept, *added) if each in evolve(ship, idle=False).systems)


def merge(parties: Versions[Party], removed: Container[str] = ()) -> QuestionSequence[Party]:
    """Return the file's party with the game's changes. Its history, notes, recap and house rules
    are left as the file has them.

    `removed` names the officers whom the game took off the crew, whose successors are not them.
    """
    name = yield from _merge_value("The ship's name", parties.part("name"))
    classes = parties.part("ship_class")
    ship_class = yield from _merge_class(classes)
    structure = yield from _merge_amount_left(
        "Structure", parties.part("structure"), classes.part("structure"), ship_class.structure
    )
    salvos = yield from _merge_salvos(parties, ship_class)
    crew = yield from _merge_fields("The crew's", parties.part("crew"), ("sheets",))
    officers = yield from _merge_officers(parties, removed)
    marks = yield from _merge_named("The lasting effect", parties.part("marks"), mark_data)
    enemies = yield from _merge_named(
        "The enemy", parties.part("memory").part("enemies"), enemy_entry
    )
    return evolve(
        parties.file.remembering(enemies=enemies[-limits.ENEMIES :]),
        conditions=_merge_conditions(parties.part("conditions"), ship_class),
        marks=marks[: limits.MARKS],
        name=name,
        ship_class=ship_class,
        structure=max(1, structure),
        salvos=salvos,
        crew=with_sheets(crew, (sheet for sheet, _ in officers)),
        members={sheet.station: member for sheet, member in officers},
    )
