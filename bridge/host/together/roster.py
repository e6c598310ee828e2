"""The guests of a shared game and their stations. It is kept in the save."""

import hashlib
import secrets
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import Any

from attrs import define, evolve, field, frozen

from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import STATIONS, in_order
from bridge.game.game import Game
from bridge.game.kinds import rules_of
from bridge.host.players import TABLE, Player
from bridge.host.showing import seat_views
from bridge.host.snapshot import Chair, Deck
from bridge.present.narration.line import listed
from bridge.storage.saves import codec

LONGEST_NAME, CODE_LENGTH = 24, 6
# Without the letters and digits that are taken for each other.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _digest(token: str) -> str:
    """A save may be passed around, so it holds no token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@define(eq=False)
class Guest:
    number: int
    name: str
    digest: str
    ship: str = ""
    stations: tuple[str, ...] = ()

    @property
    def player(self) -> Player:
        return Player("crew", self.ship, self.stations)


@frozen(eq=False)
class SeatClaim:
    """A device's request for a guest's seat, which its token will open if the host agrees."""

    guest: Guest
    token: str = field(factory=new_token)


@define
class Roster:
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

    @classmethod
    def of(cls, game: Game) -> "Roster":
        return codec.plain().structure(game.roster, cls)

    def store(self, game: Game) -> None:
        """It seats the guests too. Before the start it leaves the seats as they were."""
        game.roster = codec.plain().unstructure(self)
        for guest in self.guests if self.begun else ():
            seat = game.seating.of(guest.ship)
            if guest.stations:
                names = dict.fromkeys(guest.stations, guest.name)
                _reseat(game, guest.ship, players=seat.players | names)
        game.save()

    def by_token(self, token: str) -> Guest | None:
        digest = _digest(token)
        return next((g for g in self.guests if secrets.compare_digest(g.digest, digest)), None)

    def grant(self, claim: SeatClaim) -> None:
        """The seat's old token stops working."""
        claim.guest.digest = _digest(claim.token)

    def numbered(self, number: int) -> Guest:
        for guest in self.guests:
            if guest.number == number:
                return guest
        raise Refused("that player has left")

    def seated_as(self, name: str, stations: Sequence[str]) -> Guest | None:
        """The guest who has this name and one of these stations."""
        named = (g for g in self.guests if limits.folded(g.name) == limits.folded(name.strip()))
        return next((guest for guest in named if {*guest.stations} & {*stations}), None)

    def at(self, ship: str, station: str) -> Guest | None:
        return next((g for g in self.guests if g.ship == ship and station in g.stations), None)

    def is_kept(self, game: Game, ship: str, station: str) -> bool:
        """Whether a station is played at the host's keyboard."""
        if self.at(ship, station):
            return False
        seat = game.seating.of(ship)
        if self.begun or seat.control != "human":
            return station in seat.played
        return f"{ship}/{station}" in self.kept

    def decks(self, game: Game, here: Container[int]) -> Iterator[Deck]:
        sides = rules_of(game.scene).seats(game.scene)

        def chair(ship: str, station: str, officer: str) -> Chair:
            if (guest := self.at(ship, station)) is None:
                kept = self.is_kept(game, ship, station)
                return Chair(station, officer, "", 0, "keyboard" if kept else "officer")
            there = Chair(station, officer, guest.name, guest.number, "here")
            if self.begun and station in game.seating.of(ship).delegated:
                return there._replace(state="lent")
            return there if guest.number in here else there._replace(state="away")

        for each in seat_views(game, TABLE):
            if each.seat.control == "human":
                sheets = each.crew.sheets.items()
                chairs = tuple(chair(each.ship, at, sheet.name) for at, sheet in sheets)
                yield Deck(each.ship, each.name, sides.get(each.ship, ""), chairs, each.crew.posts)

    def admit(self, game: Game, name: str, ship: str, stations: Sequence[str]) -> str:
        """Returns the new guest's token."""
        if len(self.guests) >= limits.GUESTS:
            raise Refused(f"this game has its limit of {limits.GUESTS} players")
        name = " ".join(name.split()) or f"Player {self.joined + 1}"
        limits.checked_text(name, "the name", LONGEST_NAME)
        taken = {guest.name.casefold() for guest in self.guests}
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        token = new_token()
        name = next(each for each in names if each.casefold() not in taken)
        self.seat(game, guest := Guest(self.joined + 1, name, _digest(token)), ship, stations)
        self.guests.append(guest)
        self.joined += 1
        return token

    def seat(self, game: Game, guest: Guest, ship: str, stations: Sequence[str]) -> None:
        """`ship` is an id, a side, or "" for any. With no stations they get the first free one."""
        decks = self.named(game, ship)
        for deck in decks:
            free = [each.station for each in deck.chairs if each.guest in (0, guest.number)]
            wanted = [deck.posts.get(station, station) for station in stations]
            if free and {*wanted} <= {*free}:
                self.unseat(game, guest)
                guest.ship = deck.ship
                guest.stations = in_order(wanted or free[:1])
                self.play(game, deck.ship, guest.stations, played=True)
                return
        chairs = {each.station: each for each in decks[0].chairs}
        for station in stations:
            if (chair := chairs.get(decks[0].posts.get(station, station))) is None:
                wrong, known = (
                    limits.printable(station[: limits.NAME]),
                    in_order([*STATIONS, *chairs]),
                )
                raise Refused(f"there is no station {wrong}; they are {listed([*known])}")
            if chair.guest not in (0, guest.number):
                raise Refused(f"{chair.player} has the {station} station on {decks[0].name}")
        raise Refused("every station is taken")

    def named(self, game: Game, ship: str) -> list[Deck]:
        """The ships for players that have this id, side or name."""
        decks, sought = list(self.decks(game, ())), ship.casefold()
        if not decks:
            raise Refused("this game has no ship for players yet")
        named = [deck for deck in decks if deck.ship == ship]
        named = named or [d for d in decks if sought in ("", d.side.casefold(), d.name.casefold())]
        if not named:
            sides = listed([*dict.fromkeys(deck.side for deck in decks)], "or")
            raise Refused(f"players can join {sides}; the host's --control gives them another side")
        return named

    def unseat(self, game: Game, guest: Guest) -> None:
        """Their stations go to the officers."""
        if self.begun and guest.stations:
            names = game.seating.of(guest.ship).players.items()
            _reseat(game, guest.ship, players={s: n for s, n in names if s not in guest.stations})
        self.play(game, guest.ship, guest.stations, played=False)
        guest.ship, guest.stations = "", ()

    def play(self, game: Game, ship: str, stations: Sequence[str], *, played: bool) -> None:
        """Give stations to whoever sits at them, or else to their officers."""
        if not self.begun:
            keys = {f"{ship}/{station}" for station in stations}
            self.kept = sorted({*self.kept} | keys if played else {*self.kept} - keys)
        elif stations:
            was = {*game.seating.of(ship).delegated}
            left = was - {*stations} if played else was | {*stations}
            _reseat(game, ship, delegated=in_order(left))

    def begin(self, game: Game) -> None:
        decks = list(self.decks(game, ()))
        chairs = [chair for deck in decks for chair in deck.chairs]
        if chairs and not game.scene.desk and all(each.state == "officer" for each in chairs):
            raise Refused("nobody has a station yet")
        self.begun, self.kept = True, []
        for deck in decks:
            left = tuple(chair.station for chair in deck.chairs if chair.state == "officer")
            names = game.seating.of(deck.ship).players.items()
            _reseat(
                game, deck.ship, delegated=left, players={s: n for s, n in names if s not in left}
            )

    def drop_empty_seats(self, game: Game) -> None:
        """Take from each guest any seat whose officer the GM has removed from the crew."""
        for guest in self.guests:
            if guest.ship in game.seating.seats:
                posts = game.seating.of(guest.ship).posts
                guest.stations = tuple(station for station in guest.stations if station in posts)
                guest.ship = guest.ship if guest.stations else ""

    def follow(self, game: Game) -> None:
        """Into another game. A guest whose ship is not in it has to choose again."""
        ships = {deck.ship for deck in self.decks(game, ())}
        for guest in self.guests:
            if guest.ship not in ships:
                guest.ship, guest.stations = "", ()


def _reseat(game: Game, ship: str, **changes: Any) -> None:
    """Without saving, which `store` then does once."""
    seats = game.seating.seats | {ship: evolve(game.seating.of(ship), **changes)}
    game.seating = evolve(game.seating, seats=seats)
