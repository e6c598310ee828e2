"""Numbering a game's changes, and judging an answer that was chosen before the latest of them."""

from typing import NamedTuple

from bridge.battle.orders import EndPhase, Order
from bridge.core.errors import Refused
from bridge.core.seating import Seating
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.present.battle.course import Course
from bridge.present.offers import AnyOrder

from . import views
from .desk.command import Command
from .own_rolls import calls_of
from .players import Player
from .policy import Policy
from .requests import STALE, Request, Reseat
from .state.position import PendingInput, Position, phase_key

_GOOD_FOR_THE_PHASE = (Request.END_FOR_ALL, Request.OFFER_COURAGE)


class _Earlier(NamedTuple):
    """Enough to rebuild an earlier position from the present one's steps."""

    head: int
    seating: Seating
    pending: PendingInput
    calls: tuple[CalledRoll, ...]


class Revisions:
    """A game's revision number, and the earlier revisions that still lead to the present one."""

    def __init__(self, first: int = 0) -> None:
        self.number = first
        self._earlier: dict[int, _Earlier] = {}
        # The revision that each player's last answer made.
        self._answered: dict[Player, int] = {}

    def add(self, position: Position, *, rewound: bool, answered_by: Player | None) -> None:
        """Give a new position the next number."""
        self.number += 1
        if rewound:
            self._earlier, self._answered = {}, {}
        game = position.game
        self._earlier[self.number] = _Earlier(game.head, game.seating, position.pending, game.calls)
        if answered_by:
            self._answered[answered_by] = self.number

    def head_at(self, revision: int) -> int | None:
        """The step that the game was at, or None if it has been rewound since."""
        return self._earlier[revision].head if revision in self._earlier else None

    def check(
        self, revision: int, player: Player, order: AnyOrder | Reseat, now: Position, policy: Policy
    ) -> None:
        """Refuse an order that was chosen at an earlier revision, unless it still means the same.

        Stations choose at the same time, so an order stands if the others' have not changed it.
        An order that arrives twice is refused, since its player has answered in between.
        """
        if revision == self.number:
            return
        earlier = self._earlier.get(revision)
        if earlier is None or revision < self._answered.get(player, 0):
            raise Refused(STALE)
        game = Game(now.game.seed, now.game.steps, earlier.seating, earlier.head)
        game.calls = earlier.calls
        if not _means_the_same(player, order, Position(game, pending=earlier.pending), now, policy):
            raise Refused(STALE)


def _means_the_same(
    player: Player, order: AnyOrder | Reseat, then: Position, now: Position, policy: Policy
) -> bool:
    """Whether an order would do now what its player was shown then."""
    old, new = then.game, now.game
    if order is Request.TYPE_DICE:
        wanted = policy.dice_wanted
        return old.head == new.head and wanted(then, player) == wanted(now, player)
    if order is Request.MAKE_ROLL:
        return calls_of(old, player)[:1] == calls_of(new, player)[:1]
    if old.head == new.head or isinstance(order, Command) or order is Request.PAUSE:
        return True
    if order in _GOOD_FOR_THE_PHASE or isinstance(order, EndPhase):
        return phase_key(old) == phase_key(new)
    if isinstance(order, Course) and phase_key(old) == phase_key(new):
        was, is_now = (views.offer(game, player, order, {}) for game in (old, new))
        return was.terms == is_now.terms
    if isinstance(order, Order):
        return views.order_terms(old, player, order) == views.order_terms(new, player, order)
    return False
