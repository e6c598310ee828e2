"""`eightbells sheet`."""

import sys
from argparse import Namespace
from contextlib import suppress

from bridge.analysis.export import write_export
from bridge.analysis.sheets import sheets_of_file
from bridge.core.errors import GameError


def sheet(args: Namespace) -> int:
    text = sheets_of_file(args.file)
    if not args.output:
        sys.stdout.buffer.write(text.encode())
        return 0
    # The output may be new, and the input an id.
    with suppress(OSError):
        if args.output.samefile(args.file):
            raise GameError(
                f"{args.output} is what the sheets are of, and will not be overwritten."
            )
    write_export(args.output, text)
    return 0
