"""The page on which every kind of scene but the battle is played."""

from collections.abc import Sequence
from itertools import takewhile

from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.present.narration.line import Span
from bridge.present.offers import Advice, DecisionView, Offer, OfferGroup
from bridge.present.scenes.stage import StageView

from ..boards.awaited import awaited_box
from ..boards.battle_layout import log_before_playback
from ..boards.credits import credit_rows
from ..boards.scene_layout import details, has_log, introduction, page_width, scene_rows
from ..kit import keys
from ..kit.keymap import key_row
from ..kit.rows import (
    Row,
    box,
    clip,
    entry_rows,
    joined,
    list_row,
    more_marks,
    paragraphs,
    row,
    selected_rows,
    spread,
    visible_range,
    width,
    wrap,
)
from ..play.page import ScenePage
from ..review.replay import Replay

# The rows for the selected offer's note, and for the log's last lines once a scene is over.
_FEWEST_NOTE_ROWS, _AFTERWORD_ROWS = 2, 7
# A panel as tall as this gives its note a third row, even if its list must then scroll.
_TALL_PANEL = 12


def _note(entry: Offer | OfferGroup) -> str:
    """Return an entry's note, unless it only repeats the label."""
    return "" if isinstance(entry, OfferGroup) or entry.note == entry.label else entry.note


def _note_lines(entry: Offer | OfferGroup, cells: int) -> list[Row]:
    """Draw an entry's note. If it has several lines, the first stands out."""
    first, *rest = _note(entry).split("\n")
    texts = [Span(first, "" if rest else "dim"), *(Span(text, "dim") for text in rest)]
    return paragraphs((each for each in texts if each.text), cells)


class StagePage(ScenePage):
    """The page of any scene but a battle: its board, and a list of offers to choose from."""

    BINDINGS = keys.SCENE

    offers: Sequence[Offer] = ()
    # The group that has been opened, and the row that is selected.
    group: OfferGroup | None = None
    at = 0
    _has_log = True
    # The title and the question of the last menu. The cursor stays put while they are the same.
    _menu = ("", "")

    @property
    def entries(self) -> list[Offer | OfferGroup]:
        """The list's rows: the open group's offers, or else each group once and the rest."""
        if self.group:
            return [offer for offer in self.offers if offer.group == self.group]
        groups = {offer.group: offer for offer in reversed(self.offers)}
        return [o.group or o for o in self.offers if not o.group or groups[o.group] is o]

    @property
    def stage(self) -> StageView:
        """The view of the scene that is on screen."""
        assert isinstance(self.scene, StageView)
        return self.scene

    def open_briefing(self) -> None:
        if reader := introduction(self.stage):
            self.app.push_screen(reader)

    def discard_answer(self) -> None:
        self.offers, self.group = (), None

    def prepare_for_answer(self) -> None:
        if (decision := self.now.decision) and decision.kind != "interlude":
            self.offers = decision.offers
            # A menu's choices are the players' own, so none is made for them until they ask.
            if self.stage.is_menu:
                if self._menu != (menu := (self.stage.title, decision.question)):
                    allowed = (at for at, each in enumerate(self.offers) if not each.why_not)
                    self._menu, self.at = menu, next(allowed, 0)
                self.at = min(self.at, len(self.offers) - 1)
            else:
                self._select(decision.suggested)

    def _select(self, advice: Advice, *, opened: bool = False) -> None:
        """Move the cursor to an advised order, or to its group unless that is to be `opened`."""
        offer = next((each for each in self.offers if each.order == advice.offered), None)
        self.group = offer.group if offer and opened else None
        entry = offer if offer is None or self.group else offer.group or offer
        self.at = self.entries.index(entry) if entry else 0

    def own_bindings(self) -> list[Binding]:
        if self.offers:
            return [*keys.OFFERS, keys.OTHER_GROUP] if self.group else keys.OFFERS
        can_export = self.now.kind == "tour" and self.player.runs_the_game
        over = keys.TOUR_OVER if can_export else keys.EPISODE_OVER
        return {"interlude": [keys.GO_ON], "over": over}.get(self.waiting_for, [])

    def topic(self) -> int:
        return self.stage.topic

    def _entry_rows(self, at: int, cells: int, *, selected: bool) -> list[Row]:
        """Draw one entry of the list, with its odds or why it is refused.

        The selected one takes as many rows as its words need.
        """
        entry = self.entries[at]
        why_not = entry.why_not if isinstance(entry, Offer) else None
        label = Span(entry.label, "dim" if why_not else "")
        odds = entry.odds
        if width(label) + width(odds) + 3 > cells and odds.count(" · ") == 2:
            # The last of three chances follows from the others.
            odds = odds.rpartition(" · ")[0]
        aside = Span(why_not, "dim") if why_not else Span(odds)
        if selected:
            return selected_rows(entry_rows(label, aside, cells - 2), cells, f"pick({at})")
        line = spread(label, clip(aside, max(cells * 3 // 4, cells - 3 - width(label))), cells - 2)
        return [list_row(line, cells, False, f"pick({at})")]

    def _rows_for_selecting(self, at: int, cells: int) -> int:
        """Return the further rows that an entry takes once it is selected, with its note."""
        own = self._entry_rows(at, cells, selected=True)
        return len(own) - 1 + len(_note_lines(self.entries[at], cells))

    def _note_rows(self, cells: int) -> int:
        """Return the most further rows that any selected entry takes in a panel this wide."""
        return max(self._rows_for_selecting(at, cells - 4) for at in range(len(self.entries)))

    def _offers_panel(self, decision: DecisionView, cells: int, height: int) -> list[Row]:
        """Draw the question, the part of the list that fits, and the selected note."""
        inner, entries = cells - 4, self.entries
        question = self.group.question if self.group else decision.question
        asked = wrap(Span(question, "strong"), inner)[:2]
        spare = height - 2 - len(asked) - len(entries)
        fewest = _FEWEST_NOTE_ROWS + (height >= _TALL_PANEL)
        noted = max(min(fewest, self._note_rows(cells)), self._rows_for_selecting(self.at, inner))
        noted = max(noted, min(spare, self._note_rows(cells)))
        room = max(1, height - 2 - len(asked) - noted)
        shown = visible_range(len(entries), self.at, room)
        listed = (self._entry_rows(at, inner, selected=at == self.at) for at in shown)
        rows = [*asked, *(line for lines in listed for line in lines)]
        rows += [row("")] * (room - len(shown)) + _note_lines(entries[self.at], inner)
        more = more_marks(shown, len(entries), "move(-1)", "move(1)")
        title = Span(decision.caller, "title")
        return box(
            rows, cells, height, title, right=more, tone="side0" if decision.station else "side1"
        )

    def _afterword(self, cells: int) -> list[Row]:
        """Draw what follows a scene: its own afterword, the credits, or how it ended."""
        if self.stage.afterword or self.stage.is_menu:
            return paragraphs(self.stage.afterword, page_width(cells + 4) - 4)
        if self.now.epilogue:
            return credit_rows(self.now.epilogue.credits, cells)
        if self._has_log:
            return wrap(Span(self.stage.ending, "title"), cells) if self.stage.ending else []
        latest = takewhile(lambda line: line.level != "turn", reversed(self.log_so_far))
        rows: list[Row] = []
        for lines in (wrap(line.spans, cells, 1) for line in latest if not line.level):
            if rows and len(rows) + len(lines) > _AFTERWORD_ROWS:
                break
            rows[:0] = lines
        return rows

    def panel(self, cells: int, height: int) -> list[Row]:
        """Draw the panel under the board: a playback, dice to type, the offers or the ending."""
        if self.shown_frames:
            lines = paragraphs(
                (line.spans for f in self.shown_frames for line in f.lines), cells - 4, 1
            )
            return box(lines[2 - height :], cells, height, Span("Viewscreen", "title"))
        if self.dice_entry:
            return self.dice_entry.panel(self.stage, cells, height)
        if self.offers and self.now.decision:
            return self._offers_panel(self.now.decision, cells, height)
        if self.now.called:
            return next(filter(None, (part.panel(cells, height) for part in self.page_parts)))
        if self.waiting_for == "others" and self.now.lobby:
            return awaited_box(self.now.lobby, cells, height)
        heading = "The scene is over" if self.stage.over else ""
        if self.waiting_for == "over":
            ending = f" {self.stage.ending}." if self.stage.ending else ""
            heading = f"The {self.now.kind} is over.{ending}"
        onward = joined(map(key_row, self.own_bindings()))
        return box(self._afterword(cells - 4), cells, height, heading, foot=onward)

    def paint(self, cells: int, height: int) -> list[Row]:
        self._has_log = has_log(self.stage, cells)
        if self.offers and (decision := self.now.decision):
            wide = page_width(cells)
            asked = len(wrap(decision.question, wide - 4)[:2])
            needs = 2 + asked + len(self.offers) + self._note_rows(wide)
        else:
            needs = 2 + len(self._afterword(cells - 4))
        if self.dice_entry:
            needs = self.dice_entry.rows
        elif self.waiting_for == "others" and self.now.lobby:
            needs = 2 + max(2, len(self.now.lobby.awaited))
        story, banner = log_before_playback(self.log_so_far, self.shown_frames), self.banner()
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

    def _selected_entry(self) -> Offer | OfferGroup:
        """Return the offer or group under the cursor. Raises Refused if there is none."""
        if not self.offers or self.shown_frames:
            raise Refused("no order is wanted just now")
        return self.entries[self.at]

    def action_move(self, step: int) -> None:
        """Move the cursor up or down the list, wrapping round."""
        self.at = (self.at + step) % max(1, len(self.entries))

    def action_pick(self, at: int) -> None:
        """Select a clicked row, or give its order if it was selected already."""
        if at == self.at:
            self.action_commit()
        else:
            self.at = at

    def action_commit(self) -> None:
        """Give the selected order, or open the selected group."""
        offer = self._selected_entry()
        self.check_order_is_meant()
        if isinstance(offer, OfferGroup):
            self.group, self.at = offer, 0
        elif offer.why_not:
            raise Refused(offer.why_not)
        else:
            self.respond(offer.order, offer.label)

    def action_other_group(self) -> None:
        """Close the open group, and go back to the list of groups."""
        if group := self.group:
            self.group = None
            self.at = self.entries.index(group)

    def action_hint(self) -> None:
        """Select the order that the AI would give, and say why."""
        self._selected_entry()
        self.ask_for_hint(lambda hint: self._select(hint, opened=True))

    def action_inspect(self, ship: str = "") -> None:
        """Open the window with all the scene's details and the party's sheets."""
        self.app.push_screen(details(self.stage, self.now.party))

    def action_replay(self) -> None:
        """Open the replay of the game so far."""
        if (review := self.host.review(self.player)) is None:
            raise Refused("the replay is on the host's screen")
        self.app.push_screen(Replay(review))

    def action_keep(self, id: str) -> None:
        """Run the command with this id, which exports a finished tour's log or its ship."""
        command = next(each for each in self.host.commands(self.player) if each.kind == id)
        self.respond(command.order, command.label)
