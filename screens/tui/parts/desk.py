"""The GM's desk, beside any scene: the palette, pausing the AI, and rating an encounter."""

from collections.abc import Callable
from functools import partial

from textual.binding import Binding

from bridge.host.requests import Request
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span
from bridge.present.offers import Offer

from ..kit import keys
from ..kit.command_palette import GameCommandPalette
from ..kit.dialogs import Confirm, Pick
from ..kit.keymap import key_name, key_row
from ..kit.listing import Item
from ..kit.rows import Row, Text, box, paragraphs, wrap
from ..play.page import ScenePage
from ..play.part import PagePart
from ..setup.rating import EncounterRating

# The decisions that are the GM's alone and open a window, with its title.
_QUESTIONS = {"held_back": "Is it over?", "firing": "Let it fire?"}


class Desk(PagePart):
    """The part of the GM's page that has their commands, the AI's pause and the encounter's
    rating.
    """

    def __init__(self, page: ScenePage) -> None:
        self.page, self.rating, self._details = page, EncounterRating(page), page.action_inspect
        # Whether all of the suggested phase was on the screen when that was last drawn.
        self._shows_phase = False

    def prepare(self) -> None:
        if self.page.waiting_for in _QUESTIONS:
            self.action_decide()

    def action_decide(self) -> None:
        """Ask the GM whether a trigger may fire, or a battle with hidden ships is really over."""
        if decision := self.page.now.decision:
            items = [Item(o.label, partial(self.page.give, o.order)) for o in decision.offers]
            self.page.app.push_screen(Pick(_QUESTIONS[decision.kind], items, [decision.question]))

    def bindings(self, live: list[Binding]) -> list[Binding]:
        page = self.page
        if page.waiting_for == "muster" and not page.shown_frames:
            live = [*keys.PLACING_SHIPS, *live]
        elif page.waiting_for in _QUESTIONS and not page.shown_frames:
            live = [keys.DECIDE, *live]
        elif page.now.ai_waits and not page.shown_frames:
            live = [keys.STEP_AI, *live]
        elif page.now.suggested_phase and not page.shown_frames:
            live = [live[0], keys.TAKE_PHASE, *live[1:]]
        first, *rest = live
        return [first, keys.PALETTE, keys.PAUSE, *rest, *keys.SHORTCUTS.values()]

    def labels(self) -> dict[str, str]:
        pause = "Pause AI" if self.page.shown_frames else ""
        labels = {"desk.pause": "Resume AI" if self.page.now.paused else pause}
        if self.page.waiting_for in _QUESTIONS and not self.page.shown_frames:
            labels[keys.DECIDE.id or ""] = _QUESTIONS[self.page.waiting_for]
        return labels

    def banner(self) -> Span:
        rated = self.rating.so_far(self.page.now.revision)
        if rated and self.page.waiting_for != "muster":
            return Span(rated.split(" (")[0].removeprefix("The "), "good")
        return Span(" AI PAUSED " if self.page.now.paused else "", "warn reverse", "pause")

    def menu_entries(self) -> list[Item]:
        label = "Resume the AI" if self.page.now.paused else "Pause the AI"
        return [Item(label, self.action_pause, key_name("desk.pause"))]

    def _rating_text(self) -> str:
        """The encounter's rating so far, in words. The first call for a revision starts it."""
        page = self.page
        return self.rating.of(page.now.revision, lambda: page.host.ratings(page.player))

    def panel(self, cells: int, height: int) -> list[Row]:
        page, battle = self.page, self.page.scene
        assert isinstance(battle, BattleView)
        texts: list[Text] = [Span(battle.status, "title")]
        if page.waiting_for == "held_back":
            texts += [Span("The players have not been told.", "warn"), "", key_row(keys.DECIDE)]
        elif page.waiting_for == "firing" and page.now.decision:
            texts += [key_row(keys.DECIDE, _QUESTIONS["firing"]), page.now.decision.question]
        elif battle.over:
            edit = key_row(keys.PALETTE, "Export, start the next fight, or edit")
            texts += ["", *map(key_row, page.own_bindings()), edit, key_row(keys.UNDO)]
        elif page.waiting_for == "muster":
            begin, add = keys.PLACING_SHIPS
            texts += [
                Span(self._rating_text(), "good"),
                Span("For a players' display, run: eightbells watch", "dim"),
                "",
                key_row(add),
                key_row(keys.PALETTE, "Edit anything: who runs a ship, typed dice…"),
                key_row(begin, "Begin the fight"),
            ]
        return box(paragraphs(texts, cells - 4), cells, height, "GM's desk")

    def side_column_rows(self, cells: int, height: int) -> list[Row]:
        """The orders that are suggested for the whole phase of the GM's ship."""
        words = () if self.page.shown_frames else self.page.now.suggested_phase
        rows = wrap(". ".join(words) + ".", cells - 4)
        self._shows_phase = len(rows) + 2 <= height
        if not words:
            return []
        if not self._shows_phase:
            rows = [*rows[: height - 3], key_row(keys.TAKE_PHASE, "shows the rest")]
        title = key_row(keys.TAKE_PHASE, "Follow these orders")
        return box(rows, cells, len(rows) + 2, title, tone="accent")

    def action_take_phase(self) -> None:
        """Give the suggested phase's orders. If they did not fit the screen, show them first."""
        take = partial(self.page.give, Request.TAKE_PHASE)
        if self._shows_phase:
            take()
        else:
            words = ". ".join(self.page.now.suggested_phase)
            self.page.app.push_screen(Confirm(f"{words}.", "Yes: follow these orders", take))

    def action_pause(self) -> None:
        """Pause the AI, or let it go on."""
        self.page.cut_playback_short()
        self.page.give(Request.RESUME if self.page.now.paused else Request.PAUSE)

    def action_step_ai(self) -> None:
        """Have the paused AI give one order."""
        self.page.give(Request.NEXT_ORDER)

    def action_rate(self) -> None:
        """Start rating the players' chance from here, for the banner to show."""
        self._rating_text()
        self.page.show_news("the rating will show at the top right, until the next order or edit")

    def action_inspect(self, ship: str = "") -> None:
        """Open the commands for a ship that was clicked, or else the details of all."""
        self.action_palette(ship) if ship else self._details()

    def _commands(self) -> list[Offer]:
        """The GM's commands. Any playback is cut short, since they act on the game as it is now."""
        self.page.cut_playback_short()
        return self.page.host.commands(self.page.player)

    def _item(self, command: Offer, done: Callable[[], object] = list) -> Item:
        """A list's entry that runs a command, and then calls `done`."""
        key = key_name(keys.SHORTCUTS[command.kind].id) if command.kind in keys.SHORTCUTS else ""
        run = partial(self.page.respond, command.order, command.label, done)
        return Item(command.label, run, command.note or key)

    def action_palette(self, ship: str = "", at: int = 0) -> None:
        """Open the list of the GM's commands.

        With a ship it has only that ship's, and it opens again after each, so that several are
        quick.
        """
        page, commands = self.page, self._commands()

        def again(at: int) -> None:
            if not page.shown_frames and page.waiting_for not in _QUESTIONS:
                self.action_palette(ship, at)

        if ship:
            own = enumerate(command for command in commands if command.target == ship)
            if items := [self._item(command, partial(again, n)) for n, command in own]:
                at = min(at, len(items) - 1)
                page.app.push_screen(Pick("GM's commands", items, at=at, search=True, cells=72))
            return
        items = [self._item(command) for command in commands if not command.target]
        items.append(Item("Undo", page.action_undo, key_name("game.undo")))
        items += [Item("Redo", page.action_redo, key_name("game.redo")), *self.menu_entries()]
        if isinstance(page.scene, BattleView):
            items.append(Item("Rate the encounter", self.action_rate, "the players' chance"))
        items += [self._item(command) for command in commands if command.target]
        page.app.push_screen(GameCommandPalette("GM's commands", items))

    def action_command(self, id: str) -> None:
        """Run the command that has this id, for its own key."""
        for command in self._commands():
            if command.kind == id:
                self.page.respond(command.order, command.label)
