"""Playing a game out on screen: the host's snapshots, shown one frame after another."""

from collections import deque
from collections.abc import Sequence
from time import monotonic

from textual.events import Key
from textual.timer import Timer
from textual.worker import Worker

from bridge.host.link import Link
from bridge.host.players import Player
from bridge.host.snapshot import Snapshot
from bridge.present.narration.line import Line
from bridge.present.presenter import Frame, SceneView
from bridge.storage.settings import SPEEDS

from ..kit.base_page import BasePage
from ..kit.dialogs import message
from ..kit.page import Page

# Seconds for which a turn stays up when the AI runs every ship.
_UNATTENDED_TURN = 0.4
# Seconds of playback by which a screen may be behind a shared game.
_LONGEST_LAG = 6
# Seconds after a playback's end in which a key must have been pressed to skip it.
_REACTION_TIME = 0.3
_PLAY_GOES_ON = "Play can go on. Each answer tries again, and the first that works saves it all."


class PlaybackPage(Page):
    """A page that keeps up with a game and plays out what happens. `now` is the last snapshot.

    `run_on` shows frames and lets the host give the program's answers until a person is needed.
    It then calls `_rest`. Nothing here submits a person's answer.
    """

    def __init__(self, host: Link, now: Snapshot) -> None:
        super().__init__()
        self.host, self.now = host, now
        self._scene_key = now.scene_key
        self.frames: deque[Frame] = deque()
        # The frame that is up, with those before it in the same picture. Empty between playbacks.
        self.shown_frames: list[Frame] = []
        self.skipping = False
        self.thinking: Worker[None] | None = None
        # The game has changed while a window covered this page, so it must catch up.
        self.must_catch_up = False
        # The last change was another player's, made while this one was choosing.
        self.changed_by_a_friend = False
        self._briefing: BasePage | None = None
        self._timer: Timer | None = None
        self._announced: str | None = None
        self._skippable_until = 0.0

    def _rest(self) -> None:
        """Get ready for a person's answer, now that the playback has ended."""
        raise NotImplementedError

    def _playback_cut_short(self) -> None:
        """Forget whatever was being prepared before the playback."""
        raise NotImplementedError

    def _close_overtaken_window(self, later: Snapshot) -> None:
        """Close the window on top, if it asks for an answer that is no longer wanted."""
        raise NotImplementedError

    def open_briefing(self) -> None:
        """Put up the text of a scene that has just begun."""

    @property
    def player(self) -> Player:
        """The player at this keyboard."""
        return self.host.keyboard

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

    # Keeping up with the game.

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
            # A window stays open, unless the game has passed its briefing, result or question.
            later, self.must_catch_up = self.host.snapshot(self.player, was.revision), True
            passed = (
                top is self._briefing and later.frames and not (later.lobby and later.lobby.yours)
            )
            if passed or (top.SHOWS_THE_END and later.scene_key != was.scene_key):
                top.dismiss()
            else:
                self._close_overtaken_window(later)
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
            self.shown_frames, self.must_catch_up = [], True
            self._playback_cut_short()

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
                self.shown_frames, self.skipping = [], False
                self._rest()
                break
        return True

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
        was_held, self._timer = self._timer is not None and not self.skipping, None
        if self.is_active:
            self.run_on()
            if was_held and not self.shown_frames:
                self._skippable_until = monotonic() + _REACTION_TIME

    @property
    def has_just_played_out(self) -> bool:
        """Whether a playback ran to its end too lately for anybody to have read what followed."""
        return monotonic() < self._skippable_until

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

    def unbound_key(self, event: Key) -> None:
        if self.shown_frames:
            # Or it would go on to act on the decision that follows.
            event.stop()
            self.action_skip()
        else:
            super().unbound_key(event)

    def action_at(self, x: int, y: int) -> str:
        return "skip" if self.shown_frames and y < self.size.height - 1 else super().action_at(x, y)

    def action_skip(self) -> None:
        """Skip the playback, up to this player's next decision."""
        self.skipping = True
        self.run_on()

    def action_step(self) -> None:
        """Show the playback's next frame now."""
        self.run_on()
