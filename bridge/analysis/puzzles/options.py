"""The player's orders that are worth solving: all but those that another one does as well as."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import boosts, courage, crew, repair, weapons
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.registry import ORDERS
from bridge.battle.state import Ship
from bridge.core.terms import TRACKS, weapon_system

from .goals import Goal
from .reduction import can_hurt_itself, passive_systems, threatening_systems
from .replies import shots_left

_ALWAYS_TRIED = (o.Move, o.Turn, o.Use, o.Mend, o.Remedy, o.AnswerWarning, o.EndPhase)


def _are_of_one_sort(order: o.Order, other: o.Order) -> bool:
    """Return whether an officer's two orders are both crew actions, shots or the helm's order."""
    return all(isinstance(order, kind) == isinstance(other, kind) for kind in (o.Fire, o.HelmOrder))


def orders_to_try(decision: BattleDecision, goal: Goal) -> list[o.Order]:
    """Return the orders that the solver must try at a decision, with their useful boosts."""
    order_filter = _OrderFilter(decision, goal)
    bare = [order for order in decision.legal() if order_filter.can_matter(order)]
    # Ending the phase is the quickest to solve, and a sure thing ends the search.
    bare.sort(key=lambda order: not isinstance(order, o.EndPhase))
    boosted = (each for order in bare for each in order_filter.boosted(order, bare))
    return [each for each in boosted if each in bare or not decision.why_not(each)]


class _OrderFilter:
    """Decides which of the player's orders, and which boosts, can bear on the goal."""

    def __init__(self, decision: BattleDecision, goal: Goal) -> None:
        battle = self.battle = decision.battle
        ship = self.ship = battle.ships[decision.actor]
        self.goal, self.moving = goal, decision.kind == "movement"
        self.others = [key for key in goal.to_come(battle) if key != ship.id]
        self.shots = shots_left(battle, ship)
        threatened = bool(self.others or battle.delayed)
        self.at_risk = threatened or goal.subject == ship.id or can_hurt_itself(ship)
        self.hails = bool(self.others) or any(enemy.morale for enemy in battle.enemies(ship))

    def _ship_matters(self, target: str) -> bool:
        """Return whether what is done to this ship can bear on the goal."""
        return target == self.goal.subject or target in self.others or self.goal.defensive

    def _aims(self, target: Ship) -> tuple[str, ...]:
        """Return the aims to try. Systems that have no part left in this turn are alike."""
        busy = [*passive_systems(target), *threatening_systems(self.battle, target)]
        if target.id in self.others:
            busy += ["sensors", *map(weapon_system, weapons.ready(self.battle, target))]
        aim = {"whole": "engines", "surrender": "engines", "stop": "warp"}.get(self.goal.kind)
        return self.goal.system or aim or "hull", *busy

    def _is_needed(self, part: str) -> bool:
        """Return whether repairing this track or system can bear on the goal."""
        if part in (*TRACKS, "hull", "shields"):
            return self.at_risk
        if part == "comms":
            return self.hails
        if part == "warp":
            return self.goal.kind == "jump"
        if part == "engines":
            # A slowed ship has fewer Maneuvers for an Evade.
            return self.at_risk and self.battle.rules.full_bridge and self.ship.maneuvers > 0
        return self.shots > 0 or part in self.ship.spec.own_systems

    def _has_work(self, officer: str) -> bool:
        """Return whether a prone officer would have a station, a repair or a cover to work."""
        ship = self.ship
        posts = {"tactical", "science", "engineering", *(["captain", "comms"] * self.hails)}
        posts |= {each.station for each in ship.spec.own_systems.values()}
        if self.battle.rules.full_bridge and officer == crew.holder(ship, "helm"):
            return True
        covers = any(ship.officers[post].prone for post in posts)
        return covers or self.at_risk or bool(ship.marks) or repair.is_qualified(ship, officer)

    def _helm_order_matters(self, order: o.HelmOrder) -> bool:
        """Return whether an Evade or a Line up can bear on the goal."""
        if isinstance(order, o.LineUp):
            return (
                self._ship_matters(order.target)
                and self.ship.maneuvers > order.maneuvers
                and self.shots > 0
            )
        return self.at_risk

    def can_matter(self, order: o.Order) -> bool:
        """Return whether an order can bear on the goal."""
        match order:
            case o.Fire():
                target = self.battle.ships[order.target]
                return self._ship_matters(target.id) and order.aim in self._aims(target)
            case o.Scan():
                allied = any(ally.id in self.others for ally in self.battle.allies_of(self.ship))
                return self._ship_matters(order.target) and (self.shots > 0 or allied)
            case o.Hail(aim="surrender"):
                return self._ship_matters(order.target)
            case o.Hail(aim="rattle" | "taunt") | o.Jam():
                return order.target in self.others
            case o.HelmOrder():
                return self._helm_order_matters(order)
            case o.Coordinate():
                return order.ally in self.others
            case o.Power(to="weapons"):
                return self.shots > 0
            case o.Power():
                return order.to != "engines" and self.at_risk
            case o.Repair():
                return self._is_needed(order.what)
            case o.Escape():
                return self._is_needed(order.system)
            case o.Recharge():
                return self.at_risk or (self.moving and bool(self.battle.terrain))
            case o.StandUp():
                return order.officer == "helm" if self.moving else self._has_work(order.officer)
            case o.Spool():
                return self.goal.kind == "jump"
            case o.Claim() | o.Speak():
                # Either can give an officer who has no Courage a point to spend.
                return not self.moving and not self.ship.officers[order.officer].courage
        return isinstance(order, _ALWAYS_TRIED)

    def boosted(self, order: o.Order, among: list[o.Order]) -> Iterator[o.Order]:
        """Yield an order with each boost that is worth trying. `among` is all the orders to try.

        More dice do no harm, so they are held back only for a later roll, or to spare a ship.
        """
        if not isinstance(order, o.RollOrder):
            yield order
            return
        ship, officer, shot = self.ship, order.officer, isinstance(order, o.Fire)
        must_not_destroy = shot and self.goal.kind == "surrender"
        again = self.shots > shot and (shot or officer == crew.holder(ship, "tactical"))
        own = (each for each in among if each.officer == officer and isinstance(each, o.RollOrder))
        again |= self.at_risk and not all(_are_of_one_sort(order, each) for each in own)
        offered = [o.NO_BOOST]
        if not isinstance(order, o.Speak) and not courage.why_no_courage(ship, officer):
            aspect = boosts.helping_aspect(ship, officer, ORDERS[type(order)].roll)
            with_courage = [] if aspect is None else [o.Boost(aspect=aspect)]
            with_courage += [o.Boost(insight=True)] if must_not_destroy or not with_courage else []
            offered = [*with_courage, *offered] if again or must_not_destroy else with_courage
        if (
            must_not_destroy
            or isinstance(order, o.Speak)
            or (again and not ship.officers[officer].courage)
        ):
            aspects = range(len(ship.crew.sheets[officer].aspects))
            offered = [] if isinstance(order, o.Speak) else offered
            offered += [o.Boost(hindrance=index) for index in aspects]
        held = len(ship.speech_dice)
        before_shots = o.Fire | o.Scan | o.Power | o.LineUp | o.EndPhase
        last = shot and self.shots == 1 and not (must_not_destroy or self.at_risk)
        last = last and all(isinstance(each, before_shots) for each in among)
        for boost in offered:
            for dice in range(held, held - 1 if last else -1, -1):
                joined = evolve(boost, speech=dice) if dice else boost
                yield order if joined is o.NO_BOOST else evolve(order, boost=joined)
