"""One viewer's log of a game, kept up to date, since a long game is too slow to narrate anew."""

from collections.abc import Mapping

from bridge.battle import events as e
from bridge.battle.edit_events import CrewChanged
from bridge.core.dice import Rolled
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.game.visibility import Viewer, known_endings, step_events_for
from bridge.present.narration.line import Line
from bridge.present.narration.narrator import Narrator
from bridge.present.narration.triggers import is_story

from .presenter import LoggedEvent

_MOST_HEADLINES = 4


class Log:
    """A game's events as one viewer may see them, with the lines that narrate them."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._start({})

    def _start(self, shown: Mapping[str, str]) -> None:
        """Empty the log, to narrate from the first step with ships at these detail levels."""
        self.narrator, self._shown, self._in_rocked_checks = Narrator(), shown, False
        self._steps: list[Step] = []
        self._endings: dict[int, e.BattleEnded] = {}
        # The events with their lines, step by step; and all the lines in one list.
        self.events_by_step: list[list[LoggedEvent]] = []
        self.lines: list[Line] = []
        # What an onlooker's viewscreen shows: this ship's phase, or a crew's Rocked checks.
        self.latest: list[LoggedEvent] = []
        # The spoken lines, warnings and firings of this battle, each with its turn.
        self._story: list[tuple[int, Line]] = []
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
            self.events_by_step.append(
                [LoggedEvent(event, tuple(self.narrator.narrate(event))) for event in events]
            )
            for logged in self.events_by_step[-1]:
                self._add(logged)
        self._steps, self._endings = played, endings
        return self

    @property
    def headlines(self) -> tuple[Line, ...]:
        """The story's last lines from this turn and the one before, which a display keeps up."""
        recent = self._story[-_MOST_HEADLINES:]
        return tuple(line for turn, line in recent if turn >= self.narrator.turn - 1)

    def _add(self, logged: LoggedEvent) -> None:
        """Add an event's lines to the log, and keep track of the latest events and Hails."""
        if isinstance(logged.event, CrewChanged):
            # The latest dice may be those of an officer who has now gone.
            self.latest = []
        event = logged.event
        check = isinstance(event, Rolled) and event.pool.kind == "rocked"
        if (check != self._in_rocked_checks and type(event) is not e.Fell) or type(
            event
        ) is e.PhaseBegan:
            self.latest, self._in_rocked_checks = [], check
        if isinstance(event, e.Hailed):
            self.hails[event.target] = event, self.narrator.turn
        elif isinstance(event, e.BattleBegan):
            self.hails, self._story = {}, []
        elif is_story(*logged):
            self._story += [(self.narrator.turn, line) for line in logged.lines]
        self.latest.append(logged)
        self.lines += logged.lines
