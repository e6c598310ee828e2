"""The words for episodes and their scenes without dice."""

from bridge.scenes import stage, story
from bridge.tour.state import TourNews

from .line import line
from .telling import Cast, Told, says, tells

_OUTCOMES = {
    "won": "The crew has its way",
    "lost": "It goes against the crew",
    "draw": "It is a draw",
}

says(stage.Adjusted, "GM: {label}: {new} (was {old}).", "accent")
says(story.Chose, "{text}", "strong")
says(TourNews, "{text}", "accent")
says(story.Docked, "{name}'s Structure and salvos are restored, and its wounded cared for.", "good")


def outcome_text(outcome: str) -> str:
    return _OUTCOMES.get(outcome, "")


@tells(stage.SceneBegan)
def _began(n: Cast, event: stage.SceneBegan) -> Told:
    # A GM's own scene has no id, and the battle's cast is wanted again after it.
    if event.scene:
        n.turn, n.cast, n.names, n.intruders = 0, {}, {}, {}
    told = (line(text, level="story") for text in event.text.expandtabs(4).splitlines() if text)
    return [line(event.title, "title", "turn"), *told]


@tells(stage.SceneEnded)
def _ended(n: Cast, event: stage.SceneEnded) -> Told:
    text = outcome_text(event.outcome)
    return line(f"{text}.", "title") if text else None


@tells(story.Reflected)
def _reflected(n: Cast, event: story.Reflected) -> Told:
    entry = [line(f'{event.officer}\'s log: "{event.entry}"', "speech")] if event.entry else []
    now = f': "{event.statement}"' if event.statement else "."
    return [*entry, line(f"{event.officer}'s {event.value} is restored{now}", "courage")]
