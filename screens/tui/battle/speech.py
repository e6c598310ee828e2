"""The window for a Speech: Quick, typed, or made aloud and scored by the table."""

from collections.abc import Callable

from bridge.battle import orders as o
from bridge.battle.rules import speech
from bridge.battle.rules.engine import BattleDecision
from bridge.core.errors import Refused
from bridge.present.narration.line import Span, count
from bridge.present.narration.orders import order_text

from ..kit import keys
from ..kit.dialogs import Ask
from ..kit.keymap import with_keys
from ..kit.rows import Row, joined, row, spinner, wrap
from ..menus.console import cycled
from ..menus.figures import figures

_QUESTION = (
    "{list.choose} alone makes a Quick Speech. Or type your own, with / between the points;"
    " or say it aloud and type its score, 0-5."
)


class SpeechDialog(Ask):
    BINDINGS = keys.SPEECH

    def __init__(
        self,
        decision: BattleDecision,
        quick: o.Speak,
        speakers: dict[str, str],
        give: Callable[[o.Speak], object],
    ) -> None:
        """`speakers` names those who could speak, by station."""
        super().__init__(order_text(decision.battle, quick), with_keys(_QUESTION), self._read, give)
        self.decision, self.quick, self.speakers = decision, quick, speakers
        self.ship = decision.battle.ships[decision.actor]
        self.officer = quick.officer
        self.score: int | None = None

    @property
    def order(self) -> o.Speak:
        text = self.line.value.strip()
        if text.isdecimal() and len(text) < 4:
            return o.Speak(self.ship.id, self.officer, points=int(text))
        if not text and self.score is None and self.officer == self.quick.officer:
            return self.quick
        return o.Speak(self.ship.id, self.officer, text or None, self.score)

    def _points(self) -> int:
        order = self.order
        typed = len(speech.new_points(self.ship, order.text or ""))
        return typed if order.points is None else order.points

    def feedback(self, cells: int) -> list[Row]:
        order = self.order
        if order.quick:
            points = figures(self.decision.battle, order)["points"]
            reading = f"Quick: 2 points and a roll, {points} on average."
        else:
            manner = "Aloud" if order.text is None else "Typed"
            reading = f"{manner}: {count(self._points(), 'point')}."
            if order.points is None:
                reading += " A point needs three words, and must be new."
        scores = [
            Span(f" {n} ", "reverse" if n == order.points else "key", f"score({n})")
            for n in range(speech.MOST_POINTS + 1)
        ]
        who = spinner(Span(self.speakers[self.officer], "strong"), "speaker(-1)", "speaker(1)")
        return [
            *[*wrap(Span(reading, "good"), cells), row("")][:2],
            row(Span("Speaker ", "dim"), who),
            row(Span("The table's score ", "dim"), joined(scores, "")),
        ]

    def action_speaker(self, step: int) -> None:
        self.officer = cycled(list(self.speakers), self.officer, step)

    def action_score(self, points: int) -> None:
        if self.line.value.strip().isdecimal():
            self.line.value = ""
        self.score = None if points == self.score else points

    def action_rescore(self, step: int) -> None:
        points, self.score = self._points() + step, None
        self.action_score(max(0, min(speech.MOST_POINTS, points)))

    def _read(self, text: str) -> o.Speak:
        if reason := self.decision.why_not(self.order):
            raise Refused(reason)
        return self.order
