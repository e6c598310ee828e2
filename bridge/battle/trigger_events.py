"""The events of triggers, of tasks, and of changes to objectives, sides and house rules."""

from typing import Literal

from attrs import field, frozen

from bridge.core.records import EVERYONE, GM, Event, record
from bridge.core.terms import Relation

from .edit_events import GmOnlyEvent
from .events import OfficerEvent, ShipEvent
from .scenario import Objective, Task
from .specs import HouseRules
from .triggers import Action, Trigger

TriggerChange = Literal["added", "armed", "disarmed", "asks", "does_not_ask", "held_back"]


@frozen
class MaybeSecret(Event):
    """The base of the events that are for the GM alone if they are `secret`."""

    secret: bool = field(default=False, kw_only=True)

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@record("triggered")
class Triggered(MaybeSecret):
    """A trigger fired, for this ship if for any. `trigger` says only what it waited for."""

    REVEALS = True
    name: str
    trigger: Trigger
    ship: str = ""


@record("said")
class Said(Event):
    """A line was spoken: by a ship's captain, by another `speaker`, or with neither narrated."""

    REVEALS = True
    text: str
    ship: str = ""
    speaker: str = ""


@record("reminded")
class Reminded(GmOnlyEvent):
    """The GM was reminded of something."""

    text: str


@record("affected")
class Affected(ShipEvent):
    """An action changed a ship. The action's amount is the change that it really made."""

    action: Action


@record("warned")
class Warned(Event):
    """A warning was given of something that lands in this turn, on these bands if on any."""

    REVEALS = True
    text: str
    turn: int
    at_start: bool
    bands: tuple[int, ...]


@record("delay_ended")
class DelayEnded(MaybeSecret):
    """Delayed actions landed, or were called off."""

    name: str
    warning: str
    landed: bool


@record("warning_dodged")
class WarningDodged(ShipEvent):
    """A ship was out of the bands or the range on which a warning meant for it has landed."""


@record("warning_answered")
class WarningAnswered(OfficerEvent):
    """An officer tried an answer to a warning. It has worked if no more successes are `needed`."""

    answer: str
    needed: int
    halves: bool


@record("asked")
class Asked(ShipEvent):
    """A ship was given a choice to make."""

    REVEALS = True
    question: str


@record("decided")
class Decided(OfficerEvent):
    """An officer answered a choice. `worked` is None if the option needed no roll."""

    label: str
    worked: bool | None = None


@record("task_opened")
class TaskOpened(MaybeSecret):
    """A task was added, or is no longer hidden."""

    task: Task


@record("task_advanced")
class TaskAdvanced(MaybeSecret):
    """A side's successes at a task changed: by an officer's work, or else by an action."""

    task: str
    side: str
    change: int
    made: int
    needed: int
    ship: str = ""
    officer: str = ""


@record("task_ended")
class TaskEnded(MaybeSecret):
    """A task was done by this side, or failed, or was `removed` by the GM."""

    task: str
    side: str = ""
    ship: str = ""
    removed: bool = False


@record("objective_changed")
class ObjectiveChanged(MaybeSecret):
    """A side was given an objective, or lost one."""

    objective: Objective
    dropped: bool = False


@record("relation_changed")
class RelationChanged(MaybeSecret):
    """A side became the ally or the enemy of another, or neutral."""

    side: str
    relation: Relation
    other: str = ""


@record("rules_changed")
class RulesChanged(MaybeSecret):
    """The GM changed the house rules. `systems` names the own systems of some ships, by id."""

    # None if it only brings the GM's log the names for ships that the players have yet to see.
    rules: HouseRules | None
    systems: dict[str, tuple[str, ...]]


@record("trigger_changed")
class TriggerChanged(GmOnlyEvent):
    """The GM added or changed a trigger, or kept it from firing."""

    trigger: Trigger
    change: TriggerChange
