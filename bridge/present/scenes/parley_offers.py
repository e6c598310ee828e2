"""A parley's offers, with their odds: who speaks, the opening roll, and ways to escalate."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from bridge.present.narration.line import count, listed, percent
from bridge.present.offers import Offer, OfferGroup
from bridge.scenes.parley import ai, odds, pools
from bridge.scenes.parley.contestants import (
    COVER,
    KILL,
    SETTINGS,
    SPECIALTY,
    STUN,
    Contestant,
    HeldTrait,
)
from bridge.scenes.parley.orders import (
    Declare,
    Escalate,
    GiveIn,
    Hinder,
    MeetFate,
    Open,
    Reroll,
    StepForward,
)
from bridge.scenes.parley.rules import Parley
from bridge.scenes.parley.traits import Trait, stepped

from .parley_words import complication_texts, trait_text

# What a trait is, by its group, for the note of an escalation.
_TRAIT_NOTES = {
    "department": "Roll its die, and add it to your total.",
    "asset": "Roll this Asset.",
    "complication": "Use their Complication against them.",
    "distinction": "Spend a Plot Point to roll this Distinction.",
}
_APPROACHES = {
    "bravado": "Boldly",
    "ingenuity": "Cleverly",
    "fellowship": "As a friend",
    "perception": "By reading them",
}
_WEAPON_NOTES = {
    COVER: "Covering fire harms nobody.",
    STUN: "If you win, they are stunned.",
    KILL: "If you win, they may be killed.",
}
_FATES = {STUN: "stunned", KILL: "shot to kill"}


def _named_dice(dice: list[Trait]) -> str:
    """Return some dice with their traits' names, such as "Duty d10 + Bravado d8"."""
    return " + ".join(f"{die.name} d{die.sides}" for die in dice)


def _die_sizes(dice: list[Trait]) -> str:
    """Return some dice by their sizes alone, such as "d4+d6"."""
    return "+".join(f"d{die.sides}" for die in dice)


def _speaker_offer(stage: Parley, who: Contestant) -> Offer:
    """Return the offer of one officer as the crew's speaker."""
    own, theirs = (pools.opening_dice(v, pools.strongest_opening(v)) for v in (who, stage.them))
    ours, other = pools.sizes(own), pools.sizes(theirs)
    leads = (
        1 - odds.chance_to_hold(other, ours)
        if stage.crew_attacks
        else odds.chance_to_hold(ours, other)
    )
    best = max(
        who.held("department"), key=lambda card: card.sides + (SPECIALTY if card.note else 0)
    )
    has = listed([trait_text(best), *complication_texts(who), count(who.plot_points, "Plot Point")])
    note = f"Opens with {_named_dice(own)}, and leads {percent(leads)} of the time. Has {has}."
    label, order = f"{who.name}, {who.post or who.station}", StepForward(who.station or "")
    return Offer(label, order, f"about {percent(ai.speaker_win_chance(stage, who))} to win", note)


def _opening_offers(stage: Parley) -> Iterator[Offer]:
    """Yield the offers for an opening roll, grouped by Value, and those to be hindered."""
    who, aim = stage.up, "to take the lead" if stage.other.throws else "to stay ahead"
    basis = "" if stage.other.throws else "The chance assumes that they roll their best two dice."

    def strength(order: Open) -> tuple[int, str, int]:
        return -who.cards[order.first].sides, order.first, -who.cards[order.second].sides

    for first, run in groupby(sorted(pools.openings(who), key=strength), attrgetter("first")):
        value, chances = who.cards[first], {order: stage.chance(order) for order in run}
        best, said = (
            f"up to {percent(max(chances.values()))} to lead",
            f'"{value.note or value.name}"',
        )
        named = f"{value.name} d{value.sides}"
        group = OfferGroup(
            f"{named} {said}" if value.note else named, best, f"{said} How do you put it?"
        )
        for order, chance in chances.items():
            dice = pools.opening_dice(who, order)
            label = f"{_named_dice(dice[:2])} + d4" if dice[2:] else _named_dice(dice)
            if who.person:
                label = f"{_APPROACHES[order.second]} ({_named_dice(dice[1:2])})"
            odds = f"{percent(chance)} {aim}"
            note = f"Rolls {_named_dice(dice)}. {basis}".strip()
            yield Offer(label, order, odds, note, group=group if who.person else None)
    for hindrance in stage.orders():
        if isinstance(hindrance, Hinder):
            card = who.cards[hindrance.trait]
            chance = stage.chance(pools.strongest_opening(who), card)
            note = (
                "Earn a Plot Point by adding this Distinction to your opening roll as a d4."
                " You cannot use it again in this parley."
            )
            yield Offer(
                f"Be hindered: {card.name}", hindrance, f"up to {percent(chance)} to lead", note
            )


def _escalation_words(trait: HeldTrait | None, setting: int) -> tuple[str, str]:
    """Return the label and the note for escalating with a trait, a weapon's setting, or both."""
    if trait is None:
        return f"Set the weapon to {SETTINGS[setting]}", _WEAPON_NOTES[setting]
    if setting:
        weapon = "covering fire" if setting == COVER else f"a weapon set to {SETTINGS[setting]}"
        return f"{trait.name}, with {weapon}", _WEAPON_NOTES[setting]
    if trait.group == "value":
        shrinks = f"It becomes a d{stepped(trait.sides, -1)} for the episode."
        return f"Challenge {trait.name}", f'Act against "{trait.note}" {shrinks}'
    if trait.note:
        return f"{trait.name}, with {trait.note}", "Roll this Department and its Specialty."
    return trait.name, _TRAIT_NOTES[trait.group]


def _fate(stage: Parley) -> str:
    """Return what happens to the contestant who is to decide if they fall short."""
    return _FATES.get(stage.other.setting, "taken out") if stage.up.person else "taken out"


def _reroll_offers(stage: Parley) -> list[Offer]:
    """Return the offers to use a Talent on a throw that has fallen short, and not to."""
    dice = "+".join(f"d{die.sides}" for die in stage.up.throws[-1])
    label, odds = stage.up.cards[stage.talent].name, percent(stage.reroll_chance)
    note = "A Talent works once a parley. The old dice no longer count, not even their ones."
    return [
        Offer(f"Reroll with {label}", Reroll(taken=True), f"{dice} · {odds} to lead", note),
        Offer("Keep the roll", Reroll(taken=False), note=f"You are {_fate(stage)}."),
    ]


def _escalation_offers(stage: Parley) -> Iterator[Offer]:
    """Yield the offer to give in, and then each way to escalate, the mildest and surest first."""
    who = stage.up

    def rank(order: Escalate) -> tuple[bool, int, float]:
        useless = bool(stage.why_not(order)) or not stage.chance(order)
        return useless, order.setting, -stage.chance_with_reroll(order)

    cost = "a d6 Complication" if stage.crew_is_up else ""
    note = "You lose the parley, but leave safely and on your own terms."
    yield Offer("Give in", GiveIn(), note=f"{note} You take {cost}." if cost else note, cost=cost)
    for order in sorted(pools.escalations(who, stage.weapons), key=rank):
        label, note = _escalation_words(who.cards.get(order.trait), order.setting)
        dice = _die_sizes(pools.escalation_dice(who, order))
        chance = f"{dice} · {percent(stage.chance_with_reroll(order))} to lead"
        note += f" If you do not take the lead, you are {_fate(stage)}."
        if stage.chance(order) and (talent := pools.talent_for(who, order)):
            note += f" Without a reroll for {talent.name}, it is {percent(stage.chance(order))}."
        trait = who.cards.get(order.trait)
        is_bought = who.person and trait is not None and trait.group == "distinction"
        cost = "1 Plot Point" if is_bought else ""
        yield Offer(label, order, chance, note, stage.why_not(order), cost=cost)


def parley_offers(stage: Parley) -> list[Offer]:
    """Return the offers for whatever a parley is waiting for."""
    if stage.phase == "speaker":
        return [_speaker_offer(stage, who) for who in stage.speakers]
    if stage.phase == "fate":
        wounded = "You have the Complication Wounded d8 until you get proper medical care."
        offers = [
            Offer("Live, but be wounded", MeetFate(dies=False), note=wounded),
            Offer("Die", MeetFate(dies=True), note="Your station stays empty from now on."),
        ]
    elif stage.phase == "talent":
        offers = _reroll_offers(stage)
    elif stage.phase == "opening":
        offers = list(_opening_offers(stage))
    else:
        offers = list(_escalation_offers(stage))
    note = "Your words go in the log and change nothing. Then you choose as before."
    return [*offers, Offer("Say what you do", Declare("…"), note=note)]
