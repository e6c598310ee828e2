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
    """The order for what an officer does with their turn."""

    deed: ChosenDeed
    # A foe, a patient, or the ward that a Defend guards.
    target: int = NOBODY
    # Only for a Defend: the player's description, and what it has earned in place of the usual.
    words: str = ""
    attribute: str = ""
    skill: str = ""


@record("away_opt")
class TakeOption(Answer):
    """The order that takes one of the options that a roll, a guard or a class offers."""

    option: AwayOption
    ally: int = NOBODY


@record("away_gm_move")
class GmMove(Answer):
    """The GM's answer to a missed roll: an attack, the danger, a lost shot or something said."""

    move: GmMoveKind
    foe: int = NOBODY
    ward: int = NOBODY


@record("away_train")
class Train(Answer):
    """The order that spends a pip on a skill or, with no skill, keeps the rest."""

    skill: str = ""


@record("away_round")
class AwayRoundBegan(Event):
    """A new round of the mission started."""

    number: int


@record("away_tried")
class CheckRolled(Event):
    """An officer rolled for an action, with these modifiers and this result."""

    officer: str
    deed: Deed
    target: str
    faces: tuple[int, ...]
    parts: tuple[Part, ...]
    total: int
    result: CheckResult


@record("away_described")
class Described(Event):
    """A player described how their officer stands guard."""

    officer: str
    words: str


@record("away_opted")
class OptionTaken(Event):
    """An officer took an option. `other` names whom it concerns."""

    officer: str
    option: AwayOption
    other: str = ""


@record("away_gm_moved")
class GmMoved(Event):
    """The GM made a move other than an attack against an officer."""

    move: GmMoveKind
    officer: str
    danger: str


@record("away_foe_hit")
class FoeHit(Event):
    """An officer damaged a foe, which has `left` hit points."""

    officer: str
    foe: str
    faces: tuple[int, ...]
    damage: int
    left: int


@record("away_threatened")
class Threatened(Event):
    """A foe's attack or the scene's danger was rolled, before anything has stopped it."""

    source: str
    officer: str
    faces: tuple[int, ...]
    damage: int
    hug: bool = False


@record("away_officer_hit")
class OfficerHit(Event):
    """An officer was hit: the hit points lost and left, the damage stopped, and the armour worn."""

    officer: str
    lost: int
    left: int
    stopped: int = 0
    worn: int = 0


@record("away_ward_hit")
class WardHit(Event):
    """A ward was hit, and has `left` hit points."""

    ward: str
    left: int


@record("away_unseated")
class Unseated(Event):
    """A rider's mount fell."""

    rider: str
    mount: str


@record("away_aided")
class Aided(Event):
    """An officer was given first aid, and now has this much Health."""

    officer: str
    health: int


@record("away_task_advanced")
class TaskAdvanced(Event):
    """The scene's task gained a success."""

    name: str
    done: int
    needed: int


@record("away_morale")
class MoraleRolled(Event):
    """The foes' Morale was rolled, and these fled."""

    faces: tuple[int, ...]
    fled: tuple[str, ...]


@record("away_fight_ended")
class FightEnded(Event):
    """The mission's fight ended, and each officer earned this much experience."""

    reason: FightEnd
    experience: int


@record("away_learned")
class Learned(Event):
    """An officer earned experience from a miss, and now has this much."""

    officer: str
    experience: int


@record("away_level")
class LevelGained(Event):
    """An officer reached a new level, and gained pips to spend."""

    officer: str
    level: int
    pips: int


@record("away_trained")
class Trained(Event):
    """An officer spent a pip to raise a skill to this level."""

    officer: str
    skill: str
    level: int
