"""An away mission's orders and events. Orders give places in the lists; events give names."""

from attrs import frozen

from bridge.core.dice import Part
from bridge.core.records import Answer, Event, tagged

NOBODY = -1


@tagged("away_act")
@frozen
class Act(Answer):
    """An officer's turn: melee, volley, mind, task, aid, defend, cover or retreat."""

    deed: str
    target: int = NOBODY


@tagged("away_opt")
@frozen
class Opt(Answer):
    """One of the options that a roll, a guard or a class has opened."""

    option: str
    ally: int = NOBODY


@tagged("away_gm_move")
@frozen
class GmMove(Answer):
    move: str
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
    deed: str
    target: str
    faces: tuple[int, ...]
    parts: tuple[Part, ...]
    total: int
    result: str


@tagged("away_opted")
@frozen
class Opted(Event):
    officer: str
    option: str
    other: str = ""


@tagged("away_gm_moved")
@frozen
class GmMoved(Event):
    move: str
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
    reason: str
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
