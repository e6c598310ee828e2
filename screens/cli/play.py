"""The title screen, and `eightbells play`, `tour`, `gm`, `watch` and `resume`."""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from bridge.core.errors import GameError

if TYPE_CHECKING:
    from bridge.host.host import Host
    from bridge.host.link import Link

    from ..together.server import RoomServer
    from ..tui.kit.page import Page


def title(args: Namespace) -> int:
    """Run `eightbells` with no command: open the title screen."""
    need_terminal(args)
    return run_app(args, None)


def gm(args: Namespace) -> int:
    """Run `eightbells gm`: start a game at the GM's desk."""
    return play(args, desk=True)


def watch(args: Namespace) -> int:
    """Run `eightbells watch`: show the players' display of a save that is being played."""
    from bridge.storage.saves import reading

    if args.file:
        reading.read(args.file)
    if not has_terminal():
        raise GameError("The players' display needs a terminal.")
    need_standard_error()
    from ..tui.app import EightBells
    from ..tui.display.page import PlayersDisplay

    EightBells(ascii_only=args.ascii, first=lambda: PlayersDisplay(args.file)).run_to_end()
    return 0


def play(args: Namespace, *, desk: bool = False) -> int:
    """Run `eightbells play`: start a battle or an episode."""
    from .options import new_game

    new = new_game(args, desk=desk)
    need_terminal(args)
    return _run(args, new.start(args.save, plain=args.plain))


def tour(args: Namespace) -> int:
    """Run `eightbells tour`: start a tour of duty."""
    from .options import new_tour

    new = new_tour(args)
    need_terminal(args)
    return _run(args, new.start(args.save, plain=args.plain))


def resume(args: Namespace) -> int:
    """Run `eightbells resume`: carry on with a save, by default the latest."""
    from bridge.host import launch
    from bridge.storage.saves import database, save_list

    path = args.file
    if path is None:
        latest = save_list.latest()
        if latest is None:
            raise GameError("There is no saved game. Start one with: eightbells play")
        path = latest.path
    database.check_header(path)
    need_terminal(args)
    return _run(args, launch.resume(path, plain=args.plain))


def has_terminal() -> bool:
    """Whether standard input and output are both a terminal."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def need_terminal(args: Namespace) -> None:
    """Raise GameError if the command would draw a screen and has no terminal for it."""
    if getattr(args, "plain", False):
        return
    if not has_terminal():
        way = "add --plain" if "plain" in args else "use: eightbells play --plain"
        raise GameError(f"The screen needs a terminal. Without one, {way}")
    need_standard_error()


def need_standard_error() -> None:
    """Raise GameError if standard error is redirected, since Textual draws there.

    The error would go there too, so it is also printed. Windows is not affected.
    """
    if os.name != "nt" and not sys.stderr.isatty():
        reason = "The screen is drawn on standard error, which is redirected. Run it without 2>."
        print(reason)
        raise GameError(reason)


def _run(args: Namespace, host: "Host") -> int:
    """Play a game to its end, in plain mode or in the app."""
    if not args.plain:
        return run_app(args, host)

    from ..plain.session import PlainSession

    PlainSession(host).run()
    return 0


def run_app(
    args: Namespace,
    host: "Link | None",
    page: "Page | None" = None,
    sharing: "tuple[RoomServer, int | None] | None" = None,
) -> int:
    """Run the terminal app on a game or a page, and print how to resume when it closes.

    `sharing` has the server of a shared game, and the number of players that it begins with.
    """
    from ..tui.app import EightBells

    app = EightBells(host, ascii_only=args.ascii, then=page)
    if sharing:
        app.server, app.begin_with = sharing
    try:
        app.run_to_end()
    finally:
        if parting := app.leave_game():
            print(parting)
    return 0
