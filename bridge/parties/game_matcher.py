"""Finding which saved games belong to which party's file."""

from pathlib import Path
from typing import NamedTuple

from bridge.content import party_file
from bridge.content.party_file import PartyFile
from bridge.core.errors import ContentError
from bridge.game.party_origin import PartyOrigin
from bridge.storage.saves import index
from bridge.storage.saves.index import PartyLink, SaveFacts, StartingShip, UnlinkedParty


class PartyGame(NamedTuple):
    """A saved game that belongs, or may belong, to a party."""

    save: SaveFacts
    # Why it may be another party's, which the user is asked about. Empty if it is certain.
    doubt: str = ""


def origin_of(file: PartyFile) -> PartyOrigin:
    """Return what a game that begins from this file must remember of it."""
    ids = party_file.ids_near(file.path)
    copies = [path for path, party_id in ids.items() if party_id == file.id and path != file.path]
    return PartyOrigin(file.id, str(file.path), tuple(map(str, copies)), file.party)


def _read_valid_files(paths: list[Path]) -> list[PartyFile]:
    """Read these party files, leaving out any that cannot be read."""
    files = []
    for path in paths:
        try:
            files.append(party_file.read(path))
        except ContentError:
            continue
    return files


def _candidate_files(link: PartyLink, also: Path | None = None) -> list[Path]:
    """Return the file that a game began from or, if that has gone, each that it may have become."""
    began_at = Path(link.path)
    if party_file.may_have_id(began_at, link.party_id):
        return [began_at]
    ids = party_file.ids_near(began_at, *filter(None, [also]))
    same_id = [path for path, party_id in ids.items() if party_id == link.party_id]
    return [path for path in same_id if str(path) not in link.copies]


def file_of(link: PartyLink | PartyOrigin) -> PartyFile | None:
    """Read a game's party file, or return None unless exactly one file can be it."""
    owners = _candidate_files(PartyLink(link.party_id, link.path, link.copies))
    return party_file.read(owners[0]) if len(owners) == 1 else None


class GameMatcher:
    """Decides which saves are one party file's games. It reads each nearby file only once."""

    def __init__(self, file: PartyFile) -> None:
        self._file = file
        self._owners: dict[PartyLink, list[Path]] = {}
        self._others: list[PartyFile] | None = None

    def _other_files(self) -> list[PartyFile]:
        """Return the other party files in this one's folder and in the user's."""
        if self._others is None:
            near = party_file.ids_near(self._file.path)
            self._others = _read_valid_files([path for path in near if path != self._file.path])
        return self._others

    def match(self, save: SaveFacts) -> PartyGame | None:
        """Return the save as one of this file's games, recorded or not, or else None."""
        file = self._file
        if isinstance(save.party, PartyLink):
            return self._match_by_id(save, save.party)
        if save.game_id in file.recorded:
            return PartyGame(save)
        if save.party is None or not _matches_by_history(file, save, save.party):
            return None
        if any(save.game_id in other.recorded for other in self._other_files()):
            return None
        return PartyGame(save, "It was saved before parties had ids, and matches only by name.")

    def _match_by_id(self, save: SaveFacts, link: PartyLink) -> PartyGame | None:
        """Match a save that names its party's id, even if a file was copied or renamed."""
        file = self._file
        if link.party_id != file.id:
            return None
        if link not in self._owners:
            self._owners[link] = _candidate_files(link, file.path)
        owners = self._owners[link]
        if file.path not in owners:
            return None
        if save.game_id in file.recorded:
            return PartyGame(save)
        copies = (other for other in self._other_files() if other.id == file.id)
        if any(save.game_id in copy.recorded for copy in copies):
            return None
        rivals = " or ".join(path.name for path in owners if path != file.path)
        doubt = f"It began from {Path(link.path).name}, which may now be {rivals}."
        return PartyGame(save, doubt if rivals else _doubt_from_names(file, save.ship))


def _doubt_from_names(file: PartyFile, began: StartingShip | None) -> str:
    """Return a warning if the file's names have changed too much since the game began, or ""."""
    if began is None:
        return ""
    party = file.party
    alike = (
        began.name == party.name,
        began.ship_class == party.ship_class.name,
        any(sheet.name in began.officers for sheet in party.crew.sheets.values()),
    )
    return "" if sum(alike) > 1 else f"{file.path.name} looks like another party now."


def _matches_by_history(file: PartyFile, save: SaveFacts, began: UnlinkedParty) -> bool:
    """Whether a save without a party id fits this file's name and history, and is not in it yet."""
    history, shared = file.party.history, min(len(file.party.history), len(began.history))
    if began.name != file.party.name or began.history[:shared] != history[:shared]:
        return False
    own_line = f"{save.title}: {save.status.rstrip('.')}"
    return not any(line.startswith(own_line) for line in history[len(began.history) :])


def games_of(file: PartyFile, saves: list[SaveFacts] | None = None) -> list[PartyGame]:
    """List the file's games that go further than it has recorded: finished first, oldest first.

    Retries are left out, and of several copies of a save only the one that goes furthest counts.
    """
    matcher, furthest = GameMatcher(file), dict[str, PartyGame]()
    for save in sorted(index.every_save() if saves is None else saves, key=lambda s: s.step):
        entry = file.recorded.get(save.game_id)
        is_new = not save.retry and save.step > (entry.step if entry else 0)
        if is_new and (game := matcher.match(save)):
            furthest[save.game_id] = game
    return sorted(furthest.values(), key=lambda game: (not game.save.over, game.save.saved))
