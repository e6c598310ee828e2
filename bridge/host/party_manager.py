"""What a GM does with a party between games: record, dock, advance, edit and print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from attrs import evolve, frozen

from bridge.analysis.export import write_export
from bridge.analysis.export.party import as_party, party_now
from bridge.battle.specs import Crew, HouseRules
from bridge.content import party_file
from bridge.content.house_rules import rules_summary
from bridge.content.library import canonical_data
from bridge.content.party_file import PartyFile
from bridge.core.errors import ContentError, GameError, Refused
from bridge.core.files import slug
from bridge.core.seating import DICE_KINDS
from bridge.parties import recorder
from bridge.parties.recorder import RecordedParty
from bridge.present.narration.line import count
from bridge.present.offers import Offer
from bridge.present.questions import (
    QuestionSequence,
    Remark,
    ask_to_confirm,
    ask_which,
)
from bridge.present.scenes.stage import party_lines
from bridge.scenes.days_in_dock import days_to_mend
from bridge.scenes.party import Party
from bridge.storage.saves import index, reading

from . import party_crew, party_memory
from .desk import encounters, exports, sheet_edits
from .desk.command import Command, Export, News, TextToShow
from .desk.dock_days import ask_for_days
from .desk.party_commands import read_notes
from .interviewer import Interviewer
from .requests import Receipt, Response, receipt_for

NEW, FROM_A_SAVE = Command("new"), Command("from_save")
_BEFORE_A_GAME = "before_a_game"


@frozen
class _Resumed(Command):
    """A command that goes on after it has saved a change, in this officer's sheet if in any."""

    officer: str = ""


class _Saved(NamedTuple):
    """News of a change that is in the file, and the command that goes on from there.

    Going back a question asks the earlier ones again, so a command must end when it writes.
    """

    news: str
    then: Command


class _Kept(NamedTuple):
    """News of an encounter that is among the user's scenarios now, and its id."""

    news: str
    scenario: str


Result = News | TextToShow | Export | _Saved | _Kept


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


def _write(file: PartyFile, party: Party) -> str:
    """Write a changed party into its file, and return the news of that."""
    if canonical_data(party) == canonical_data(file.party):
        return "Nothing was changed."
    news = party.history[-1] if party.history != file.party.history else "Saved."
    return recorder.write(file, RecordedParty(party, file.recorded), news)


def _record_first(file: PartyFile, command: Command) -> QuestionSequence[_Saved | None]:
    """Offer to record one of a party's unrecorded games, and then to begin a command again."""
    or_else = "Start without it" if command.id == _BEFORE_A_GAME else "Go on without it"
    warning = unrecorded_warning(file)
    if warning and (yield ask_which(warning, {True: "Record a game first", False: or_else})):
        return _Saved((yield from recorder.record_one_of(file)), command)
    return None


def _change(
    file: PartyFile, ask: Callable[[Party], QuestionSequence[Party]]
) -> QuestionSequence[Result]:
    """Change a party by asking `ask`'s questions, and write its file."""
    return News(_write(file, (yield from ask(file.party))))


def _edit_lines(file: PartyFile, key: str) -> QuestionSequence[Result]:
    """Change one line of the GM's notes or of the recap, and go on to offer the next change."""
    ask = party_memory.edit_notes if key == "notes" else party_memory.edit_previously
    party = yield from ask(file.party)
    return _Saved(_write(file, party), _Resumed(key, str(file.path))) if party else News("")


def _edit_a_sheet(file: PartyFile, officer: str = "") -> QuestionSequence[Result]:
    """Make one change to a sheet, and go on to offer the next."""
    edited = yield from party_crew.edit_a_sheet(file, officer)
    if edited is None:
        return News("")
    if edited.players == file.players:
        news = _write(file, edited.party)
    else:
        recording = RecordedParty(edited.party, file.recorded)
        news = recorder.write(evolve(file, players=edited.players), recording, "Saved.")
    return _Saved(news, _Resumed("edit", str(file.path), edited.officer))


def _choose_dice(file: PartyFile) -> QuestionSequence[Result]:
    """Ask whether the party's players roll real dice, and write that in its file."""
    typed = yield ask_which("The players' dice are", DICE_KINDS, file.typed)
    if typed == file.typed:
        return News("Nothing was changed.")
    recording = RecordedParty(file.party, file.recorded)
    return News(recorder.write(evolve(file, typed=typed), recording, "Saved."))


def _new_episode(party: Party) -> QuestionSequence[Party]:
    """Confirm that a new episode begins, and return the party with its Courage refilled."""
    yield ask_to_confirm("Refill Courage, and let each Nature be fulfilled again?", "a new episode")
    return party.for_a_new_episode().with_history_line("A new episode began.")


def _edit_sheets(
    ask: Callable[[Crew], QuestionSequence[list[sheet_edits.SheetChange]]], party: Party
) -> QuestionSequence[Party]:
    """Ask one of the sheet editor's series of questions, and return the party as it leaves it."""
    return party_crew.with_sheet_changes(party, (yield from ask(party.crew)))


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
    found, _ = yield from encounters.choose_encounter(file.party, {encounters.SAVE: "Keep it"})
    export = encounters.as_file(found)
    write_export(export.path, export.text)
    key = export.path.stem
    return _Kept(f'"{found.scenario.title}" is among the scenarios now, as {key}.', key)


def _record_a_game(file: PartyFile) -> QuestionSequence[Result]:
    """Ask which unrecorded game to record in a party's file, and record it."""
    return News((yield from recorder.record_one_of(file)))


def _notes(file: PartyFile) -> QuestionSequence[Result]:
    """Ask whether to read or edit the GM's notes, and do that."""
    ways = {True: "Read them", False: "Edit them"}
    if file.party.memory.notes and (yield ask_which("The players never see these.", ways)):
        return read_notes(file.party)
    return (yield from _edit_lines(file, "notes"))


def _previously(file: PartyFile) -> QuestionSequence[Result]:
    """Ask whether to read, edit or print the players' recap, and do that."""
    ways = {"read": "Read it", "edit": "Edit it", "print": "Print it"}
    prompt = "At the desk, Show Previously puts it before the players."
    way = (yield ask_which(prompt, ways)) if file.party.memory.previously else "edit"
    if way == "edit":
        # Recording a game writes a new recap, so that had better come first.
        saved = yield from _record_first(file, Command("previously", str(file.path)))
        return saved or (yield from _edit_lines(file, "previously"))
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
    "edit": ("Edit a sheet", _edit_a_sheet),
    "print": ("Print the sheets", _sheets),
    "previously": ("Previously", _previously),
    "notes": ("The GM's notes", _notes),
    "rules": ("House rules", _action_that_changes(party_memory.change_rules)),
    "dice": ("Players' dice", _choose_dice),
    "lasting": ("Choose what lasts", _action_that_changes(party_memory.change_lasting)),
    "refits": ("Refits", _action_that_changes(party_memory.change_refits)),
    "enemies": ("Enemies who got away", _action_that_changes(party_memory.change_enemies)),
}
# The commands that have no need of the party as its latest game left it, or that see to it.
_WITHOUT_RECORDING = ("record", "history", "print", "previously", "notes", "dice")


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
    return Command(_BEFORE_A_GAME, str(path))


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


class PartyManager:
    """Carries out the commands on parties, with questions and receipts as a host has.

    A command's `ship` is the path of the party's file. Once one is carried out, the front end
    goes on with `next_command`, if there is one.
    """

    def __init__(self, *, downloads: bool = False) -> None:
        self._downloads = downloads
        self._interviewer = Interviewer[Result]()
        self.next_command: Command | None = None
        # The id of the scenario that the last command has kept for the party, or "".
        self.kept_scenario = ""

    def commands(self, file: PartyFile) -> list[Offer]:
        """The commands for a party. Only the last comes and goes, so each keeps its place."""
        waiting = len(recorder.unrecorded_games(file))
        to_record = f"{count(waiting, 'game')} not recorded yet" if waiting else "none is waiting"
        notes = _summaries(file.party) | {"record": to_record, "dice": DICE_KINDS[file.typed]}
        return [
            Offer(label, Command(key, str(file.path)), kind=key, note=notes.get(key, ""))
            for key, (label, _) in _ACTIONS.items()
            if key != "enemies" or file.party.memory.enemies
        ]

    def _asking(self, command: Command) -> QuestionSequence[Result]:
        """Ask a command's questions, and carry it out."""
        if command == NEW:
            return News((yield from party_crew.new_party_file()))
        if command == FROM_A_SAVE:
            return (yield from _party_from_a_save())
        if command.id == "on_leaving":
            return (yield from _record_save(Path(command.ship)))
        # The file may have been edited since it was listed.
        file = party_file.read(Path(command.ship))
        if isinstance(command, _Resumed):
            if command.id == "edit":
                return (yield from _edit_a_sheet(file, command.officer))
            return (yield from _edit_lines(file, command.id))
        if command.id not in _WITHOUT_RECORDING and (
            saved := (yield from _record_first(file, command))
        ):
            return saved
        if command.id == _BEFORE_A_GAME:
            return News("")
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
        result = self._interviewer.take(response, partial(self._asking, command))
        self.next_command = result.then if isinstance(result, _Saved) else None
        self.kept_scenario = result.scenario if isinstance(result, _Kept) else ""
        if isinstance(result, _Saved | _Kept):
            return Receipt(result.news)
        return result if isinstance(result, Receipt) else receipt_for(result)
