"""A parley's board, its questions, its offers with their odds, and how it stands in sentences."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve, frozen

from bridge.core import limits
from bridge.core.records import Answer
from bridge.present.narration import voices
from bridge.present.narration.line import Span, count, percent
from bridge.present.narration.parley import face, sentence
from bridge.present.offers import Group, Offer
from bridge.present.questions import Asking, words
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

_USES = {
    "department": "A Department.",
    "asset": "An Asset.",
    "complication": "A Complication of theirs.",
    "distinction": "Costs a Plot Point.",
}
_APPROACHES = {
    "bravado": "Boldly",
    "ingenuity": "Cleverly",
    "fellowship": "As a friend",
    "perception": "By reading them",
}
_HARM = {COVER: "It harms nobody.", STUN: "A win stuns them.", KILL: "A win can kill them."}
_AT_WORST = {STUN: "stunned", KILL: "shot to kill"}


class CardView(NamedTuple):
    name: str
    group: str
    dice: str
    # A Value's statement, or a Department's Specialty.
    note: str
    used: bool
    # It can no longer be thrown.
    idle: bool
    challenged: bool


class DieView(NamedTuple):
    label: str
    face: Span


class SpeakerView(NamedTuple):
    """An officer who could speak: their best two dice, and what else they bring."""

    name: str
    dice: tuple[tuple[str, int], ...]
    facts: str


@frozen(kw_only=True)
class VoiceView:
    """One of the two parties, with its traits and throws."""

    name: str
    intent: str
    officer: bool
    up: bool
    role: str
    cards: tuple[CardView, ...]
    throws: tuple[tuple[DieView, ...], ...]
    total: int
    plot_points: str
    weapon: str


@frozen
class ParleyBoard:
    crew: VoiceView
    them: VoiceView
    # Until one of them has stepped forward.
    speakers: tuple[SpeakerView, ...]
    # Whether the crew has won, once it is over.
    won: bool
    # The opponent's last words, unless they are past speaking.
    words: str


def _has_specialty(card: HeldTrait) -> bool:
    return card.group == "department" and bool(card.note)


def _card_text(card: HeldTrait) -> str:
    if card.group == "talent":
        return f"{card.name} (a Talent: a reroll{card.note and f' of {card.note.title()}'})"
    text = f"{card.name} d{card.sides}"
    return f"{text} with {card.note} d{SPECIALTY}" if _has_specialty(card) else text


def _card(voice: Contestant, card: HeldTrait) -> CardView:
    used = card.key in voice.used
    idle = bool(voice.throws) and card.group in OPENERS and not used
    dice = f"d{card.sides}+d{SPECIALTY}" if _has_specialty(card) else f"d{card.sides}"
    dice = "reroll" if card.group == "talent" else dice
    challenged = card.group == "value" and card.name in voice.challenged
    return CardView(card.name, card.group, dice, card.note, used, idle, challenged)


def _voice(stage: Parley, voice: Contestant) -> VoiceView:
    weapon = SETTINGS.get(voice.setting, "")
    return VoiceView(
        name=voice.name,
        intent=voice.intent,
        officer=bool(voice.station),
        up=voice is stage.up and not stage.outcome,
        role="dead" if voice.dead else "attacks" if stage.attacks(voice) else "defends",
        cards=tuple(_card(voice, card) for card in voice.cards.values()),
        throws=tuple(
            tuple(DieView(f"{die.label} d{die.sides}", face(die)) for die in throw)
            for throw in voice.throws
        ),
        total=voice.total,
        plot_points=count(voice.plot_points, "Plot Point") if voice.person else "",
        weapon=f"weapon: {weapon}" if voice.setting > COVER else weapon,
    )


def _burdens(voice: Contestant) -> list[str]:
    return [f"{each.name} d{each.sides}" for each in voice.complications]


def _speaker_view(voice: Contestant) -> SpeakerView:
    best = pools.opening_dice(voice, pools.strongest_opening(voice))
    facts = count(voice.plot_points, "Plot Point"), *_burdens(voice)
    return SpeakerView(voice.name, tuple((die.name, die.sides) for die in best), ", ".join(facts))


def _dice(dice: list[Trait]) -> str:
    return " + ".join(f"{die.name} d{die.sides}" for die in dice)


def _sizes(dice: list[Trait]) -> str:
    return "+".join(f"d{die.sides}" for die in dice)


def _words() -> Asking[Answer]:
    return Declare((yield words("What do you say or do?", limit=limits.SPEECH)))


def _with_words(order: Escalate) -> Asking[Answer]:
    said = yield any_words("What do you say or do? An empty line takes the game's words")
    return evolve(order, words=said)


def _speaker(stage: Parley, voice: Contestant) -> Offer:
    own, theirs = (pools.opening_dice(v, pools.strongest_opening(v)) for v in (voice, stage.them))
    ours, other = pools.sizes(own), pools.sizes(theirs)
    leads = (
        1 - odds.chance_to_hold(other, ours)
        if stage.crew_attacks
        else odds.chance_to_hold(ours, other)
    )
    best = max(
        voice.held("department"), key=lambda card: card.sides + (SPECIALTY if card.note else 0)
    )
    facts = _dice(own), _card_text(best), *_burdens(voice), count(voice.plot_points, "Plot Point")
    label, order = f"{voice.name}, {voice.post or voice.station}", StepForward(voice.station or "")
    note = f"Leads after the first rolls {percent(leads)} of the time. {'; '.join(facts)}."
    return Offer(label, order, f"wins about {percent(ai.speaker_win_chance(stage, voice))}", note)


def _openings(stage: Parley) -> Iterator[Offer]:
    """A person picks a Value, and then an approach."""
    voice, aim = stage.up, "to take the lead" if stage.other.throws else "to stay ahead"
    basis = "" if stage.other.throws else "The odds are against their best two dice."

    def strength(order: Open) -> tuple[int, str, int]:
        return -voice.cards[order.first].sides, order.first, -voice.cards[order.second].sides

    for first, run in groupby(sorted(pools.openings(voice), key=strength), attrgetter("first")):
        value, chances = voice.cards[first], {order: stage.chance(order) for order in run}
        best, said = f"up to {percent(max(chances.values()))}", f'"{value.note or value.name}"'
        named = f"{value.name} d{value.sides}"
        group = Group(
            f"{named} {said}" if value.note else named, best, f"{said} How do you put it?"
        )
        for order, chance in chances.items():
            dice = pools.opening_dice(voice, order)
            label = f"{_dice(dice[:2])} + d4" if dice[2:] else _dice(dice)
            if voice.person:
                label = f"{_APPROACHES[order.second]} ({_dice(dice[1:2])})"
            odds = f"{percent(chance)} {aim}"
            note = f"Rolls {_dice(dice)}. {basis}".strip()
            yield Offer(label, order, odds, note, group=group if voice.person else None)
    for hindrance in stage.orders():
        if isinstance(hindrance, Hinder):
            card = voice.cards[hindrance.trait]
            chance = stage.chance(pools.strongest_opening(voice), card)
            note = "Adds a d4 to the pool that you pick next, and earns a Plot Point. Uses it up."
            yield Offer(f"Hinder: {card.name}", hindrance, f"up to {percent(chance)}", note)


def _last_words(stage: Parley) -> str:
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
    return voices.said(
        stage.lines, "person" if them.person else "threat", occasion, max(0, turn - 1)
    )


def _naming(card: HeldTrait | None, setting: int) -> tuple[str, str]:
    """An escalation's label, and its note."""
    if card is None:
        return f"Weapon, now on {SETTINGS[setting]}", _HARM[setting]
    if setting:
        return f"{card.name}, weapon: {SETTINGS[setting]}", _HARM[setting]
    if card.group == "value":
        smaller = f"d{stepped(card.sides, -1)} for the episode."
        return f"Challenge {card.name}", f'Act against "{card.note}" Then {smaller}'
    if card.note:
        return f"{card.name}, {card.note}", "A Department and its Specialty."
    return card.name, _USES[card.group]


def _fate(stage: Parley) -> str:
    return _AT_WORST.get(stage.other.setting, "taken out") if stage.up.person else "taken out"


def _rerolls(stage: Parley) -> list[Offer]:
    dice = "+".join(f"d{die.sides}" for die in stage.up.throws[-1])
    label, odds = stage.up.cards[stage.talent].name, percent(stage.reroll_chance)
    note = "Once a parley. The new throw takes the place of the old, with its ones."
    return [
        Offer(f"Reroll: {label}", Reroll(taken=True), f"{dice} · {odds} to lead", note),
        Offer("Let it stand", Reroll(taken=False), note=f"Be {_fate(stage)}."),
    ]


def _escalations(stage: Parley) -> Iterator[Offer]:
    voice = stage.up

    def rank(order: Escalate) -> tuple[bool, int, float]:
        useless = bool(stage.why_not(order)) or not stage.chance(order)
        return useless, order.setting, -stage.chance_with_reroll(order)

    cost = "a d6 Complication" if stage.crew_is_up else ""
    note = "Lose, but safely and on your own terms."
    yield Offer("Give in", GiveIn(), note=f"{note} Costs {cost}." if cost else note, cost=cost)
    for order in sorted(pools.escalations(voice, stage.weapons), key=rank):
        label, note = _naming(voice.cards.get(order.trait), order.setting)
        dice = _sizes(pools.escalation_dice(voice, order))
        chance = f"{dice} · {percent(stage.chance_with_reroll(order))} to lead"
        if stage.chance(order) and (talent := pools.talent_for(voice, order)):
            note += f" {percent(stage.chance(order))} before the reroll for {talent.name}."
        note += f" Fall short and be {_fate(stage)}."
        yield Offer(label, order, chance, note, stage.why_not(order))


def _standing(stage: Parley, voice: Contestant) -> Iterator[str]:
    role = "the attacker" if stage.attacks(voice) else "the defender"
    yield sentence(f"{voice.name} is {role}. Intent: {voice.intent}")
    spent = (*OPENERS, "threat") if voice.throws else ()
    left = [c for c in voice.cards.values() if c.key not in voice.used and c.group not in spent]
    yield f"{voice.name} has {', '.join(map(_card_text, left)) or 'no trait left'}."
    facts = [f"a total of {voice.total}"] if voice.throws else []
    facts += [count(voice.plot_points, "Plot Point")] if voice.person else []
    facts += [f"a weapon on {SETTINGS[voice.setting]}"] if voice.setting else []
    if facts:
        yield f"{voice.name} has {', '.join(facts)}."


class ParleyPresenter(StagePresenter):
    name = topic = "Parley"
    picture = "table"

    def question(self, stage: Parley) -> str:
        if stage.phase == "speaker":
            return "Who speaks for the crew?" if stage.speakers[1:] else "It falls to one officer."
        if stage.phase == "fate":
            return "Beaten by a weapon set to kill. Is this the end?"
        if stage.phase == "talent":
            return "That falls short. Use a Talent?"
        if stage.phase == "raise":
            behind = f"Behind by {stage.gap}" if stage.gap else "Tied"
            return f"{behind}. Roll {max(2, stage.gap + 1)} or more, or give in."
        aim = f"Beat {stage.other.total}" if stage.other.throws else "Set the stakes"
        return f"{aim}. What do you stand on?" if stage.up.person else f"{aim}."

    def offers(self, stage: Parley) -> list[Offer]:
        if stage.phase == "speaker":
            return [_speaker(stage, voice) for voice in stage.speakers]
        if stage.phase == "fate":
            offers = [
                Offer("Live, Wounded d8", MeetFate(dies=False), note="Until proper medical care."),
                Offer("Die", MeetFate(dies=True), note="The station stays empty from now on."),
            ]
        elif stage.phase == "talent":
            offers = _rerolls(stage)
        else:
            offers = list(_openings(stage) if stage.phase == "opening" else _escalations(stage))
        note = "Optional. The words go in the log, and the choice is still yours."
        return [*offers, Offer("Say what you do", Declare("…"), note=note)]

    def ask(self, order: Answer) -> Asking[Answer] | None:
        if isinstance(order, Escalate) and not order.words:
            return _with_words(order)
        return _words() if isinstance(order, Declare) else None

    def situation(self, stage: Parley) -> list[str]:
        crew = list(_standing(stage, stage.crew))
        if stage.phase == "speaker":
            crew = [sentence(f"The crew's intent: {stage.crew.intent}")]
        return [*crew, *_standing(stage, stage.them), *filter(None, [self.words(stage)])]

    def words(self, stage: Parley) -> str:
        return f"{stage.them.name}: {words}" if (words := _last_words(stage)) else ""

    def board(self, stage: Parley) -> ParleyBoard:
        speakers = tuple(map(_speaker_view, stage.speakers)) if stage.phase == "speaker" else ()
        crew, them = _voice(stage, stage.crew), _voice(stage, stage.them)
        return ParleyBoard(crew, them, speakers, stage.outcome == "won", _last_words(stage))

    def why(self, stage: Parley, order: Answer) -> str:
        if isinstance(order, Escalate):
            raises, wins = (
                percent(stage.chance_with_reroll(order)),
                percent(ai.win_chance_after(stage, order)),
            )
            return f"This takes the lead {raises} of the time, and wins the parley about {wins}."
        if isinstance(order, GiveIn):
            return "No raise is worth its price and the risk of being taken out."
        if isinstance(order, StepForward):
            return "This officer has the best chance over the whole parley."
        return super().why(stage, order)
