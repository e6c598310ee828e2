"""Whom a shared game is waiting for."""

from collections.abc import Iterator

from attrs import define, field

from bridge.battle.state import Battle
from bridge.core.dice import Pool, Throw
from bridge.core.terms import in_order
from bridge.game.game import Game
from bridge.game.visibility import is_held_back
from bridge.host.players import GAME_MASTER, TABLE, Player, is_gm, typed_pools
from bridge.host.snapshot import Awaited, Company
from bridge.present.battle.presenter import BridgeView

from .roster import Roster
from .turns import wanted

Stations = set[tuple[str, str]]
# These end when every player that they wait for is done.
TOGETHER = ("movement", "action", "interlude")
_THE_GM = Awaited("the GM", (), False)


def phase_of(game: Game) -> object:
    """It stays the same while players choose side by side."""
    scene = game.scene
    if not isinstance(scene, Battle):
        return game.head
    up = "" if scene.phase == "initiative" else scene.up
    return game.identity(str(scene.turn)), scene.phase, up, scene.outcome is None


@define
class Interim:
    """What players have said that is no step of the game yet. None of it is saved."""

    # In this phase: the stations that are done, and the ships whose helms have offered Courage.
    done: Stations = field(factory=set)
    backed: set[str] = field(factory=set)
    # The real dice of this roll so far.
    thrown: dict[str, Throw] = field(factory=dict)
    phases: int = 0
    _at: tuple[object, object] = None, None

    def follow(self, game: Game, *, onward: bool) -> None:
        phase, step = phase_of(game), game.steps[game.head]
        if not onward or phase != self._at[0]:
            self.done, self.backed, self.phases = set(), set(), self.phases + 1
        if step is not self._at[1]:
            self.thrown = {}
        self._at = phase, step


@define
class RollCall:
    game: Game
    roster: Roster
    interim: Interim
    # The numbers of the guests who are connected.
    here: set[int]

    @property
    def keyboard(self) -> Player:
        game = self.game
        every = (
            (ship, station) for ship, seat in game.seating.seats.items() for station in seat.posts
        )
        kept = frozenset(each for each in every if self.roster.is_kept(game, *each))
        return Player((GAME_MASTER if game.scene.desk else TABLE).role, kept=kept)

    @property
    def idle(self) -> str:
        """Why the game stands still. Left alone, the officers would fight it to its end."""
        game = self.game
        if not self.roster.begun:
            return "Waiting for the host to begin."
        seats = [seat for seat in game.seating.seats.values() if seat.control == "human"]
        empty = seats and not any(seat.played for seat in seats) and not game.scene.desk
        return "Waiting for a player to take a station." if empty and not game.over else ""

    def stations(self, player: Player) -> Stations:
        return {(ship, at) for ship in self.game.seating.seats for at in player.stations_on(ship)}

    def _throwers(self, pool: Pool) -> Stations:
        seat = self.game.seating.of(pool.owner)
        anyone = pool.officer not in seat.posts and not self.game.scene.desk
        return {(pool.owner, at) for at in seat.played if anyone or at == pool.officer}

    def unthrown(self) -> list[Pool]:
        """Away from the desk, the program rolls for an officer who has no player."""
        pools = (pool for pool in typed_pools(self.game) if pool.key not in self.interim.thrown)
        return [pool for pool in pools if self.game.scene.desk or self._throwers(pool)]

    def _unclaimed(self) -> list[Pool]:
        return [pool for pool in self.unthrown() if not self.roster.at(pool.owner, pool.officer)]

    def dice_of(self, player: Player) -> list[Pool]:
        """The GM types all but the guests' dice, and then any that a guest calls out."""
        if self.idle:
            return []
        if is_gm(self.game, player):
            return self._unclaimed() or self.unthrown()
        return [pool for pool in self.unthrown() if self._throwers(pool) & self.stations(player)]

    @property
    def is_for_the_gm(self) -> bool:
        game = self.game
        own = getattr(game.waiting, "kind", "") in ("muster", "intruders", "interlude")
        return game.scene.desk and (own or is_held_back(game.scene) or bool(self._unclaimed()))

    def awaited(self, action: BridgeView | None) -> Stations:
        """The stations that have yet to answer, or to throw. An Action takes its view."""
        game, found = self.game, Stations()
        for pool in self.unthrown():
            found |= self._throwers(pool)
        for decision in [] if self.is_for_the_gm else game.decisions():
            stations = wanted(decision, game.seating.of(decision.actor), action)
            found |= {(decision.actor, station) for station in stations}
        if (kind := getattr(game.waiting, "kind", "")) == "interlude":
            away = (guest.player for guest in self.roster.guests if guest.number not in self.here)
            found = found.difference(*map(self.stations, away)) or found
        found -= self.interim.done if kind in TOGETHER else set()
        return set() if self.idle else found

    def names(self, stations: Stations) -> Iterator[Awaited]:
        def among(player: Player) -> tuple[str, ...]:
            return in_order(station for _, station in self.stations(player) & stations)

        for guest in self.roster.guests:
            if own := among(guest.player):
                yield Awaited(guest.name, own, guest.number not in self.here)
        if own := among(self.keyboard):
            yield _THE_GM if self.game.scene.desk else Awaited("the host", own, False)

    def company(self, awaited: Stations, *, paused: bool) -> Company:
        """As an onlooker has it."""
        names = [*self.names(awaited)]
        if not self.idle and (self.is_for_the_gm or (paused and not names)):
            names.append(_THE_GM)
        return Company(
            begun=self.roster.begun,
            decks=tuple(self.roster.decks(self.game, self.here)),
            awaited=tuple(dict.fromkeys(names)),
            yours=False,
            phase=self.interim.phases,
            idle=self.idle,
        )

    def is_theirs(self, player: Player, awaited: Stations, company: Company) -> bool:
        if is_gm(self.game, player):
            return _THE_GM in company.awaited
        return bool(awaited & self.stations(player))
