"""The events of a battle. Ships appear by id and officers by their own station."""

from typing import Literal

from attrs import frozen

from bridge.core.records import Event, record
from bridge.core.terms import Arc, Facing, Fate, Phase

from .effects import Mark, Terrain
from .orders import Claimable, HailAim, Message
from .specs import Objective

Cause = Literal["shot", "scatter", "sabotage", "overload"]
Task = Literal["power", "overload", "jam", "predict", "coordinate"]
Manner = Literal["typed", "aloud", "quick"]
SpeechMoment = Literal["steady", "hurt", "desperate", "winning"]
CourageUse = Literal["insight", "aspect", "lucky_break", "defense", "stand", "escape"]
CourageSource = Literal[Claimable, "aspect"]
EndReason = Literal["last_side", "objectives", "failed", "turn_limit", "none_left", "gm"]


@frozen
class ShipEvent(Event):
    ship: str


@frozen
class OfficerEvent(ShipEvent):
    officer: str


@record("battle_began")
class BattleBegan(Event):
    title: str
    briefing: str


@record("turn_began")
class TurnBegan(Event):
    turn: int


@record("phase_began")
class PhaseBegan(ShipEvent):
    """A ship's Movement or Action began."""

    phase: Phase


@record("ship_entered")
class ShipEntered(ShipEvent):
    """A ship appeared. It carries every name that narration needs for later events."""

    REVEALS = True
    name: str
    side: str
    class_name: str
    band: int
    facing: Facing
    weapons: tuple[str, ...]
    officers: dict[str, str]
    systems: tuple[str, ...] = ()


@record("trade_sealed")
class TradeSealed(ShipEvent):
    side: str
    dice: int

    @property
    def audience(self) -> str:
        return self.side


@record("traded")
class Traded(ShipEvent):
    REVEALS = True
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
class Moved(ShipEvent):
    """`cause` is the terrain or the system that moved it, if no helm did."""

    by: str
    band: int
    cause: str = ""


@record("turned")
class Turned(ShipEvent):
    by: str
    facing: Facing


@record("spooled")
class Spooled(ShipEvent):
    ready: bool


@record("fired")
class Fired(OfficerEvent):
    target: str
    weapon: int
    aim: str


@record("missed")
class Missed(ShipEvent):
    target: str


@record("hit")
class Hit(ShipEvent):
    """A ship took damage. `by` is empty for a hazard; `shield` and `structure` are boxes left."""

    by: str
    arc: Arc
    system: str
    damage: int
    through: int
    shield: int
    structure: int
    # The terrain, system or named effect that did it.
    cause: str = ""


@record("struck")
class Struck(ShipEvent):
    """A Hit, as told to players who may not know the ship's boxes."""

    arc: Arc
    damage: int
    through: bool | None


@record("condition_began")
class ConditionBegan(ShipEvent):
    """A system was knocked out. `again` if it already was out, and only lost its progress."""

    system: str
    cause: Cause
    again: bool = False


@record("condition_worked")
class ConditionWorked(OfficerEvent):
    system: str
    progress: int
    needed: int


@record("condition_cleared")
class ConditionCleared(OfficerEvent):
    system: str


@record("breach_burned")
class BreachBurned(ShipEvent):
    """Structure was lost to a breach, or else to the effect that is the `cause`."""

    structure: int
    cause: str = ""


@record("rocked")
class Rocked(ShipEvent):
    pass


@record("fell")
class Fell(OfficerEvent):
    pass


@record("stood")
class Stood(OfficerEvent):
    pass


@record("covered")
class Covered(OfficerEvent):
    station: str


@record("repaired")
class Repaired(OfficerEvent):
    track: str
    boxes: int


@record("scanned")
class Scanned(OfficerEvent):
    target: str
    dice: int


@record("hailed")
class Hailed(OfficerEvent):
    """A ship hailed an enemy. `effect` is the dice or the Morale that the target lost."""

    target: str
    aim: HailAim
    effect: int
    weapon: int | None = None


@record("treated")
class Treated(OfficerEvent):
    patient: str
    health: int


@record("improvised")
class Improvised(OfficerEvent):
    text: str
    successes: int


@record("spoke")
class Spoke(OfficerEvent):
    """An officer made a Speech. `moment` is how the fight stood."""

    manner: Manner
    points: int
    text: str
    moment: SpeechMoment


@record("speech_dice_used")
class SpeechDiceUsed(ShipEvent):
    speaker: str
    officer: str
    dice: int


@record("recharged")
class Recharged(ShipEvent):
    speaker: str
    arc: Arc
    boxes: int


@record("speech_dice_expired")
class SpeechDiceExpired(ShipEvent):
    dice: int


@record("courage_spent")
class CourageSpent(OfficerEvent):
    use: CourageUse
    text: str = ""


@record("courage_regained")
class CourageRegained(OfficerEvent):
    source: CourageSource
    text: str
    points: int


@record("clue_found")
class ClueFound(OfficerEvent):
    REVEALS = True
    text: str


@record("boarded")
class Boarded(ShipEvent):
    REVEALS = True
    intruder: int
    name: str


@record("intruder_fought")
class IntruderFought(OfficerEvent):
    intruder: int
    damage: int
    health: int


@record("officer_attacked")
class OfficerAttacked(OfficerEvent):
    intruder: int
    damage: int
    health: int


@record("officer_out")
class OfficerOut(OfficerEvent):
    pass


@record("sabotaged")
class Sabotaged(ShipEvent):
    intruder: int
    system: str
    worked: bool


@record("ship_out")
class ShipOut(ShipEvent):
    status: Fate
    last_action: bool = False


@record("battle_ended")
class BattleEnded(Event):
    winners: tuple[str, ...]
    reason: EndReason
    # The objective that was lost, when that decided it.
    objective: Objective | None = None


@record("mark_began")
class MarkBegan(ShipEvent):
    mark: Mark


@record("mark_ended")
class MarkEnded(ShipEvent):
    name: str


@record("terrain_placed")
class TerrainPlaced(Event):
    terrain: Terrain


@record("terrain_gone")
class TerrainGone(Event):
    terrain: Terrain


@record("soaked")
class Soaked(ShipEvent):
    cause: str
    points: int


@record("spared")
class Spared(ShipEvent):
    """A hit was kept from inflicting its Condition."""

    cause: str


@record("held_fast")
class HeldFast(ShipEvent):
    """A one-use shelter stopped a forced move."""

    cause: str


@record("drained")
class Drained(ShipEvent):
    cause: str
    boxes: int


@record("action_lost")
class ActionLost(ShipEvent):
    cause: str


@record("cloaked")
class Cloaked(ShipEvent):
    pass


@record("sighted")
class Sighted(ShipEvent):
    band: int
    facing: Facing


@record("unseen")
class Unseen(ShipEvent):
    """What the same answer's events tell of this cloaked ship is for its own side."""

    side: str


@record("attempted")
class Attempted(OfficerEvent):
    """An order of the full bridge was rolled. `target` is the ship itself if there is no other."""

    task: Task
    target: str
    worked: bool


@record("system_used")
class SystemUsed(OfficerEvent):
    system: str
    target: str
    worked: bool


@record("mended")
class Mended(OfficerEvent):
    """Work on a named effect, which now needs this many more successes."""

    name: str
    needed: int


@record("speech_cut")
class SpeechCut(ShipEvent):
    dice: int


@record("station_exploded")
class StationExploded(OfficerEvent):
    health: int


@record("came_back")
class CameBack(OfficerEvent):
    pass


@record("signalled")
class Signalled(ShipEvent):
    ally: str
    message: Message
    quarry: str
