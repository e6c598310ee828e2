"""What the commander knows and may spend at one decision, in whichever phase."""

from typing import TypeVar

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import boosts, courage, crew, speech
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.registry import ORDERS
from bridge.core.terms import Arc

from .authority import WHOLE_SHIP, Authority
from .objectives import intent_of
from .shared_orders import boosted
from .style import COMMANDER, Style

R = TypeVar("R", bound=o.RollOrder)

_INSIGHT = o.Boost(insight=True)


class Command:
    """One ship at one decision: its intent, and the Courage and Speech dice that the AI may use."""

    def __init__(
        self, decision: BattleDecision, style: Style = COMMANDER, authority: Authority = WHOLE_SHIP
    ) -> None:
        self.decision, self.style = decision, style
        self.battle = decision.battle
        if self.battle.delayed and not style.minds_warnings:
            self.battle = evolve(self.battle, delayed=())
        self.ship = self.battle.ships[decision.actor]
        self.authority = authority.for_ship(self.ship)
        self.intent = intent_of(self.battle, self.ship, minds_tasks=style.minds_tasks)
        self.waits_for_shots: set[o.Order] = set()

    def _can_spend_courage(self, officer: str) -> bool:
        """Return whether the AI may and will spend this officer's Courage now."""
        mine = self.style.uses_courage and officer in self.authority.officers
        return mine and not courage.why_no_courage(self.ship, officer)

    def _courage_boost(self, officer: str, kind: str) -> o.Boost:
        """Return the best use of Courage on a kind of roll: an Aspect, or a Flash of Insight."""
        aspect = boosts.helping_aspect(self.ship, officer, kind)
        return _INSIGHT if aspect is None else o.Boost(aspect=aspect)

    def with_boost(self, order: R, speech_dice: int = 0) -> R:
        """Return an allowed order with its officer's Courage and these Speech dice, if it may."""
        boost = o.NO_BOOST
        if self._can_spend_courage(order.officer):
            boost = self._courage_boost(order.officer, ORDERS[type(order)].roll)
        if speech_dice:
            boost = o.Boost(speech_dice, boost.insight, boost.aspect)
        if boost is o.NO_BOOST:
            return order
        better = boosted(order, boost)
        return order if self.decision.why_not_boosted(better) else better

    def _stand_up(self, station: str) -> o.Order | None:
        """Return the order that stands a station's prone officer up, if Courage allows it."""
        officer = crew.holder(self.ship, station)
        if self.ship.officers[officer].prone and self._can_spend_courage(officer):
            return o.StandUp(self.ship.id, officer)
        return None

    def recharge(self, arcs: list[Arc]) -> o.Order | None:
        """Return an order to recharge the weakest of these arcs with Speech dice, or None."""
        if not self.authority.usable_speech_dice(self.ship):
            return None
        for arc in sorted(arcs, key=self.ship.boxes.__getitem__):
            if boxes := speech.rechargeable(self.battle, self.ship, arc):
                return o.Recharge(self.ship.id, self.ship.speech_dice[0], arc, boxes)
        return None
