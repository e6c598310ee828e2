"""The hints at the game's present step, kept so that none is searched or checked twice."""

from bridge.core.prompts import Decision
from bridge.game.game import Game
from bridge.present.presenter import Hint

from . import views
from .players import Player, viewer_of


class HintCache:
    """The hints that have been found. Players who see the same share them, from any thread."""

    def __init__(self) -> None:
        # The step and the seating that they are of, and the hints by viewer and seat.
        self._found: tuple[object, dict[object, Hint]] = None, {}

    def hint(self, game: Game, player: Player, decision: Decision) -> Hint:
        """The hint at a player's decision, which is searched for only the first time."""
        made_for, hints = self._found
        if made_for != (now := (game.steps[game.head], game.seating)):
            self._found = now, (hints := {})
        if (key := (viewer_of(game, player), decision.actor)) not in hints:
            hints.setdefault(key, views.presenter_of(game).hint(game, decision))
        return hints[key]
