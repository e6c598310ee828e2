"""Whom a shared game is waiting for."""

from collections.abc import Iterator
from functools import cached_property, partial

from attrs import frozen

from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core.dice import Pool
from bridge.core.prompts import Decision
from bridge.core.terms import in_bridge_order
from bridge.game.game import Game
from bridge.game.visibility import is_ending_hidden
from bridge.host import views
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, TABLE, Player, is_gm
from bridge.host.snapshot import (
    OFF_THE_BRIDGE,
    AwaitedPlayer,
    JoinableShip,
    LobbyStatus,
    StationStatus,
)
from bridge.host.state.position import Position, Stations
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.narration.line import count
from bridge.present.offers import AnyOrder

from .player_share import PlayerShare, stations_wanted
from .roster import Roster

# The kinds of decision that end when every player that they wait for is done.
ENDS_WHEN_ALL_ARE_DONE = ("movement", "action", "interlude")
_FOR_THE_GM = ("muster", "firing", "scene", "intruders", "interlude")
_THE_GM = AwaitedPlayer("the GM", (), False)
_CHOOSING = "The host is choosing the next game."


@frozen
class Presence:
    """What a room knows of its people that is no part of the game. Guests are their numbers."""

    # The guests whose devices are there, and those who have a Speech open.
    connected: frozenset[int] = frozenset()
    writing: frozenset[int] = frozenset()


def stations_of(game: Game, player: Player) -> Stations:
    """Every station that this player has, on any ship."""
    return Stations((ship, at) for ship in game.seating.seats for at in player.stations_on(ship))


def throwers_of(game: Game, pool: Pool) -> Stations:
    """The stations whose players may type a pool's dice. Any may type a ship's own."""
    seat = game.seating.of(pool.owner)
    anyone = pool.officer not in seat.posts and not game.scene.desk
    return Stations((pool.owner, at) for at in seat.played if anyone or at == pool.officer)


def dice_awaited(position: Position) -> list[Pool]:
    """The missing pools that somebody can type: all at the desk, or else the played officers'."""
    game = position.game
    return [pool for pool in position.dice_missing() if game.scene.desk or throwers_of(game, pool)]


def dice_of_no_guest(position: Position, roster: Roster) -> list[Pool]:
    """The missing pools whose officers no guest plays."""
    return [pool for pool in dice_awaited(position) if not roster.at(pool.owner, pool.officer)]


def why_idle(game: Game, roster: Roster) -> str:
    """Why the game stands still, or "". Left alone, the officers would fight it to its end."""
    if not roster.begun:
        return "Waiting for the host to begin."
    if game.calls:
        return "Waiting for a roll that the GM has called for."
    seats = [seat for seat in game.seating.seats.values() if seat.control == "human"]
    is_empty = seats and not any(seat.played for seat in seats) and not game.scene.desk
    return "Waiting for a player to take a station." if is_empty and not game.over else ""


class WaitingList:
    """The stations and players that a shared game waits for, at one position."""

    def __init__(self, host: Host, roster: Roster, presence: Presence) -> None:
        self._host, self.roster, self._game = host, roster, host.game
        self.position, self.presence, self.connected = host.position, presence, presence.connected
        self.why_idle = why_idle(host.game, roster)

    @cached_property
    def keyboard(self) -> Player:
        """The player at the host's own keyboard, with the stations that are played there."""
        game, seats = self._game, self._game.seating.seats
        every = ((ship, station) for ship, seat in seats.items() for station in seat.posts)
        kept = Stations(each for each in every if self.roster.is_kept(game, *each))
        return Player((GAME_MASTER if game.scene.desk else TABLE).role, keyboard_stations=kept)

    @property
    def _kind(self) -> str:
        """The kind of decision that is waiting, or ""."""
        prompt = self._game.waiting
        return prompt.kind if isinstance(prompt, Decision) else ""

    @property
    def is_for_the_gm(self) -> bool:
        """Whether nothing can happen until the GM has answered or typed some dice."""
        scene = self._game.scene
        return scene.desk and (
            self._kind in _FOR_THE_GM
            or is_ending_hidden(scene)
            or bool(dice_of_no_guest(self.position, self.roster))
        )

    def _action_view(self) -> ShipDecisionView | None:
        """The whole view of the waiting Action, which says which stations have anything left to
        do.
        """
        decision = self._game.waiting
        if not isinstance(decision, BattleDecision) or decision.kind != "action":
            return None
        everyone = Player("crew", decision.actor, self._game.seating.of(decision.actor).posts)
        view = self._host.view_cache.whole_decision(everyone)
        return view if isinstance(view, ShipDecisionView) else None

    @cached_property
    def stations(self) -> Stations:
        """The stations that have yet to answer, or to type their dice."""
        game, found = self._game, Stations()
        if self.why_idle or self._host.programs_turn():
            return found
        for pool in dice_awaited(self.position):
            found |= throwers_of(game, pool)
        for decision in [] if self.is_for_the_gm else game.decisions():
            wanted = stations_wanted(decision, game.seating.of(decision.actor), self._action_view())
            found |= {(decision.actor, station) for station in wanted}
        if self._kind == "interlude":
            # Nobody is kept waiting between scenes for a player who has left.
            away = (each for each in self.roster.guests if each.number not in self.connected)
            found = found.difference(*(stations_of(game, each.player) for each in away)) or found
        return found - self.position.pending.done if self._kind in ENDS_WHEN_ALL_ARE_DONE else found

    @property
    def _called(self) -> Stations:
        """The stations from which the GM has called for a roll."""
        return Stations(each.chair for each in self._game.calls if not each.is_proposal)

    def _players_at(self, stations: Stations) -> Iterator[AwaitedPlayer]:
        """The players who have any of these stations, each with theirs."""

        def theirs(player: Player) -> tuple[str, ...]:
            return in_bridge_order(
                station for _, station in stations_of(self._game, player) & stations
            )

        for guest in self.roster.guests:
            if own := theirs(guest.player):
                yield AwaitedPlayer(guest.name, own, guest.number not in self.connected)
        if own := theirs(self.keyboard):
            yield _THE_GM if self._game.scene.desk else AwaitedPlayer("the host", own, False)

    @cached_property
    def _players(self) -> tuple[AwaitedPlayer, ...]:
        """Everybody who is awaited, the GM included."""
        if calls := self._game.calls:
            rollers = [*self._players_at(self._called)]
            has_no_guest = any(
                each.is_proposal or not self.roster.at(*each.chair) for each in calls
            )
            return tuple(dict.fromkeys([*rollers, *[_THE_GM] * has_no_guest]))
        players = [*self._players_at(self.stations)]
        if not self.why_idle and (self.is_for_the_gm or (self.position.paused and not players)):
            players.append(_THE_GM)
        return tuple(dict.fromkeys(players))

    def includes(self, player: Player) -> bool:
        """Whether the game is waiting for this player."""
        if is_gm(self._game, player):
            return _THE_GM in self._players
        return bool((self.stations | self._called) & stations_of(self._game, player))

    def _is_off_the_bridge(self, ship: str, station: str) -> bool:
        """Whether a station's officer has left it in the present battle."""
        battle = self._game.scene
        officer = battle.ships[ship].officers[station] if isinstance(battle, Battle) else None
        return bool(officer and officer.health and officer.away)

    def _doing(self, ship: str, status: StationStatus, *, has_rivals: bool) -> str:
        """What the player at a station is at. Rival crews are not told each other's shots."""
        view, is_played = self._action_view(), status.state not in ("officer", "lent")
        if (ship, status.station) in self._called:
            return "throwing dice"
        if (ship, status.station) not in self.stations:
            if not has_rivals and self._is_off_the_bridge(ship, status.station):
                return OFF_THE_BRIDGE
            is_acting = view is not None and view.actor == ship and not self.why_idle
            return "done" if is_played and is_acting else ""
        if dice_awaited(self.position):
            return "throwing dice"
        if status.guest in self.presence.writing:
            return "writing a Speech"
        offers = (each for each in view.offers if not each.why_not) if view else ()
        may_fire = any(
            each.weapon is not None and each.station == status.station for each in offers
        )
        if view and view.budget and may_fire and not has_rivals:
            return f"{count(view.budget.ship_actions, 'shot')} left"
        return "choosing"

    @cached_property
    def _joinable_ships(self) -> tuple[JoinableShip, ...]:
        """The ships that guests can join, with who has each station and what they are at."""
        ships = [*self.roster.ships(self._game, self.connected)]
        has_rivals = len({each.side for each in ships}) > 1

        def with_doings(each: JoinableShip) -> JoinableShip:
            doing = partial(self._doing, each.ship, has_rivals=has_rivals)
            return each._replace(stations=tuple(s._replace(doing=doing(s)) for s in each.stations))

        return tuple(map(with_doings, ships))

    def lobby_status(self, player: Player) -> LobbyStatus:
        """Who is in the game and whom it waits for, as this player is shown it."""
        is_between_games = self._game.over and not (self._game.scene.desk or player.runs_the_game)
        return LobbyStatus(
            begun=self.roster.begun,
            ships=self._joinable_ships,
            awaited=self._players,
            yours=self.includes(player),
            phase=self.position.pending.phase_number,
            idle=self.why_idle or (_CHOOSING if is_between_games else ""),
        )

    def share_of(self, player: Player, order: AnyOrder | None = None) -> PlayerShare | None:
        """A player's part in their decision, or None if it is not a ship's crew's decision."""
        game = self._game
        decision = views.decision_as_seen(game, player, order)
        if not isinstance(decision, BattleDecision) or decision.kind == "intruders":
            return None
        own, ship = stations_of(game, player), decision.actor
        awaited = Stations(each for each in self.stations if each[0] == ship)
        return PlayerShare(
            decision,
            game.seating.of(ship),
            player.stations_on(ship),
            is_gm=is_gm(game, player),
            awaited=bool(awaited & own),
            others=tuple(each.name for each in self._players_at(awaited - own)),
            courage_offered=ship in self.position.pending.courage_offered,
        )
