"""One player's part in a ship's decision, when its stations have several players."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TypeVar

from attrs import evolve, frozen

from bridge.ai.levels import officers
from bridge.battle import orders as o
from bridge.battle.rules import crew
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.core.errors import Refused
from bridge.core.prompts import Decision
from bridge.core.seating import Seat
from bridge.host.players import NOT_YOURS
from bridge.host.requests import Request
from bridge.present.battle.course import Course
from bridge.present.battle.hint_reasons import order_reason
from bridge.present.battle.orders import leading_officer
from bridge.present.battle.presenter import ShipDecisionView, advice_of, preselected_order
from bridge.present.battle.wording import full_text
from bridge.present.offers import Advice, AnyOrder, BattleOffer, Choice, DecisionView, Offer, Picks
from bridge.scenes.stage import StageDecision

T = TypeVar("T", bound=Offer)
_PLACES = {"offer_courage": -1, "end_phase": 1, "surrender": 2}
# The choices that spend or earn an officer's Courage.
_OF_COURAGE = ("courage", "hinder")


def _ships_named(order: AnyOrder) -> set[str]:
    """The ids of the ship that gives an order and of those that it is about."""
    if not isinstance(order, o.Order):
        return set()
    others = (getattr(order, name, "") for name in ("target", "ally", "quarry"))
    return {order.ship, *filter(None, others)}


def stations_wanted(
    decision: Decision, seat: Seat, view: ShipDecisionView | None
) -> tuple[str, ...]:
    """The played stations that a decision waits for.

    An Action needs its `view`, which says whose stations have nothing left to do.
    """
    if isinstance(decision, StageDecision):
        alone = not decision.shared and decision.officer in seat.posts
        return (decision.officer,) if alone else seat.played
    if not isinstance(decision, BattleDecision):
        return seat.played
    if view and decision.kind == "action":
        return tuple(at for at in seat.played if view.posts[at].state != "done")
    if decision.kind == "choice":
        answering = {order.officer for order in decision.legal()}
        return tuple(at for at in seat.played if at in answering) or seat.played
    if (leader := leading_officer(decision)) in seat.played:
        return (leader,)
    # An officer has steered, and the players may still recharge a shield.
    speakers = decision.battle.ships[decision.actor].speech_dice[:1]
    return tuple(at for at in speakers if at in seat.played) or seat.played


@frozen
class PlayerShare:
    """What one player may order, spend and see at a ship's decision that others share."""

    decision: BattleDecision
    seat: Seat
    stations: tuple[str, ...]
    is_gm: bool
    # The game waits for them; and these are the others that it waits for.
    awaited: bool
    others: tuple[str, ...]
    # The helm has said that the captain may spend their Courage.
    courage_offered: bool

    def _worked_by(self, station: str) -> str:
        """The officer who works a station now: its own, or whoever has taken their place."""
        return crew.holder(self.decision.battle.ships[self.decision.actor], station)

    def has(self, station: str) -> bool:
        """Whether this player plays the officer who works a station now."""
        return self.is_gm or self._worked_by(station) in self.stations

    def may_spend(self, officer: str) -> bool:
        """Whether this player may spend an officer's Courage, or send that officer to board."""
        free = officer in ("", *self.stations, *self.seat.delegated)
        return free or self.is_gm or self.courage_offered

    def why_not(self, order: AnyOrder) -> str | None:
        """Why this player may not give an order that the rules allow, or None if they may."""
        if not isinstance(order, o.RollOrder) or self.is_gm:
            return None
        if order.boost.any_roll:
            return "only the GM can allow an Aspect on a roll that it does not list"
        if not self.may_spend(order.boost.officer):
            return "the helm's player has not offered their Courage"
        boarder = order.boarder if isinstance(order, o.Use) else ""
        return None if self.may_spend(boarder) else "another player's officer is theirs to send"

    def _own_options(self, choice: Choice) -> Choice:
        """A choice without the options that would use another player's officer."""
        if choice.name not in _OF_COURAGE:
            return choice
        own = (x for x in choice.options if self.may_spend(x.value.partition("@")[2]))
        return evolve(choice, options=tuple(own))

    def as_theirs(self, offer: T) -> T:
        """An offer moved to one of this player's panels, with only the options that they may
        pick.
        """
        station = offer.station if self.is_gm or offer.station in self.stations else ""
        choices = tuple(map(self._own_options, offer.choices))
        offer = evolve(offer, station=station or self.stations[0], choices=choices)
        if not isinstance(offer, BattleOffer) or not isinstance(offer.order, o.EndPhase):
            return offer
        order = self._as_own_order(offer.order)
        if not self.others or self.decision.kind != "action":
            return evolve(offer, order=order)
        note = "The Action ends when every player is done."
        return evolve(offer, label="Done", text="Done", verb="Done", note=note, order=order)

    def _as_own_order(self, order: o.Order) -> o.Order:
        """An order to end the phase, given in the name of this player's officer.

        The rules have one officer end a phase, but here each player ends their own part. Any other
        order is returned as it is.
        """
        anothers = not self.is_gm and order.officer not in self.stations
        ending = isinstance(order, o.EndPhase)
        return evolve(order, officer=self.stations[0]) if ending and anothers else order

    def requests(self, topic: int) -> Iterator[BattleOffer]:
        """The offers that only a shared game has: ending the Action for all, and offering
        Courage.
        """

        def offer(request: Request, kind: str, station: str, label: str, note: str) -> BattleOffer:
            return BattleOffer(
                label, request, note=note, kind=kind, topic=topic, station=station, text=label
            )

        kind, captain, helm = (
            self.decision.kind,
            self._worked_by("captain"),
            self._worked_by("helm"),
        )
        if kind == "action" and self.others and self.has("captain"):
            label, note = "End the Action for everyone", "Whatever the others have left is lost."
            yield offer(Request.END_FOR_ALL, "end_phase", captain, label, note)
        if kind == "initiative" and helm in self.stations and not self.has("captain"):
            spare = self.decision.battle.ships[self.decision.actor].officers[helm].courage
            if spare and not self.courage_offered and captain in self.seat.played:
                label, note = "Offer your Courage", "The captain may then spend it on Initiative."
                yield offer(Request.OFFER_COURAGE, "offer_courage", helm, label, note)

    def request_offer(self, request: Request) -> BattleOffer:
        """The offer of one of the host's requests. Raises Refused if they do not have it."""
        for offer in self.requests(0):
            if offer.order is request:
                return offer
        raise Refused(NOT_YOURS)

    def offer(self, order: AnyOrder, picks: Picks, whole_offer: Callable[[Picks], Offer]) -> Offer:
        """An order's offer, as this player may give it. `whole_offer` makes it for the ship."""
        if not _ships_named(order) <= self.decision.battle.ships.keys():
            # The same words for a hidden ship as for one that never was.
            raise Refused("there is no such ship in the fight")
        if isinstance(order, Request):
            return self.request_offer(order)
        offer = whole_offer(picks)
        if self.why_not(offer.order):
            offer = whole_offer({name: at for name, at in picks.items() if name not in _OF_COURAGE})
        if reason := self.why_not(offer.order):
            raise Refused(reason)
        return self.as_theirs(offer)

    def may_follow(self, advice: Advice, view: DecisionView) -> bool:
        """Whether a hint for the whole ship is an order that this player may give."""
        if isinstance(advice.order, Course):
            return self.has("helm")
        is_offered = any(each.order == advice.offered for each in view.offers)
        return is_offered and not self.why_not(advice.order)

    def with_reason(self, advice: Advice) -> Advice:
        """A suggestion as a hint, which says why its order is worth giving."""
        if not isinstance(advice.order, o.Order):
            return advice
        if isinstance(advice.order, o.EndPhase):
            return evolve(advice, reason="nothing else here is worth its cost")
        battle = as_known_to_side(self.decision).battle
        return evolve(
            advice, text=full_text(battle, advice.order), reason=order_reason(battle, advice.order)
        )

    def _advice(self, order: o.Order) -> Advice:
        """A suggestion of this order, in this player's words."""
        advice = advice_of(self.decision, self._as_own_order(order))
        ending = isinstance(order, o.EndPhase) and self.others and self.decision.kind == "action"
        return evolve(advice, text="Done") if ending else advice

    def view(
        self,
        whole: ShipDecisionView,
        own: ShipDecisionView,
        done: Collection[str],
        *,
        advised: bool,
    ) -> ShipDecisionView | None:
        """The decision as this player is shown it, or None if they have nothing that they may give.

        `own` is the part of the `whole` view that they may see, and `done` has the stations that
        are done. Only if they are `advised` is a suggestion worked out for them.
        """
        endings = [each for each in whole.offers if each.kind == "end_phase"]
        endings = [each for each in endings if self.is_gm or each.station in self.stations]
        kept = [each for each in own.offers if each.kind != "end_phase"]
        kept = [each for each in kept if not self.why_not(each.order)]
        ends = self.awaited or (self.is_gm and self.decision.kind != "action")
        offers = [*map(self.as_theirs, (*kept, *(endings if ends else ())))]
        offers += self.requests(whole.offers[0].topic)
        if not any(each.why_not is None for each in offers):
            return None
        offers.sort(key=lambda each: _PLACES.get(each.kind, 0))
        posts = {
            at: post._replace(state="done") if at in done else post
            for at, post in own.posts.items()
        }
        view = evolve(
            own, offers=tuple(offers), posts=posts, can_steer=own.can_steer and self.has("helm")
        )
        if not advised or (self.is_gm and not self.awaited and self.decision.kind != "action"):
            return view
        is_choice = self.decision.kind == "choice"
        if is_choice and any(each.order == view.suggested.offered for each in offers):
            return view
        if is_choice or not self.awaited:
            # The cursor starts on what a stray key cannot give, if there is such a thing.
            station = next(each.station for each in offers if not each.why_not)
            panel = (each for each in offers if each.station == station)
            only = min(panel, key=lambda each: (not each.why_not, each.spends_courage))
            advice = Advice(only.order, only.order, text=only.text)
            return evolve(
                view, suggested=advice, preselected=advice, caller=posts[only.station].who
            )
        suggest = partial(officers.own_suggestion, self.decision, self.seat, self.stations)
        likely = self._advice(order := suggest())
        first = self._advice(preselected_order(self.decision, suggest))
        caller = posts[order.officer if order.officer in self.stations else self.stations[0]].who
        return evolve(view, suggested=likely, preselected=first, caller=caller)
