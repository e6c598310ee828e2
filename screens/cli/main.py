"""The `eightbells` command: its options, and their help."""

import argparse
from collections.abc import Callable, Sequence
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from bridge.core import days, limits
from bridge.core.errors import GameError
from bridge.core.terms import CONTROLLERS, ENCOUNTER_LEVELS, STATIONS, TOUR_DIFFICULTIES
from bridge.core.version import installed_version

from ..process.shutdown import run_guarded
from ..process.streams import set_up_streams


def _number(what: str, low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number in a range. `what` names it in the error."""

    def read(text: str) -> int:
        try:
            if low <= (number := int(text)) <= high:
                return number
        except ValueError:
            pass
        shown = limits.printable(text[:40])
        raise argparse.ArgumentTypeError(
            f"{what} is a whole number from {low} to {high}, not {shown!r}"
        )

    return read


def _pool(text: str) -> int:
    """An argparse type for a dice pool, as 5 or 5d10."""
    try:
        return _number("a pool", -limits.POOL, limits.POOL)(limits.without_d10(text))
    except GameError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _day(text: str) -> date:
    """An argparse type for a date."""
    try:
        return days.parse_day(text)
    except GameError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _battle_options(parser: argparse.ArgumentParser, who: Sequence[str] = CONTROLLERS) -> None:
    """Add --seed, --control and --rule to a command."""
    seed = _number("a seed", 0, limits.SEED)
    parser.add_argument(
        "--seed", type=seed, metavar="N", help="a number that gives the same dice each time"
    )
    parser.add_argument(
        "--control",
        action="append",
        default=[],
        metavar="SIDE=WHO",
        help=f"who commands a side: {', '.join(who)} (can be repeated)",
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule (can be repeated)",
    )


def _new_game_options(parser: argparse.ArgumentParser, who: Sequence[str] = CONTROLLERS) -> None:
    """Add the options of every command that starts a game."""
    _battle_options(parser, who)
    parser.add_argument(
        "--dice",
        choices=("program", "typed"),
        type=str.lower,
        help="let the program roll, or type in real dice (default: as the party does, or program)",
    )
    parser.add_argument(
        "--party",
        metavar="FILE",
        help="a party, which takes the place of the first ship that people play",
    )
    parser.add_argument("--save", type=Path, metavar="FILE", help="save here, in a new file")
    _screen_options(parser)


def _tour_options(parser: argparse.ArgumentParser, *, daily: bool = True) -> None:
    """Add the options that choose a tour of duty."""
    parser.add_argument(
        "--difficulty",
        choices=TOUR_DIFFICULTIES,
        type=str.lower,
        help="how hard a tour is (default: normal)",
    )
    parser.add_argument(
        "--ship", metavar="ID", help="a tour's ship (default: choose once you see the chart)"
    )
    parser.add_argument(
        "--crew", metavar="CREW", help="the id or path of a tour's crew (default: resolute)"
    )
    if daily:
        parser.add_argument(
            "--daily",
            nargs="?",
            const="today",
            type=_day,
            metavar="DATE",
            help="the tour of a day, the same for everyone (default: today, in UTC)",
        )


def _screen_options(parser: argparse.ArgumentParser) -> None:
    """Add --plain and --ascii to a command."""
    parser.add_argument("--plain", action="store_true", help="lines of text instead of a screen")
    _ascii_option(parser)


def _ascii_option(parser: argparse.ArgumentParser, default: object = argparse.SUPPRESS) -> None:
    """Add --ascii to a command."""
    parser.add_argument("--ascii", action="store_true", default=default, help="draw in ASCII only")


def _json_option(parser: argparse.ArgumentParser) -> None:
    """Add --json to a command."""
    parser.add_argument("--json", action="store_true", help="print JSON")


class _Version(argparse.Action):
    """The --version option, which looks the version up only when it is given."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        print(f"eightbells {installed_version()}")
        parser.exit()


class _Parser(argparse.ArgumentParser):
    """An argument parser whose error messages hold no control characters."""

    def error(self, message: str) -> NoReturn:
        # The message quotes what was typed, which a terminal might obey.
        super().error(limits.printable(message))


def build_parser() -> argparse.ArgumentParser:
    """The parser for every command. Each sets `run` to the file and function that carry it out."""
    parser = _Parser(
        prog="eightbells",
        description="Starship bridge combat. With no command, opens the title screen.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    _ascii_option(parser, False)
    parser.set_defaults(run="play.title")
    commands = parser.add_subparsers(metavar="COMMAND")
    scenario_help = "the id or path of a scenario or an episode"

    def command(name: str, run: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    play = command("play", "play.play", "fight a battle")
    play.add_argument(
        "scenario", nargs="?", default="duel", help=f"{scenario_help} (default: duel)"
    )
    _new_game_options(play)

    tour = command("tour", "play.tour", "take one ship through a tour of duty")
    _tour_options(tour)
    _new_game_options(tour)

    gm = command("gm", "play.gm", "run a fight from the GM's desk")
    gm.add_argument("scenario", nargs="?", help=f"{scenario_help} (default: an empty map)")
    _new_game_options(gm, ("gm", *CONTROLLERS))

    resume = command("resume", "play.resume", "carry on the latest game, or a given one")
    resume.add_argument("file", nargs="?", type=Path, help="a save")
    _screen_options(resume)

    port = _number("a port", 0, 65535)
    host = command("host", "together.host", "share a game with friends' phones and terminals")
    host.add_argument("scenario", nargs="?", help=f"{scenario_help}, or a save (default: duel)")
    _new_game_options(host, ("gm", *CONTROLLERS))
    host.add_argument("--tour", action="store_true", help="host a tour of duty")
    _tour_options(host)
    host.add_argument("--lan", action="store_true", help="let other devices on the network join")
    host.add_argument(
        "--port", type=port, metavar="N", help="the port; 0 takes any free one (default: 8088)"
    )
    players = _number("the number of players", 1, limits.GUESTS)
    host.add_argument("--players", type=players, metavar="N", help="begin when N have joined")
    host.add_argument(
        "--clock",
        type=_number("the turn clock", *limits.CLOCK_SECONDS),
        metavar="SECONDS",
        help="the time for each phase of a battle, after which officers finish it",
    )
    host.add_argument("--gm", action="store_true", help="run it from the GM's desk")
    host.add_argument("--public-url", metavar="URL", help="its address behind a proxy or a tunnel")

    join = command("join", "together.join", "take a station in a game that a friend is hosting")
    join.add_argument("url", metavar="URL", help="the address on the host's screen")
    join.add_argument("--name", default="", help="your name, which the other players see")
    join.add_argument(
        "--station",
        action="append",
        default=[],
        type=str.lower,
        metavar="STATION",
        help=f"{', '.join(STATIONS)} (can be repeated; default: the first that is free)",
    )
    join.add_argument(
        "--side", default="", help="a side, or a ship's name (default: the first with room)"
    )
    _screen_options(join)

    puzzle = command("puzzle", "puzzle.puzzle", "find the orders with the best odds for one turn")
    which = puzzle.add_mutually_exclusive_group()
    number = _number("a puzzle's number", 1, 999)
    which.add_argument(
        "number", nargs="?", type=number, help="which one (default: choose from a list)"
    )
    which.add_argument("--list", action="store_true", help="print them, and which are solved")
    _screen_options(puzzle)

    watch = command("watch", "play.watch", "show the players' display of a running game")
    watch.add_argument("file", nargs="?", type=Path, help="a save (default: the latest game)")
    _ascii_option(watch)

    serve = command("serve", "serve.serve", "play in a browser")
    serve.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)"
    )
    serve.add_argument(
        "--port", type=port, default=8000, help="the port; 0 takes any free one (default: 8000)"
    )
    serve.add_argument("--public-url", metavar="URL", help="its address behind a proxy")
    served = serve.add_mutually_exclusive_group()
    served.add_argument(
        "--watch", nargs="?", const="", metavar="FILE", help="serve only the players' display"
    )
    served.add_argument(
        "--gm", nargs="?", const="", metavar="SCENARIO", help="open at the GM's desk"
    )
    _ascii_option(serve)

    replay = command("replay", "replay.replay", "step through a game, with its debrief")
    replay.add_argument("file", type=Path, help="a save")
    _screen_options(replay)

    export = command("export", "export.export", "write out a game")
    export.add_argument("file", type=Path, help="a save")
    export.add_argument(
        "--format",
        choices=("md", "html", "json", "scenario", "party"),
        type=str.lower,
        help="a log, a report, the events, the map, or the crew"
        " (default: by --output's suffix, or else json)",
    )
    export.add_argument("--players", action="store_true", help="leave out the secrets")
    export.add_argument(
        "--output", type=Path, metavar="FILE", help="write here, instead of printing it"
    )

    party = command("party", "party.party", "record a party's games, dock it or edit it, in text")
    party.add_argument("party", metavar="PARTY", help="a party's file, or its name in parties/")

    sheet = command("sheet", "sheet.sheet", "write sheets to print, as HTML")
    sheet.add_argument("file", metavar="FILE", help="a ship, a crew, a party or a save")
    sheet.add_argument(
        "--gm", action="store_true", help="for a save, add a page with the scenario's triggers"
    )
    sheet.add_argument(
        "--output", type=Path, metavar="FILE", help="write here, instead of printing it"
    )

    sim = command("sim", "sim.sim", "let the AI fight a scenario many times")
    what = sim.add_mutually_exclusive_group(required=True)
    what.add_argument("scenario", nargs="?", help="a scenario's id or path")
    what.add_argument("--tour", action="store_true", help="play whole tours of duty instead")
    _tour_options(sim, daily=False)
    fights = _number("the number of fights", 1, 10**9)
    sim.add_argument(
        "--fights", type=fights, default=500, metavar="N", help="how many (default: 500)"
    )
    _battle_options(sim)
    points = _number("a Speech's score", 0, 5)
    sim.add_argument("--speech-points", type=points, metavar="N", help="every Speech scores N")
    jobs = _number("the number of processes", 1, 256)
    sim.add_argument(
        "--jobs", type=jobs, metavar="N", help="how many processes (default: one for each core)"
    )
    _json_option(sim)

    odds = command("odds", "odds.odds", "the exact odds of a dice pool")
    odds.add_argument("pool", type=_pool, help="its dice, as 5 or 5d10")
    again = _number("the lowest face that rolls again", 8, 10)
    odds.add_argument(
        "--again",
        type=again,
        default=10,
        metavar="N",
        help="the lowest face that earns another die: 8, 9 or 10",
    )
    odds.add_argument("--rote", action="store_true", help="each die that fails is thrown again")
    _json_option(odds)

    check = command(
        "check",
        "content.check",
        "validate ships, crews, scenarios, episodes, parties, stunts and tours' files",
    )
    check.add_argument("files", nargs="+", type=Path, metavar="FILE")
    _json_option(check)

    new = command("new", "content.new", "write a commented template, or a fight for a party")
    new.add_argument(
        "kind", choices=("ship", "crew", "scenario", "episode", "party"), type=str.lower
    )
    new.add_argument("file", type=Path, metavar="FILE", help="a new file, such as corvette.toml")
    new.add_argument(
        "--party", help="for a scenario: make an encounter for this party as it stands"
    )
    new.add_argument(
        "--difficulty",
        choices=ENCOUNTER_LEVELS,
        type=str.lower,
        help="how hard that encounter is (default: fair)",
    )
    new.add_argument(
        "--seed",
        type=_number("a seed", 0, limits.SEED),
        metavar="N",
        help="a number that gives the same encounter",
    )

    _json_option(command("list", "content.list_content", "list what there is to play with"))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    set_up_streams()
    args = build_parser().parse_args(argv)
    module, function = args.run.split(".")
    return run_guarded(lambda: getattr(import_module(f".{module}", __package__), function)(args))
