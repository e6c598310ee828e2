"""The commands that write a fight out: its log, its map, its party and their sheets."""

from pathlib import Path

from bridge.analysis.export import FORMATS, write_export
from bridge.analysis.export.party import party_now
from bridge.content import user_folder
from bridge.core.errors import Refused
from bridge.core.home import slug
from bridge.game.game import Game
from bridge.present.questions import Asking, which, words

from .command import Done, Export

_FORMATS = {"md": "a captain's log in Markdown", "html": "a report in HTML", "json": "JSON"}
_LONGEST_PATH = 1_000


def written(export: Export) -> Asking[str]:
    typed = yield words("The file", str(export.path), _LONGEST_PATH)
    try:
        path = Path(typed).expanduser()
        taken = path.exists()
    except (OSError, RuntimeError):
        raise Refused(f"{typed} cannot be a file's name") from None
    if taken and not (yield which(f"{path} exists.", {False: "Keep it", True: "Replace it"})):
        return "nothing was written"
    write_export(path, export.text)
    return f"written to {path.absolute()}"


def export(game: Game) -> Asking[Done]:
    kind = yield which("As what?", _FORMATS)
    readers = {False: "the GM: all of it", True: "the players: no secrets"}
    players = game.scene.desk and (yield which("For whom?", readers))
    name = f"{slug(game.title)}{'-players' if players else ''}.{kind}"
    return Export(FORMATS[kind](game, players=players), Path(name))


def save_scenario(game: Game) -> Export:
    text = FORMATS["scenario"](game, players=False)
    return Export(text, user_folder.folder("scenario") / f"{slug(game.state.title)}-map.toml")


def save_party(game: Game) -> Export:
    path = user_folder.folder("party") / f"{slug(party_now(game).name)}.toml"
    return Export(FORMATS["party"](game, players=True), path)


def print_sheets(game: Game) -> Export:
    from bridge.analysis.sheets import sheets_of_game

    return Export(sheets_of_game(game), Path(f"{slug(party_now(game).name)}-sheets.html"))
