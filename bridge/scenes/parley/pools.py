"""Which traits may be thrown, and the dice that they bring (rules 2, 4, 6, 7 and 10)."""

from collections.abc import Iterable, Iterator
from itertools import product

from .contestants import HINDERING, SETTINGS, SPECIALTY, WEAPON, Contestant, HeldTrait
from .odds import Sizes
from .orders import Escalate, Open
from .traits import Trait

_SECURITY = "security"


def sizes(dice: Iterable[Trait]) -> Sizes:
    """Return the number of sides of each trait's die."""
    return tuple(die.sides for die in dice)


def openings(contestant: Contestant) -> list[Open]:
    """List every opening pool: each Value with each Attribute, or a threat's two traits."""
    if not contestant.person:
        return [Open(*(card.key for card in contestant.held("threat")))]
    pairs = product(contestant.held("value", "personal"), contestant.held("attribute"))
    return [Open(value.key, attribute.key) for value, attribute in pairs]


def opening_dice(
    contestant: Contestant, order: Open, hindrance: HeldTrait | None = None
) -> list[Trait]:
    """Return the dice of an opening roll, with the d4 of any hindering Distinction."""
    cards = contestant.cards[order.first], contestant.cards[order.second]
    hindrance = hindrance or contestant.hindrance
    dice = [Trait(card.name, card.sides) for card in cards]
    return [*dice, Trait(hindrance.name, HINDERING)] if hindrance else dice


def strongest_opening(contestant: Contestant) -> Open:
    """Return the opening pool with the largest dice."""
    return max(openings(contestant), key=lambda order: sum(sizes(opening_dice(contestant, order))))


def escalations(contestant: Contestant, weapons: bool) -> Iterator[Escalate]:
    """Yield the escalations that a contestant has left, whether or not they can pay for them."""
    for card in contestant.held("department", "asset", "complication", "distinction"):
        if card.key not in contestant.used:
            yield Escalate(card.key)
            if card.key == _SECURITY and weapons:
                yield from (Escalate(card.key, setting) for setting in SETTINGS)
    if contestant.setting and weapons:
        yield from (
            Escalate(WEAPON, setting) for setting in SETTINGS if setting > contestant.setting
        )
    for card in contestant.held("value"):
        if card.key in contestant.used and card.name not in contestant.challenged:
            yield Escalate(card.key)


def why_not_escalate(contestant: Contestant, order: Escalate, weapons: bool) -> str | None:
    card = contestant.cards.get(order.trait)
    if order in escalations(contestant, weapons):
        unpaid = card and card.group == "distinction" and not contestant.plot_points
        return "needs a Plot Point" if unpaid else None
    if order.setting and not weapons:
        return "no weapon can reach them here"
    if order.trait == WEAPON:
        drawn = contestant.setting
        return (
            "a weapon can be used again only at a higher setting"
            if drawn
            else "a weapon can be drawn only with Security"
        )
    if card and card.group == "value" and card.name in contestant.challenged:
        return f"{card.name} is already challenged"
    return "that has been used" if order.trait in contestant.used else "that cannot be thrown now"


def talent_for(contestant: Contestant, order: Escalate) -> HeldTrait | None:
    """Return the unused Talent that could reroll this escalation, the narrowest first; or None."""
    fitting = (c for c in contestant.held("talent") if c.note in ("", order.trait))
    unused = (card for card in fitting if card.key not in contestant.used)
    return max(unused, key=lambda card: bool(card.note), default=None)


def escalation_dice(contestant: Contestant, order: Escalate) -> list[Trait]:
    """Return the dice of an escalation: its trait, with any Specialty and weapon."""
    dice = []
    if card := contestant.cards.get(order.trait):
        dice.append(Trait(card.name, card.sides))
        if card.group == "department" and card.note:
            dice.append(Trait(card.note, SPECIALTY))
    if order.setting:
        dice.append(Trait(f"Weapon ({SETTINGS[order.setting]})", order.setting))
    return dice
