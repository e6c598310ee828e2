"""A player who is alone on a tour, and is spared the questions that are meant for a table."""

from bridge.battle.orders import Boost
from bridge.battle.rules import boosts
from bridge.game.game import Game
from bridge.scenes.check import CallOn, Candidate, CheckStage

# With a lead of one die, a player may well prefer the officer who has more Courage to spare.
_PLAIN_LEAD = 2


def is_alone_on_a_tour(game: Game) -> bool:
    """Whether this is a tour whose played stations, on all its ships, have one name or none."""
    if game.tour is None or game.scene.desk or len(game.human_sides) > 1:
        return False
    seats = game.seating.seats.values()
    return len({seat.players.get(at, "") for seat in seats for at in seat.played}) == 1


def _dice(officer: Candidate, *, with_courage: bool) -> int:
    """An officer's dice for a check, perhaps with the best use of any Courage that they have."""
    best = Boost(aspect=0) if any(officer.aspects) else Boost(insight=True)
    added = boosts.dice_of(best) if with_courage and officer.courage else ()
    return sum(dice for _, dice in (*officer.parts, *added))


def plainly_best_officer(stage: CheckStage) -> str | None:
    """The officer who has a clear lead in a check, with Courage and without, or None."""
    officers = stage.candidates
    best = max(officers, key=lambda key: _dice(officers[key], with_courage=False))
    leads = (
        _dice(officers[best], with_courage=brave) - _dice(other, with_courage=brave)
        for key, other in officers.items()
        if key != best
        for brave in (False, True)
    )
    return best if all(lead >= _PLAIN_LEAD for lead in leads) else None


def needless_choice(game: Game) -> CallOn | None:
    """The answer to "Who rolls?" if it is waiting for a lone player, and one officer is best."""
    stage = game.scene
    if not isinstance(stage, CheckStage) or stage.officer or not is_alone_on_a_tour(game):
        return None
    return CallOn(best) if (best := plainly_best_officer(stage)) else None
