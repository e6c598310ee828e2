"""A game on screen: the player's calls to the host, and the keys for the log, undo and the menu."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.worker import Worker

from bridge.core.errors import GameError, Refused
from bridge.core.seating import Seat
from bridge.host.link import Link
from bridge.host.requests import Receipt, Request, Reseat, Response, Submission
from bridge.host.snapshot import SeatView, Snapshot
from bridge.present.narration.line import Span
from bridge.present.offers import Advice, AnyOrder, DecisionView

from ..kit import keys
from ..kit.dialogs import WholeLog
from ..kit.help import Help
from ..kit.keymap import with_keys
from ..setup.stations import StationsForm
from .dice_entry import DiceEntry, DiceLine
from .menu import game_menu
from .part import PagePart
from .playback import PlaybackPage
from .question_dialogs import open_text_or_download, submit_with_questions

T = TypeVar("T")


class ScenePage(PlaybackPage):
    """The base of the pages on which a game is played.

    Whenever the playback rests, the page and its parts prepare a person's answer, which `give` or
    `respond` sends to the host.
    """

    # The decision for which a hint is being worked out.
    _awaiting_hint: DecisionView | None = None
    # The worker that checks a hint's win chance, with the notice that shows that hint.
    _checking_hint: tuple[Worker[None], Span | None] | None = None
    # The called roll whose questions are on screen.
    _making_roll: tuple[str, ...] = ()
    LEAVING = "the game is kept"

    def __init__(self, host: Link, now: Snapshot) -> None:
        super().__init__(host, now)
        self.page_parts: list[PagePart] = []
        # The dice that are being typed in.
        self.dice_entry: DiceEntry | None = None
        self.dice_line = DiceLine(
            lambda replies: self.respond(Request.TYPE_DICE, "Dice", replies=replies)
        )

    def add(self, part: PagePart) -> None:
        """Add a part to this page. Its `action_` methods become the page's, where Textual looks."""
        self.page_parts.append(part)
        for name in dir(type(part)):
            if name.startswith("action_"):
                setattr(self, name, getattr(part, name))

    def prepare_for_answer(self) -> None:
        """Get ready for a person's answer, or show that the game is over."""

    def discard_answer(self) -> None:
        """Forget the answer that was being prepared."""

    def action_inspect(self, ship: str = "") -> None:
        """Open the details of the scene, or of one ship."""
        raise NotImplementedError

    def topic(self) -> int:
        """The manual's section on what is in focus."""
        raise NotImplementedError

    def own_bindings(self) -> list[Binding]:
        """The keys for what the scene is waiting for."""
        raise NotImplementedError

    @property
    def is_guest(self) -> bool:
        """Whether the host is on another machine, so that any call but `snapshot` may be slow."""
        return not self.player.runs_the_game

    @property
    def is_waiting_for_host(self) -> bool:
        """Whether a call to a distant host has yet to be answered."""
        return self.is_guest and self.shell.network.is_waiting

    @property
    def waiting_for(self) -> str:
        """What the game is waiting for: the kind of decision, or else "dice", "over" and so on."""
        return self.now.decision.kind if self.now.decision else self.now.waiting

    def parts(self) -> ComposeResult:
        yield self.dice_line

    def draw(self, cells: int, height: int) -> None:
        if self._is_scene_over:
            return
        typing = self.dice_entry is not None and not self.shown_frames
        self.set_focus(self.dice_line if typing else None)
        super().draw(cells, height)
        self.canvas.hold(self.dice_line, "slot")
        if typing:
            self.dice_line.show_entry()

    def _rest(self) -> None:
        """Get the page and its parts ready for a person's answer."""
        self.dice_entry = (
            self.dice_line.ask(self.now.dice, self.dice_entry) if self.now.dice else None
        )
        self.discard_answer()
        self.prepare_for_answer()
        for part in self.page_parts:
            part.prepare()

    def _playback_cut_short(self) -> None:
        self.dice_entry = None
        self.discard_answer()

    # Talking to the host.

    def ask_host(self, call: Callable[[], T], then: Callable[[T], object]) -> None:
        """Hand `then` the result of a call on the host. A guest's is made in another thread."""
        self.shell.call_host(call, then, is_remote=self.is_guest)

    def _check_not_typed_ahead(self) -> None:
        """Refuse a key that would give an order which was not yet on screen when it was pressed."""
        if self.shell.is_typed_ahead or self.is_waiting_for_host:
            raise Refused(
                "that key came before the host's answer; press it again to give the order"
            )

    def submit(self, submission: Submission) -> Receipt:
        """Send something to the host, and wait for its receipt. For a guest, call it by
        `ask_host`.
        """
        return self.host.submit(self.player, self.now.revision, submission)

    def give(self, submission: Submission) -> None:
        """Send an order or a request that has no questions, and show what comes of it."""
        self.ask_host(partial(self.submit, submission), self.show_receipt)

    def show_receipt(self, receipt: Receipt) -> None:
        """Go on from the host's receipt, and show its news. Raises Refused if it is a refusal."""
        if receipt.refusal:
            raise Refused(with_keys(receipt.refusal) if self.now.coaching else receipt.refusal)
        unsaved, self.changed_by_a_friend = self.now.save_problem, False
        self._take_snapshot()
        self.run_on()
        if unsaved:
            self.shell.page.show_refusal(receipt.parting)
        if receipt.news:
            (self.shell.page if self._is_scene_over else self).show_news(receipt.news)

    def respond(
        self,
        order: AnyOrder,
        heading: str,
        done: Callable[[], object] = list,
        replies: tuple[str, ...] = (),
    ) -> None:
        """Give an offer's order, with a window for each question that it brings."""

        def forget_roll() -> None:
            self._making_roll = ()

        def finished(receipt: Receipt) -> None:
            forget_roll()
            self.show_receipt(receipt)
            done()
            open_text_or_download(self.shell, receipt)

        if order is not Request.TYPE_DICE:
            self._check_not_typed_ahead()
        first, remark = Response(order, replies), partial(self.host.remark, self.player)
        self._making_roll = self.now.called[:1] if order is Request.MAKE_ROLL else ()
        submit_with_questions(
            self.shell,
            heading,
            first,
            self.submit,
            remark,
            finished,
            is_remote=self.is_guest,
            if_cancelled=forget_roll,
        )

    def _close_overtaken_window(self, later: Snapshot) -> None:
        if self._making_roll and self._making_roll != later.called[:1]:
            self._making_roll = ()
            self.shell.page.dismiss()
            self.show_news("that roll is no longer wanted")

    def ask_for_hint(self, follow: Callable[[Advice], object]) -> None:
        """Have a hint worked out in a worker. If it is still of use then, `follow` it and show
        it.
        """

        def search() -> list[Advice | GameError]:
            try:
                return [self.host.hint(self.player)]
            except GameError as error:
                return [error]

        def take(hint: Advice | GameError) -> None:
            if self.shell.network.postpone(partial(take, hint)):
                return
            if self._awaiting_hint == decision:
                self._awaiting_hint = None
            if self.now.decision != decision or self.shown_frames:
                return
            with self.shell.refusals():
                if isinstance(hint, GameError):
                    raise hint
                follow(hint)
                self.show_news(hint.in_full)
                if hint.is_unchecked:
                    self._check_hint()

        decision = self._awaiting_hint = self.now.decision
        self.show_news("looking for the best order")
        self.in_background(search, take)

    def _check_hint(self) -> None:
        """Have the hint on show checked in a worker, which the next key stops."""

        def check() -> Iterator[Advice]:
            with suppress(GameError):
                yield self.host.hint(self.player, checked=True)

        def take(hint: Advice) -> None:
            if self.notice is shown:
                self.show_news(hint.in_full)

        shown = self.notice
        self._checking_hint = self.in_background(check, take), shown

    def after_input(self) -> None:
        super().after_input()
        if self._checking_hint and self.notice is not self._checking_hint[1]:
            self._checking_hint[0].cancel()

    def check_order_is_meant(self) -> None:
        """Refuse the selected order if the key was meant to skip, or a hint will select another."""
        if self.has_just_played_out:
            raise Refused("there was nothing left to skip; press the key again to give this order")
        if self._awaiting_hint and self._awaiting_hint == self.now.decision:
            raise Refused("the hint is not ready yet; press the key again once it is")

    # Keys.

    def live_bindings(self) -> list[Binding]:
        live = keys.PLAYBACK
        if not self.shown_frames:
            live = [*(keys.DICE if self.dice_entry else self.own_bindings()), *keys.GAME]
        for part in self.page_parts:
            live = part.bindings(live)
        return live

    def labels(self) -> dict[str, str]:
        labels = (
            {"dice.roll_rest": ""} if self.dice_entry and len(self.dice_entry.lines) == 1 else {}
        )
        if self.dice_entry and self.dice_entry.takes_counts:
            labels["dice.counts"] = "Faces"
        return labels | {id: text for part in self.page_parts for id, text in part.labels().items()}

    def banner(self) -> Span:
        """The warning or the status for the top right corner, which may be empty."""
        trouble = Span("NOT SAVED" if self.now.save_problem else "", "alarm reverse")
        banners = (trouble, *(part.banner() for part in self.page_parts))
        return next((banner for banner in banners if banner.text), trouble)

    def action_go_on(self) -> None:
        """Go on from the pause between two scenes."""
        if self.now.decision:
            self._check_not_typed_ahead()
            self.give(self.now.decision.offers[0].order)

    def action_undo(self) -> None:
        """Ask the host to take back the last order."""
        self.give(Request.UNDO)

    def action_redo(self) -> None:
        """Ask the host to bring back the order that was undone."""
        self.give(Request.REDO)

    def action_log(self) -> None:
        """Open the whole log in a window."""
        self.app.push_screen(WholeLog(self.log_so_far))

    def action_help(self) -> None:
        """Open the rules at the section on what is selected."""
        self.app.push_screen(Help(self.topic()))

    def reseat(self, ship: str, seat: Seat) -> None:
        """Change who plays a ship's stations."""
        self.submit(Reseat(ship, seat)).checked()
        self._take_snapshot()

    def _edit_stations(self, ship: SeatView) -> None:
        """Open the form for who plays a ship's stations."""
        reseat = partial(self.reseat, ship.ship)
        self.app.push_screen(StationsForm(ship.name, ship.crew, ship.seat, reseat))
        self.must_catch_up = True

    def action_menu(self) -> None:
        """Open the game's menu."""
        entries = [entry for part in self.page_parts for entry in part.menu_entries()]
        self.app.push_screen(game_menu(self, self.now, entries, self._edit_stations, self.LEAVING))
