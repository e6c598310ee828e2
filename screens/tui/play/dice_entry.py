"""Typing in the dice that were thrown on the table: one line for each pool of a roll."""

from collections.abc import Callable
from typing import cast

from textual import events

from bridge.core.dice import Pool, score
from bridge.core.errors import Refused
from bridge.present.battle.view import BattleView
from bridge.present.narration.edits import roll_name
from bridge.present.narration.line import Span, pool_parts_text, success_count
from bridge.present.narration.names import upper_first
from bridge.present.presenter import SceneView
from bridge.present.questions import DiceQuestion
from bridge.present.typed_dice import (
    LONG_COUNT,
    die_to_throw,
    is_whole_count,
    parse_entry,
    parse_line,
    split_among_pools,
    with_count_marked,
)

from ..boards import labels
from ..kit import keys
from ..kit.keymap import with_keys
from ..kit.rows import (
    Row,
    Text,
    box,
    clip,
    fit,
    list_row,
    row,
    split,
    spread,
    visible_range,
    width,
    wrap,
)
from ..kit.shell import Shell
from ..kit.text_line import TextLine

_LONGEST = 1_000
_COUNT_ONLY = "Press the number of successes, and not the faces. For ten or more, type +10."
_FACES_OR_COUNTS = (
    "Type the faces, such as 8 10 3 5, or 2s for 2 successes. {dice.counts} switches to counts."
)
_HOLDS_OR_FALLS = (
    "Press {dice.holds} if they hold on, {dice.falls} if they fall, or {dice.all_hold} if all the"
    " rest hold on. Or type the dice."
)


def _result_text(pool: Pool, agreed: str | None) -> Span:
    """What an accepted line came to, for the end of its row. It is empty until then."""
    if agreed is None:
        return Span("")
    if (thrown := parse_entry(agreed, pool).throw) is None:
        return Span("rolled for you", "dim")
    successes = score(pool, thrown).successes
    if pool.kind == "rocked":
        return Span("stays up", "good") if successes else Span("FALLS", "alarm")
    return Span("✓" if pool.sides else success_count(successes), "good")


class DiceEntry:
    """The typed dice of one roll: the text of each pool's line, and the panel that shows them."""

    def __init__(self, lines: tuple[DiceQuestion, ...]) -> None:
        self.lines, self.texts, self.at = lines, [""] * len(lines), 0
        # The reply for each line that has one. An empty reply has the program roll.
        self.accepted: list[str | None] = [None] * len(lines)
        # A lone number is the successes, and never a face.
        self.takes_counts = False

    @property
    def pool(self) -> Pool:
        """The selected line's pool."""
        return self.lines[self.at].pool

    @property
    def text(self) -> str:
        """What has been typed on the selected line."""
        return self.texts[self.at]

    @property
    def is_counted(self) -> bool:
        """Whether a lone number on the selected line is its successes."""
        return self.takes_counts and not self.pool.sides

    @property
    def meant(self) -> str:
        """The selected line's text, with a lone number marked as a count if it is one."""
        return with_count_marked(self.text) if self.is_counted else self.text

    @property
    def pools_left(self) -> list[Pool]:
        """The selected line's pool, and those below it."""
        return [line.pool for line in self.lines[self.at :]]

    @property
    def rows(self) -> int:
        """The rows that its panel needs, with the frame and two for the reading."""
        return len(self.lines) + 4

    def write(self, text: str) -> None:
        """Replace the selected line's text, which must then be accepted again."""
        self.texts[self.at], self.accepted[self.at] = text.lstrip()[:_LONGEST], None

    def _line(self, at: int, cells: int) -> Row:
        """One pool's row: who rolls, the dice, what was typed, and its result."""
        pool, text = self.lines[at].pool, self.texts[at]
        wide = 14 if cells < 70 else 22
        name = fit(self.lines[at].roller, wide + 10 if pool.sides else wide)
        start = row(
            name, " ", fit(Span(die_to_throw(pool).split(",")[0].removeprefix("a "), "dim"), 11)
        )
        result: Text = _result_text(pool, self.accepted[at])
        if at == self.at:
            # Without a cell of its own the text box would be hidden, and take no keys.
            result = clip(result, cells - width(start) - 5)
        room = cells - width(start) - 4 - width(result)
        typed = Span(" " * room, "slot") if at == self.at else Span(text, "strong")
        line = spread(row(start, split(typed, max(0, width(typed) - room))[1]), result, cells - 2)
        return list_row(line, cells, at == self.at, f"focused.move({at - self.at})")

    def _reading(self) -> Span:
        """How the selected line is being read, or how to fill it in if it is empty."""
        if not self.text:
            if options := self.lines[self.at].options:
                listed = ", ".join(f"{face} {name}" for face, name in enumerate(options, 1))
                return Span(f"Roll {die_to_throw(self.pool)}: {listed}.", "dim")
            if self.pool.sides and self.pools_left[1:]:
                return Span("Type this line's faces, or those of every line in order.", "dim")
            if self.pool.sides:
                return Span("Type the faces." if self.pool.dice > 1 else "Type the face.", "dim")
            if self.pool.kind == "rocked":
                return Span(with_keys(_HOLDS_OR_FALLS), "dim")
            if self.is_counted:
                return Span(_COUNT_ONLY, "accent")
            return Span(with_keys(_FACES_OR_COUNTS), "dim")
        reading = parse_line(self.meant, self.pools_left)
        if reading.doubt:
            return Span(f"Read as {reading.words}, but {reading.doubt}", "warn")
        if reading.throw:
            waits = with_keys(". {game.commit} takes it.") if self.meant != self.text else ""
            return Span(f"Read as {reading.words}{waits}", "good strong")
        return Span(upper_first(reading.words), "warn")

    def panel(self, scene: SceneView, cells: int, height: int) -> list[Row]:
        """The box with every pool's row, and the reading of the selected one."""
        reading = wrap(self._reading(), cells - 4)[: max(2, height - 2 - len(self.lines))]
        shown = visible_range(len(self.lines), self.at, height - 2 - len(reading))
        rows = [self._line(at, cells - 4) for at in shown]
        rows += [row(""), *reading] if len(rows) + len(reading) < height - 2 else reading
        title = row(Span(roll_name(self.pool.kind), "title"))
        if isinstance(scene, BattleView):
            title += row(Span(" · ", "dim"), labels.name(scene, scene.ships[self.pool.owner]))
        items = clip(
            Span("" if self.pool.sides else pool_parts_text(self.pool.parts), "dim"), cells - 4
        )
        scrolls = len(shown) < len(self.lines)
        corner = f"Roll {self.at + 1} of {len(self.lines)}" if scrolls else "Typed dice"
        corner = "Typed counts" if self.is_counted and not scrolls else corner
        return box(rows, cells, height, title, right=corner, foot=items, tone="accent")


class DiceLine(TextLine):
    """The text box for typed dice, with its keys. It lies over the selected line of the panel."""

    BINDINGS = keys.DICE_LINE
    JOINT = " "
    entry: DiceEntry

    def __init__(self, give: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__(classes="over", select_on_focus=False)
        self.give = give

    def ask(self, lines: tuple[DiceQuestion, ...], last: DiceEntry | None) -> DiceEntry:
        """Start an entry for these dice. The `last` is kept if it is for the same and
        unfinished.
        """
        unfinished = last is not None and last.lines == lines and None in last.accepted
        self.entry = last if last and unfinished else DiceEntry(lines)
        self.entry.takes_counts = self.is_attached and self.shell.settings.dice_counts
        return self.entry

    @property
    def shell(self) -> Shell:
        """The app, with the type that has its settings."""
        return cast(Shell, self.app)

    @property
    def has_unaccepted_text(self) -> bool:
        """Whether the selected line has text that has not been accepted yet."""
        return bool(self.entry.text) and self.entry.accepted[self.entry.at] is None

    def show_entry(self) -> None:
        """Show the selected line's text. Accepted text is selected, so typing replaces it."""
        if self.value != self.entry.text:
            self.value = self.entry.text
            self.action_end()
        if not self.has_unaccepted_text:
            self.select_all()

    def watch_value(self, value: str) -> None:
        """Copy what is typed into the entry."""
        if self.display and value != self.entry.text:
            self.entry.write(value)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Whether a key is text. Letters and signs are commands until a line has begun."""
        if not character or not character.isprintable():
            return False
        begins = "[(" + LONG_COUNT * self.entry.is_counted
        return self.has_unaccepted_text or character.isdigit() or character in begins

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()
        elif self._is_whole_count(event.character or ""):
            event.prevent_default()
            event.stop()
            with self.shell.refusals():
                self.action_say(event.character or "")

    def _is_whole_count(self, typed: str) -> bool:
        """Whether this key is all of a line's count, so that it needs no Enter."""
        begins = self.entry.takes_counts and not self.has_unaccepted_text and typed.isdecimal()
        return begins and is_whole_count(int(typed), self.entry.pool)

    def action_counts(self) -> None:
        """Change between typing faces and typing counts, for this roll and all that follow."""
        self.entry.takes_counts = self.shell.settings.dice_counts = not self.entry.takes_counts
        self.shell.apply_settings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("say", "all_hold"):
            return not self.has_unaccepted_text and self.entry.pool.kind == "rocked"
        return (
            not self.has_unaccepted_text
            if action in ("roll", "counts")
            else super().check_action(action, parameters)
        )

    def action_say(self, text: str) -> None:
        """Fill the selected line with this text and accept it, for a one-key reply."""
        self.entry.write(text)
        self.action_agree()

    def action_agree(self) -> None:
        """Accept the selected line as it is read, or say why it cannot be."""
        entry = self.entry
        entry.texts[entry.at] = entry.meant
        reading = parse_line(entry.text, entry.pools_left)
        if reading.offer:
            entry.write(reading.offer)
            return
        if reading.unfinished:
            entry.write(f"{entry.text.rstrip()} ")
        if reading.throw is None:
            raise Refused(reading.words)
        for at, text in enumerate(split_among_pools(entry.text, entry.pools_left), entry.at):
            entry.texts[at] = entry.accepted[at] = text
        self._go_on()

    def action_roll(self, all_left: bool = False) -> None:
        """Have the program roll the selected line, or every line that is left."""
        self._fill("", all_left=all_left)

    def action_all_hold(self) -> None:
        """Pass the selected Rocked check, and every one that is left."""
        self._fill("1s", all_left=True)

    def _fill(self, text: str, *, all_left: bool) -> None:
        """Accept this text for the selected line, or for every line that is left."""
        entry = self.entry
        for at, agreed in enumerate(entry.accepted):
            if at == entry.at or (all_left and agreed is None):
                entry.texts[at] = entry.accepted[at] = text
        self._go_on()

    def _go_on(self) -> None:
        """Go to the next open line, or send the replies once every line is accepted."""
        entry = self.entry
        if waiting := [at for at, reply in enumerate(entry.accepted) if reply is None]:
            entry.at = next((at for at in waiting if at > entry.at), waiting[0])
            return
        # The host asks about a doubtful line, and a "no" leaves it open to be mended.
        for at, line in enumerate(entry.lines):
            if parse_entry(entry.texts[at], line.pool).doubt:
                entry.at, entry.accepted[at] = at, None
        self.give(tuple(entry.texts))

    def action_move(self, step: int) -> None:
        """Select the next or the previous line."""
        self.entry.at = (self.entry.at + step) % len(self.entry.lines)
