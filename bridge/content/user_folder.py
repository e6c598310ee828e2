"""The user's own ships, crews and scenarios: where they lie, and which of them get an id."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.files import old_copy_path, remove_abandoned_drafts, write_atomically
from bridge.core.home import home

from .table import normalize_key

_SUFFIX = ".toml"


class UserFiles(NamedTuple):
    """The user's files of one kind by id, and those that were left out."""

    files: dict[str, Path]
    # Why each of the others has no id.
    left_out: dict[Path, str]


def folder(kind: str) -> Path:
    """Return the folder for the user's files of one kind."""
    return home() / ("parties" if kind == "party" else f"{kind}s")


def list_files(kind: str, reserved: Iterable[str]) -> UserFiles:
    """List the user's files of one kind by id. None may take one of the `reserved` ids."""
    found = UserFiles({}, {})
    remove_abandoned_drafts(folder(kind))
    try:
        paths = sorted(folder(kind).iterdir())
    except FileNotFoundError:
        return found
    except OSError as error:
        return UserFiles({}, {folder(kind): f"cannot be read: {error.strerror or error}"})
    owners = {
        normalize_key(key): f"a stock {kind}, which a file never replaces" for key in reserved
    }
    for path in paths:
        name, key = path.name.lower(), path.name[: -len(_SUFFIX)]
        # Editors keep their locks and drafts under names like these.
        if name.startswith((".", "~$")) or not name.endswith((_SUFFIX, f"{_SUFFIX}.txt")):
            continue
        if name.endswith((".txt", _SUFFIX * 2)):
            found.left_out[path] = (
                f"has two file extensions; rename it so that it ends in one {_SUFFIX}"
            )
        elif "\\" in key or limits.text_problem(key, "its name"):
            found.left_out[path] = "its name cannot be an id; give it a short, plain one"
        elif owner := owners.get(normalize_key(key)):
            found.left_out[path] = f"the id `{key}` belongs to {owner}; rename the file"
        else:
            found.files[key], owners[normalize_key(key)] = path, path.name
    return found


def write_new(path: Path, text: str) -> None:
    """Write a new file all at once. Raises FileExistsError if its name is taken."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    write_atomically(path, text)


def delete(path: Path) -> Path:
    """Take a file out of use by renaming it as an old copy. Returns its new path."""
    try:
        return path.rename(old_copy_path(path))
    except OSError as error:
        raise GameError(f"Cannot delete {path}: {(error.strerror or '').lower()}.") from None
