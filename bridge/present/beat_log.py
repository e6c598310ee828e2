"""Gathering a viewer's events into beats: where one ends, and the next begins."""

from attrs import evolve

from bridge.battle import events as e
from bridge.battle import trigger_events as t
from bridge.core.dice import Dice, Rolled
from bridge.core.records import Event
from bridge.game.history import PERSON, Step
from bridge.scenes.stage import SceneBegan

from .beat import Beat, BeatKind
from .beat_words import BEFORE_THE_DICE, steerer_of, tell
from .narration.registry import NarrationContext
from .narration.triggers import is_story
from .presenter import LoggedEvent

# The events that always begin a beat, with its kind.
_FIRST_EVENTS: dict[type, BeatKind] = {
    e.BattleBegan: "opening",
    SceneBegan: "opening",
    e.TurnBegan: "turn",
    e.BattleEnded: "ending",
    t.Triggered: "story",
    t.DelayEnded: "story",
    t.Asked: "story",
}
# These have a beat to themselves, unless they are among what a trigger does.
_SEPARATE_EVENTS = (e.BreachBurned, e.ActionLost, e.ShipEntered, e.SpeechDiceExpired)


class BeatLog:
    """One viewer's beats, which are made from the events that they may see and from nothing else.

    Call `begin_step`, then `add` for each of its events, and then `end_step`. The last beat stays
    open, and is told again whenever a step has added to it.
    """

    def __init__(self, context: NarrationContext) -> None:
        self._context = context
        self.beats: list[Beat] = []
        # The step of each beat's last event.
        self.last_steps: list[int] = []
        self._step, self._turn, self._events = 0, 0, list[LoggedEvent]()
        self._kind: BeatKind = "event"
        # The shot whose dice have yet to fall.
        self._aimed: LoggedEvent | None = None
        # The last step that was not dice, and so the one that any dice are for.
        self._order_step = 0
        # Whether the last beat is still being gathered, and has been told as it is.
        self._is_open, self._is_told = False, True
        self._is_first_event, self._is_dice, self._by_person = True, False, False

    def begin_step(self, at: int, step: Step) -> None:
        """Note the step that the next events belong to."""
        self._step, self._is_first_event = at, True
        self._is_dice = isinstance(step.answer, Dice)
        if not self._is_dice:
            self._order_step, self._by_person = at, step.by == PERSON

    def before_narrating(self, event: Event) -> None:
        """Close the open beat if a scene begins, since the names in it will then mean others."""
        if _FIRST_EVENTS.get(type(event)) == "opening" and not self._is_opening:
            self._close()

    def add(self, logged: LoggedEvent) -> int:
        """Take the step's next event. Returns the number of its beat, or 0 if it has none."""
        event, lines = logged
        if isinstance(event, e.PhaseBegan):
            self._close()
            self._by_person, self._aimed = False, None
        if isinstance(event, e.PhaseBegan) or not (lines or type(event) in _FIRST_EVENTS):
            return len(self.beats) if self._is_open else 0
        if (kind := self._kind_begun_by(logged)) is not None:
            if kind in ("opening", "turn"):
                self._turn = event.turn if isinstance(event, e.TurnBegan) else 0
            self._open(kind)
            if self._aimed and isinstance(event, Rolled) and event.pool.kind == "attack":
                # A trigger came between the order and its dice.
                self._kind, self._events = "shot", [self._aimed]
        if isinstance(event, e.Fired | e.FiredBlind | e.Spoke) and self._kind == "event":
            self._kind = "speech" if isinstance(event, e.Spoke) else "shot"
        if isinstance(event, e.Fired | e.FiredBlind):
            self._aimed = logged
        elif isinstance(event, Rolled) and event.pool.kind == "attack":
            self._aimed = None
        self._events.append(logged)
        self._is_first_event, self._is_told = False, False
        self.last_steps[-1] = self._step
        return len(self.beats)

    def end_step(self) -> None:
        """Tell the open beat, as far as it has come."""
        self._tell(is_whole=not (self._waits_for_dice or self._is_unfinished))

    @property
    def _is_opening(self) -> bool:
        """Whether this step has already begun a scene. An episode's battle begins twice."""
        return self._is_open and self._kind == "opening" and not self._is_first_event

    @property
    def _waits_for_dice(self) -> bool:
        """Whether the open beat has only what comes before an order's roll."""
        return all(isinstance(event, BEFORE_THE_DICE) for event, _ in self._events)

    @property
    def _is_unfinished(self) -> bool:
        """Whether the open beat is a course, or an Initiative that has no order yet."""
        if self._kind == "initiative":
            return not any(isinstance(event, e.OrderSet) for event, _ in self._events)
        return self._kind == "course"

    def _kind_begun_by(self, logged: LoggedEvent) -> BeatKind | None:
        """The kind of the beat that an event begins, or None if it belongs to the open one."""
        event, now = logged.event, self._kind if self._is_open else None
        if first := _FIRST_EVENTS.get(type(event)):
            return None if first == "opening" and self._is_opening else first
        if isinstance(event, Rolled) and event.pool.kind == "rocked":
            return None if now == "checks" and not self._is_first_event else "checks"
        if isinstance(event, e.Traded):
            return None if now == "initiative" else "initiative"
        if ship := steerer_of(event):
            goes_on = now == "course" and steerer_of(self._events[0].event) == ship
            return None if goes_on else "course"
        kind: BeatKind = "story" if is_story(*logged) else "event"
        return None if now and self._belongs_to_open_beat(event, kind) else kind

    def _belongs_to_open_beat(self, event: Event, kind: BeatKind) -> bool:
        """Whether an event of no special kind is part of the open beat."""
        if self._kind == "turn":
            return False
        if self._waits_for_dice or (self._kind == "initiative" and self._is_unfinished):
            return True
        if isinstance(event, t.Warned) and self._kind == "story":
            # It is a beat of its own, unless it is all that its trigger has done.
            return isinstance(self._events[-1].event, t.Triggered)
        if not self._is_first_event:
            is_separate = kind == "story" or isinstance(event, _SEPARATE_EVENTS)
            has_only_dice = isinstance(self._events[-1].event, Rolled)
            return self._kind in ("story", "opening") or has_only_dice or not is_separate
        pool = event.pool.kind if isinstance(event, Rolled) else ""
        is_its_own_roll = self._is_dice and self.last_steps[-1] == self._order_step
        is_anothers = pool == "intruder" or (pool == "attack" and self._aimed is not None)
        return pool == "scatter" or (self._kind == "event" and is_its_own_roll and not is_anothers)

    def _open(self, kind: BeatKind) -> None:
        """Close the open beat, and begin another."""
        self._close()
        self._kind, self._events, self._is_open = kind, [], True
        is_ordered = self._by_person and kind not in ("turn", "ending", "opening")
        number, turn = len(self.beats) + 1, self._turn
        self.beats.append(
            Beat(number=number, kind=kind, turn=turn, headline="", by_person=is_ordered)
        )
        self.last_steps.append(self._step)
        self._by_person = False

    def _close(self) -> None:
        """Tell the open beat for the last time."""
        self._tell(is_whole=True)
        self._is_open = False

    def _tell(self, *, is_whole: bool) -> None:
        """Bring the open beat up to date with its events."""
        if not self._is_open:
            return
        beat = self.beats[-1]
        if not self._is_told:
            beat = tell(evolve(beat, kind=self._kind), self._events, self._context)
        self.beats[-1] = beat if beat.is_whole == is_whole else evolve(beat, is_whole=is_whole)
        self._is_told = True
