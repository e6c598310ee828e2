"""A battle at one moment, as plain data that can be copied, saved and undone.

The copies are written by hand because the AI's search makes very many of them.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import define, field, frozen

from bridge.core.dice import Pool
from bridge.core.records import Answer, Record, record
from bridge.core.terms import NO_SIDE, Facing, Phase, RollKind, Stance, Status

from .effects import Mark, Terrain
from .events import BattleEnded, InitiativePlace
from .orders import Trade
from .scenario import Clue, EpilogueSpec, Intruder, Objective, Task
from .specs import Crew, HouseRules, ShipClass
from .triggers import Action, Delayed, Firing, Trigger, TriggerUse


@define
class Officer:
    """One officer's changing state in a battle: Health, Courage, and what they have used up."""

    station: str
    health: int
    courage: int
    misses_action: bool = False
    misses_movement: bool = False
    aspects_used: tuple[int, ...] = ()
    aspects_turned: tuple[int, ...] = ()
    value_met: bool = False
    nature_met: bool = False
    # The turns that they have left aboard an enemy, counting this one.
    away: int = 0
    # The place that they have left the bridge for. While there is one, `away` does not count down.
    gone_to: str = ""

    @property
    def prone(self) -> bool:
        """Whether the officer has fallen, and has yet to miss an Action or a Movement."""
        return self.misses_action or self.misses_movement

    @property
    def aboard(self) -> str:
        """The place that the officer has left the bridge for, or "" if they are on it."""
        return (self.gone_to or "the enemy") if self.away else ""

    def copy(self) -> Officer:
        return Officer(
            self.station,
            self.health,
            self.courage,
            self.misses_action,
            self.misses_movement,
            self.aspects_used,
            self.aspects_turned,
            self.value_met,
            self.nature_met,
            self.away,
            self.gone_to,
        )


@define
class TurnUsage:
    """What a ship has done and used up in this turn."""

    movement: int = 0
    ship_actions: int = 0
    repair_rolls: int = 0
    speeches: int = 0
    recharged: int = 0
    orders: int = 0
    # Officers who have taken their crew action, and those who have spent Courage.
    acted: tuple[str, ...] = ()
    inspired: tuple[str, ...] = ()
    weapons_fired: tuple[int, ...] = ()
    fired_on_by: tuple[str, ...] = ()
    intruders_acted: tuple[int, ...] = ()
    # The crew has ended its Action, which leaves only the intruders to act.
    crew_done: bool = False
    # The cover of tactical was taken for its shots, not for its crew action.
    guns_covered: bool = False
    covers: dict[str, str] = field(factory=dict)
    rolls: dict[str, int] = field(factory=dict)
    # It has taken damage on entering a band; it has been given away, whatever hides it.
    scraped: bool = False
    exposed: bool = False
    # Each ship that its helm has moved, and which way. A turn about is 0.
    steered: tuple[tuple[str, int], ...] = ()
    # The helm has given its order in the Action.
    helm_order: bool = False

    def copy(self) -> TurnUsage:
        return TurnUsage(
            self.movement,
            self.ship_actions,
            self.repair_rolls,
            self.speeches,
            self.recharged,
            self.orders,
            self.acted,
            self.inspired,
            self.weapons_fired,
            self.fired_on_by,
            self.intruders_acted,
            self.crew_done,
            self.guns_covered,
            self.covers.copy(),
            self.rolls.copy(),
            self.scraped,
            self.exposed,
            self.steered,
            self.helm_order,
        )


@frozen
class AttackModifier:
    """The dice that a Scan adds to an attack or a rattle takes, until the end of turn `until`."""

    dice: int
    until: int


@frozen
class Sighting:
    """A cloaked ship's position and damage as other sides last saw them."""

    band: int
    facing: Facing
    boxes: dict[str, int]
    conditions: dict[str, int]
    # Set in the view of a side that knows no more of it than this.
    only: bool = False


@define
class Ship:
    """One ship's changing state in a battle, with its class (`spec`) and its crew."""

    id: str
    name: str
    side: str
    spec: ShipClass
    crew: Crew
    band: int
    facing: Facing
    boxes: dict[str, int]
    salvos: list[int]
    officers: dict[str, Officer]
    # Each system that has its Condition, with the successes made toward clearing it.
    conditions: dict[str, int] = field(factory=dict)
    status: Status = "active"
    last_action: bool = False
    minor: bool = False
    morale: int | None = None
    arrives: int | None = None
    maneuvers: int = 0
    trade: Trade | None = None
    # Who earned each Speech die: those to spend this turn, and those for the next.
    speech_dice: tuple[str, ...] = ()
    speech_next: tuple[str, ...] = ()
    points_made: tuple[str, ...] = ()
    scans: dict[str, AttackModifier] = field(factory=dict)
    rattled: AttackModifier | None = None
    spooled: tuple[int, ...] = ()
    # Beaten intruders stay in the list, so that a position in it never changes.
    intruders: tuple[Intruder, ...] = ()
    boarders_due: tuple[Intruder, ...] = ()
    tally: TurnUsage = field(factory=TurnUsage)
    # The GM's dice on or off the next roll that the ship orders.
    modifier: int = 0
    # The GM took it off the map after the players had met it.
    withheld: bool = False
    stance: Stance = "balanced"
    marks: tuple[Mark, ...] = ()
    # Each use of one of its class's own systems, with its turn.
    used: tuple[tuple[str, int], ...] = ()
    # Set while it is cloaked.
    last_seen: Sighting | None = None
    # What an ally has signalled: the enemy to attack, or to withdraw.
    quarry: str = ""
    recalled: bool = False
    # The house rule, for those who ask about a ship without its battle.
    courage_repeats: bool = False
    withdraws_at: int = 0
    warm_drive: bool = False

    @property
    def active(self) -> bool:
        """Whether the ship is in the fight: neither hidden nor out."""
        return self.status == "active"

    @property
    def is_object(self) -> bool:
        """Whether it is an object, which has no crew and no turn."""
        return self.spec.is_object

    @property
    def structure(self) -> int:
        """The Structure boxes that are left."""
        return self.boxes["structure"]

    def missing(self, track: str) -> int:
        """Return how many boxes a shield or Structure has lost."""
        return self.spec.boxes[track] - self.boxes[track]

    def in_band(self, band: int) -> Ship:
        """Return a copy of the ship in another band."""
        moved = self.copy()
        moved.band = band
        return moved

    def copy(self) -> Ship:
        return Ship(
            self.id,
            self.name,
            self.side,
            self.spec,
            self.crew,
            self.band,
            self.facing,
            self.boxes.copy(),
            self.salvos.copy(),
            {station: officer.copy() for station, officer in self.officers.items()},
            self.conditions.copy(),
            self.status,
            self.last_action,
            self.minor,
            self.morale,
            self.arrives,
            self.maneuvers,
            self.trade,
            self.speech_dice,
            self.speech_next,
            self.points_made,
            self.scans.copy(),
            self.rattled,
            self.spooled,
            self.intruders,
            self.boarders_due,
            self.tally.copy(),
            self.modifier,
            self.withheld,
            self.stance,
            self.marks,
            self.used,
            self.last_seen,
            self.quarry,
            self.recalled,
            self.courage_repeats,
            self.withdraws_at,
            self.warm_drive,
        )


class Pending(Record):
    """Half-finished work that must be done before the phase goes on."""

    __slots__ = ()


@record("rolling")
class PendingRoll(Pending):
    """A roll that is waiting for its dice, with what the result is for."""

    kind: RollKind
    pools: tuple[Pool, ...]
    order: Answer | None = None
    # The systems that a scatter die chooses among.
    options: tuple[str, ...] = ()
    # The blow that a Spirited Defense is rolled against.
    blow: PendingBlow | None = None
    # The Health that failing a Rocked check costs.
    harm: int = 0

    @property
    def sets_order(self) -> bool:
        """Whether it is the Initiative roll or a roll-off, which several ships share."""
        return self.kind in ("initiative", "rolloff")


@record("blow")
class PendingBlow(Pending):
    """An intruder's hit on an officer, who may still make a Spirited Defense."""

    ship: str
    officer: str
    intruder: int
    damage: int


@record("pending_choice")
class PendingChoice(Pending):
    """A choice that a ship has been asked to make. `ask` has the question and the options."""

    ship: str
    ask: Action
    firing: Firing


@record("pending_scene")
class PendingScene(Pending):
    """A scene that a ship's crew must play before the battle goes on. `action` has it."""

    ship: str
    action: Action
    firing: Firing


@record("pending_actions")
class PendingActions(Pending):
    """Actions that have been chosen or allowed, and are done as soon as the battle moves on."""

    do: tuple[Action, ...]
    firing: Firing


@record("pending_firing")
class PendingFiring(Pending):
    """A firing that waits for the GM's leave or, once `allowed`, for the battle to move on."""

    trigger: Trigger
    firing: Firing
    # The turn that a warning of it is for.
    due: int | None = None
    allowed: bool = False


@frozen
class ExpectedShip:
    """A ship that has been announced, and has yet to arrive."""

    name: str
    side: str
    class_name: str
    band: int
    turn: int


@define
class Battle:
    """The whole state of a battle at one moment: its ships, its turn and any half-finished work."""

    KIND: ClassVar[str] = "battle"

    title: str
    briefing: str
    rules: HouseRules
    ships: dict[str, Ship]
    turn_limit: int | None = 20
    allies: tuple[tuple[str, ...], ...] = ()
    objectives: tuple[Objective, ...] = ()
    clues: tuple[Clue, ...] = ()
    turn: int = 0
    phase: Phase = "initiative"
    places: tuple[InitiativePlace, ...] = ()
    # The ship whose decision it is, and those still to come in this phase.
    up: str = ""
    queue: tuple[str, ...] = ()
    pending: tuple[Pending, ...] = ()
    outcome: BattleEnded | None = None
    # Every Speech scores this much, for studies of balance.
    speech_points: int | None = None
    # At the GM's desk, which takes edits.
    desk: bool = False
    # How many steps of the turn's end are done. An edit can reopen a battle between two of them.
    ending: int = 0
    terrain: tuple[Terrain, ...] = ()
    epilogue: EpilogueSpec | None = None
    # The ships whose arrival is no secret. A side's view lacks them, and has what it was told.
    announced: tuple[str, ...] = ()
    expected: tuple[ExpectedShip, ...] = ()
    # The sides that are at peace with everybody, but for each (neutral, enemy) pair in `feuds`.
    neutrals: tuple[str, ...] = ()
    feuds: tuple[tuple[str, str], ...] = ()
    tasks: tuple[Task, ...] = ()
    # The scenario's triggers. A spent or disarmed one stays, so that a position never changes.
    triggers: tuple[Trigger, ...] = ()
    # By each trigger's key.
    trigger_uses: dict[str, TriggerUse] = field(factory=dict)
    flags: tuple[str, ...] = ()
    delayed: tuple[Delayed, ...] = ()

    @property
    def is_under_way(self) -> bool:
        """Whether the fight has begun and has not ended."""
        return self.phase != "muster" and self.outcome is None

    def opposed(self, side: str, other: str) -> bool:
        """Whether two sides are enemies: neither the same, nor allied, nor at peace."""
        if side == other or NO_SIDE in (side, other):
            return False
        if self.neutrals and (side in self.neutrals or other in self.neutrals):
            return any(
                (neutral == side and self.allied(enemy, other))
                or (neutral == other and self.allied(enemy, side))
                for neutral, enemy in self.feuds
            )
        return not self.allies or not any(side in pact and other in pact for pact in self.allies)

    def allied(self, side: str, other: str) -> bool:
        """Whether two sides are the same, or are in one alliance."""
        return side == other or any(side in pact and other in pact for pact in self.allies)

    def enemies(self, ship: Ship) -> list[Ship]:
        """Return a ship's enemies that are in the fight. No object is an enemy."""
        return [
            other
            for other in self.ships.values()
            if other.side != ship.side
            and other.status == "active"
            and self.opposed(ship.side, other.side)
            and not other.spec.is_object
        ]

    def targets(self, ship: Ship) -> list[Ship]:
        """Return all that a ship could shoot or Scan: enemies, neutrals and objects."""
        return [
            other
            for other in self.ships.values()
            if other.active and (other.is_object or not self.allied(ship.side, other.side))
        ]

    def allies_of(self, ship: Ship) -> list[Ship]:
        """Return the other ships in the fight that are on a ship's side or allied to it."""
        others = (other for other in self.ships.values() if other.active and other is not ship)
        return [each for each in others if self.allied(ship.side, each.side) and not each.is_object]

    def fighting(self) -> list[Ship]:
        """Return the ships that are in the fight, and no objects."""
        return [ship for ship in self.ships.values() if ship.active and not ship.is_object]

    def has_yet_to_finish(self, ship: Ship) -> bool:
        """Whether a ship is taking its turn in this phase, or is still to take it."""
        return ship.id == self.up or ship.id in self.queue

    def present(self) -> list[Ship]:
        """Return the ships that have taken part, whatever became of them, and no objects."""
        seen = (ship for ship in self.ships.values() if ship.status not in ("hidden", "removed"))
        return [ship for ship in seen if not ship.spec.is_object]

    def task(self, name: str) -> Task | None:
        """Return the task with this name, or None."""
        return next((task for task in self.tasks if task.name == name), None)

    def copy(self, changing: Iterable[str] | None = None) -> Battle:
        """Return a copy. If it is told the only ships that will change, it shares the others."""
        ships = self.ships.copy()
        for key in self.ships if changing is None else changing:
            ships[key] = ships[key].copy()
        return Battle(
            self.title,
            self.briefing,
            self.rules,
            ships,
            self.turn_limit,
            self.allies,
            self.objectives,
            self.clues,
            self.turn,
            self.phase,
            self.places,
            self.up,
            self.queue,
            self.pending,
            self.outcome,
            self.speech_points,
            self.desk,
            self.ending,
            self.terrain,
            self.epilogue,
            self.announced,
            self.expected,
            self.neutrals,
            self.feuds,
            self.tasks,
            self.triggers,
            self.trigger_uses.copy(),
            self.flags,
            self.delayed,
        )
