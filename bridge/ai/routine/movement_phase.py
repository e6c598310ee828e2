"""The commander's orders in Movement: the course, and a recharge before the enemy fires."""

from bridge.battle import orders as o
from bridge.battle.rules import crew, geometry, initiative, movement

from . import errands, helm
from .command import Command


class MovementPhase(Command):
    """The part of the commander that plays Movement."""

    def _movement_order(self) -> o.Order | None:
        """Return the first step of the best course, or else a recharge, or else None."""
        return next(iter(self.course()), None) or self.recharge_before_fire()

    def steering_budget(self) -> int:
        """Return the Maneuvers that the AI may spend at the helm in this Movement."""
        battle, ship, helm_officer = self.battle, self.ship, crew.holder(self.ship, "helm")
        able = not ship.officers[helm_officer].prone or self._can_spend_courage(helm_officer)
        if (
            helm_officer not in self.authority.officers
            or not able
            or ship.officers[helm_officer].away
        ):
            return 0
        kept = self.authority.maneuvers_kept(battle, ship)
        return max(0, min(movement.budget(battle, ship), ship.maneuvers - kept))

    def course(self) -> list[o.Order]:
        """Return the helm's next orders. A fleeing ship spools first, and plans the rest later."""
        battle, ship = self.battle, self.ship
        if not (budget := self.steering_budget()):
            return []
        can_spool = budget >= movement.spool_cost(battle, ship)
        if self.intent.fleeing and can_spool and not movement.why_no_warp(battle, ship):
            return self.after_standing_up([o.Spool(ship.id, crew.holder(ship, "helm"))])
        if self.intent.twists and (errand := self._errand(budget)) is not None:
            return self.after_standing_up(errand)
        return self.after_standing_up(
            helm.best_course(battle, ship, budget, self.style, self.intent)
        )

    def _errand(self, budget: int) -> list[o.Order] | None:
        """Return a course that is not against an enemy, or None if it is for the guns to decide."""
        battle, ship, intent = self.battle, self.ship, self.intent
        if intent.at_peace:
            return []
        if push := errands.object_push(battle, ship, budget, intent):
            return push
        return None if battle.enemies(ship) else errands.lone_course(battle, ship, budget, intent)

    def after_standing_up(self, steps: list[o.Order]) -> list[o.Order]:
        """Return the helm's orders, with standing up before them if the helm is prone."""
        return [stand, *steps] if steps and (stand := self._stand_up("helm")) else steps

    def recharge_before_fire(self) -> o.Order | None:
        """Return a recharge of a shield that will be shot at before this ship's Action, or None."""
        if not self.authority.usable_speech_dice(self.ship):
            return None
        order = initiative.turn_order(self.battle, "action")
        earlier = order[: order.index(self.ship.id)]
        threats = [enemy for enemy in self.battle.enemies(self.ship) if enemy.id in earlier]
        return self.recharge([geometry.arc_hit(enemy, self.ship) for enemy in threats])
