"""What the keys do while dice are being typed in."""

from bridge.core import limits
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.prompts import Roll

from ..kit.page import Key
from .dice_entry import DiceEntry
from .page import ScenePage


class DiceKeys(ScenePage):
    entry: DiceEntry | None = None

    @property
    def typing(self) -> DiceEntry:
        if self.entry is None or self.picture:
            raise Refused("no dice are wanted just now")
        return self.entry

    def ask_for_dice(self, roll: Roll, last: DiceEntry | None) -> None:
        """A note or an edit does not wipe what has been typed for the same dice."""
        fresh = DiceEntry(self.game, roll)
        self.entry = last if last and last.is_for(fresh) else fresh

    def dice_keys(self) -> list[Key]:
        entry = self.typing
        several, rocked = len(entry.pools) > 1, entry.roll.kind == "rocked"
        return [
            Key("enter", "dice_enter", "OK"),
            *[Key("y", "dice_say('1s')", "Holds"), Key("n", "dice_say('0s')", "Falls")] * rocked,
            Key("r", "dice_roll", "Roll it for me"),
            Key("R", "dice_roll(True)", "Roll the rest" * several),
            Key("up shift+tab", "dice_move(-1)"),
            Key("down tab", "dice_move(1)"),
            Key("backspace", "dice_rub_out"),
        ]

    def action_for(self, key: str, character: str | None) -> str | None:
        """Letters are commands until a number has been started, and then may spell "hits"."""
        if self.entry and not self.picture and character and character.isprintable():
            started = self.entry.text and self.entry.agreed[self.entry.at] is None
            spelling = character.lower() in "hitsuce" or not character.isalpha()
            if (
                character.isdigit()
                or character in "[("
                or (started and spelling and character not in "?:")
            ):
                return f"dice_type({character!r})"
        return super().action_for(key, character)

    def action_for_paste(self, text: str) -> str | None:
        line = "".join(" " if limits.is_unsafe(c) else c for c in text[: limits.SPEECH])
        return f"dice_type({line!r})" if self.entry and not self.picture else None

    def _thrown(self, dice: Dice | None) -> None:
        if dice is not None:
            self.give(dice)

    def action_dice_type(self, text: str) -> None:
        entry = self.typing
        entry.write(text if entry.agreed[entry.at] else entry.text + text)

    def action_dice_rub_out(self) -> None:
        self.typing.write(self.typing.text[:-1])

    def action_dice_say(self, text: str) -> None:
        self.typing.write(text)
        self.action_dice_enter()

    def action_dice_enter(self) -> None:
        self._thrown(self.typing.enter())

    def action_dice_roll(self, all_left: bool = False) -> None:
        self._thrown(self.typing.roll_for_me(all_left=all_left))

    def action_dice_move(self, step: int) -> None:
        self.typing.move(step)

    def action_die(self, at: int) -> None:
        self.typing.at = at
