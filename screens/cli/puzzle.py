"""`eightbells puzzle`."""

from argparse import Namespace

from bridge.host.puzzles import listing
from bridge.host.puzzles.attempt import Attempt

from .play import need_terminal, on_screen


def puzzle(args: Namespace) -> int:
    """Run `eightbells puzzle`: list the puzzles, or play one."""
    if args.list:
        for each in listing.entries():
            standing = f" ({each.standing})" if each.standing else ""
            print(f"{each.number:3}. {each.grade}, {each.idea}: {each.goal}.{standing}")
        print(f"{listing.progress()}.")
    elif args.plain:
        from ..plain.puzzle import PlainPuzzle

        PlainPuzzle(Attempt(args.number or listing.unsolved() or 1, plain=True)).run()
    else:
        from ..tui.puzzles.menu import PuzzleMenu

        attempt = Attempt(args.number) if args.number else None
        need_terminal(args)
        return on_screen(args, attempt, None if attempt else PuzzleMenu())
    return 0
