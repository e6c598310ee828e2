"""What a ship will be worth at the end of this turn, given what it has still to do and suffer."""

from math import sqrt
from typing import NamedTuple

from .. import odds
from ..rules import boosts, conditions, courage, crew, hail, repair, rocked, scan, speech
from ..rules.weapons import DAMAGED_SENSORS_DICE
from ..state import Battle, Rolling, Ship
from ..terms import ARCS, STATION_SKILL, SYSTEMS, weapon_index
from . import duties, firepower, standing, volleys
from .firepower import VOLLEY, Load
from .standing import WEIGHTS, body

# What is left of a fresh Condition's cost when the crew can work on it at once,
# and the attack dice that the crew action which it takes would have been worth.
_UNMENDED = 0.25
_DISTRACTION = 1.5
# The share of a Condition's cost that one success toward clearing it takes away.
_PROGRESS = 0.2
# The dice that a shot loses when somebody covers for the gunner, or a gun stays knocked out.
_COVER_DICE = 4
_SILENCED_DICE = 2
_INTRUDER_DIE = 0.05
_MORALE = 0.8
DOOMED = -30.0


class Fate(NamedTuple):
    """The chance that a volley finishes a ship, and the spread of its worth if not."""

    kill: float
    mean: float
    variance: float


def lead(ours: Fate, theirs: Fate) -> float:
    """The log odds between two survivors. Spread in their worths pulls it toward even."""
    return (ours.mean - theirs.mean) / sqrt(1 + 0.39 * (ours.variance + theirs.variance))


def still_to_act(battle: Battle, ship: Ship) -> bool:
    if battle.phase != "action":
        return battle.phase == "initiative" or any(p.ship == ship.id for p in battle.places)
    return ship.id in battle.queue or (battle.up == ship.id and not ship.tally.crew_done)


def _pool(ship: Ship, officer: str, attribute: str, skill: str) -> int:
    first, second = crew.traits(ship, officer, attribute, skill)
    return first[1] + second[1]


def courage_dice(ship: Ship, officer: str, kind: str) -> int:
    if courage.why_no_courage(ship, officer):
        return 0
    helped = standing.has_aspect(ship, officer, kind)
    return boosts.ASPECT_DICE if helped else boosts.INSIGHT_DICE


class Prospect:
    """Officers who are prone are counted on as if they stood, at a price."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship = battle, ship
        self.acts = still_to_act(battle, ship)
        self._full = ship.spec.fore, ship.spec.aft
        self._gunner = crew.holder(ship, "tactical")
        self._die = WEIGHTS["attack_die"]
        self._armed = self.acts and self.shots(ship.maneuvers) > 0
        self._structure = ship.structure - (not self.acts and "hull" in ship.conditions)
        self._next_dice = len(ship.speech_next) + self._speech()
        self._held = len(ship.speech_dice) if self.acts else 0
        self._mended: dict[str, float] = {}
        self._fates: dict[tuple[tuple[Load, ...], str, bool], Fate] = {}
        self._costs: dict[bool, tuple[float, float, float, float]] = {}
        self._guards: dict[tuple[str, bool], tuple[int, int, int, int]] = {}
        self._rest = standing.worth(standing.crew_features(battle, ship)) + self._troubles()
        self._extra = courage_dice(ship, self._gunner, "attack") if self._armed else 0
        if self._extra == boosts.ASPECT_DICE:
            self._rest -= WEIGHTS["attack_aspect"]
        if self.acts:
            self._rest += self._crew_actions()
        if not self._armed:
            self._rest += self._die * standing.edge(ship)
        self._arms = self._armament() if self._armed else ()
        self._dice = standing.gunner_skill(ship)
        if "sensors" in ship.conditions:
            self._dice += DAMAGED_SENSORS_DICE
            if self._armed and self._mended.get("sensors", 0) > 0.5:
                self._dice -= DAMAGED_SENSORS_DICE
                self._rest += self._die * DAMAGED_SENSORS_DICE * VOLLEY

    def shots(self, maneuvers: int) -> int:
        return min(VOLLEY, maneuvers, self.battle.rules.action_limit - self.ship.tally.ship_actions)

    def _speech(self) -> int:
        ship = self.ship
        if not self.acts or ship.minor or ship.tally.speeches:
            return 0
        if self.battle.speech_points is not None:
            return self.battle.speech_points
        return speech.quick_points(round(odds.mean(_pool(ship, "comms", "presence", "persuasion"))))

    def _box(self, structure: int = 0, shield: int = 0) -> float:
        """What one more box would be worth, after the enemy has had its say."""
        left = max(1, self._structure - 2)
        now = body(left, 1, 1, self._next_dice, self._full)
        return body(left + structure, 1 + shield, 1, self._next_dice, self._full) - now

    def _burden(self, system: str) -> float:
        """What a Condition costs if it is still there when the turn ends."""
        ship, cost = self.ship, -WEIGHTS[standing.condition_feature(system)]
        if system == "shields":
            cost -= WEIGHTS["stalled_box"] * standing.stalled(ship, self._next_dice)
        elif not self.acts:
            pass
        elif system == "hull":
            cost += self._box(structure=1) + 3 * (ship.structure == 1)
        elif system == "comms" and not ship.tally.speeches:
            cost += (WEIGHTS["speech_die"] + self._box(shield=1) / 2) * self._next_dice
        return max(0.0, cost) * (1 - _PROGRESS * min(2, ship.conditions.get(system, 0)))

    def _fall(self, officer: str, misses_action: bool) -> float:
        """What it costs that this officer is prone."""
        ship = self.ship
        if not self.acts or (officer == "helm" and self.battle.phase == "action"):
            return -WEIGHTS[standing.fall_feature(ship, officer)] * (
                misses_action or officer == "helm"
            )
        if officer != self._gunner or not self._armed:
            return -WEIGHTS["other_prone"] * misses_action
        stuck = courage.why_no_courage(ship, officer)
        return misses_action * self._die * (_COVER_DICE * VOLLEY if stuck else boosts.INSIGHT_DICE)

    def _rocked(self) -> float:
        ship = self.ship
        return sum(
            [
                (1 - odds.at_least(sum([n for _, n in rocked.parts(ship, seat)]), 1))
                * self._fall(seat, True)
                for seat in ([self._gunner] if ship.minor else ship.officers)
                if not crew.why_down(ship, seat)
            ]
        )

    def _troubles(self) -> float:
        ship = self.ship
        cost = sum([self._burden(system) for system in ship.conditions])
        for seat, officer in ship.officers.items():
            if officer.misses_action or officer.misses_movement:
                cost += self._fall(seat, officer.misses_action)
        for task in self.battle.pending:
            if isinstance(task, Rolling) and task.pools[0].owner == ship.id:
                if task.kind == "rocked":
                    cost += self._rocked()
                elif task.kind == "scatter":
                    cost += sum(self._fresh(task.options, self.acts)) / len(task.options)
        return -cost - lasting_troubles(self.battle, ship)

    def _crew_actions(self) -> float:
        """The worth of the crew actions that are left, taking the best first."""
        ship, acted = self.ship, self.ship.tally.acted
        left = crew.CREW_ACTIONS - len(acted)
        if left <= 0:
            return 0.0
        free = [s for s, officer in ship.officers.items() if officer.health and s not in acted]

        def dice(officer: str, attribute: str, skill: str, kind: str) -> int:
            bold = 0 if officer == self._gunner else courage_dice(ship, officer, kind)
            return _pool(ship, officer, attribute, skill) + min(bold, boosts.INSIGHT_DICE)

        menders = [
            (officer, dice(officer, "wits", "engineering", "repair"))
            for officer in free
            if repair.qualified(ship, officer)
        ]
        jobs = []
        for system in ship.conditions:
            able, own = menders, conditions.own_station(system)
            if own in free:
                able = [*menders, (own, dice(own, "wits", STATION_SKILL[own], "repair"))]
            cost, needed = self._burden(system), conditions.still_needed(self.battle, ship, system)
            for officer, pool in able:
                cleared = odds.at_least(pool, needed)
                bonus = self._die * _SILENCED_DICE * (system == "sensors" and self._armed)
                jobs.append(((cost + 2 * bonus) * cleared, officer, system, cleared))
        shields = 0 if "shields" in ship.conditions else max(map(ship.missing, ARCS)) - self._held
        for track, missing, box in (
            ("structure", ship.missing("structure"), self._box(structure=1)),
            ("shield", shields, self._box(shield=1)),
        ):
            for at, (officer, pool) in enumerate(menders if missing > 0 else ()):
                job = f"{track}{at * (missing > repair.CAP)}"
                jobs.append(
                    (box * duties.capped_mean(pool, min(repair.CAP, missing)), officer, job, 0)
                )
        if "science" in free and not ship.scans and "sensors" not in ship.conditions:
            pool = dice("science", "intelligence", "science", "scan")
            jobs.append((self._die * duties.capped_mean(pool, scan.CAP), "science", "scan", 0))
        calm = [enemy for enemy in self.battle.enemies(ship) if not enemy.rattled]
        for officer in ("comms", "captain") if calm and "comms" not in ship.conditions else ():
            if officer in free:
                pool = dice(officer, "presence", "persuasion", "hail")
                against = sum([count for _, count in hail.resistance(calm[0])])
                taken = duties.capped_margin(pool, against, hail.RATTLE_CAP)
                jobs.append((self._die * taken, officer, "hail", 0))
        total, busy = 0.0, set()
        for gain, officer, job, cleared in sorted(jobs, reverse=True):
            if left and officer not in busy and job not in self._mended:
                total, left = total + gain, left - 1
                busy.add(officer)
                self._mended[job] = cleared
        return total

    def _armament(self) -> firepower.Armament:
        """The weapons that are ready or will most likely be, the latter at a price."""
        battle, ship = self.battle, self.ship
        arms = firepower.armament(battle, ship)
        for system, cleared in self._mended.items():
            index = weapon_index(system)
            if index is not None and cleared > 0.5:
                weapon = ship.spec.weapons[index]
                if weapon.kind == "beam" or ship.salvos[index]:
                    arms += ((weapon, firepower.times(battle, ship, index)),)
                    self._rest -= (1 - cleared) * self._die * _SILENCED_DICE * VOLLEY
        return arms

    def _fresh(self, systems: tuple[str, ...], before: bool) -> list[float]:
        """What new Conditions would cost it, `before` its Action or after."""
        if before:
            return [_UNMENDED * self._burden(s) + _DISTRACTION * self._die for s in systems]
        lasting = [-WEIGHTS[standing.condition_feature(system)] for system in systems]
        also = {
            "shields": -WEIGHTS["stalled_box"] * min(self._next_dice, self._full[0]),
            "hull": self._box(structure=1),
        }
        return [cost + also.get(system, 0) for cost, system in zip(lasting, systems, strict=True)]

    def _effects(self, before: bool) -> tuple[float, float, float, float]:
        """The cost of a first Condition, of a second, of being Rocked and of scatter."""
        if before not in self._costs:
            systems = tuple([system for system in SYSTEMS if system not in self.ship.conditions])
            costs = sorted([*self._fresh(systems, before), 0.0, 0.0], reverse=True)
            scatter = sum(costs[1:]) / len(costs)
            self._costs[before] = costs[0], costs[1], self._rocked(), scatter
        return self._costs[before]

    def _guard(self, arc: str, before: bool) -> tuple[int, int, int, int]:
        """The shield that meets a volley, the other one, dice to refill them, dice for the guns."""
        if (arc, before) not in self._guards:
            battle, ship, dice = self.battle, self.ship, self._held
            other = ARCS[arc == "fore"]
            facing, averted, later = ship.boxes[arc], ship.boxes[other], 0
            if dice and "shields" not in ship.conditions:
                moves = battle.phase == "initiative" or ship.id in (battle.up, *battle.queue)
                if not before or (battle.phase != "action" and moves):
                    boxes = speech.rechargeable(battle, ship, arc)
                    facing, dice = facing + boxes, dice - boxes
                room = ship.missing(other) + (ship.spec.boxes[arc] if before else 0)
                if battle.rules.recharge_limit is not None:
                    spent = ship.tally.recharged + self._held - dice
                    room = min(room, max(0, battle.rules.recharge_limit - spent))
                later = min(dice, room)
                dice -= later
            self._guards[arc, before] = facing, averted, later, dice
        return self._guards[arc, before]

    def loads(
        self,
        target: "Prospect",
        place: tuple[int, tuple[str, ...], str],
        hit: str,
        shots: int,
        *,
        first: bool,
    ) -> tuple[Load, ...]:
        """Its volley from a place (range, arcs that bear, arc hit). Its own arc `hit` shows."""
        if shots <= 0 or not self._arms:
            return ()
        ship, victim = self.ship, target.ship
        distance, arcs, arc = place
        edge = ship.scans[victim.id].dice if victim.id in ship.scans else 0
        edge -= ship.rattled.dice if ship.rattled else 0
        extra = self._extra + self._guard(hit, not first)[3]
        guns = volleys.Guns(firepower.bearing(self._arms, arcs), self._dice, edge, extra, shots)
        shield, structure = (
            target._guard(arc, first and target.acts)[0],
            firepower.capped_structure(victim),
        )
        return volleys.best_loads(
            guns, distance, shield, structure, firepower.rules_key(self.battle)
        )

    def fate(self, loads: tuple[Load, ...], arc: str, before: bool) -> Fate:
        """What becomes of it under a volley that comes `before` its own Action, or after."""
        key = loads, arc, before
        if key in self._fates:
            return self._fates[key]
        shield, other, refill, _ = self._guard(arc, before)
        first, second, rock, scatter = self._effects(before) if loads else (0, 0, 0, 0)
        full = self._full if arc == "fore" else self._full[::-1]
        most, whole, dice = self.ship.structure, self._structure, self._next_dice
        alive = total = squares = 0.0
        found = volleys.results(loads, shield, self.battle.rules.scatter_at)
        for damage, chance, one, two, rocks, scatters in found:
            through = damage - shield if damage > shield else 0
            if through >= most and damage:
                break
            near, far = shield - damage + through, other
            if refill:
                boxes = min(refill, full[0] - near)
                near, far = near + boxes, min(full[1], far + refill - boxes)
            score = body(whole - through, near, far, dice, full) if whole > through else DOOMED / 4
            score -= first * one + second * two + rock * rocks + scatter * scatters
            alive += chance
            total += chance * score
            squares += chance * score * score
        mean = total / alive if alive else DOOMED
        spread = max(0.0, squares / alive - mean * mean) if alive else 0.0
        self._fates[key] = fate = Fate(max(0.0, 1 - alive), mean + self._rest, spread)
        return fate


def lasting_troubles(battle: Battle, ship: Ship) -> float:
    """The cost of what self-play does not meet: intruders, and a crew that may give up."""
    cost = 0.0
    for intruder in ship.intruders:
        if intruder.health > 0 and battle.opposed(intruder.side, ship.side):
            cost += _INTRUDER_DIE * intruder.pool * sqrt(min(intruder.health, 9)) / 2
    return cost + (_MORALE / ship.morale if ship.morale else 0.0)
