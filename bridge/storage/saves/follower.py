"""Following a save that another process is writing."""

import time
from contextlib import suppress
from pathlib import Path

from bridge.game.game import Game

from . import database, reading, save_list

# Seconds between looks through all the saves, while nothing shows that one has been written.
_RESCAN_SECONDS = 3


class SaveFollower:
    """Watches a save for changes. Without a path it follows whichever game was saved last."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._seen: object = None
        self._known: reading.KnownSteps = {}
        self._newest: tuple[object, Path | None] = None, None

    def _latest(self) -> Path | None:
        """Return the newest save's path, looking again only if the folder changed or time has
        passed.
        """
        changed = None
        with suppress(OSError):
            changed = save_list.folder().stat().st_mtime_ns
        mark = changed, time.monotonic() // _RESCAN_SECONDS
        if mark != self._newest[0] or self._newest[1] is None:
            self._newest = mark, next(iter(save_list.newest_first()), None)
        return self._newest[1]

    def news(self) -> Game | None:
        """Return the game if it has changed since the last call, or else None."""
        if (path := self.path or self._latest()) is None:
            return None
        with database.as_save_errors(path, "read"):
            mark = path, path.stat().st_mtime_ns, database.change_stamp(path)
        if mark == self._seen:
            return None
        game = reading.read(path, self._known)
        self._seen = mark
        return game
