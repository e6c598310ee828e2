"""`eightbells puzzle`."""

from argparse import Namespace

from bridge.host.puzzles import listing
from bridge.host.puzzles.attempt import Attempt

from .play import need_terminal, run_app


def puzzle(args: Namespace) -> int:
    """Run `eightbells puzzle`: list the puzzles, or play one."""
    if args.list:
        for each in listing.entries():
            status = f" ({each.status})" if each.status else ""
            print(f"{each.number:3}. {each.grade}, {each.title}: {each.goal}.{status}")
        print(f"{listing.progress_text()}.")
    elif args.plain:
        from ..plain.puzzle import PuzzleSession

        PuzzleSession(Attempt(args.number or listing.next_unsolved() or 1, plain=True)).run()
    else:
        from ..tui.puzzles.menu import PuzzleMenu

        attempt = Attempt(args.number) if args.number else None
        need_terminal(args)
        return run_app(args, attempt, None if attempt else PuzzleMenu())
    return 0
