"""Typing in the dice that were thrown on the table: one line for each pool of a roll."""

from bridge.core.dice import Pool, read
from bridge.core.errors import Refused
from bridge.present.battle.view import BattleView
from bridge.present.narration.edits import roll_name
from bridge.present.narration.line import Span, pool_name, sum_of
from bridge.present.presenter import SceneView
from bridge.present.questions import RealDice
from bridge.present.typed_dice import Reading, read_entry

from ..boards import labels
from ..kit.keymap import with_keys
from ..kit.rows import Row, box, clip, fit, picked, row, split, spread, width, window, wrap

_LONGEST = 1_000
_HOLDS_OR_FALLS = "{dice.holds} holds on, {dice.falls} falls; or type the faces."


def _result(pool: Pool, agreed: str | None) -> Span:
    if agreed is None:
        return Span("")
    if (thrown := read_entry(agreed, pool).throw) is None:
        return Span("rolled for you", "dim")
    successes = read(pool, thrown).successes
    if pool.kind == "rocked":
        return Span("holds on", "good") if successes else Span("FALLS", "alarm")
    return Span("✓" if pool.sides else f"✓ {successes}", "good")


class DiceEntry:
    def __init__(self, lines: tuple[RealDice, ...]) -> None:
        self.lines, self.texts, self.at = lines, [""] * len(lines), 0
        # The reply for each line that has one. An empty reply has the program roll.
        self.agreed: list[str | None] = [None] * len(lines)

    def is_for(self, other: "DiceEntry") -> bool:
        return self.lines == other.lines and None in self.agreed

    @property
    def pool(self) -> Pool:
        return self.lines[self.at].pool

    @property
    def text(self) -> str:
        return self.texts[self.at]

    def write(self, text: str) -> None:
        self.texts[self.at], self.agreed[self.at] = text.lstrip()[:_LONGEST], None

    def move(self, step: int) -> None:
        self.at = (self.at + step) % len(self.lines)

    def enter(self) -> tuple[str, ...] | None:
        """Agree to the line as it is read. The replies are returned once every line is agreed."""
        reading = read_entry(self.text, self.pool)
        if reading.offer:
            self.write(reading.offer)
            return None
        if reading.unfinished:
            self.write(f"{self.text.rstrip()} ")
        if reading.throw is None:
            raise Refused(reading.words)
        self.agreed[self.at] = self.text
        return self._next()

    def roll_for_me(self, *, all_left: bool = False) -> tuple[str, ...] | None:
        for at, agreed in enumerate(self.agreed):
            if at == self.at or (all_left and agreed is None):
                self.texts[at] = self.agreed[at] = ""
        return self._next()

    def _next(self) -> tuple[str, ...] | None:
        waiting = [at for at, reply in enumerate(self.agreed) if reply is None]
        if waiting:
            self.at = next((at for at in waiting if at > self.at), waiting[0])
            return None
        return tuple(self.texts)

    def _line(self, at: int, cells: int) -> Row:
        pool, text = self.lines[at].pool, self.texts[at]
        wide = 14 if cells < 70 else 22
        name = fit(self.lines[at].roller, wide + 10 if pool.sides else wide)
        start = row(name, " ", fit(Span(pool_name(pool).removeprefix("a "), "dim"), 11))
        result = _result(pool, self.agreed[at])
        room = cells - width(start) - 4 - width(result)
        typed = Span(" " * room, "slot") if at == self.at else Span(text, "strong")
        line = spread(row(start, split(typed, max(0, width(typed) - room))[1]), result, cells - 2)
        return picked(line, cells, at == self.at, f"focused.move({at - self.at})")

    def _reading(self) -> Span:
        if not self.text:
            if self.pool.sides:
                return Span("Type the faces." if self.pool.dice > 1 else "Type the face.", "dim")
            if self.pool.kind == "rocked":
                return Span(with_keys(_HOLDS_OR_FALLS), "dim")
            return Span("Type the faces (8 10 3 5) or the successes (2s).", "dim")
        reading: Reading = read_entry(self.text, self.pool)
        if reading.throw:
            return Span(f"Read as {reading.words}", "good strong")
        return Span(reading.words[:1].upper() + reading.words[1:], "warn")

    def panel(self, scene: SceneView, cells: int, height: int) -> list[Row]:
        reading = wrap(self._reading(), cells - 4)[:2]
        shown = window(len(self.lines), self.at, height - 2 - len(reading))
        rows = [self._line(at, cells - 4) for at in shown]
        rows += [row(""), *reading] if len(rows) + len(reading) < height - 2 else reading
        title = row(Span(roll_name(self.pool.kind), "title"))
        if isinstance(scene, BattleView):
            title += row(Span(" · ", "dim"), labels.name(scene, scene.ships[self.pool.owner]))
        items = clip(Span("" if self.pool.sides else sum_of(self.pool.parts), "dim"), cells - 4)
        scrolls = len(shown) < len(self.lines)
        corner = f"{self.at + 1} of {len(self.lines)}" if scrolls else "Real dice"
        return box(rows, cells, height, title, right=corner, foot=items, tone="accent")
