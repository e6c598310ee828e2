"""What a player has picked so far at a decision. Nothing is spent until the order is given."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import speech
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Ship
from bridge.core import limits
from bridge.core.terms import STATIONS, TRACKS

from .courage import courage_choices, hindrances
from .course import Course
from .figures import rival_pool
from .options import Option, leading_officer, options

T = TypeVar("T")


def cycled(choices: Sequence[T], current: T, step: int) -> T:
    at = choices.index(current) if current in choices else -step
    return choices[(at + step) % len(choices)]


class Console:
    def __init__(self, decision: BattleDecision, likely: o.Order) -> None:
        self.decision, self.battle = decision, decision.battle
        self.ship = self.battle.ships[decision.actor]
        self.enemies = self.battle.enemies(self.ship)
        by_range = sorted(self.enemies, key=lambda enemy: abs(enemy.band - self.ship.band))
        self.target: Ship | None = by_range[0] if by_range else None
        self.aims: dict[str, str] = {}
        self.course = Course(decision) if decision.kind == "movement" else None
        self.rival = rival_pool(self.battle, self.ship)
        self.boost = o.NO_BOOST
        self.lift_cap = False
        self.boxes: dict[str, int] = {}
        self.station, self.row = leading_officer(decision), 0
        self.options: list[Option] = []
        self.go_to(self.station)
        if self.course and self.mode == "helm":
            self.course.propose()
        elif self._leads(likely):
            # A trade is worth little without the Courage that it counts on.
            self.take_up(likely) if self.mode == "trade" else self.preselect(likely)

    def _leads(self, order: o.Order) -> bool:
        """The trade and the course are what their phases are about, whatever else is advised."""
        if self.mode == "trade":
            return isinstance(order, o.Trade)
        return self.mode == "list" and (self.course is None or order.officer == self.station)

    @property
    def mode(self) -> str:
        """How the station's panel is laid out: "trade", "helm" or "list"."""
        if self.station == leading_officer(self.decision):
            if self.decision.kind == "initiative":
                return "trade"
            if self.course and not self.ship.officers[self.station].prone:
                return "helm"
        return "list"

    def go_to(self, station: str) -> None:
        if self.decision.kind not in ("defense", "intruders"):
            self.station = station
        self.options = options(self.decision, self.station, self.target)
        if self.mode == "trade":
            self.options = [opt for opt in self.options if isinstance(opt.order, o.Trade)]
        self.row, self.boost, self.lift_cap = 0, o.NO_BOOST, False

    def next_station(self, step: int) -> None:
        self.go_to(cycled(STATIONS, self.station, step))

    def preselect(self, order: o.Order) -> None:
        """Put the cursor on an order. Whether to add dice to it stays the player's choice."""
        if isinstance(order, o.Fire | o.Scan | o.Hail):
            self.target = self.battle.ships[order.target]
        if isinstance(order, o.Fire):
            self.aims[order.target] = order.aim
        self.go_to(order.officer if order.officer in STATIONS else self.station)
        if isinstance(order, o.Repair):
            self.lift_cap = order.lift_cap
        if isinstance(order, o.Recharge):
            self.boxes[order.arc] = order.boxes
        plain = evolve(order, boost=o.NO_BOOST) if isinstance(order, o.RollOrder) else order
        orders = [self.tuned(option) for option in self.options]
        self.row = orders.index(plain) if plain in orders else 0

    def take_up(self, order: o.Order) -> None:
        """Select an order with its dice. One that is not on the panel is left to its own key."""
        if isinstance(order, o.Trade) or self.decision.kind not in ("initiative", "movement"):
            self.preselect(order)
            self.boost = order.boost if isinstance(order, o.RollOrder) else o.NO_BOOST

    def plot(self, orders: list[o.Order]) -> None:
        if self.mode == "helm" and self.course:
            self.course.follow(orders)
        else:
            self.preselect(end_phase(self.ship, "movement"))

    def select(self, row: int) -> None:
        self.row = row % len(self.options)

    @property
    def option(self) -> Option:
        return self.options[self.row]

    @property
    def order(self) -> o.Order:
        return self.tuned(self.option)

    def tuned(self, option: Option) -> o.Order:
        """An option with the aim and as much of the chosen dice as it can take."""
        order = option.order
        if isinstance(order, o.Fire):
            order = evolve(order, aim=self.aims.get(order.target, "hull"))
        elif isinstance(order, o.Recharge):
            order = evolve(order, boxes=self.boxes.get(order.arc, order.boxes))
        elif isinstance(order, o.Repair) and self.lift_cap:
            lifted = evolve(order, lift_cap=True)
            order = order if self.decision.why_not(lifted) else lifted
        if isinstance(order, o.RollOrder) and self.boost != o.NO_BOOST:
            unhindered = evolve(self.boost, hindrance=None)
            for boost in (self.boost, unhindered, o.Boost(speech=self.boost.speech)):
                if not self.decision.why_not(boosted := evolve(order, boost=boost)):
                    return boosted
        return order

    def adjust(self, step: int) -> str | None:
        """Change the one thing that the selected order has to choose, or say why it cannot."""
        order = self.order
        if isinstance(order, o.Trade):
            self.row = max(0, min(len(self.options) - 1, self.row + step))
        elif isinstance(order, o.Fire):
            systems = self.battle.ships[order.target].spec.systems
            self.aims[order.target] = cycled(systems, order.aim, step)
        elif isinstance(order, o.Repair) and order.what in TRACKS:
            if not order.lift_cap and (why := self.decision.why_not(evolve(order, lift_cap=True))):
                return why
            self.lift_cap = not order.lift_cap
        elif isinstance(order, o.Recharge):
            most = speech.rechargeable(self.battle, self.ship, order.arc)
            self.boxes[order.arc] = max(1, min(most, order.boxes + step))
        elif isinstance(order, o.Scan | o.Hail):
            self.next_target(step)
        return None

    def adjust_rival(self, step: int) -> None:
        self.rival = max(0, min(limits.POOL, self.rival + step))

    def next_target(self, step: int) -> None:
        if self.target is not None:
            ids = [enemy.id for enemy in self.enemies]
            self.aim_at(cycled(ids, self.target.id, step))

    def aim_at(self, ship: str) -> None:
        if ship not in [enemy.id for enemy in self.enemies]:
            return
        was, boost = self.option.order, self.boost
        self.target = self.battle.ships[ship]
        self.go_to(self.station)
        same = evolve(was, target=ship) if isinstance(was, o.Fire | o.Scan | o.Hail) else was
        orders = [option.order for option in self.options]
        self.row, self.boost = orders.index(same) if same in orders else 0, boost

    def _rolled_order(self) -> o.RollOrder | None:
        order = self.order
        usable = isinstance(order, o.RollOrder) and not self.option.why_not and self.mode != "helm"
        return order if usable and isinstance(order, o.RollOrder) else None

    def hand_out(self, step: int) -> str | None:
        order = self._rolled_order()
        if order is None:
            return "Speech dice join Initiative, an attack or a crew action"
        boost = evolve(order.boost, speech=max(0, order.boost.speech + step))
        if why := self.decision.why_not(evolve(order, boost=boost)):
            return why
        self.boost = boost
        return None

    def next_courage(self, step: int) -> str | None:
        order = self._rolled_order()
        if order is None:
            return "Courage joins Initiative, an attack or a crew action"
        choices = courage_choices(self.decision, order)
        if len(choices) == 1:
            return self.decision.why_not(evolve(order, boost=o.Boost(insight=True)))
        boost = order.boost
        current = evolve(boost, speech=0, hindrance=None) if boost.costs_courage else o.NO_BOOST
        chosen = cycled(choices, current, step)
        hindrance = boost.hindrance if chosen.officer == boost.officer else None
        self.boost = evolve(chosen, speech=boost.speech, hindrance=hindrance)
        return None

    def hindrances(self) -> list[o.Boost]:
        order = self._rolled_order()
        return hindrances(self.decision, order) if order else []

    def next_hindrance(self) -> str | None:
        order, able = self._rolled_order(), self.hindrances()
        if order is None or not able:
            return "no Aspect can be turned against this roll"
        self.boost = cycled([evolve(order.boost, hindrance=None), *able], order.boost, 1)
        return None
