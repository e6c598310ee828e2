"""The words that a parley's board, offers and notes share: traits, and what the opponent says."""

from bridge.present.narration import story_lines
from bridge.scenes.parley.contestants import (
    SPECIALTY,
    Contestant,
    HeldTrait,
)
from bridge.scenes.parley.rules import Parley
from bridge.scenes.parley.scene import FORCE


def has_specialty(card: HeldTrait) -> bool:
    """Whether a trait is a Department that brings a Specialty's die with it."""
    return card.group == "department" and bool(card.note)


def trait_text(trait: HeldTrait) -> str:
    """Return a trait's name and its die, with any Specialty's."""
    text = f"{trait.name} d{trait.sides}"
    return f"{text} with {trait.note} d{SPECIALTY}" if has_specialty(trait) else text


def complication_texts(who: Contestant) -> list[str]:
    """Return each of a contestant's Complications, with its die."""
    return [f"{each.name} d{each.sides}" for each in who.complications]


def opponents_words(stage: Parley) -> str:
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
