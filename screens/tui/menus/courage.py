"""The ways that Courage and Aspects can join an order."""

from attrs import evolve

from bridge.battle.orders import NO_BOOST, Boost, RollOrder
from bridge.battle.rules import boosts
from bridge.battle.rules.engine import BattleDecision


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


def hindrances(decision: BattleDecision, order: RollOrder) -> list[Boost]:
    """The order's boost with each Aspect that could be turned against its owner on it."""
    ship, boost = decision.battle.ships[order.ship], order.boost
    # A boost names one officer, so Courage that is spent settles whose Aspects count.
    spender = boost.officer or order.officer
    offered = [
        evolve(boost, hindrance=index, officer="" if officer == order.officer else officer)
        for officer in ((spender,) if boost.costs_courage else boosts.contributors(ship, order))
        for index in range(len(ship.crew.sheets[officer].aspects))
    ]
    return [b for b in offered if not decision.why_not(evolve(order, boost=b))]
