"""A shared game that any thread may use: a host behind one lock, with its guests."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from attrs import evolve

from bridge.core.errors import Refused
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.host import views
from bridge.host.epilogue import epilogue_for
from bridge.host.host import Host
from bridge.host.link import Link
from bridge.host.players import Player, is_gm, viewer_of
from bridge.host.requests import Receipt, Request, Response, Submission
from bridge.host.review import Review
from bridge.host.snapshot import ClockStatus, JoinableShip, LobbyStatus, Snapshot
from bridge.present.battle.course import Course
from bridge.present.battle.forecasts import Forecast
from bridge.present.battle.officers_course import officers_course
from bridge.present.offers import Advice, AnyOrder, Offer, Picks
from bridge.present.questions import Remark
from bridge.storage.saves import writing

from .guarded import Guarded
from .roster import Guest, Roster, SeatClaim, new_code, new_token
from .turn_clock import TurnClock
from .waiting_list import stations_of

REMOVED = "the host has taken you out of this game"


class Room(Link):
    """A game whose players are on several devices. Any thread may call it.

    Its host can be reached only inside `_locked`, so no call can forget the lock. Slow calls take
    what they need under the lock and work outside it. Front ends only look and answer: the server
    has the program take its turns, through `take_programs_turn`.
    """

    def __init__(
        self, game: Game, *, plain: bool = False, now: Callable[[], float] = time.monotonic
    ) -> None:
        """`now` tells the turn clock the time, in seconds."""
        self._listeners: tuple[Callable[[], object], ...] = ()
        self._fault: BaseException | None = None
        # It rises with every change to the game, and also when only the connections have changed.
        self.version = 0
        self._as_found = game.seating, game.roster
        lock, guarded = threading.RLock(), Guarded(game, self._notify, TurnClock(now), plain=plain)

        @contextmanager
        def locked() -> Iterator[Guarded]:
            with lock:
                yield guarded

        self._locked = locked

    @classmethod
    def taking_over(cls, host: Host, *, plain: bool = False) -> "Room":
        """A room for that host's game and its save. The host must not be used again."""
        return cls(host.game, plain=plain)

    def give_back(self) -> Host:
        """A host for the game at one keyboard, seated as the room found it. The room is done."""
        with self._locked() as room:
            game = room.host.game
            game.seating, game.roster = self._as_found
            game.save()
            return Host(game)

    def subscribe(self, listener: Callable[[], object]) -> None:
        """Have `listener` called at every change, in the thread that made it."""
        with self._locked():
            self._listeners = tuple(dict.fromkeys((*self._listeners, listener)))

    def unsubscribe(self, listener: Callable[[], object]) -> None:
        """Stop calling a listener. It is not called again once this has returned."""
        with self._locked():
            self._listeners = tuple(each for each in self._listeners if each != listener)

    def _notify(self) -> None:
        """Tell the listeners that the game or the connections have changed."""
        self.version += 1
        for listener in self._listeners:
            listener()

    # The game and its save.

    @property
    def revision(self) -> int:
        """A number that rises with every change to the game."""
        with self._locked() as room:
            return room.host.revision

    @property
    def title(self) -> str:
        """The game's title."""
        with self._locked() as room:
            return room.host.game.title

    @property
    def path(self) -> Path | None:
        with self._locked() as room:
            return room.host.path

    @property
    def save_problem(self) -> str | None:
        with self._locked() as room:
            return room.host.save_problem

    def send_exports_to_browser(self) -> None:
        with self._locked() as room:
            room.host.send_exports_to_browser()

    def save_in(self, path: Path | None) -> None:
        """Give a game that has no save yet one at this path, or else in the home folder."""
        with self._locked() as room:
            if (game := room.host.game).store is None:
                writing.save_as(game, path) if path else writing.save_at_home(game)

    def switch_to(self, following: Host) -> str:
        """Go on to that host's game with these guests. Returns what `close` said of the last."""
        with self._locked() as room:
            room.clock().note_order()
            return room.host.switch_to(following.game)

    def interrupted(self) -> None:
        with self._locked() as room:
            room.host.interrupted()

    def close(self) -> str:
        with self._locked() as room:
            return room.host.close()

    # The guests and their seats.

    @property
    def code(self) -> str:
        """The code that a device needs in order to join."""
        with self._locked() as room:
            return room.roster.code

    @property
    def last_port(self) -> int:
        """The port that this game was last served on, or 0."""
        with self._locked() as room:
            return room.roster.port

    @property
    def guests(self) -> tuple[Guest, ...]:
        """The players who have joined, in that order."""
        with self._locked() as room:
            return tuple(room.roster.guests)

    @property
    def claims(self) -> tuple[SeatClaim, ...]:
        """The devices' requests for seats that wait for the host's answer, oldest first."""
        with self._locked() as room:
            return room.claims

    @property
    def keyboard(self) -> Player:
        with self._locked() as room:
            return room.waiting().keyboard

    def guest(self, number: int) -> Guest:
        """The guest with this number, as they now are. Raises Refused if they have been removed."""
        with self._locked() as room:
            if (guest := room.roster.find(number)) is None:
                raise Refused(REMOVED)
            return guest

    def guest_with_token(self, token: str) -> Guest | None:
        """The guest whose seat this token opens, if there is one."""
        with self._locked() as room:
            return room.roster.by_token(token)

    def guest_seated_as(self, name: str, stations: Sequence[str]) -> Guest | None:
        """The guest who has this name and one of these stations, if there is one."""
        with self._locked() as room:
            return room.roster.seated_as(name, stations)

    def ship_named(self, name: str) -> JoinableShip:
        """The first ship for players that has this id, side or name. "" is any ship."""
        with self._locked() as room:
            return room.roster.ships_named(room.host.game, name)[0]

    def lobby(self, player: Player) -> LobbyStatus:
        """Who is in the game and whom it waits for, as this player is shown it."""
        with self._locked() as room:
            return room.lobby(player)

    def remember_port(self, port: int) -> None:
        """Keep the server's port in the save, so that phones find a host that is started again."""
        with self._locked() as room:
            room.edit_roster(lambda roster, _: setattr(roster, "port", port))

    def change_code(self) -> None:
        """Replace the code for joining. Guests who have seats keep them."""
        with self._locked() as room:
            room.edit_roster(lambda roster, _: setattr(roster, "code", new_code()))

    def admit(self, name: str, ship: str, stations: Sequence[str]) -> str:
        """Seat a new guest. Returns the token by which the seat is theirs from now on."""
        token = new_token()
        with self._locked() as room:
            room.edit_roster(lambda roster, game: roster.admit(game, name, token, ship, stations))
            self.set_connected(room.roster.guests[-1].number, connected=True)
        return token

    def set_connected(self, number: int, *, connected: bool) -> None:
        """Note that a guest's device has connected or gone. This is no change to the game."""
        with self._locked() as room:
            there = room.presence.connected
            self._set_presence(connected=there | {number} if connected else there - {number})

    def set_writing(self, number: int, *, writing: bool) -> None:
        """Note that a guest has opened a Speech or closed it, for the others to see."""
        with self._locked() as room:
            if writing != (number in room.presence.writing):
                self._set_presence(writing=room.presence.writing ^ {number})

    def _set_presence(self, **changes: Any) -> None:
        """Change what is known of the room's people, and tell the listeners."""
        with self._locked() as room:
            room.presence = evolve(room.presence, **changes)
            self._notify()

    @property
    def clock(self) -> ClockStatus | None:
        """The turn clock, if it is running."""
        with self._locked() as room:
            return room.clock().status

    @property
    def clock_seconds(self) -> int:
        """The seconds that the turn clock gives each phase, or 0 if there is no clock."""
        with self._locked() as room:
            return room.roster.clock

    def set_clock(self, seconds: int) -> None:
        """Give each phase of a battle so many seconds from now on. 0 is for no clock."""
        with self._locked() as room:
            room.edit_roster(lambda roster, _: setattr(roster, "clock", seconds))

    def is_lent(self, number: int) -> bool:
        """Whether the host has left a guest's stations to their officers until they return."""
        with self._locked() as room:
            return room.roster.is_lent(room.host.game, number)

    def welcome_back(self, number: int) -> None:
        """Give a guest who is at their device again any seat of theirs that was lent."""
        with self._locked() as room:
            if self.is_lent(number):
                guest = room.roster.numbered(number)
                self.hand_over(guest.ship, guest.stations, to_officers=False)

    def claim_seat(self, number: int) -> SeatClaim:
        """Ask the host to move a guest's seat to a device that has no token."""
        with self._locked() as room:
            claim = SeatClaim(room.roster.numbered(number))
            if any(each.guest.number == number for each in room.claims):
                raise Refused("another device is asking the host for that seat")
            room.claims += (claim,)
            self._notify()
            return claim

    def settle_claim(self, claim: SeatClaim, *, agreed: bool) -> None:
        """Give a device the seat that it asked for, or refuse. A settled claim is ignored."""
        with self._locked() as room:
            if claim in room.claims:
                room.claims = tuple(each for each in room.claims if each is not claim)
                room.edit_roster(
                    lambda roster, _: roster.grant(claim)
                ) if agreed else self._notify()

    def move(self, number: int, ship: str, stations: Sequence[str]) -> None:
        """Give a guest other stations, at the host's word."""
        with self._locked() as room:
            room.edit_roster(lambda roster, game: roster.seat(game, number, ship, stations))

    def choose_seat(self, number: int, ship: str, stations: Sequence[str]) -> None:
        """Give a guest the stations that they ask for. Once play has begun, only on their ship."""
        with self._locked() as room:
            if room.roster.begun and room.roster.numbered(number).ship not in ("", ship):
                raise Refused("only the host can move you to another ship")
            self.move(number, ship, stations)

    def remove(self, number: int) -> None:
        """Take a guest out of the game. Their stations go to the officers."""
        with self._locked() as room:
            room.claims = tuple(each for each in room.claims if each.guest.number != number)
            room.edit_roster(lambda roster, game: roster.remove(game, number))

    def hand_over(self, ship: str, stations: Sequence[str], *, to_officers: bool) -> None:
        """Leave stations to their officers, or give them back to their guest or the keyboard."""
        with self._locked() as room:
            room.edit_roster(
                lambda roster, game: roster.set_played(game, ship, stations, played=not to_officers)
            )

    @property
    def has_begun(self) -> bool:
        """Whether play has started, or else the game waits in its lobby."""
        with self._locked() as room:
            return room.roster.begun

    def begin(self) -> None:
        """Start play, if it has not started."""
        with self._locked() as room:
            if not room.roster.begun:
                room.edit_roster(Roster.begin)

    # The program's turns, which the server drives.

    @property
    def needs_search(self) -> bool:
        """Whether the AI's next order is slow, so that `think` should be called in a thread."""
        with self._locked() as room:
            return not room.waiting().why_idle and room.host.programs_turn() == "search"

    @property
    def turn_with_no_player(self) -> int | None:
        """The turn, if the AI runs every ship. A server then goes slowly enough to be watched."""
        with self._locked() as room:
            game = room.host.game
            return game.scene.turn if views.is_unattended(game) else None

    def think(self) -> object:
        with self._locked() as room:
            think = room.host.think
        return think()

    def take_programs_turn(self) -> bool:
        """Take one step that needs no person. False if there is none."""
        with self._locked() as room:
            return room.advance()

    def report_fault(self, fault: BaseException | None) -> None:
        """Note the error that stopped the program's turns, for the keyboard's snapshot to raise."""
        with self._locked():
            self._fault = fault
            self._notify()

    def advance(self) -> bool:
        """Do nothing, so that no screen's dialog or playback sets the pace for the others."""
        return False

    def one_save(self) -> AbstractContextManager[None]:
        """A block that does nothing, since a room saves each submission by itself."""
        return nullcontext()

    # Looking and answering.

    def snapshot(self, player: Player, since: int | None = None, advised: bool = True) -> Snapshot:
        if self._fault and player.runs_the_game:
            raise self._fault
        with self._locked() as room:
            host, game = room.host, room.host.game
            now = host.snapshot(player, since, advised)
            waiting = "others" if now.waiting in ("program", "search") else now.waiting
            epilogue = now.epilogue
            if epilogue and not is_gm(game, player):
                own_ships = {ship for ship, _ in stations_of(game, player)}
                log = host.view_cache.log(viewer_of(game, player))
                epilogue = epilogue_for(game, log, own_ships)
            lobby = room.lobby(player)
            return evolve(now, waiting=waiting, seats=(), epilogue=epilogue, lobby=lobby)

    def submit(self, player: Player, revision: int, submission: Submission) -> Receipt:
        """An order's dice are rolled with it, so no other order finds the game between them."""
        with self._locked() as room, room.host.one_save():
            host, idle = room.host, room.waiting().why_idle
            is_called = isinstance(submission, Response) and submission.order is Request.MAKE_ROLL
            if idle and not (is_called or is_gm(host.game, player)):
                return Receipt(refusal=idle[0].lower() + idle[1:-1])
            before = host.revision
            receipt = host.submit(player, revision, submission)
            if host.revision != before:
                room.note_answer(player)
            while host.revision != before and _goes_on_at_once(host) and room.advance():
                pass
            return receipt

    def offer(self, player: Player, order: AnyOrder, picks: Picks) -> Offer:
        with self._locked() as room:
            host, share = room.host, room.waiting().share_of(player, order)
            if share is None or order is Request.REPEAT:
                return host.offer(player, order, picks)
            return share.offer(order, picks, lambda picks: host.offer(player, order, picks))

    def remark(self, player: Player, typed: str) -> Remark:
        with self._locked() as room:
            return room.host.remark(player, typed)

    def commands(self, player: Player) -> list[Offer]:
        with self._locked() as room:
            return room.host.commands(player)

    def review(self, player: Player) -> Review:
        with self._locked() as room:
            return room.host.review(player)

    def ratings(self, player: Player) -> Iterator[str]:
        with self._locked() as room:
            return room.host.ratings(player)

    def forecast(self, player: Player, order: AnyOrder | None) -> Forecast | None:
        with self._locked() as room:
            forecast = room.host.forecast
        return forecast(player, order)

    def officers_course(self, player: Player) -> Course:
        """The course that this player's helm officer would steer."""
        with self._locked() as room:
            return officers_course(views.decision_with_offers(room.host.game, player))

    def hint(self, player: Player, *, checked: bool = False) -> Advice:
        """The ship's best order if it is this player's to give, or else their likeliest one."""
        with self._locked() as room:
            view = room.policy.decision_shown(room.host.view_cache, player)
            share, hint = room.waiting().share_of(player), room.host.hint
        if view is None:
            raise Refused("no order is wanted from you just now")
        if share and not share.awaited and not share.is_gm:
            raise Refused("the game is not waiting for you")
        if view.kind == "interlude":
            return view.suggested
        best = hint(player, checked=checked)
        if share is None or share.may_follow(best, view):
            return best
        return share.with_reason(view.suggested)


def _goes_on_at_once(host: Host) -> bool:
    """Whether the next step is dice or the end of a phase, and not an order of the AI's."""
    return isinstance(host.game.waiting, Roll) or not host.programs_turn()
