"""The service record, as a table."""

from bridge.present.narration.line import Span
from bridge.storage import service

from ..kit.dialogs import Reader
from ..kit.rows import Row, fit, row


def service_record() -> Reader:
    def line(scenario: str, level: str, results: list[str], tone: str = "") -> Row:
        figures = "".join(f"{figure:>7}" for figure in results)
        return row(
            fit(Span(scenario, tone), 32), " ", fit(Span(level, tone), 10), Span(figures, tone)
        )

    rows = [
        line(scenario, level, [str(tally[result]) for result in service.RESULTS])
        for (scenario, level), tally in service.tallies().items()
    ]
    heading = line("Scenario", "Against", list(service.RESULTS), "dim")
    nothing = row("Nothing yet. Battles that you finish against the AI are entered here.")
    return Reader("Service record", [heading, *rows] if rows else [nothing], cells=74)
