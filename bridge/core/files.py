"""Naming files, and writing them so that a crash or a full disk loses nothing."""

import errno
import os
import re
import shutil
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path

_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_DRAFT_NAME = re.compile(r"\..+\.(?P<process>\d{1,9})\.new")


def real_path(path: Path) -> Path:
    """Return a path with its links followed.

    Unlike `Path.resolve`, it raises nothing for a loop of links.
    """
    return Path(os.path.realpath(path))


def slug(title: str, if_empty: str = "game") -> str:
    """Return a title as part of a file's name, in lower-case ASCII with hyphens.

    It is never a name that Windows keeps for a device, since files travel between computers.
    """
    from anyascii import anyascii

    name = re.sub(r"[^a-z0-9]+", "-", anyascii(title).lower()).strip("-")[:40] or if_empty
    return f"{name}-1" if _DEVICE_NAME.fullmatch(name) else name


def draft_path(path: Path) -> Path:
    """Return the hidden name under which this process writes a file before putting it in place."""
    return path.with_name(f".{path.name}.{os.getpid()}.new")


def remove_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts that processes left in a folder when they were killed."""
    with suppress(OSError):
        for path in folder.glob(".*.new"):
            if found := _DRAFT_NAME.fullmatch(path.name):
                # It takes 20 ms to import, and is seldom needed.
                import psutil

                if not psutil.pid_exists(int(found["process"])):
                    path.unlink()


def is_read_only(path: Path) -> bool:
    """Whether a file exists and may not be written. Its mode counts even for the superuser."""
    return path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _check_writable(path: Path) -> None:
    """Raise PermissionError for a read-only file, which a rename would replace all the same."""
    if is_read_only(path):
        raise PermissionError(errno.EACCES, "It is read-only", str(path))


def write_atomically(path: Path, content: str | bytes, *, mode_of: Path | None = None) -> None:
    """Write a file all at once, so that a crash or a full disk leaves the old one.

    It keeps the permissions of the file that it replaces, or takes those of `mode_of`.
    """
    path = real_path(path)
    _check_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_abandoned_drafts(path.parent)
    draft = draft_path(path)
    try:
        with draft.open("wb") as stream:
            with suppress(OSError):
                shutil.copymode(mode_of or path, draft)
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def old_copy_path(path: Path) -> Path:
    """Return a free name for the next old copy of a file: NAME.1.old, NAME.2.old and so on."""
    names = (path.with_name(f"{path.name}.{number}.old") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def replace_keeping_copy(path: Path, text: str) -> Path | None:
    """Write a file, keeping what it held as NAME.N.old. Returns that copy, if one was needed."""
    _check_writable(path)
    old, copy = path.read_bytes() if path.exists() else b"", None
    if old not in (b"", text.encode()):
        write_atomically(copy := old_copy_path(path), old, mode_of=path)
    write_atomically(path, text)
    return copy
