"""The screen of every scene but the battle."""

from collections.abc import Sequence

from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.host.review import Review
from bridge.present.narration.line import Span
from bridge.present.offers import Advice, DecisionView, Offer
from bridge.present.scenes.stage import StageView

from ..boards.scene_layout import board_of, details, scene_rows
from ..kit import keys
from ..kit.dialogs import Reader
from ..kit.keymap import key_row
from ..kit.rows import (
    Row,
    Text,
    box,
    clip,
    more_marks,
    paragraphs,
    picked,
    row,
    spread,
    width,
    window,
    wrap,
)
from ..play.page import ScenePage
from ..review.replay import Replay

_NOTE_ROWS = 2


class StagePage(ScenePage):
    BINDINGS = keys.SCENE

    offers: Sequence[Offer] = ()
    at = 0

    @property
    def stage(self) -> StageView:
        assert isinstance(self.scene, StageView)
        return self.scene

    def introduce(self) -> None:
        stage = self.stage
        if stage.passages and not board_of(stage).shows_text:
            self.app.push_screen(Reader(stage.title, stage.passages, cells=68, closing="Begin"))

    def unsettle(self) -> None:
        self.offers = ()

    def settle(self) -> None:
        if (decision := self.now.decision) and decision.kind != "interlude":
            self.offers = decision.offers
            self._select(decision.suggested)

    def _select(self, advice: Advice) -> None:
        rows = (at for at, offer in enumerate(self.offers) if offer.order == advice.offered)
        self.at = next(rows, 0)

    def own_bindings(self) -> list[Binding]:
        if self.offers:
            return keys.OFFERS
        return {"interlude": [keys.GO_ON], "over": keys.EPISODE_OVER}.get(self.awaits, [])

    def topic(self) -> int:
        return self.stage.topic

    def _offer_row(self, at: int, cells: int) -> Row:
        offer = self.offers[at]
        label = Span(offer.label, "dim" if offer.why_not else "")
        aside = Span(offer.why_not, "dim") if offer.why_not else Span(offer.odds)
        line = spread(label, clip(aside, max(cells // 2, cells - 4 - width(label))), cells - 2)
        return picked(line, cells, at == self.at, f"pick({at})")

    def _offers(self, decision: DecisionView, cells: int, height: int) -> list[Row]:
        inner, offer = cells - 4, self.offers[self.at]
        asked = wrap(Span(decision.question, "strong"), inner)[:2]
        note_rows = 2 * _NOTE_ROWS if height > 14 else _NOTE_ROWS
        noted = note_rows if any(offer.note for offer in self.offers) else 0
        room = max(1, height - 2 - len(asked) - noted)
        shown = window(len(self.offers), self.at, room)
        rows = [*asked, *(self._offer_row(at, inner) for at in shown)]
        rows += [row("")] * (room - len(shown)) + wrap(Span(offer.note, "dim"), inner)
        more = more_marks(shown, len(self.offers), "move(-1)", "move(1)")
        title = Span(decision.caller, "title")
        return box(
            rows, cells, height, title, right=more, tone="side0" if decision.station else "side1"
        )

    def panel(self, cells: int, height: int) -> list[Row]:
        if self.picture:
            lines = paragraphs((line.spans for f in self.picture for line in f.lines), cells - 4, 1)
            return box(lines[2 - height :], cells, height, Span("Viewscreen", "title"))
        if self.entry:
            return self.entry.panel(self.stage, cells, height)
        if self.offers and self.now.decision:
            return self._offers(self.now.decision, cells, height)
        last = [
            line.spans
            for line in self.story[-1:]
            if line.level != "turn" and self.stage.kind == "dock"
        ]
        ended = Span(self.stage.ending, "title")
        texts: list[Text] = [*last, ended] if ended.text else [*last]
        texts += ["", *map(key_row, self.own_bindings())]
        heading = "The episode is over" if self.awaits == "over" else "The scene is over"
        rows = paragraphs(texts, cells - 4)
        return box(rows, cells, height, heading if self.stage.over else "")

    def paint(self, cells: int, height: int) -> list[Row]:
        return scene_rows(
            self.now.title, self.stage, self.story, self.panel, self.banner(), cells, height
        )

    def _chosen(self) -> Offer:
        if not self.offers or self.picture:
            raise Refused("no order is wanted just now")
        return self.offers[self.at]

    def action_move(self, step: int) -> None:
        self.at = (self.at + step) % max(1, len(self.offers))

    def action_pick(self, at: int) -> None:
        """A click selects an order, and a second click gives it."""
        if at == self.at:
            self.action_commit()
        else:
            self.at = at

    def action_commit(self) -> None:
        offer = self._chosen()
        if offer.why_not:
            raise Refused(offer.why_not)
        self.respond(offer.order, offer.label)

    def action_hint(self) -> None:
        self._chosen()
        self._select(advice := self.host.hint(self.player))
        self.tell(advice.text)

    def action_inspect(self, ship: str = "") -> None:
        self.app.push_screen(details(self.stage, self.now.party))

    def action_replay(self) -> None:
        self.app.push_screen(Replay(Review(self.host, self.player)))

    def action_leave(self) -> None:
        self.bells.to_title()
