"""What a front end needs of a host, on this machine or another."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bridge.present.battle.outlook import Outlook
from bridge.present.offers import Advice, Offer, Picks
from bridge.present.questions import Remark

from .players import Player
from .requests import Receipt
from .snapshot import Snapshot


class Link(Protocol):
    """`Host` says what each call does."""

    downloads: bool

    @property
    def keyboard(self) -> Player: ...

    @property
    def path(self) -> Path | None: ...

    @property
    def save_problem(self) -> str | None: ...

    def snapshot(self, player: Player, since: int | None = None) -> Snapshot: ...

    def submit(self, player: Player, revision: int, answer: object) -> Receipt: ...

    def advance(self) -> bool: ...

    def advancing(self) -> AbstractContextManager[None]: ...

    def think(self) -> object: ...

    def offer(self, player: Player, order: object, picks: Picks) -> Offer: ...

    def hint(self, player: Player) -> Advice: ...

    def outlook(self, player: Player, order: object) -> Outlook | None: ...

    def remark(self, player: Player, typed: str) -> Remark: ...

    def commands(self, player: Player) -> list[Offer]: ...

    def ratings(self, player: Player) -> Iterator[str]: ...

    def interrupted(self) -> None: ...

    def close(self) -> str: ...
