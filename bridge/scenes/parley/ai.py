"""The parley AI for either party. It weighs the chance of winning against the cost of losing."""

from functools import lru_cache

from attrs import evolve

from bridge.core.records import Answer
from bridge.core.seeded import Stream

from . import contestants, odds, pools
from .contestants import COVER, KILL, STUN, Contestant
from .odds import Sizes
from .orders import Escalate, GiveIn, Hinder, MeetFate, Reroll, StepForward
from .rules import Parley

# All on a scale where having one's way is worth 1.
_GIVING_IN = -0.1
_TAKEN_OUT = {0: -0.3, COVER: -0.3, STUN: -0.5, KILL: -1.5}
_WEAPON_COSTS = {0: 0.0, COVER: 0.1, STUN: 0.35, KILL: 1.2}
_PRICES = {"distinction": 0.04, "value": 0.1}
# Few parleys last longer than this many escalations a side.
_THROWS_AHEAD = 4

Hand = tuple[Sizes, ...]


def _throws_left(contestant: Contestant, without: str = "") -> Hand:
    """Return the dice of a contestant's best few escalations without a weapon, the best first."""
    orders = [order for order in pools.escalations(contestant, False) if order.trait != without]
    spent = without in (card.key for card in contestant.held("distinction"))
    costly = [order for order in orders if contestant.cards[order.trait].group == "distinction"]
    unpaid = costly[max(0, contestant.plot_points - spent) :]
    throws = (pools.sizes(pools.escalation_dice(contestant, o)) for o in orders if o not in unpaid)
    return tuple(sorted(throws, key=sum, reverse=True)[:_THROWS_AHEAD])


@lru_cache(maxsize=20_000)
def _comeback_chance(hand: Hand, other: Hand, gap: int) -> float:
    """Return the chance that whoever is behind by `gap` wins, if both throw all that they have."""
    if not hand:
        return 0.0
    return sum(
        chance * (1 - _comeback_chance(other, hand[1:], total - gap))
        for total, chance in odds.totals(hand[0], False).items()
        if total > gap
    )


def win_chance_after(stage: Parley, order: Escalate) -> float:
    """Estimate the chance to win the whole parley, starting with this escalation."""
    first = pools.sizes(pools.escalation_dice(stage.up, order))
    wins = _comeback_chance(
        (first, *_throws_left(stage.up, order.trait)), _throws_left(stage.other), stage.gap
    )
    return wins * (2 - stage.chance(order)) if pools.talent_for(stage.up, order) else wins


def _escalation_value(stage: Parley, order: Escalate) -> float:
    """Return an escalation's value: its win chance, less the risk of losing and what it costs."""
    contestant, raises, wins = (
        stage.up,
        stage.chance_with_reroll(order),
        win_chance_after(stage, order),
    )
    if not contestant.person:
        # A storm has nothing to lose.
        return wins
    card = contestant.cards.get(order.trait)
    price = _PRICES.get(card.group, 0.0) if card else 0.0
    price += _WEAPON_COSTS[order.setting] * (0.1 if contestant.ruthless else 1)
    return (
        wins + (raises - wins) * _GIVING_IN + (1 - raises) * _TAKEN_OUT[stage.other.setting] - price
    )


def speaker_win_chance(stage: Parley, speaker: Contestant) -> float:
    """Estimate the chance that this officer wins the whole parley."""
    them = evolve(
        stage.them, cards=stage.them.cards | contestants.complication_traits(speaker.complications)
    )
    ours, theirs = (
        odds.totals(pools.sizes(pools.opening_dice(v, pools.strongest_opening(v))), True).items()
        for v in (speaker, them)
    )
    hand, other = _throws_left(speaker), _throws_left(them)

    def wins(lead: int) -> float:
        ahead = lead > 0 or (lead == 0 and not stage.crew_attacks)
        return (
            1 - _comeback_chance(other, hand, lead)
            if ahead
            else _comeback_chance(hand, other, -lead)
        )

    return sum(p * q * wins(a - b) for a, p in ours for b, q in theirs)


def _choose_opening(stage: Parley, stream: Stream) -> Answer:
    """Return the AI's opening order: a hindering Distinction if it pays, or else its best pool."""
    contestant = stage.up
    distinctions = contestant.held("distinction")
    # One that could not be paid for as a d8 is better spent on earning a Plot Point.
    if contestant.hindrance is None and len(distinctions) > contestant.plot_points:
        return Hinder(stream.choice(distinctions).key)
    sizes = {
        o: sorted(pools.sizes(pools.opening_dice(contestant, o)))
        for o in pools.openings(contestant)
    }
    return stream.choice(
        [o for o in sizes if sizes[o] == sizes[pools.strongest_opening(contestant)]]
    )


def choose(stage: Parley, stream: Stream) -> Answer:
    """Return the AI's order for whichever contestant is to decide."""
    if stage.phase == "speaker":
        return StepForward(
            max(stage.speakers, key=lambda v: speaker_win_chance(stage, v)).station or ""
        )
    if stage.phase == "opening":
        return _choose_opening(stage, stream)
    if stage.phase == "talent":
        return Reroll(taken=True)
    if stage.phase == "fate":
        return MeetFate(dies=False)
    values: dict[Answer, float] = {GiveIn(): _GIVING_IN}
    for order in pools.escalations(stage.up, stage.weapons):
        if not stage.why_not(order) and stage.chance(order):
            values[order] = _escalation_value(stage, order)
    return max(values, key=values.__getitem__)
