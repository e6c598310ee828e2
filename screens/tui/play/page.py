"""A game on screen: the program's answers played out in frames, the log, undo and the menu."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from textual.timer import Timer

from bridge.battle.rules.engine import BattleDecision
from bridge.battle.specs import Crew
from bridge.battle.state import Battle
from bridge.core.dice import Rolled
from bridge.core.records import EVERYONE, Answer, Event
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.present.narration.line import Line, Span
from bridge.present.narration.narrator import Narrator

from ..kit.background import Job
from ..kit.dialogs import Choice, Pick, message, whole_log
from ..kit.help import Help
from ..kit.page import Key, Page
from ..setup.preferences import Preferences
from ..setup.stations import Stations

# With nobody to wait for and no effects, a turn stays up this long.
_GLANCE = 0.4
SEARCHER = "admiral"


class Frame(NamedTuple):
    """One moment of a playback, which stays up for `hold` seconds."""

    state: Any
    hold: float = 0
    lines: tuple[Line, ...] = ()
    rolled: Rolled | None = None
    effect: Any = None
    # It starts a new picture on the viewscreen.
    fresh: bool = False


class ScenePage(Page):
    viewer = EVERYONE

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self._scene = game, game.identity("")
        self.frames: deque[Frame] = deque()
        # The frame that is up, with those before it in the same picture. Empty between playbacks.
        self.picture: list[Frame] = []
        self.skipping = False
        self.thinking: Job[Answer | None] | None = None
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

    def on_mount(self) -> None:
        self.begin()

    def begin(self) -> None:
        self.proceed()

    def returned(self) -> None:
        if self.stale:
            self._stop_thinking()
        if self.stale or (self.picture and self._timer is None):
            self.proceed()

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
                if self in self.bells.pages:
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
        self.thinking = Job(self, lambda: [self.game.programs_answer()], thought)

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
        if self.bells.page is self:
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
            self.bells.open(message("The game is not being saved", f"{problem}\n\n{advice}"))
        elif known and not problem:
            self.tell("the game is being saved again")

    def playback_keys(self) -> list[Key]:
        return [
            Key("enter", "skip", "Skip to your next order"),
            Key("space", "step", "Next step"),
            Key("question_mark", "help", "Rules"),
            Key("escape", "menu", "Menu"),
        ]

    def common_keys(self) -> list[Key]:
        return [
            Key("u", "undo", "Undo"),
            Key("l", "log", "Log"),
            Key("U ctrl+y", "redo"),
            Key("question_mark f1", "help", "Rules"),
            Key("escape", "menu", "Menu"),
        ]

    def action_for(self, key: str, character: str | None) -> str | None:
        return super().action_for(key, character) or ("skip" if self.picture else None)

    def action_for_click(self, x: int, y: int) -> str:
        on_footer = y == self.area.height - 1
        return "skip" if self.picture and not on_footer else super().action_for_click(x, y)

    def banner(self) -> Span:
        return Span("NOT SAVED" * bool(self.game.save_problem), "alarm reverse")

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
        self.bells.open(whole_log(self.story))

    def action_help(self) -> None:
        self.bells.open(Help(self.topic()))

    def menu_entries(self) -> list[Choice]:
        return []

    def stations_entry(self, ship: str, name: str, crew: Crew) -> Choice:
        def reseat() -> None:
            game = self.game
            self.bells.open(Stations(name, crew, game.seating.of(ship), partial(game.reseat, ship)))
            self.stale = True

        return Choice(f"Stations of {name}", reseat, "players and officers")

    def action_menu(self) -> None:
        def later(action: str) -> Callable[[], object]:
            return partial(self.bells.perform_next, action)

        keys = [key for key in self.keys() if key.label and key.action not in ("menu", "step")]
        can_redo = self.game.head + 1 < len(self.game.steps)
        choices = [
            Choice("Back to the game", lambda: None),
            Choice("Leave for the title screen", self.bells.to_title, "the game is kept"),
            Choice("Quit", self.app.exit, "ctrl+q"),
            Choice("Settings", lambda: self.bells.open(Preferences())),
            *self.menu_entries(),
            *([Choice("Redo", later("redo"), "U")] if can_redo else []),
            *(Choice(key.label, later(key.action), key.shown) for key in keys),
        ]
        self.bells.open(Pick("Menu", choices, search=True))
