"""What a parley's board shows: the two parties with their traits and throws."""

from typing import NamedTuple

from attrs import frozen

from bridge.present.narration.line import Span, count
from bridge.present.narration.parley import face
from bridge.scenes.parley.pools import opening_dice, strongest
from bridge.scenes.parley.rules import Parley
from bridge.scenes.parley.voices import COVER, SETTINGS, SPECIALTY, Card, Voice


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


def _has_specialty(card: Card) -> bool:
    return card.group == "department" and bool(card.note)


def card_text(card: Card) -> str:
    text = f"{card.name} d{card.sides}"
    return f"{text} with {card.note} d{SPECIALTY}" if _has_specialty(card) else text


def _card(voice: Voice, card: Card) -> CardView:
    used = card.key in voice.used
    idle = bool(voice.throws) and card.group in ("value", "attribute") and not used
    dice = f"d{card.sides}+d{SPECIALTY}" if _has_specialty(card) else f"d{card.sides}"
    challenged = card.group == "value" and card.name in voice.challenged
    return CardView(card.name, card.group, dice, card.note, used, idle, challenged)


def _voice(stage: Parley, voice: Voice) -> VoiceView:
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


def _speaker(voice: Voice) -> SpeakerView:
    dice = tuple((die.name, die.sides) for die in opening_dice(voice, strongest(voice)))
    burdens = (f"{each.name} d{each.sides}" for each in voice.complications)
    return SpeakerView(
        voice.name, dice, ", ".join((count(voice.plot_points, "Plot Point"), *burdens))
    )


def parley_board(stage: Parley) -> ParleyBoard:
    speakers = tuple(map(_speaker, stage.speakers)) if stage.phase == "speaker" else ()
    crew, them = _voice(stage, stage.crew), _voice(stage, stage.them)
    return ParleyBoard(crew, them, speakers, stage.outcome == "won")
