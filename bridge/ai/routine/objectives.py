"""What a ship is fighting for, read from the scenario's objectives."""

from typing import NamedTuple

from bridge.battle.rules import endings
from bridge.battle.state import Battle, Ship

_PRIORITY = 2.0
_CARE = {"aggressive": 0.35, "balanced": 1.0, "cautious": 2.0}


class Aims(NamedTuple):
    fleeing: bool = False
    # It has to outlive the enemy's fire, not to beat the enemy.
    enduring: bool = False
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

    @property
    def plain(self) -> bool:
        """Whether beating the enemy is all that there is to do."""
        return not (self.fleeing or self.enduring or self.runners or self.charges)

    def priority(self, enemy: Ship) -> float:
        return _PRIORITY if enemy.id in self.wanted else 1.0


JUST_FIGHT = Aims()


def aims_of(battle: Battle, ship: Ship) -> Aims:
    aims = JUST_FIGHT if ship.stance == "balanced" else Aims(care=_CARE[ship.stance])
    for goal in battle.objectives:
        ships = tuple([subject.id for subject in endings.subjects(battle, goal)])
        if battle.opposed(goal.side, ship.side):
            if goal.kind in ("escape", "protect") or (goal.kind == "survive" and goal.ships):
                aims = aims._replace(wanted=aims.wanted + ships)
            if goal.kind == "escape":
                aims = aims._replace(runners=aims.runners + ships, held=aims.held + ships)
        elif goal.kind == "defeat":
            named = ships if goal.ships else ()
            aims = aims._replace(wanted=aims.wanted + named, held=aims.held + named)
        elif goal.kind == "disable":
            aims = aims._replace(
                wanted=aims.wanted + ships, spared=aims.spared + ships, held=aims.held + ships
            )
        elif ship.id in ships:
            aims = aims._replace(
                enduring=True,
                care=_PRIORITY * _CARE[ship.stance],
                fleeing=aims.fleeing or goal.kind == "escape",
            )
        else:
            aims = aims._replace(charges=aims.charges + ships)
    return aims


def seeks_clues(battle: Battle, ship: Ship) -> bool:
    """Whether a ship takes Lucky Breaks: only the first ship's side and its allies do."""
    first = next(iter(battle.ships.values()))
    return bool(battle.clues) and not battle.opposed(first.side, ship.side)
