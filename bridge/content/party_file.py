"""A party's file on disk: reading it, its id, and writing a changed party back into it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import blake2b
from itertools import count
from os import fsencode
from pathlib import Path
from secrets import token_hex

from attrs import frozen

from bridge.core import limits
from bridge.core.errors import ContentError, GameError
from bridge.core.files import (
    real_path,
    remove_abandoned_drafts,
    replace_keeping_copy,
    write_atomically,
)
from bridge.scenes.party import Party

from . import library, party_text, source, user_folder
from .crew_changes import pair_sheets
from .parties import PartyContents, RecordedGame
from .table import Table


@frozen
class PartyFile:
    """A party's file as it was when it was read."""

    path: Path
    party: Party
    id: str
    # The games whose changes it has, by their ids.
    recorded: dict[str, RecordedGame]
    raw: bytes
    # The id or path of its crew, if that is kept in another file.
    crew_ref: str
    # Who plays each officer, by the officer's name, and whether they type in real dice. `update`
    # writes these as they are here.
    players: Mapping[str, str]
    typed: bool


def _written_id(path: Path) -> str:
    """Return the id that is written in a file, even if something else in it is wrong; or ""."""
    with suppress(ContentError):
        return Table(source.read(path), "", []).table("party").text("id", "")
    return ""


def ids_near(*paths: Path) -> dict[Path, str]:
    """Return the ids written in the user's parties and in the files beside these paths, by path."""
    folders = dict.fromkeys((user_folder.folder("party"), *(path.parent for path in paths)))
    files = list(paths)
    for folder in folders:
        with suppress(OSError):
            files += (each for each in folder.iterdir() if each.suffix.lower() == ".toml")
    ids = {path: _written_id(path) for path in dict.fromkeys(map(real_path, files))}
    return {path: party_id for path, party_id in ids.items() if party_id}


def _id_from_path(path: Path) -> str:
    """Derive an id from the path of a file that has none written yet.

    A party that once lay at this path may have taken the first such id away with it.
    """
    taken = set(ids_near(path).values())
    ids = (blake2b(b"%d/" % n + fsencode(path), digest_size=6).hexdigest() for n in count())
    return next(each for each in ids if each not in taken)


def may_have_id(path: Path, party_id: str) -> bool:
    """Whether the file at this path is that party's, or is so broken that nobody can tell."""
    if not path.is_file():
        return False
    try:
        return read(path).id == party_id
    except ContentError:
        return _written_id(path) in (party_id, "")


def read(ref: str | Path) -> PartyFile:
    """Read a party's file, by its path or by its name in the user's folder."""
    found = Path(str(library.Library().locate("party", ref)))
    raw = source.read_bytes(found)
    contents = library.party_from_text(source.decode(raw, str(found)), found)
    path = real_path(found)
    remove_abandoned_drafts(path.parent)
    party_id = contents.id or _id_from_path(path)
    return PartyFile(
        path,
        contents.party,
        party_id,
        contents.recorded,
        raw,
        contents.crew_ref,
        contents.players,
        contents.typed,
    )


def own_parties() -> tuple[list[PartyFile], list[str]]:
    """Read the parties in the user's folder. Returns them, and why any other file is left out."""
    paths, unnamed = library.user_files("party")
    files, left_out = [], [f"{path}: {why}" for path, why in unnamed.items()]
    for path in paths.values():
        try:
            files.append(read(path))
        except ContentError as error:
            left_out += error.problems
    return files, left_out


def new_id() -> str:
    """Return a random id, for a party that is not a copy of any other."""
    return token_hex(6)


@contextmanager
def _as_write_errors(path: Path) -> Iterator[None]:
    """Turn the system's errors within this block into a GameError that names the file."""
    try:
        yield
    except OSError as error:
        raise GameError(f"Cannot write {path}: {(error.strerror or '').lower()}.") from None


def create(name: str, text: str) -> Path:
    """Write a new party's file in the user's folder."""
    with _as_write_errors(path := user_folder.free_path("party", name)):
        user_folder.write_new(path, text)
    return path


def update(file: PartyFile, party: Party, recorded: dict[str, RecordedGame]) -> Path | None:
    """Write a changed party into its file, leaving the rest of the text as it was typed.

    If the file's layout cannot take the change, it is written anew, and the copy that is kept of
    the old one is returned.
    """
    if source.read_bytes(file.path) != file.raw:
        raise GameError(f"{file.path.name} has just been edited, so it was left alone. Try again.")
    recorded = dict(list(recorded.items())[-limits.RECORDED_GAMES :])
    now = {key: sheet.name for key, sheet in party.crew.sheets.items()}
    moves = pair_sheets(file.party.crew, party.crew)
    names = {file.party.crew.sheets[old].name: now[new] for old, new in moves.items()}
    players = {names.get(officer, officer): player for officer, player in file.players.items()}
    contents = PartyContents(party, file.id, recorded, {}, players=players, typed=file.typed)
    in_place = party_text.changed_text(source.decode(file.raw, ""), file.path, contents)
    text = source.saved_like(
        in_place or party_text.new_text(party, file.id, recorded, players, typed=file.typed),
        file.raw,
    )
    if len(text.encode()) > limits.FILE_BYTES:
        raise GameError(f"{file.path.name} would pass the limit of 1 MB. Shorten its history.")
    with _as_write_errors(file.path):
        if in_place is None:
            return replace_keeping_copy(file.path, text)
        write_atomically(file.path, text)
    return None
