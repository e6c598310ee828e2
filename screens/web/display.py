"""The program behind a tab of the players' display: `watch`, for a page instead of a terminal."""

import sys
from pathlib import Path

from ..tui.display.page import Watch
from .served import Served

if __name__ == "__main__":
    path = next((Path(word) for word in sys.argv[1:] if word != "--ascii"), None)
    Served(ascii_only="--ascii" in sys.argv[1:], first=lambda: Watch(path)).run()
