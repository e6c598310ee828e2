"""The calls that a front end makes on a game, whether that is on this machine or another."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bridge.present.battle.outlook import Outlook
from bridge.present.offers import Advice, AnyOrder, Offer, Picks
from bridge.present.questions import Remark

from .players import Player
from .requests import Receipt, Submission
from .review import Review
from .snapshot import Snapshot


class Link(Protocol):
    """A front end's connection to a game: a `Host`, a `Room` or a `Remote`.

    `Host` says what each call does.
    """

    downloads: bool

    @property
    def keyboard(self) -> Player: ...

    @property
    def path(self) -> Path | None: ...

    @property
    def save_problem(self) -> str | None: ...

    def subscribe(self, listener: Callable[[], object]) -> None:
        """Have `listener` called, from any thread, whenever another device changes something."""

    def snapshot(self, player: Player, since: int | None = None) -> Snapshot: ...

    def submit(self, player: Player, revision: int, submission: Submission) -> Receipt: ...

    def advance(self) -> bool: ...

    def one_save(self) -> AbstractContextManager[None]: ...

    def think(self) -> object: ...

    def offer(self, player: Player, order: AnyOrder, picks: Picks) -> Offer: ...

    def hint(self, player: Player) -> Advice: ...

    def outlook(self, player: Player, order: AnyOrder) -> Outlook | None: ...

    def remark(self, player: Player, typed: str) -> Remark: ...

    def commands(self, player: Player) -> list[Offer]: ...

    def ratings(self, player: Player) -> Iterator[str]: ...

    def review(self, player: Player) -> Review | None:
        """The debrief and the replay, or None where they are only on the host's screen."""

    def interrupted(self) -> None: ...

    def close(self) -> str: ...
