"""The guests of a shared game and their stations, which are kept in its save."""

import hashlib
import secrets
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import Any

from attrs import define, evolve, field, frozen

from bridge.content.scene_kinds import rules_of
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import STATIONS, in_bridge_order
from bridge.game.game import Game
from bridge.host.players import TABLE, Player
from bridge.host.snapshot import JoinableShip, StationStatus
from bridge.host.views import seat_views
from bridge.present.narration.line import listed
from bridge.storage.saves import codec

LONGEST_NAME, CODE_LENGTH = 24, 6
# Without the letters and digits that are taken for each other.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    """A random code for joining a game."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def new_token() -> str:
    """A random secret by which a device proves that a seat is its own."""
    return secrets.token_urlsafe(24)


def _digest(token: str) -> str:
    """A token's hash. A save may be passed around, so it holds these and never the tokens."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@frozen
class Guest:
    """A player on another device, with their ship and stations. Their `number` never changes."""

    number: int
    name: str
    digest: str
    ship: str = ""
    stations: tuple[str, ...] = ()

    @property
    def player(self) -> Player:
        """This guest's rights, as the host knows them."""
        return Player("crew", self.ship, self.stations)


@frozen(eq=False)
class SeatClaim:
    """A device's request for a guest's seat, which its token will open if the host agrees."""

    guest: Guest
    token: str = field(factory=new_token)


@define
class Roster:
    """A shared game's code, its guests, and whether play has begun.

    It is read from a game with `of`, changed, and written back with `store`.
    """

    code: str = field(factory=new_code)
    # Where it was last served, so that phones find a host that is started again.
    port: int = 0
    begun: bool = False
    guests: list[Guest] = field(factory=list)
    joined: int = 0
    # Until it has begun: the free stations that stay at the keyboard, as "ship/station".
    kept: list[str] = field(factory=list)
    # The game that the table went on to: its save, and its seed to know it by.
    next_save: str = ""
    next_seed: str = ""
    # The seconds that the turn clock gives each phase, or 0 for no clock.
    clock: int = 0

    @classmethod
    def of(cls, game: Game) -> "Roster":
        """A game's roster. A guest loses any station whose officer the GM has removed."""
        roster = codec.plain_converter().structure(game.roster, cls)
        for guest in list(roster.guests):
            if guest.ship in game.seating.seats:
                posts = game.seating.of(guest.ship).posts
                left = tuple(station for station in guest.stations if station in posts)
                roster._update(guest, ship=guest.ship if left else "", stations=left)
        return roster

    def _update(self, guest: Guest, **changes: Any) -> None:
        """Replace a guest with a copy that has these changes."""
        changed = evolve(guest, **changes)
        self.guests = [changed if each.number == guest.number else each for each in self.guests]

    def store(self, game: Game) -> None:
        """Write this roster into a game and, once play has begun, the guests' names into its
        seats.
        """
        game.roster = codec.plain_converter().unstructure(self)
        for guest in self.guests if self.begun else ():
            seat = game.seating.of(guest.ship)
            if guest.stations:
                names = dict.fromkeys(guest.stations, guest.name)
                _reseat(game, guest.ship, players=seat.players | names)
        game.save()

    def by_token(self, token: str) -> Guest | None:
        """The guest whose seat this token opens, or None."""
        digest = _digest(token)
        return next((g for g in self.guests if secrets.compare_digest(g.digest, digest)), None)

    def grant(self, claim: SeatClaim) -> None:
        """Move a seat to the device that has claimed it. The old token stops working."""
        self._update(self.numbered(claim.guest.number), digest=_digest(claim.token))

    def find(self, number: int) -> Guest | None:
        """The guest with this number, or None if they have left."""
        return next((guest for guest in self.guests if guest.number == number), None)

    def numbered(self, number: int) -> Guest:
        """The guest with this number. Raises Refused if they have left."""
        if (guest := self.find(number)) is None:
            raise Refused("that player has left")
        return guest

    def seated_as(self, name: str, stations: Sequence[str]) -> Guest | None:
        """The guest who has this name and one of these stations, or None."""
        named = (
            g
            for g in self.guests
            if limits.fold_for_search(g.name) == limits.fold_for_search(name.strip())
        )
        return next((guest for guest in named if {*guest.stations} & {*stations}), None)

    def at(self, ship: str, station: str) -> Guest | None:
        """The guest who has this station, or None."""
        return next((g for g in self.guests if g.ship == ship and station in g.stations), None)

    def is_kept(self, game: Game, ship: str, station: str) -> bool:
        """Whether a station is played at the host's keyboard."""
        if self.at(ship, station):
            return False
        seat = game.seating.of(ship)
        if self.begun or seat.control != "human":
            return station in seat.played
        return f"{ship}/{station}" in self.kept

    def is_lent(self, game: Game, number: int) -> bool:
        """Whether any of a guest's stations is left to its officer until they return."""
        guest = self.find(number)
        if guest is None or not self.begun:
            return False
        return bool({*guest.stations} & {*game.seating.of(guest.ship).delegated})

    def _status(
        self, game: Game, ship: str, station: str, officer: str, connected: Container[int]
    ) -> StationStatus:
        """Who has one station, and whether they are there."""
        if (guest := self.at(ship, station)) is None:
            is_kept = self.is_kept(game, ship, station)
            return StationStatus(station, officer, "", 0, "keyboard" if is_kept else "officer")
        status = StationStatus(station, officer, guest.name, guest.number, "here")
        if self.begun and station in game.seating.of(ship).delegated:
            return status._replace(state="lent")
        return status if guest.number in connected else status._replace(state="away")

    def ships(self, game: Game, connected: Container[int] = ()) -> Iterator[JoinableShip]:
        """The ships that guests can join, with who has each station."""
        sides = rules_of(game.scene).seats(game.scene)
        for each in seat_views(game, TABLE):
            if each.seat.control == "human":
                stations = tuple(
                    self._status(game, each.ship, station, sheet.name, connected)
                    for station, sheet in each.crew.sheets.items()
                )
                side = sides.get(each.ship, "")
                yield JoinableShip(each.ship, each.name, side, stations, each.crew.posts)

    def admit(self, game: Game, name: str, token: str, ship: str, stations: Sequence[str]) -> None:
        """Add a guest whose seat this token opens. A name that is taken gets a number."""
        if len(self.guests) >= limits.GUESTS:
            raise Refused(f"this game has its limit of {limits.GUESTS} players")
        name = " ".join(name.split()) or f"Player {self.joined + 1}"
        limits.checked_text(name, "the name", LONGEST_NAME)
        taken = {guest.name.casefold() for guest in self.guests}
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        name = next(each for each in names if each.casefold() not in taken)
        self.joined += 1
        self.guests.append(Guest(self.joined, name, _digest(token)))
        self.seat(game, self.joined, ship, stations)

    def seat(self, game: Game, number: int, ship: str, stations: Sequence[str]) -> None:
        """Give a guest these stations, or the first free one if none is named.

        `ship` is an id, a side or a name, or "" for any.
        """
        guest, ships = self.numbered(number), self.ships_named(game, ship)
        for joinable in ships:
            free = [each.station for each in joinable.stations if each.guest in (0, number)]
            wanted = [joinable.posts.get(station, station) for station in stations]
            if free and {*wanted} <= {*free}:
                self._unseat(game, guest)
                own = in_bridge_order(wanted or free[:1])
                self._update(guest, ship=joinable.ship, stations=own)
                self.set_played(game, joinable.ship, own, played=True)
                return
        raise Refused(_why_no_seat(ships[0], number, stations))

    def ships_named(self, game: Game, name: str) -> list[JoinableShip]:
        """The ships for players that have this id, side or name. Raises Refused if none has."""
        ships, sought = list(self.ships(game)), name.casefold()
        if not ships:
            raise Refused("this game has no ship for players yet")
        named = [each for each in ships if each.ship == name]
        named = named or [s for s in ships if sought in ("", s.side.casefold(), s.name.casefold())]
        if not named:
            sides = listed([*dict.fromkeys(each.side for each in ships)], "or")
            raise Refused(f"players can join {sides}; the host's --control gives them another side")
        return named

    def _unseat(self, game: Game, guest: Guest) -> None:
        """Leave a guest's stations to their officers."""
        if self.begun and guest.stations:
            names = game.seating.of(guest.ship).players.items()
            _reseat(game, guest.ship, players={s: n for s, n in names if s not in guest.stations})
        self.set_played(game, guest.ship, guest.stations, played=False)

    def remove(self, game: Game, number: int) -> None:
        """Take a guest out of the game."""
        self._unseat(game, guest := self.numbered(number))
        self.guests.remove(guest)

    def set_played(self, game: Game, ship: str, stations: Sequence[str], *, played: bool) -> None:
        """Give stations to whoever sits at them, or else leave them to their officers."""
        if not self.begun:
            keys = {f"{ship}/{station}" for station in stations}
            self.kept = sorted({*self.kept} | keys if played else {*self.kept} - keys)
        elif stations:
            was = {*game.seating.of(ship).delegated}
            left = was - {*stations} if played else was | {*stations}
            _reseat(game, ship, delegated=in_bridge_order(left))

    def begin(self, game: Game) -> None:
        """Start play, leaving to its officer every station that nobody has taken."""
        ships = list(self.ships(game))
        states = [each.state for ship in ships for each in ship.stations]
        if states and not game.scene.desk and all(state == "officer" for state in states):
            raise Refused("nobody has a station yet")
        self.begun, self.kept = True, []
        for ship in ships:
            left = tuple(each.station for each in ship.stations if each.state == "officer")
            names = game.seating.of(ship.ship).players.items()
            players = {station: name for station, name in names if station not in left}
            _reseat(game, ship.ship, delegated=left, players=players)

    def move_into(self, game: Game) -> None:
        """Make this a game's roster. A guest whose ship is not in it has to choose again."""
        ships = {each.ship for each in self.ships(game)}
        for guest in list(self.guests):
            if guest.ship not in ships:
                self._update(guest, ship="", stations=())
        self.store(game)

    def move_to_lobby_of(self, following: Game, last: Game) -> None:
        """Make this the roster of a game that has other ships, and has yet to begin.

        Guests and the keyboard keep their stations, on the ship that has their old one's place.
        """
        old, new = [*self.ships(last)], [*self.ships(following)]
        successors = {was.ship: new[min(at, len(new) - 1)] for at, was in enumerate(old) if new}
        guests, self.begun = list(self.guests), False
        self.guests = [evolve(guest, ship="", stations=()) for guest in guests]
        self.kept = [
            f"{ship.ship}/{ship.posts[each.station]}"
            for was in old
            for each in was.stations
            if each.state == "keyboard"
            and (ship := successors.get(was.ship))
            and each.station in ship.posts
        ]
        for guest in guests:
            if ship := successors.get(guest.ship):
                theirs = {ship.posts[at] for at in guest.stations if at in ship.posts}
                if free := [at for at in theirs if not self.at(ship.ship, at)]:
                    self.seat(following, guest.number, ship.ship, free)
        self.store(following)


def _why_no_seat(ship: JoinableShip, number: int, stations: Sequence[str]) -> str:
    """Why the guest with this number cannot have these stations."""
    statuses = {each.station: each for each in ship.stations}
    for station in stations:
        if (status := statuses.get(ship.posts.get(station, station))) is None:
            known = listed([*in_bridge_order([*STATIONS, *statuses])])
            return (
                f"there is no station {limits.printable(station[: limits.NAME])}; they are {known}"
            )
        if status.guest not in (0, number):
            return f"{status.player} has the {station} station on {ship.name}"
    return "every station is taken"


def _reseat(game: Game, ship: str, **changes: Any) -> None:
    """Change some fields of a ship's seat, and leave the saving to `Roster.store`."""
    seats = game.seating.seats | {ship: evolve(game.seating.of(ship), **changes)}
    game.seating = evolve(game.seating, seats=seats)
