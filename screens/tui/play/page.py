"""A game on screen: the program's answers played out in frames, the log, undo and the menu."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Key
from textual.timer import Timer
from textual.worker import Worker

from bridge.battle.rules.engine import BattleDecision
from bridge.battle.specs import Crew
from bridge.battle.state import Battle
from bridge.core.records import EVERYONE, Answer, Event
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.present.narration.line import Span
from bridge.present.narration.narrator import Narrator

from ..boards.viewscreen import Frame
from ..kit import keys
from ..kit.dialogs import Pick, message, whole_log
from ..kit.help import Help
from ..kit.keymap import key_name
from ..kit.listing import Item
from ..kit.page import Page
from ..setup.preferences import Preferences
from ..setup.stations import Stations
from .dice_entry import DiceEntry
from .dice_line import DiceLine

# With nobody to wait for and no effects, a turn stays up this long.
_GLANCE = 0.4
SEARCHER = "admiral"


class ScenePage(Page):
    viewer = EVERYONE

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self._scene = game, game.identity("")
        self.frames: deque[Frame] = deque()
        # The frame that is up, with those before it in the same picture. Empty between playbacks.
        self.picture: list[Frame] = []
        self.skipping = False
        self.thinking: Worker[None] | None = None
        # The dice that are being typed in.
        self.entry: DiceEntry | None = None
        self.dice_line = DiceLine(self.give)
        # Something has changed behind its back, so it goes on afresh when it is on top.
        self.stale = False
        self._timer: Timer | None = None
        self._announced: str | None = None
        self.retell()

    def frames_for(self, before: Any, answer: Answer, events: Iterable[Event]) -> Iterable[Frame]:
        raise NotImplementedError

    def settle(self) -> None:
        """Get ready for a person's answer, or show that the game is over."""
        raise NotImplementedError

    def topic(self) -> int:
        """The manual's section on what is in focus."""
        return 0

    def own_bindings(self) -> list[Binding]:
        """The keys for what the scene is waiting for."""
        raise NotImplementedError

    @property
    def progress(self) -> object:
        return self.game.head

    def parts(self) -> ComposeResult:
        yield self.dice_line

    def draw(self, cells: int, height: int) -> None:
        typing = self.entry is not None and not self.picture
        self.set_focus(self.dice_line if typing else None)
        super().draw(cells, height)
        self.canvas.hold(self.dice_line, "slot")
        if typing:
            self.dice_line.catch_up()

    def on_mount(self) -> None:
        self.begin()

    def begin(self) -> None:
        self.proceed()

    def returned(self) -> None:
        if self.stale:
            self._stop_thinking()
        if self.stale or (self.picture and self._timer is None):
            self.proceed()

    def after_input(self) -> None:
        # A command that was refused or cancelled may have left a playback waiting.
        if self.stale:
            self.returned()

    def retell(self) -> None:
        self.narrator = Narrator()
        self.story = list(self.narrator.tell_all(self.game.events(self.viewer)))

    def give(self, *answers: Answer) -> None:
        try:
            for answer in answers:
                self._queue(answer, self.game.give)
        finally:
            self.proceed()

    def _queue(self, answer: Answer, take: Callable[[Answer], Iterable[Event]]) -> None:
        before = self.game.scene
        events = [event for event in take(answer) if event.seen_by(self.viewer)]
        if not self._outlived:
            self.frames += self.frames_for(before, answer, events)

    @property
    def _outlived(self) -> bool:
        """The game has gone to another scene, which gets a page of its own."""
        return self._scene != self.game.identity("")

    def next_answer(self) -> Answer | None:
        return self.game.programs_answer()

    def take(self, answer: Answer) -> None:
        """Give one of the program's answers."""
        self._queue(answer, partial(self.game.record, by=PROGRAM))

    def interrupt(self) -> None:
        """Bring the log up to the game, which goes on when this page is on top again."""
        if self.picture:
            self._stop_timer()
            self._stop_thinking()
            self.story += [line for frame in self.frames for line in frame.lines]
            self.frames.clear()
            self.picture, self.stale = [], True
            self.unsettle()

    def unsettle(self) -> None:
        """Forget the answer that was being prepared."""

    def proceed(self) -> None:
        """Go on until a frame must be held or a person is needed."""
        self._stop_timer()
        self.stale = False
        while self._timer is None and not self.thinking:
            if self._outlived:
                if self in self.app.screen_stack:
                    self.bells.play(self.game)
                return
            if self.frames:
                if hold := self._show(self.frames.popleft()):
                    self._timer = self.set_timer(hold, self._held)
            elif self.is_slow():
                self._think()
            elif (answer := self.next_answer()) is not None:
                self.take(answer)
            else:
                self.picture, self.skipping = [], False
                self.settle()
                break
        self._announce_save()
        self.repaint()

    def is_slow(self) -> bool:
        """Whether the program's next answer takes a search."""
        prompt = self.game.prompt
        return (
            isinstance(prompt, BattleDecision)
            and self.game.seating.of(prompt.actor).control == SEARCHER
        )

    def _think(self) -> None:
        def thought(answer: Answer | None) -> None:
            self.thinking = None
            if answer is not None:
                self.take(answer)
            self._held()

        self.picture = self.picture or [Frame(self.game.view(self.viewer))]
        self.thinking = self.in_background(lambda: [self.game.programs_answer()], thought)

    def _stop_thinking(self) -> None:
        if self.thinking is not None:
            self.thinking.cancel()
            self.thinking = None

    def _show(self, frame: Frame) -> float:
        self.story += frame.lines
        self.picture = [frame] if frame.fresh else [*self.picture, frame]
        if any(line.level == "turn" for line in frame.lines) and not self._has_players:
            self.skipping = False
            return _GLANCE
        return frame.hold if self.bells.settings.effects and not self.skipping else 0

    @property
    def _has_players(self) -> bool:
        scene, seating = self.game.scene, self.game.seating
        ships = scene.ships.values() if isinstance(scene, Battle) else ()
        return not ships or any(ship.active and seating.of(ship.id).played for ship in ships)

    def _held(self) -> None:
        self._timer = None
        if self.is_active:
            self.proceed()

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def _announce_save(self) -> None:
        problem, known = self.game.save_problem, self._announced
        self._announced = problem
        if problem and not known:
            advice = (
                "Play can go on. Each answer tries again, and the first that works saves it all."
            )
            self.app.push_screen(message("The game is not being saved", f"{problem}\n\n{advice}"))
        elif known and not problem:
            self.tell("the game is being saved again")

    def live_bindings(self) -> list[Binding]:
        if self.picture:
            return keys.PLAYBACK
        return [*(keys.DICE if self.entry else self.own_bindings()), *keys.GAME]

    def labels(self) -> dict[str, str]:
        return {"dice.roll_rest": ""} if self.entry and len(self.entry.pools) == 1 else {}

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
        return Span("NOT SAVED" if self.game.save_problem else "", "alarm reverse")

    def action_go_on(self) -> None:
        self.give(GoOn())

    def action_skip(self) -> None:
        self.skipping = True
        self.proceed()

    def action_step(self) -> None:
        self.proceed()

    def action_undo(self) -> None:
        self.game.undo()
        self.rewound("undone")

    def action_redo(self) -> None:
        self.game.redo()
        self.rewound("redone")

    def rewound(self, news: str) -> None:
        self._stop_thinking()
        self.frames.clear()
        self.picture = []
        self.retell()
        self.proceed()
        (self.bells.page if self._outlived else self).tell(news)

    def action_log(self) -> None:
        self.app.push_screen(whole_log(self.story))

    def action_help(self) -> None:
        self.app.push_screen(Help(self.topic()))

    def menu_entries(self) -> list[Item]:
        return []

    def stations_entry(self, ship: str, name: str, crew: Crew) -> Item:
        def reseat() -> None:
            game = self.game
            self.app.push_screen(
                Stations(name, crew, game.seating.of(ship), partial(game.reseat, ship))
            )
            self.stale = True

        return Item(f"Stations of {name}", reseat, "players and officers")

    def action_menu(self) -> None:
        def later(action: str) -> Callable[[], object]:
            return partial(self.app.call_next, self.app.run_action, action, self)

        listed = [key for key in self.listed_keys() if key.action not in ("menu", "step")]
        can_redo = self.game.head + 1 < len(self.game.steps)
        choices = [
            Item("Back to the game", lambda: None),
            Item("Leave for the title screen", self.bells.to_title, "the game is kept"),
            Item("Quit", self.app.exit, key_name("app.quit")),
            Item("Settings", lambda: self.app.push_screen(Preferences())),
            *self.menu_entries(),
            *([Item("Redo", later("redo"), key_name("game.redo"))] if can_redo else []),
            *(Item(key.description, later(key.action), key_name(key.id)) for key in listed),
        ]
        self.app.push_screen(Pick("Menu", choices, search=True))
