"""The user's own ships, crews and scenarios: where they lie, and which of them get an id."""

import errno
import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.files import old_copy_path, remove_abandoned_drafts, slug, write_atomically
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


def free_path(kind: str, name: str) -> Path:
    """Return an unused path in the user's folder for a new file of this kind and name."""
    own, stem = folder(kind), slug(name)
    taken = {normalize_key(path.stem) for path in own.glob("*")}
    stems = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return own / f"{next(each for each in stems if normalize_key(each) not in taken)}.toml"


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
