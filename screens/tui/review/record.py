"""The service record, as a table."""

from collections import Counter

from bridge.host.puzzles import listing
from bridge.present.narration.line import Span
from bridge.storage import service

from ..kit.dialogs import Reader
from ..kit.rows import Row, fit, row


def _mark(tally: Counter[str]) -> str:
    return f"  *{tally['own_scores']}" if tally["own_scores"] else ""


def service_record() -> Reader:
    def line(scenario: str, level: str, results: list[str], tone: str = "") -> Row:
        figures = "".join(f"{figure:>7}" for figure in results)
        return row(
            fit(Span(scenario, tone), 32), " ", fit(Span(level, tone), 10), Span(figures, tone)
        )

    tallies = service.tallies()
    rows = [
        row(line(*key, [str(tally[result]) for result in service.RESULTS]), _mark(tally))
        for key, tally in tallies.items()
    ]
    if any(map(_mark, tallies.values())):
        rows += [row(""), row(Span("* How many had Speeches that the players scored.", "dim"))]
    heading = line("Scenario", "Against", list(service.RESULTS), "dim")
    nothing = row("Nothing yet. Battles that you finish against the AI are entered here.")
    puzzles = row(Span("Puzzles: ", "dim"), f"{listing.progress()}.")
    battles = [heading, *rows] if rows else [nothing]
    return Reader("Service record", [puzzles, "", *battles], cells=76)
