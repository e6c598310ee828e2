"""`eightbells export`."""

import sys
from argparse import Namespace

from bridge.export import as_json, write_export
from bridge.saves import file


def export(args: Namespace) -> int:
    text = as_json(file.read(args.file))
    if args.output:
        write_export(args.output, text)
    else:
        sys.stdout.buffer.write(text.encode())
    return 0
