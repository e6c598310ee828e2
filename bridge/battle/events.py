"""The events of a battle. Ships appear by id and officers by their own station."""

from typing import Literal

from attrs import frozen

from bridge.core.records import Event, record
from bridge.core.terms import Arc, Facing, Fate, Phase

from .effects import Mark, Terrain
from .orders import Claimable, HailAim, Message
from .scenario import Objective

Cause = Literal["shot", "scatter", "sabotage", "overload", "trigger"]
Task = Literal["power", "overload", "jam", "predict", "coordinate"]
Manner = Literal["typed", "aloud", "quick"]
SpeechMoment = Literal["steady", "hurt", "desperate", "winning"]
CourageUse = Literal["insight", "aspect", "lucky_break", "defense", "stand", "escape"]
CourageSource = Literal[Claimable, "aspect"]
EndReason = Literal["last_side", "objectives", "failed", "turn_limit", "none_left", "gm", "trigger"]


@frozen
class ShipEvent(Event):
    """The base of the events that are about one ship."""

    ship: str


@frozen
class OfficerEvent(ShipEvent):
    """The base of the events that are about one officer of a ship."""

    officer: str


@record("battle_began")
class BattleBegan(Event):
    """A battle started, with this title and briefing."""

    title: str
    briefing: str


@record("turn_began")
class TurnBegan(Event):
    """A new turn started."""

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
    """A ship chose its trade in secret. Only its own side is told."""

    side: str
    dice: int

    @property
    def audience(self) -> str:
        return self.side


@record("traded")
class Traded(ShipEvent):
    """A ship's trade was revealed, with the Maneuvers that it now has."""

    REVEALS = True
    dice: int
    maneuvers: int


@frozen
class InitiativePlace:
    """A ship's place in the turn order, with the roll and the tie-breaks that decided it."""

    ship: str
    successes: int
    pool: int
    rolloffs: tuple[int, ...] = ()

    @property
    def rank(self) -> tuple[int, int, tuple[int, ...]]:
        """The key that sorts places from the lowest Initiative up."""
        return self.successes, self.pool, self.rolloffs


@record("order_set")
class OrderSet(Event):
    """The turn order was settled. It lists the lowest Initiative first."""

    places: tuple[InitiativePlace, ...]


@record("moved")
class Moved(ShipEvent):
    """A ship was moved to a band: `by` a ship's helm, or by the terrain or system in `cause`."""

    by: str
    band: int
    cause: str = ""


@record("turned")
class Turned(ShipEvent):
    """A ship was turned around `by` its own helm or an enemy's."""

    by: str
    facing: Facing


@record("spooled")
class Spooled(ShipEvent):
    """A ship spooled its warp drive. It is `ready` if it has spooled for long enough to jump."""

    ready: bool


@record("fired")
class Fired(OfficerEvent):
    """A ship fired a weapon at a target's system."""

    target: str
    weapon: int
    aim: str


@record("fired_blind")
class FiredBlind(OfficerEvent):
    """A ship fired a weapon into a band, at a target that it could not see."""

    target: str
    weapon: int
    band: int


@record("missed")
class Missed(ShipEvent):
    """A ship's shot did no damage."""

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
    """A ship took damage, as told to players who may not know its boxes. It stands in for a Hit."""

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
    """An officer made an escape roll that did not yet clear a system's Condition."""

    system: str
    progress: int
    needed: int


@record("condition_cleared")
class ConditionCleared(OfficerEvent):
    """An officer cleared a system's Condition."""

    system: str


@record("breach_burned")
class BreachBurned(ShipEvent):
    """Structure was lost to a breach, or else to the effect that is the `cause`."""

    structure: int
    cause: str = ""


@record("rocked")
class Rocked(ShipEvent):
    """A ship was Rocked, so its officers must roll to keep their feet."""


@record("fell")
class Fell(OfficerEvent):
    """An officer failed a Rocked check and is prone."""


@record("stood")
class Stood(OfficerEvent):
    """A prone officer got up."""


@record("covered")
class Covered(OfficerEvent):
    """An officer covered a prone officer's station."""

    station: str


@record("repaired")
class Repaired(OfficerEvent):
    """An officer restored boxes of a shield or of Structure."""

    track: str
    boxes: int


@record("scanned")
class Scanned(OfficerEvent):
    """An officer scanned an enemy, and earned this many dice for the next attack on it."""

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
    """An officer restored this much Health to a patient."""

    patient: str
    health: int


@record("improvised")
class Improvised(OfficerEvent):
    """An officer rolled for a crew action that the players made up."""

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
    """An officer added dice from a speaker's Speech to a roll."""

    speaker: str
    officer: str
    dice: int


@record("recharged")
class Recharged(ShipEvent):
    """Dice from a speaker's Speech restored boxes of a shield."""

    speaker: str
    arc: Arc
    boxes: int


@record("speech_dice_expired")
class SpeechDiceExpired(ShipEvent):
    """A ship's unspent Speech dice were lost at the turn's end."""

    dice: int


@record("courage_spent")
class CourageSpent(OfficerEvent):
    """An officer spent 1 Courage."""

    use: CourageUse
    text: str = ""


@record("courage_regained")
class CourageRegained(OfficerEvent):
    """An officer regained Courage for a Value, a Nature or an Aspect that hindered."""

    source: CourageSource
    text: str
    points: int


@record("clue_found")
class ClueFound(OfficerEvent):
    """An officer's Lucky Break turned up a clue."""

    REVEALS = True
    text: str


@record("boarded")
class Boarded(ShipEvent):
    """An intruder came aboard a ship."""

    REVEALS = True
    intruder: int
    name: str


@record("intruder_fought")
class IntruderFought(OfficerEvent):
    """An officer attacked an intruder, who has `health` left."""

    intruder: int
    damage: int
    health: int


@record("officer_attacked")
class OfficerAttacked(OfficerEvent):
    """An intruder attacked an officer, who has `health` left."""

    intruder: int
    damage: int
    health: int


@record("officer_out")
class OfficerOut(OfficerEvent):
    """An officer lost their last Health, and is out of the battle."""


@record("sabotaged")
class Sabotaged(ShipEvent):
    """An intruder tried to knock out a system."""

    intruder: int
    system: str
    worked: bool


@record("ship_out")
class ShipOut(ShipEvent):
    """A ship left the fight. With `last_action`, it still takes its Action in this turn."""

    status: Fate
    last_action: bool = False


@record("battle_ended")
class BattleEnded(Event):
    """The battle ended. A draw has no winners."""

    winners: tuple[str, ...]
    reason: EndReason
    # The objective that was lost, when that decided it.
    objective: Objective | None = None
    # The outcome's own name, when a trigger ended it.
    name: str = ""

    @property
    def is_declared(self) -> bool:
        """Whether the GM or a trigger declared this ending, so that no edit can reopen it."""
        return self.reason in ("gm", "trigger")


@record("mark_began")
class MarkBegan(ShipEvent):
    """A mark was put on a ship."""

    mark: Mark


@record("mark_ended")
class MarkEnded(ShipEvent):
    """A ship's mark ended."""

    name: str


@record("terrain_placed")
class TerrainPlaced(Event):
    """Terrain appeared on the map."""

    terrain: Terrain


@record("terrain_gone")
class TerrainGone(Event):
    """Terrain left the map, or one of its bands."""

    terrain: Terrain


@record("terrain_moved")
class TerrainMoved(Event):
    """Terrain drifted or spread, and now lies as this does."""

    terrain: Terrain


@record("soaked")
class Soaked(ShipEvent):
    """An effect took points off a hit before it met the shield."""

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
    """An effect took boxes from both of a ship's shields."""

    cause: str
    boxes: int


@record("action_lost")
class ActionLost(ShipEvent):
    """An effect cost a ship its Action."""

    cause: str


@record("cloaked")
class Cloaked(ShipEvent):
    """A ship went out of other sides' sight."""


@record("sighted")
class Sighted(ShipEvent):
    """A cloaked ship was seen again, in this band and facing this way."""

    band: int
    facing: Facing


@record("unseen")
class Unseen(ShipEvent):
    """A marker that keeps the same answer's events about a cloaked ship to that ship's side."""

    side: str


@record("attempted")
class Attempted(OfficerEvent):
    """An order of the full bridge was rolled. `target` is the ship itself if there is no other."""

    task: Task
    target: str
    worked: bool


@record("evaded")
class Evaded(OfficerEvent):
    """The helm spent these Maneuvers to Evade, which takes this many dice from each attack."""

    dice: int
    maneuvers: int


@record("lined_up")
class LinedUp(OfficerEvent):
    """The helm spent these Maneuvers to Line up, which adds this many dice to the next attack."""

    target: str
    dice: int
    maneuvers: int


@record("speech_dice_lost")
class SpeechDiceLost(ShipEvent):
    """A ship lost Speech dice when its comms were knocked out."""

    dice: int


@record("system_used")
class SystemUsed(OfficerEvent):
    """An officer rolled to use one of the class's own systems."""

    system: str
    target: str
    worked: bool


@record("mended")
class Mended(OfficerEvent):
    """An officer worked on repairing a mark, which now needs this many more successes."""

    name: str
    needed: int


@record("speech_cut")
class SpeechCut(ShipEvent):
    """A ship lost some of next turn's Speech dice to an enemy who cut in."""

    dice: int


@record("station_exploded")
class StationExploded(OfficerEvent):
    """An officer's station exploded, and left them with this much Health."""

    health: int


@record("came_back")
class CameBack(OfficerEvent):
    """An officer who had boarded an enemy was beamed back."""


@record("left_bridge")
class LeftBridge(OfficerEvent):
    """An officer left the bridge for a ship or an object, or with no `place` for a shuttle."""

    place: str


@record("returned_to_bridge")
class ReturnedToBridge(OfficerEvent):
    """An officer who had left the bridge was back at their station."""


@record("signalled")
class Signalled(ShipEvent):
    """A captain signalled an ally. `quarry` is the enemy to attack, if it names one."""

    ally: str
    message: Message
    quarry: str
