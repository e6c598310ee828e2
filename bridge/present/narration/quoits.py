"""The log's words for the events of a game of quoits."""

from bridge.scenes.quoits import rules as quoits

from .line import Line, Span, line
from .registry import Narration, NarrationContext, add_sentence, narrates

add_sentence(quoits.CoinFell, "The coin shows heads, so {starter} starts.", face=1)
add_sentence(quoits.CoinFell, "The coin shows tails, so {starter} starts.")
add_sentence(quoits.QuoitsRoundBegan, "Round {number}", "title", "phase")


@narrates(quoits.Tossed)
def _narrate_tossed(context: NarrationContext, event: quoits.Tossed) -> Narration:
    result = Span("it rings the peg.", "good") if event.rung else Span("a miss.", "dim")
    if event.denied:
        result = Span(f"it rings the peg, and {event.denied} is DENIED.", "again")
    return Line(
        (
            Span(f"{event.officer} aims for {event.peg} points: "),
            Span(f"[{event.face}]", "strong"),
            Span(f"{event.bonus:+} = {event.face + event.bonus}, "),
            result,
        )
    )


@narrates(quoits.QuoitsTallied)
def _narrate_quoits_tallied(context: NarrationContext, event: quoits.QuoitsTallied) -> Narration:
    scores = (f"{name} {score}" for name, score in zip(event.names, event.scores, strict=True))
    return line(f"The score is {', '.join(scores)}.", "strong")
