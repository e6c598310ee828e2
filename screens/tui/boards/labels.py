"""How ships are told apart on screen: a colour for the side, and a letter in a crowd."""

from string import ascii_uppercase

from bridge.battle.rules import desk
from bridge.battle.state import Battle, Ship
from bridge.core.terms import USUAL_SIDES
from bridge.present.narration.line import Span


def drawn(battle: Battle) -> list[Ship]:
    """Hidden ships are among them only at the desk: nobody else's view has any."""
    return desk.on_the_books(battle)


def _seen(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships.values() if ship.status != "hidden"]


def side_tone(battle: Battle, side: str) -> str:
    if side not in USUAL_SIDES:
        sides = list(dict.fromkeys([*(ship.side for ship in _seen(battle)), side]))
        free = [usual for usual in USUAL_SIDES if usual not in sides] or ["gold"]
        side = free[[s for s in sides if s not in USUAL_SIDES].index(side) % len(free)]
    return f"side{USUAL_SIDES.index(side)}"


def tone(battle: Battle, ship: Ship) -> str:
    return side_tone(battle, ship.side) if ship.active or ship.last_action else "dim"


def name(battle: Battle, ship: Ship) -> Span:
    return Span(ship.name, f"{tone(battle, ship)} strong")


def letter(battle: Battle, ship: Ship) -> str:
    ids = [other.id for other in _seen(battle)]
    return ascii_uppercase[ids.index(ship.id) % 26] if ship.id in ids else "?"


def is_fleet(battle: Battle) -> bool:
    return len(drawn(battle)) > 2
