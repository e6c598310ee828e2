"""What it is worth to answer a warning with a crew action, in Structure boxes."""

from collections.abc import Iterator

from bridge.battle.orders import AnswerWarning
from bridge.battle.rules import answers, crew, engine
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.state import Battle, Ship
from bridge.core import odds

from . import firepower
from .action_prices import worth
from .crew_actions import capped_mean
from .trigger_values import lands_before_a_movement

# The share that counts of an answer which could wait for a later turn, or be made needless by then.
_NOT_YET_URGENT = 0.7


def gain(battle: Battle, ship: Ship, found: answers.OpenAnswer) -> float:
    """Return what a ship's side gains if an answer works, with every ship where it is now."""
    side, warning = ship.side, found.warning
    left = worth(battle, side, answers.what_is_left(found), warning.firing)
    return left - worth(battle, side, warning.do, warning.firing)


def _shot_given_up(battle: Battle, ship: Ship) -> float:
    """Return the value of the shot that a ship would lose by spending a ship action otherwise."""
    shots = min(ship.maneuvers, crew.ship_actions_left(battle, ship))
    volleys = [firepower.current_volley_value(battle, ship, each) for each in battle.enemies(ship)]
    return max(volleys, default=0.0) / max(1, shots)


def value_of(battle: Battle, order: AnswerWarning, extra: int) -> float:
    """Return the value of an allowed answer, with `extra` dice on its roll."""
    ship, found = battle.ships[order.ship], answers.answer_of(battle, order)
    pool, needed = engine.pool_size(battle, order) + extra, found.answer.roll.successes
    if lands_before_a_movement(battle, found.warning):
        share = odds.at_least(pool, needed)
    else:
        share = _NOT_YET_URGENT * capped_mean(pool, needed) / needed
    cost = _shot_given_up(battle, ship) if found.answer.ship_action else 0.0
    return share * gain(battle, ship, found) - cost


def rated_answers(
    battle: Battle, ship: Ship, free: list[str], with_courage: list[str]
) -> Iterator[tuple[float, AnswerWarning]]:
    """Yield the answers that the `free` officers could give now, each with its value."""
    for found in answers.open_to(battle, ship):
        for officer in free:
            if not crew.why_not_station(ship, officer, found.answer.roll.station):
                order = found.order(battle, ship, officer)
                if not answers.why_not(battle, ship, order):
                    yield value_of(battle, order, INSIGHT_DICE * (officer in with_courage)), order


def can_wait_for_shots(battle: Battle, order: AnswerWarning) -> bool:
    """Return whether an answer loses nothing by following the shots, which may make it needless."""
    return not answers.answer_of(battle, order).answer.ship_action
