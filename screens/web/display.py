"""The program behind a tab of the players' display: `watch`, for a page instead of a terminal."""

import sys
from pathlib import Path

from ..process.ending import guarded
from ..tui.display.page import Watch
from .served import Served


def main() -> None:
    path = next((Path(word) for word in sys.argv[1:] if word != "--ascii"), None)
    Served(ascii_only="--ascii" in sys.argv[1:], first=lambda: Watch(path)).run_to_end()


if __name__ == "__main__":
    sys.exit(guarded(main))
