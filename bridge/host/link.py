"""The calls that a front end makes on a game, whether that is on this machine or another."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bridge.present.battle.forecasts import Forecast
from bridge.present.offers import Advice, AnyOrder, Offer, Picks
from bridge.present.questions import Remark

from .players import Player
from .requests import Receipt, Submission
from .review import Review
from .snapshot import Snapshot


class Link(Protocol):
    """A front end's connection to a game: a `Host`, a `Room` or a `Remote`."""

    @property
    def keyboard(self) -> Player:
        """The player who sits at this machine."""

    @property
    def path(self) -> Path | None:
        """Where the game is saved, or None if it has no save on this machine."""

    @property
    def save_problem(self) -> str | None:
        """Why the last save failed, or None if it worked."""

    def subscribe(self, listener: Callable[[], object]) -> None:
        """Have `listener` called, from any thread, whenever another device changes something."""

    def snapshot(self, player: Player, since: int | None = None) -> Snapshot:
        """All that a player may see and do now, with a playback of what followed revision
        `since`.
        """

    def submit(self, player: Player, revision: int, submission: Submission) -> Receipt:
        """Give an order or a request that was chosen at this revision. A refusal changes
        nothing.
        """

    def advance(self) -> bool:
        """Give one of the program's answers: dice, or an AI's order. False if it has none."""

    def one_save(self) -> AbstractContextManager[None]:
        """A block whose changes are saved together at its end."""

    def think(self) -> object:
        """Work out the program's next answer, which may be slow, so that giving it is quick."""

    def offer(self, player: Player, order: AnyOrder, picks: Picks) -> Offer:
        """An order's offer with other picks, or a course's offer. Raises Refused if it has none."""

    def hint(self, player: Player, *, checked: bool = False) -> Advice:
        """The best order that the AI can find at this player's decision, and why.

        One that `is_unchecked` can be asked for again as `checked`, which takes some seconds.
        """

    def forecast(self, player: Player, order: AnyOrder | None) -> Forecast | None:
        """The rest of the turn after a trade, a course or no order. None if there is no telling."""

    def remark(self, player: Player, typed: str) -> Remark:
        """A comment on a half-typed reply to the question that this player was last asked."""

    def commands(self, player: Player) -> list[Offer]:
        """The GM's commands, or none for any other player."""

    def ratings(self, player: Player) -> Iterator[str]:
        """For the GM, ever surer estimates of how often the players would win from here."""

    def review(self, player: Player) -> Review | None:
        """The debrief and the replay, or None where they are only on the host's screen."""

    def send_exports_to_browser(self) -> None:
        """Have exports downloaded from now on, and not written to this machine's disk."""

    def interrupted(self) -> None:
        """Save again, since Ctrl-C may have cut the last save short."""

    def close(self) -> str:
        """Let go of the game. Returns what its players should know, if anything."""
