"""A file that names the game which the next tab should open."""

import os
from contextlib import suppress
from pathlib import Path


def write_bookmark(bookmark: Path, path: Path | None) -> None:
    """Note in the bookmark file that this is the save to open next."""
    if path:
        with suppress(OSError):
            bookmark.write_bytes(os.fsencode(path.absolute()))


def read_bookmark(bookmark: Path) -> Path | None:
    """The save that the bookmark file names, or None."""
    try:
        return Path(os.fsdecode(bookmark.read_bytes()))
    except OSError:
        return None
