"""The views of a game that are slow to make, kept for as long as they hold."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from bridge.game.game import Game
from bridge.game.visibility import Viewer
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.log import Log
from bridge.present.offers import DecisionView
from bridge.present.presenter import BeatView, SceneView

from . import views
from .desk.suggested_phase import SuggestedPhase, suggested_phase
from .playback import BeatPictures
from .players import Player, viewer_of
from .snapshot import PublicDecision

T = TypeVar("T")


class ViewCache:
    """A game's logs, scene views and decision views. Players who see the same share them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._logs: dict[Viewer, Log] = {}
        # The views that have been made, and the step and the seating that they are of.
        self._views: dict[object, Any] = {}
        self._made_for: object = None
        self._pictures: dict[Viewer, BeatPictures] = {}

    def _cached(self, key: object, make: Callable[[], T]) -> T:
        """Return the view under this key, making it anew if the game has changed."""
        game = self.game
        if self._made_for != (now := (game.steps[game.head], game.seating)):
            self._made_for, self._views = now, {}
        if key not in self._views:
            self._views[key] = make()
        view: T = self._views[key]
        return view

    def log(self, viewer: Viewer) -> Log:
        """The whole game, as it is told to this viewer."""
        return self._logs.setdefault(viewer, Log(viewer)).catch_up(self.game)

    def log_at(self, player: Player, decision: DecisionView | None) -> Log:
        """A player's log. At a cloaked ship's decision on a shared screen, it is that crew's."""
        viewer = viewer_of(self.game, player)
        if isinstance(decision, ShipDecisionView) and decision.private_view:
            viewer = evolve(viewer, side=decision.private_view.ships[decision.actor].side)
        return self.log(viewer)

    def scene(self, viewer: Viewer) -> SceneView:
        """The scene as it stands, as this viewer may see it."""
        game = self.game
        return self._cached(viewer, lambda: views.scene_view(game, game.steps[game.head], viewer))

    def beats(self, viewer: Viewer) -> tuple[BeatView, ...]:
        """The latest beats with their pictures, as this viewer may see them."""
        pictures = self._pictures.setdefault(viewer, BeatPictures())
        return self._cached(
            ("beats", viewer),
            lambda: pictures.latest(self.game, self.log(viewer), self.scene(viewer)),
        )

    def public_decision(self) -> PublicDecision | None:
        """The decision outside battle that onlookers are shown."""
        return self._cached("public", lambda: views.public_decision(self.game))

    def suggested_phase(self) -> SuggestedPhase | None:
        """The orders that are suggested for the waiting phase, if the GM runs its ship."""
        return self._cached("phase", lambda: suggested_phase(self.game))

    def whole_decision(self, player: Player) -> DecisionView | None:
        """The player's open decision, with the offers and the instruments of every station."""

        def make() -> DecisionView | None:
            view = views.decision_view(self.game, player)
            if not isinstance(view, ShipDecisionView):
                return view
            log = self.log_at(player, view)
            return evolve(
                view,
                own_log=tuple(log.lines) if view.private_view else (),
                instruments=views.instruments(self.game, player, log),
            )

        decision = views.open_decision(self.game, player)
        return self._cached((viewer_of(self.game, player), decision and decision.actor), make)

    def own_decision(self, player: Player) -> DecisionView | None:
        """The player's open decision, with only what belongs to their own stations."""
        view = self.whole_decision(player)
        if isinstance(view, ShipDecisionView):
            return views.for_own_stations(self.game, player, view)
        return view
