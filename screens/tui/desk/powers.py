"""The GM's powers over any scene: the palette, pausing the AI, and undoing anything."""

from collections.abc import Generator
from functools import partial

from bridge.battle import edits as d
from bridge.core.prompts import Decision
from bridge.core.records import GM, Answer
from bridge.game.game import Game
from bridge.present.narration.line import Span
from bridge.present.questions import Command, Outcome

from ..kit.dialogs import Choice, Pick
from ..kit.page import Key
from ..play.asking import ask_through
from ..play.page import ScenePage
from . import commands

_SHORTCUTS = {"a": "Add a ship", "n": "Write a note", "d": "Roll any pool"}


class Powers(ScenePage):
    viewer = GM

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # An AI that went on at once would wipe out what there is to redo.
        self.paused = game.head + 1 < len(game.steps)

    def begin(self) -> None:
        self.proceed()

    def next_answer(self) -> Answer | None:
        held = self.paused and isinstance(self.game.prompt, Decision)
        return None if held else super().next_answer()

    def is_slow(self) -> bool:
        return not self.paused and super().is_slow()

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
        trouble = super().banner()
        paused = Span(" AI PAUSED " * self.paused, "warn reverse", "pause")
        return trouble if trouble.text else paused

    def palette_extras(self) -> list[Choice]:
        return []

    def menu_entries(self) -> list[Choice]:
        return [self._pause_entry(), *super().menu_entries()]

    def _pause_entry(self) -> Choice:
        return Choice("Resume the AI" if self.paused else "Pause the AI", self.action_pause, "p")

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
            general = sum(not command.ship for command in listed)
            choices[general:general] = [*undo, self._pause_entry(), *self.palette_extras()]
        if choices:
            at = min(at, len(choices) - 1)
            self.bells.open(Pick("GM's commands", choices, at=at, search=True, cells=72))

    def action_command(self, label: str) -> None:
        self.interrupt()
        for command in [c for c in commands.commands(self.game) if c.label == label][:1]:
            self.run(command, None)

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
