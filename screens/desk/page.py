"""The battle screen with the GM's powers: the palette, pausing the AI, and undoing anything."""

from collections.abc import Generator
from functools import partial

from bridge import edits as d
from bridge.engine import BattleDecision
from bridge.facts import GM, Answer
from bridge.game import Game
from bridge.narration.line import Span
from bridge.narration.outcome import status_line
from bridge.prompts import Decision

from ..battle.page import BattlePage
from ..dialogs import Choice, Pick
from ..encounter import Rating
from ..page import Key, key_row
from ..widgets.rows import Row, Text, box, paragraphs
from . import commands
from .asking import ask_through
from .questions import Command, Outcome

_SHORTCUTS = {"a": "Add a ship", "n": "Write a note", "d": "Roll any pool"}


class DeskPage(BattlePage):
    viewer = GM

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # An AI that went on at once would wipe out what there is to redo.
        self.paused = game.head + 1 < len(game.steps)
        self.rating = Rating(self)

    def begin(self) -> None:
        self.proceed()

    def next_answer(self) -> Answer | None:
        held = self.paused and isinstance(self.game.prompt, Decision)
        return None if held else super().next_answer()

    def is_slow(self) -> bool:
        return not self.paused and super().is_slow()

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
        if self.game.state.phase == "muster" and not self.game.over and not self.entry:
            return [
                Key("enter", "command('Begin the fight')", "Begin"),
                Key("a", "command('Add a ship')", "Add a ship"),
            ]
        return [*[Key("space", "step_ai", "AI's order")] * self._ai_waits, *super().own_keys()]

    def keys(self) -> list[Key]:
        first, *rest = super().keys()
        pause = Key("p", "pause", "Resume AI" if self.paused else "Pause AI" * bool(self.picture))
        return [
            first,
            Key("colon ctrl+p g", "palette", "Edit"),
            pause,
            *rest,
            *(Key(key, f"command({label!r})") for key, label in _SHORTCUTS.items()),
        ]

    def banner(self) -> Span:
        trouble, rated = super().banner(), self.rating.so_far(self._rated)
        if rated and not trouble.text and self.game.state.phase != "muster":
            return Span(rated.split(" (")[0].removeprefix("The "), "good")
        return (
            trouble if trouble.text else Span(" AI PAUSED " * self.paused, "warn reverse", "pause")
        )

    def idle_panel(self, cells: int, height: int) -> list[Row]:
        texts: list[Text] = [Span(status_line(self.shown), "title"), ""]
        if self.game.over:
            keys = [
                Key("enter", "result", "The result"),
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

    def menu_entries(self) -> list[Choice]:
        return [self._pause_entry(), *super().menu_entries()]

    def _pause_entry(self) -> Choice:
        return Choice("Resume the AI" if self.paused else "Pause the AI", self.action_pause, "p")

    @property
    def _rated(self) -> object:
        return self.game.steps[self.game.head], self.game.seating

    def action_rate(self) -> None:
        if not self.game.over:
            self.rating.of(self._rated, lambda: self.game)
        self.tell("the rating will show at the top right, until the next order or edit")

    def action_pause(self) -> None:
        self.paused = not self.paused
        self.interrupt()
        self.proceed()

    def action_step_ai(self) -> None:
        if (answer := self.game.programs_answer()) is not None:
            self.take(answer)
        self.proceed()

    def rewound(self, news: str) -> None:
        waiting = isinstance(self.game.prompt, Decision) and self.game.programs_answer()
        self.paused |= bool(waiting) and self.game.head + 1 < len(self.game.steps)
        super().rewound(news)

    def action_inspect(self, ship: str = "") -> None:
        self.action_palette(ship) if ship else super().action_inspect()

    def action_palette(self, ship: str = "", at: int = 0) -> None:
        """With a ship, its commands alone, which come back after each so that several are quick."""
        self.interrupt()
        listed = [c for c in commands.commands(self.game) if ship in ("", c.ship)]
        keys = {label: key for key, label in _SHORTCUTS.items()}
        choices = [
            Choice(
                c.label,
                partial(self.run, c, partial(self.action_palette, ship, n) if ship else None),
                c.note or keys.get(c.label, ""),
            )
            for n, c in enumerate(listed)
        ]
        if not ship:
            undo = Choice("Undo", self.action_undo, "u"), Choice("Redo", self.action_redo, "U")
            rate = Choice("Rate the encounter", self.action_rate, "the players' chance")
            general = sum(not command.ship for command in listed)
            choices[general:general] = [*undo, self._pause_entry(), rate]
        if choices:
            at = min(at, len(choices) - 1)
            self.bells.open(Pick("GM's commands", choices, at=at, search=True, cells=72))

    def action_command(self, label: str) -> None:
        self.interrupt()
        self.run(next(c for c in commands.commands(self.game) if c.label == label), None)

    def run(self, command: Command, afterwards: "partial[None] | None") -> None:
        def done(outcome: Outcome) -> None:
            if isinstance(outcome, Game):
                return self.bells.play(outcome)
            if isinstance(outcome, d.Edit):
                self.give(outcome)
            else:
                self.rewound(outcome)
            return afterwards() if afterwards and not self.picture else None

        started = command.start()
        if isinstance(started, Generator):
            ask_through(self.bells, command.label, started, done)
        else:
            done(started)
