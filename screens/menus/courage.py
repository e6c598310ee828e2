"""The ways that Courage and Aspects can join an order."""

from attrs import evolve

from bridge.engine import BattleDecision
from bridge.orders import NO_BOOST, Boost, RollOrder
from bridge.rules import boosts


def courage_choices(decision: BattleDecision, order: RollOrder) -> list[Boost]:
    """No Courage, then each way of spending it that is allowed on this order."""
    ship = decision.battle.ships[order.ship]
    offered = []
    for officer in boosts.contributors(ship, order):
        whose = "" if officer == order.officer else officer
        offered.append(Boost(insight=True, officer=whose))
        aspects = range(len(ship.crew.sheets[officer].aspects))
        offered += [Boost(aspect=index, officer=whose) for index in aspects]
    # At the desk, an Aspect that does not list this roll is offered last, by the GM's leave.
    unlisted = [
        b for b in offered if b.aspect is not None and decision.why_not(evolve(order, boost=b))
    ]
    offered += [evolve(boost, any_roll=True) for boost in unlisted]
    return [NO_BOOST, *(b for b in offered if not decision.why_not(evolve(order, boost=b)))]


def hindrances(decision: BattleDecision, order: RollOrder) -> list[int]:
    """The Aspects that could be turned against their owner on this order, as it is boosted."""
    ship = decision.battle.ships[order.ship]
    aspects = ship.crew.sheets[order.boost.officer or order.officer].aspects
    return [
        index
        for index in range(len(aspects))
        if not decision.why_not(evolve(order, boost=evolve(order.boost, hindrance=index)))
    ]
