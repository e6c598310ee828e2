"""The events of a battle. Ships appear by id and officers by their own station."""

from typing import Literal

from attrs import frozen

from bridge.core.records import Event, record
from bridge.core.terms import Arc, Facing, Fate, Phase

from .orders import Claimable, HailAim
from .specs import Objective

Cause = Literal["shot", "scatter", "sabotage"]
Manner = Literal["typed", "aloud", "quick"]
SpeechMoment = Literal["steady", "hurt", "desperate", "winning"]
CourageUse = Literal["insight", "aspect", "lucky_break", "defense", "stand"]
CourageSource = Literal[Claimable, "aspect"]
EndReason = Literal["last_side", "objectives", "failed", "turn_limit", "none_left", "gm"]


@record("battle_began")
class BattleBegan(Event):
    title: str
    briefing: str


@record("turn_began")
class TurnBegan(Event):
    turn: int


@record("phase_began")
class PhaseBegan(Event):
    """A ship's Movement or Action began."""

    ship: str
    phase: Phase


@record("ship_entered")
class ShipEntered(Event):
    """A ship appeared. It carries every name that narration needs for later events."""

    REVEALS = True
    ship: str
    name: str
    side: str
    class_name: str
    band: int
    facing: Facing
    weapons: tuple[str, ...]
    officers: dict[str, str]


@record("trade_sealed")
class TradeSealed(Event):
    ship: str
    side: str
    dice: int

    @property
    def audience(self) -> str:
        return self.side


@record("traded")
class Traded(Event):
    REVEALS = True
    ship: str
    dice: int
    maneuvers: int


@frozen
class Place:
    """A ship's place in the turn order, with all that decided it."""

    ship: str
    successes: int
    pool: int
    rolloffs: tuple[int, ...] = ()

    @property
    def rank(self) -> tuple[int, int, tuple[int, ...]]:
        return self.successes, self.pool, self.rolloffs


@record("order_set")
class OrderSet(Event):
    """The turn order, lowest Initiative first."""

    places: tuple[Place, ...]


@record("moved")
class Moved(Event):
    ship: str
    by: str
    band: int


@record("turned")
class Turned(Event):
    ship: str
    by: str
    facing: Facing


@record("spooled")
class Spooled(Event):
    ship: str
    ready: bool


@record("fired")
class Fired(Event):
    ship: str
    officer: str
    target: str
    weapon: int
    aim: str


@record("missed")
class Missed(Event):
    ship: str
    target: str


@record("hit")
class Hit(Event):
    """A ship took damage. `by` is empty for a hazard; `shield` and `structure` are boxes left."""

    ship: str
    by: str
    arc: Arc
    system: str
    damage: int
    through: int
    shield: int
    structure: int


@record("struck")
class Struck(Event):
    """A Hit, as told to players who may not know the ship's boxes."""

    ship: str
    arc: Arc
    damage: int
    through: bool | None


@record("condition_began")
class ConditionBegan(Event):
    """A system was knocked out. `again` if it already was out, and only lost its progress."""

    ship: str
    system: str
    cause: Cause
    again: bool = False


@record("condition_worked")
class ConditionWorked(Event):
    ship: str
    officer: str
    system: str
    progress: int
    needed: int


@record("condition_cleared")
class ConditionCleared(Event):
    ship: str
    officer: str
    system: str


@record("breach_burned")
class BreachBurned(Event):
    ship: str
    structure: int


@record("rocked")
class Rocked(Event):
    ship: str


@record("fell")
class Fell(Event):
    ship: str
    officer: str


@record("stood")
class Stood(Event):
    ship: str
    officer: str


@record("covered")
class Covered(Event):
    ship: str
    officer: str
    station: str


@record("repaired")
class Repaired(Event):
    ship: str
    officer: str
    track: str
    boxes: int


@record("scanned")
class Scanned(Event):
    ship: str
    officer: str
    target: str
    dice: int


@record("hailed")
class Hailed(Event):
    """A ship hailed an enemy. `effect` is the dice or the Morale that the target lost."""

    ship: str
    officer: str
    target: str
    aim: HailAim
    effect: int


@record("treated")
class Treated(Event):
    ship: str
    officer: str
    patient: str
    health: int


@record("improvised")
class Improvised(Event):
    ship: str
    officer: str
    text: str
    successes: int


@record("spoke")
class Spoke(Event):
    """An officer made a Speech. `moment` is how the fight stood."""

    ship: str
    officer: str
    manner: Manner
    points: int
    text: str
    moment: SpeechMoment


@record("speech_dice_used")
class SpeechDiceUsed(Event):
    ship: str
    speaker: str
    officer: str
    dice: int


@record("recharged")
class Recharged(Event):
    ship: str
    speaker: str
    arc: Arc
    boxes: int


@record("speech_dice_expired")
class SpeechDiceExpired(Event):
    ship: str
    dice: int


@record("courage_spent")
class CourageSpent(Event):
    ship: str
    officer: str
    use: CourageUse
    text: str = ""


@record("courage_regained")
class CourageRegained(Event):
    ship: str
    officer: str
    source: CourageSource
    text: str
    points: int


@record("clue_found")
class ClueFound(Event):
    REVEALS = True
    ship: str
    officer: str
    text: str


@record("boarded")
class Boarded(Event):
    REVEALS = True
    ship: str
    intruder: int
    name: str


@record("intruder_fought")
class IntruderFought(Event):
    ship: str
    officer: str
    intruder: int
    damage: int
    health: int


@record("officer_attacked")
class OfficerAttacked(Event):
    ship: str
    officer: str
    intruder: int
    damage: int
    health: int


@record("officer_out")
class OfficerOut(Event):
    ship: str
    officer: str


@record("sabotaged")
class Sabotaged(Event):
    ship: str
    intruder: int
    system: str
    worked: bool


@record("ship_out")
class ShipOut(Event):
    ship: str
    status: Fate
    last_action: bool = False


@record("battle_ended")
class BattleEnded(Event):
    winners: tuple[str, ...]
    reason: EndReason
    # The objective that was lost, when that decided it.
    objective: Objective | None = None
