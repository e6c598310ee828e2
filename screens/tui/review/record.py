"""The service record, as a table."""

from collections import Counter

from bridge.host.puzzles import listing
from bridge.present.narration.line import Span
from bridge.present.scenes.tour import medals
from bridge.storage import service_record

from ..kit.dialogs import Reader
from ..kit.rows import Row, Text, fit, row


def _mark(tally: Counter[str]) -> str:
    """The footnote for results in which the players scored their own Speeches, or ""."""
    return f"  *{tally['own_scores']}" if tally["own_scores"] else ""


def _tours() -> list[Text]:
    """The record's lines on tours of duty: the totals, the medals and each past tour."""
    past = list(service_record.past_tours().values())
    if not past:
        return [row(Span("Tours of duty: ", "dim"), "none finished yet.")]
    won = Counter(each.difficulty for each in past if each.result == "won")
    sailed = Counter(each.difficulty for each in past)
    tally = ", ".join(f"won {won[level]} of {tours} on {level}" for level, tours in sailed.items())
    earned = Counter(medal for each in past for medal in each.medals)
    rows: list[Text] = [row(Span("Tours of duty: ", "dim"), f"{tally}.")]
    for name, deed in medals().items():
        times = f" ×{earned[name]}" if earned[name] > 1 else ""
        title = Span(f"✦ {name}{times}", "title") if earned[name] else Span(f"· {name}", "dim")
        rows.append(row("  ", fit(title, 22), Span(f"for {deed}", "" if earned[name] else "dim")))
    for each in reversed(past):
        rows += ["", f"{each.date}  {each.ending}.", Span(each.share, "dim")]
    return rows


def service_record_page() -> Reader:
    """A window with the player's puzzles, battles, tours and medals."""

    def line(scenario: str, level: str, results: list[str], tone: str = "") -> Row:
        figures = "".join(f"{figure:>7}" for figure in results)
        return row(
            fit(Span(scenario, tone), 32), " ", fit(Span(level, tone), 10), Span(figures, tone)
        )

    tallies = service_record.battle_results()
    rows = [
        row(line(*key, [str(tally[result]) for result in service_record.RESULTS]), _mark(tally))
        for key, tally in tallies.items()
    ]
    if any(map(_mark, tallies.values())):
        rows += [row(""), row(Span("* How many had Speeches that the players scored.", "dim"))]
    heading = line("Scenario", "Against", list(service_record.RESULTS), "dim")
    nothing = row("Nothing yet. Battles that you finish against the AI are entered here.")
    puzzles = row(Span("Puzzles: ", "dim"), f"{listing.progress_text()}.")
    battles = [heading, *rows] if rows else [nothing]
    return Reader("Service record", [puzzles, "", *battles, "", *_tours()], cells=76)
