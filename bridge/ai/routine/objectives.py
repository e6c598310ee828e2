"""What a ship is fighting for, read from the scenario's objectives."""

from attrs import define

from bridge.battle.rules import armed, endings, sides, tasks
from bridge.battle.scenario import Objective
from bridge.battle.state import Battle, Ship

_OBJECTIVE_WEIGHT = 2.0
_SIGNALLED_WEIGHT = 6.0
_CARE_BY_STANCE = {"aggressive": 0.35, "balanced": 1.0, "cautious": 2.0}
# How much the enemy's fire counts beside its own.
_CAUTION = 0.7
# The turns after which caution starts to wear off, lest two careful ships circle for ever.
_CAUTIOUS_TURNS = 3
_LEAST_CAUTION = 0.5


@define
class Intent:
    """What a ship is trying to do: whether to flee, whom to attack, and how much to mind hits."""

    fleeing: bool = False
    # How much more than usual it minds being hit.
    care: float = 1.0
    # Enemies that matter more than the rest, and those that must not be destroyed or get away.
    wanted: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    runners: tuple[str, ...] = ()
    # Enemies whose withdrawal would lose the battle.
    must_not_escape: tuple[str, ...] = ()
    # Friends that must live.
    protected: tuple[str, ...] = ()
    # The enemy that an ally has signalled it to attack.
    signalled_target: str = ""
    # The battle has triggers, tasks, objects or neutrals, of which the rulebook's has none.
    twists: bool = False
    minds_tasks: bool = True
    # It is a neutral that nobody has made an enemy of.
    at_peace: bool = False

    def priority(self, enemy: Ship) -> float:
        """Return how many times more than usual damage to this enemy counts."""
        return (
            _SIGNALLED_WEIGHT
            if enemy.id == self.signalled_target
            else _OBJECTIVE_WEIGHT
            if enemy.id in self.wanted
            else 1.0
        )

    def caution_on(self, turn: int) -> float:
        """Return the weight of the enemy's fire against the ship's own, on a turn."""
        return (
            _CAUTION * max(_LEAST_CAUTION, _CAUTIOUS_TURNS / max(turn, _CAUTIOUS_TURNS)) * self.care
        )


def wants_to_withdraw(battle: Battle, ship: Ship) -> bool:
    """Return whether a ship has been recalled, or is at its `withdraws_at` limit and is behind."""
    if not 0 < ship.structure <= ship.withdraws_at:
        return ship.recalled
    return ship.recalled or ship.structure < sum(foe.structure for foe in battle.enemies(ship))


def has_twists(battle: Battle) -> bool:
    """Return whether a battle has any trigger, warning, task, object or neutral."""
    for ship in battle.ships.values():
        if ship.spec.is_object:
            return True
    return bool(battle.neutrals) or armed.are_any(battle)


def _goals_that_matter(battle: Battle, ship: Ship) -> list[Objective]:
    """List the objectives about ships that a ship's own side, its allies or its enemies have."""
    return [
        goal
        for goal in battle.objectives
        if goal.kind != "task"
        and not (goal.optional and goal.kind == "escape")
        and (battle.allied(goal.side, ship.side) or battle.opposed(goal.side, ship.side))
    ]


def _add_twists(battle: Battle, ship: Ship, intent: Intent) -> None:
    """Add to an intent whether its ship is at peace, and the enemies who are at work on a task."""
    intent.twists, intent.at_peace = True, sides.is_at_peace(battle, ship.side)
    if intent.minds_tasks:
        workers = (each for each in battle.enemies(ship) if tasks.open_for(battle, each.side))
        intent.wanted += tuple([each.id for each in workers])


def intent_of(battle: Battle, ship: Ship, *, minds_tasks: bool = True) -> Intent:
    """Work out a ship's intent from the objectives, its stance and its allies' signals."""
    intent = Intent(care=_CARE_BY_STANCE[ship.stance], minds_tasks=minds_tasks)
    for goal in _goals_that_matter(battle, ship) if battle.objectives else ():
        ships = tuple([subject.id for subject in endings.subjects(battle, goal)])
        if battle.opposed(goal.side, ship.side):
            if goal.kind in ("escape", "protect") or (goal.kind == "survive" and goal.ships):
                intent.wanted += ships
            if goal.kind == "escape":
                intent.runners += ships
                intent.must_not_escape += ships
        elif goal.kind in ("defeat", "disable"):
            if goal.ships or goal.kind == "disable":
                intent.wanted += ships
                intent.must_not_escape += ships
            if goal.kind == "disable":
                intent.spared += ships
        elif ship.id in ships:
            intent.care = _OBJECTIVE_WEIGHT * _CARE_BY_STANCE[ship.stance]
            intent.fleeing |= goal.kind == "escape"
        else:
            intent.protected += ships
    if has_twists(battle):
        _add_twists(battle, ship, intent)
    if ship.quarry in battle.ships and battle.ships[ship.quarry].active:
        intent.wanted, intent.signalled_target = (ship.quarry,), ship.quarry
    if wants_to_withdraw(battle, ship):
        intent.fleeing, intent.care = True, _OBJECTIVE_WEIGHT * _CARE_BY_STANCE[ship.stance]
    return intent


def seeks_clues(battle: Battle, ship: Ship) -> bool:
    """Return whether a ship takes Lucky Breaks: only the first ship's side and its allies do."""
    first = next(iter(battle.ships.values()))
    return bool(battle.clues) and battle.allied(first.side, ship.side)
