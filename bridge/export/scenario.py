"""A game's map, as it stands, as a scenario file."""

from ..content.snapshot import as_toml, scenario_of
from ..errors import GameError
from ..game import Game
from ..narration.line import listed
from ..veil import players_view, veils


def as_scenario(game: Game, *, players: bool = False) -> str:
    battle = players_view(game) if players else game.state
    veiled = veils(game) if players else {}
    if secret := [ship.name for ship in battle.ships.values() if ship.active and ship.id in veiled]:
        raise GameError(
            f"A scenario holds every figure, and the players may not see those of {listed(secret)}."
            " Show them exactly, or export the GM's version."
        )
    return as_toml(scenario_of(battle, {key: game.seating.of(key).control for key in battle.ships}))
