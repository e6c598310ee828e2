"""What a room's lock guards: its host, its people and its turn clock."""

import time
from collections.abc import Callable

from attrs import evolve, frozen

from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import Player
from bridge.host.snapshot import LobbyStatus
from bridge.host.state.changes import Change, GiveAutomaticAnswer
from bridge.host.state.position import Position

from .roster import Roster, SeatClaim
from .shared_policy import SharedPolicy, phase_ending
from .turn_clock import TurnClock, answer_for_late_players
from .waiting_list import Presence, WaitingList


@frozen
class _EditRoster(Change):
    """A change to the guests or their seats. `edit` is given the draft's roster and game."""

    edit: Callable[[Roster, Game], object]

    def apply(self, draft: Position) -> None:
        roster = Roster.of(draft.game)
        self.edit(roster, draft.game)
        roster.store(draft.game)


class Guarded:
    """All that a room's lock guards: its host, and who is connected to it."""

    def __init__(
        self, game: Game, on_change: Callable[[], object], clock: TurnClock, *, plain: bool
    ) -> None:
        Roster.of(game).move_into(game)
        self._clock, self._last_to_answer = clock, ""
        self.presence = Presence()
        # The devices that are asking for a guest's seat, oldest first.
        self.claims: tuple[SeatClaim, ...] = ()
        self._waiting: WaitingList | None = None
        self.policy = SharedPolicy(self.waiting)
        # An answer that was meant for an earlier run must find no revision of its own here.
        milliseconds = time.time_ns() // 1_000_000
        self.host = Host(
            game, plain=plain, policy=self.policy, on_change=on_change, first_revision=milliseconds
        )

    def waiting(self) -> WaitingList:
        """The waiting list, which is made again after each change and each connection."""
        known, host = self._waiting, self.host
        if not (known and known.position is host.position and known.presence == self.presence):
            known = self._waiting = WaitingList(host, Roster.of(host.game), self.presence)
        return known

    @property
    def roster(self) -> Roster:
        """The guests and their seats, as they stand."""
        return self.waiting().roster

    def clock(self) -> TurnClock:
        """The turn clock, brought up to the present."""
        waiting = self.waiting()
        awaits_players = bool(waiting.roster.clock and waiting.stations)
        self._clock.follow(self.host.position, waiting.roster.clock, awaits_players=awaits_players)
        return self._clock

    def lobby(self, player: Player) -> LobbyStatus:
        """Who is in the game and whom it waits for, with the turn clock."""
        clock = self.clock()
        status, last = self.waiting().lobby_status(player), self._last_to_answer
        return evolve(status, clock=clock.status, notice=clock.notice, last_to_answer=last)

    def note_answer(self, player: Player) -> None:
        """Note that this player has just changed the game."""
        self.clock().note_order()
        guests = (guest.name for guest in self.roster.guests if guest.player == player)
        self._last_to_answer = next(guests, "")

    def edit_roster(self, edit: Callable[[Roster, Game], object]) -> None:
        """Commit a change to the guests or their seats."""
        self.host.commit(_EditRoster(edit))

    def advance(self) -> bool:
        """Take one step that needs no person. False if there is none."""
        if self.waiting().why_idle:
            return False
        if self.clock().has_run_out and not self.waiting().is_for_the_gm:
            answer = answer_for_late_players(self.host.position, self.waiting().stations)
            if answer is not None:
                self.host.commit(GiveAutomaticAnswer(answer))
                return True
        if self.host.advance():
            return True
        if ending := phase_ending(self.host, self.waiting()):
            self.host.commit(ending)
        return ending is not None
