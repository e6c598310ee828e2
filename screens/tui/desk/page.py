"""The screens of the battle and of the other scenes, with the GM's powers."""

from textual.binding import Binding

from bridge.battle.rules.engine import BattleDecision
from bridge.game.game import Game
from bridge.present.narration.line import Span
from bridge.present.narration.outcome import status_line

from ..battle.page import BattlePage
from ..kit import keys
from ..kit.keymap import key_row
from ..kit.listing import Item
from ..kit.rows import Row, Text, box, paragraphs
from ..scenes.page import StagePage
from ..setup.encounter import Rating
from .powers import Powers


class DeskPage(Powers, BattlePage):
    BINDINGS = keys.BATTLE_DESK

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rating = Rating(self)

    def palette_extras(self) -> list[Item]:
        return [Item("Rate the encounter", self.action_rate, "the players' chance")]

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

    def own_bindings(self) -> list[Binding]:
        if self.game.state.phase == "muster" and not self.game.state.outcome:
            return keys.MUSTER
        own = super().own_bindings()
        return [keys.STEP_AI, *own] if self._ai_waits else own

    def idle_panel(self, cells: int, height: int) -> list[Row]:
        texts: list[Text] = [Span(status_line(self.shown), "title")]
        if self.game.state.outcome:
            edit = key_row(keys.PALETTE, "Export, start the next fight, or edit on")
            texts += ["", *map(key_row, self.own_bindings()), edit, key_row(keys.UNDO)]
        elif self.game.state.phase == "muster":
            begin, add = keys.MUSTER
            texts += [
                Span(self.rating.of(self._rated, lambda: self.game), "good"),
                Span("For a players' display, run: eightbells watch", "dim"),
                "",
                key_row(add),
                key_row(keys.PALETTE, "Edit anything: who runs a ship, typed dice…"),
                key_row(begin, "Begin the fight"),
            ]
        return box(paragraphs(texts, cells - 4), cells, height, "GM's desk")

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
    BINDINGS = keys.SCENE_DESK
