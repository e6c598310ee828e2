"""The state of an away mission. Its agenda lists the pending steps, and the first is waiting."""

from typing import Literal

from attrs import define, field, frozen

from .officers import AwayOfficer
from .records import NOBODY, CheckRolled, Deed
from .specs import USUAL_MOVE, Danger, FoeKind, ListedMove, Task, Ward

RollBeat = Literal["check", "damage", "attack", "danger", "morale"]
ChoiceBeat = Literal["turn", "reroll", "press", "cost", "save", "move", "guard", "evade", "train"]


@define
class Foe:
    """One enemy in a mission, with the hit points that it has left."""

    name: str
    kind: FoeKind
    health: int
    fled: bool = False
    # The place of the foe that it came riding.
    mount: int = NOBODY

    @property
    def standing(self) -> bool:
        """Whether the foe has neither fallen nor fled."""
        return self.health > 0 and not self.fled


@define
class WardState:
    """A ward in a mission, with the hit points that it has left."""

    kind: Ward
    health: int


@frozen
class PendingStep:
    """A roll or a decision about one officer that is waiting its turn. `kind` names its rule."""

    kind: Literal[RollBeat, ChoiceBeat, "land"]
    who: int
    # A foe's place; for first aid, the patient's; for a Defend, the ward's.
    target: int = NOBODY
    deed: Deed = ""
    # The Attribute of a saving throw, or of a Defend.
    attribute: str = ""
    # Damage is multiplied by this and halved.
    halves: int = 2
    # The skill of a Defend.
    skill: str = ""
    # The ward that an attack is on, in place of the officer.
    ward: int = NOBODY


@define
class IncomingAttack:
    """An enemy's attack that has been rolled and has yet to land."""

    foe: int
    victim: int
    damage: int
    halved: bool = False
    # The ward that it is on, in place of the victim.
    ward: int = NOBODY


@define(kw_only=True)
class MissionState:
    """An away mission at one moment: the team, the foes, the wards and the pending steps."""

    team: list[AwayOfficer]
    foes: list[Foe]
    danger: Danger
    moves: tuple[ListedMove, ...]
    task: Task | None
    ambush: int | None
    rounds: int
    round: int = 0
    progress: int = 0
    agenda: list[PendingStep] = field(factory=list)
    blow: IncomingAttack | None = None
    # The last few rolls, which stay in sight.
    recent: tuple[CheckRolled, ...] = ()
    # How many foes had fallen when Morale was last rolled.
    mourned: int = 0
    leaving: bool = False
    # Set once the fight is over, while pips may still be spent.
    result: str = ""
    wards: list[WardState] = field(factory=list)

    @property
    def step(self) -> PendingStep:
        """The pending step that is waiting now."""
        return self.agenda[0]

    @property
    def standing(self) -> list[int]:
        """The indices of the officers who are not down."""
        return [at for at, officer in enumerate(self.team) if officer.health]

    @property
    def enemies(self) -> list[int]:
        """The indices of the foes that are still standing."""
        return [at for at, foe in enumerate(self.foes) if foe.standing]

    def mount_of(self, foe: Foe) -> Foe | None:
        """Return what a foe is riding while both stand, or else None."""
        mount = None if foe.mount == NOBODY else self.foes[foe.mount]
        return mount if mount and mount.standing and foe.standing else None

    def rider_of(self, mount: Foe) -> Foe | None:
        """Return the foe that is riding this one, or None."""
        return next((foe for foe in self.foes if self.mount_of(foe) is mount), None)

    def move_of(self, foe: Foe) -> int:
        """Return a foe's move, which is its mount's if it has one."""
        move = (self.mount_of(foe) or foe).kind.move
        return USUAL_MOVE if move is None else move

    def morale_of(self, foe: Foe) -> int:
        """Return a foe's Morale, which is its rider's if it has one."""
        return (self.rider_of(foe) or foe).kind.morale

    def target_name(self, blow: IncomingAttack) -> str:
        """Return the name of the officer or the ward that an attack is about to land on."""
        on_ward = blow.ward != NOBODY
        return self.wards[blow.ward].kind.name if on_ward else self.team[blow.victim].name

    def queue(self, *beats: PendingStep) -> None:
        """Put these steps at the front of the agenda."""
        self.agenda[:0] = beats
