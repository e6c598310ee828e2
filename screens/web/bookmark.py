"""A file that names the game which the next tab should open."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bridge.game.game import Game


def mark(bookmark: Path, game: "Game") -> None:
    from bridge.storage.saves import file

    if path := file.path_of(game):
        with suppress(OSError):
            bookmark.write_bytes(bytes(path.absolute()))


def marked(bookmark: Path) -> Path | None:
    try:
        return Path(os.fsdecode(bookmark.read_bytes()))
    except OSError:
        return None
