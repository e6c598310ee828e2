"""A half-made order: what a player has picked so far at a decision, on any kind of screen."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve, field, frozen

from bridge.battle.orders import Trade
from bridge.core.errors import Refused
from bridge.present.offers import (
    Advice,
    AnyOrder,
    BattleOffer,
    DecisionView,
    Offer,
    Picks,
    mean_damage,
)
from bridge.present.presenter import SceneView

from .course import Course, CourseOffer
from .presenter import ShipDecisionView
from .view import BattleView, ShipView

# Asks the host for an order's offer with these picks, and so for its cost and its odds.
GetOffer = Callable[[AnyOrder, Picks], Offer]

# The choices that add dice to a roll or take them away. Only a hint or the player picks these.
_DICE_CHOICES = ("courage", "speech", "hinder")
# The choices whose options differ from one order to another.
_PER_ORDER_CHOICES = ("boxes", "way", "band")
# The orders that a plotted course gives, and which are therefore not listed at the helm.
_PARTS_OF_A_COURSE = ("move", "turn", "spool", "end_phase")


def key_of(offer: Offer) -> str:
    """A key that names the same offer in every snapshot of a decision, whatever its picks."""
    order = offer.key_without_target if isinstance(offer, BattleOffer) else offer.order
    return repr((offer.kind, offer.station, offer.target, order))


def _is_a_poor_start(offer: Offer) -> bool:
    """Whether an offer spends Courage or is needless, so that a cursor should not start on it."""
    return isinstance(offer, BattleOffer) and (offer.spends_courage or offer.needless)


def _cached(get_offer: GetOffer) -> GetOffer:
    """Wrap `get_offer` so that the host is asked only once for each order with the same picks."""
    known: dict[object, Offer] = {}

    def get(order: AnyOrder, picks: Picks) -> Offer:
        key = repr(order) if isinstance(order, Course) else order, *sorted(picks.items())
        if key not in known:
            known[key] = get_offer(order, picks)
        return known[key]

    return get


@frozen
class Targeting:
    """The target that a player has chosen, and their aim at each enemy. It outlasts a decision."""

    target: str = ""
    aims: Mapping[str, str] = field(factory=dict)
    # If their last order was a shot: its turn, and the station that gave it.
    last_shot: tuple[int, str] | None = None

    def without_dead_aims(self, battle: BattleView) -> "Targeting":
        """This targeting, less any aim at a system that has been knocked out."""
        ships = battle.ships
        live = {
            key: at for key, at in self.aims.items() if key in ships and at not in ships[key].out
        }
        return evolve(self, aims=live)


@frozen(kw_only=True, eq=False)
class Selection:
    """What a player has picked so far at one decision. Nothing is spent until `offer` is given.

    It is immutable: each method that changes something returns a new selection, or raises Refused
    and so leaves the old one in use. Those methods and `apply_picks` may call `get_offer`, and no
    attribute or property does. A front end whose host is far away can therefore make the next
    selection in another thread while it goes on drawing this one.

    Outside a battle there are no stations, targets or courses, and every offer is listed.
    """

    scene: SceneView
    decision: DecisionView
    get_offer: GetOffer
    targeting: Targeting = Targeting()
    station: str = ""
    target: str = ""
    # The aims of the suggested order. They give way to the player's own, and are not kept.
    suggested_aims: Mapping[str, str] = field(factory=dict)
    # The picks that go with any order of this station, and those of single orders by their keys.
    station_picks: Picks = field(factory=dict)
    order_picks: Mapping[str, Picks] = field(factory=dict)
    # The key of the listed offer that is selected, or "".
    key: str = ""
    # The course that has been plotted. It stays while the player looks at another station.
    course: CourseOffer | None = None
    # What would be given now: the selected offer with its picks, or else the helm's course.
    offer: Offer | None = None
    # The offer as the player last saw it, if a friend's order has since changed or removed it.
    last_seen: Offer | None = None
    # Why that offer is no longer selected, if it is not.
    why_lost: str = ""

    @classmethod
    def start(
        cls,
        scene: SceneView,
        decision: DecisionView,
        get_offer: GetOffer,
        targeting: Targeting = Targeting(),
        station: str = "",
    ) -> "Selection":
        """An empty selection. It is at `station` if that has offers, or else at the likeliest."""
        if not isinstance(decision, ShipDecisionView):
            return cls(
                scene=scene, decision=decision, get_offer=_cached(get_offer), targeting=targeting
            )
        scene = decision.private_view or scene
        assert isinstance(scene, BattleView)
        blank = cls(
            scene=scene,
            decision=decision,
            get_offer=_cached(get_offer),
            targeting=targeting.without_dead_aims(scene),
        )
        likely = None if decision.can_steer else blank._listed_offer_of(blank.likeliest)
        stations = station, likely and likely.station, decision.station, *blank.stations
        ranges = blank.ship.bearings
        usual = blank.ship.enemies or blank.ship.pushable or ranges
        nearest = min(usual, key=lambda enemy: ranges[enemy].range, default="")
        targets = targeting.target, likely and likely.target in usual and likely.target
        return evolve(
            blank,
            station=next(at for at in stations if at and at in blank.stations),
            target=next((enemy for enemy in targets if enemy and enemy in ranges), nearest),
        )

    # What there is to choose from.

    @property
    def ship(self) -> ShipView:
        """The ship whose decision it is. Only a battle has one."""
        assert isinstance(self.scene, BattleView)
        return self.scene.ships[self.decision.actor]

    @property
    def enemies(self) -> list[str]:
        """The ids of all that can be the target: the enemies, then objects and neutrals."""
        return [*self.ship.bearings] if isinstance(self.decision, ShipDecisionView) else []

    @property
    def stations(self) -> list[str]:
        """The stations that have offers, in bridge order. In a shared game, only this player's."""
        if not isinstance(self.decision, ShipDecisionView):
            return []
        with_offers = {offer.station for offer in self.decision.offers}
        return [station for station in self.ship.names if station in with_offers]

    @property
    def is_at_helm(self) -> bool:
        """Whether the open station can plot a course now."""
        decision = self.decision
        return (
            isinstance(decision, ShipDecisionView)
            and decision.can_steer
            and self.station == decision.station
        )

    @property
    def offers(self) -> list[Offer]:
        """The open station's offers at the chosen target, allowed or not, without any picks."""
        if not isinstance(self.decision, ShipDecisionView):
            return [*self.decision.offers]
        left_out = _PARTS_OF_A_COURSE if self.is_at_helm else ()
        return [
            offer
            for offer in self.decision.offers
            if offer.station == self.station
            and offer.target in ("", self.target)
            and offer.kind not in left_out
        ]

    @property
    def plotted(self) -> Course:
        """The moves and turns that have been plotted so far, which may be none."""
        order = self.course.order if self.course else Course(self.decision.actor)
        assert isinstance(order, Course)
        return order

    @property
    def order_to_forecast(self) -> AnyOrder | None:
        """The plotted course, or the selected trade if there is an enemy to fight."""
        if self.course:
            return self.course.order
        offer = self.offer
        return offer.order if offer and offer.kind == "trade" and self.ship.enemies else None

    @property
    def likeliest(self) -> Advice:
        """The order to start on: after a shot the next one, and otherwise the AI's."""
        decision = self.decision
        if not isinstance(decision, ShipDecisionView):
            return decision.suggested
        shots = [
            each
            for each in decision.offers
            if (self.scene.turn, each.station) == self.targeting.last_shot
            and each.weapon is not None
            and each.target == self.targeting.target
            and not (each.why_not or each.hopeless)
        ]
        if not shots or any(each.order == decision.preselected.offered for each in shots):
            return decision.preselected
        best = max(shots, key=mean_damage)
        return Advice(best.order, best.order, text=best.text)

    def with_picks(self, listed: Offer, **more: str) -> Offer:
        """A listed offer with the player's aim, and as many of their other picks as it can take."""
        if not listed.choices:
            return listed
        aims = {**self.suggested_aims, **self.targeting.aims}
        aim = {"aim": aims[listed.target]} if listed.target in aims else {}
        own = self.order_picks.get(key_of(listed), {}) if self.order_picks else {}
        picks = {**self.station_picks, **aim, **own, **more}
        changed = {
            c.name: picks[c.name] for c in listed.choices if picks.get(c.name, c.picked) != c.picked
        }
        return self.get_offer(listed.order, changed) if changed else listed

    def selected_with(self, **more: str) -> Offer:
        """The selected offer as it would be with these picks too, for a preview."""
        if (listed := self._find(self.key)) is None:
            raise Refused("select an order first")
        return self.with_picks(listed, **more)

    def _find(self, key: str) -> Offer | None:
        """The listed offer that has this key, or None."""
        return next((offer for offer in self.offers if key_of(offer) == key), None) if key else None

    def _listed_offer_of(self, advice: Advice) -> Offer | None:
        """The offer, at any station, that a suggestion or a hint is about."""
        return next((each for each in self.decision.offers if each.order == advice.offered), None)

    # The player's changes.

    def _changed(self, **changes: Any) -> "Selection":
        """This selection with the player's changes, and with `offer` brought up to date."""
        new = evolve(self, last_seen=None, why_lost="", **changes)
        if listed := new._find(new.key):
            return evolve(new, offer=new.with_picks(listed))
        return evolve(new, key="", offer=new.course if new.is_at_helm else None)

    def go_to(self, station: str) -> "Selection":
        """Open a station, with no order selected and no dice added, if it has any offers."""
        # The guess at the enemy's Initiative dice spends nothing, so it stays.
        picks = {name: value for name, value in self.station_picks.items() if name == "rival"}
        station = station if station in self.stations else self.station
        return self._changed(
            station=station, key="", station_picks=picks, target=self._usual_target
        )

    @property
    def _usual_target(self) -> str:
        """The target for another station: an enemy, unless the guns are already on something."""
        ship = self.ship if isinstance(self.decision, ShipDecisionView) else None
        if ship is None or self.target in (*ship.enemies, self.targeting.target):
            return self.target
        return min(ship.enemies, key=lambda key: ship.bearings[key].range, default=self.target)

    def choose_target(self, enemy: str) -> "Selection":
        """Turn to another enemy. The same order stays selected, now against that ship."""
        if enemy not in self.enemies:
            return self
        was, key = self._find(self.key), self.key
        if was and was.target:
            key = key_of(evolve(was, target=enemy))
        kept = evolve(self.targeting, target=enemy if enemy in self.ship.enemies else "")
        return self._changed(target=enemy, targeting=kept, key=key)

    def select(self, key: str) -> "Selection":
        """Select the listed offer that has this key. It may be one that the rules refuse."""
        if self._find(key) is None:
            raise Refused("that order is no longer offered")
        return self._changed(key=key)

    def clear(self) -> "Selection":
        """Drop the selected order, its picks and the course. The station and the aims stay."""
        return self._changed(key="", station_picks={}, order_picks={}, course=None)

    def pick(self, name: str, value: str) -> "Selection":
        """Pick an option of one of the selected order's choices, such as its aim."""
        if self.offer is None or (choice := self.offer.choice(name)) is None:
            raise Refused("select an order first")
        if all(option.value != value for option in choice.options):
            raise Refused(choice.limit or "that is no longer one of the options")
        return self._storing(self.offer.target, {name: value})._changed()

    def _storing(self, target: str, picks: Picks) -> "Selection":
        """This selection with the selected order's picks filed by how widely each applies."""
        targeting, shared = self.targeting, {**self.station_picks}
        own = {**self.order_picks.get(self.key, {})}
        for name, value in picks.items():
            if name == "aim":
                targeting = evolve(targeting, aims={**targeting.aims, target: value})
            else:
                (own if name in _PER_ORDER_CHOICES else shared)[name] = value
        by_order = {**self.order_picks, self.key: own} if own else self.order_picks
        return evolve(self, targeting=targeting, station_picks=shared, order_picks=by_order)

    def plot(self, course: Course) -> "Selection":
        """Replace the plotted course, and select it. Raises Refused if it cannot be steered."""
        if not self.is_at_helm:
            raise Refused("you are not at the helm just now")
        return self._changed(key="", course=self.get_offer(course, {}))

    def select_default(self) -> "Selection":
        """Select something if nothing is: holding position, or the first fair order to start on.

        If that is a shot, it is the heaviest.
        This is not the player's own choice, so any notice of a change stands.
        """
        if self.offer:
            return self
        if self.is_at_helm:
            chosen = self.plot(self.plotted)
        else:
            first = min(self.offers, key=_is_a_poor_start)
            first = max(self.offers, key=mean_damage) if mean_damage(first) else first
            chosen = self.select(key_of(first))
        return evolve(chosen, last_seen=self.last_seen, why_lost=self.why_lost)

    def select_suggested(self) -> "Selection":
        """Select the likeliest order, with no extra dice, at the player's own target."""
        advice = self.likeliest
        if self.is_at_helm or (likely := self._listed_offer_of(advice)) is None:
            return self
        picks = {name: at for name, at in advice.picks.items() if name not in _DICE_CHOICES}
        aims = {likely.target: picks.pop("aim")} if "aim" in picks else {}
        chosen = evolve(self, suggested_aims=aims)._moved_to(likely, picks)
        target = self.targeting.target
        stays = target not in self.enemies or (
            likely.target and likely.target not in self.ship.enemies
        )
        return chosen._changed() if stays else chosen.choose_target(target)

    def follow(self, hint: Advice) -> "Selection":
        """Select a hint's order with all of its picks, or plot its course."""
        if isinstance(hint.order, Course):
            helm = self.go_to(self.decision.station)
            if helm.is_at_helm:
                return helm.plot(hint.order)
            # A prone helm can only hold position, which is to end the phase.
            endings = (key_of(offer) for offer in helm.offers if offer.kind == "end_phase")
            return helm._changed(key=next(endings, ""))
        listed = self._listed_offer_of(hint)
        return self._moved_to(listed, hint.picks)._changed() if listed else self

    def _moved_to(self, listed: Offer, picks: Picks) -> "Selection":
        """This selection at an offer's station and target, with its key and these picks."""
        target = listed.target if listed.target in self.enemies else self.target
        there = evolve(self.go_to(listed.station), target=target, key=key_of(listed))
        return there._storing(listed.target, picks)

    @property
    def targeting_once_given(self) -> Targeting:
        """The targeting for the next decision, if the selected order is given now."""
        offer = self.offer
        if offer is None or not offer.target or offer.target not in self.enemies:
            return evolve(self.targeting, last_shot=None)
        aim = {offer.target: choice.picked} if (choice := offer.choice("aim")) else {}
        # A Hail to a neutral, or a Scan of an object, must not leave the guns trained on it.
        is_kept = offer.target in self.ship.enemies or offer.kind == "fire"
        shot = (self.scene.turn, offer.station) if offer.kind == "fire" else None
        return Targeting(offer.target if is_kept else "", {**self.targeting.aims, **aim}, shot)

    # A friend's changes.

    def carry_over(
        self, scene: SceneView, decision: DecisionView, get_offer: GetOffer
    ) -> "Selection":
        """The same selection in a later snapshot of the same phase, after a friend's order.

        If its cost or odds are no longer those that the player saw, or it is no longer offered,
        the result `has_changed` until they `acknowledge` that or change it themselves.
        """
        fresh = Selection.start(scene, decision, get_offer, Targeting(self.target), self.station)
        kept = evolve(
            fresh,
            targeting=self.targeting,
            suggested_aims=self.suggested_aims,
            station_picks=self.station_picks if fresh.station == self.station else {},
            order_picks=self.order_picks,
        )
        why_lost = "it is no longer offered"
        if self.course and isinstance(decision, ShipDecisionView) and decision.can_steer:
            try:
                course = kept.get_offer(self.plotted, {})
                assert isinstance(course, CourseOffer)
                kept = evolve(kept, course=course)
            except Refused as refusal:
                why_lost = why_lost if self.key else str(refusal)
        with suppress(Refused):
            kept = kept._changed(key=self.key)
        seen = self.last_seen or self.offer
        if seen is None:
            return kept
        if self.why_lost or kept.offer is None or kept.key != self.key:
            return evolve(kept, last_seen=seen, why_lost=self.why_lost or why_lost)
        return kept if kept.offer.terms == seen.terms else evolve(kept, last_seen=seen)

    @property
    def has_changed(self) -> bool:
        """Whether a friend's order has changed it unseen. If so it must not be given yet."""
        return self.last_seen is not None

    @property
    def change_notice(self) -> str:
        """A sentence on what a friend's order has changed, or "" if it has changed nothing."""
        if (was := self.last_seen) is None:
            return ""
        name = "Your course" if isinstance(was, CourseOffer) else was.label
        if reason := self.why_lost or (self.offer and self.offer.why_not):
            return f"{name} is not possible now: {reason}"
        return f"{name} has changed: it was {was.terms}"

    def acknowledge(self) -> "Selection":
        """Note that the player has seen what changed, so that the order can be given."""
        return evolve(self, last_seen=None, why_lost="")


def has_a_forecast(order: AnyOrder) -> bool:
    """Whether an order is a trade or a course, whose controls show a forecast of the turn."""
    return isinstance(order, Trade | Course)
