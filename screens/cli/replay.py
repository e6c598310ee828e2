"""`eightbells replay`."""

from argparse import Namespace
from contextlib import suppress
from itertools import chain, islice

from bridge.host import launch

from .play import has_terminal, need_standard_error, run_app
from .progress import progress_bar


def replay(args: Namespace) -> int:
    """Run `eightbells replay`: step through a save, or print its log and debrief."""
    host = launch.read(args.file)
    review = host.review(host.keyboard)
    if not args.plain and has_terminal():
        need_standard_error()
        from ..tui.review.replay import Replay

        return run_app(args, None, Replay(review))
    now = host.snapshot(host.keyboard)
    for line in now.log:
        print(line.text)
    result = f"{'Result' if now.waiting == 'over' else 'Unfinished'}: {now.status}"
    if review.is_long:
        print(f"{result}\nThe debrief takes a while. Ctrl-C skips it.", flush=True)
    lines = review.debrief_lines()
    with suppress(KeyboardInterrupt):
        with progress_bar("Debriefing", 1) as show:
            review.on_progress = lambda: show(review.progress)
            first = [*islice(lines, 1)]
        for sentence in chain(first, lines):
            print(sentence, flush=True)
    print(result)
    return 0
