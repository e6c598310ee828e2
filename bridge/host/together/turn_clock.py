"""A shared game's turn clock, and the officers' orders once it has run out."""

from collections.abc import Callable

from bridge.ai.levels import officers
from bridge.battle.rules.engine import BattleDecision
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.host.snapshot import ClockStatus
from bridge.host.state.position import Position, Stations

# The lengths that a menu offers, in seconds.
USUAL_LENGTHS = (30, 45, 60, 90, 120, 180)
# After this many phases in a row with no order from anybody, the table is taken to be on a break.
MOST_SILENT_PHASES = 3
_TIMED_PHASES = {
    "initiative": "chose the trade",
    "movement": "finished the Movement",
    "action": "finished the Action",
    "choice": "made the choice",
    "defense": "met the blow",
}
_STOPPED = "The turn clock has stopped until somebody gives an order."


class TurnClock:
    """The time that the players have spent on this phase of a battle.

    It counts only while the game waits for their orders, so not for the AI, the GM or real dice.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._phase, self._seconds = -1, 0
        # The time that was spent before it last started, and when that was if it is running.
        self._spent = 0.0
        self._started: float | None = None
        self._silent_phases, self.has_run_out = 0, False
        self._notice = ""

    def follow(self, position: Position, seconds: int, *, awaits_players: bool) -> None:
        """Start, stop or reset, to suit the game as it now stands. `seconds` is 0 for no clock."""
        prompt, phase = position.game.waiting, position.pending.phase_number
        self._stop()
        if (phase, seconds) != (self._phase, self._seconds):
            self._phase, self._seconds, self._spent, self.has_run_out = phase, seconds, 0, False
        kind = prompt.kind if isinstance(prompt, BattleDecision) else ""
        is_timed = seconds and awaits_players and kind in _TIMED_PHASES and not position.paused
        if not is_timed or self.has_run_out or self._silent_phases >= MOST_SILENT_PHASES:
            return
        if self._spent < seconds:
            self._started = self._now()
            return
        self.has_run_out, self._silent_phases = True, self._silent_phases + 1
        self._notice = f"Time ran out, so the officers {_TIMED_PHASES[kind]}."

    def _stop(self) -> None:
        """Add the time since it started to what has been spent."""
        if self._started is not None:
            self._spent, self._started = self._spent + self._now() - self._started, None

    def note_order(self) -> None:
        """Note that a person has given an order, so the table is still playing."""
        self._silent_phases, self._notice = 0, ""

    @property
    def status(self) -> ClockStatus | None:
        """The time that is left as of the last `follow`, or None if it is not running."""
        is_running = self._started is not None
        return ClockStatus(self._seconds, self._seconds - self._spent) if is_running else None

    @property
    def notice(self) -> str:
        """What to tell the players if it has run out since anybody's last order, or ""."""
        is_stopped = self._seconds and self._silent_phases >= MOST_SILENT_PHASES
        return f"{self._notice} {_STOPPED}" if is_stopped else self._notice


def answer_for_late_players(position: Position, awaited: Stations) -> Answer | None:
    """The next order or the dice of a phase whose time has run out, or None if it needs none."""
    game = position.game
    if isinstance(game.waiting, Roll):
        return position.dice({})
    ships = {ship for ship, _ in awaited}
    for decision in game.decisions():
        if isinstance(decision, BattleDecision) and decision.actor in ships:
            done = (at for ship, at in position.pending.done if ship == decision.actor)
            return officers.order_when_time_is_up(decision, {*done})
    return None
