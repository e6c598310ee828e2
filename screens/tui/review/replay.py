"""Stepping through a game as it was stored."""

from bisect import bisect_left
from functools import partial

from textual.worker import Worker

from bridge.host.host import Host
from bridge.host.review import Review
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span, percent
from bridge.present.scenes.stage import StageView

from ..boards.battle_layout import onlookers_rows
from ..boards.scene_layout import details, scene_rows
from ..kit import keys
from ..kit.dialogs import WholeLog
from ..kit.gauges import boxes
from ..kit.page import Page
from ..kit.rows import Row, row, spread
from .debrief import Debrief


class Replay(Page):
    """The page that steps forward and back through a game's history."""

    BINDINGS = keys.REPLAY

    def __init__(self, review: Review, step: int = 0) -> None:
        super().__init__()
        self.review, self.stops = review, review.stops
        # The last step of the battle whose win chance is being checked, and the worker for that.
        self._checked: int | None = None
        self._checking: Worker[None] | None = None
        self._is_unchecked = False
        self.go_to(step)

    def on_mount(self) -> None:
        """Start checking the win chance of the battle on show."""
        self._check_the_chance()

    def _check_the_chance(self) -> None:
        """Have trial fights firm up the win chance in the background, once for each battle."""
        end = self.review.end_of_scene(self.step)
        if end == self._checked or isinstance(self.shown.scene, StageView):
            return
        if self._checking:
            self._checking.cancel()
        battle = self.review.of_battle(self.step)
        work = partial(battle.adjustments, self.review.side)
        self._checked, self._is_unchecked = end, battle.needs_checking(self.review.side)
        self._checking = self.in_background(work, lambda found: self._firm_up(found.is_last))

    def _firm_up(self, is_last: bool) -> None:
        """Show the win chance as the latest trial fights have left it."""
        self._is_unchecked = not is_last
        self._stop_at(self.at)

    def _stop_at(self, at: int) -> None:
        """Show the replay's pause with this index, or the nearest that there is."""
        self.at = max(0, min(len(self.stops) - 1, at))
        self.step = self.stops[self.at]
        self.shown = self.review.stop(self.step)
        if self.is_mounted:
            self._check_the_chance()

    def go_to(self, step: int) -> None:
        """Show the first pause at or after a step of the game."""
        self._stop_at(bisect_left(self.stops, step))

    def paint(self, cells: int, height: int) -> list[Row]:
        scene, log, picture, chance = self.shown
        place = Span(f"Replay {self.at + 1}/{len(self.stops)}", "title")
        if isinstance(scene, StageView):
            return scene_rows(self.review.title, scene, log, None, place, cells, height)

        def progress(wide: int) -> Row:
            gauge = boxes(round(20 * chance), 20, 20, "good" if chance >= 0.5 else "bad")
            whose = Span(f" {self.review.side}'s win chance ", "dim")
            note = Span(" (checking)" if self._is_unchecked else "", "dim")
            return spread(row(whose, gauge, f" {percent(chance)}", note), row(place, " "), wide)

        assert isinstance(scene, BattleView)
        return onlookers_rows(scene, log, picture, progress, "", cells, height)

    def action_log(self) -> None:
        """Open the log up to the step on show."""
        self.app.push_screen(WholeLog(self.shown.log))

    def action_step(self, by: int) -> None:
        """Go forward or back by so many pauses."""
        self._stop_at(self.at + by)

    def action_turn(self, by: int) -> None:
        """Go to the start of the next turn, or of the last."""
        self.go_to(self.review.turn_from(self.step, by))

    def action_inspect(self) -> None:
        """Open the details of a scene that is not a battle."""
        if isinstance(self.shown.scene, StageView):
            self.app.push_screen(details(self.shown.scene))

    def action_debrief(self) -> None:
        """Open the debrief of the battle on show."""
        self.app.push_screen(Debrief(self.review.of_battle(self.step), self.go_to))

    def action_retry(self) -> None:
        """Start a new game from the step on show."""
        self.shell.play(Host(self.review.try_again(self.step)))
