"""The words for episodes and their scenes without dice."""

from bridge.scenes import stage, story
from bridge.tour.state import TourNews

from .line import line
from .telling import Cast, Narration, add_sentence, narrates

_OUTCOMES = {
    "won": "The crew has its way",
    "lost": "It goes against the crew",
    "draw": "It is a draw",
}

add_sentence(stage.Adjusted, "GM: {label}: {new} (was {old}).", "accent")
add_sentence(story.Chose, "{text}", "strong")
add_sentence(TourNews, "{text}", "accent")
add_sentence(
    story.Docked, "{name}'s Structure and salvos are restored, and its wounded cared for.", "good"
)


def outcome_text(outcome: str) -> str:
    return _OUTCOMES.get(outcome, "")


@narrates(stage.SceneBegan)
def _began(n: Cast, event: stage.SceneBegan) -> Narration:
    # A GM's own scene has no id, and the battle's cast is wanted again after it.
    if event.scene:
        n.turn, n.cast, n.names, n.intruders = 0, {}, {}, {}
    told = (line(text, level="story") for text in event.text.expandtabs(4).splitlines() if text)
    return [line(event.title, "title", "turn"), *told]


@narrates(stage.SceneEnded)
def _ended(n: Cast, event: stage.SceneEnded) -> Narration:
    text = outcome_text(event.outcome)
    return line(f"{text}.", "title") if text else None


@narrates(story.Reflected)
def _reflected(n: Cast, event: story.Reflected) -> Narration:
    entry = [line(f'{event.officer}\'s log: "{event.entry}"', "speech")] if event.entry else []
    now = f': "{event.statement}"' if event.statement else "."
    return [*entry, line(f"{event.officer}'s {event.value} is restored{now}", "courage")]
