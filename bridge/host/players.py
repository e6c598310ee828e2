"""Who is playing: what each may see, and what each may answer."""

from typing import Literal

from attrs import frozen

from bridge.battle.orders import Order
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Roll
from bridge.core.records import EVERYONE
from bridge.game.game import Game
from bridge.game.kinds import rules_of
from bridge.game.visibility import THE_GM, Viewer, onlooker
from bridge.scenes.stage import StageDecision

Role = Literal["gm", "table", "crew", "onlooker"]
NOT_YOURS = "that is not yours to decide"


@frozen
class Player:
    """The GM, the whole table at one keyboard, one of a crew, or an onlooker."""

    role: Role
    # For one of a crew: the ship's id, and the stations that are theirs.
    ship: str = ""
    stations: tuple[str, ...] = ()

    @property
    def runs_the_game(self) -> bool:
        """They may change the seats, and look back through the whole game."""
        return self.role in ("gm", "table")


GAME_MASTER, TABLE, ONLOOKER = Player("gm"), Player("table"), Player("onlooker")


def is_gm(game: Game, player: Player) -> bool:
    return player.role == "gm" and game.scene.desk


def viewer_of(game: Game, player: Player) -> Viewer:
    if is_gm(game, player):
        return THE_GM
    veiled = game.scene.desk
    if player.role == "crew":
        side = rules_of(game.scene).seats(game.scene).get(player.ship, EVERYONE)
        return Viewer(side, veiled)
    if player.role != "table":
        return onlooker(game.human_sides, veiled=veiled)
    # Crews that share a keyboard see only what all of them may.
    sides = game.human_sides
    return Viewer(sides[0] if len(sides) == 1 else EVERYONE, veiled)


def holds(game: Game, player: Player, seat: str, station: str = "") -> bool:
    """Whether they answer for a seat, or for one of its stations. An unplayed one is anybody's."""
    if is_gm(game, player):
        return True
    held = game.seating.of(seat)
    if held.control != "human" or player.role not in ("table", "crew"):
        return False
    own = station in ("", *player.stations, *held.delegated)
    return player.role == "table" or (player.ship == seat and own)


def may_decide(game: Game, player: Player, decision: Decision, order: object = None) -> bool:
    """Whether they have a part in a decision, or may give it this order."""
    if decision.kind in ("intruders", "muster"):
        return is_gm(game, player)
    station = order.officer if isinstance(order, Order) else ""
    if isinstance(decision, StageDecision) and not decision.shared:
        station = decision.officer
    return holds(game, player, decision.actor, station)


def decision_of(game: Game, player: Player, order: object = None) -> Decision:
    """The decision at which they may give this order, or else their first. Raises Refused."""
    waiting = game.decisions()
    named = [decision for decision in waiting if decision.actor == getattr(order, "ship", None)]
    for decision in named or waiting:
        if may_decide(game, player, decision, order):
            return decision
    raise Refused(NOT_YOURS if waiting else "no order is wanted just now")


def roll_of(game: Game, player: Player) -> Roll | None:
    """The roll that waits for real dice, if they are theirs to type."""
    roll = game.waiting
    if not isinstance(roll, Roll):
        return None
    typed = [pool for pool in roll.pools if game.is_typed(pool)]
    return roll if typed and all(holds(game, player, pool.owner) for pool in typed) else None


def check_gm(game: Game, player: Player) -> None:
    if not is_gm(game, player):
        raise Refused("that is for the GM")
