"""A game on screen: the host's snapshots played out in frames, the log, undo and the menu."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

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
from ..setup.stations import Stations
from .asking import hand_over, interview
from .dice_entry import DiceEntry, DiceLine
from .menu import game_menu
from .part import Part

# With nobody to wait for and no effects, a turn stays up this long.
_GLANCE = 0.4
# Seconds of playback by which a screen may be behind a shared game.
_LONGEST_LAG = 6
_PLAY_GOES_ON = "Play can go on. Each answer tries again, and the first that works saves it all."


class ScenePage(Page):
    """What the pages of the battle and of the other scenes share. `now` is the last snapshot."""

    LEAVING = "the game is kept"

    def __init__(self, host: Link, now: Snapshot) -> None:
        super().__init__()
        self.host, self.now = host, now
        self._scene_key = now.scene_key
        self.extras: list[Part] = []
        self.frames: deque[Frame] = deque()
        # The frame that is up, with those before it in the same picture. Empty between playbacks.
        self.picture: list[Frame] = []
        self.skipping = False
        self.thinking: Worker[None] | None = None
        # The dice that are being typed in.
        self.entry: DiceEntry | None = None
        self.dice_line = DiceLine(
            lambda replies: self.respond(Request.TYPE_DICE, "Dice", replies=replies)
        )
        # Something has changed behind its back, so it goes on afresh when it is on top.
        self.stale = False
        # The last change was another player's, made while this one was choosing.
        self.overtaken = False
        self._briefing: BasePage | None = None
        self._timer: Timer | None = None
        self._announced: str | None = None

    def add(self, part: Part) -> None:
        """Textual looks for a binding's action on the page, so the part's are put there."""
        self.extras.append(part)
        for name in dir(type(part)):
            if name.startswith("action_"):
                setattr(self, name, getattr(part, name))

    def settle(self) -> None:
        """Get ready for a person's answer, or show that the game is over."""

    def unsettle(self) -> None:
        """Forget the answer that was being prepared."""

    def introduce(self) -> None:
        """Put up the text of a scene that has just begun."""

    def action_inspect(self, ship: str = "") -> None:
        raise NotImplementedError

    def topic(self) -> int:
        """The manual's section on what is in focus."""
        raise NotImplementedError

    def own_bindings(self) -> list[Binding]:
        """The keys for what the scene is waiting for."""
        raise NotImplementedError

    @property
    def player(self) -> Player:
        return self.host.keyboard

    @property
    def progress(self) -> object:
        return self.now.revision

    @property
    def scene(self) -> SceneView:
        return self.picture[-1].scene if self.picture else self.now.scene

    @property
    def story(self) -> Sequence[Line]:
        """The log, as far as the playback has come."""
        return self.now.log[: len(self.now.log) - sum(len(frame.lines) for frame in self.frames)]

    @property
    def awaits(self) -> str:
        """The kind of decision that is waiting, or else what is."""
        return self.now.decision.kind if self.now.decision else self.now.waiting

    def parts(self) -> ComposeResult:
        yield self.dice_line

    def draw(self, cells: int, height: int) -> None:
        if self._outlived:
            return
        typing = self.entry is not None and not self.picture
        self.set_focus(self.dice_line if typing else None)
        super().draw(cells, height)
        self.canvas.hold(self.dice_line, "slot")
        if typing:
            self.dice_line.catch_up()

    def on_mount(self) -> None:
        if self.now.opening and not self.now.desk:
            self.introduce()
            self._briefing = None if self.is_active else self.bells.page
        if self.now.lobby:
            self._look()
        self.proceed()

    def hear(self) -> None:
        if not self.is_mounted or self._outlived:
            return
        was, top = self.now, self.bells.page
        if top is not self:
            # A window stays as it is, unless it only shows what the others have left behind.
            later, self.stale = self.host.snapshot(self.player, was.revision), True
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
        if self._outlived or not (self.picture or (same and now.frames == ())):
            self.proceed()

    def _catch_up(self) -> None:
        """A friend's order is not played back to someone who is choosing their own."""
        was = self.now.lobby
        self._look()
        if was and self.now.lobby and was.phase == self.now.lobby.phase and not self.picture:
            self.overtaken = True
            if was.yours and self.now.lobby.yours:
                self.frames.clear()

    def returned(self) -> None:
        if self.stale:
            self._stop_thinking()
            self._catch_up()
        if self.stale or (self.picture and self._timer is None):
            self.proceed()

    def after_input(self) -> None:
        # A command that was refused or cancelled may have left a playback waiting.
        if self.stale:
            self.returned()

    # Talking to the host.

    def submit(self, submission: Submission) -> Receipt:
        return self.host.submit(self.player, self.now.revision, submission)

    def give(self, submission: Submission) -> None:
        self.take(self.submit(submission))

    def take(self, receipt: Receipt) -> None:
        """Show what came of an answer. A refusal is raised."""
        if receipt.refusal:
            raise Refused(with_keys(receipt.refusal) if self.now.coaching else receipt.refusal)
        unsaved, self.overtaken = self.now.save_problem, False
        self._look()
        self.proceed()
        if unsaved:
            self.bells.page.refuse(receipt.parting)
        if receipt.news:
            (self.bells.page if self._outlived else self).tell(receipt.news)

    def respond(
        self,
        order: AnyOrder,
        heading: str,
        done: Callable[[], object] = list,
        replies: tuple[str, ...] = (),
    ) -> None:
        """Give an offer's order, with a window for each question that it brings."""

        def finished(receipt: Receipt) -> None:
            self.take(receipt)
            done()
            hand_over(self.bells, receipt)

        remark = partial(self.host.remark, self.player)
        interview(self.bells, heading, Response(order, replies), self.submit, remark, finished)

    def ask_for_hint(self, follow: Callable[[Advice], object]) -> None:
        def work() -> list[Advice]:
            try:
                return [self.host.hint(self.player)]
            except GameError:
                # The game went on before the search began.
                return []

        def take(advice: Advice) -> None:
            if self.now.decision == decision and not self.picture:
                follow(advice)
                self.tell(advice.text)

        decision = self.now.decision
        self.tell("thinking")
        self.in_background(work, take)

    def _look(self) -> None:
        self.now = self.host.snapshot(self.player, self.now.revision)
        if self.now.frames is None:
            self._stop_thinking()
            self.frames.clear()
            self.picture = []
        self.frames += self.now.frames or ()

    # Playback.

    @property
    def _outlived(self) -> bool:
        """The game has gone to another scene, which gets a page of its own."""
        return self._scene_key != self.now.scene_key

    def interrupt(self) -> None:
        """Bring the log up to the game, which goes on when this page is on top again."""
        if self.picture:
            self._stop_timer()
            self._stop_thinking()
            self.frames.clear()
            self.picture, self.stale, self.entry = [], True, None
            self.unsettle()

    def proceed(self) -> None:
        """Go on until a frame must be held or a person is needed."""
        self._stop_timer()
        self.stale = False
        unsaved = self.host.save_problem
        with self.host.one_save():
            goes_on = self._play_on()
        if self.host.save_problem != unsaved:
            self._look()
        if goes_on:
            self._announce_save()
            if self.bells.due is not self:
                self.repaint()
        elif self in self.app.screen_stack:
            self.bells.play(self.host)

    def _play_on(self) -> bool:
        """False if the game has outlived this page."""
        while self._timer is None and not self.thinking:
            if self._outlived:
                return False
            if self.frames:
                if hold := self._show(self.frames.popleft()):
                    self._timer = self.set_timer(hold, self._held)
            elif self.now.waiting == "search":
                self.picture = self.picture or [Frame(self.now.scene)]
                self.thinking = self.in_background(lambda: [self.host.think()], self._thought)
            elif self.host.advance():
                self._look()
            else:
                self._rest()
                break
        return True

    def _rest(self) -> None:
        self.picture, self.skipping = [], False
        self.entry = self.dice_line.ask(self.now.dice, self.entry) if self.now.dice else None
        self.unsettle()
        self.settle()
        for part in self.extras:
            part.settled()

    def _thought(self, _: object) -> None:
        self.thinking = None
        self._look()
        self._held()

    def _stop_thinking(self) -> None:
        if self.thinking is not None:
            self.thinking.cancel()
            self.thinking = None

    def _show(self, frame: Frame) -> float:
        self.picture = [frame] if frame.fresh else [*self.picture, frame]
        if any(line.level == "turn" for line in frame.lines) and self.now.unattended:
            self.skipping = False
            return _GLANCE
        settings = self.bells.settings
        return frame.hold * SPEEDS[settings.speed] if settings.effects and not self.skipping else 0

    def _held(self) -> None:
        self._timer = None
        if self.is_active:
            self.proceed()

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def _announce_save(self) -> None:
        problem, known = self.now.save_problem, self._announced
        self._announced = problem
        if problem and not known:
            text = f"{problem}\n\n{_PLAY_GOES_ON}"
            self.app.push_screen(message("The game is not being saved", text))
        elif known and not problem:
            self.tell("the game is being saved again")

    # Keys.

    def live_bindings(self) -> list[Binding]:
        live = keys.PLAYBACK
        if not self.picture:
            live = [*(keys.DICE if self.entry else self.own_bindings()), *keys.GAME]
        for part in self.extras:
            live = part.bindings(live)
        return live

    def labels(self) -> dict[str, str]:
        labels = {"dice.roll_rest": ""} if self.entry and len(self.entry.lines) == 1 else {}
        return labels | {id: text for part in self.extras for id, text in part.labels().items()}

    def unbound_key(self, event: Key) -> None:
        if self.picture:
            # Or it would go on to act on the decision that follows.
            event.stop()
            self.action_skip()
        else:
            super().unbound_key(event)

    def action_at(self, x: int, y: int) -> str:
        return "skip" if self.picture and y < self.size.height - 1 else super().action_at(x, y)

    def banner(self) -> Span:
        trouble = Span("NOT SAVED" if self.now.save_problem else "", "alarm reverse")
        banners = (trouble, *(part.banner() for part in self.extras))
        return next((banner for banner in banners if banner.text), trouble)

    def action_go_on(self) -> None:
        if self.now.decision:
            self.give(self.now.decision.offers[0].order)

    def action_skip(self) -> None:
        self.skipping = True
        self.proceed()

    def action_step(self) -> None:
        self.proceed()

    def action_undo(self) -> None:
        self.give(Request.UNDO)

    def action_redo(self) -> None:
        self.give(Request.REDO)

    def action_log(self) -> None:
        self.app.push_screen(WholeLog(self.story))

    def action_help(self) -> None:
        self.app.push_screen(Help(self.topic()))

    def reseat(self, ship: str, seat: Seat) -> None:
        self.submit(Reseat(ship, seat)).checked()
        self._look()

    def _edit_stations(self, ship: SeatView) -> None:
        reseat = partial(self.reseat, ship.ship)
        self.app.push_screen(Stations(ship.name, ship.crew, ship.seat, reseat))
        self.stale = True

    def action_menu(self) -> None:
        entries = [entry for part in self.extras for entry in part.menu_entries()]
        self.app.push_screen(game_menu(self, self.now, entries, self._edit_stations, self.LEAVING))
