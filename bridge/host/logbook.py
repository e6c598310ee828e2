"""The parties in the user's folder, and what a GM does with one between games."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from bridge.analysis.export.party import party_after
from bridge.battle.specs import Crew, HouseRules
from bridge.content import library, user_folder
from bridge.content.catalogue import Catalogue, unused_name
from bridge.content.from_battle import as_toml
from bridge.core.errors import ContentError, GameError, Refused, SaveError
from bridge.core.home import slug, write_whole
from bridge.present.offers import Offer
from bridge.present.questions import Asking, Interview, Remark, are_you_sure, which, words
from bridge.present.scenes.stage import party_lines
from bridge.scenes.battles import new_party
from bridge.scenes.party import Party
from bridge.storage.saves import file, shelf

from .desk import commands, exports, sheet_edits
from .desk.command import Command, Export, ToRead
from .requests import Receipt, Response, receipt_for

NEW, FROM_A_SAVE = Command("new"), Command("from_save")
Result = Party | str | ToRead | Export


def _free_path(name: str) -> Path:
    folder, stem = user_folder.folder("party"), slug(name)
    taken = {path.stem.casefold() for path in folder.glob("*")}
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return folder / f"{next(name for name in names if name.casefold() not in taken)}.toml"


def _commissioned() -> Asking[Party]:
    catalogue = Catalogue()
    classes = {key: commands.class_text(each) for key, each in catalogue.ships.items()}
    ship_class = catalogue.ships[(yield which("Class", classes, "cruiser"))]
    crews = {key: each.name for key, each in catalogue.crews.items()}
    crew = catalogue.crews[(yield which("Crew", crews, "resolute"))]
    name = yield words("The ship's name", unused_name([]))
    return new_party(name, ship_class, crew, "blue", HouseRules()).after("Commissioned.")


def _from_a_save() -> Asking[Party]:
    saves = map(shelf.describe, shelf.recent())
    names = {save.path: f"{save.saved:%d %b}, {save.title}: {save.status}" for save in saves}
    if not names:
        raise Refused("there are no saved games yet")
    return party_after(file.read((yield which("Whose ship and crew?", names))))


def _after_its_game(party: Party) -> Party | None:
    """From the latest game that began with the party as it now stands, or followed one that did."""
    for path in shelf.recent():
        with suppress(SaveError):
            game = file.read(path)
            if (begun := game.steps[0].progress) and begun.lasting and game.head:
                history = begun.party.history[: len(party.history)]
                if (begun.party.name, history) == (party.name, party.history):
                    return party_after(game)
    return None


def _taken_in(party: Party) -> Asking[Party]:
    if (later := _after_its_game(party)) is None:
        raise Refused("no recent game began with this party as it now stands")
    yield are_you_sure(later.history[-1], "take that in")
    return later


def _rewritten(
    party: Party, ask: Callable[[Crew], Asking[list[sheet_edits.Changed]]]
) -> Asking[Party]:
    changes = yield from ask(party.crew)
    for sheet, _ in changes:
        party = party.with_sheet(sheet)
    return party.after(" ".join(f"{sheet.name}: {text}." for sheet, text in changes))


def _agreed(question: str, order: str, party: Party) -> Asking[Party]:
    yield are_you_sure(question, order)
    return party


def _story(party: Party) -> ToRead:
    history = (f"{number}. {text}" for number, text in enumerate(party.history, 1))
    return ToRead(party.name, (*history, "", *party_lines(party, "{} has")))


def _printed(party: Party) -> Export:
    from bridge.analysis.sheets import sheets_of_party

    return Export(sheets_of_party(party), Path(f"{slug(party.name)}-sheets.html"))


def _actions(party: Party) -> dict[str, tuple[str, Callable[[], Asking[Party] | ToRead | Export]]]:
    dock = "Mend the ship, and care for the wounded?", "dock", party.docked().after("Docked.")
    anew = party.for_a_new_episode().after("A new episode began.")
    renew = "Refill Courage, and let each Nature be fulfilled again?", "a new episode", anew
    return {
        "take_in": ("Take in its last game", partial(_taken_in, party)),
        "history": ("History and sheets", partial(_story, party)),
        "dock": ("Dock", partial(_agreed, *dock)),
        "episode": ("Begin a new episode", partial(_agreed, *renew)),
        "award": ("Award experience", partial(_rewritten, party, sheet_edits.award)),
        "spend": ("Spend experience", partial(_rewritten, party, sheet_edits.spend)),
        "edit": ("Edit a sheet", partial(_rewritten, party, sheet_edits.edit)),
        "print": ("Print the sheets", partial(_printed, party)),
    }


class Logbook:
    """It takes a `Response` as a host does. A command's `ship` is the party's id."""

    def __init__(self, *, downloads: bool = False) -> None:
        self._downloads = downloads
        self._interview: Interview[Result] | None = None
        self.look()

    def look(self) -> None:
        self.files, unnamed = library.own("party")
        self.parties = dict[str, Party]()
        self.left_out = [f"{path}: {why}" for path, why in unnamed.items()]
        for key, path in self.files.items():
            try:
                self.parties[key] = library.load_party(path)
            except ContentError as error:
                self.left_out += error.problems

    def is_behind(self, key: str) -> bool:
        """Whether a game has been played with it, and not taken in."""
        return _after_its_game(self.parties[key]) is not None

    def commands(self, key: str) -> list[Offer]:
        actions = _actions(self.parties[key]).items()
        offers = (Offer(label, Command(id, key), kind=id) for id, (label, _) in actions)
        return [each for each in offers if each.kind != "take_in" or self.is_behind(key)]

    def _asking(self, command: Command) -> Asking[Result]:
        if command in (NEW, FROM_A_SAVE):
            return (yield from _commissioned() if command == NEW else _from_a_save())
        # The file may have been edited since it was listed.
        party = library.load_party(self.files[command.ship])
        if command.id not in ("take_in", "history", "print") and _after_its_game(party):
            yield are_you_sure("Its last game is not taken in, and then cannot be.", "go on")
        begun = _actions(party)[command.id][1]()
        if isinstance(begun, Export) and not self._downloads:
            return (yield from exports.written(begun))
        return begun if isinstance(begun, ToRead | Export) else (yield from begun)

    def remark(self, typed: str) -> Remark:
        return self._interview.remark(typed) if self._interview else Remark()

    def submit(self, response: Response) -> Receipt:
        command = response.order
        assert isinstance(command, Command)
        try:
            if not (
                response.replies and self._interview and self._interview.leads_to(response.replies)
            ):
                self._interview = None
                self._interview = Interview(self._asking(command))
            self._interview.take(response.replies)
            if self._interview.asked:
                return Receipt(question=self._interview.asked.question)
            return self._receipt(command, self._interview.result)
        except GameError as error:
            return Receipt(
                refusal=str(error), again=bool(self._interview and self._interview.asked)
            )

    def _receipt(self, command: Command, result: Result) -> Receipt:
        if isinstance(result, str):
            return Receipt(result)
        if not isinstance(result, Party):
            return receipt_for(result)
        path = self.files.get(command.ship) or _free_path(result.name)
        try:
            kept = _keep_what_was_typed(path)
            write_whole(path, as_toml(result))
        except OSError as error:
            raise GameError(f"Cannot write {path}: {(error.strerror or '').lower()}.") from None
        self.look()
        return Receipt(f"{result.history[-1]}{kept}")


def _keep_what_was_typed(path: Path) -> str:
    """The file is written anew, which would lose its comments and its layout."""
    if not path.exists() or path.read_bytes() == as_toml(library.load_party(path)).encode():
        return ""
    copies = (path.with_name(f"{path.name}.{n}.old") for n in count(1))
    shutil.copyfile(path, copy := next(each for each in copies if not each.exists()))
    return f" The file as you wrote it is kept as {copy.name}."
