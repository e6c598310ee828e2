"""The commander's orders in the Action: which of its officers' best orders goes next."""

from operator import attrgetter, itemgetter

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import boosts, conditions, crew, geometry, hail, repair, tasks
from bridge.battle.rules.engine import BattleDecision, pool_size
from bridge.battle.rules.helm_orders import why_no_order
from bridge.core import odds
from bridge.core.terms import ARCS, TRACKS, weapon_index

from . import (
    answer_values,
    blind_shots,
    crew_actions,
    extra_actions,
    firepower,
    gunner,
    helm_orders,
    mission_actions,
    speeches,
    task_work,
)
from .command import Command
from .postures import between

_WORTHWHILE = 0.05
_LIFTED_CAP_VALUE = 1.0
_NEARLY_CERTAIN = 0.85
# With this chance of a kill, Speech dice go to the guns before a shield that nobody is aiming at.
_FINISHING_CHANCE = 0.2
# The Courage that the helm keeps for standing up.
_HELMS_RESERVE = 2
_first, _misses_action = itemgetter(0), attrgetter("misses_action")


def _with_habit(
    rated: list[tuple[float, o.Order]], station: str, kind: str, decision: BattleDecision
) -> list[tuple[float, o.Order]]:
    """Narrow one officer's rated orders to one kind of crew action, whenever that is allowed."""
    own = [(value, order) for value, order in rated if order.officer == station]
    usual = [(value, order) for value, order in own if o.crew_action(order) == kind]
    usual = [(value, order) for value, order in usual if not decision.why_not(order)]
    if not usual:
        return rated
    # It goes when the officer's best order would have gone.
    turn, order = max(map(_first, own)), max(usual, key=_first)[1]
    return [(max(turn, 2 * _WORTHWHILE), order), *(each for each in rated if each not in own)]


class ActionPhase(Command):
    """The part of the commander that plays the Action."""

    # Several rules of thumb may ask for the shots at one decision.
    _shots: list[gunner.RatedShot] | None = None

    def _action_order(self) -> o.Order | None:
        """Return the Action's next order, from the first rule of thumb that has one."""
        return (
            self._replace_prone_officers()
            or crew_actions.shrug_off(self.battle, self.ship, self._boosts_crew_action, self.intent)
            or (self._urgent_work() if self.battle.tasks else None)
            or self._recharge_before_shots()
            or self._shot_before_demand()
            or self._best_crew_action()
            or self._best_helm_order()
            or self.best_shot()
            or self.recharge(list(ARCS))
            or speeches.best_speech(self.decision, self.authority, self.style, self.intent)
        )

    def _replace_prone_officers(self) -> o.Order | None:
        """Return an order that stands up a needed officer, or that covers for a prone gunner."""
        ship = self.ship
        if not any(map(_misses_action, ship.officers.values())):
            return None
        if self.battle.tasks and (stand := self._stand_up_to_work()):
            return stand
        if ship.maneuvers and (stand := self._stand_up("tactical")):
            return stand
        if (
            ship.active
            and any(map(ship.missing, TRACKS))
            and (stand := self._stand_up("engineering"))
        ):
            return stand
        if self.authority.crew_actions(ship) > 0:
            for system in ship.conditions:
                station = conditions.own_station(ship, system)
                if station and (stand := self._stand_up(station)):
                    return stand
        # A cover takes a crew action, so it goes before the others use them up.
        prone = ship.officers[crew.holder(ship, "tactical")].prone
        covers = prone and not ship.tally.guns_covered and self.authority.crew_actions(ship) > 0
        return self.best_shot() if covers and not self.authority.sharing else None

    def _stand_up_to_work(self) -> o.Order | None:
        """Return an order that stands up the officer at the station of a task in reach, or None."""
        battle, ship = self.battle, self.ship
        able = self.intent.minds_tasks and ship.active and self.authority.crew_actions(ship) > 0
        for task in tasks.open_for(battle, ship.side) if able else ():
            in_reach = task.station and not tasks.why_not_from_here(battle, ship, task)
            if in_reach and (stand := self._stand_up(task.station)):
                return stand
        return None

    def _urgent_work(self) -> o.Order | None:
        """Return work at a task with the Speech dice on it, if that is their best use."""
        battle, ship, held = self.battle, self.ship, self.authority.usable_speech_dice(self.ship)
        if not held or not any(task_work.allowed_work(battle, ship, [*self.authority.officers])):
            return None
        allowed = (each for _, each in self.rated_crew_actions() if not self.decision.why_not(each))
        if not isinstance(work := next(allowed, None), o.Work):
            return None
        insight = boosts.INSIGHT_DICE * self._boosts_crew_action(work.officer)
        more, usual = (mission_actions.work_value(battle, work, insight + n) for n in (held, 0))
        rival = firepower.SPEECH_DIE_VALUE if battle.enemies(ship) else 0.0
        return self.with_boost(work, held) if more - usual > rival * held else None

    def _recharge_before_shots(self) -> o.Order | None:
        """Return a recharge to give before firing, since a shield box is worth more than a die."""
        if not self.authority.usable_speech_dice(self.ship):
            return None
        later = [enemy for enemy in self.battle.enemies(self.ship) if enemy.id in self.battle.queue]
        exposed = [geometry.arc_hit(enemy, self.ship) for enemy in later]
        if needed := self.recharge(exposed):
            return needed
        other = self.recharge(list(ARCS))
        return None if other and self._can_finish_an_enemy() else other

    def _can_finish_an_enemy(self) -> bool:
        """Return whether a full volley has a fair chance of putting some enemy out."""
        battle, ship = self.battle, self.ship
        return any(
            firepower.volley_table(battle, ship, enemy)[between(ship, enemy)][-1][1]
            > _FINISHING_CHANCE
            for enemy in battle.enemies(ship)
        )

    def _shot_before_demand(self) -> o.Order | None:
        """Return a shot to fire before the last crew action, if it may allow a surrender demand."""
        ship = self.ship
        if len(ship.tally.acted) != crew.CREW_ACTIONS - 1 or self.authority.sharing:
            return None
        may_surrender = any(
            enemy.morale and hail.why_not_demand(enemy) and enemy.missing("structure") > 1
            for enemy in self.battle.enemies(ship)
        )
        weapon_is_out = any(weapon_index(system) is not None for system in ship.conditions)
        return self.best_shot() if may_surrender and not weapon_is_out else None

    def rated_crew_actions(self) -> list[tuple[float, o.Order]]:
        """Return the possible crew actions with their values, best first. Some may be refused.

        It also notes in `waits_for_shots` those that are better given after firing.
        """
        battle, ship = self.battle, self.ship
        if self.authority.crew_actions(ship) <= 0:
            return []
        free = [s for s in self.authority.officers if not crew.why_no_crew_action(ship, s)]
        with_courage = list(filter(self._boosts_crew_action, free))
        rated: list[tuple[float, o.Order]] = [
            *crew_actions.rate_actions(battle, ship, free, with_courage, self.intent)
        ]
        if extra_actions.has_any(battle, ship):
            for value, order, waits in extra_actions.rate_actions(
                battle, ship, free, with_courage, self.intent
            ):
                if self.authority.allows(ship, order):
                    rated.append((value, order))
                    self.waits_for_shots |= {order} if waits else set()
        if self.intent.twists:
            rated = mission_actions.with_missions(
                battle, ship, rated, free, with_courage, self.intent
            )
            rated = [each for each in rated if self.authority.allows(ship, each[1])]
        answers = (
            answer_values.rated_answers(battle, ship, free, with_courage) if battle.delayed else ()
        )
        for value, answer in answers:
            rated.append((value, answer))
            if answer_values.can_wait_for_shots(battle, answer):
                self.waits_for_shots.add(answer)
        if habit := self.style.always_crew_action:
            rated = _with_habit(rated, *habit, self.decision)
        return sorted(rated, key=_first, reverse=True)

    def _boosts_crew_action(self, officer: str) -> bool:
        """Return whether Courage joins this officer's crew action. The gunner's is for the guns."""
        ship = self.ship
        if ship.maneuvers and officer == crew.holder(ship, "tactical"):
            return False
        return self._can_spend_courage(officer)

    def _best_crew_action(self) -> o.Order | None:
        """Return the best crew action, or a shot if the actions that are left should follow it."""
        left, kept = self.authority.crew_actions(self.ship), set[str]()
        for value, order in self.rated_crew_actions():
            if value <= _WORTHWHILE or order.officer in kept or self.decision.why_not(order):
                continue
            waits = self.waits_for_shots and order in self.waits_for_shots
            if not (waits and (shot := self.best_shot())):
                return self.with_extras(order)
            kept.add(order.officer)
            if len(kept) >= left:
                return shot
        return None

    def rated_helm_orders(self) -> list[tuple[float, o.HelmOrder]]:
        """Return the Evades and Line ups that the AI may give, with their values, best first."""
        battle, ship = self.battle, self.ship
        if not self._has_helm_order():
            return []
        most = ship.maneuvers - self.authority.maneuvers_kept_in_action(battle, ship)
        rated = helm_orders.rate_orders(battle, ship, max(0, most), self.intent)
        return sorted(rated, key=_first, reverse=True)

    def _has_helm_order(self) -> bool:
        """Return whether the helm is the AI's, and has its order of the Action still to give."""
        ship = self.ship
        if why_no_order(self.battle, ship) or not self.style.helm_acts:
            return False
        return crew.holder(ship, "helm") in self.authority.officers

    def _best_helm_order(self) -> o.Order | None:
        """Return the helm's best order, or one that stands the helm up for it, or None."""
        if not self._has_helm_order():
            return None
        if self.ship.active and (stand := self._stand_up("helm")):
            return stand
        for value, order in self.rated_helm_orders()[:1]:
            if value > _WORTHWHILE:
                has_spare = self.ship.officers[order.officer].courage > _HELMS_RESERVE
                is_gunner = order.officer == crew.holder(self.ship, "tactical")
                return self.with_boost(order) if has_spare and not is_gunner else order
        return None

    def with_extras(self, order: o.Order) -> o.Order:
        """Return a crew action with Courage added and its cap lifted, where those pay."""
        if not isinstance(order, o.RollOrder):
            return order
        ship, with_courage = self.ship, self._boosts_crew_action(order.officer)
        if isinstance(order, o.Repair) and order.what in TRACKS:
            missing = ship.missing(order.what)
            if missing > repair.CAP and not self.authority.sharing and not self._has_a_good_shot():
                lifted = evolve(order, lift_cap=True)
                order = order if self.decision.why_not(lifted) else lifted
            # A lone box is all but certain without Courage.
            with_courage &= (
                missing > 1 or odds.at_least(pool_size(self.battle, order), 1) < _NEARLY_CERTAIN
            )
        return self.with_boost(order) if with_courage else order

    def _has_a_good_shot(self) -> bool:
        """Return whether a ship action is better spent on a shot than on lifting a repair's cap."""
        battle, ship = self.battle, self.ship
        if gunner.who_fires(ship, self.authority.officers) is None:
            return False
        volleys = [firepower.current_volley_value(battle, ship, e) for e in battle.enemies(ship)]
        return max(volleys, default=0) > _LIFTED_CAP_VALUE * firepower.VOLLEY_SHOTS

    def rated_shots(self) -> list[gunner.RatedShot]:
        """Return the best shot at each enemy that is worth firing at, best first."""
        if self._shots is None:
            self._shots = self._rate_shots()
        return [*self._shots]

    def _rate_shots(self) -> list[gunner.RatedShot]:
        """Work out `rated_shots`."""
        battle, ship = self.battle, self.ship
        left = min(ship.maneuvers, crew.ship_actions_left(battle, ship))
        left -= self.authority.ship_actions_kept(ship)
        if left <= 0:
            return []
        officer = gunner.who_fires(ship, self.authority.officers)
        covering = officer != crew.holder(ship, "tactical")
        if officer is None or (covering and self.authority.sharing):
            return []
        extra = self.authority.usable_speech_dice(
            ship
        ) + boosts.INSIGHT_DICE * self._can_spend_courage(officer)
        rated = [*gunner.rated_shots(battle, ship, officer, left, extra, self.style, self.intent)]
        if battle.rules.blind_fire:
            guesses = blind_shots.rated_shots(battle, ship, officer, self.intent)
            rated += [gunner.RatedShot(value, order, False) for value, order in guesses]
        return sorted([shot for shot in rated if shot.value > 0], key=_first, reverse=True)

    def best_shot(self) -> o.Order | None:
        """Return the best shot, with extra dice if it deserves them, or None."""
        shots = self.rated_shots()
        if not shots:
            return None
        value, order, boosted = shots[0]
        if boosted and value > _WORTHWHILE:
            return self.with_boost(order, self.authority.usable_speech_dice(self.ship))
        return order
