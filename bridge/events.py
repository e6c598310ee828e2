"""What happens in a battle. Ships appear by id and officers by their own station."""

from attrs import frozen

from .facts import Event, fact
from .specs import Objective


@fact("battle_began")
class BattleBegan(Event):
    title: str
    briefing: str


@fact("turn_began")
class TurnBegan(Event):
    turn: int


@fact("phase_began")
class PhaseBegan(Event):
    """A ship's Movement or Action."""

    ship: str
    phase: str


@fact("ship_entered")
class ShipEntered(Event):
    """Carries every name that later events need, so that a log can be told from events alone."""

    REVEALS = True
    ship: str
    name: str
    side: str
    class_name: str
    band: int
    facing: str
    weapons: tuple[str, ...]
    officers: dict[str, str]


@fact("trade_sealed")
class TradeSealed(Event):
    ship: str
    side: str
    dice: int

    @property
    def audience(self) -> str:
        return self.side


@fact("traded")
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


@fact("order_set")
class OrderSet(Event):
    """The turn order, lowest Initiative first."""

    places: tuple[Place, ...]


@fact("moved")
class Moved(Event):
    ship: str
    by: str
    band: int


@fact("turned")
class Turned(Event):
    ship: str
    by: str
    facing: str


@fact("spooled")
class Spooled(Event):
    ship: str
    ready: bool


@fact("fired")
class Fired(Event):
    ship: str
    officer: str
    target: str
    weapon: int
    aim: str


@fact("missed")
class Missed(Event):
    ship: str
    target: str


@fact("hit")
class Hit(Event):
    """`by` is empty for a hazard. `shield` and `structure` are the boxes left."""

    ship: str
    by: str
    arc: str
    system: str
    damage: int
    through: int
    shield: int
    structure: int


@fact("condition_began")
class ConditionBegan(Event):
    """`cause` is "shot", "scatter" or "sabotage". `again` if it only wiped the progress."""

    ship: str
    system: str
    cause: str
    again: bool = False


@fact("condition_worked")
class ConditionWorked(Event):
    ship: str
    officer: str
    system: str
    progress: int
    needed: int


@fact("condition_cleared")
class ConditionCleared(Event):
    ship: str
    officer: str
    system: str


@fact("breach_burned")
class BreachBurned(Event):
    ship: str
    structure: int


@fact("rocked")
class Rocked(Event):
    ship: str


@fact("fell")
class Fell(Event):
    ship: str
    officer: str


@fact("stood")
class Stood(Event):
    ship: str
    officer: str


@fact("covered")
class Covered(Event):
    ship: str
    officer: str
    station: str


@fact("repaired")
class Repaired(Event):
    ship: str
    officer: str
    track: str
    boxes: int


@fact("scanned")
class Scanned(Event):
    ship: str
    officer: str
    target: str
    dice: int


@fact("hailed")
class Hailed(Event):
    """`effect` is the dice or the Morale that the target lost."""

    ship: str
    officer: str
    target: str
    aim: str
    effect: int


@fact("treated")
class Treated(Event):
    ship: str
    officer: str
    patient: str
    health: int


@fact("improvised")
class Improvised(Event):
    ship: str
    officer: str
    text: str
    successes: int


@fact("spoke")
class Spoke(Event):
    """`manner` is "typed", "aloud" or "quick". `moment` is how the fight stood."""

    ship: str
    officer: str
    manner: str
    points: int
    text: str
    moment: str


@fact("speech_dice_used")
class SpeechDiceUsed(Event):
    ship: str
    speaker: str
    officer: str
    dice: int


@fact("recharged")
class Recharged(Event):
    ship: str
    speaker: str
    arc: str
    boxes: int


@fact("speech_dice_expired")
class SpeechDiceExpired(Event):
    ship: str
    dice: int


@fact("courage_spent")
class CourageSpent(Event):
    """`use` is "insight", "aspect", "lucky_break", "defense" or "stand"."""

    ship: str
    officer: str
    use: str
    text: str = ""


@fact("courage_regained")
class CourageRegained(Event):
    """`source` is "value", "nature" or "aspect"."""

    ship: str
    officer: str
    source: str
    text: str
    points: int


@fact("clue_found")
class ClueFound(Event):
    REVEALS = True
    ship: str
    officer: str
    text: str


@fact("boarded")
class Boarded(Event):
    REVEALS = True
    ship: str
    intruder: int
    name: str


@fact("intruder_fought")
class IntruderFought(Event):
    ship: str
    officer: str
    intruder: int
    damage: int
    health: int


@fact("officer_attacked")
class OfficerAttacked(Event):
    ship: str
    officer: str
    intruder: int
    damage: int
    health: int


@fact("officer_out")
class OfficerOut(Event):
    ship: str
    officer: str


@fact("sabotaged")
class Sabotaged(Event):
    ship: str
    intruder: int
    system: str
    worked: bool


@fact("ship_out")
class ShipOut(Event):
    """`status` is "destroyed", "disabled", "surrendered", "captured" or "withdrawn"."""

    ship: str
    status: str
    last_action: bool = False


@fact("battle_ended")
class BattleEnded(Event):
    winners: tuple[str, ...]
    reason: str
    # The objective that was lost, when that decided it.
    objective: Objective | None = None
