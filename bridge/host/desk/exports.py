"""The commands that write a fight out: its log, and its map as a scenario."""

from pathlib import Path

from bridge.analysis.export import FORMATS, write_export
from bridge.core.errors import Refused
from bridge.core.home import home, slug
from bridge.game.game import Game
from bridge.present.questions import Asking, which, words

from .command import Done

_FORMATS = {"md": "a captain's log in Markdown", "html": "a report in HTML", "json": "JSON"}
_LONGEST_PATH = 1_000


def _written(text: str, usual: Path) -> Asking[str]:
    typed = yield words("The file", str(usual), _LONGEST_PATH)
    try:
        path = Path(typed).expanduser()
        taken = path.exists()
    except (OSError, RuntimeError):
        raise Refused(f"{typed} cannot be a file's name") from None
    if taken and not (yield which(f"{path} exists.", {False: "Keep it", True: "Replace it"})):
        return "nothing was written"
    write_export(path, text)
    return f"written to {path.absolute()}"


def export(game: Game) -> Asking[Done]:
    kind = yield which("As what?", _FORMATS)
    players = yield which(
        "For whom?", {False: "the GM: all of it", True: "the players: no secrets"}
    )
    name = f"{slug(game.title)}{'-players' if players else ''}.{kind}"
    return (yield from _written(FORMATS[kind](game, players=players), Path(name)))


def save_scenario(game: Game) -> Asking[Done]:
    text = FORMATS["scenario"](game, players=False)
    return (yield from _written(text, home() / "scenarios" / f"{slug(game.state.title)}-map.toml"))
