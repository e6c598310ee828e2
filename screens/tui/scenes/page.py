"""The screen of every scene but the battle."""

from collections.abc import Sequence
from itertools import takewhile

from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.present.narration.line import Span
from bridge.present.offers import Advice, DecisionView, Group, Offer
from bridge.present.scenes.stage import StageView

from ..boards.awaited import awaited_box
from ..boards.battle_layout import before
from ..boards.credits import credit_rows
from ..boards.scene_layout import details, has_log, introduction, page_width, scene_rows
from ..boards.tour import homecoming_rows
from ..kit import keys
from ..kit.keymap import key_row
from ..kit.rows import (
    Row,
    box,
    clip,
    joined,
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

_NOTE_ROWS, _TOUR_NOTE_ROWS, _AFTERWORD = 2, 4, 7


def _note(entry: Offer | Group, cells: int) -> str:
    """One that repeats its label is for when that is cut."""
    if isinstance(entry, Group) or (entry.note == entry.label and width(entry.label) + 3 <= cells):
        return ""
    return entry.note


class StagePage(ScenePage):
    BINDINGS = keys.SCENE

    offers: Sequence[Offer] = ()
    # The group that has been opened, and the row that is selected.
    group: Group | None = None
    at = 0
    _logged = True

    @property
    def entries(self) -> list[Offer | Group]:
        """The open group's offers, or else each group once and the offers that have none."""
        if self.group:
            return [offer for offer in self.offers if offer.group == self.group]
        groups = {offer.group: offer for offer in reversed(self.offers)}
        return [o.group or o for o in self.offers if not o.group or groups[o.group] is o]

    @property
    def stage(self) -> StageView:
        assert isinstance(self.scene, StageView)
        return self.scene

    def introduce(self) -> None:
        if reader := introduction(self.stage):
            self.app.push_screen(reader)

    def unsettle(self) -> None:
        self.offers, self.group = (), None

    def settle(self) -> None:
        if (decision := self.now.decision) and decision.kind != "interlude":
            self.offers = decision.offers
            # A tour's choices are the players' own, so none is made for them until they ask.
            if self.stage.kind == "tour":
                self.at = min(self.at, len(self.offers) - 1)
            else:
                self._select(decision.suggested)

    def _select(self, advice: Advice, *, opened: bool = False) -> None:
        offer = next((each for each in self.offers if each.order == advice.offered), None)
        self.group = offer.group if offer and opened else None
        entry = offer if offer is None or self.group else offer.group or offer
        self.at = self.entries.index(entry) if entry else 0

    def own_bindings(self) -> list[Binding]:
        if self.offers:
            return [*keys.OFFERS, keys.OTHER_GROUP] if self.group else keys.OFFERS
        keeps = self.now.kind == "tour" and self.player.runs_the_game
        over = keys.TOUR_OVER if keeps else keys.EPISODE_OVER
        return {"interlude": [keys.GO_ON], "over": over}.get(self.awaits, [])

    def topic(self) -> int:
        return self.stage.topic

    def _entry_row(self, at: int, cells: int) -> Row:
        entry = self.entries[at]
        why_not = entry.why_not if isinstance(entry, Offer) else None
        label = Span(entry.label, "dim" if why_not else "")
        odds = entry.odds
        if width(label) + width(odds) + 3 > cells and odds.count(" · ") == 2:
            # The last of three chances follows from the others.
            odds = odds.rpartition(" · ")[0]
        aside = Span(why_not, "dim") if why_not else Span(odds)
        line = spread(label, clip(aside, max(cells * 3 // 4, cells - 4 - width(label))), cells - 2)
        return picked(line, cells, at == self.at, f"pick({at})")

    def _note_rows(self, cells: int) -> int:
        if self.stage.kind != "tour":
            return _NOTE_ROWS if any(offer.note for offer in self.offers) else 0
        inner = page_width(cells) - 4
        notes = filter(None, (_note(offer, inner) for offer in self.offers))
        return min(_TOUR_NOTE_ROWS, max((len(wrap(note, inner)) for note in notes), default=0))

    def _offers(self, decision: DecisionView, cells: int, height: int) -> list[Row]:
        inner, entries = cells - 4, self.entries
        question = self.group.question if self.group else decision.question
        asked = wrap(Span(question, "strong"), inner)[:2]
        note_rows = 2 * _NOTE_ROWS if height > 14 else self._note_rows(cells)
        notes = [_note(entry, inner) for entry in entries]
        longest = max(len(wrap(note, inner)) if note else 0 for note in notes)
        noted = min(note_rows, longest)
        room = max(1, height - 2 - len(asked) - noted)
        shown = window(len(entries), self.at, room)
        rows = [*asked, *(self._entry_row(at, inner) for at in shown)]
        rows += [row("")] * (room - len(shown)) + wrap(Span(notes[self.at], "dim"), inner)
        more = more_marks(shown, len(entries), "move(-1)", "move(1)")
        title = Span(decision.caller, "title")
        return box(
            rows, cells, height, title, right=more, tone="side0" if decision.station else "side1"
        )

    def _afterword(self, cells: int) -> list[Row]:
        if self.stage.kind == "tour":
            return (
                homecoming_rows(self.stage.board, page_width(cells + 4) - 4)
                if self.stage.over
                else []
            )
        if self.now.epilogue:
            return credit_rows(self.now.epilogue.credits, cells)
        if self._logged:
            return wrap(Span(self.stage.ending, "title"), cells) if self.stage.ending else []
        told = takewhile(lambda line: line.level != "turn", reversed(self.story))
        rows: list[Row] = []
        for lines in (wrap(line.spans, cells, 1) for line in told if not line.level):
            if rows and len(rows) + len(lines) > _AFTERWORD:
                break
            rows[:0] = lines
        return rows

    def panel(self, cells: int, height: int) -> list[Row]:
        if self.picture:
            lines = paragraphs((line.spans for f in self.picture for line in f.lines), cells - 4, 1)
            return box(lines[2 - height :], cells, height, Span("Viewscreen", "title"))
        if self.entry:
            return self.entry.panel(self.stage, cells, height)
        if self.offers and self.now.decision:
            return self._offers(self.now.decision, cells, height)
        if self.awaits == "others" and self.now.lobby:
            return awaited_box(self.now.lobby, cells, height)
        heading = "The scene is over" if self.stage.over else ""
        if self.awaits == "over":
            ending = "" if self.now.kind == "tour" else f" {self.stage.ending}."
            heading = f"The {self.now.kind} is over.{ending}"
        onward = joined(map(key_row, self.own_bindings()))
        return box(self._afterword(cells - 4), cells, height, heading, foot=onward)

    def paint(self, cells: int, height: int) -> list[Row]:
        self._logged = has_log(self.stage, cells)
        notes = self._note_rows(cells)
        needs = 2 + (
            len(self.offers) + 1 + notes if self.offers else len(self._afterword(cells - 4))
        )
        if self.entry:
            needs = self.entry.rows
        elif self.awaits == "others" and self.now.lobby:
            needs = 2 + max(2, len(self.now.lobby.awaited))
        story, banner = before(self.story, self.picture), self.banner()
        return scene_rows(
            self.now.title,
            self.stage,
            story,
            self.panel,
            banner,
            cells,
            height,
            max(3, needs),
            self.at if self.offers else None,
        )

    def _chosen(self) -> Offer | Group:
        if not self.offers or self.picture:
            raise Refused("no order is wanted just now")
        return self.entries[self.at]

    def action_move(self, step: int) -> None:
        self.at = (self.at + step) % max(1, len(self.entries))

    def action_pick(self, at: int) -> None:
        """A click selects an order, and a second click gives it."""
        if at == self.at:
            self.action_commit()
        else:
            self.at = at

    def action_commit(self) -> None:
        offer = self._chosen()
        if isinstance(offer, Group):
            self.group, self.at = offer, 0
        elif offer.why_not:
            raise Refused(offer.why_not)
        else:
            self.respond(offer.order, offer.label)

    def action_other_group(self) -> None:
        if group := self.group:
            self.group = None
            self.at = self.entries.index(group)

    def action_hint(self) -> None:
        self._chosen()
        self._select(advice := self.host.hint(self.player), opened=True)
        self.tell(advice.text)

    def action_inspect(self, ship: str = "") -> None:
        self.app.push_screen(details(self.stage, self.now.party))

    def action_replay(self) -> None:
        if (review := self.host.review(self.player)) is None:
            raise Refused("the replay is on the host's screen")
        self.app.push_screen(Replay(review))

    def action_keep(self, id: str) -> None:
        command = next(each for each in self.host.commands(self.player) if each.kind == id)
        self.respond(command.order, command.label)
