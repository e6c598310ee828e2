"""A game on screen: the host's snapshots played out in frames, the log, undo and the menu."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Key
from textual.timer import Timer
from textual.worker import Worker

from bridge.core.errors import GameError, Refused
from bridge.core.seating import Seat
from bridge.host.link import Link
from bridge.host.players import Player
from bridge.host.requests import Receipt, Request, Reseat, Response, Submission
from bridge.host.snapshot import SeatView, Snapshot
from bridge.present.narration.line import Line, Span
from bridge.present.offers import Advice, AnyOrder
from bridge.present.presenter import Frame, SceneView
from bridge.storage.settings import SPEEDS

from ..kit import keys
from ..kit.base_page import BasePage
from ..kit.dialogs import WholeLog, message
from ..kit.help import Help
from ..kit.keymap import with_keys
from ..kit.page import Page
from ..setup.stations import StationsForm
from .dice_entry import DiceEntry, DiceLine
from .menu import game_menu
from .part import PagePart
from .question_dialogs import open_text_or_download, submit_with_questions

T = TypeVar("T")
# Seconds for which a turn stays up when the AI runs every ship.
_UNATTENDED_TURN = 0.4
# Seconds of playback by which a screen may be behind a shared game.
_LONGEST_LAG = 6
_PLAY_GOES_ON = "Play can go on. Each answer tries again, and the first that works saves it all."


class ScenePage(Page):
    """The base of the pages on which a game is played. `now` is the host's last snapshot.

    It alternates between playing frames out and resting. `run_on` shows frames and lets the host
    give the program's answers until a person is needed. `_rest` then has the page and its parts
    prepare for that person's answer.
    """

    LEAVING = "the game is kept"

    def __init__(self, host: Link, now: Snapshot) -> None:
        super().__init__()
        self.host, self.now = host, now
        self._scene_key = now.scene_key
        self.page_parts: list[PagePart] = []
        self.frames: deque[Frame] = deque()
        # The frame that is up, with those before it in the same picture. Empty between playbacks.
        self.shown_frames: list[Frame] = []
        self.skipping = False
        self.thinking: Worker[None] | None = None
        # The dice that are being typed in.
        self.dice_entry: DiceEntry | None = None
        self.dice_line = DiceLine(
            lambda replies: self.respond(Request.TYPE_DICE, "Dice", replies=replies)
        )
        # The game has changed while a window covered this page, so it must catch up.
        self.must_catch_up = False
        # The last change was another player's, made while this one was choosing.
        self.changed_by_a_friend = False
        self._briefing: BasePage | None = None
        self._timer: Timer | None = None
        self._announced: str | None = None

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

    def open_briefing(self) -> None:
        """Put up the text of a scene that has just begun."""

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
    def player(self) -> Player:
        """The player at this keyboard."""
        return self.host.keyboard

    @property
    def is_guest(self) -> bool:
        """Whether the host is on another machine, so that any call but `snapshot` may be slow."""
        return not self.player.runs_the_game

    @property
    def is_waiting_for_host(self) -> bool:
        """Whether a call to a distant host has yet to be answered."""
        return self.is_guest and self.shell.network.is_waiting

    @property
    def progress(self) -> object:
        return self.now.revision

    @property
    def scene(self) -> SceneView:
        """The scene to draw: the playback's, or else the last snapshot's."""
        return self.shown_frames[-1].scene if self.shown_frames else self.now.scene

    @property
    def log_so_far(self) -> Sequence[Line]:
        """The log, as far as the playback has come."""
        return self.now.log[: len(self.now.log) - sum(len(frame.lines) for frame in self.frames)]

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

    def on_mount(self) -> None:
        """Show a new scene's briefing, and start its play."""
        if self.now.opening and not self.now.desk:
            self.open_briefing()
            self._briefing = None if self.is_active else self.shell.page
        if self.now.lobby:
            self._take_snapshot()
        self.run_on()

    def game_changed(self) -> None:
        """Catch up with a change that another device has made, unless a window is in the way."""
        if (
            not self.is_mounted
            or self._is_scene_over
            or self.shell.network.postpone(self.game_changed)
        ):
            return
        was, top = self.now, self.shell.page
        if top is not self:
            # A window stays open, unless it is a briefing or a result that the game has passed.
            later, self.must_catch_up = self.host.snapshot(self.player, was.revision), True
            passed = (
                top is self._briefing and later.frames and not (later.lobby and later.lobby.yours)
            )
            if passed or (top.SHOWS_THE_END and later.scene_key != was.scene_key):
                top.dismiss()
            return
        if sum(frame.hold for frame in self.frames) > _LONGEST_LAG:
            self.frames = deque(frame._replace(hold=0) for frame in self.frames)
        self._catch_up()
        now = self.now
        same = (was.decision, was.dice, was.waiting) == (now.decision, now.dice, now.waiting)
        if self._is_scene_over or not (self.shown_frames or (same and now.frames == ())):
            self.run_on()

    def _catch_up(self) -> None:
        """Take a new snapshot. A friend's order is not played back to one who is choosing."""
        was = self.now.lobby
        self._take_snapshot()
        if was and self.now.lobby and was.phase == self.now.lobby.phase and not self.shown_frames:
            self.changed_by_a_friend = True
            if was.yours and self.now.lobby.yours:
                self.frames.clear()

    def back_on_top(self) -> None:
        """Go on with the game, or with its playback, now that the windows above have closed."""
        if self.shell.network.postpone(self.back_on_top) or not self.is_active:
            return
        if self.must_catch_up:
            self._stop_thinking()
            self._catch_up()
        if self.must_catch_up or (self.shown_frames and self._timer is None):
            self.run_on()

    def after_input(self) -> None:
        # A command that was refused or cancelled may have left a playback waiting.
        if self.must_catch_up:
            self.back_on_top()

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

        def finished(receipt: Receipt) -> None:
            self.show_receipt(receipt)
            done()
            open_text_or_download(self.shell, receipt)

        if order is not Request.TYPE_DICE:
            self._check_not_typed_ahead()
        first, remark = Response(order, replies), partial(self.host.remark, self.player)
        submit_with_questions(
            self.shell, heading, first, self.submit, remark, finished, is_remote=self.is_guest
        )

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
            if self.now.decision != decision or self.shown_frames:
                return
            with self.shell.refusals():
                if isinstance(hint, GameError):
                    raise hint
                follow(hint)
                self.show_news(hint.text)

        decision = self.now.decision
        self.show_news("looking for the best order")
        self.in_background(search, take)

    def _take_snapshot(self) -> None:
        """Take a new snapshot, and queue its frames. If the game went back, drop the old ones."""
        self.now = self.host.snapshot(self.player, self.now.revision)
        if self.now.frames is None:
            self._stop_thinking()
            self.frames.clear()
            self.shown_frames = []
        self.frames += self.now.frames or ()

    # Playback.

    @property
    def _is_scene_over(self) -> bool:
        """Whether the game has gone on to another scene, which gets a page of its own."""
        return self._scene_key != self.now.scene_key

    def cut_playback_short(self) -> None:
        """Cut any playback short. The game goes on when this page is next on top."""
        if self.shown_frames:
            self._stop_timer()
            self._stop_thinking()
            self.frames.clear()
            self.shown_frames, self.must_catch_up, self.dice_entry = [], True, None
            self.discard_answer()

    def run_on(self) -> None:
        """Run the game on until a frame must be held or a person is needed."""
        self._stop_timer()
        self.must_catch_up = False
        unsaved = self.host.save_problem
        with self.host.one_save():
            goes_on = self._play_on()
        if self.host.save_problem != unsaved:
            self._take_snapshot()
        if goes_on:
            self._report_save_problem()
            if self.shell.repaint_due is not self:
                self.repaint()
        elif self in self.app.screen_stack:
            self.shell.play(self.host)

    def _play_on(self) -> bool:
        """Show frames and take the program's turns. False if the game has left this scene."""
        while self._timer is None and not self.thinking:
            if self._is_scene_over:
                return False
            if self.frames:
                if hold := self._show_frame(self.frames.popleft()):
                    self._timer = self.set_timer(hold, self._held)
            elif self.now.waiting == "search":
                self.shown_frames = self.shown_frames or [Frame(self.now.scene)]
                self.thinking = self.in_background(lambda: [self.host.think()], self._after_search)
            elif self.host.advance():
                self._take_snapshot()
            else:
                self._rest()
                break
        return True

    def _rest(self) -> None:
        """End the playback, and get the page and its parts ready for a person's answer."""
        self.shown_frames, self.skipping = [], False
        self.dice_entry = (
            self.dice_line.ask(self.now.dice, self.dice_entry) if self.now.dice else None
        )
        self.discard_answer()
        self.prepare_for_answer()
        for part in self.page_parts:
            part.prepare()

    def _after_search(self, _: object) -> None:
        """Go on, now that the AI's search has finished."""
        self.thinking = None
        self._take_snapshot()
        self._held()

    def _stop_thinking(self) -> None:
        """Cancel the AI's search, if one is running."""
        if self.thinking is not None:
            self.thinking.cancel()
            self.thinking = None

    def _show_frame(self, frame: Frame) -> float:
        """Put a frame up. Returns the seconds for which it should stay."""
        self.shown_frames = [frame] if frame.clears_viewscreen else [*self.shown_frames, frame]
        if any(line.level == "turn" for line in frame.lines) and self.now.unattended:
            self.skipping = False
            return _UNATTENDED_TURN
        settings = self.shell.settings
        return frame.hold * SPEEDS[settings.speed] if settings.effects and not self.skipping else 0

    def _held(self) -> None:
        """Go on, now that a frame has been up for long enough, unless a window is open."""
        self._timer = None
        if self.is_active:
            self.run_on()

    def _stop_timer(self) -> None:
        """Cancel the wait for the next frame of the playback."""
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def _report_save_problem(self) -> None:
        """Tell the player once when saving begins to fail, and once when it works again."""
        problem, known = self.now.save_problem, self._announced
        self._announced = problem
        if problem and not known:
            text = f"{problem}\n\n{_PLAY_GOES_ON}"
            self.app.push_screen(message("The game is not being saved", text))
        elif known and not problem:
            self.show_news("the game is being saved again")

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
        return labels | {id: text for part in self.page_parts for id, text in part.labels().items()}

    def unbound_key(self, event: Key) -> None:
        if self.shown_frames:
            # Or it would go on to act on the decision that follows.
            event.stop()
            self.action_skip()
        else:
            super().unbound_key(event)

    def action_at(self, x: int, y: int) -> str:
        return "skip" if self.shown_frames and y < self.size.height - 1 else super().action_at(x, y)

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

    def action_skip(self) -> None:
        """Skip the playback, up to this player's next decision."""
        self.skipping = True
        self.run_on()

    def action_step(self) -> None:
        """Show the playback's next frame now."""
        self.run_on()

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
