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
from bridge.core.home import slug
from bridge.parties import recording
from bridge.parties.recording import Recording
from bridge.present.narration.line import count
from bridge.present.offers import Offer
from bridge.present.questions import Asking, Interview, Remark, are_you_sure, which, words
from bridge.present.scenes.stage import party_lines
from bridge.scenes.battles import new_party
from bridge.scenes.party import Party
from bridge.storage.saves import file as saves
from bridge.storage.saves import index

from .desk import commands, exports, sheet_edits
from .desk.command import Command, Export, ToRead
from .requests import Receipt, Response, receipt_for

NEW, FROM_A_SAVE = Command("new"), Command("from_save")
Result = str | ToRead | Export


def _new_party() -> Asking[Result]:
    catalogue = Catalogue()
    classes = {key: commands.class_text(each) for key, each in catalogue.ships.items()}
    ship_class = catalogue.ships[(yield which("Class", classes, "cruiser"))]
    crews = {key: each.name for key, each in catalogue.crews.items()}
    crew = catalogue.crews[(yield which("Crew", crews, "resolute"))]
    name = yield words(
        "The ship's name", unused_name([file.party.name for file in party_file.own_parties()[0]])
    )
    party = new_party(name, ship_class, crew, "blue", HouseRules()).after("Commissioned.")
    path = party_file.create(name, party_text.new_text(party, party_file.new_id(), {}))
    return f"{name} is saved as {path.name}."


def _party_from_a_save() -> Asking[Result]:
    labels = {save.path: recording.game_label(save) for save in index.every_save()}
    if not labels:
        raise Refused("there are no saved games yet")
    game = saves.read((yield which("Whose ship and crew?", labels)))
    name = party_now(game).name
    return f"{name} is saved as {party_file.create(name, as_party(game)).name}."


def unrecorded_warning(file: PartyFile) -> str:
    """A sentence on the games that a party's file has not had. Empty if there are none."""
    games = recording.unrecorded_games(file)
    if not games:
        return ""
    first, name = recording.game_label(games[0].save), file.path.name
    if games[1:]:
        return f"{name} is out of date: {len(games)} games are not recorded in it. One is {first}."
    return f"{name} is out of date: a game is not recorded in it. It is {first}."


def brought_up_to_date(file: PartyFile, or_else: str) -> Asking[PartyFile]:
    """Offer to record the file's games before something that should come after them."""
    while warning := unrecorded_warning(file):
        if not (yield which(warning, {True: "Record a game first", False: or_else})):
            break
        yield from recording.record_one_of(file)
        file = party_file.read(file.path)
    return file


def _change(file: PartyFile, ask: Callable[[Party], Asking[Party]]) -> Asking[Result]:
    file = yield from brought_up_to_date(file, "Go on without it")
    party = yield from ask(file.party)
    return recording.write(file, Recording(party, file.recorded), party.history[-1])


def _dock(party: Party) -> Asking[Party]:
    yield are_you_sure("Mend the ship, and care for the wounded?", "dock")
    return party.docked().after("Docked.")


def _new_episode(party: Party) -> Asking[Party]:
    yield are_you_sure("Refill Courage, and let each Nature be fulfilled again?", "a new episode")
    return party.for_a_new_episode().after("A new episode began.")


def _edit_sheets(
    ask: Callable[[Crew], Asking[list[sheet_edits.Changed] | sheet_edits.Reseated]], party: Party
) -> Asking[Party]:
    changes = yield from ask(party.crew)
    if isinstance(changes, sheet_edits.Reseated):
        return party.with_crew(*changes.change).after(changes.text)
    for sheet, _ in changes:
        party = party.with_sheet(sheet)
    return party.after(" ".join(f"{sheet.name}: {text}." for sheet, text in changes))


def _history(file: PartyFile) -> ToRead:
    party = file.party
    history = (f"{number}. {text}" for number, text in enumerate(party.history, 1))
    return ToRead(party.name, (*history, "", *party_lines(party, "{} has")))


def _sheets(file: PartyFile) -> Export:
    from bridge.analysis.sheets import sheets_of_party

    return Export(sheets_of_party(file.party), Path(f"{slug(file.party.name)}-sheets.html"))


def _changing(ask: Callable[[Party], Asking[Party]]) -> Callable[[PartyFile], Asking[Result]]:
    return partial(_change, ask=ask)


_ACTIONS: dict[str, tuple[str, Callable[[PartyFile], Asking[Result] | ToRead | Export]]] = {
    "record": ("Record a game", recording.record_one_of),
    "history": ("History and sheets", _history),
    "dock": ("Dock", _changing(_dock)),
    "episode": ("Begin a new episode", _changing(_new_episode)),
    "award": ("Award experience", _changing(partial(_edit_sheets, sheet_edits.award))),
    "spend": ("Spend experience", _changing(partial(_edit_sheets, sheet_edits.spend))),
    "edit": ("Edit a sheet", _changing(partial(_edit_sheets, sheet_edits.edit))),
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
        game = saves.read(facts.path)
        own = recording.own_file(game, facts.path)
        if not game.over or own is None or recording.is_recorded(own.file, game):
            return None
    except ContentError:
        # The command will then say what is wrong with the file.
        pass
    except GameError:
        return None
    return Command("on_leaving", str(facts.path))


def _record_save(save: Path) -> Asking[Result]:
    game = saves.read(save)
    if (own := recording.own_file(game, save)) is None:
        raise Refused("the party's file cannot be found")
    return (yield from recording.record(own.file, game, own.doubt))


def _offer_to_record(file: PartyFile) -> Asking[Result]:
    yield from brought_up_to_date(file, "Start without it")
    return ""


class PartyManager:
    """Carries out commands on parties, which it takes as a host takes an order.

    A command's `ship` is the path of the party's file.
    """

    def __init__(self, *, downloads: bool = False) -> None:
        self._downloads = downloads
        self._interview: Interview[Result] | None = None

    def commands(self, file: PartyFile) -> list[Offer]:
        """What can be done with a party. Recording comes first, if there is a game to record."""
        waiting = len(recording.unrecorded_games(file))
        notes = {"record": f"{count(waiting, 'game')} not recorded yet"}
        return [
            Offer(label, Command(key, str(file.path)), kind=key, note=notes.get(key, ""))
            for key, (label, _) in _ACTIONS.items()
            if waiting or key != "record"
        ]

    def _asking(self, command: Command) -> Asking[Result]:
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
            return (yield from exports.written(begun))
        return begun if isinstance(begun, ToRead | Export) else (yield from begun)

    def remark(self, typed: str) -> Remark:
        """What can be said of a reply that is being typed."""
        return self._interview.remark(typed) if self._interview else Remark()

    def submit(self, response: Response) -> Receipt:
        """Take a command with the replies so far, and ask its next question or carry it out."""
        command, interview = response.order, self._interview
        assert isinstance(command, Command)
        try:
            if not (response.replies and interview and interview.leads_to(response.replies)):
                self._interview = None
                self._interview = interview = Interview(self._asking(command))
            interview.take(response.replies)
        except GameError as error:
            again = bool(self._interview and self._interview.asked)
            return Receipt(refusal=str(error), again=again)
        if interview.asked:
            return Receipt(question=interview.asked.question)
        result = interview.result
        return Receipt(result) if isinstance(result, str) else receipt_for(result)
