"""Plain mode in a shared game, for a guest and for the host."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO, cast

from bridge.core import limits
from bridge.core.errors import GameError, Refused
from bridge.core.terms import STATIONS
from bridge.host.host import Host
from bridge.host.snapshot import JoinableShip, LobbyStatus, Snapshot
from bridge.host.together.room import Room
from bridge.host.together.roster import Guest, SeatClaim
from bridge.present.narration.line import count

from ..together.remote import Remote
from ..together.server import RoomServer
from .interruptible_stdin import InterruptibleStdin
from .lines import QUIT, print_lines
from .questions import GameMoved
from .session import PlainSession

_WORDS = (
    *("who", "begin", "keep", "free", "move", "lend", "remove"),
    *("code", "clock", "next", "m", "z"),
)
_HOSTING = """\
The host may also type:
  who: the stations, and who has them.
  begin: start the game.
  keep STATION, or free STATION: play it at this keyboard, or leave it to its officer.
  move NAME to STATION: with a ship's name or side before the station, if there are several.
  lend NAME: leave an absent player's stations to their officers until they return.
  remove NAME.
  code: make a new code. Seated players stay.
  clock SECONDS, or clock off: time each phase. Then officers finish it, and spend no Courage.
  next NAME: go on to another scenario, episode or save, or to a tour. Players keep their seats.
  m, or z: give a player's seat to the new device that asks for it, or refuse."""


def _ship_text(joinable: JoinableShip) -> str:
    """A sentence on who has each station of a ship."""
    taken = [
        f"{status.station}: {status.text}"
        for status in joinable.stations
        if status.state != "officer"
    ]
    return f"{joinable.name} ({joinable.side}). {'; '.join(taken) or 'Nobody has a station'}."


class SharedSession(PlainSession):
    """Plain mode in a shared game, which prints others' moves while it waits.

    It reads a line when the game waits for its player. At a terminal it takes commands meanwhile.
    """

    BETWEEN_GAMES = "Your seat is kept for the host's next game. Type quit to leave."

    def __init__(self, host: Remote | Room) -> None:
        super().__init__(host)
        self.stdin, self._told = InterruptibleStdin(self._while_asking), dict[object, str]()
        self._game = self.now.game_number
        host.subscribe(self.stdin.woken.set)

    @property
    def lobby(self) -> LobbyStatus:
        """Who is in the game and whom it waits for, in the latest snapshot."""
        assert self.now.lobby is not None
        return self.now.lobby

    def run(self) -> None:
        stdin, sys.stdin = sys.stdin, cast(TextIO, self.stdin)
        try:
            super().run()
        finally:
            sys.stdin = stdin

    def _tell_once(self, about: object, text: str) -> None:
        """Print a text unless it is the same as the last one about this subject."""
        if text and self._told.get(about) != text:
            print(text)
        self._told[about] = text

    def _while_asking(self) -> None:
        """Print news that comes during a question, and drop the question if it no longer stands.

        The menu stays as it was, and the host checks the answer against what has changed.
        """
        now = self._news()
        lobby = now.lobby
        if self.now.waiting == "over" or not self.lobby.yours:
            # The question is not the game's, but a GM's command or the offer to record.
            return
        is_called_anew = now.called[:1] != self.now.called[:1]
        if lobby and (lobby.phase != self.lobby.phase or not lobby.yours or is_called_anew):
            is_put_off = now.called and not self.now.called
            print("\nThat must wait." if is_put_off else "\nThat is no longer wanted.")
            raise GameMoved

    def _listens(self) -> bool:
        """Whether to read lines while the game is waiting for other players."""
        return self.stdin.isatty()

    def _take_line_out_of_turn(self, text: str) -> bool:
        """Deal with a line that was typed out of turn. False if it is to be kept for a decision."""
        if not self.stdin.isatty():
            return False
        self.stdin.take()
        if text.lower() in QUIT or self.stdin.line == "":
            raise EOFError
        if self._command(text) is None:
            print(self.lobby.text or "It is not your turn.")
        return True

    def _step(self) -> None:
        self._look()
        if self._game != self.now.game_number:
            self._game, self._told = self.now.game_number, {}
            self._open()
        self._tell_once("notice", self.lobby.notice)
        for joinable in self.lobby.ships:
            self._tell_once(joinable.ship, _ship_text(joinable))
        if self.now.waiting == "over":
            return
        if self.lobby.yours:
            self._told.pop("awaited", None)
            if clock := self.lobby.clock:
                print(f"You have {count(round(clock.left), 'second')}.")
            with suppress(GameMoved):
                super()._step()
            return
        if self.now.epilogue:
            self._close_scene()
        self._tell_once("awaited", self.lobby.text)
        self._tell_once("called", "Type gm take over, or gm cancel." * bool(self.now.called))
        self._wait()

    def _wait(self) -> None:
        """Block until there is news, or a line to deal with."""
        if self._listens():
            self.stdin.listen()
        line = self.stdin.line
        if line is None or not self._take_line_out_of_turn(line.strip()):
            self.stdin.wait()

    def _guarded(self, act: Callable[[], bool | None]) -> bool | None:
        """As the base class's, but a refusal also ends the question if the game has moved on."""
        revision = self.now.revision
        done = super()._guarded(act)
        if done is False and (now := self._news()).lobby:
            return now.revision != revision or not now.lobby.yours
        return done

    def _gm_goes_on(self) -> bool:
        return self.stdin.isatty() and self.now.desk and super()._gm_goes_on()

    def _goes_on_to_another_game(self) -> bool:
        """A script ends with its game, and only somebody at a terminal waits for the next."""
        if not self.stdin.isatty():
            return False
        print(self.BETWEEN_GAMES)
        while self.now.waiting == "over" and not self.lobby.lost:
            self._guarded(self._wait)
            self._look()
        return self.now.waiting != "over"


class GuestSession(SharedSession):
    """Plain mode for a guest, who has joined a game on another machine."""

    EMPTY_LINE = "An empty line takes the suggestion for your stations, or says that you are done."
    QUITTING = "your seat is kept"
    host: Remote

    def run(self) -> None:
        super().run()
        if self.host.ended and self.now.waiting != "over":
            raise GameError(self.host.ended)

    def _wait(self) -> None:
        if self.host.ended:
            raise EOFError
        super()._wait()


class HostSession(SharedSession):
    """Plain mode for the host, who can also begin the game and change the seats."""

    BETWEEN_GAMES = "Type next and a scenario, an episode or tour to keep these seats, or quit."

    def __init__(
        self, server: RoomServer, players: int | None, open_game: Callable[[str], Host]
    ) -> None:
        """`open_game` starts the game that `next` names."""
        super().__init__(server.room)
        self._open_game = open_game
        self.server, self.room, self.players = server, server.room, players
        # The "That is me" that the host was last asked about.
        self._claim: SeatClaim | None = None

    def _news(self) -> Snapshot:
        now, claim = super()._news(), next(iter(self.room.claims), None)
        if claim and claim is not self._claim:
            name = claim.guest.name
            print(f"A new device says that it is {name}'s. Type m to give it their seat, or z.")
        self._claim = claim
        return now

    def _answer_claim(self, *, agreed: bool) -> None:
        """Give a seat to the device that is asking for it, or refuse."""
        if self._claim not in self.room.claims or self._claim is None:
            raise Refused("no device is asking for a seat")
        self.room.settle_claim(self._claim, agreed=agreed)

    def _open(self) -> None:
        print(f"Join at {self.server.url}")
        super()._open()
        if not self.lobby.begun:
            joined = (
                f"It begins when {count(self.players, 'player has', 'players have')} joined."
                if self.players
                else ""
            )
            print(joined or "Type begin when everyone has joined.")

    def _has_enough_players(self) -> bool:
        """Whether enough guests have joined to begin. With nobody at the keyboard, one is
        enough.
        """
        unattended = (
            self.stdin.line is not None and not self.stdin.line.strip() and not self.stdin.isatty()
        )
        wanted = self.players or (1 if unattended else None)
        return wanted is not None and len(self.room.guests) >= wanted

    def _wait(self) -> None:
        """Begin the game if enough guests have joined, or else wait for news or a line."""
        if not self.lobby.begun and self._has_enough_players():
            self.room.begin()
            self._look()
            decision = self.now.decision
            if self.players and decision and decision.kind == "muster":
                self._submit(decision.suggested.order)
        else:
            super()._wait()

    def _listens(self) -> bool:
        return True

    def _go_on_to(self, name: str) -> None:
        """Take the guests into the game of this name."""
        if not name:
            raise Refused("name a scenario, an episode or a save, or type next tour")
        print_lines(filter(None, [self.room.switch_to(self._open_game(name))]))

    def _set_clock(self, text: str) -> None:
        """Set the turn clock to the seconds in this text, or turn it off."""
        is_off = text.lower() in ("off", "0")
        seconds = 0 if is_off else limits.whole_number(text, *limits.CLOCK_SECONDS)
        self.room.set_clock(seconds)
        print(f"Each phase has {seconds} seconds." if seconds else "There is no turn clock.")

    def _take_line_out_of_turn(self, text: str) -> bool:
        if self.stdin.isatty() and self.stdin.line and not text and not self.lobby.begun:
            text = "begin"
        if text.lower().partition(" ")[0] in (*_WORDS, "gm", "pause", "help"):
            self.stdin.take()
            if self._command(text) is None:
                raise Refused("that is for the GM's desk")
            return True
        if text and not self.lobby.begun and self.stdin.isatty() and text.lower() not in QUIT:
            self.stdin.take()
            if self._command(text) is None:
                raise Refused("type begin to start the game, or help")
            return True
        return super()._take_line_out_of_turn(text)

    def _guest(self, name: str) -> Guest:
        """The guest with this name. Raises Refused if there is none."""
        for guest in self.room.guests:
            if limits.fold_for_search(guest.name) == limits.fold_for_search(name.strip()):
                return guest
        raise Refused(f"no player is called {name.strip()!r}; type who")

    def _ship_and_stations(self, text: str, usual: str = "") -> tuple[str, list[str]]:
        """The ship's id and the stations that a command names. `usual` is the default ship."""
        words = text.lower().replace(",", " ").split()
        ships = self.room.lobby(self.player).ships
        known = {*STATIONS, *(status.station for joinable in ships for status in joinable.stations)}
        stations = [word for word in words if word in known]
        if not stations:
            raise Refused(f"the stations are {', '.join(STATIONS)}")
        ship = " ".join(word for word in words if word not in known) or usual
        joinable = self.room.ship_named(ship)
        return joinable.ship, [joinable.posts.get(station, station) for station in stations]

    def _command(self, text: str) -> bool | None:
        word, _, rest = text.partition(" ")
        match word.lower():
            case "who":
                print_lines(
                    [
                        f"Join at {self.server.url}",
                        *map(_ship_text, self.room.lobby(self.player).ships),
                    ]
                )
                return False
            case "begin":
                self.room.begin()
            case "keep" | "free" as way:
                self.room.hand_over(*self._ship_and_stations(rest), to_officers=way == "free")
            case "move":
                name, _, place = rest.rpartition(" to ")
                guest = self._guest(name)
                self.room.move(guest.number, *self._ship_and_stations(place, guest.ship))
            case "lend":
                guest = self._guest(rest)
                self.room.hand_over(guest.ship, guest.stations, to_officers=True)
            case "remove":
                self.room.remove(self._guest(rest).number)
            case "code":
                self.room.change_code()
                print(f"Join at {self.server.url}")
            case "clock":
                self._set_clock(rest.strip())
            case "next":
                self._go_on_to(rest.strip())
            case "m" | "z" as answer if not rest:
                self._answer_claim(agreed=answer == "m")
            case "help" | "?":
                super()._command(text)
                print(_HOSTING)
                return False
            case _:
                return super()._command(text)
        return True
