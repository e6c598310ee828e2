"""The ways to come by a Host: a new game, a saved one, or one that is only watched."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from bridge.analysis.rating import ratings
from bridge.battle.specs import Scenario
from bridge.content.party_file import PartyFile
from bridge.core.errors import SaveError
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.tutorial import basics, full_bridge
from bridge.parties.matching import origin_of
from bridge.present.presenter import SceneView
from bridge.scenes.episode import Episode
from bridge.storage.saves import file, index
from bridge.storage.saves.follower import Follower
from bridge.tour.specs import Tour

from .host import Host
from .players import ONLOOKER, TABLE, viewer_of
from .showing import scene_view
from .snapshot import Snapshot


@frozen
class NewGame:
    """A game to start. `crews` seats the players' ships, in the order that the setting has them."""

    setting: Scenario | Episode | Tour
    seed: int | None = None
    control: Mapping[str, str] | None = None
    desk: bool = False
    typed: bool = False
    crews: Sequence[Seat] = ()
    party: PartyFile | None = None

    def game(self) -> Game:
        party = self.party.party if self.party else None
        game = Game.new(self.setting, self.seed, self.control, desk=self.desk, party=party)
        game.party_origin = origin_of(self.party) if self.party else None
        ships = [key for key, seat in game.seating.seats.items() if seat.control == "human"]
        ships = [game.progress.party.id] if game.progress and game.kind != "battle" else ships
        for key, seat in zip(ships, self.crews, strict=False):
            game.reseat(key, seat)
        if self.typed:
            game.seating = game.seating.with_typed_dice()
        return game

    def start(self, path: Path | None = None, *, plain: bool = False) -> Host:
        return saved(self.game(), path, plain=plain)

    def preview(self) -> SceneView:
        """Its first scene, as the players will see it."""
        game = self.game()
        return scene_view(game, game.steps[0], viewer_of(game, TABLE))

    def ratings(self) -> Iterator[str]:
        """How often the players would win it."""
        game = self.game()
        return ratings(game.state, game.seating)


def saved(game: Game, path: Path | None = None, *, plain: bool = False) -> Host:
    """A new game, saving itself there or else in the home folder."""
    if path is None:
        file.save_at_home(game)
    else:
        file.save_as(game, path)
    return Host(game, plain=plain)


def tutorial(*, second: bool = False) -> Host:
    return saved((full_bridge.DRILL if second else basics.DRILL).new_game())


def resume(path: Path, wait: float = 0, *, plain: bool = False) -> Host:
    return Host(file.resume(path, wait), plain=plain)


def read(path: Path) -> Host:
    """To look at. It takes no lock, and nothing that is done with it is saved."""
    return Host(file.read(path), live=False)


def unfinished_desk(title: str | None = None) -> Path | None:
    """The latest game at a desk, unless it is over or has another title."""
    latest = next((save for save in index.every_save() if save.at_desk), None)
    return latest.path if latest and not latest.over and title in (None, latest.title) else None


class Watcher:
    """Follows a save that another window is playing, or whichever was saved last."""

    def __init__(self, path: Path | None) -> None:
        self._follower = Follower(path)
        self._host: Host | None = None
        # What an onlooker sees. While the save cannot be read it stays, and `trouble` says why.
        self.now: Snapshot | None = None
        self.trouble = ""

    def look(self) -> bool:
        """Whether the game or the trouble has changed since the last look."""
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
