"""A ship's expected value at the end of this turn, given what it has still to do and suffer."""

from collections import Counter
from typing import NamedTuple

from bridge.ai.routine import action_value, crew_actions, firepower, prices, shot_effects, volleys
from bridge.ai.routine.firepower import VOLLEY_SHOTS, AimedShot
from bridge.ai.routine.postures import Posture
from bridge.ai.routine.shot_effects import Armament
from bridge.battle.effects import CONDITIONS
from bridge.battle.rules import (
    boosts,
    conditions,
    courage,
    crew,
    geometry,
    marks,
    rocked,
    rolls,
    speech,
    weapons,
)
from bridge.battle.rules.helm_orders import why_no_order
from bridge.battle.rules.weapons import has_shots
from bridge.battle.specs import HitRules
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import odds
from bridge.core.terms import ARCS, SYSTEMS, TRACKS, Arc, weapon_index

from . import crew_plan, valuation
from .valuation import WEIGHTS, boxes_value

# What is left of a fresh Condition's cost when the crew can work on it at once,
# and the attack dice that the crew action which it takes would have been worth.
_UNREPAIRED_SHARE = 0.25
_CREW_ACTION_DICE = 1.5
# The share of a Condition's cost that one success toward clearing it takes away.
_PROGRESS_SHARE = 0.2
# The dice that a shot loses when somebody covers for the gunner.
_COVER_DICE = 2
# A die that is about to be rolled is worth more than one that waits for another turn.
_IMMEDIATE_DIE_WEIGHT = 1.7
_DOOMED_VALUE = -8.0
_MOST_SHOTS = 4
# What a blind volley does beside an aimed one, with its guess and its penalty.
_BLIND_SHARE = 0.2
_SENSORS_DICE = CONDITIONS["sensors"].by_kind["dice"][0].amount


class Survival(NamedTuple):
    """The chance that a volley finishes a ship, and the mean and variance of its value if not."""

    kill: float
    mean: float
    variance: float


class _Defence(NamedTuple):
    """The shield that meets a volley, the other one, and where the Speech dice left will go."""

    facing: int
    other_shield: int
    refill: int
    guns: int
    # The house rules for shots at the facing shield, from `firepower.rules_key`.
    rules: tuple[int, HitRules]


def _mixture(results: list[tuple[float, Survival]]) -> Survival:
    """Combine several results, each with its chance, into one."""
    shares = [(chance * (1 - result.kill), result) for chance, result in results]
    alive = sum([share for share, _ in shares])
    if not alive:
        return results[0][1]
    mean = sum([share * result.mean for share, result in shares]) / alive
    spread = sum(
        [share * (result.variance + (result.mean - mean) ** 2) for share, result in shares]
    )
    return Survival(max(0.0, 1 - alive), mean, spread / alive)


def is_still_to_move(battle: Battle, ship: Ship) -> bool:
    """Return whether a ship is steering, or has yet to steer, in this Movement."""
    return battle.phase == "movement" and battle.has_yet_to_finish(ship)


def is_still_to_act(battle: Battle, ship: Ship) -> bool:
    """Return whether a ship has its Action, or the rest of it, still to come in this turn."""
    if battle.phase != "action":
        return battle.phase == "initiative" or any(p.ship == ship.id for p in battle.places)
    return ship.id in battle.queue or (battle.up == ship.id and not ship.tally.crew_done)


class ShipForecast:
    """Predicts one ship's value at the end of the turn, under any volley, in log odds.

    It assumes that the crew takes its best actions, recharges and makes its Speech. In its methods,
    `before` means that the enemy fires before this ship's Action.
    """

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship = battle, ship
        self.acts = is_still_to_act(battle, ship) and not marks.forbidding(battle, ship, "action")
        self._full = ship.spec.fore, ship.spec.aft
        self._gunner = crew.holder(ship, "tactical")
        self._ship_actions = crew.ship_actions_left(battle, ship)
        self._armed = self.acts and self.shots(ship.maneuvers) > 0
        self._die = WEIGHTS["attack_die"] * (_IMMEDIATE_DIE_WEIGHT if self._armed else 1)
        # A breach that it can no longer mend burns at the end of the turn.
        self._structure = ship.structure - (not self.acts and "hull" in ship.conditions)
        self._speech_dice = len(ship.speech_dice) if self.acts else 0
        points = self._speech_points()
        self.next_dice = len(ship.speech_next) + round(points)
        self.box, self._shield_box, speech_die = self._marginal_values()
        self._speech_value = speech_die * points
        self._survivals: dict[tuple[tuple[AimedShot, ...], str, bool], Survival] = {}
        self._costs: dict[bool, tuple[float, float, float, float]] = {}
        self._defences: dict[tuple[str, bool], _Defence] = {}
        self._courage_dice = (
            crew_plan.courage_dice(ship, self._gunner, "attack") if self._armed else 0
        )
        actions = self._planned_actions()
        self._cleared = {action.task: action.cleared for action in actions if action.cleared}
        self.task_dice = Counter[str]()
        for action in actions:
            self.task_dice[action.works_at] += action.dice
        # The boxes that its answers to warnings are expected to save.
        self.saves = sum([action.saves for action in actions])
        self._recharges = "shields" not in ship.conditions or "shields" in self._cleared
        self._repaired = dict.fromkeys(TRACKS, 0)
        self.crew = valuation.crew_features(battle, ship)
        self.work, self.troubles = self._apply_actions(actions), self._current_costs()
        self._value_without_boxes = (
            valuation.weighted_sum(self.crew)
            + speech_die * (points - round(points))
            + self.work
            - WEIGHTS["attack_aspect"] * (self._courage_dice == boosts.ASPECT_DICE)
            - self.troubles
        )
        if not self._armed:
            self._value_without_boxes += self._die * firepower.next_attack_modifier(ship)
        self._armaments = self._possible_armaments() if self._armed else []

    def shots(self, maneuvers: int) -> int:
        """Return the shots that the ship could still fire with so many Maneuvers."""
        return min(_MOST_SHOTS, maneuvers, self._ship_actions)

    def _speech_points(self) -> float:
        """Return the mean points of the Speech that the ship has yet to make, if its comms work."""
        ship = self.ship
        paid = self.battle.rules.paid_speeches and self._has_idle_action()
        speeches = (not ship.tally.speeches) + paid
        if not self.acts or ship.minor or not speeches:
            return 0
        if self.battle.speech_points is not None:
            return self.battle.speech_points * speeches
        dice = crew.pool(ship, ship.crew.posts["comms"], "presence", "persuasion")
        most = speech.MOST_POINTS - speech.QUICK_POINTS
        points = speeches * (speech.QUICK_POINTS + crew_actions.capped_mean(dice, most))
        return max(0, points - marks.total(self.battle, ship, "speech_lost"))

    def _has_idle_action(self) -> bool:
        """Return whether the ship has a ship action that no weapon can use."""
        battle, ship = self.battle, self.ship
        bears = any(weapons.bearing_on(battle, ship, enemy) for enemy in battle.enemies(ship))
        return self._armed and battle.phase == "action" and not bears

    def _marginal_values(self) -> tuple[float, float, float]:
        """Return the value of one more box of Structure, one of shield, and a Speech die."""
        boxes = self.ship.boxes
        under_fire = self.battle.phase != "action" or bool(self.battle.queue)
        left, dice = max(1, self._structure - 2 * under_fire), self.next_dice
        low = 0 if under_fire else min(boxes["fore"], boxes["aft"])
        now = boxes_value(left, low, boxes["aft"], dice, self._full)
        return (
            boxes_value(left + 1, low, boxes["aft"], dice, self._full) - now,
            boxes_value(left, low + 1, boxes["aft"], dice, self._full) - now,
            now - boxes_value(left, low, boxes["aft"], dice - 1, self._full) if dice else 0.0,
        )

    def _condition_cost(self, system: str) -> float:
        """Return what a Condition costs if the crew does not clear it."""
        ship, cost = self.ship, -WEIGHTS[valuation.condition_feature(system)]
        if system == "shields":
            cost -= WEIGHTS["stalled_box"] * valuation.blocked_recharge(ship, self.next_dice)
            cost += self._blocked_recharge_cost()
        elif system == "hull" and self.acts:
            cost += self.box - _DOOMED_VALUE / 2 * (ship.structure == 1)
        elif system == "comms":
            cost += self._speech_value
        return max(0.0, cost) * (1 - _PROGRESS_SHARE * min(2, ship.conditions.get(system, 0)))

    def _blocked_recharge_cost(self) -> float:
        """Return the loss when a broken generator keeps Speech dice from the shields."""
        return max(0.0, self.box - self._die) * valuation.blocked_recharge(
            self.ship, self._speech_dice
        )

    def _prone_cost(self, officer: str) -> float:
        """Return what it would cost if this officer fell prone now."""
        ship = self.ship
        if not self.acts or officer == ship.crew.posts["helm"]:
            return -WEIGHTS[valuation.prone_feature(ship, officer)]
        if officer != self._gunner or not self._armed:
            return -WEIGHTS["other_prone"]
        if not self._courage_dice:
            return self._die * (_COVER_DICE * VOLLEY_SHOTS + _CREW_ACTION_DICE)
        return self._die * boosts.INSIGHT_DICE

    def _rocked_cost(self) -> float:
        """Return the mean cost of a Rocked check, over all the officers who would roll."""
        ship = self.ship
        return sum(
            [
                (1 - odds.at_least(rolls.size(rocked.parts(self.battle, ship, seat)), 1))
                * self._prone_cost(seat)
                for seat in rocked.at_risk(ship)
            ]
        )

    def _rest_of_turn(self) -> prices.RestOfTurn:
        """Return what is still to come for the ship this turn, for pricing its effects."""
        battle, ship = self.battle, self.ship
        if marks.has_only_conditions(battle, ship):
            return prices.RestOfTurn()
        coming = [enemy for enemy in battle.enemies(ship) if is_still_to_act(battle, enemy)]
        arcs = [geometry.arc_hit(enemy, ship) for enemy in coming]
        exposed = tuple(arcs) if battle.phase == "action" else ARCS
        return prices.RestOfTurn(True, self._armed, exposed, is_still_to_act(battle, ship))

    def _current_costs(self) -> float:
        """Return the cost of the ship's Conditions, effects, prone officers and awaited checks."""
        ship, cost = (
            self.ship,
            valuation.unfitted_costs(self.battle, self.ship, self._rest_of_turn()),
        )
        cost += sum([self._condition_cost(system) for system in ship.conditions])
        if not self._recharges:
            # The dice go to the guns instead, which counts their loss already.
            cost -= self._blocked_recharge_cost()
        for seat, officer in ship.officers.items():
            # The volley and the crew's work count the cost for a ship that has yet to act.
            if seat == ship.crew.posts["helm"]:
                cost += (
                    officer.misses_movement
                    and self.battle.phase == "action"
                    and self._prone_cost(seat)
                )
            elif officer.misses_action and not self.acts:
                cost += self._prone_cost(seat)
        for task in self.battle.pending:
            if isinstance(task, PendingRoll) and task.pools[0].owner == ship.id:
                if task.kind == "rocked":
                    cost += self._rocked_cost()
                elif task.kind == "scatter":
                    cost += sum(self._new_condition_costs(task.options, self.acts)) / len(
                        task.options
                    )
        return cost

    def _planned_actions(self) -> list[crew_plan.PlannedAction]:
        """Return the crew actions that the ship is expected to take in the rest of this turn."""
        battle, ship = self.battle, self.ship
        is_done = len(ship.tally.acted) >= crew.CREW_ACTIONS and why_no_order(battle, ship)
        if not self.acts or is_done:
            return []
        first = battle.phase == "action" and battle.up == ship.id and bool(battle.queue)
        rattle = WEIGHTS["attack_die"] * (_IMMEDIATE_DIE_WEIGHT if first else 1)
        prices = crew_plan.Prices(
            self._die, rattle, self.box, self._shield_box, self._condition_cost
        )
        return crew_plan.CrewPlanner(battle, ship, prices, armed=self._armed).plan()

    def _apply_actions(self, actions: list[crew_plan.PlannedAction]) -> float:
        """Note the whole boxes that these actions repair, and return the value of all else they do.

        The boxes are kept apart since they may stop a kill.
        """
        gain = sum([action.gain for action in actions if not action.track])
        for track in {action.track: None for action in actions if action.track}:
            boxes = sum([action.boxes for action in actions if action.track == track])
            each = sum([action.gain for action in actions if action.track == track]) / boxes
            self._repaired[track] = round(boxes)
            gain += each * (boxes - round(boxes))
        return gain

    def _possible_armaments(self) -> list[tuple[float, Armament, int]]:
        """Return the weapons and dice that it may have after repairs, with their chances."""
        battle, ship = self.battle, self.ship
        dice = firepower.gunner_skill(ship)
        if ship.officers[self._gunner].misses_action and courage.why_no_courage(ship, self._gunner):
            dice -= _COVER_DICE
        found = [(1.0, firepower.armament(battle, ship), dice)]
        for system, cleared in self._cleared.items():
            index = weapon_index(system)
            if index is not None:
                entry = ship.spec.weapons[index], firepower.shots_allowed(battle, ship, index)
                gun = (entry,) if has_shots(ship, index) else ()
                better = [(p * cleared, arms + gun, n) for p, arms, n in found]
            elif system == "sensors":
                better = [(p * cleared, arms, n - _SENSORS_DICE) for p, arms, n in found]
            else:
                continue
            found = better + [(p * (1 - cleared), arms, n) for p, arms, n in found]
        return found

    def _new_condition_costs(self, systems: tuple[str, ...], before: bool) -> list[float]:
        """Return what a new Condition on each of these systems would cost the ship."""
        at_once = {}
        if self.battle.rules.full_bridge:
            at_once = {
                "sensors": WEIGHTS["attack_die"] * conditions.LOST_TRACK_DICE,
                "comms": WEIGHTS["speech_die"] * conditions.speech_dice_at_stake(self.ship),
            }
        if before:
            mending = _CREW_ACTION_DICE * self._die
            return [
                _UNREPAIRED_SHARE * self._condition_cost(s) + mending + at_once.get(s, 0)
                for s in systems
            ]
        also = at_once | {
            "shields": -WEIGHTS["stalled_box"] * min(self.next_dice, self._full[0]),
            "hull": self.box,
        }
        return [also.get(s, 0) - WEIGHTS[valuation.condition_feature(s)] for s in systems]

    def _hit_effect_costs(self, before: bool) -> tuple[float, float, float, float]:
        """Return the cost of a first Condition, of a second, of being Rocked and of scatter."""
        if before not in self._costs:
            working = (system for system in SYSTEMS if system not in self.ship.conditions)
            systems = tuple(
                [each for each in working if not conditions.hardening_of(self.ship, each)]
            )
            costs = sorted([*self._new_condition_costs(systems, before), 0.0, 0.0], reverse=True)
            scatter = sum(costs[1:]) / len(costs)
            enemies = (
                ()
                if marks.has_only_conditions(self.battle, self.ship)
                else self.battle.enemies(self.ship)
            )
            if spared := max(
                [firepower.conditions_blocked(self.battle, self.ship, e.id) for e in enemies],
                default=0,
            ):
                costs, scatter = [0.0] * spared + costs, 0.0
            self._costs[before] = costs[0], costs[1], self._rocked_cost(), scatter
        return self._costs[before]

    def _defence(self, arc: Arc, before: bool) -> _Defence:
        """Return the ship's shields when a volley strikes this arc, after repairs and recharges."""
        if (arc, before) not in self._defences:
            battle, ship, dice = self.battle, self.ship, self._speech_dice
            other = ARCS[arc == "fore"]
            facing, refill = ship.boxes[arc] + self._repaired[arc] * (not before), 0
            if dice and self._recharges:
                moves = battle.phase == "initiative" or ship.id in (battle.up, *battle.queue)
                if not before or (battle.phase != "action" and moves):
                    boxes = speech.rechargeable(battle, ship, arc)
                    if "shields" in ship.conditions and not before:
                        boxes = min(dice, ship.missing(arc))
                    facing, dice = facing + boxes, dice - boxes
                refill = min(dice, ship.missing(other) + ship.spec.boxes[arc] * before)
                if battle.rules.recharge_limit is not None:
                    spent = ship.tally.recharged + self._speech_dice - dice
                    refill = min(refill, max(0, battle.rules.recharge_limit - spent))
            met = battle, ship, arc, facing - ship.boxes[arc]
            facing, rules = shot_effects.effective_shield(*met), firepower.rules_key(*met)
            other_shield = ship.boxes[other] + self._repaired[other]
            mended = self._repaired[arc] if before else 0
            self._defences[arc, before] = _Defence(
                facing, other_shield, refill + mended, dice - refill, rules
            )
        return self._defences[arc, before]

    def fire_at(
        self,
        target: "ShipForecast",
        posture: Posture,
        shown: Arc,
        shots: int,
        *,
        first: bool,
        crowd: int,
    ) -> Survival:
        """Return how a target fares under this ship's volley from a posture.

        This ship shows the enemy the arc `shown`, and fires `first` or not. `crowd` is how many
        other ships will have shot at the target.
        """
        distance, arcs, arc = posture.distance, posture.arcs, posture.arc_hit
        before = first and target.acts
        if shots <= 0 or not self._armaments:
            return target.survival((), arc, before)
        ship, victim = self.ship, target.ship
        edge = ship.scans[victim.id].dice if victim.id in ship.scans else 0
        edge -= ship.rattled.dice if ship.rattled else 0
        changed = weapons.crowding(self.battle, ship, crowd) if crowd else 0
        once = {mark.name for mark in (*ship.marks, *victim.marks) if mark.once}
        # An Evade ends as its ship's Action begins.
        over = {m.name for m in victim.marks if "evades" in m.by_kind and target.acts and not first}
        for name, dice in marks.dice(self.battle, ship, "attack", victim):
            dice *= name not in over
            edge, changed = (edge + dice, changed) if name in once else (edge, changed + dice)
        extra = (
            self._courage_dice + self._defence(shown, not first and self.battle.up != ship.id).guns
        )
        defence, results = target._defence(arc, before), []
        boxes = defence.facing, firepower.capped_structure(victim)
        bound = self._taunted_weapon(victim) if ship.marks else ""
        for chance, arms, dice in self._armaments:
            arms = firepower.weapons_in_arcs(
                shot_effects.effective_armament(self.battle, ship, arms, victim), arcs
            )
            if any(weapon.name == bound for weapon, _ in arms):
                arms = shot_effects.under_taunt(arms, bound)
            guns = volleys.Guns(arms, dice + changed, edge, extra, shots)
            aimed_shots = volleys.best_shots(guns, distance, *boxes, defence.rules)
            results.append((chance, target.survival(aimed_shots, arc, before)))
        if victim.last_seen:
            found = self._chance_to_find()
            if self.battle.rules.blind_fire:
                found += (1 - found) * _BLIND_SHARE
            results = [(found * chance, result) for chance, result in results]
            results.append((1 - found, target.survival((), arc, before)))
        return results[0][1] if len(results) == 1 else _mixture(results)

    def _chance_to_find(self) -> float:
        """Return the chance that the ship finds a cloaked enemy in time to fire."""
        looked = crew.holder(self.ship, "science") in self.ship.tally.acted
        return 0.0 if looked else action_value.chance_to_find(self.battle, self.ship)

    def _taunted_weapon(self, victim: Ship) -> str:
        """Return the name of the weapon that this enemy's Taunt calls for, or ""."""
        for mark, effect in marks.find(self.battle, self.ship, "provoked"):
            if mark.other == victim.id:
                return self.ship.spec.weapons[effect.amount].name
        return ""

    def survival(self, aimed_shots: tuple[AimedShot, ...], arc: Arc, before: bool) -> Survival:
        """Return the chance that these shots put the ship out, and its value if they don't."""
        key = aimed_shots, arc, before
        if key in self._survivals:
            return self._survivals[key]
        shield, other, refill, _, (_, hits) = self._defence(arc, before)
        first, second, rock, scatter = (
            self._hit_effect_costs(before) if aimed_shots else (0, 0, 0, 0)
        )
        full = self._full if arc == "fore" else self._full[::-1]
        mended, dice = self._repaired["structure"], self.next_dice
        most, whole = self.ship.structure + mended * (not before), self._structure + mended
        # A ship that had nothing to repair will turn a crew action to it.
        patch = before and not mended
        alive = total = squares = 0.0
        found = volleys.damage_totals(aimed_shots, shield, hits)
        for damage, chance, one, two, rocks, scatters in found:
            through = damage - shield if damage > shield else 0
            if through >= most and damage:
                break
            near, far = shield - damage + through, other
            if patch and through:
                through -= 1
            if refill:
                boxes = min(refill, full[0] - near)
                near, far = near + boxes, min(full[1], far + refill - boxes)
            score = (
                boxes_value(whole - through, near, far, dice, full)
                if whole > through
                else _DOOMED_VALUE / 4
            )
            score -= first * one + second * two + rock * rocks + scatter * scatters
            alive += chance
            total += chance * score
            squares += chance * score * score
        if whole <= 0 or not alive:
            result = Survival(max(0.0, 1 - alive), self._value_without_boxes + _DOOMED_VALUE, 0.0)
        else:
            mean = total / alive
            spread = max(0.0, squares / alive - mean * mean)
            result = Survival(max(0.0, 1 - alive), self._value_without_boxes + mean, spread)
        self._survivals[key] = result
        return result
