"""The rest of a turn between two ships: both helms at their best, then both volleys."""

from bridge.ai.routine import helm, postures, trades
from bridge.ai.routine.postures import Plan, Spot
from bridge.battle.rules import initiative, movement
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
        self._battle, self.lower, self.higher = battle, lower, higher
        self._limits = {each: movement.limit(battle, each.ship) for each in (lower, higher)}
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
        if self._limits[mover]:
            steps = min(steps, movement.budget(self._battle, ship))
        return postures.by_posture(mine, theirs, min(steps, _MOST_STEPS), *self._reach[mover])

    def _reply(
        self, low: Spot, high: Spot, shots: int, maneuvers: int, floor: float = -1
    ) -> tuple[float, Plan]:
        """The second helm's best course and the chance after it, or any at or under `floor`.

        The course that last did best is tried first.
        """
        plans, most = self._plans(self.higher, high, low, maneuvers), self.higher.shots(maneuvers)
        likely = [plans[self._refutation]] if self._refutation in plans else []
        worst = 2.0
        for plan in (*likely, *plans.values()):
            left = maneuvers - plan.cost
            chance = self.exchange(plan.reverse, shots, left if left < most else most)
            if chance < worst:
                worst, chosen = chance, plan
                if worst <= floor:
                    break
        self._refutation = chosen.ours
        return worst, chosen

    def opening(self, low: int, high: int) -> tuple[float, Plan]:
        """The first helm's best course and the chance after it, given each ship's Maneuvers."""
        best = -1.0
        start = helm.spot(self.lower.ship), helm.spot(self.higher.ship)
        for plan in self._plans(self.lower, *start, low).values():
            shots = self.lower.shots(low - plan.cost)
            chance, _ = self._reply(plan.mine, plan.theirs, shots, high, best)
            if chance > best:
                best, chosen = chance, plan
        return best, chosen

    def best_course(self, battle: Battle) -> tuple[float, Plan]:
        """The cheapest of the best courses for the ship whose Movement it is, and the chance."""
        low, high = self.lower.ship, self.higher.ship
        if battle.up == low.id:
            return self.opening(low.maneuvers, high.maneuvers)
        shots = self.lower.shots(low.maneuvers)
        return self._reply(helm.spot(low), helm.spot(high), shots, high.maneuvers)

    def as_it_stands(self, battle: Battle) -> float:
        if battle.phase == "movement":
            return self.best_course(battle)[0]
        shots = [each.shots(each.ship.maneuvers) for each in (self.lower, self.higher)]
        return self.exchange(postures.between(self.lower.ship, self.higher.ship), *shots)


def under_way(battle: Battle) -> Duel | None:
    """The duel of this turn, once the Initiative is settled."""
    ships = duellists(battle)
    ranks = initiative.turn_order(battle, "movement")
    if ships is None or battle.phase == "initiative" or any(s.id not in ranks for s in ships):
        return None
    lower, higher = sorted(ships, key=lambda ship: ranks.index(ship.id))
    return Duel(battle, Prospect(battle, lower), Prospect(battle, higher))
