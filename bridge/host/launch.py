"""Opening a game as a Host: a new one, a saved one, or one that is only watched."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from bridge.analysis.rating import ratings
from bridge.battle.scenario import Scenario
from bridge.content.party_file import PartyFile
from bridge.core.errors import SaveError
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.tutorial import basics, full_bridge
from bridge.parties.game_matcher import origin_of
from bridge.present.presenter import SceneView
from bridge.scenes.episode import Episode
from bridge.storage.saves import index, reading, writing
from bridge.storage.saves.follower import SaveFollower
from bridge.tour.specs import Tour

from .host import Host
from .players import ONLOOKER, TABLE, viewer_of
from .snapshot import Snapshot
from .views import scene_view


@frozen
class NewGame:
    """The choices for a game that is about to start.

    `crews` seats the players' ships, in the order that the setting has them.
    """

    setting: Scenario | Episode | Tour
    seed: int | None = None
    control: Mapping[str, str] | None = None
    desk: bool = False
    # None leaves it to the party's file.
    typed: bool | None = None
    crews: Sequence[Seat] = ()
    party: PartyFile | None = None

    def game(self) -> Game:
        """Create the game, with its seats but no save."""
        party = self.party.party if self.party else None
        game = Game.new(self.setting, self.seed, self.control, desk=self.desk, party=party)
        game.party_origin = origin_of(self.party) if self.party else None
        ships = [key for key, seat in game.seating.seats.items() if seat.control == "human"]
        if game.progress and game.kind != "battle":
            own = game.progress.party.id
            ships = [own] if game.seating.of(own).control == "human" else []
        for key, seat in zip(ships, self.crews, strict=False):
            game.reseat(key, seat)
        if self.typed or (self.typed is None and self.party and self.party.typed):
            game.seating = game.seating.with_typed_dice()
        return game

    def start(self, path: Path | None = None, *, plain: bool = False) -> Host:
        """Create the game and its save, and return its host."""
        return host_with_save(self.game(), path, plain=plain)

    def preview(self) -> SceneView:
        """The view of the first scene, as the players will see it."""
        game = self.game()
        return scene_view(game, game.steps[0], viewer_of(game, TABLE))

    def ratings(self) -> Iterator[str]:
        """Ever surer estimates, in words, of how often the players would win."""
        game = self.game()
        return ratings(game.state, game.seating)


def host_with_save(game: Game, path: Path | None = None, *, plain: bool = False) -> Host:
    """Start saving a new game at this path, or else in the home folder, and return its host."""
    if path is None:
        writing.save_at_home(game)
    else:
        writing.save_as(game, path)
    return Host(game, plain=plain)


def tutorial(*, second: bool = False) -> Host:
    """The host of a new tutorial: the basics, or the `second` one, on the full bridge."""
    return host_with_save((full_bridge.TUTORIAL if second else basics.TUTORIAL).new_game())


def resume(path: Path, wait: float = 0, *, plain: bool = False) -> Host:
    """Open a save to play on. It waits up to `wait` seconds for another window to let go of it."""
    return Host(reading.resume(path, wait), plain=plain)


def read(path: Path) -> Host:
    """Open a save only to look at it. It takes no lock, and nothing that is done with it is
    saved.
    """
    return Host(reading.read(path), live=False)


def unfinished_desk_save(title: str | None = None) -> Path | None:
    """The save of the GM's latest game, unless that is over or has another title."""
    latest = next((save for save in index.every_save() if save.at_desk), None)
    return latest.path if latest and not latest.over and title in (None, latest.title) else None


class SaveWatcher:
    """An onlooker's view of a save that another window is playing, or of the latest save."""

    def __init__(self, path: Path | None) -> None:
        self._follower = SaveFollower(path)
        self._host: Host | None = None
        # What an onlooker sees. While the save cannot be read it stays, and `trouble` says why.
        self.now: Snapshot | None = None
        self.trouble = ""

    def look(self) -> bool:
        """Read the save again. Returns whether the game or the trouble has changed."""
        was, game = self.trouble, None
        try:
            game, self.trouble = self._follower.news(), ""
        except SaveError as error:
            self.trouble = str(error)
        if game is None:
            return self.trouble != was
        if self._host is None:
            self._host = Host(game, live=False)
        else:
            self._host.follow(game)
        self.now = self._host.snapshot(ONLOOKER)
        return True
