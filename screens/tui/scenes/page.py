"""The screen of every scene but the battle."""

from collections.abc import Iterable, Iterator

from textual.binding import Binding

from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.prompts import Roll
from bridge.core.records import Answer, Event
from bridge.game.flow import Interlude
from bridge.game.game import Game
from bridge.present import manual
from bridge.present.narration.line import Span
from bridge.present.narration.scenes import outcome_text
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import SceneBegan, Stage, StageDecision

from ..boards.scene_layout import details, scene_rows
from ..boards.viewscreen import Frame
from ..kit import keys
from ..kit.dialogs import Reader
from ..kit.keymap import key_row
from ..kit.listing import Item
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
from ..play.asking import ask_through
from ..play.page import ScenePage
from ..review.replay import Replay
from .kinds import presenter
from .party import caller, party_lines
from .presenter import Offer

_BEAT, _ROLL = 0.5, 0.9
_NOTE_ROWS = 2


class StagePage(ScenePage):
    BINDINGS = keys.SCENE

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game.scene, Stage)
        self.stage = game.scene
        self.offers: list[Offer] = []
        self.at = 0

    def begin(self) -> None:
        stage = self.stage
        opening = any(isinstance(event, SceneBegan) for event in self.game.played[-1].events)
        if opening and stage.passages and not presenter(stage).shows_text:
            self.app.push_screen(Reader(stage.title, stage.passages, cells=68, closing="Begin"))
        super().begin()

    def frames_for(self, before: Scene, answer: Answer, events: Iterable[Event]) -> Iterator[Frame]:
        after, hold = self.game.scene, _ROLL if isinstance(answer, Dice) else _BEAT
        for at, event in enumerate(events):
            lines = tuple(self.narrator.tell(event))
            shown = after if isinstance(after, Stage) else before
            fresh = not at and not isinstance(answer, Dice)
            yield Frame(shown, hold if lines else 0, lines, fresh=fresh)

    def unsettle(self) -> None:
        self.offers, self.entry = [], None
        if isinstance(self.game.scene, Stage):
            self.stage = self.game.scene

    def settle(self) -> None:
        prompt, entry = self.game.prompt, self.entry
        self.unsettle()
        if isinstance(prompt, Roll):
            self.entry = self.dice_line.ask(self.game, prompt, entry)
        elif isinstance(prompt, StageDecision):
            self.offers = presenter(self.stage).offers(self.stage)
            self._select(self.game.suggestion())

    def _select(self, order: Answer) -> None:
        self.at = next((at for at, offer in enumerate(self.offers) if offer.order == order), 0)

    @property
    def shown(self) -> Stage:
        state: Stage = self.picture[-1].state if self.picture else self.stage
        return state

    def own_bindings(self) -> list[Binding]:
        if self.offers:
            return keys.OFFERS
        if isinstance(self.game.prompt, Interlude):
            return [keys.GO_ON]
        return keys.EPISODE_OVER if self.game.over else []

    def topic(self) -> int:
        return manual.section_on(presenter(self.shown).topic)

    def _offer_row(self, at: int, cells: int) -> Row:
        offer = self.offers[at]
        label = Span(offer.label, "dim" if offer.why_not else "")
        aside = Span(offer.why_not, "dim") if offer.why_not else Span(offer.odds)
        line = spread(label, clip(aside, max(cells // 2, cells - 4 - width(label))), cells - 2)
        return picked(line, cells, at == self.at, f"pick({at})")

    def _offers(self, decision: StageDecision, cells: int, height: int) -> list[Row]:
        inner, offer = cells - 4, self.offers[self.at]
        asked = wrap(Span(presenter(self.stage).question(self.stage), "strong"), inner)[:2]
        note_rows = 2 * _NOTE_ROWS if height > 14 else _NOTE_ROWS
        noted = note_rows if any(offer.note for offer in self.offers) else 0
        room = max(1, height - 2 - len(asked) - noted)
        shown = window(len(self.offers), self.at, room)
        rows = [*asked, *(self._offer_row(at, inner) for at in shown)]
        rows += [row("")] * (room - len(shown)) + wrap(Span(offer.note, "dim"), inner)
        more = more_marks(shown, len(self.offers), "move(-1)", "move(1)")
        title = Span(caller(self.game, decision), "title")
        return box(
            rows, cells, height, title, right=more, tone="side0" if decision.officer else "side1"
        )

    def panel(self, cells: int, height: int) -> list[Row]:
        prompt = self.game.prompt
        if self.picture:
            lines = paragraphs((line.spans for f in self.picture for line in f.lines), cells - 4, 1)
            return box(lines[2 - height :], cells, height, Span("Viewscreen", "title"))
        if self.entry:
            return self.entry.panel(cells, height)
        if self.offers and isinstance(prompt, StageDecision):
            return self._offers(prompt, cells, height)
        last = [
            line.spans
            for line in self.story[-1:]
            if line.level != "turn" and self.stage.KIND == "dock"
        ]
        ended = Span(outcome_text(self.stage.outcome), "title")
        texts: list[Text] = [*last, ended] if ended.text else [*last]
        texts += ["", *map(key_row, self.own_bindings())]
        heading = "The episode is over" if self.game.over else "The scene is over"
        rows = paragraphs(texts, cells - 4)
        return box(rows, cells, height, heading if self.stage.outcome else "")

    def paint(self, cells: int, height: int) -> list[Row]:
        return scene_rows(
            self.game.title, self.shown, self.story, self.panel, self.banner(), cells, height
        )

    def menu_entries(self) -> list[Item]:
        assert self.game.progress is not None
        party = self.game.progress.party
        return [self.stations_entry(party.id, party.name, party.crew)]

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
        if offer.ask:
            ask_through(self.bells, offer.label, offer.ask(), self.give)
        else:
            self.give(offer.order)

    def action_hint(self) -> None:
        self._chosen()
        self._select(order := self.game.suggestion())
        self.tell(presenter(self.stage).why(self.stage, order))

    def action_inspect(self) -> None:
        self.app.push_screen(details(self.stage, party_lines(self.game)))

    def action_replay(self) -> None:
        self.app.push_screen(Replay(self.game))

    def action_leave(self) -> None:
        self.bells.to_title()
