"""The few orders that a small screen lists first, and the one that it selects at the start."""

from collections.abc import Iterator
from contextlib import suppress

from bridge.battle.orders import EndPhase
from bridge.core.errors import Refused
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.selection import Selection, key_of
from bridge.present.offers import BattleOffer, Offer, is_hopeless, mean_damage
from bridge.present.scenes.stage import StageView
from bridge.scenes.check import CallOn
from bridge.scenes.parley.orders import StepForward

_MOST_IN_BATTLE, _MOST_IN_A_SCENE = 3, 4
# A scene's list is not cut short for the sake of one or two.
_LISTED_WHOLE = 6
# The kinds of order that have a control of their own, or are seldom wanted.
_OWN_CONTROL = ("speak", "end_phase", "trade", "course")
_SELDOM = ("surrender", "signal", "claim", "improvise", "lucky_break")


def is_ending(offer: Offer) -> bool:
    """Whether an offer ends this player's own part of a phase."""
    return isinstance(offer.order, EndPhase)


def has_own_control(offer: Offer) -> bool:
    """Whether an order can be selected without a list: a Speech, Done, a trade or a course."""
    return offer.kind in _OWN_CONTROL and (offer.kind != "end_phase" or is_ending(offer))


def is_costly(offer: Offer) -> bool:
    """Whether an order spends Courage or the like, or gives up. Only its player may select it."""
    if isinstance(offer, BattleOffer):
        is_for_everyone = offer.kind == "end_phase" and not is_ending(offer)
        return offer.spends_courage or is_for_everyone or offer.kind in (*_SELDOM, "offer_courage")
    boost = getattr(offer.order, "boost", None)
    return bool(offer.cost or (boost and boost.costs_courage))


def station_put_forward(offer: Offer) -> str:
    """The station of the officer whom an offer picks to speak or act for the crew, or ""."""
    if isinstance(offer.order, StepForward):
        return offer.order.station
    return offer.order.officer if isinstance(offer.order, CallOn) else ""


def is_a_matter_of_taste(selection: Selection) -> bool:
    """Whether nothing may pick for the crew: in a menu, in a story, or among its officers."""
    scene, kind = selection.scene, selection.decision.kind
    if kind in ("speaker", "volunteer"):
        return len(selection.offers) > 1
    is_menu = isinstance(scene, StageView) and (scene.is_menu or scene.kind == "story")
    return kind == "choice" or (is_menu and kind != "interlude")


def _own_work(selection: Selection) -> Iterator[Offer]:
    """Yield the open station's usual orders: a repeat, its best shots, and last the costly."""
    allowed = (each for each in selection.offers if not (each.why_not or is_hopeless(each)))
    needed = (each for each in allowed if not (isinstance(each, BattleOffer) and each.needless))
    usual = (each for each in needed if each.kind not in (*_OWN_CONTROL, *_SELDOM))
    yield from sorted(
        usual, key=lambda each: (is_costly(each), each.kind != "repeat", -mean_damage(each))
    )


def suggested_offer(selection: Selection) -> Offer | None:
    """The listed offer that is likeliest to be wanted, if the open station has it."""
    advice = selection.likeliest
    return next((each for each in selection.offers if each.order == advice.offered), None)


def likely_orders(selection: Selection) -> list[Offer]:
    """The orders to list first, headed by the selected one. A menu has all that are allowed."""
    if is_a_matter_of_taste(selection):
        return [each for each in selection.offers if not each.why_not]
    selected = [each for each in selection.offers if key_of(each) == selection.key]
    if isinstance(selection.decision, ShipDecisionView):
        most, rest = _MOST_IN_BATTLE, [*_own_work(selection)]
        first = [each for each in selected if each.kind != "trade"]
        if not rest[1:]:
            allowed = [each for each in selection.offers if not each.why_not]
            rest += [each for each in allowed if each.kind == "speak"]
            # In the Action, Done has a button of its own.
            if selection.decision.kind != "action" or not (first or rest):
                rest += filter(is_ending, allowed)
    else:
        rest = sorted((each for each in selection.offers if not each.why_not), key=is_costly)
        most = len(rest) if len(rest) <= _LISTED_WHOLE else _MOST_IN_A_SCENE
        first = selected or [each for each in rest if each is suggested_offer(selection)]
        # One offer stands for its whole group.
        groups = {each.group or key_of(each): each for each in reversed((*first, *rest))}
        rest = [each for each in rest if groups[each.group or key_of(each)] is each]
    return [*{key_of(each): each for each in (*first, *rest)}.values()][:most]


def with_stations_likeliest(selection: Selection) -> Selection:
    """The selection with the open station's likeliest order, if any may be picked for a player."""
    if is_a_matter_of_taste(selection):
        return selection
    if selection.is_at_helm:
        with suppress(Refused):
            return selection.select_default()
    suggested, decision = suggested_offer(selection), selection.decision
    if suggested and not suggested.why_not and not is_costly(suggested):
        # Every station lists the same ending, so following it would leave this one.
        if isinstance(decision, ShipDecisionView) and not is_ending(suggested):
            return selection.select_suggested()
        return selection.select(key_of(suggested))
    if decision.kind not in ("action", "movement"):
        return selection
    endings = filter(is_ending, selection.offers)
    free = (each for each in (*_own_work(selection), *endings) if not is_costly(each))
    return selection.select(key_of(first)) if (first := next(free, None)) else selection
