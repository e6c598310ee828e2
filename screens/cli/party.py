"""`eightbells party`, and the `--party` option."""

import sys
from argparse import Namespace

from bridge.content import party_file
from bridge.content.party_file import PartyFile
from bridge.core import limits
from bridge.host import party_manager
from bridge.host.closing import command_line


def party(args: Namespace) -> int:
    """Run `eightbells party`: manage a party between games, as lines of text."""
    from ..plain.party import manage

    manage(party_file.read(args.party).path)
    return 0


def chosen_party(ref: str) -> PartyFile:
    """Read the party for a new game, first offering to record any game that it has not had."""
    file = party_file.read(ref)
    if not (warning := party_manager.unrecorded_warning(file)):
        return file
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        # A question would take a line that a script meant for the game.
        remedy = command_line("party", ref)
        print(limits.printable(f"{warning} To record it: {remedy}"), file=sys.stderr)
        return file
    from ..plain.party import run_party_command

    try:
        run_party_command(party_manager.before_a_game(file.path))
    except EOFError:
        raise SystemExit(0) from None
    return party_file.read(ref)
