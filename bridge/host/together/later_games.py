"""The link from a shared game's save to the game that its table went on to, such as a rematch."""

from contextlib import suppress
from pathlib import Path

from attrs import evolve

from bridge.core.errors import SaveError
from bridge.core.files import real_path
from bridge.game.game import Game
from bridge.storage.saves import reading, save_list, writing

from .roster import Roster


def link(game: Game, roster: Roster, following: Game) -> None:
    """Record in a game's save where the next game is saved."""
    if (path := writing.path_of(following)) is None:
        return
    path = real_path(path)
    # A name alone still leads there after the home folder has moved.
    name = path.name if path.parent == real_path(save_list.folder()) else str(path)
    evolve(roster, next_save=name, next_seed=str(following.seed)).store(game)


def latest_after(game: Game) -> Path | None:
    """The save of the last game that followed this one, of those that can still be read."""
    found: list[Path] = []
    with suppress(SaveError):
        while (roster := Roster.of(game)).next_save:
            path = save_list.folder() / roster.next_save
            game = reading.read(path)
            if path in found or str(game.seed) != roster.next_seed:
                break
            found.append(path)
    return found[-1] if found else None
