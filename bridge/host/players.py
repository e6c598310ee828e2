"""Who is playing: what each may see, and what each may answer."""

from typing import Literal

from attrs import evolve, frozen

from bridge.battle.edits import Voice
from bridge.battle.orders import Decide, DecideByRoll, Order, Recharge
from bridge.content.scene_kinds import rules_of
from bridge.core.errors import Refused
from bridge.core.prompts import Decision
from bridge.core.records import EVERYONE
from bridge.core.terms import STATIONS, in_bridge_order
from bridge.game.game import Game
from bridge.game.visibility import THE_GM, Viewer, onlooker
from bridge.present.offers import AnyOrder
from bridge.scenes.stage import StageDecision

Role = Literal["gm", "table", "crew", "onlooker"]
NOT_YOURS = "that is not yours to decide"


@frozen
class Player:
    """A person's standing in a game: the GM, the table at one keyboard, a crew member or an
    onlooker.
    """

    role: Role
    # For one of a crew: the ship's id, and the stations that are theirs.
    ship: str = ""
    stations: tuple[str, ...] = ()
    # For the keyboard of a shared game: the ships and stations that no guest or officer has.
    keyboard_stations: frozenset[tuple[str, str]] | None = None

    @property
    def shares_a_ship(self) -> bool:
        """Whether other people may have stations on this player's ship."""
        return self.role == "crew" or self.keyboard_stations is not None

    def stations_on(self, ship: str) -> tuple[str, ...]:
        """The stations that this player has on a ship."""
        if self.keyboard_stations is not None:
            return in_bridge_order(station for at, station in self.keyboard_stations if at == ship)
        if self.role == "crew":
            return self.stations if ship == self.ship else ()
        return STATIONS if self.runs_the_game else ()

    @property
    def runs_the_game(self) -> bool:
        """Whether this is the GM or the host's keyboard, who may change seats and see the
        replay.
        """
        return self.role in ("gm", "table")


GAME_MASTER, TABLE, ONLOOKER = Player("gm"), Player("table"), Player("onlooker")


def is_gm(game: Game, player: Player) -> bool:
    """Whether this player is the GM of a game that is run from the desk."""
    return player.role == "gm" and game.scene.desk


def viewer_of(game: Game, player: Player) -> Viewer:
    """The viewer that decides how much of the game this player is shown."""
    if is_gm(game, player):
        return THE_GM
    limited = game.scene.desk
    if player.role == "crew":
        side = rules_of(game.scene).seats(game.scene).get(player.ship, EVERYONE)
        return Viewer(side, limited)
    if player.role != "table":
        return onlooker(game.human_sides, limited=limited)
    # Crews that share a keyboard see only what all of them may.
    sides = game.human_sides
    return Viewer(sides[0] if len(sides) == 1 else EVERYONE, limited)


def listener_of(game: Game, player: Player) -> Viewer:
    """A player's viewer, who also hears what the GM has said to their own officers alone.

    Words that were meant for a named player are not passed on to whoever takes their seat.
    """
    if player.role != "crew" or not game.scene.desk:
        return viewer_of(game, player)
    names, answers = game.seating.of(player.ship).players, (step.answer for step in game.played)
    addressed = (each.listener for each in answers if isinstance(each, Voice) and each.listener)
    own = (each for each in addressed if each.officer in player.stations_on(each.ship))
    ears = frozenset(each for each in own if each.player in ("", names.get(each.officer)))
    return evolve(viewer_of(game, player), ears=ears)


def answers_for(game: Game, player: Player, seat: str, station: str = "") -> bool:
    """Whether this player may answer for a seat, or for one station of it."""
    if is_gm(game, player):
        return True
    if game.seating.of(seat).control != "human" or player.role == "gm":
        return False
    own, posts = player.stations_on(seat), game.seating.of(seat).posts
    return bool(own) and (station in own or station not in posts or player == TABLE)


def may_decide(
    game: Game, player: Player, decision: Decision, order: AnyOrder | None = None
) -> bool:
    """Whether this player has a part in a decision, or may give it this order."""
    if decision.kind in ("intruders", "muster", "firing", "scene"):
        return is_gm(game, player)
    station = order.officer if isinstance(order, Order) else ""
    if isinstance(decision, StageDecision) and not decision.shared:
        station = decision.officer
    # An officer without a player leaves their Speech's dice and their options to the players.
    is_left = isinstance(order, Recharge | Decide | DecideByRoll)
    if is_left and station in game.seating.of(decision.actor).delegated:
        station = ""
    return answers_for(game, player, decision.actor, station)


def decision_of(game: Game, player: Player, order: AnyOrder | None = None) -> Decision:
    """The decision at which this player may give this order, or else their first.

    Raises Refused if they have none.
    """
    waiting = game.decisions()
    named = [decision for decision in waiting if decision.actor == getattr(order, "ship", None)]
    for decision in named or waiting:
        if may_decide(game, player, decision, order):
            return decision
    raise Refused(NOT_YOURS if waiting else "no order is wanted just now")


def check_gm(game: Game, player: Player) -> None:
    """Raise Refused unless this player is the GM."""
    if not is_gm(game, player):
        raise Refused("that is for the GM")


def has_commands(game: Game, player: Player) -> bool:
    """Whether this player has any commands.

    The GM has. So has the keyboard at the end of a tour, to write out its log and its ship.
    """
    return is_gm(game, player) or (game.tour is not None and game.over and player.runs_the_game)
