"""An away mission's orders and events. Orders give places in the lists; events give names."""

from typing import Literal

from bridge.core.dice import Part
from bridge.core.records import Answer, Event, record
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
FightEnd = Literal["task", "beaten", "down", "retreat", "time", "ward"]


@record("away_act")
class Act(Answer):
    """What an officer does with their turn."""

    deed: ChosenDeed
    # A foe, a patient, or the ward that a Defend guards.
    target: int = NOBODY
    # Only for a Defend: the player's description, and what it has earned in place of the usual.
    words: str = ""
    attribute: str = ""
    skill: str = ""


@record("away_opt")
class Opt(Answer):
    """Take one of the options that a roll, a guard or a class offers."""

    option: AwayOption
    ally: int = NOBODY


@record("away_gm_move")
class GmMove(Answer):
    move: GmMoveKind
    foe: int = NOBODY
    ward: int = NOBODY


@record("away_train")
class Train(Answer):
    """Spend a pip. With no skill, keep the rest."""

    skill: str = ""


@record("away_round")
class AwayRoundBegan(Event):
    number: int


@record("away_tried")
class Tried(Event):
    officer: str
    deed: Deed
    target: str
    faces: tuple[int, ...]
    parts: tuple[Part, ...]
    total: int
    result: CheckResult


@record("away_described")
class Described(Event):
    officer: str
    words: str


@record("away_opted")
class Opted(Event):
    officer: str
    option: AwayOption
    other: str = ""


@record("away_gm_moved")
class GmMoved(Event):
    move: GmMoveKind
    officer: str
    danger: str


@record("away_foe_hit")
class FoeHit(Event):
    officer: str
    foe: str
    faces: tuple[int, ...]
    damage: int
    left: int


@record("away_threatened")
class Threatened(Event):
    """A foe's attack or the scene's danger, before anything has stopped it."""

    source: str
    officer: str
    faces: tuple[int, ...]
    damage: int
    hug: bool = False


@record("away_officer_hit")
class TrooperHit(Event):
    officer: str
    lost: int
    left: int
    stopped: int = 0
    worn: int = 0


@record("away_ward_hit")
class WardHit(Event):
    ward: str
    left: int


@record("away_unseated")
class Unseated(Event):
    rider: str
    mount: str


@record("away_aided")
class Aided(Event):
    officer: str
    health: int


@record("away_task_advanced")
class TaskAdvanced(Event):
    name: str
    done: int
    needed: int


@record("away_morale")
class NerveTested(Event):
    faces: tuple[int, ...]
    fled: tuple[str, ...]


@record("away_fight_ended")
class FightEnded(Event):
    reason: FightEnd
    experience: int


@record("away_learned")
class Learned(Event):
    officer: str
    experience: int


@record("away_level")
class LevelGained(Event):
    officer: str
    level: int
    pips: int


@record("away_trained")
class Trained(Event):
    officer: str
    skill: str
    level: int
