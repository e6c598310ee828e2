"""The window in which a player makes a Speech."""

from collections.abc import Mapping
from functools import partial

from bridge.core.errors import Refused
from bridge.core.terms import MOST_SPEECH_POINTS
from bridge.host.requests import Receipt, Response
from bridge.present.narration.line import Span, count
from bridge.present.offers import BattleOffer
from bridge.present.questions import Remark

from ..kit import keys
from ..kit.dialogs import Ask
from ..kit.keymap import with_keys
from ..kit.rows import Row, joined, next_in_cycle, row, spinner, wrap
from ..kit.text_line import TextLine
from ..play.page import ScenePage
from ..play.question_dialogs import LiveRemark
from .order_panel import OrderPanel

_HOW_TO_SPEAK = (
    "Type a Speech, with / between its points. Or say it aloud, and type its score from 0 to"
    f" {MOST_SPEECH_POINTS}. Or press {{list.choose}} for a Quick Speech."
)
_HOW_TO_SPEAK_UNSCORED = (
    "Type a Speech, with / between its points. Or press {list.choose} for a Quick Speech."
)


def open_speech_dialog(page: ScenePage, panel: OrderPanel, offer: BattleOffer) -> None:
    """Begin this officer's Speech at the host, and then open the window for its words."""
    speeches = {each.station: each for each in (*panel.allowed("speak"), offer)}
    speakers = {station: panel.decision.posts[station].who for station in speeches}

    def open_window(receipt: Receipt) -> None:
        if receipt.refusal:
            page.show_receipt(receipt)
        scores = panel.decision.table_scores
        page.app.push_screen(
            SpeechDialog(page, speeches, speakers, offer.station, table_scores=scores)
        )

    page.ask_host(partial(page.submit, Response(offer.order)), open_window)


class SpeechDialog(Ask):
    """A window for a Speech that is Quick, typed, or made aloud and scored by the table.

    It answers both of the host's questions at once: the words, and the table's score.
    """

    BINDINGS = keys.SPEECH

    def __init__(
        self,
        page: ScenePage,
        speeches: Mapping[str, BattleOffer],
        speakers: Mapping[str, str],
        station: str,
        *,
        table_scores: bool,
    ) -> None:
        """`speeches` and `speakers` have each station's offer, and the name of who sits there."""
        how = _HOW_TO_SPEAK if table_scores else _HOW_TO_SPEAK_UNSCORED
        super().__init__(speeches[station].text, with_keys(how), str, str)
        self.table_scores = table_scores
        self.game_page, self.speeches, self.speakers = page, speeches, speakers
        # The score that the table has given in place of the host's count, if it has.
        self.score: int | None = None
        self._set_speaker(station)
        self.line = TextLine(page.shell.kept_speech, select_on_focus=False)
        page.shell.kept_speech = ""

    def _set_speaker(self, station: str) -> None:
        """Make this station's officer the speaker, with no remarks left from another."""
        page, self.station = self.game_page, station
        remark = partial(page.host.remark, page.player)
        self._remark = LiveRemark(self, remark, is_remote=page.is_guest)

    @property
    def replies(self) -> tuple[str, str]:
        """The replies to the host's two questions: the words, and the table's score."""
        score = "" if self.score is None else str(self.score)
        return self.line.value.strip() or score, score

    def feedback(self, cells: int) -> list[Row]:
        text, _ = self.replies
        reading = self._remark.on(text)
        if self.score is not None and not text.isdecimal():
            reading = Span(f"The table gives it {count(self.score, 'point')}.", "good")
        elif not reading.text and self._remark.is_waiting:
            reading = Span("Waiting for the host…", "dim")
        scored = int(text) if text.isdecimal() and len(text) < 4 else self.score
        scores = [
            Span(f" {n} ", "reverse" if n == scored else "key", f"score({n})")
            for n in range(MOST_SPEECH_POINTS + 1)
        ]
        score_row = row(Span("The table's score ", "dim"), joined(scores, ""))
        speaker = Span(f"{self.speakers[self.station]}, {self.station}", "strong")
        return [
            *[*wrap(reading, cells), row("")][:2],
            row(Span("Speaker ", "dim"), spinner(speaker, "speaker(-1)", "speaker(1)")),
            *([score_row] if self.table_scores else []),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("score", "rescore"):
            return self.table_scores
        return super().check_action(action, parameters)

    def action_speaker(self, step: int) -> None:
        """Have the next or the previous officer make the Speech."""
        page, station = self.game_page, next_in_cycle(list(self.speeches), self.station, step)

        def switch(receipt: Receipt) -> None:
            self._set_speaker(station)
            if receipt.refusal:
                page.show_receipt(receipt)

        page.ask_host(partial(page.submit, Response(self.speeches[station].order)), switch)

    def action_score(self, points: int) -> None:
        """Set the table's score, or withdraw it if it is the one that is set."""
        if self.line.value.strip().isdecimal():
            self.line.value = ""
        self.score = None if points == self.score else points

    def action_rescore(self, step: int) -> None:
        """Raise or lower the table's score, starting from the points that the host counts."""
        page = self.game_page

        def rescore(counted: Remark) -> None:
            points = (counted.number or 0) if self.score is None else self.score
            self.score = None
            self.action_score(max(0, min(MOST_SPEECH_POINTS, points + step)))

        page.ask_host(partial(page.host.remark, page.player, self.line.value), rescore)

    def action_choose(self) -> None:
        """Send the Speech to the host. The window stays open until it answers."""
        page, response = self.game_page, Response(self.speeches[self.station].order, self.replies)
        page.ask_host(partial(page.submit, response), self._close_unless_mendable)

    def _close_unless_mendable(self, receipt: Receipt) -> None:
        """Close the window, unless the host wants the words typed again."""
        if receipt.again:
            raise Refused(receipt.refusal)
        self.finish(partial(self._show_outcome, receipt))

    def _show_outcome(self, receipt: Receipt) -> None:
        """Show what came of the Speech. If it is refused, its words are kept for the next one."""
        if receipt.refusal and self.line.value.strip():
            self.game_page.shell.kept_speech = self.line.value
            raise Refused(f"{receipt.refusal}. Your words are kept for your next Speech")
        self.game_page.show_receipt(receipt)
