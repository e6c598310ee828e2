"""The index of the kinds of scene other than the battle."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.core.records import Answer
from bridge.core.seeded import Stream
from bridge.scenes import story
from bridge.scenes.away import ai as away_ai
from bridge.scenes.away import mission
from bridge.scenes.parley import ai as parley_ai
from bridge.scenes.parley import rules as parley
from bridge.scenes.quoits import rules as quoits
from bridge.scenes.stage import Stage


def _first_order(stage: Stage, stream: Stream) -> Answer:
    return next(order for order in stage.orders() if not stage.why_not(order))


class Kind(NamedTuple):
    # Takes the scene's detail and the party, and by name the fields that every Stage has.
    start: Callable[..., Stage]
    # The AI's order, which is also the one suggested to a player.
    choose: Callable[[Any, Stream], Answer] = _first_order
    # A Complication that lasts "for the next scene" waits for one with dice in it.
    has_dice: bool = True


KINDS = {
    "parley": Kind(parley.start, parley_ai.choose),
    "away": Kind(mission.start, away_ai.choose),
    "quoits": Kind(quoits.start, quoits.choose),
    "story": Kind(story.story, has_dice=False),
    "dock": Kind(story.dock, has_dice=False),
    "ending": Kind(story.ending, has_dice=False),
}
