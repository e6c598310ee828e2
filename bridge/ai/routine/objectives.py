"""What a ship is fighting for, read from the scenario's objectives."""

from attrs import define

from bridge.battle.rules import endings
from bridge.battle.state import Battle, Ship

_PRIORITY = 2.0
_SIGNALLED = 6.0
_CARE = {"aggressive": 0.35, "balanced": 1.0, "cautious": 2.0}
# How much the enemy's fire counts beside its own.
_CAUTION = 0.7
# The turns after which caution starts to wear off, lest two careful ships circle for ever.
_PATIENCE = 3
_LEAST_CAUTION = 0.5


@define
class Aims:
    fleeing: bool = False
    # How much more than usual it minds being hit.
    care: float = 1.0
    # Enemies that matter more than the rest, and those that must not be destroyed or get away.
    wanted: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    runners: tuple[str, ...] = ()
    # Enemies whose withdrawal would lose the battle.
    held: tuple[str, ...] = ()
    # Friends that must live.
    charges: tuple[str, ...] = ()
    # The enemy that an ally has signalled it to attack.
    quarry: str = ""

    def priority(self, enemy: Ship) -> float:
        return (
            _SIGNALLED if enemy.id == self.quarry else _PRIORITY if enemy.id in self.wanted else 1.0
        )

    def caution_on(self, turn: int) -> float:
        return _CAUTION * max(_LEAST_CAUTION, _PATIENCE / max(turn, _PATIENCE)) * self.care


def is_leaving(battle: Battle, ship: Ship) -> bool:
    """Whether it means to withdraw, whatever the objectives say. It stays while it is ahead."""
    if not 0 < ship.structure <= ship.withdraws_at:
        return ship.recalled
    return ship.recalled or ship.structure < sum(foe.structure for foe in battle.enemies(ship))


def aims_of(battle: Battle, ship: Ship) -> Aims:
    aims = Aims(care=_CARE[ship.stance])
    for goal in battle.objectives:
        ships = tuple([subject.id for subject in endings.subjects(battle, goal)])
        if battle.opposed(goal.side, ship.side):
            if goal.kind in ("escape", "protect") or (goal.kind == "survive" and goal.ships):
                aims.wanted += ships
            if goal.kind == "escape":
                aims.runners += ships
                aims.held += ships
        elif goal.kind in ("defeat", "disable"):
            if goal.ships or goal.kind == "disable":
                aims.wanted += ships
                aims.held += ships
            if goal.kind == "disable":
                aims.spared += ships
        elif ship.id in ships:
            aims.care = _PRIORITY * _CARE[ship.stance]
            aims.fleeing |= goal.kind == "escape"
        else:
            aims.charges += ships
    if ship.quarry in battle.ships and battle.ships[ship.quarry].active:
        aims.wanted, aims.quarry = (ship.quarry,), ship.quarry
    if is_leaving(battle, ship):
        aims.fleeing, aims.care = True, _PRIORITY * _CARE[ship.stance]
    return aims


def seeks_clues(battle: Battle, ship: Ship) -> bool:
    """Whether a ship takes Lucky Breaks: only the first ship's side and its allies do."""
    first = next(iter(battle.ships.values()))
    return bool(battle.clues) and not battle.opposed(first.side, ship.side)
