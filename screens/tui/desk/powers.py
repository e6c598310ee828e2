"""The GM's powers over any scene: the palette, pausing the AI, and undoing anything."""

from collections.abc import Generator
from functools import partial

from textual.binding import Binding

from bridge.battle import edits as d
from bridge.core.prompts import Decision
from bridge.core.records import GM, Answer
from bridge.game.game import Game
from bridge.present.narration.line import Span
from bridge.present.questions import Command, Outcome

from ..kit import keys
from ..kit.command_palette import Palette
from ..kit.dialogs import Pick
from ..kit.keymap import key_name
from ..kit.listing import Item
from ..play.asking import ask_through
from ..play.page import ScenePage
from . import commands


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

    def live_bindings(self) -> list[Binding]:
        first, *rest = super().live_bindings()
        return [first, keys.PALETTE, keys.PAUSE, *rest, *keys.SHORTCUTS.values()]

    def labels(self) -> dict[str, str]:
        pause = "Resume AI" if self.paused else "Pause AI" if self.picture else ""
        return super().labels() | {"desk.pause": pause}

    def banner(self) -> Span:
        trouble = super().banner()
        paused = Span(" AI PAUSED " if self.paused else "", "warn reverse", "pause")
        return trouble if trouble.text else paused

    def palette_extras(self) -> list[Item]:
        return []

    def menu_entries(self) -> list[Item]:
        return [self._pause_entry(), *super().menu_entries()]

    def _pause_entry(self) -> Item:
        label = "Resume the AI" if self.paused else "Pause the AI"
        return Item(label, self.action_pause, key_name("desk.pause"))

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
        shortcuts = {label: key_name(key.id) for label, key in keys.SHORTCUTS.items()}
        choices = [
            Item(
                c.label,
                partial(self.run, c, partial(self.action_palette, ship, n) if ship else None),
                c.note or shortcuts.get(c.label, ""),
            )
            for n, c in enumerate(listed)
        ]
        if not ship:
            undo = Item("Undo", self.action_undo, key_name("game.undo"))
            redo = Item("Redo", self.action_redo, key_name("game.redo"))
            general = sum(not command.ship for command in listed)
            choices[general:general] = [undo, redo, self._pause_entry(), *self.palette_extras()]
            self.app.push_screen(Palette("GM's commands", choices))
        elif choices:
            at = min(at, len(choices) - 1)
            self.app.push_screen(Pick("GM's commands", choices, at=at, search=True, cells=72))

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
