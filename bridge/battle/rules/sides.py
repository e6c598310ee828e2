"""Alliances, enmities and neutral sides (19.2)."""

from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import RelationChanged
from bridge.core.records import Event
from bridge.core.terms import NO_SIDE, Relation

from . import marks


def is_at_peace(battle: Battle, side: str) -> bool:
    """Whether a side is neutral, and nobody has made an enemy of it."""
    return side in battle.neutrals and all(side not in feud for feud in battle.feuds)


def _leave_alliance(battle: Battle, side: str) -> None:
    """Take a side out of its alliance, if it is in one."""
    pacts = (tuple(each for each in pact if each != side) for pact in battle.allies)
    battle.allies = tuple(pact for pact in pacts if len(pact) > 1)


def _set_neutral(battle: Battle, side: str, neutral: bool) -> None:
    """Make a side neutral or not, and forget the enemies that it made as a neutral."""
    others = tuple(each for each in battle.neutrals if each != side)
    battle.neutrals = (*others, side) if neutral else others
    battle.feuds = tuple(feud for feud in battle.feuds if feud[0] != side)


def _announce(battle: Battle, side: str, relation: Relation, other: str, log: list[Event]) -> None:
    """Log a change of relations, for the GM alone if it names a side that nobody has seen."""
    known = marks.known_sides(battle) >= {side, other or side}
    log.append(RelationChanged(side, relation, other, secret=not known))


def make_allies(battle: Battle, side: str, other: str, log: list[Event]) -> None:
    """Put a side in another's alliance. Neither is neutral after that."""
    if battle.allied(side, other) or NO_SIDE in (side, other):
        return
    _leave_alliance(battle, side)
    _set_neutral(battle, side, False)
    _set_neutral(battle, other, False)
    # Whoever was fighting the newcomer as a neutral does not take on its new friends for that.
    battle.feuds = tuple(feud for feud in battle.feuds if feud[1] != side)
    pact = next((pact for pact in battle.allies if other in pact), (other,))
    battle.allies = (*(each for each in battle.allies if each != pact), (*pact, side))
    _announce(battle, side, "allied", other, log)


def make_enemies(battle: Battle, side: str, other: str, log: list[Event]) -> None:
    """Make a side the enemy of another and of its allies. A neutral keeps its other peace."""
    if side == other or battle.opposed(side, other) or NO_SIDE in (side, other):
        return
    if side in battle.neutrals:
        battle.feuds += ((side, other),)
    elif other in battle.neutrals:
        battle.feuds += ((other, side),)
    else:
        _leave_alliance(battle, side)
    _announce(battle, side, "hostile", other, log)


def make_neutral(battle: Battle, side: str, log: list[Event]) -> None:
    """Put a side at peace with everybody."""
    if is_at_peace(battle, side) or side == NO_SIDE:
        return
    _leave_alliance(battle, side)
    _set_neutral(battle, side, True)
    battle.feuds = tuple(feud for feud in battle.feuds if side not in feud)
    _announce(battle, side, "neutral", "", log)


def provoke(battle: Battle, attacker: Ship, target: Ship, log: list[Event]) -> None:
    """End the peace between a ship that attacks and the side of the ship or object attacked."""
    if battle.neutrals and not battle.allied(attacker.side, target.side):
        make_enemies(battle, target.side, attacker.side, log)
