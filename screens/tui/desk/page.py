"""The screens of the battle and of the other scenes, with the GM's powers."""

from bridge.battle.rules.engine import BattleDecision
from bridge.game.game import Game
from bridge.present.narration.line import Span
from bridge.present.narration.outcome import status_line

from ..battle.page import BattlePage
from ..kit.dialogs import Choice
from ..kit.page import Key, key_row
from ..kit.rows import Row, Text, box, paragraphs
from ..scenes.page import StagePage
from ..setup.encounter import Rating
from .powers import Powers


class DeskPage(Powers, BattlePage):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rating = Rating(self)

    def palette_extras(self) -> list[Choice]:
        return [Choice("Rate the encounter", self.action_rate, "the players' chance")]

    def banner(self) -> Span:
        rated = self.rating.so_far(self._rated)
        if rated and not self.game.save_problem and self.game.state.phase != "muster":
            return Span(rated.split(" (")[0].removeprefix("The "), "good")
        return super().banner()

    def decision(self, prompt: BattleDecision) -> BattleDecision:
        return prompt

    def ended(self) -> None:
        """The map stays up, since an edit can still reopen the battle."""

    @property
    def _ai_waits(self) -> bool:
        console = self.console
        seat = console and self.game.seating.of(console.ship.id)
        return bool(self.paused and seat and (seat.is_ai or seat.delegated))

    def own_keys(self) -> list[Key]:
        if self.game.state.phase == "muster" and not self.game.state.outcome and not self.entry:
            return [
                Key("enter", "command('Begin the fight')", "Begin"),
                Key("a", "command('Add a ship')", "Add a ship"),
            ]
        return [*[Key("space", "step_ai", "AI's order")] * self._ai_waits, *super().own_keys()]

    def idle_panel(self, cells: int, height: int) -> list[Row]:
        texts: list[Text] = [Span(status_line(self.shown), "title"), ""]
        if self.game.state.outcome:
            keys = [
                *self.own_keys(),
                Key("colon", "palette", "Export, start the next fight, or edit on"),
                Key("u", "undo", "Undo"),
            ]
        elif self.game.state.phase == "muster":
            keys = [
                Key("a", "command('Add a ship')", "Add a ship"),
                Key("colon", "palette", "Edit anything: who runs a ship, typed dice…"),
                Key("enter", "command('Begin the fight')", "Begin the fight"),
            ]
            texts[1:] = [Span("For a players' display, run: eightbells watch", "dim"), ""]
            texts.insert(1, Span(self.rating.of(self._rated, lambda: self.game), "good"))
        else:
            keys = []
        return box(paragraphs([*texts, *map(key_row, keys)], cells - 4), cells, height, "GM's desk")

    @property
    def _rated(self) -> object:
        return self.game.steps[self.game.head], self.game.seating

    def action_rate(self) -> None:
        if not self.game.over:
            self.rating.of(self._rated, lambda: self.game)
        self.tell("the rating will show at the top right, until the next order or edit")

    def action_inspect(self, ship: str = "") -> None:
        self.action_palette(ship) if ship else super().action_inspect()


class StageDesk(Powers, StagePage):
    pass
