"""Speech dice, Flashes of Insight and Aspects, as they join a roll (9.3, 10.1, 10.2, 10.4)."""

from collections import Counter
from functools import lru_cache

from bridge.battle.events import SpeechDiceUsed
from bridge.battle.orders import NO_BOOST, Boost, RollOrder, Trade
from bridge.battle.state import Battle, Officer, Ship
from bridge.core.dice import Part
from bridge.core.records import Event

from . import courage, crew

INSIGHT_DICE = 3
ASPECT_DICE = 5
HINDRANCE_DICE = -2


def contributors(ship: Ship, order: RollOrder) -> tuple[str, ...]:
    """Return the officers whose Courage and Aspects can join this order's roll."""
    if isinstance(order, Trade):
        return tuple(dict.fromkeys((crew.holder(ship, "captain"), crew.holder(ship, "helm"))))
    return (order.officer,)


def helping_aspect(ship: Ship, officer: str, kind: str) -> int | None:
    """Return the index of the officer's first unused Aspect that helps this roll, or None."""
    for index, aspect in enumerate(ship.crew.sheets[officer].aspects):
        if kind in aspect.helps and index not in ship.officers[officer].aspects_used:
            return index
    return None


def why_not(battle: Battle, ship: Ship, order: RollOrder, kind: str) -> str | None:
    """Return why an order's Speech dice, Courage or Aspects cannot join its roll, or None."""
    boost = order.boost
    officer = boost.officer or order.officer
    if officer not in contributors(ship, order):
        return "that officer has no part in this roll"
    if kind == "speech" and (boost.speech or boost.costs_courage):
        return "Speech dice and Courage cannot join a Speech"
    if not 0 <= boost.speech <= len(ship.speech_dice):
        return f"the ship has {len(ship.speech_dice)} Speech dice"
    if boost.insight and boost.aspect is not None:
        return "a roll takes at most 1 Courage"
    if boost.costs_courage and (reason := courage.why_no_courage(ship, officer)):
        return reason
    if boost.any_roll and not battle.desk:
        return "only a GM may allow an Aspect on any roll"
    aspects = ship.crew.sheets[officer].aspects
    state = ship.officers[officer]
    if not {boost.aspect, boost.hindrance} <= {None, *range(len(aspects))}:
        return "the officer has no such Aspect"
    if boost.aspect is not None:
        if boost.aspect in state.aspects_used:
            return "that Aspect has been used in this battle"
        if kind not in aspects[boost.aspect].helps and not boost.any_roll:
            return "that Aspect does not help this roll"
    if boost.hindrance is not None:
        if boost.hindrance in state.aspects_turned:
            return "that Aspect has already hindered a roll in this battle"
        if kind not in aspects[boost.hindrance].hinders:
            return "that Aspect does not hinder this roll"
        if state.courage - boost.costs_courage >= courage.most(battle, ship):
            return "Courage is full"
    return None


def parts(ship: Ship, order: RollOrder) -> tuple[Part, ...]:
    """Return the dice that an order's boost and the GM's modifier add to its pool."""
    boost = order.boost
    return () if boost is NO_BOOST and not ship.modifier else dice_of(boost, ship.modifier)


def dice_of(boost: Boost, modifier: int = 0) -> tuple[Part, ...]:
    """Return a boost's dice, and any modifier of the GM's, as named parts of a pool."""
    return _parts(boost.speech, boost.insight, boost.aspect, boost.hindrance, modifier)


@lru_cache(maxsize=256)
def _parts(
    speech: int, insight: bool, aspect: int | None, hindrance: int | None, modifier: int
) -> tuple[Part, ...]:
    """Return `dice_of` a boost with these figures."""
    offered = (
        ("Speech", speech),
        ("Insight", INSIGHT_DICE if insight else 0),
        ("Aspect", 0 if aspect is None else ASPECT_DICE),
        ("hindered", 0 if hindrance is None else HINDRANCE_DICE),
        ("GM", modifier),
    )
    return tuple([part for part in offered if part[1]])


def take_speech_dice(ship: Ship, count: int) -> Counter[str]:
    """Remove the oldest Speech dice. Returns how many were each speaker's."""
    taken = Counter(ship.speech_dice[:count])
    ship.speech_dice = ship.speech_dice[count:]
    return taken


def use_aspect(battle: Battle, officer: Officer, aspect: int) -> None:
    """Mark an Aspect as used for this battle, unless a house rule lets it repeat."""
    if not battle.rules.aspects_repeat:
        officer.aspects_used += (aspect,)


def spend(battle: Battle, ship: Ship, order: RollOrder, log: list[Event]) -> None:
    """Pay for an order's boost, and regain Courage for an Aspect that hinders it."""
    boost, ship.modifier = order.boost, 0
    if boost is NO_BOOST:
        return
    officer = boost.officer or order.officer
    state = ship.officers[officer]
    aspects = ship.crew.sheets[officer].aspects
    if boost.speech:
        for speaker, dice in take_speech_dice(ship, boost.speech).items():
            log.append(SpeechDiceUsed(ship.id, speaker, order.officer, dice))
    if boost.insight:
        courage.spend(ship, officer, "insight", log)
    if boost.aspect is not None:
        use_aspect(battle, state, boost.aspect)
        courage.spend(ship, officer, "aspect", log, aspects[boost.aspect].text)
    if boost.hindrance is not None:
        state.aspects_turned += (boost.hindrance,)
        courage.regain(battle, ship, officer, "aspect", aspects[boost.hindrance].text, log)
