"""The words for a game of quoits."""

from bridge.scenes.quoits import rules as quoits

from .line import Line, Span, line
from .telling import Cast, Narration, add_sentence, narrates

add_sentence(quoits.CoinFell, "The coin shows heads [{face}]: {starter} starts.", face=1)
add_sentence(quoits.CoinFell, "The coin shows tails [{face}]: {starter} starts.")
add_sentence(quoits.QuoitsRoundBegan, "Round {number}", "title", "phase")


@narrates(quoits.Tossed)
def _tossed(n: Cast, event: quoits.Tossed) -> Narration:
    result = Span("a ringer.", "good") if event.rung else Span("a miss.", "dim")
    if event.denied:
        result = Span(f"a ringer, and {event.denied} is DENIED.", "again")
    return Line(
        (
            Span(f"{event.officer} for {event.peg}: "),
            Span(f"[{event.face}]", "strong"),
            Span(f"{event.bonus:+} = {event.face + event.bonus}, "),
            result,
        )
    )


@narrates(quoits.QuoitsTallied)
def _tallied(n: Cast, event: quoits.QuoitsTallied) -> Narration:
    scores = (f"{name} {score}" for name, score in zip(event.names, event.scores, strict=True))
    return line(f"{', '.join(scores)}.", "strong")
