"""One viewer's log of a game, kept up to date, since a long game is too slow to narrate anew."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

from bridge.battle import events as e
from bridge.core.records import Event
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.game.visibility import Viewer, known_endings, step_events_for
from bridge.present.narration.line import Line
from bridge.present.narration.narrator import Narrator

from .beat import Beat
from .beat_log import BeatLog
from .presenter import LoggedEvent


class Log:
    """A game's events as one viewer may see them, with the lines that narrate them."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._start({})

    def _start(self, shown: Mapping[str, str]) -> None:
        """Empty the log, to narrate from the first step with ships at these detail levels."""
        self.narrator, self._shown = Narrator(), shown
        self._steps: list[Step] = []
        self._endings: dict[int, e.BattleEnded] = {}
        # The events with their lines, step by step; and all the lines in one list.
        self.events_by_step: list[list[LoggedEvent]] = []
        self.lines: list[Line] = []
        # The beats, and the number of each event's beat, step by step. It is 0 if it has none.
        self._beats = BeatLog(self.narrator)
        self.beat_numbers_by_step: list[list[int]] = []
        # The last Hail to each ship of this battle, with its turn.
        self.hails: dict[str, tuple[e.Hailed, int]] = {}

    def catch_up(self, game: Game) -> "Log":
        """Narrate the game's new steps, and return the log.

        It starts again after an undo, a change of detail level, or a battle's reopening.
        """
        seats = game.seating.seats.items() if self.viewer.limited else ()
        shown, played = {key: seat.shown for key, seat in seats}, game.played
        if shown == self._shown and played == self._steps:
            return self
        endings, narrated = known_endings(played, self.viewer), len(self._steps)
        reopened = self._endings != {at: each for at, each in endings.items() if at < narrated}
        if shown != self._shown or played[:narrated] != self._steps or reopened:
            self._start(shown)
        for at in range(len(self._steps), len(played)):
            events = step_events_for(played[at], game.seating, self.viewer, endings.get(at))
            self._add_step(at, played[at], events)
        self._steps, self._endings = played, endings
        return self

    @property
    def beats(self) -> Sequence[Beat]:
        """The whole game, beat by beat."""
        return self._beats.beats

    def last_step_of(self, beat: Beat) -> int:
        """The step that has a beat's last event."""
        return self._beats.last_steps[beat.number - 1]

    def beats_since(self, step: int) -> Sequence[Beat]:
        """The beats that have an event in this step or a later one."""
        return self.beats[bisect_left(self._beats.last_steps, step) :]

    def _add_step(self, at: int, step: Step, events: Iterable[Event]) -> None:
        """Narrate the events of a step that this viewer may see, and gather them into beats."""
        self.events_by_step.append([])
        self.beat_numbers_by_step.append([])
        self._beats.begin_step(at, step)
        for event in events:
            self._beats.before_narrating(event)
            logged = LoggedEvent(event, tuple(self.narrator.narrate(event)))
            self.events_by_step[-1].append(logged)
            self.beat_numbers_by_step[-1].append(self._beats.add(logged))
            self.lines += logged.lines
            if isinstance(event, e.Hailed):
                self.hails[event.target] = event, self.narrator.turn
            elif isinstance(event, e.BattleBegan):
                self.hails = {}
        self._beats.end_step()
