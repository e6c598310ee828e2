"""The enemies who got away from a party in a game (20.3)."""

from collections.abc import Iterator

from bridge.battle.rules.endings import LOST
from bridge.battle.scenario import ShipSetup
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.game.flow import scene_events
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present.scenes.battle import begins_a_battle
from bridge.scenes.carry import as_remembered, survivor
from bridge.scenes.party import Party


def _battles(game: Game) -> Iterator[list[Step]]:
    """Yield the game's steps up to the last of each of its battles."""
    played = game.played
    starts = [at for at, step in enumerate(played) if at and begins_a_battle(step)]
    for first, following in zip([0, *starts], [*starts, len(played)], strict=True):
        ends = (
            at for at in range(following, first, -1) if isinstance(played[at - 1].scene, Battle)
        )
        if end := next(ends, 0):
            yield played[:end]


def _got_away(battle: Battle, ship: Ship, own: Ship) -> bool:
    """Whether a ship withdrew, or was still fighting when the party lost, drew or left."""
    if ship.is_object or not battle.opposed(own.side, ship.side):
        return False
    ending = battle.outcome
    held_the_field = ending is None or (own.side in ending.winners and own.status != "withdrawn")
    return ship.status == "withdrawn" or (ship.active and not held_the_field)


def enemies_after(game: Game, party: Party) -> tuple[ShipSetup, ...]:
    """Return a party's enemies after a game. One is known again by its name and its class.

    A tour has its own returning enemies, and leaves the party's alone.
    """
    known = {enemy.name.casefold(): enemy for enemy in party.memory.enemies}
    for steps in () if game.tour else _battles(game):
        battle = steps[-1].state
        if (own := battle.ships.get(party.id)) is None:
            continue
        for ship in battle.present():
            key = ship.name.casefold()
            is_known = key in known and known[key].ship_class.name == ship.spec.name
            if is_known and (ship.status in LOST or battle.allied(own.side, ship.side)):
                del known[key]
            elif is_known or _got_away(battle, ship, own):
                known[key] = as_remembered(survivor(ship, scene_events(steps)))
    return tuple(known.values())[-limits.ENEMIES :]
