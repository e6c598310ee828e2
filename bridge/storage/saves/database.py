"""The SQLite file: its tables, and its errors in plain words. Nothing here knows the rules.

Only SQLite ever opens a save. On Unix, closing any other handle to it would drop every lock that
this process has on it, even in the middle of another thread's commit.
"""

import errno
import json
import os
import sqlite3
import stat
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bridge.core.errors import SaveError
from bridge.core.files import real_path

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

# Without this SQLite refuses the whole of a file that has been cut short.
_EVEN_IF_CUT_SHORT = "PRAGMA writable_schema = ON"
_STAMP = """
SELECT value, (SELECT step FROM steps ORDER BY number DESC LIMIT 1) FROM meta WHERE key = 'check'
"""
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "the file or its folder is read-only or missing",
    "SQLITE_BUSY": "another program is holding the file",
    "SQLITE_IOERR": "the disk failed or is full",
}
_OS_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: _CAUSES["SQLITE_FULL"],
    errno.EROFS: _CAUSES["SQLITE_READONLY"],
    errno.EACCES: "the file or its folder is read-only, or is someone else's",
    **dict.fromkeys((errno.EEXIST, errno.ENOTDIR), "part of its path is not a folder"),
}


def pack(data: Any) -> bytes:
    """Return data as compressed JSON. The compression's checksum also shows up damage."""
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 1)


def unpack(blob: bytes) -> Any:
    """Return the data that `pack` compressed."""
    return json.loads(zlib.decompress(blob))


def damaged_error(path: Path, detail: str) -> SaveError:
    """Return the error that reports a damaged save."""
    return SaveError(f"{path} is damaged ({detail}). It has been left as it is.")


def _cause(error: sqlite3.Error) -> str | None:
    """Return an SQLite error's cause in plain words, or None if it is damage to the file."""
    return _CAUSES.get("_".join(getattr(error, "sqlite_errorname", "").split("_")[:2]))


@contextmanager
def as_save_errors(path: Path, doing: str) -> Iterator[None]:
    """Turn SQLite's and the system's errors within this block into SaveErrors in plain words."""
    try:
        yield
    except sqlite3.Error as error:
        if not _cause(error):
            raise damaged_error(path, str(error)) from None
        raise SaveError(f"Cannot {doing} {path}: {_cause(error)}.") from None
    except UnicodeDecodeError:
        # SQLite's own message quotes the damaged bytes.
        raise damaged_error(path, "its tables cannot be read") from None
    except OSError as error:
        cause = _OS_CAUSES.get(error.errno) or (error.strerror or str(error)).lower()
        raise SaveError(f"Cannot {doing} {path}: {cause}.") from None


def is_meant_as_save(path: Path) -> bool:
    """Whether a file's name or contents say that it is a save, even a damaged one."""
    return path.suffix == SUFFIX or is_database(path)


def _header(path: Path) -> tuple[int, int] | None:
    """Return a database's application id and format, or None for a file of another kind."""
    try:
        with _peek(path) as db:
            # SQLite takes an empty file for an empty database.
            if not path.stat().st_size:
                return None
            (owner,) = db.execute("PRAGMA application_id").fetchone()
            return owner, db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            return None
        raise


def is_database(path: Path) -> bool:
    """Whether a file is an SQLite database, even a damaged one."""
    with as_save_errors(path, "open"):
        try:
            return path.is_file() and _header(path) is not None
        except sqlite3.DatabaseError as error:
            if _cause(error):
                raise
            return True


def check_header(path: Path) -> None:
    """Refuse what is not a save that we can read, before anything could change it."""
    with as_save_errors(path, "open"):
        # From Python 3.14, `is_file` would hide why a file cannot be reached.
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise SaveError(f"{path} is not a file.")
        except (FileNotFoundError, NotADirectoryError):
            raise SaveError(f"{path} does not exist.") from None
        owner, version = _header(path) or (None, 0)
    if owner != APPLICATION:
        raise SaveError(f"{path} is not an Eight Bells save.")
    if version > FORMAT:
        raise SaveError(
            f"{path} is in save format {version}, from a newer Eight Bells; this one reads up to"
            f" format {FORMAT}. It has been left as it is."
        )


def change_stamp(path: Path) -> object:
    """Return what changes with a save: its size, its summary's checksum and its last step."""
    size = path.stat().st_size
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), _peek(path) as db:
        return size, db.execute(_STAMP).fetchone()
    return size, None


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # `as_uri` would name the host of a Windows share, which SQLite refuses.
    uri = f"file:{quote(os.fsencode(real_path(path)), safe='')}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=2, isolation_level=None, check_same_thread=False)


def connect(path: Path) -> sqlite3.Connection:
    """Open a connection to a save that exists."""
    # Read-write even to read: only then can SQLite roll back what a killed writer left.
    return _connect(path, "mode=rw")


@contextmanager
def _peek(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file to be read as it lies, with no lock, no waiting and no rolling back."""
    with closing(_connect(path, "mode=ro&immutable=1")) as db:
        db.execute(_EVEN_IF_CUT_SHORT)
        yield db


@contextmanager
def read_transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a read transaction on a save. Fetch everything at once, since the writer must wait."""
    check_header(path)
    with as_save_errors(path, "read"), closing(connect(path)) as db:
        db.execute("PRAGMA query_only = ON")
        db.execute(_EVEN_IF_CUT_SHORT)
        db.execute("BEGIN")
        yield db


def _checksum(meta: dict[str, Any]) -> int:
    """Return the checksum that guards the `meta` table's values against damage."""
    return zlib.crc32(json.dumps(meta, sort_keys=True).encode())


def write_meta(db: sqlite3.Connection, meta: dict[str, Any]) -> None:
    """Replace the `meta` table with these values and their checksum."""
    rows = [(key, json.dumps(value)) for key, value in (meta | {"check": _checksum(meta)}).items()]
    db.execute("DELETE FROM meta")
    db.executemany("INSERT INTO meta VALUES (?, ?)", rows)


def read_meta(db: sqlite3.Connection, path: Path) -> dict[str, Any]:
    """Return the `meta` table's values. Raises SaveError if they fail their checksum."""
    with suppress(ValueError, TypeError, KeyError):
        meta = {key: json.loads(value) for key, value in db.execute("SELECT * FROM meta")}
        if meta.pop("check") == _checksum(meta):
            return meta
    raise damaged_error(path, "its summary cannot be read")


def game_id(meta: dict[str, Any], first_state: bytes) -> str:
    """Return a save's game id. One that has none stored is known by its seed and its first
    state.
    """
    return str(
        meta.get("id") or blake2b(meta["seed"].encode() + first_state, digest_size=6).hexdigest()
    )


def read_steps(db: sqlite3.Connection) -> tuple[list[tuple[int, bytes, bytes]], bool]:
    """Return the `steps` table's rows up to any damage, and whether they are all of the rows."""
    rows = []
    try:
        for row in db.execute("SELECT number, step, state FROM steps ORDER BY number"):
            rows.append(row)
    except sqlite3.DatabaseError as error:
        if _cause(error):
            raise
        return rows, False
    return rows, True
