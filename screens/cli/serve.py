"""`eightbells serve`."""

import os
import sys
import tempfile
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from bridge.battle.scenario import EMPTY_MAP
from bridge.content.library import load_playable
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.host import launch
from bridge.host.closing import shell_line
from bridge.storage.saves import database, save_list

from ..together.address import Address
from ..together.watching import WatchedSave
from ..web.bookmark import write_bookmark
from ..web.server import GameServer

_WATCHING = "there is no login. Anyone who can reach this address can see the players' display"
_PLAYING = (
    "this is plain http, so others on the network can read the token."
    " Whoever has it can read and write files as you"
)


def serve(args: Namespace) -> int:
    """Run `eightbells serve`: serve the app, or only the players' display, to a browser."""
    address = Address(args.host, args.port, args.public_url)
    if args.watch is not None:
        display = WatchedSave(_save_to_watch(Path(args.watch)) if args.watch else None)
        _warn(address, _WATCHING)
        GameServer(display, address).run(lambda: None)
        return 0
    if find_spec("textual_serve") is None:
        raise GameError(
            "Serving needs textual-serve, which is not installed."
            " Install Eight Bells with its `serve` extra, or run: pip install textual-serve"
        )
    from ..web.tabs import TerminalRoutes

    # Windows cannot delete a lock that a tab still has open.
    with tempfile.TemporaryDirectory(prefix="eightbells-", ignore_cleanup_errors=True) as folder:
        bookmark = Path(folder) / "bookmark"
        if not address.url.startswith("https:"):
            _warn(address, _PLAYING)
        tabs = TerminalRoutes(tab_command(args, bookmark), address.public_url)
        GameServer(tabs, address, tabs.login.token).run(
            lambda: _bookmark_desk_game(args.gm, bookmark)
        )
    return 0


def _warn(address: Address, what: str) -> None:
    """Print a warning if other machines can reach this address."""
    if address.is_exposed:
        print(f"Warning: {what}.", file=sys.stderr)


def _bookmark_desk_game(scenario: str | None, bookmark: Path) -> None:
    """For --gm, find or start the GM's game and bookmark it, for a tab to resume."""
    if scenario is None:
        return
    setting = load_playable(scenario) if scenario else EMPTY_MAP
    if path := launch.unfinished_desk_save(setting.title if scenario else None):
        game = save_list.describe(path)
        print(limits.printable(f"Carrying on {game.title} ({game.status}), saved in {path}"))
        print("To start afresh, leave for the title and choose GM's desk.")
    else:
        host = launch.NewGame(setting, desk=True).start(save_list.new_path(setting.title))
        path = host.path
        host.close()
    write_bookmark(bookmark, path)


def tab_command(args: Namespace, bookmark: Path) -> str:
    """The shell command that starts the app for a browser tab, and again at each reload."""
    words = ["bridge.screens.web.tab", str(bookmark)]
    # -P keeps a stray `bridge.py` or `random.py` in the current folder from being imported.
    words = [sys.executable, "-P", "-m", *words, *(["--ascii"] if args.ascii else [])]
    return shell_line(*words) if os.name == "nt" else shell_line("exec", *words)


def _save_to_watch(path: Path) -> Path:
    """A save's absolute path. Raises SaveError if it is not a save."""
    database.check_header(path)
    return path.absolute()
