"""The recap and the epilogue of a snapshot, which are made by looking back through the log."""

from collections.abc import Collection, Iterator

from bridge.battle.events import BattleBegan
from bridge.battle.orders import Order
from bridge.battle.state import Battle
from bridge.core.records import Event
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.game.visibility import is_ending_hidden, scene_for
from bridge.present.battle.recap import Recap, recap
from bridge.present.log import Log
from bridge.present.offers import DecisionView

from . import epilogue
from .epilogue import Epilogue
from .players import Player

# With nobody giving orders, a recap would otherwise grow with the whole battle.
_MOST_STEPS = 400


def _begins_a_battle(step: Step) -> bool:
    return any(isinstance(event, BattleBegan) for event in step.events)


def _is_own_order(step: Step, player: Player, side: str) -> bool:
    """Whether a step is an order that this player gave, or at one keyboard that their side gave."""
    order = step.answer
    if step.by != PERSON or not isinstance(order, Order):
        return False
    if player.role != "gm" and player.shares_a_ship:
        return order.officer in player.stations_on(order.ship)
    return player.role == "gm" or step.side == side


def recap_for(game: Game, player: Player, log: Log, decision: DecisionView | None) -> Recap | None:
    """What has happened in the battle since this player's last order, or None outside one.

    Crews at one keyboard each have their own, from the last order of their side.
    """
    battle = game.scene
    actor = player.ship or (decision.actor if decision else "")
    if not isinstance(battle, Battle) or actor not in battle.ships:
        return None
    side, first = battle.ships[actor].side, game.head
    oldest = max(0, first - _MOST_STEPS)
    while first > oldest and not _is_own_order(step := game.steps[first], player, side):
        if _begins_a_battle(step):
            break
        first -= 1
    first += _begins_a_battle(game.steps[first])
    own = {actor}
    if player.role == "table":
        ships = (ship for ship in battle.ships.values() if ship.side == side)
        own |= {ship.id for ship in ships if game.seating.of(ship.id).control == "human"}
    told = (each for step in log.told[first:] for each in step)
    return recap(scene_for(battle, game.seating, log.viewer), log.narrator, told, side, own)


def _events_from(log: Log, first: int) -> Iterator[Event]:
    """The events of a log from step `first` on."""
    return (told.event for step in log.told[first:] for told in step)


def epilogue_for(game: Game, log: Log, ships: Collection[str] = ()) -> Epilogue | None:
    """The story of how a battle or an episode ended, or None until it has.

    It is told for the reader's own `ships` if they are given, or else for their side.
    """
    scene = game.scene
    if not isinstance(scene, Battle):
        # A tour's last scene has its own story.
        told = game.over and not game.tour
        return epilogue.of_episode(game, list(_events_from(log, 0))) if told else None
    if scene.outcome is None or is_ending_hidden(scene):
        return None
    first = next(
        at for at in range(game.head, -1, -1) if not at or _begins_a_battle(game.steps[at])
    )
    own = ships or [ship.id for ship in scene.present() if ship.side == log.viewer.side]
    return epilogue.of_battle(game, scene, list(_events_from(log, first)), own)
