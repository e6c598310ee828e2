"""`eightbells export`."""

import sys
from argparse import Namespace
from pathlib import Path

from bridge.analysis.export import FORMATS, format_for, write_export
from bridge.core import limits
from bridge.parties.recorder import record_if_matched
from bridge.storage.saves import reading


def write_output(path: Path | None, text: str) -> None:
    """Write to `--output`, saying where any file that it replaces is kept; or else print."""
    if path is None:
        sys.stdout.buffer.write(text.encode())
        return
    copy = write_export(path, text)
    # A script knows where it sent the file, and may take any word on standard error for a fault.
    if sys.stderr.isatty():
        print(limits.printable(f"Wrote {path}."), file=sys.stderr)
    if copy:
        print(limits.printable(f"The file that was there is kept as {copy}"), file=sys.stderr)


def export(args: Namespace) -> int:
    """Run `eightbells export`: write a save out, or record it in its party's own file."""
    kind, game = args.format or format_for(args.output), reading.read(args.file)
    if kind == "party" and args.output and (news := record_if_matched(args.output, args.file)):
        print(limits.printable(news), file=sys.stderr)
    else:
        write_output(args.output, FORMATS[kind](game, players=args.players))
    return 0
