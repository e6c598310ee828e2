"""Finding the beats that a player's recap covers: those since their own last order."""

from collections.abc import Sequence
from itertools import chain

from bridge.battle.orders import Order
from bridge.content.scene_kinds import rules_of
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.game.visibility import scene_for
from bridge.present.battle.recap import Recap
from bridge.present.beat import Beat
from bridge.present.log import Log
from bridge.present.offers import DecisionView
from bridge.present.presenter import presenter_for
from bridge.present.scenes.battle import begins_a_battle

from .players import Player

# With nobody giving orders, a recap would otherwise grow with the whole battle.
_MOST_STEPS = 400


def _is_own_order(step: Step, player: Player, side: str) -> bool:
    """Whether a step is an order that this player gave, or at one keyboard that their side gave."""
    order = step.answer
    if step.by != PERSON or not isinstance(order, Order):
        return False
    if player.role != "gm" and player.shares_a_ship:
        return order.officer in player.stations_on(order.ship)
    return player.role == "gm" or step.side == side


def _first_step(game: Game, player: Player, side: str) -> int:
    """The step of this player's last order, or else of the battle's opening."""
    first, oldest = game.head, max(0, game.head - _MOST_STEPS)
    while first > oldest and not _is_own_order(step := game.steps[first], player, side):
        if begins_a_battle(step):
            break
        first -= 1
    return first


def _in_this_battle(beats: Sequence[Beat]) -> Sequence[Beat]:
    """These beats from the battle's first turn on, since the placing of its ships is no news."""
    starts = [at for at, beat in enumerate(beats) if (beat.kind, beat.turn) == ("turn", 1)]
    return beats[starts[-1] :] if starts else [beat for beat in beats if beat.turn]


def recap_for(game: Game, player: Player, log: Log, decision: DecisionView | None) -> Recap | None:
    """Return what has happened since this player's last order, or None if the scene has no recap.

    Crews at one keyboard each have their own, from the last order of their side.
    """
    scene, sides = game.scene, rules_of(game.scene).seats(game.scene)
    actor = player.ship or (decision.actor if decision else "")
    if (side := sides.get(actor)) is None:
        return None
    own = {actor}
    if player.role == "table":
        friends = (key for key in sides if sides[key] == side)
        own |= {key for key in friends if game.seating.of(key).control == "human"}
    seen = scene_for(scene, game.seating, log.viewer)
    first = _first_step(game, player, side)
    beats = _in_this_battle(log.beats_since(first))
    events = chain.from_iterable(log.events_by_step[first:])
    presenter = presenter_for(scene.KIND)
    found: Recap | None = presenter.recap(seen, log.narrator, beats, events, side, own)
    return found
