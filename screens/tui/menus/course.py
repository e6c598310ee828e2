"""The helm's course while it is being plotted, and where it would leave everyone."""

from collections.abc import Callable
from typing import NamedTuple

from bridge.ai.routine.commander import Commander
from bridge.battle import orders as o
from bridge.battle.rules import crew, engine, geometry, weapons
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship
from bridge.core.errors import Refused

from .figures import shot_odds

STEERING = (o.Move, o.Turn, o.Spool)


class Leg(NamedTuple):
    """One ship's share of a course."""

    bands: int = 0
    turn: bool = False


class Course:
    def __init__(self, decision: BattleDecision) -> None:
        self.start = self.preview = decision.battle
        self.ship = self.start.ships[decision.actor]
        self.movable = [self.ship.id, *(enemy.id for enemy in self.start.enemies(self.ship))]
        self.selected = self.ship.id
        self.legs: dict[str, Leg] = {}
        self.spool = False
        # The course that the helm proposes, until the player has plotted anything.
        self.proposed: list[o.Order] = []

    def _orders(self, legs: dict[str, Leg], spool: bool) -> list[o.Order]:
        ship, helm = self.ship.id, crew.holder(self.ship, "helm")
        orders: list[o.Order] = [o.Spool(ship, helm)] * spool
        for target, leg in legs.items():
            orders += [o.Move(ship, helm, target, 1 if leg.bands > 0 else -1)] * abs(leg.bands)
            orders += [o.Turn(ship, helm, target)] * leg.turn
        return orders

    def orders(self) -> list[o.Order]:
        return [*self._orders(self.legs, self.spool), end_phase(self.ship, "movement")]

    def _plot(self, legs: dict[str, Leg], spool: bool) -> None:
        """The rules themselves play the course out, so a refused one leaves the last as it was."""
        preview = self.start.copy()
        for order in self._orders(legs, spool):
            engine.apply(preview, order)
        self.legs, self.spool, self.preview, self.proposed = legs, spool, preview, []

    def move(self, bands: int) -> None:
        leg = self.legs.get(self.selected, Leg())
        self._plot(self.legs | {self.selected: leg._replace(bands=leg.bands + bands)}, self.spool)

    def move_to(self, band: int) -> None:
        self.move(band - self.preview.ships[self.selected].band)

    def turn(self) -> None:
        leg = self.legs.get(self.selected, Leg())
        self._plot(self.legs | {self.selected: leg._replace(turn=not leg.turn)}, self.spool)

    def toggle_spool(self) -> None:
        self._plot(self.legs, not self.spool)

    def clear(self) -> None:
        self._plot({}, False)

    def follow(self, orders: list[o.Order]) -> None:
        self.clear()
        for order in orders:
            if isinstance(order, o.Move | o.Turn):
                self.selected = order.target
                self.move(order.step) if isinstance(order, o.Move) else self.turn()
            elif isinstance(order, o.Spool):
                self.toggle_spool()
            else:
                raise Refused("that is not part of a course")

    def propose(self) -> None:
        ship = self.ship
        decision = unspoiled(BattleDecision(self.start, "movement", ship.id, ship.side))
        self.proposed, _ = steered(
            decision, Commander(decision).order(), lambda d: Commander(d).order()
        )

    @property
    def plotted(self) -> bool:
        return bool(self._orders(self.legs, self.spool))


def steered(
    decision: BattleDecision, first: o.Order, choose: Callable[[BattleDecision], o.Order]
) -> tuple[list[o.Order], Battle]:
    """An AI's Movement from its first order on: the helm's orders, and where they leave things."""
    battle, course, order = decision.battle.copy(), list[o.Order](), first
    while not isinstance(order, o.EndPhase):
        if isinstance(order, STEERING):
            course.append(order)
        engine.apply(battle, order)
        order = choose(BattleDecision(battle, "movement", decision.actor, decision.side))
    return course, battle


def shots_that_bear(battle: Battle, ship: Ship, targets: list[Ship]) -> list[o.Fire]:
    """Every shot that a ship would have from where it is, the heaviest first."""
    gunner = crew.holder(ship, "tactical")
    shots = [
        o.Fire(ship.id, gunner, target.id, index, "hull")
        for target in targets
        for index, weapon in enumerate(ship.spec.weapons)
        if weapon.arc in geometry.arcs_bearing(ship, target)
        and not weapons.why_not_ready(battle, ship, index)
    ]
    return sorted(shots, key=lambda shot: -shot_odds(battle, shot).damage)
