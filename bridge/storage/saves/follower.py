"""Following a save that another process is writing."""

from pathlib import Path

from bridge.game.game import Game

from . import file, shelf
from .database import explained

# SQLite counts its commits in these bytes, which tells two apart within one tick of the clock.
_CHANGE_COUNTER = slice(24, 28)


class Follower:
    """A reader of a changing save. Without a path it follows whichever game was saved last."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._seen: object = None
        self._known: file.KnownSteps = {}

    def news(self) -> Game | None:
        """The game, if it has changed since the last look."""
        path = self.path or next(iter(shelf.newest_first()), None)
        if path is None:
            return None
        with explained(path, "read"), path.open("rb") as stream:
            mark = path, path.stat().st_mtime_ns, stream.read(100)[_CHANGE_COUNTER]
        if mark == self._seen:
            return None
        game = file.read(path, self._known)
        self._seen = mark
        return game
