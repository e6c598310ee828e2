"""The rest of a turn between two ships: both helms at their best, then both volleys."""

from collections.abc import Iterator

from bridge.ai.routine import helm, postures, trades
from bridge.ai.routine.postures import Plan, Spot
from bridge.battle.rules import movement
from bridge.battle.state import Battle, Ship

from .prospect import Prospect, Survival, lead
from .valuation import logistic

_MOST_STEPS = 7


def duellists(battle: Battle) -> tuple[Ship, Ship] | None:
    """The two ships, if only two opposing ones are in the fight or on their way."""
    ships = [
        ship
        for ship in battle.ships.values()
        if ship.active or ship.last_action or (ship.status == "hidden" and ship.arrives)
    ]
    if len(ships) != 2 or not (ships[0].active and ships[1].active):
        return None
    return (ships[0], ships[1]) if battle.opposed(ships[0].side, ships[1].side) else None


class Duel:
    """A turn's search between two ships. Chances and postures are the lower-Initiative ship's."""

    def __init__(self, battle: Battle, lower: Prospect, higher: Prospect) -> None:
        self.lower, self.higher = lower, higher
        self._lower_first = battle.rules.action_order == "low_first"
        ranked = trades.if_lower(battle, lower.ship, higher.ship)
        self._reach = {
            lower: helm.reach(ranked, lower.ship, higher.ship),
            higher: helm.reach(ranked, higher.ship, lower.ship),
        }
        self._places, self._flip = postures.meanings(), postures.reversed_postures()
        self._chances: dict[tuple[int, int, int], float] = {}
        self._fates: dict[tuple[Prospect, int, int], Survival] = {}
        self._refutation = -1

    def _fate(self, gunner: Prospect, target: Prospect, posture: int, shots: int) -> Survival:
        key = gunner, posture, shots
        if key not in self._fates:
            first = (gunner is self.lower) == self._lower_first
            place, hit = self._places[posture], self._places[self._flip[posture]][2]
            self._fates[key] = gunner.strikes(target, place, hit, shots, first=first)
        return self._fates[key]

    def exchange(self, posture: int, low_shots: int, high_shots: int) -> float:
        key = posture, low_shots, high_shots
        found = self._chances.get(key)
        if found is None:
            high = self._fate(self.lower, self.higher, posture, low_shots)
            low = self._fate(self.higher, self.lower, self._flip[posture], high_shots)
            found = (1 - low.kill) * (1 - high.kill) * logistic(lead(low, high))
            found += high.kill * (1 if self._lower_first else 1 - low.kill)
            self._chances[key] = found
        return found

    def _plans(self, mover: Prospect, mine: Spot, theirs: Spot, maneuvers: int) -> dict[int, Plan]:
        ship = mover.ship
        steps = maneuvers - (maneuvers > 2) if helm.can_steer(ship) else 0
        if "engines" in ship.conditions:
            steps = min(steps, movement.budget(ship))
        return postures.by_posture(mine, theirs, min(steps, _MOST_STEPS), *self._reach[mover])

    def replies(
        self, low: Spot, high: Spot, shots: int, maneuvers: int
    ) -> Iterator[tuple[float, Plan]]:
        """Each course of the second helm. The one that last did best is tried first."""
        plans, most = self._plans(self.higher, high, low, maneuvers), self.higher.shots(maneuvers)
        likely = [plans[self._refutation]] if self._refutation in plans else []
        for plan in (*likely, *plans.values()):
            left = maneuvers - plan.cost
            yield self.exchange(plan.reverse, shots, left if left < most else most), plan

    def answered(
        self, low: Spot, high: Spot, shots: int, maneuvers: int, floor: float = -1
    ) -> float:
        """The chance after the second helm's best course, or any at or under `floor`."""
        worst = 2.0
        for chance, plan in self.replies(low, high, shots, maneuvers):
            if chance < worst:
                worst, self._refutation = chance, plan.ours
                if worst <= floor:
                    break
        return worst

    def openings(self, low: int, high: int, *, prune: bool = True) -> Iterator[tuple[float, Plan]]:
        """The first helm's courses, given each ship's Maneuvers. With `prune`, those that lead."""
        best = -1.0
        start = helm.spot(self.lower.ship), helm.spot(self.higher.ship)
        for plan in self._plans(self.lower, *start, low).values():
            shots = self.lower.shots(low - plan.cost)
            chance = self.answered(plan.mine, plan.theirs, shots, high, best if prune else -1)
            if chance > best or not prune:
                best = max(best, chance)
                yield chance, plan

    def opening(self, low: int, high: int) -> float:
        return max([chance for chance, _ in self.openings(low, high)])

    def best_plan(self, ship: Ship) -> Plan:
        """The cheapest of the best courses for the ship whose Movement it is."""
        low, high = self.lower.ship, self.higher.ship
        if ship.id == low.id:
            return list(self.openings(low.maneuvers, high.maneuvers))[-1][1]
        shots = self.lower.shots(low.maneuvers)
        replies = self.replies(helm.spot(low), helm.spot(high), shots, high.maneuvers)
        return min(replies, key=lambda reply: reply[0])[1]

    def as_it_stands(self, battle: Battle) -> float:
        low, high = self.lower.ship, self.higher.ship
        if battle.phase == "movement" and battle.up == low.id:
            return self.opening(low.maneuvers, high.maneuvers)
        spots, shots = (helm.spot(low), helm.spot(high)), self.lower.shots(low.maneuvers)
        if battle.phase == "movement":
            return self.answered(*spots, shots, high.maneuvers)
        return self.exchange(postures.posture(*spots), shots, self.higher.shots(high.maneuvers))


def under_way(battle: Battle) -> Duel | None:
    """The duel of this turn, once the Initiative is settled."""
    ships = duellists(battle)
    ranks = [place.ship for place in battle.places]
    if ships is None or battle.phase == "initiative" or any(s.id not in ranks for s in ships):
        return None
    lower, higher = sorted(ships, key=lambda ship: ranks.index(ship.id))
    return Duel(battle, Prospect(battle, lower), Prospect(battle, higher))
