"""`eightbells export`."""

import sys
from argparse import Namespace

from bridge.analysis.export import FORMATS, format_for, write_export
from bridge.storage.saves import file


def export(args: Namespace) -> int:
    render = FORMATS[args.format or format_for(args.output)]
    text = render(file.read(args.file), players=args.players)
    if args.output:
        write_export(args.output, text)
    else:
        sys.stdout.buffer.write(text.encode())
    return 0
