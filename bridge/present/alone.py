"""A player who is alone on a tour, and is spared the questions that are meant for a table."""

from bridge.game.game import Game


def is_alone_on_a_tour(game: Game) -> bool:
    """Whether this is a tour whose played stations, on all its ships, have one name or none."""
    if game.tour is None or game.scene.desk or len(game.human_sides) > 1:
        return False
    seats = game.seating.seats.values()
    return len({seat.players.get(at, "") for seat in seats for at in seat.played}) == 1
