"""The state of an away mission. Pending work is a list of beats; the first is waiting."""

from typing import Literal

from attrs import define, field, frozen

from .records import NOBODY, Deed, Tried
from .specs import Danger, FoeKind, ListedMove, Task
from .troopers import Trooper

RollBeat = Literal["check", "damage", "attack", "danger", "morale"]
ChoiceBeat = Literal["turn", "reroll", "press", "cost", "save", "move", "guard", "evade", "train"]


@define
class Foe:
    name: str
    kind: FoeKind
    health: int
    fled: bool = False

    @property
    def standing(self) -> bool:
        return self.health > 0 and not self.fled


@frozen
class Beat:
    """A roll or a decision about one officer. `kind` names its rule."""

    kind: Literal[RollBeat, ChoiceBeat, "land"]
    who: int
    # A foe's place; for first aid, the patient's.
    target: int = NOBODY
    deed: Deed = ""
    # The Attribute of a saving throw.
    attribute: str = ""
    # Damage is multiplied by this and halved.
    halves: int = 2


@define
class Incoming:
    """An enemy's attack that has been rolled and has yet to land."""

    foe: int
    victim: int
    damage: int
    halved: bool = False


@define(kw_only=True)
class Ground:
    team: list[Trooper]
    foes: list[Foe]
    danger: Danger
    moves: tuple[ListedMove, ...]
    task: Task | None
    ambush: int | None
    rounds: int
    round: int = 0
    progress: int = 0
    agenda: list[Beat] = field(factory=list)
    blow: Incoming | None = None
    # The last few rolls, which stay in sight.
    recent: tuple[Tried, ...] = ()
    # How many foes had fallen when Morale was last rolled.
    mourned: int = 0
    leaving: bool = False
    # Set once the fight is over, while pips may still be spent.
    result: str = ""

    @property
    def beat(self) -> Beat:
        return self.agenda[0]

    @property
    def standing(self) -> list[int]:
        return [at for at, officer in enumerate(self.team) if officer.health]

    @property
    def enemies(self) -> list[int]:
        return [at for at, foe in enumerate(self.foes) if foe.standing]

    def then(self, *beats: Beat) -> None:
        """Put these beats at the front of the agenda."""
        self.agenda[:0] = beats
