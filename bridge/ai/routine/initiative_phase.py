"""The commander's orders in Initiative: a Lucky Break, and the trade with its boost."""

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import crew
from bridge.core.terms import ARCS

from . import trades
from .command import Command
from .objectives import seeks_clues


class InitiativePhase(Command):
    """The part of the commander that plays Initiative."""

    def _initiative_order(self) -> o.Order | None:
        """Return a Lucky Break or the trade, or None if the captain is a player's."""
        ship, captain = self.ship, crew.holder(self.ship, "captain")
        if captain not in self.authority.officers:
            return None
        if seeks_clues(self.battle, ship):
            for officer in (ship.crew.posts["science"], ship.crew.posts["comms"]):
                lucky = o.LuckyBreak(ship.id, officer)
                if self._can_spend_courage(officer) and not self.decision.why_not(lucky):
                    return lucky
        return self.trade()

    def trade(self) -> o.Trade:
        """Return the best Initiative trade, with any Courage and Speech dice that it deserves."""
        ship, captain = self.ship, crew.holder(self.ship, "captain")
        spare = 0 if self.authority.sharing else self._spare_speech_dice()
        offers = [o.NO_BOOST, *self.initiative_courage()][::-1]
        if spare:
            offers = [offers[0], evolve(offers[0], speech=spare), *offers[1:]]
        why_not = self.decision.why_not_boosted
        orders = [o.Trade(ship.id, captain, 0, boost=boost) for boost in offers]
        orders = [each for each in orders if each.boost is o.NO_BOOST or not why_not(each)]
        return trades.best_trade(self.battle, ship, orders, self.style, self.intent)

    def _spare_speech_dice(self) -> int:
        """Return the Speech dice beyond what the weaker shield needs to be refilled."""
        return max(
            0, self.authority.usable_speech_dice(self.ship) - max(map(self.ship.missing, ARCS))
        )

    def initiative_courage(self) -> list[o.Boost]:
        """Return the best Courage boost for Initiative, in a list that is empty if there is none.

        An Aspect goes before a Flash of Insight, and the captain's before the helm's, since
        the helm may need Courage to stand.
        """
        ship = self.ship
        captain, helm_officer = crew.holder(ship, "captain"), crew.holder(ship, "helm")
        able = [captain] if ship.officers[helm_officer].prone else [captain, helm_officer]
        found = []
        for officer in filter(self._can_spend_courage, able):
            boost = self._courage_boost(officer, "initiative")
            found.append(boost if officer == captain else evolve(boost, officer=officer))
        return sorted(found, key=lambda boost: boost.insight)[:1]
