"""The presenter of a parley: its board, its questions, and its offers with their odds."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from attrs import evolve

from bridge.core import limits
from bridge.core.records import Answer
from bridge.present.board import (
    Board,
    Checklist,
    ChecklistItem,
    Fact,
    Gauge,
    ItemState,
    Panel,
    Paragraph,
    Roster,
    RosterRow,
    SceneText,
    Section,
    Throws,
    TugOfWar,
)
from bridge.present.narration import story_lines
from bridge.present.narration.line import Span, count, listed, percent
from bridge.present.narration.parley import face_span
from bridge.present.offers import Offer, OfferGroup
from bridge.present.questions import QuestionSequence, ask_text
from bridge.scenes.parley import ai, odds, pools
from bridge.scenes.parley.contestants import (
    COVER,
    KILL,
    OPENERS,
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
from bridge.scenes.parley.scene import FORCE
from bridge.scenes.parley.traits import Trait, stepped

from .asking import any_words
from .stage import StagePresenter

# What a trait is, by its group, for the note of an escalation.
_TRAIT_NOTES = {
    "department": "Roll this Department.",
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
# Every person has four traits of each of these groups.
_CORE_GROUPS = ("value", "attribute", "department")
# The bars of the stakes are full at this total, unless one is higher.
_HIGH_TOTAL = 30


def _has_specialty(card: HeldTrait) -> bool:
    """Whether a trait is a Department that brings a Specialty's die with it."""
    return card.group == "department" and bool(card.note)


def _trait_text(trait: HeldTrait) -> str:
    """Return a trait's name and its die, with any Specialty's."""
    text = f"{trait.name} d{trait.sides}"
    return f"{text} with {trait.note} d{SPECIALTY}" if _has_specialty(trait) else text


def _trait_item(who: Contestant, trait: HeldTrait) -> ChecklistItem:
    """Return a trait as the board lists it. Once the opening is rolled, its like are of no use."""
    name = f"Exploit: {trait.name}" if trait.group == "complication" else trait.name
    dice = f"d{trait.sides}+d{SPECIALTY}" if _has_specialty(trait) else f"d{trait.sides}"
    dice = "reroll" if trait.group == "talent" else dice
    is_used = trait.key in who.used
    is_idle = bool(who.throws) and trait.group in (*OPENERS, "threat") and not is_used
    if trait.group == "value" and trait.name in who.challenged:
        return ChecklistItem(name, dice, "challenged", minor=is_idle)
    state: ItemState = "used" if is_used else "unavailable" if is_idle else "ready"
    return ChecklistItem(name, dice, state, minor=is_idle)


def _tone(who: Contestant) -> str:
    """Return the colour of the crew's side, or of the opposition."""
    return "side0" if who.station else "side1"


def _intent(who: Contestant) -> Paragraph:
    """Return what a contestant wants, as a paragraph of their panel."""
    return Paragraph((Span(who.intent, "accent"),), label="intent")


def _contestant_panel(stage: Parley, who: Contestant, *, with_intent: bool = True) -> Panel:
    """Return the panel of one party to the parley: their intent, their traits and their dice."""
    tone, traits = _tone(who), who.cards.values()
    core = tuple(_trait_item(who, each) for each in traits if each.group in _CORE_GROUPS)
    rest = tuple(_trait_item(who, each) for each in traits if each.group not in _CORE_GROUPS)
    statements = (each.note for each in who.held("value") if each.key in who.used and each.note)
    throws = tuple(
        tuple(Fact(f"{die.label} d{die.sides}", face_span(die)) for die in throw)
        for throw in who.throws
    )
    weapon = SETTINGS.get(who.setting, "")
    foot = (
        Span(count(who.plot_points, "Plot Point") if who.person else "", "courage"),
        Span(f"weapon set to {weapon}" if who.setting > COVER else weapon, "alarm"),
    )
    return Panel(
        (
            *([_intent(who)] if with_intent else []),
            Checklist("traits", core, tone),
            *(
                Paragraph((Span(f'"{text}"', "speech"),), label="statement", minor=True)
                for text in statements
            ),
            Checklist("special traits" if core else "traits", rest, tone),
            Throws(throws, who.total, tone),
        ),
        Span(who.name, f"{tone} strong"),
        corner="dead" if who.dead else "attacker" if stage.attacks(who) else "defender",
        foot=tuple(Fact("", each) for each in foot if each.text),
        tone=tone,
        active=who is stage.up and not stage.outcome,
    )


def _complications(who: Contestant) -> list[str]:
    """Return each of a contestant's Complications, with its die."""
    return [f"{each.name} d{each.sides}" for each in who.complications]


def _speakers_panel(stage: Parley, *, with_intent: bool) -> Panel:
    """Return the panel of the officers who could speak, each with their best opening dice."""
    rows = []
    for who in stage.speakers:
        best = pools.opening_dice(who, pools.strongest_opening(who))
        dice = Fact("Best opening dice", Span(" + ".join(f"d{x.sides}" for x in best), "strong"))
        names = listed([each.name for each in best])
        notes = names, count(who.plot_points, "Plot Point"), *_complications(who)
        rows.append(RosterRow(Span(who.name), (dice,), notes))
    intent = [_intent(stage.crew)] if with_intent else []
    return Panel((*intent, Roster(tuple(rows))), Span("The crew", "side0 strong"), tone="side0")


def _stakes(stage: Parley) -> TugOfWar:
    """Return the two parties' totals, on either side of the stakes or of who has won."""
    crew, them = stage.crew, stage.them
    high = max(crew.total, them.total)
    caption = f"Stakes {high}" if crew.throws or them.throws else "No stakes yet"
    if stage.outcome:
        caption = f"{(crew if stage.outcome == 'won' else them).name} wins"
    left, right = (
        Gauge(x.name, x.total, max(high, _HIGH_TOTAL), tone)
        for x, tone in ((crew, "side0"), (them, "side1"))
    )
    return TugOfWar(left, caption, right)


def _opening_sections(stage: Parley) -> tuple[Section, ...]:
    """Return the top of the board while a speaker is chosen, when the scene's text comes first."""
    intents = (
        (Span("Your intent: ", "side0 strong"), Span(stage.crew.intent, "accent")),
        (Span("Their intent: ", "side1 strong"), Span(stage.them.intent, "accent")),
    )
    text = Panel((SceneText(following=intents),), Span(stage.title, "title"))
    parties = (
        _speakers_panel(stage, with_intent=False),
        _contestant_panel(stage, stage.them, with_intent=False),
    )
    return (
        Section((text,), priority=1, stretches=True),
        Section(parties, priority=2, optional=True, stretches=True, for_reference=True),
    )


def _contest_sections(stage: Parley) -> tuple[Section, ...]:
    """Return the two parties face to face over the stakes, under the scene's text if it fits."""
    text = Panel((SceneText(),), Span(stage.title, "title"))
    is_choosing = stage.phase == "speaker"
    crew = (
        _speakers_panel(stage, with_intent=True)
        if is_choosing
        else _contestant_panel(stage, stage.crew)
    )
    return (
        *([Section((text,), priority=2, optional=True)] if stage.passages else []),
        Section((crew, _contestant_panel(stage, stage.them)), priority=1, stretches=True),
        *([] if is_choosing else [Section((Panel((_stakes(stage),), framed=False),))]),
    )


def _named_dice(dice: list[Trait]) -> str:
    """Return some dice with their traits' names, such as "Duty d10 + Bravado d8"."""
    return " + ".join(f"{die.name} d{die.sides}" for die in dice)


def _die_sizes(dice: list[Trait]) -> str:
    """Return some dice by their sizes alone, such as "d4+d6"."""
    return "+".join(f"d{die.sides}" for die in dice)


def _ask_declaration() -> QuestionSequence[Answer]:
    """Ask what a contestant says or does, for the log alone."""
    return Declare((yield ask_text("What do you say or do?", limit=limits.SPEECH)))


def _ask_escalations_words(order: Escalate) -> QuestionSequence[Answer]:
    """Ask what a contestant says or does as they escalate, which they may leave to the game."""
    said = yield any_words("What do you say or do? Leave it empty for the game to say")
    return evolve(order, words=said)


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
    has = listed([_trait_text(best), *_complications(who), count(who.plot_points, "Plot Point")])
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


def _opponents_words(stage: Parley) -> str:
    """Return what the opponent says as things stand, or "" if they cannot speak."""
    them, crew = stage.them, stage.crew
    if them.dead or stage.manner == FORCE:
        return ""
    if stage.outcome:
        occasion = "loses" if stage.outcome == "won" else "wins"
    elif them.throws and crew.throws:
        occasion = "wavers" if stage.gap >= 0 and not stage.crew_is_up else "presses"
    else:
        occasion = "greeting"
    turn = len(them.throws if occasion == "presses" else crew.throws)
    return story_lines.opponents_line(
        stage.lines, "person" if them.person else "threat", occasion, max(0, turn - 1)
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
        yield Offer(label, order, chance, note, stage.why_not(order))


class ParleyPresenter(StagePresenter):
    """Presents a parley."""

    name = topic = "Parley"
    picture = "table"

    def question(self, stage: Parley) -> str:
        if stage.phase == "speaker":
            if stage.speakers[1:]:
                return "Who speaks for the crew?"
            return "Only this officer can speak for the crew."
        if stage.phase == "fate":
            return "You are beaten by a weapon set to kill. Do you live or die?"
        if stage.phase == "talent":
            return "That roll does not take the lead. Do you use a Talent to reroll?"
        if stage.phase == "raise":
            behind = f"You are behind by {stage.gap}" if stage.gap else "You are tied"
            return f"{behind}. Roll {max(2, stage.gap + 1)} or more, or give in."
        aim = f"Roll more than {stage.other.total}" if stage.other.throws else "Set the stakes"
        return f"{aim}. Which Value do you argue from?" if stage.up.person else f"{aim}."

    def offers(self, stage: Parley) -> list[Offer]:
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

    def questions_for(self, order: Answer) -> QuestionSequence[Answer] | None:
        if isinstance(order, Escalate) and not order.words:
            return _ask_escalations_words(order)
        return _ask_declaration() if isinstance(order, Declare) else None

    def closing_lines(self, stage: Parley) -> list[str]:
        return [f"{stage.them.name}: {said}"] if (said := _opponents_words(stage)) else []

    def footnotes(self, stage: Parley) -> list[str]:
        traits = ((who, each) for who in (stage.crew, stage.them) for each in who.cards.values())
        return [
            f"{who.name}'s Talent {trait.name} rerolls {trait.note.title() or 'any escalation'}."
            if trait.group == "talent"
            else f"{who.name} has {_trait_text(trait)}."
            for who, trait in traits
            if trait.group == "talent" or _has_specialty(trait)
        ]

    def board(self, stage: Parley) -> Board:
        is_opening = stage.phase == "speaker" and stage.passages
        sections = _opening_sections(stage) if is_opening else _contest_sections(stage)
        if said := _opponents_words(stage):
            spans = Span(f"{stage.them.name}: ", "side1 strong"), Span(said, "speech")
            sections += (Section((Panel((Paragraph(spans, centred=True),), framed=False),)),)
        return Board(sections)

    def hint_text(self, stage: Parley, order: Answer) -> str:
        if isinstance(order, Escalate):
            leads = percent(stage.chance_with_reroll(order))
            wins = percent(ai.win_chance_after(stage, order))
            return f"This takes the lead {leads} of the time. Your chance to win is about {wins}."
        if isinstance(order, GiveIn):
            return "No escalation is worth its price and the risk of being taken out."
        if isinstance(order, StepForward):
            return "This officer has the best chance to win the parley."
        return super().hint_text(stage, order)
