"""The folder of saves, settings and users' content."""

import os
import re
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("EIGHTBELLS_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("eightbells", appauthor=False)


def real(path: Path) -> Path:
    """Where a path leads. Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def slug(title: str) -> str:
    """A title as part of a file's name."""
    from anyascii import anyascii

    return re.sub(r"[^a-z0-9]+", "-", anyascii(title).lower()).strip("-")[:40] or "game"


def write_whole(path: Path, text: str) -> None:
    """Replace a file all at once, so that a crash or a full disk leaves the old one."""
    path = real(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
