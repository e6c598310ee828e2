"""What a ship will be worth at the end of this turn, given what it has still to do and suffer."""

from typing import NamedTuple

from bridge.ai.routine import crew_actions, firepower, prices, volleys, weighing
from bridge.ai.routine.firepower import VOLLEY, Armament, Load
from bridge.ai.routine.postures import Posture
from bridge.battle.effects import CONDITIONS
from bridge.battle.rules import (
    boosts,
    courage,
    crew,
    geometry,
    marks,
    rocked,
    rolls,
    speech,
    weapons,
)
from bridge.battle.rules.weapons import has_shots
from bridge.battle.state import Battle, Rolling, Ship
from bridge.core import odds
from bridge.core.terms import ARCS, SYSTEMS, TRACKS, Arc, weapon_index

from . import crewwork, valuation
from .valuation import WEIGHTS, body

# What is left of a fresh Condition's cost when the crew can work on it at once,
# and the attack dice that the crew action which it takes would have been worth.
_UNMENDED = 0.25
_DISTRACTION = 1.5
# The share of a Condition's cost that one success toward clearing it takes away.
_PROGRESS = 0.2
# The dice that a shot loses when somebody covers for the gunner.
_COVER_DICE = 2
# A die that is about to be rolled is worth more than one that waits for another turn.
_AT_ONCE = 1.7
_DOOMED = -8.0
_MOST_SHOTS = 4
_SENSORS = CONDITIONS["sensors"].by_kind["dice"][0].amount


class Survival(NamedTuple):
    """The chance that a volley finishes a ship, and the spread of its worth if not."""

    kill: float
    mean: float
    variance: float


class _Guard(NamedTuple):
    """The shield that meets a volley, the other one, and where the Speech dice left will go."""

    facing: int
    averted: int
    refill: int
    guns: int


def _mixed(fates: list[tuple[float, Survival]]) -> Survival:
    shares = [(chance * (1 - fate.kill), fate) for chance, fate in fates]
    alive = sum([share for share, _ in shares])
    if not alive:
        return fates[0][1]
    mean = sum([share * fate.mean for share, fate in shares]) / alive
    spread = sum([share * (fate.variance + (fate.mean - mean) ** 2) for share, fate in shares])
    return Survival(max(0.0, 1 - alive), mean, spread / alive)


def still_to_act(battle: Battle, ship: Ship) -> bool:
    if battle.phase != "action":
        return battle.phase == "initiative" or any(p.ship == ship.id for p in battle.places)
    return ship.id in battle.queue or (battle.up == ship.id and not ship.tally.crew_done)


class Prospect:
    """A ship's expected end of turn. `before` means that the enemy fires before its Action."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship = battle, ship
        self.acts = still_to_act(battle, ship) and not marks.forbidding(battle, ship, "action")
        self._full = ship.spec.fore, ship.spec.aft
        self._gunner = crew.holder(ship, "tactical")
        self._ship_actions = crew.ship_actions_left(battle, ship)
        self._armed = self.acts and self.shots(ship.maneuvers) > 0
        self._die = WEIGHTS["attack_die"] * (_AT_ONCE if self._armed else 1)
        # A breach that it can no longer mend burns at the end of the turn.
        self._structure = ship.structure - (not self.acts and "hull" in ship.conditions)
        self._held = len(ship.speech_dice) if self.acts else 0
        points = self._speech()
        self.next_dice = len(ship.speech_next) + round(points)
        self._box, self._shield_box, speech_die = self._margins()
        self._speech_worth = speech_die * points
        self._fates: dict[tuple[tuple[Load, ...], str, bool], Survival] = {}
        self._costs: dict[bool, tuple[float, float, float, float]] = {}
        self._guards: dict[tuple[str, bool], _Guard] = {}
        self._extra = crewwork.courage_dice(ship, self._gunner, "attack") if self._armed else 0
        jobs = self._jobs()
        self._mended = {job.task: job.cleared for job in jobs if job.cleared}
        self._recharges = "shields" not in ship.conditions or "shields" in self._mended
        self._repaired = dict.fromkeys(TRACKS, 0)
        self.crew = valuation.crew_features(battle, ship)
        self.work, self.troubles = self._take_on(jobs), self._troubles()
        self._rest = (
            valuation.worth(self.crew)
            + speech_die * (points - round(points))
            + self.work
            - WEIGHTS["attack_aspect"] * (self._extra == boosts.ASPECT_DICE)
            - self.troubles
        )
        if not self._armed:
            self._rest += self._die * firepower.edge(ship)
        self._batteries = self._ready_guns() if self._armed else []

    def shots(self, maneuvers: int) -> int:
        return min(_MOST_SHOTS, maneuvers, self._ship_actions)

    def _speech(self) -> float:
        """The points of the Speech that it has yet to make, if its comms work."""
        ship = self.ship
        paid = self.battle.rules.paid_speeches and self._idle_action()
        speeches = (not ship.tally.speeches) + paid
        if not self.acts or ship.minor or not speeches:
            return 0
        if self.battle.speech_points is not None:
            return self.battle.speech_points * speeches
        dice = crew.pool(ship, ship.crew.posts["comms"], "presence", "persuasion")
        most = speech.MOST_POINTS - speech.QUICK_POINTS
        points = speeches * (speech.QUICK_POINTS + crew_actions.capped_mean(dice, most))
        return max(0, points - marks.total(self.battle, ship, "speech_lost"))

    def _idle_action(self) -> bool:
        """Whether it has a ship action that no weapon can use."""
        battle, ship = self.battle, self.ship
        bears = any(weapons.trained_on(battle, ship, enemy) for enemy in battle.enemies(ship))
        return self._armed and battle.phase == "action" and not bears

    def _margins(self) -> tuple[float, float, float]:
        """The worth of one more box of Structure, of shield, and of a Speech die."""
        boxes = self.ship.boxes
        under_fire = self.battle.phase != "action" or bool(self.battle.queue)
        left, dice = max(1, self._structure - 2 * under_fire), self.next_dice
        low = 0 if under_fire else min(boxes["fore"], boxes["aft"])
        now = body(left, low, boxes["aft"], dice, self._full)
        return (
            body(left + 1, low, boxes["aft"], dice, self._full) - now,
            body(left, low + 1, boxes["aft"], dice, self._full) - now,
            now - body(left, low, boxes["aft"], dice - 1, self._full) if dice else 0.0,
        )

    def _burden(self, system: str) -> float:
        """What a Condition costs if the crew does not clear it."""
        ship, cost = self.ship, -WEIGHTS[valuation.condition_feature(system)]
        if system == "shields":
            cost -= WEIGHTS["stalled_box"] * valuation.stalled(ship, self.next_dice)
            cost += self._stranded_dice()
        elif system == "hull" and self.acts:
            cost += self._box - _DOOMED / 2 * (ship.structure == 1)
        elif system == "comms":
            cost += self._speech_worth
        return max(0.0, cost) * (1 - _PROGRESS * min(2, ship.conditions.get(system, 0)))

    def _stranded_dice(self) -> float:
        return max(0.0, self._box - self._die) * valuation.stalled(self.ship, self._held)

    def _fall(self, officer: str) -> float:
        """What it would cost if this officer fell now."""
        ship = self.ship
        if not self.acts or officer == ship.crew.posts["helm"]:
            return -WEIGHTS[valuation.fall_feature(ship, officer)]
        if officer != self._gunner or not self._armed:
            return -WEIGHTS["other_prone"]
        if not self._extra:
            return self._die * (_COVER_DICE * VOLLEY + _DISTRACTION)
        return self._die * boosts.INSIGHT_DICE

    def _rocked(self) -> float:
        ship = self.ship
        return sum(
            [
                (1 - odds.at_least(rolls.size(rocked.parts(self.battle, ship, seat)), 1))
                * self._fall(seat)
                for seat in rocked.at_risk(ship)
            ]
        )

    def _turn(self) -> prices.Remainder:
        battle, ship = self.battle, self.ship
        if marks.is_plain(battle, ship):
            return prices.Remainder()
        coming = [enemy for enemy in battle.enemies(ship) if still_to_act(battle, enemy)]
        arcs = [geometry.arc_hit(enemy, ship) for enemy in coming]
        exposed = tuple(arcs) if battle.phase == "action" else ARCS
        return prices.Remainder(True, self._armed, exposed, still_to_act(battle, ship))

    def _troubles(self) -> float:
        ship, cost = self.ship, valuation.unfitted_troubles(self.battle, self.ship, self._turn())
        cost += sum([self._burden(system) for system in ship.conditions])
        if not self._recharges:
            # The dice go to the guns instead, which counts their loss already.
            cost -= self._stranded_dice()
        for seat, officer in ship.officers.items():
            # The volley and the crew's work count the cost for a ship that has yet to act.
            if seat == ship.crew.posts["helm"]:
                cost += (
                    officer.misses_movement and self.battle.phase == "action" and self._fall(seat)
                )
            elif officer.misses_action and not self.acts:
                cost += self._fall(seat)
        for task in self.battle.pending:
            if isinstance(task, Rolling) and task.pools[0].owner == ship.id:
                if task.kind == "rocked":
                    cost += self._rocked()
                elif task.kind == "scatter":
                    cost += sum(self._fresh(task.options, self.acts)) / len(task.options)
        return cost

    def _jobs(self) -> list[crewwork.PlannedWork]:
        battle, ship = self.battle, self.ship
        if not self.acts or len(ship.tally.acted) >= crew.CREW_ACTIONS:
            return []
        first = battle.phase == "action" and battle.up == ship.id and bool(battle.queue)
        rattle = WEIGHTS["attack_die"] * (_AT_ONCE if first else 1)
        prices = crewwork.Prices(self._die, rattle, self._box, self._shield_box, self._burden)
        return crewwork.Crewwork(battle, ship, prices, armed=self._armed).chosen()

    def _take_on(self, jobs: list[crewwork.PlannedWork]) -> float:
        """Put whole repaired boxes on the tracks, where they may stop a kill; price the rest."""
        gain = sum([job.gain for job in jobs if not job.track])
        for track in {job.track: None for job in jobs if job.track}:
            boxes = sum([job.boxes for job in jobs if job.track == track])
            each = sum([job.gain for job in jobs if job.track == track]) / boxes
            self._repaired[track] = round(boxes)
            gain += each * (boxes - round(boxes))
        return gain

    def _ready_guns(self) -> list[tuple[float, Armament, int]]:
        """The weapons and dice that it may have after its repairs, with the chance of each."""
        battle, ship = self.battle, self.ship
        dice = firepower.gunner_skill(ship)
        if ship.officers[self._gunner].misses_action and courage.why_no_courage(ship, self._gunner):
            dice -= _COVER_DICE
        found = [(1.0, firepower.armament(battle, ship), dice)]
        for system, cleared in self._mended.items():
            index = weapon_index(system)
            if index is not None:
                entry = ship.spec.weapons[index], firepower.times(battle, ship, index)
                gun = (entry,) if has_shots(ship, index) else ()
                better = [(p * cleared, arms + gun, n) for p, arms, n in found]
            elif system == "sensors":
                better = [(p * cleared, arms, n - _SENSORS) for p, arms, n in found]
            else:
                continue
            found = better + [(p * (1 - cleared), arms, n) for p, arms, n in found]
        return found

    def _fresh(self, systems: tuple[str, ...], before: bool) -> list[float]:
        """What new Conditions would cost it."""
        if before:
            return [_UNMENDED * self._burden(s) + _DISTRACTION * self._die for s in systems]
        also = {
            "shields": -WEIGHTS["stalled_box"] * min(self.next_dice, self._full[0]),
            "hull": self._box,
        }
        return [also.get(s, 0) - WEIGHTS[valuation.condition_feature(s)] for s in systems]

    def _effects(self, before: bool) -> tuple[float, float, float, float]:
        """The cost of a first Condition, of a second, of being Rocked and of scatter."""
        if before not in self._costs:
            systems = tuple([system for system in SYSTEMS if system not in self.ship.conditions])
            costs = sorted([*self._fresh(systems, before), 0.0, 0.0], reverse=True)
            scatter = sum(costs[1:]) / len(costs)
            enemies = (
                () if marks.is_plain(self.battle, self.ship) else self.battle.enemies(self.ship)
            )
            if spared := max(
                [firepower.spared(self.battle, self.ship, e.id) for e in enemies], default=0
            ):
                costs, scatter = [0.0] * spared + costs, 0.0
            self._costs[before] = costs[0], costs[1], self._rocked(), scatter
        return self._costs[before]

    def _guard(self, arc: Arc, before: bool) -> _Guard:
        if (arc, before) not in self._guards:
            battle, ship, dice = self.battle, self.ship, self._held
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
                    spent = ship.tally.recharged + self._held - dice
                    refill = min(refill, max(0, battle.rules.recharge_limit - spent))
            facing = firepower.guard(battle, ship, arc, facing - ship.boxes[arc])
            averted = ship.boxes[other] + self._repaired[other]
            mended = self._repaired[arc] if before else 0
            self._guards[arc, before] = _Guard(facing, averted, refill + mended, dice - refill)
        return self._guards[arc, before]

    def strikes(
        self,
        target: "Prospect",
        posture: Posture,
        shown: Arc,
        shots: int,
        *,
        first: bool,
        crowd: int,
    ) -> Survival:
        """The result of its volley for a target, while it shows the arc `shown` to the enemy.

        `crowd` is how many other ships will have shot at the target.
        """
        distance, arcs, arc = posture.distance, posture.arcs, posture.arc_hit
        before = first and target.acts
        if shots <= 0 or not self._batteries:
            return target.fate((), arc, before)
        ship, victim = self.ship, target.ship
        edge = ship.scans[victim.id].dice if victim.id in ship.scans else 0
        edge -= ship.rattled.dice if ship.rattled else 0
        changed = weapons.crowding(self.battle, ship, crowd) if crowd else 0
        once = {mark.name for mark in (*ship.marks, *victim.marks) if mark.once}
        for name, dice in marks.dice(self.battle, ship, "attack", victim):
            edge, changed = (edge + dice, changed) if name in once else (edge, changed + dice)
        extra = self._extra + self._guard(shown, not first and self.battle.up != ship.id).guns
        boxes = target._guard(arc, before).facing, firepower.capped_structure(victim)
        rules, fates = firepower.rules_key(self.battle), []
        bound = self._bound(victim) if ship.marks else ""
        for chance, arms, dice in self._batteries:
            arms = firepower.bearing(firepower.aimed(self.battle, ship, arms, victim), arcs)
            named = tuple([entry for entry in arms if entry[0].name == bound]) if bound else ()
            guns = volleys.Guns(named or arms, dice + changed, edge, extra, shots)
            loads = volleys.best_loads(guns, distance, *boxes, rules)
            fates.append((chance, target.fate(loads, arc, before)))
        if victim.last_seen:
            found = self._finds()
            fates = [(found * chance, fate) for chance, fate in fates]
            fates.append((1 - found, target.fate((), arc, before)))
        return fates[0][1] if len(fates) == 1 else _mixed(fates)

    def _finds(self) -> float:
        """The chance that it sees a cloaked enemy in time to fire."""
        looked = crew.holder(self.ship, "science") in self.ship.tally.acted
        return 0.0 if looked else weighing.chance_to_find(self.battle, self.ship)

    def _bound(self, victim: Ship) -> str:
        """The name of the weapon that a Taunt binds its shots to."""
        for mark, effect in marks.find(self.battle, self.ship, "provoked"):
            if mark.other == victim.id:
                return self.ship.spec.weapons[effect.amount].name
        return ""

    def fate(self, loads: tuple[Load, ...], arc: Arc, before: bool) -> Survival:
        """The ship's chance of being killed by these shots, and its worth if it survives."""
        key = loads, arc, before
        if key in self._fates:
            return self._fates[key]
        shield, other, refill, _ = self._guard(arc, before)
        first, second, rock, scatter = self._effects(before) if loads else (0, 0, 0, 0)
        full = self._full if arc == "fore" else self._full[::-1]
        mended, dice = self._repaired["structure"], self.next_dice
        most, whole = self.ship.structure + mended * (not before), self._structure + mended
        # A ship that had nothing to repair will turn a crew action to it.
        patch = before and not mended
        alive = total = squares = 0.0
        found = volleys.results(loads, shield, self.battle.rules.scatter_at)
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
            score = body(whole - through, near, far, dice, full) if whole > through else _DOOMED / 4
            score -= first * one + second * two + rock * rocks + scatter * scatters
            alive += chance
            total += chance * score
            squares += chance * score * score
        if whole <= 0 or not alive:
            fate = Survival(max(0.0, 1 - alive), self._rest + _DOOMED, 0.0)
        else:
            mean = total / alive
            spread = max(0.0, squares / alive - mean * mean)
            fate = Survival(max(0.0, 1 - alive), self._rest + mean, spread)
        self._fates[key] = fate
        return fate
