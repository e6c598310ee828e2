"""The log's words for the start and end of any scene, and for the scenes without dice."""

from bridge.game import party_edits
from bridge.scenes import stage, story
from bridge.tour.state import TourNews

from .battle import courage_regained
from .line import line, listed
from .registry import Narration, NarrationContext, add_sentence, narrates

_OUTCOMES = {
    "won": "The crew has won",
    "lost": "The crew has lost",
    "draw": "It is a draw",
}

add_sentence(stage.Adjusted, "GM: {label} set to {new} (was {old}).", "accent")
add_sentence(story.Chose, "{text}", "strong")
add_sentence(TourNews, "{text}", "accent")
add_sentence(
    story.Docked, "{name}'s Structure and salvos are restored, and its wounded cared for.", "good"
)


def outcome_text(outcome: str) -> str:
    """Return a scene's result in words, or "" for an outcome that is no win, loss or draw."""
    return _OUTCOMES.get(outcome, "")


@narrates(stage.SceneBegan)
def _narrate_scene_began(context: NarrationContext, event: stage.SceneBegan) -> Narration:
    # A GM's own scene has no id, and the battle's cast is wanted again after it.
    if event.scene:
        context.turn, context.ships, context.names, context.intruders = 0, {}, {}, {}
    text = (line(each, level="story") for each in event.text.expandtabs(4).splitlines() if each)
    return [line(event.title, "title", "turn"), *text]


@narrates(stage.SceneEnded)
def _narrate_scene_ended(context: NarrationContext, event: stage.SceneEnded) -> Narration:
    text = outcome_text(event.outcome)
    return line(f"{text}.", "title") if text else None


@narrates(story.Reflected)
def _narrate_reflected(context: NarrationContext, event: story.Reflected) -> Narration:
    entry = [line(f'{event.officer}\'s log: "{event.entry}"', "speech")] if event.entry else []
    now = f': "{event.statement}"' if event.statement else "."
    return [*entry, line(f"{event.officer}'s Value of {event.value} is restored{now}", "courage")]


@narrates(stage.CourageAwarded)
def _narrate_courage_awarded(context: NarrationContext, event: stage.CourageAwarded) -> Narration:
    return courage_regained(event.name, event.source, event.text, event.points)


@narrates(party_edits.LastingSet)
def _narrate_lasting_set(context: NarrationContext, event: party_edits.LastingSet) -> Narration:
    return line(f"GM: lasting on {event.name}: {listed([*event.lasting]) or 'nothing'}.", "accent")


@narrates(party_edits.PreviouslyShown)
def _narrate_previously(context: NarrationContext, event: party_edits.PreviouslyShown) -> Narration:
    told = [line(text) for text in event.lines]
    return [line("Previously", "title"), *told] if told else None
