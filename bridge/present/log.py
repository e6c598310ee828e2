"""A game as it has been told to one viewer. A long one takes too long to tell anew each time."""

from collections.abc import Mapping

from bridge.battle import events as e
from bridge.battle.edits import CrewChanged
from bridge.core.dice import Rolled
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.game.visibility import Viewer, known_endings, step_events_for
from bridge.present.narration.line import Line
from bridge.present.narration.narrator import Narrator

from .presenter import Told


class Log:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._start({})

    def _start(self, shown: Mapping[str, str]) -> None:
        self.narrator, self._shown, self._checking = Narrator(), shown, False
        self._steps: list[Step] = []
        self._endings: dict[int, e.BattleEnded] = {}
        # Step by step, and all in one.
        self.told: list[list[Told]] = []
        self.lines: list[Line] = []
        # What an onlooker's viewscreen shows: this ship's phase, or a crew's Rocked checks.
        self.latest: list[Told] = []
        # The last Hail to each ship of this battle, with its turn.
        self.hails: dict[str, tuple[e.Hailed, int]] = {}

    def catch_up(self, game: Game) -> "Log":
        seats = game.seating.seats.items() if self.viewer.limited else ()
        shown, played = {key: seat.shown for key, seat in seats}, game.played
        if shown == self._shown and played == self._steps:
            return self
        endings, heard = known_endings(played, self.viewer), len(self._steps)
        reopened = self._endings != {at: each for at, each in endings.items() if at < heard}
        if shown != self._shown or played[:heard] != self._steps or reopened:
            self._start(shown)
        for at in range(len(self._steps), len(played)):
            events = step_events_for(played[at], game.seating, self.viewer, endings.get(at))
            self.told.append([Told(event, tuple(self.narrator.tell(event))) for event in events])
            for told in self.told[-1]:
                self._add(told)
        self._steps, self._endings = played, endings
        return self

    def _add(self, told: Told) -> None:
        if isinstance(told.event, CrewChanged):
            # The latest dice may be those of an officer who has now gone.
            self.latest = []
        event = told.event
        check = isinstance(event, Rolled) and event.pool.kind == "rocked"
        if (check != self._checking and type(event) is not e.Fell) or type(event) is e.PhaseBegan:
            self.latest, self._checking = [], check
        if isinstance(event, e.Hailed):
            self.hails[event.target] = event, self.narrator.turn
        elif isinstance(event, e.BattleBegan):
            self.hails = {}
        self.latest.append(told)
        self.lines += told.lines
