"""`eightbells sheet`."""

from argparse import Namespace

from bridge.analysis.sheets import sheets_of_file

from .export import write_output


def sheet(args: Namespace) -> int:
    """Run `eightbells sheet`: write the printable sheets of a ship, a crew, a party or a save."""
    write_output(args.output, sheets_of_file(args.file, for_gm=args.gm))
    return 0
