"""`eightbells host` and `eightbells join`."""

import io
import sys
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from bridge.content.library import files
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.host import launch
from bridge.host.host import Host
from bridge.host.together import later_games
from bridge.host.together.room import Room
from bridge.storage.saves import database, reading, save_list

from ..together.remote import Remote
from ..together.server import WARNING, RoomServer
from .options import FOR_A_TOUR, new_game, new_tour, refuse_given
from .play import need_terminal, run_app

_FOR_A_NEW_GAME = ("seed", "control", "rule", "party", "save")


def _game(args: Namespace) -> Host:
    """The host of the game to share.

    A new one is not saved yet, so that a port in use leaves no file behind.
    """
    path = Path(args.scenario or "")
    # A scenario of the user's own may have that id.
    if args.scenario == "tour" and "tour" not in (*files("scenario"), *files("episode")):
        args.tour, args.scenario = True, None
    if args.tour:
        if args.scenario or args.gm:
            raise GameError("--tour starts a new tour of duty, with no scenario, save or --gm.")
        return Host(new_tour(args, shared=True).game(), live=False)
    refuse_given(args, FOR_A_TOUR, "is for a new tour of duty; add --tour")
    if not database.is_meant_as_save(path):
        args.scenario = args.scenario or (None if args.gm else "duel")
        return Host(new_game(args, desk=args.gm, shared=True).game(), live=False)
    refuse_given(args, _FOR_A_NEW_GAME, why := f"is for a new game, and {path} is a save")
    if args.dice == "typed":
        raise GameError(f"--dice {why}.")
    path = _save_to_host(path)
    resumed = launch.resume(path)
    if args.gm and resumed.keyboard.role != "gm":
        resumed.close()
        raise GameError(f"{path} was not played at the GM's desk, so leave out --gm.")
    return resumed


def _next_game(args: Namespace, name: str) -> Host:
    """The host of the game that a table goes on to. A new one has the first one's kind of dice."""
    is_save = database.is_meant_as_save(Path(name))
    options = {**vars(args), **dict.fromkeys((*_FOR_A_NEW_GAME, *FOR_A_TOUR)), "tour": False}
    options |= {"scenario": name, "rule": [], "control": [], "gm": args.gm and name != "tour"}
    following = _game(Namespace(**options | ({"dice": "program", "gm": False} if is_save else {})))
    return following if is_save else launch.host_with_save(following.game)


def _save_to_host(path: Path) -> Path:
    """The save to host: this one, or a later game that its table went on to.

    The user is asked which. With nobody to ask, it is the later game.
    """
    try:
        later = later_games.latest_after(reading.read(path))
    except GameError:
        # Resuming it says what is wrong, and recovers what it can.
        return path
    if later is None:
        return path
    game = save_list.describe(later)
    news = f"After {path} the players went on to {game.title} ({game.status}), saved in {later}."
    print(limits.printable(news), file=sys.stderr)
    if sys.stdin.isatty():
        with suppress(EOFError):
            if input("Carry on with that game and its seats? [Y/n] ").strip().lower()[:1] == "n":
                return path
    return later


def _line_by_line() -> None:
    """Have standard output flush each line, for a script that is reading it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)


def host(args: Namespace) -> int:
    """Run `eightbells host`: share a game with other devices."""
    need_terminal(args)
    room = Room.taking_over(_game(args), plain=args.plain)
    try:
        server = RoomServer(room, args.port, lan=args.lan, public_url=args.public_url)
        server.start()
    except GameError:
        room.close()
        raise
    with closing(server):
        room.save_in(args.save)
        if args.clock is not None:
            room.set_clock(args.clock)
        if not args.plain:
            return run_app(args, room, sharing=(server, args.players))
        from ..plain.shared import HostSession

        _line_by_line()
        if args.lan:
            print(f"Warning. {WARNING}", file=sys.stderr)
        HostSession(server, args.players, partial(_next_game, args)).run()
    return 0


def join(args: Namespace) -> int:
    """Run `eightbells join`: take a station in a game on another machine."""
    need_terminal(args)
    # A script would wait for ever for a host who is not looking, so it is refused instead.
    on_asking = partial(print, file=sys.stderr) if sys.stdin.isatty() else None
    remote = Remote(args.url, args.name, args.station, args.side, on_asking)
    if remote.warning:
        print(remote.warning, file=sys.stderr)
    if not args.plain:
        return run_app(args, remote)
    from ..plain.shared import GuestSession

    _line_by_line()
    GuestSession(remote).run()
    return 0
