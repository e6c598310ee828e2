"""The commands that write a fight out: its log, its map, its party and their sheets."""

from pathlib import Path

from bridge.analysis.export import FORMATS, check_replaceable, write_export
from bridge.analysis.export.party import party_now
from bridge.content import user_folder
from bridge.core.errors import Refused
from bridge.core.files import slug
from bridge.game.game import Game
from bridge.parties import recorder
from bridge.present.questions import QuestionSequence, ask_text, ask_which
from bridge.storage.saves.writing import path_of

from .command import CommandResult, Export, News

_FORMATS = {"md": "a captain's log in Markdown", "html": "a report in HTML", "json": "JSON"}
_LONGEST_PATH = 1_000


def ask_and_write(export: Export) -> QuestionSequence[News]:
    """Ask where to write an export, and write it. A file that is there is replaced only on
    request.
    """
    typed = yield ask_text("The file", str(export.path), _LONGEST_PATH)
    try:
        path = Path(typed).expanduser()
        taken = path.exists()
    except (OSError, RuntimeError):
        raise Refused(f"{typed} cannot be a file's name") from None
    if taken:
        check_replaceable(path, export.text)
        choices = {False: "Keep it", True: "Replace it, and keep a copy"}
        if not (yield ask_which(f"{path} exists.", choices)):
            return News("nothing was written")
    copy = write_export(path, export.text)
    kept = f"; the old file is {copy.name}" if copy else ""
    return News(f"written to {path.absolute()}{kept}")


def export(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for a format and its readers, and make an export of the game's log."""
    kind = yield ask_which("As what?", _FORMATS)
    readers = {False: "the GM: all of it", True: "the players: no secrets"}
    players = game.scene.desk and (yield ask_which("For whom?", readers))
    name = f"{slug(game.title)}{'-players' if players else ''}.{kind}"
    return Export(FORMATS[kind](game, players=players), Path(name))


def save_scenario(game: Game) -> Export:
    """The map as it stands, as a scenario file for the user's folder."""
    text = FORMATS["scenario"](game, players=False)
    return Export(text, user_folder.folder("scenario") / f"{slug(game.state.title)}-map.toml")


def save_party(game: Game) -> QuestionSequence[CommandResult]:
    """Record the game in the file that it began from, or else write a new party's file."""
    if own := recorder.find_party_file(game, path_of(game)):
        file, name = own.file, own.file.path.name
        places = {True: f"In its own file, {name}", False: "In a new file, as a new party"}
        if (yield ask_which("Where?", places)):
            if recorder.is_recorded(file, game) and file.recorded[game.id].check:
                return News(f"{name} is up to date")
            return News((yield from recorder.record(file, game, own.doubt)))
    return Export(FORMATS["party"](game), user_folder.free_path("party", party_now(game).name))


def print_sheets(game: Game, *, for_gm: bool = False) -> Export:
    """The party's printable sheets, as an HTML file. The GM's have a page of triggers too."""
    from bridge.analysis.sheets import sheets_of_game

    name = f"{slug(party_now(game).name)}-sheets{'-gm' if for_gm else ''}.html"
    return Export(sheets_of_game(game, for_gm=for_gm), Path(name))
