"""The events of a battle. Ships appear by id and officers by their own station."""

from typing import Literal

from attrs import frozen

from bridge.core.records import Event, tagged
from bridge.core.terms import Arc, Facing, Fate, Phase

from .orders import Claimable, HailAim
from .specs import Objective

Cause = Literal["shot", "scatter", "sabotage"]
Manner = Literal["typed", "aloud", "quick"]
SpeechMoment = Literal["steady", "hurt", "desperate", "winning"]
CourageUse = Literal["insight", "aspect", "lucky_break", "defense", "stand"]
CourageSource = Literal[Claimable, "aspect"]
EndReason = Literal["last_side", "objectives", "failed", "turn_limit", "none_left", "gm"]


@tagged("battle_began")
@frozen
class BattleBegan(Event):
    title: str
    briefing: str


@tagged("turn_began")
@frozen
class TurnBegan(Event):
    turn: int


@tagged("phase_began")
@frozen
class PhaseBegan(Event):
    """A ship's Movement or Action began."""

    ship: str
    phase: Phase


@tagged("ship_entered")
@frozen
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


@tagged("trade_sealed")
@frozen
class TradeSealed(Event):
    ship: str
    side: str
    dice: int

    @property
    def audience(self) -> str:
        return self.side


@tagged("traded")
@frozen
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


@tagged("order_set")
@frozen
class OrderSet(Event):
    """The turn order, lowest Initiative first."""

    places: tuple[Place, ...]


@tagged("moved")
@frozen
class Moved(Event):
    ship: str
    by: str
    band: int


@tagged("turned")
@frozen
class Turned(Event):
    ship: str
    by: str
    facing: Facing


@tagged("spooled")
@frozen
class Spooled(Event):
    ship: str
    ready: bool


@tagged("fired")
@frozen
class Fired(Event):
    ship: str
    officer: str
    target: str
    weapon: int
    aim: str


@tagged("missed")
@frozen
class Missed(Event):
    ship: str
    target: str


@tagged("hit")
@frozen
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


@tagged("struck")
@frozen
class Struck(Event):
    """A Hit, as told to players who may not know the ship's boxes."""

    ship: str
    arc: Arc
    damage: int
    through: bool | None


@tagged("condition_began")
@frozen
class ConditionBegan(Event):
    """A system was knocked out. `again` if it already was out, and only lost its progress."""

    ship: str
    system: str
    cause: Cause
    again: bool = False


@tagged("condition_worked")
@frozen
class ConditionWorked(Event):
    ship: str
    officer: str
    system: str
    progress: int
    needed: int


@tagged("condition_cleared")
@frozen
class ConditionCleared(Event):
    ship: str
    officer: str
    system: str


@tagged("breach_burned")
@frozen
class BreachBurned(Event):
    ship: str
    structure: int


@tagged("rocked")
@frozen
class Rocked(Event):
    ship: str


@tagged("fell")
@frozen
class Fell(Event):
    ship: str
    officer: str


@tagged("stood")
@frozen
class Stood(Event):
    ship: str
    officer: str


@tagged("covered")
@frozen
class Covered(Event):
    ship: str
    officer: str
    station: str


@tagged("repaired")
@frozen
class Repaired(Event):
    ship: str
    officer: str
    track: str
    boxes: int


@tagged("scanned")
@frozen
class Scanned(Event):
    ship: str
    officer: str
    target: str
    dice: int


@tagged("hailed")
@frozen
class Hailed(Event):
    """A ship hailed an enemy. `effect` is the dice or the Morale that the target lost."""

    ship: str
    officer: str
    target: str
    aim: HailAim
    effect: int


@tagged("treated")
@frozen
class Treated(Event):
    ship: str
    officer: str
    patient: str
    health: int


@tagged("improvised")
@frozen
class Improvised(Event):
    ship: str
    officer: str
    text: str
    successes: int


@tagged("spoke")
@frozen
class Spoke(Event):
    """An officer made a Speech. `moment` is how the fight stood."""

    ship: str
    officer: str
    manner: Manner
    points: int
    text: str
    moment: SpeechMoment


@tagged("speech_dice_used")
@frozen
class SpeechDiceUsed(Event):
    ship: str
    speaker: str
    officer: str
    dice: int


@tagged("recharged")
@frozen
class Recharged(Event):
    ship: str
    speaker: str
    arc: Arc
    boxes: int


@tagged("speech_dice_expired")
@frozen
class SpeechDiceExpired(Event):
    ship: str
    dice: int


@tagged("courage_spent")
@frozen
class CourageSpent(Event):
    ship: str
    officer: str
    use: CourageUse
    text: str = ""


@tagged("courage_regained")
@frozen
class CourageRegained(Event):
    ship: str
    officer: str
    source: CourageSource
    text: str
    points: int


@tagged("clue_found")
@frozen
class ClueFound(Event):
    REVEALS = True
    ship: str
    officer: str
    text: str


@tagged("boarded")
@frozen
class Boarded(Event):
    REVEALS = True
    ship: str
    intruder: int
    name: str


@tagged("intruder_fought")
@frozen
class IntruderFought(Event):
    ship: str
    officer: str
    intruder: int
    damage: int
    health: int


@tagged("officer_attacked")
@frozen
class OfficerAttacked(Event):
    ship: str
    officer: str
    intruder: int
    damage: int
    health: int


@tagged("officer_out")
@frozen
class OfficerOut(Event):
    ship: str
    officer: str


@tagged("sabotaged")
@frozen
class Sabotaged(Event):
    ship: str
    intruder: int
    system: str
    worked: bool


@tagged("ship_out")
@frozen
class ShipOut(Event):
    ship: str
    status: Fate
    last_action: bool = False


@tagged("battle_ended")
@frozen
class BattleEnded(Event):
    winners: tuple[str, ...]
    reason: EndReason
    # The objective that was lost, when that decided it.
    objective: Objective | None = None
