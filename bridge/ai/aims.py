"""What a ship is fighting for, read from the scenario's objectives."""

from typing import NamedTuple

from ..rules import endings
from ..state import Battle, Ship

_PRIORITY = 2.0


class Aims(NamedTuple):
    fleeing: bool = False
    # How much more than usual it minds being hit.
    care: float = 1.0
    # Enemies that matter more than the rest, and those that must not be destroyed or get away.
    wanted: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    runners: tuple[str, ...] = ()
    # Friends that must live.
    charges: tuple[str, ...] = ()

    def priority(self, enemy: Ship) -> float:
        return _PRIORITY if enemy.id in self.wanted else 1.0


_JUST_FIGHT = Aims()


def aims_of(battle: Battle, ship: Ship) -> Aims:
    aims = _JUST_FIGHT
    for goal in battle.objectives:
        ships = tuple([subject.id for subject in endings.subjects(battle, goal)])
        if battle.opposed(goal.side, ship.side):
            if goal.kind in ("escape", "protect") or (goal.kind == "survive" and goal.ships):
                aims = aims._replace(wanted=aims.wanted + ships)
            if goal.kind == "escape":
                aims = aims._replace(runners=aims.runners + ships)
        elif goal.kind == "defeat":
            aims = aims._replace(wanted=aims.wanted + ships)
        elif goal.kind == "disable":
            aims = aims._replace(wanted=aims.wanted + ships, spared=aims.spared + ships)
        elif ship.id in ships:
            aims = aims._replace(care=_PRIORITY, fleeing=aims.fleeing or goal.kind == "escape")
        else:
            aims = aims._replace(charges=aims.charges + ships)
    return aims
