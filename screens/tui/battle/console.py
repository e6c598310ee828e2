"""What a player has picked so far at a decision. Nothing is spent until the order is given."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from attrs import define, field

from bridge.core.errors import Refused
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.presenter import BridgeView
from bridge.present.battle.view import BattleView
from bridge.present.offers import Advice, AnyOrder, BattleOffer, Offer, Picks

from ..kit.rows import cycled

_DICE = ("courage", "speech", "hinder")


@define
class Sights:
    """A ship's target, and the aim at each enemy. They stay from one order to the next."""

    target: str = ""
    aims: dict[str, str] = field(factory=dict)


class Console:
    """`tune` asks the host for an order's offer with other picks."""

    def __init__(
        self,
        battle: BattleView,
        decision: BridgeView,
        tune: Callable[[AnyOrder, Picks], Offer],
        sights: Sights,
    ) -> None:
        self.battle, self.decision, self._tune, self.sights = battle, decision, tune, sights
        self.ship = battle.ships[decision.actor]
        self.enemies = list(self.ship.bearings)
        self.target = min(self.enemies, key=lambda key: self.ship.bearings[key].range, default="")
        # The picks that go with every order of the station, each target's aim, each order's own.
        self.picks: dict[str, str] = {}
        # An aim is not kept on a system that has since been knocked out.
        kept = {
            key: system
            for key, system in sights.aims.items()
            if key in battle.ships and system not in battle.ships[key].out
        }
        self.aims = dict(kept)
        self.own: dict[object, dict[str, str]] = {}
        self._tuned: dict[object, BattleOffer] = {}
        # The course so far, and the ship that the arrows move.
        self.course: CourseOffer | None = None
        self.steered = self.ship.id
        if decision.steers:
            self.plot(Course(self.ship.id))
        self.station, self.row = decision.station, 0
        self.go_to(self.station)
        if self.mode != "helm":
            self.preselect(decision.first)
        self.aims |= kept
        self.aim_at(sights.target)

    def tune(self, order: AnyOrder, picks: Picks) -> BattleOffer:
        if (key := (order, *picks.items())) not in self._tuned:
            offer = self._tune(order, picks)
            assert isinstance(offer, BattleOffer)
            self._tuned[key] = offer
        return self._tuned[key]

    @property
    def mode(self) -> Literal["trade", "helm", "list"]:
        """How the station's panel is laid out."""
        if self.station != self.decision.station:
            return "list"
        return "trade" if self.decision.kind == "initiative" else "helm" if self.course else "list"

    @property
    def stations(self) -> list[str]:
        """In a shared game, only this player's."""
        return [at for at in self.ship.names if any(o.station == at for o in self.decision.offers)]

    def carry_on(self, last: "Console") -> str:
        """Keep a selection through a friend's order. Returns what that has changed about it."""
        was = last.course if last.course and last.mode == "helm" else last.offer
        self.aims, self.own = last.aims, last.own
        self.aim_at(last.target)
        self.go_to(last.station)
        self.picks, like = last.picks, last.offers[last.row]
        rows = [
            at
            for at, each in enumerate(self.offers)
            if (each.kind, each.slot) == (like.kind, like.slot)
        ]
        self.row = next(iter(rows), self.row)
        if last.course and self.course:
            with suppress(Refused):
                self.plot(last.plotted)
                self.steered = last.steered
        now = self.course if self.course and self.mode == "helm" else self.offer
        if not rows:
            return f"{was.label} is no longer offered"
        return (
            ""
            if now.terms == was.terms
            else f"{was.label or 'The course'} has changed: it was {was.terms}"
        )

    def go_to(self, station: str) -> None:
        if station not in self.stations:
            station = self.station if self.station in self.stations else self.stations[0]
        if self.decision.kind not in ("defense", "intruders"):
            self.station = station
        own = [offer for offer in self.decision.offers if offer.station == self.station]
        self.offers = [offer for offer in own if offer.target in ("", self.target)]
        if self.mode == "trade":
            self.offers = [offer for offer in own if offer.kind == "trade"]
        self.row = next((at for at, each in enumerate(self.offers) if not each.spends_courage), 0)
        self.picks = {name: at for name, at in self.picks.items() if name == "rival"}

    def allowed(self, *kinds: str) -> list[BattleOffer]:
        """Whoever's they are."""
        return [each for each in self.decision.offers if each.kind in kinds and not each.why_not]

    def preselect(self, advice: Advice) -> None:
        """Put the cursor on an order. Whether to add dice to it stays the player's choice."""
        likely = self.tune(advice.offered, {})
        self.target = likely.target or self.target
        self.go_to(likely.station or self.station)
        orders = [offer.order for offer in self.offers]
        self.row = orders.index(advice.offered) if advice.offered in orders else self.row
        for name, value in advice.picks.items():
            if name not in _DICE:
                self._pick(name, value)

    def take_up(self, advice: Advice) -> None:
        """Select an order with its dice. One that is not on the panel is left to its own key."""
        listed = self.decision.kind not in ("initiative", "movement")
        if isinstance(advice.order, Course):
            self.go_to(self.decision.station)
            if self.course:
                self.follow(advice.order)
            else:
                self.row = [offer.kind for offer in self.offers].index("end_phase")
        elif listed or self.tune(advice.offered, {}).kind == "trade":
            self.preselect(advice)
            self.picks |= {name: advice.picks[name] for name in _DICE if name in advice.picks}

    def plot(self, course: Course) -> None:
        """One that the rules refuse leaves the last as it was."""
        offer = self._tune(course, {})
        assert isinstance(offer, CourseOffer)
        self.course, self.plotted = offer, course

    def follow(self, course: Course) -> None:
        """Plot someone else's course, with the arrows on the last ship that it moves."""
        self.plot(course)
        self.steered = next(reversed(course.legs), self.steered)

    def select(self, row: int) -> None:
        self.row = row % len(self.offers)

    @property
    def offer(self) -> BattleOffer:
        return self.tuned(self.offers[self.row])

    def tuned(self, offer: BattleOffer) -> BattleOffer:
        """An offer with the aim, and as much of the chosen dice as it can take."""
        aim = {"aim": self.aims[offer.target]} if offer.target in self.aims else {}
        picks = self.picks | aim | self.own.get(offer.order, {})
        changed = any(picks.get(each.name, each.picked) != each.picked for each in offer.choices)
        return self.tune(offer.order, picks) if changed else offer

    def _pick(self, name: str, value: str) -> None:
        offer = self.offers[self.row]
        if name == "aim":
            self.aims[offer.target] = value
        elif name in ("boxes", "way"):
            self.own[offer.order] = {name: value}
        else:
            self.picks[name] = value

    def aim(self, system: str) -> None:
        """At a system of the target, with the first weapon that bears if none is selected."""
        rows = (self.row, *range(len(self.offers)))
        if (row := next((at for at in rows if self.offers[at].choice("aim")), None)) is None:
            raise Refused("there is no shot to aim")
        self.row = row
        self._pick("aim", system)

    def keep_sights(self, offer: BattleOffer) -> None:
        """An order is being given."""
        self.sights.target = offer.target or self.sights.target
        if aim := offer.choice("aim"):
            self.sights.aims[offer.target] = aim.picked

    @property
    def brave_row(self) -> int | None:
        """This station's order that costs Courage, unless a roll is selected to add that to."""
        if self.offer.spends_courage or self.offer.choice("courage"):
            return None
        return next((at for at, each in enumerate(self.offers) if each.spends_courage), None)

    def emboldened(self) -> BattleOffer | None:
        """The selected order as one more press of the key for Courage would make it."""
        offer, choice = self.offer, self.offer.choice("courage")
        if choice is None or choice.picked or len(choice.options) == 1:
            return None
        picks = {each.name: each.picked for each in offer.choices}
        return self.tune(self.offers[self.row].order, picks | {"courage": choice.options[1].value})

    def cycle(self, name: str, why_not: str = "") -> None:
        """Pick the next option, and after the last the first again."""
        choice = self.offer.choice(name)
        if choice is None or len(choice.options) == 1:
            raise Refused((choice and name != "hinder" and choice.limit) or why_not)
        self._pick(name, cycled([option.value for option in choice.options], choice.picked, 1))

    def step(self, name: str, step: int) -> str | None:
        """Pick a higher or a lower option. Past the last, it says why there are no more."""
        if (choice := self.offer.choice(name)) is None:
            return None
        at = choice.options.index(choice.option) + step
        self._pick(name, choice.options[max(0, min(len(choice.options) - 1, at))].value)
        return choice.limit if at >= len(choice.options) else None

    def adjust(self, step: int) -> None:
        """Change the one thing that the selected order has to choose."""
        offer = self.offer
        if offer.kind == "trade":
            self.row = max(0, min(len(self.offers) - 1, self.row + step))
        elif own := offer.choice("aim") or offer.choice("way"):
            self._pick(own.name, cycled([each.value for each in own.options], own.picked, step))
        elif offer.choice("cap"):
            self.cycle("cap")
        elif offer.choice("boxes"):
            self.step("boxes", step)
        elif offer.target and offer.weapon is None:
            self.next_target(step)

    def next_target(self, step: int) -> None:
        if self.enemies:
            self.choose_target(cycled(self.enemies, self.target, step))

    def choose_target(self, ship: str) -> None:
        self.aim_at(ship)
        self.sights.target = self.target

    def aim_at(self, ship: str) -> None:
        """The cursor stays on the same order, at the other ship."""
        if ship not in self.enemies:
            return
        was, picks = self.offers[self.row], self.picks
        self.target = ship
        self.go_to(self.station)
        rows = (at for at, offer in enumerate(self.offers) if offer.slot == was.slot)
        self.row, self.picks = next(rows, self.row), picks
