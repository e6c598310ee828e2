"""What a GM does with a party between games: record, dock, advance, edit and print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bridge.analysis.export.party import as_party, party_now
from bridge.battle.specs import Crew, HouseRules
from bridge.content import party_file, party_text
from bridge.content.catalogue import Catalogue, unused_name
from bridge.content.party_file import PartyFile
from bridge.core.errors import ContentError, GameError, Refused
from bridge.core.files import slug
from bridge.parties import recorder
from bridge.parties.recorder import RecordedParty
from bridge.present.narration.line import count
from bridge.present.offers import Offer
from bridge.present.questions import (
    QuestionSequence,
    Remark,
    ask_text,
    ask_to_confirm,
    ask_which,
)
from bridge.present.scenes.stage import party_lines
from bridge.scenes.battles import new_party
from bridge.scenes.party import Party
from bridge.storage.saves import index, reading

from .desk import commands, exports, sheet_edits
from .desk.command import Command, Export, News, TextToShow
from .interviewer import Interviewer
from .requests import Receipt, Response, receipt_for

NEW, FROM_A_SAVE = Command("new"), Command("from_save")
Result = News | TextToShow | Export


def _new_party() -> QuestionSequence[Result]:
    """Ask for a class, a crew and a name, and write a new party's file."""
    catalogue = Catalogue()
    classes = {key: commands.class_text(each) for key, each in catalogue.ships.items()}
    ship_class = catalogue.ships[(yield ask_which("Class", classes, "cruiser"))]
    crews = {key: each.name for key, each in catalogue.crews.items()}
    crew = catalogue.crews[(yield ask_which("Crew", crews, "resolute"))]
    name = yield ask_text(
        "The ship's name", unused_name([file.party.name for file in party_file.own_parties()[0]])
    )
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
    return News(recorder.write(file, RecordedParty(party, file.recorded), party.history[-1]))


def _dock(party: Party) -> QuestionSequence[Party]:
    """Confirm a visit to the dock, and return the repaired party."""
    yield ask_to_confirm("Repair the ship, and heal the wounded?", "dock")
    return party.docked().with_history_line("Docked.")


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


def _record_a_game(file: PartyFile) -> QuestionSequence[Result]:
    """Ask which unrecorded game to record in a party's file, and record it."""
    return News((yield from recorder.record_one_of(file)))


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
    "dock": ("Dock", _action_that_changes(_dock)),
    "episode": ("Begin a new episode", _action_that_changes(_new_episode)),
    "award": ("Give experience", _action_that_changes(partial(_edit_sheets, sheet_edits.award))),
    "spend": ("Spend experience", _action_that_changes(partial(_edit_sheets, sheet_edits.spend))),
    "edit": ("Edit a sheet", _action_that_changes(partial(_edit_sheets, sheet_edits.edit))),
    "print": ("Print the sheets", _sheets),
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


class PartyManager:
    """Carries out the commands on parties, with questions and receipts as a host has.

    A command's `ship` is the path of the party's file.
    """

    def __init__(self, *, downloads: bool = False) -> None:
        self._downloads = downloads
        self._interviewer = Interviewer[Result]()

    def commands(self, file: PartyFile) -> list[Offer]:
        """The commands for a party. Recording comes first, if there is a game to record."""
        waiting = len(recorder.unrecorded_games(file))
        notes = {"record": f"{count(waiting, 'game')} not recorded yet"}
        return [
            Offer(label, Command(key, str(file.path)), kind=key, note=notes.get(key, ""))
            for key, (label, _) in _ACTIONS.items()
            if waiting or key != "record"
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
        if isinstance(begun, Export) and not self._downloads:
            return (yield from exports.ask_and_write(begun))
        return begun if isinstance(begun, TextToShow | Export) else (yield from begun)

    def remark(self, typed: str) -> Remark:
        """A comment on a half-typed reply to the question that was last asked."""
        return self._interviewer.remark(typed)

    def submit(self, response: Response) -> Receipt:
        """Take a command with the replies so far, and ask its next question or carry it out."""
        command = response.order
        assert isinstance(command, Command)
        result = self._interviewer.take(response, partial(self._asking, command))
        return result if isinstance(result, Receipt) else receipt_for(result)
