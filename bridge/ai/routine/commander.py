"""The commander level: rules of thumb that choose one order at a time and keep no state."""

from bridge.battle import orders as o
from bridge.battle.rules import crew, intruders
from bridge.battle.rules.turn import end_phase

from . import boarding, choices
from .action_phase import ActionPhase
from .initiative_phase import InitiativePhase
from .movement_phase import MovementPhase


class Commander(InitiativePhase, MovementPhase, ActionPhase):
    """Chooses a ship's next order at one decision, by rules of thumb.

    The search also calls its parts, to list the orders that are worth trying.
    """

    def order(self) -> o.Order:
        """Return the next order, which ends the phase if there is nothing more to do."""
        if self.decision.kind == "choice":
            return self._answer()
        return self.own_order() or end_phase(self.ship, self.decision.kind)

    def own_order(self) -> o.Order | None:
        """Return the next order, or None when its officers have finished this phase."""
        kind = self.decision.kind
        if kind == "action":
            return self._action_order()
        if kind == "movement":
            return self._movement_order()
        if kind == "initiative":
            return self._initiative_order()
        if kind == "choice":
            is_ours = crew.holder(self.ship, "captain") in self.authority.officers
            return self._answer() if is_ours else None
        if kind == "intruders":
            return boarding.intruders_order(self.battle, self.ship)
        return self._defense_order()

    def _answer(self) -> o.Order:
        """Return the best answer to the waiting choice, with any dice that its roll deserves."""
        held = self.authority.usable_speech_dice(self.ship)
        return choices.best_answer(
            self.battle, self.ship, lambda roll: [self.with_boost(roll, n) for n in (0, held)]
        )

    def _defense_order(self) -> o.Order | None:
        """Return whether a struck officer spends Courage on a Spirited Defense, as an order."""
        blow = intruders.waiting_blow(self.battle)
        if blow.officer not in self.authority.officers:
            return None
        should_defend = boarding.is_worth_a_defense(self.ship, blow)
        return o.Defend(
            blow.ship, blow.officer, should_defend and self._can_spend_courage(blow.officer)
        )
