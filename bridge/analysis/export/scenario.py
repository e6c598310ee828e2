"""A game's map, as it stands, as a scenario file."""

from bridge.content.from_battle import as_toml, scenario_of
from bridge.core.errors import GameError
from bridge.game.game import Game
from bridge.game.visibility import THE_GM, detail_levels_for, onlooker, scene_for
from bridge.present.narration.line import listed


def as_scenario(game: Game, *, players: bool = False) -> str:
    """Return the battle as it stands as a scenario file.

    The copy for `players` is refused if they may not see every ship's figures.
    """
    viewer = onlooker(game.human_sides) if players else THE_GM
    battle = scene_for(game.state, game.seating, viewer)
    details_hidden = detail_levels_for(game.state, game.seating, viewer)
    if secret := [
        ship.name for ship in battle.ships.values() if ship.active and ship.id in details_hidden
    ]:
        raise GameError(
            "A scenario holds every ship's figures, and the players may not see those of"
            f" {listed(secret)}. Show the exact figures, or export the GM's version."
        )
    return as_toml(scenario_of(battle, {key: game.seating.of(key).control for key in battle.ships}))
