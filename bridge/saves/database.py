"""The SQLite file: its tables, and its errors in plain words. Nothing here knows the rules."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..errors import SaveError

FORMAT = 1
# "8Bel", in the header's field for the application that owns the file.
APPLICATION = 0x3842656C
SUFFIX = ".bells"

SCHEMA = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE specs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE steps (number INTEGER PRIMARY KEY, step BLOB NOT NULL, state BLOB NOT NULL);
"""

_HEADER = b"SQLite format 3\0"
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "the file or its folder is read-only or missing",
    "SQLITE_BUSY": "another program is holding the file",
    "SQLITE_IOERR": "the disk failed or is full",
}


def pack(data: Any) -> bytes:
    """Compressed JSON. The compression's checksum also shows up damage."""
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 1)


def unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def damaged(path: Path, detail: str) -> SaveError:
    return SaveError(f"{path} is damaged ({detail}). It has been left as it is.")


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if name not in _CAUSES:
            raise damaged(path, str(error)) from None
        raise SaveError(f"Cannot {doing} {path}: {_CAUSES[name]}.") from None
    except OSError as error:
        raise SaveError(
            f"Cannot {doing} {path}: {(error.strerror or str(error)).lower()}."
        ) from None


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_HEADER)) == _HEADER


def check_header(path: Path) -> None:
    """Told from the bytes, so that SQLite never touches a file that is not ours to change."""
    with explained(path, "open"):
        if not path.is_file():
            raise SaveError(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
        with path.open("rb") as stream:
            header = stream.read(100)
    if not header.startswith(_HEADER) or int.from_bytes(header[68:72]) != APPLICATION:
        raise SaveError(f"{path} is not an Eight Bells save.")
    version = int.from_bytes(header[60:64])
    if version > FORMAT:
        raise SaveError(
            f"{path} is in save format {version}, from a newer Eight Bells; this one reads up to"
            f" format {FORMAT}. It has been left as it is."
        )


def connect(path: Path) -> sqlite3.Connection:
    # Read-write even to read: only then can SQLite roll back what a killed writer left.
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=2, isolation_level=None, check_same_thread=False)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent look at a save. Fetch everything at once: the writer waits meanwhile."""
    check_header(path)
    with explained(path, "read"), closing(connect(path)) as db:
        db.execute("PRAGMA query_only = ON")
        db.execute("BEGIN")
        yield db


def read_meta(db: sqlite3.Connection, path: Path) -> dict[str, Any]:
    try:
        return {
            key: json.loads(value) for key, value in db.execute("SELECT * FROM meta").fetchall()
        }
    except (ValueError, TypeError):
        raise damaged(path, "its summary cannot be read") from None
