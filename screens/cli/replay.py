"""`eightbells replay`."""

import sys
from argparse import Namespace

from bridge.host import opening
from bridge.host.review import Review

from .play import on_screen


def replay(args: Namespace) -> int:
    host = opening.read(args.file)
    review = Review(host, host.keyboard)
    if not args.plain and sys.stdin.isatty() and sys.stdout.isatty():
        from ..tui.review.replay import Replay

        return on_screen(args, None, Replay(review))
    now = host.snapshot(host.keyboard)
    for line in now.log:
        print(line.text)
    print(*review.debrief_lines(), sep="\n")
    print(f"{'Result' if now.waiting == 'over' else 'Unfinished'}: {now.status}")
    return 0
