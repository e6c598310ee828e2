"""`eightbells replay`."""

import sys
from argparse import Namespace

from bridge.core.records import EVERYONE, GM
from bridge.present.narration.narrator import Narrator
from bridge.present.narration.status import game_status
from bridge.storage.saves import file

from .play import on_screen


def replay(args: Namespace) -> int:
    game = file.read(args.file)
    if not args.plain and sys.stdin.isatty() and sys.stdout.isatty():
        from ..tui.review.replay import Replay

        return on_screen(args, None, Replay(game))
    from ..plain.debrief import debrief_lines

    for line in Narrator().tell_all(game.events(GM if game.scene.desk else EVERYONE)):
        print(line.text)
    print(*debrief_lines(game), sep="\n")
    print(f"{'Result' if game.over else 'Unfinished'}: {game_status(game)}")
    return 0
