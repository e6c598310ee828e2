"""The questions that enter a party's crew and its players, and that change them between games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from bridge.battle.specs import Crew, HouseRules
from bridge.content import crew_changes, party_file, party_text
from bridge.content.catalogue import Catalogue, unused_name
from bridge.content.crews import new_sheet
from bridge.content.library import stock_crew
from bridge.content.party_file import PartyFile
from bridge.core import limits
from bridge.core.terms import STATION_SKILL, STATIONS
from bridge.present.questions import (
    PendingQuestion,
    QuestionSequence,
    TextQuestion,
    ask_number,
    ask_text,
    ask_which,
)
from bridge.present.sheets import trait_name
from bridge.scenes.battles import new_party
from bridge.scenes.party import Party

from .desk import commands, sheet_edits


def _ask_for_player(officer: str, was: str = "") -> PendingQuestion:
    """Ask who plays an officer. The reply may be empty."""
    question = TextQuestion(f"Who plays {officer}? Leave it empty to name nobody", was, True)
    return PendingQuestion(question, lambda text: text and limits.checked_text(text, "the name"))


def _fill_station(crew: Crew, station: str) -> QuestionSequence[Crew]:
    """Ask who also takes an empty station, and give them a stock officer's Skill for it."""
    skill = STATION_SKILL[station]
    dots = new_sheet(stock_crew(crew.base), [station]).dots[skill]
    officers = {key: f"{sheet.name}, {sheet.post}" for key, sheet in crew.sheets.items()}
    prompt = f"Who also takes {station}? They will have {trait_name(skill)} {dots}."
    sheet = crew.sheets[(yield ask_which(prompt, officers, crew.posts[station]))]
    trained = evolve(sheet, dots=sheet.dots | {skill: max(dots, sheet.dots[skill])})
    seats = (*sheet.stations, station)
    return crew_changes.reseated(crew.with_sheet(trained), sheet.station, seats).crew


def _own_crew(ship: str) -> QuestionSequence[tuple[Crew, dict[str, str]]]:
    """Ask for each officer's name, station and player, and who takes the stations left over."""
    name, players = f"The {ship}'s people"[: limits.NAME], {}
    crew = evolve(stock_crew("regular"), name=name, sheets={}, description="")
    for _ in range((yield ask_number("How many officers?", 1, limits.OFFICERS, 4))):
        crew, moved = (yield from sheet_edits.recruit(crew)).change
        (officer,) = (sheet.name for key, sheet in crew.sheets.items() if key not in moved.values())
        if player := (yield _ask_for_player(officer)):
            players[officer] = player
    for station in STATIONS:
        if all(station not in sheet.stations for sheet in crew.sheets.values()):
            crew = yield from _fill_station(crew, station)
    return crew, players


def new_party_file() -> QuestionSequence[str]:
    """Ask for a class, a crew and a name, and write a new party's file. Returns the news."""
    catalogue = Catalogue()
    classes = {key: commands.class_text(each) for key, each in catalogue.ships.items()}
    ship_class = catalogue.ships[(yield ask_which("Class", classes, "cruiser"))]
    crews = {key: each.name for key, each in catalogue.crews.items()}
    chosen = yield ask_which("Crew", {"": "Our own officers"} | crews, "resolute")
    name = yield ask_text(
        "The ship's name", unused_name([file.party.name for file in party_file.own_parties()[0]])
    )
    crew, players = (catalogue.crews[chosen], {}) if chosen else (yield from _own_crew(name))
    party = new_party(name, ship_class, crew, "blue", HouseRules()).with_history_line(
        "Commissioned."
    )
    path = party_file.create(name, party_text.new_text(party, party_file.new_id(), {}, players))
    return f"{name} is saved as {path.name}."


def with_sheet_changes(party: Party, changes: Sequence[sheet_edits.SheetChange]) -> Party:
    """Return the party with these sheets, and a line on them in its history."""
    for sheet, _ in changes:
        party = party.with_sheet(sheet)
    return party.with_history_line(" ".join(f"{sheet.name}: {text}." for sheet, text in changes))


class Edited(NamedTuple):
    """A party and its players after one change, and the key of the sheet that stays open."""

    party: Party
    players: Mapping[str, str]
    officer: str = ""


def _after(file: PartyFile, change: sheet_edits.SheetChange | sheet_edits.Reseated) -> Edited:
    """Return a party after a change. A change of seats closes the sheet, to show who sits where."""
    if isinstance(change, sheet_edits.Reseated):
        party = file.party.with_crew(*change.change).with_history_line(change.text)
        return Edited(party, file.players)
    return Edited(with_sheet_changes(file.party, [change]), file.players, change[0].station)


def edit_a_sheet(file: PartyFile, officer: str = "") -> QuestionSequence[Edited | None]:
    """Ask for one change, starting in this officer's sheet if any. Returns None on Done."""
    crew = file.party.crew
    keys = [*crew.sheets]
    key: str | None = officer if officer in keys else None
    usual: str | None = keys[0]
    while True:
        if key is None:
            whose = {None: "Done"} | sheet_edits.sheets_to_edit(crew)
            if (key := (yield ask_which("Whose sheet?", whose, usual))) is None:
                return None
        if not key:
            return _after(file, (yield from sheet_edits.recruit(crew)))
        sheet = crew.sheets[key]
        player = file.players.get(sheet.name, "")
        changes = sheet_edits.changes_to(crew, sheet)
        options: dict[object, str] = {None: "Done"}
        options.update([*changes.items(), ("player", f"Player: {player or 'nobody'}")])
        chosen = yield ask_which(f"{sheet.name}, {sheet.post}", options)
        if chosen == "player":
            players = {**file.players, sheet.name: (yield _ask_for_player(sheet.name, player))}
            return Edited(file.party, {who: name for who, name in players.items() if name}, key)
        if chosen:
            return _after(file, (yield from chosen()))
        usual = [*keys, None][keys.index(key) + 1]
        key = None
