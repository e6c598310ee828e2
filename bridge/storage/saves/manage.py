"""Renaming and deleting saved games. Neither touches one that another window has open."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bridge.core import limits
from bridge.core.errors import SaveError
from bridge.core.files import real_path

from . import database, save_list
from .writing import SaveFile


@contextmanager
def _locked(path: Path, doing: str) -> Iterator[None]:
    """Hold a save's lock within this block, and report any failure as a SaveError."""
    with closing(SaveFile(path)) as store, database.as_save_errors(path, doing):
        store.lock()
        yield


def rename(path: Path, name: str) -> None:
    """Set the name under which a save is listed, or clear it with "". Its path and date stay."""
    if name and (problem := limits.text_problem(name, "a name")):
        raise SaveError(problem)
    database.check_header(path)
    with _locked(path, "rename"):
        was = path.stat()
        with closing(database.connect(path)) as db:
            db.execute("BEGIN IMMEDIATE")
            meta = database.read_meta(db, path)
            meta["summary"]["name"] = name
            database.write_meta(db, meta)
            db.execute("COMMIT")
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))


def delete(path: Path) -> None:
    """Delete a save, with its journal and its lock file."""
    with _locked(path, "delete"):
        target, lock = real_path(path), save_list.lock_path(path)
        target.unlink()
        target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
    with suppress(OSError):
        lock.unlink()
