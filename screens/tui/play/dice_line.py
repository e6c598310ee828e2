"""The text box for typed dice, which lies over the selected line of their panel."""

from collections.abc import Callable

from textual import events

from bridge.present.questions import RealDice

from ..kit import keys
from ..kit.text_line import TextLine
from .dice_entry import DiceEntry


class DiceLine(TextLine):
    BINDINGS = keys.DICE_LINE
    JOINT = " "
    entry: DiceEntry

    def __init__(self, give: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__(classes="over", select_on_focus=False)
        self.give = give

    def ask(self, lines: tuple[RealDice, ...], last: DiceEntry | None) -> DiceEntry:
        """A note or an edit does not wipe what has been typed for the same dice."""
        fresh = DiceEntry(lines)
        self.entry = last if last and last.is_for(fresh) else fresh
        return self.entry

    @property
    def begun(self) -> bool:
        return bool(self.entry.text) and self.entry.agreed[self.entry.at] is None

    def catch_up(self) -> None:
        """Show the entry's line. One that was agreed is selected, so that typing replaces it."""
        if self.value != self.entry.text:
            self.value = self.entry.text
            self.action_end()
        if not self.begun:
            self.select_all()

    def watch_value(self, value: str) -> None:
        if self.display and value != self.entry.text:
            self.entry.write(value)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Letters are keys until a line has begun, and then they are text."""
        if not character or not character.isprintable() or character in "?:":
            return False
        return self.begun or character.isdigit() or character in "[("

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "say":
            return not self.begun and self.entry.pool.kind == "rocked"
        return not self.begun if action == "roll" else super().check_action(action, parameters)

    def _thrown(self, replies: tuple[str, ...] | None) -> None:
        if replies is not None:
            self.give(replies)

    def action_agree(self) -> None:
        self._thrown(self.entry.enter())

    def action_say(self, text: str) -> None:
        self.entry.write(text)
        self.action_agree()

    def action_roll(self, all_left: bool = False) -> None:
        self._thrown(self.entry.roll_for_me(all_left=all_left))

    def action_move(self, step: int) -> None:
        self.entry.move(step)
