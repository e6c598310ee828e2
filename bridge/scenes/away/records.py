"""An away mission's orders and events. Orders give places in the lists; events give names."""

from typing import Literal

from attrs import frozen

from bridge.core.dice import Part
from bridge.core.records import Answer, Event, tagged
from bridge.core.terms import Attribute

from .specs import ListedMove

NOBODY = -1

ChosenDeed = Literal["melee", "volley", "mind", "task", "aid", "defend", "cover", "retreat"]
Deed = Literal[ChosenDeed, "notice", "save", "hug", ""]
GuardOption = Literal["halve", "step_in", "riposte", "opening", "wait"]
KnackOption = Literal["reroll", "accept", "evade", "take"]
StrikeOption = Literal["clean", "press", "ammunition", "half", "danger"]
AwayOption = Literal[GuardOption, KnackOption, StrikeOption, Attribute, "cover"]
GmMoveKind = Literal[ListedMove, "aloud"]
CheckResult = Literal["success", "cost", "miss"]
FightEnd = Literal["task", "beaten", "down", "retreat", "time"]


@tagged("away_act")
@frozen
class Act(Answer):
    """What an officer does with their turn."""

    deed: ChosenDeed
    target: int = NOBODY


@tagged("away_opt")
@frozen
class Opt(Answer):
    """Take one of the options that a roll, a guard or a class offers."""

    option: AwayOption
    ally: int = NOBODY


@tagged("away_gm_move")
@frozen
class GmMove(Answer):
    move: GmMoveKind
    foe: int = NOBODY


@tagged("away_train")
@frozen
class Train(Answer):
    """Spend a pip. With no skill, keep the rest."""

    skill: str = ""


@tagged("away_round")
@frozen
class AwayRoundBegan(Event):
    number: int


@tagged("away_tried")
@frozen
class Tried(Event):
    officer: str
    deed: Deed
    target: str
    faces: tuple[int, ...]
    parts: tuple[Part, ...]
    total: int
    result: CheckResult


@tagged("away_opted")
@frozen
class Opted(Event):
    officer: str
    option: AwayOption
    other: str = ""


@tagged("away_gm_moved")
@frozen
class GmMoved(Event):
    move: GmMoveKind
    officer: str
    danger: str


@tagged("away_foe_hit")
@frozen
class FoeHit(Event):
    officer: str
    foe: str
    faces: tuple[int, ...]
    damage: int
    left: int


@tagged("away_threatened")
@frozen
class Threatened(Event):
    """A foe's attack or the scene's danger, before anything has stopped it."""

    source: str
    officer: str
    faces: tuple[int, ...]
    damage: int
    hug: bool = False


@tagged("away_officer_hit")
@frozen
class TrooperHit(Event):
    officer: str
    lost: int
    left: int
    stopped: int = 0
    worn: int = 0


@tagged("away_aided")
@frozen
class Aided(Event):
    officer: str
    health: int


@tagged("away_task_advanced")
@frozen
class TaskAdvanced(Event):
    name: str
    done: int
    needed: int


@tagged("away_morale")
@frozen
class NerveTested(Event):
    faces: tuple[int, ...]
    fled: tuple[str, ...]


@tagged("away_fight_ended")
@frozen
class FightEnded(Event):
    reason: FightEnd
    experience: int


@tagged("away_learned")
@frozen
class Learned(Event):
    officer: str
    experience: int


@tagged("away_level")
@frozen
class LevelGained(Event):
    officer: str
    level: int
    pips: int


@tagged("away_trained")
@frozen
class Trained(Event):
    officer: str
    skill: str
    level: int
