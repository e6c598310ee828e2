"""What a GM does with a party between games: record, dock, advance, edit and print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from bridge.analysis.export import write_export
from bridge.analysis.export.party import as_party, party_now
from bridge.battle.specs import Crew, HouseRules
from bridge.content import crew_changes, party_file, party_text
from bridge.content.catalogue import Catalogue, unused_name
from bridge.content.house_rules import rules_summary
from bridge.content.library import canonical_data, stock_crew
from bridge.content.party_file import PartyFile
from bridge.core import limits
from bridge.core.errors import ContentError, GameError, Refused
from bridge.core.files import slug
from bridge.core.terms import STATIONS
from bridge.parties import recorder
from bridge.parties.recorder import RecordedParty
from bridge.present.narration.line import count
from bridge.present.offers import Offer
from bridge.present.questions import (
    QuestionSequence,
    Remark,
    ask_number,
    ask_text,
    ask_to_confirm,
    ask_which,
)
from bridge.present.scenes.stage import party_lines
from bridge.scenes.battles import new_party
from bridge.scenes.days_in_dock import days_to_mend
from bridge.scenes.party import Party
from bridge.storage.saves import index, reading

from . import party_memory
from .desk import commands, encounters, exports, sheet_edits
from .desk.command import Command, Export, News, TextToShow
from .desk.dock_days import ask_for_days
from .desk.party_commands import read_notes
from .interviewer import Interviewer
from .requests import Receipt, Response, receipt_for

NEW, FROM_A_SAVE = Command("new"), Command("from_save")
Result = News | TextToShow | Export


def _own_crew(ship: str) -> QuestionSequence[Crew]:
    """Ask for each officer's name and station, and then who takes the stations that are left."""
    name = f"The {ship}'s people"[: limits.NAME]
    crew = evolve(stock_crew("regular"), name=name, sheets={}, description="")
    for _ in range((yield ask_number("How many officers?", 1, limits.OFFICERS, 4))):
        crew = (yield from sheet_edits.recruit(crew)).change.crew
    for station in STATIONS:
        if all(station not in sheet.stations for sheet in crew.sheets.values()):
            officers = {key: f"{sheet.name}, {sheet.post}" for key, sheet in crew.sheets.items()}
            key = yield ask_which(f"Who also takes {station}?", officers, crew.posts[station])
            crew = crew_changes.reseated(crew, key, (*crew.sheets[key].stations, station)).crew
    return crew


def _new_party() -> QuestionSequence[Result]:
    """Ask for a class, a crew and a name, and write a new party's file."""
    catalogue = Catalogue()
    classes = {key: commands.class_text(each) for key, each in catalogue.ships.items()}
    ship_class = catalogue.ships[(yield ask_which("Class", classes, "cruiser"))]
    crews = {key: each.name for key, each in catalogue.crews.items()}
    chosen = yield ask_which("Crew", {"": "Our own officers"} | crews, "resolute")
    name = yield ask_text(
        "The ship's name", unused_name([file.party.name for file in party_file.own_parties()[0]])
    )
    crew = catalogue.crews[chosen] if chosen else (yield from _own_crew(name))
    party = new_party(name, ship_class, crew, "blue", HouseRules()).with_history_line(
        "Commissioned."
    )
    path = party_file.create(name, party_text.new_text(party, party_file.new_id(), {}))
    return News(f"{name} is saved as {path.name}.")


def _party_from_a_save() -> QuestionSequence[Result]:
    """Ask for a saved game, and write its ship and crew as a new party's file."""
    labels = {save.path: recorder.game_label(save) for save in index.every_save()}
    if not labels:
        raise Refused("there are no saved games yet")
    game = reading.read((yield ask_which("Whose ship and crew?", labels)))
    name = party_now(game).name
    return News(f"{name} is saved as {party_file.create(name, as_party(game)).name}.")


def unrecorded_warning(file: PartyFile) -> str:
    """A sentence on the games that are not yet recorded in a party's file, or "" if none."""
    games = recorder.unrecorded_games(file)
    if not games:
        return ""
    first, name = recorder.game_label(games[0].save), file.path.name
    if games[1:]:
        return f"{name} is out of date: {len(games)} games are not recorded in it. One is {first}."
    return f"{name} is out of date: a game is not recorded in it. It is {first}."


def offer_to_update(file: PartyFile, or_else: str) -> QuestionSequence[PartyFile]:
    """Offer to record each of a party's unrecorded games, and return its file as it then is.

    `or_else` is the label for going on without them.
    """
    while warning := unrecorded_warning(file):
        if not (yield ask_which(warning, {True: "Record a game first", False: or_else})):
            break
        yield from recorder.record_one_of(file)
        file = party_file.read(file.path)
    return file


def _change(
    file: PartyFile, ask: Callable[[Party], QuestionSequence[Party]]
) -> QuestionSequence[Result]:
    """Change a party by asking `ask`'s questions, and write its file."""
    file = yield from offer_to_update(file, "Go on without it")
    party = yield from ask(file.party)
    if canonical_data(party) == canonical_data(file.party):
        return News("Nothing was changed.")
    news = party.history[-1] if party.history != file.party.history else "Saved."
    return News(recorder.write(file, RecordedParty(party, file.recorded), news))


def _new_episode(party: Party) -> QuestionSequence[Party]:
    """Confirm that a new episode begins, and return the party with its Courage refilled."""
    yield ask_to_confirm("Refill Courage, and let each Nature be fulfilled again?", "a new episode")
    return party.for_a_new_episode().with_history_line("A new episode began.")


def _edit_sheets(
    ask: Callable[[Crew], QuestionSequence[list[sheet_edits.SheetChange] | sheet_edits.Reseated]],
    party: Party,
) -> QuestionSequence[Party]:
    """Ask one of the sheet editor's series of questions, and return the party as it leaves it."""
    changes = yield from ask(party.crew)
    if isinstance(changes, sheet_edits.Reseated):
        return party.with_crew(*changes.change).with_history_line(changes.text)
    for sheet, _ in changes:
        party = party.with_sheet(sheet)
    return party.with_history_line(" ".join(f"{sheet.name}: {text}." for sheet, text in changes))


def _history(file: PartyFile) -> TextToShow:
    """A party's history and its officers' sheets, to read on the screen."""
    party = file.party
    history = (f"{number}. {text}" for number, text in enumerate(party.history, 1))
    return TextToShow(party.name, (*history, "", *party_lines(party, "{} has")))


def _sheets(file: PartyFile) -> Export:
    """A party's printable sheets, as an HTML file."""
    from bridge.analysis.sheets import sheets_of_party

    return Export(sheets_of_party(file.party), Path(f"{slug(file.party.name)}-sheets.html"))


def _find_an_enemy(file: PartyFile) -> QuestionSequence[Result]:
    """Ask for an encounter for a party, and save it among the user's scenarios."""
    file = yield from offer_to_update(file, "Go on without it")
    found, _ = yield from encounters.choose_encounter(file.party, {encounters.SAVE: "Keep it"})
    export = encounters.as_file(found)
    write_export(export.path, export.text)
    return News(f'"{found.scenario.title}" is among the scenarios now, as {export.path.stem}.')


def _record_a_game(file: PartyFile) -> QuestionSequence[Result]:
    """Ask which unrecorded game to record in a party's file, and record it."""
    return News((yield from recorder.record_one_of(file)))


def _notes(file: PartyFile) -> QuestionSequence[Result]:
    """Ask whether to read or edit the GM's notes, and do that."""
    ways = {True: "Read them", False: "Edit them"}
    if file.party.memory.notes and (yield ask_which("The players never see these.", ways)):
        return read_notes(file.party)
    return (yield from _change(file, party_memory.edit_notes))


def _previously(file: PartyFile) -> QuestionSequence[Result]:
    """Ask whether to read, edit or print the players' recap, and do that."""
    ways = {"read": "Read it", "edit": "Edit it", "print": "Print it"}
    prompt = "At the desk, Show Previously puts it before the players."
    way = (yield ask_which(prompt, ways)) if file.party.memory.previously else "edit"
    if way == "edit":
        return (yield from _change(file, party_memory.edit_previously))
    return (party_memory.read_previously if way == "read" else party_memory.print_previously)(
        file.party
    )


def _action_that_changes(
    ask: Callable[[Party], QuestionSequence[Party]],
) -> Callable[[PartyFile], QuestionSequence[Result]]:
    """An entry for `_ACTIONS` that changes the party as `ask` says."""
    return partial(_change, ask=ask)


_ACTIONS: dict[
    str, tuple[str, Callable[[PartyFile], QuestionSequence[Result] | TextToShow | Export]]
] = {
    "record": ("Record a game", _record_a_game),
    "history": ("History and sheets", _history),
    "dock": ("Dock", _action_that_changes(ask_for_days)),
    "episode": ("Begin a new episode", _action_that_changes(_new_episode)),
    "encounter": ("Find a fair enemy", _find_an_enemy),
    "award": ("Give experience", _action_that_changes(partial(_edit_sheets, sheet_edits.award))),
    "spend": ("Spend experience", _action_that_changes(partial(_edit_sheets, sheet_edits.spend))),
    "edit": ("Edit a sheet", _action_that_changes(partial(_edit_sheets, sheet_edits.edit))),
    "print": ("Print the sheets", _sheets),
    "previously": ("Previously", _previously),
    "notes": ("The GM's notes", _notes),
    "rules": ("House rules", _action_that_changes(party_memory.change_rules)),
    "lasting": ("Choose what lasts", _action_that_changes(party_memory.change_lasting)),
    "refits": ("Refits", _action_that_changes(party_memory.change_refits)),
    "enemies": ("Enemies who got away", _action_that_changes(party_memory.change_enemies)),
}


def _summaries(party: Party) -> dict[str, str]:
    """A few words on how the party stands, by the command that would change it."""
    days, memory = days_to_mend(party), party.memory
    return {
        "dock": f"{count(days, 'day')} would mend everything" if days else "",
        "previously": "the players' recap",
        "notes": count(len(memory.notes.splitlines()), "line") if memory.notes else "",
        "rules": "" if memory.rules == HouseRules() else rules_summary(memory.rules),
        "lasting": ", ".join(party.lasting_names),
        "refits": ", ".join(party.refits),
        "enemies": ", ".join(enemy.name for enemy in memory.enemies),
    }


def before_a_game(path: Path) -> Command:
    """The command that offers to record a party's games before another begins."""
    return Command("before_a_game", str(path))


def on_leaving(save: Path | None) -> Command | None:
    """The command that offers to record a finished game, unless there is nothing to record."""
    facts = index.facts_of(save) if save else None
    if facts is None or facts.party is None or facts.retry:
        return None
    try:
        game = reading.read(facts.path)
        own = recorder.find_party_file(game, facts.path)
        if not game.over or own is None or recorder.is_recorded(own.file, game):
            return None
    except ContentError:
        # The command will then say what is wrong with the file.
        pass
    except GameError:
        return None
    return Command("on_leaving", str(facts.path))


def _record_save(save: Path) -> QuestionSequence[Result]:
    """Offer to record a saved game in the file of the party that played it."""
    game = reading.read(save)
    if (own := recorder.find_party_file(game, save)) is None:
        raise Refused("the party's file cannot be found")
    return News((yield from recorder.record(own.file, game, own.doubt)))


def _offer_to_record(file: PartyFile) -> QuestionSequence[Result]:
    """Offer to record a party's unrecorded games before it starts another."""
    yield from offer_to_update(file, "Start without it")
    return News("")


def _written_at(command: Command) -> tuple[int, int] | None:
    """The time and size of a command's file, which change when it is written; or None."""
    try:
        facts = Path(command.ship).stat() if command.ship else None
    except OSError:
        return None
    return facts and (facts.st_mtime_ns, facts.st_size)


class PartyManager:
    """Carries out the commands on parties, with questions and receipts as a host has.

    A command's `ship` is the path of the party's file.
    """

    def __init__(self, *, downloads: bool = False) -> None:
        self._downloads = downloads
        self._interviewer = Interviewer[Result]()
        # How many of the present command's replies have recorded a game, and cannot be taken back.
        self._settled = 0

    def commands(self, file: PartyFile) -> list[Offer]:
        """The commands for a party. Recording comes first, if there is a game to record."""
        waiting = len(recorder.unrecorded_games(file))
        notes = _summaries(file.party) | {"record": f"{count(waiting, 'game')} not recorded yet"}
        is_idle = {"record": not waiting, "enemies": not file.party.memory.enemies}
        return [
            Offer(label, Command(key, str(file.path)), kind=key, note=notes.get(key, ""))
            for key, (label, _) in _ACTIONS.items()
            if not is_idle.get(key)
        ]

    def _asking(self, command: Command) -> QuestionSequence[Result]:
        """Ask a command's questions, and carry it out."""
        if command in (NEW, FROM_A_SAVE):
            return (yield from _new_party() if command == NEW else _party_from_a_save())
        if command.id == "on_leaving":
            return (yield from _record_save(Path(command.ship)))
        # The file may have been edited since it was listed.
        file = party_file.read(Path(command.ship))
        if command.id == "before_a_game":
            return (yield from _offer_to_record(file))
        begun = _ACTIONS[command.id][1](file)
        done = begun if isinstance(begun, TextToShow | Export) else (yield from begun)
        if isinstance(done, Export) and not self._downloads:
            return (yield from exports.ask_and_write(done))
        return done

    def remark(self, typed: str) -> Remark:
        """A comment on a half-typed reply to the question that was last asked."""
        return self._interviewer.remark(typed)

    def submit(self, response: Response) -> Receipt:
        """Take a command with the replies so far, and ask its next question or carry it out."""
        command = response.order
        assert isinstance(command, Command)
        self._settled = min(self._settled, len(response.replies))
        before, still_open = _written_at(command), response.replies[self._settled :]
        result = self._interviewer.take(
            Response(command, still_open), partial(self._asking, command)
        )
        if isinstance(result, Receipt) and result.question and _written_at(command) != before:
            # Asked again from the start, the questions would no longer be the same ones.
            self._settled = len(response.replies)
            return self.submit(response)
        return result if isinstance(result, Receipt) else receipt_for(result)
