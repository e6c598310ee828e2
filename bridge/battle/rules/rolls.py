"""Making the pools of a battle's rolls."""

from bridge.battle.state import Battle, Ship
from bridge.core.dice import Part, Pool
from bridge.core.terms import RollKind


def size(parts: tuple[Part, ...]) -> int:
    """Return the number of dice that a pool's parts come to."""
    total = 0
    for _, dice in parts:
        total += dice
    return total


def pool(
    battle: Battle,
    ship: Ship,
    officer: str,
    kind: RollKind,
    parts: tuple[Part, ...],
    sides: int | None = None,
) -> Pool:
    """Make a pool with its identity: the turn, the ship, the kind and how many such came before."""
    before = ship.tally.rolls.get(kind, 0)
    ship.tally.rolls[kind] = before + 1
    return Pool(kind, ship.id, officer, parts, f"{battle.turn}/{ship.id}/{kind}/{before}", sides)
