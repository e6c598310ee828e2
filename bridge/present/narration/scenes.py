"""The words for episodes, their rounds of play and their scenes without dice."""

from bridge.scenes import stage, story
from bridge.scenes.away.records import AwayRoundBegan
from bridge.scenes.quoits.rules import QuoitsRoundBegan

from .line import line
from .telling import Cast, Told, tells

_OUTCOMES = {
    "won": "The crew has its way",
    "lost": "It goes against the crew",
    "draw": "It is a draw",
}


def outcome_text(outcome: str) -> str:
    return _OUTCOMES.get(outcome, "")


@tells(stage.SceneBegan)
def _began(n: Cast, event: stage.SceneBegan) -> Told:
    # A GM's own scene has no id, and the battle's cast is wanted again after it.
    if event.scene:
        n.turn, n.cast, n.names, n.intruders = 0, {}, {}, {}
    told = (line(text) for text in event.text.expandtabs(4).splitlines() if text)
    return [line(event.title, "title", "turn"), *told]


@tells(stage.SceneEnded)
def _ended(n: Cast, event: stage.SceneEnded) -> Told:
    text = outcome_text(event.outcome)
    return line(f"{text}.", "title") if text else None


@tells(AwayRoundBegan)
@tells(QuoitsRoundBegan)
def _round(n: Cast, event: AwayRoundBegan | QuoitsRoundBegan) -> Told:
    return line(f"Round {event.number}", "title", "phase")


@tells(stage.Adjusted)
def _adjusted(n: Cast, event: stage.Adjusted) -> Told:
    return line(f"GM: {event.label}: {event.new} (was {event.old}).", "accent")


@tells(story.Chose)
def _chose(n: Cast, event: story.Chose) -> Told:
    return line(event.text, "strong")


@tells(story.Docked)
def _docked(n: Cast, event: story.Docked) -> Told:
    return line(
        f"{event.name}'s Structure and salvos are restored, and its wounded cared for.", "good"
    )


@tells(story.Reflected)
def _reflected(n: Cast, event: story.Reflected) -> Told:
    entry = [line(f'{event.officer}\'s log: "{event.entry}"', "speech")] if event.entry else []
    now = f': "{event.statement}"' if event.statement else "."
    return [*entry, line(f"{event.officer}'s {event.value} is restored{now}", "courage")]
