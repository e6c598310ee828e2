"""The window for a Speech: Quick, typed, or made aloud and scored by the table."""

from bridge.core.terms import MOST_SPEECH_POINTS
from bridge.host.requests import Receipt, Response
from bridge.present.narration.line import Span, count
from bridge.present.offers import BattleOffer

from ..kit import keys
from ..kit.dialogs import Ask
from ..kit.keymap import with_keys
from ..kit.rows import Row, cycled, joined, row, spinner, wrap
from ..play.asking import sent
from ..play.page import ScenePage
from .console import Console

_QUESTION = (
    "{list.choose} alone makes a Quick Speech. Or type your own, with / between the points;"
    " or say it aloud and type its score, 0-5."
)


class SpeechDialog(Ask):
    """It takes both of the host's questions at once: the words, and the table's score."""

    BINDINGS = keys.SPEECH

    def __init__(self, page: ScenePage, console: Console, offer: BattleOffer) -> None:
        super().__init__(offer.text, with_keys(_QUESTION), self._send, page.take)
        self.below, self.posts = page, console.decision.posts
        self.speeches = {each.station: each for each in console.allowed("speak")}
        self.speeches[offer.station] = offer
        self.score: int | None = None
        self._call_on(offer.station)

    def _call_on(self, station: str) -> None:
        self.speaker, self.response = station, Response(self.speeches[station].order)
        if (receipt := self.below.submit(self.response)).refusal:
            self.below.take(receipt)

    @property
    def replies(self) -> tuple[str, str]:
        score = "" if self.score is None else str(self.score)
        return self.line.value.strip() or score, score

    def feedback(self, cells: int) -> list[Row]:
        text, _ = self.replies
        remark = self.below.host.remark(self.below.player, text)
        scored = int(text) if text.isdecimal() and len(text) < 4 else self.score
        overruled = self.score is not None and not text.isdecimal()
        reading = f"Typed: {count(self.score or 0, 'point')}." if overruled else remark.words
        scores = [
            Span(f" {n} ", "reverse" if n == scored else "key", f"score({n})")
            for n in range(MOST_SPEECH_POINTS + 1)
        ]
        speaker = Span(f"{self.posts[self.speaker].who}, {self.speaker}", "strong")
        return [
            *[*wrap(Span(reading, "good"), cells), row("")][:2],
            row(Span("Speaker ", "dim"), spinner(speaker, "speaker(-1)", "speaker(1)")),
            row(Span("The table's score ", "dim"), joined(scores, "")),
        ]

    def action_speaker(self, step: int) -> None:
        self._call_on(cycled(list(self.speeches), self.speaker, step))

    def action_score(self, points: int) -> None:
        if self.line.value.strip().isdecimal():
            self.line.value = ""
        self.score = None if points == self.score else points

    def action_rescore(self, step: int) -> None:
        read = self.below.host.remark(self.below.player, self.line.value).number or 0
        points, self.score = (read if self.score is None else self.score) + step, None
        self.action_score(max(0, min(MOST_SPEECH_POINTS, points)))

    def _send(self, text: str) -> Receipt:
        return sent(self.below.submit, Response(self.response.order, self.replies))[1]
