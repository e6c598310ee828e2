"""The debrief screen."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from textual.worker import Worker

from bridge.analysis.debrief import COSTLIEST, Moment
from bridge.analysis.debrief_words import CAUSE_NAMES, NO_MISTAKES, SECRETS_NOTE, signed_points
from bridge.core.terms import STATIONS
from bridge.host.host import Host
from bridge.host.review import DebriefView, MistakeView, Review
from bridge.present.narration.line import Span, percent

from ..kit import keys
from ..kit.keymap import with_keys
from ..kit.page import Page
from ..kit.rows import (
    Row,
    beside,
    box,
    box_edge,
    clickable,
    fit,
    list_row,
    next_in_cycle,
    overlay,
    row,
    spread,
    wrap,
)

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 5
_SPLIT_WIDTH = 26
_COST_WIDTH = 8
_LOWER_ROWS = 2 + len(STATIONS) + 2 * COSTLIEST
_SHORTEST_CHART, _CHART_WITH_A_NOTE, _TALLEST_CHART = 5, 8, 30
# Seconds between showings of how far the study has come.
_TICK = 0.25


def _chart(moments: list[Moment], cells: int, height: int, marked: int | None) -> list[Row]:
    """The win chance as columns, with dots where it would be without the dice.

    The last row numbers the turns, and marks one step.
    """
    wide, tall = cells - _AXIS, height - 1
    luck = list(accumulate(m.change * (m.cause == "dice") for m in moments))
    steps = [x * (len(moments) - 1) // max(1, wide - 1) for x in range(wide)]
    labels = {0: "100%", tall // 2: "50%" if tall % 2 else "", tall - 1: "0%"}
    rows = []
    for y in range(tall):
        line, floor = fit(Span(f"{labels.get(y, '')} ", "dim"), _AXIS, "right"), tall - 1 - y
        for step in steps:
            chance = moments[step].chance
            eighths = max(0, min(8, round((chance * tall - floor) * 8)))
            unlucky = max(0, min(tall - 1, int((chance - luck[step]) * tall)))
            tone = "good" if chance >= 0.5 else "bad"
            dot = Span("•", f"{tone} reverse" if eighths > 4 else "strong")
            line.append(dot if unlucky == floor else Span(_EIGHTHS[eighths], tone))
        rows.append(line)
    axis, free = fit(Span("turn", "dim"), cells), 0
    for x, step in enumerate(steps):
        turn = moments[step].turn
        if x >= free and (not x or turn != moments[steps[x - 1]].turn):
            axis, free = overlay(axis, _AXIS + x, Span(str(turn), "dim")), x + len(str(turn)) + 1
    if marked is not None:
        marked = sum(moment.at < marked for moment in moments)
        axis = overlay(
            axis, _AXIS + marked * (wide - 1) // max(1, len(moments) - 1), Span("▲", "key")
        )
    return [*rows, row(axis)]


class Debrief(Page):
    """The debrief's page: the win chance over a battle, each station's deeds and the costliest
    orders.
    """

    BINDINGS = keys.DEBRIEF

    def __init__(self, review: Review, show_in_replay: Callable[[int], object]) -> None:
        """`show_in_replay` opens the replay at a step, once this page has closed."""
        super().__init__()
        self._show_in_replay = show_in_replay
        self.review, self.side, self.at = review, review.side, 0
        self.view: DebriefView | None = None
        self.studying: Worker[None] | None = None

    def on_mount(self) -> None:
        """Start working out the debrief, and show its progress meanwhile."""
        self.study()
        self.set_interval(_TICK, lambda: self.repaint() if self.mistakes is None else None)

    @property
    def mistakes(self) -> list[MistakeView] | None:
        """The costliest phases, or None until the orders have been judged."""
        return self.view.mistakes if self.view else None

    def study(self) -> None:
        """Start working out the chosen side's debrief in the background."""

        def take(view: DebriefView) -> None:
            self.view = view

        self.view, self.at = None, 0
        if self.studying:
            self.studying.cancel()
        self.studying = self.in_background(partial(self.review.debrief, self.side), take)

    def labels(self) -> dict[str, str]:
        return {} if self.mistakes else {"list.choose": "", "list.down": ""}

    def _causes_table(self, view: DebriefView, height: int) -> list[Row]:
        """The table of how far the dice, the orders and other causes each changed the win
        chance.
        """
        cells = _SPLIT_WIDTH - 4
        rows = [spread("At the start", percent(view.moments[0].chance), cells)]
        for cause, change in view.swings.items():
            # Rows are short, and only one of these two can have a figure.
            if cause == "openings" and "other" in view.swings:
                continue
            shown = Span(signed_points(change), "good" if change >= 0 else "bad")
            rows.append(spread(f" {CAUSE_NAMES[cause]}", shown, cells))
        rows.append(spread("At the end", percent(view.moments[-1].chance), cells))
        # With arrivals and a GM as well, the chart has to tell of the start.
        rows = rows[-height:]
        if view.turns and len(rows) + len(view.turns) + 2 <= height:
            rows += [[], spread(Span("turn", "dim"), Span("dice orders", "dim"), cells)]
            for turn, swings in view.turns.items():
                figures = f"{signed_points(swings['dice']):>4} {signed_points(swings['ours']):>6}"
                rows.append(spread(str(turn), figures, cells))
        return rows

    def _mistake_rows(self, cells: int) -> list[Row]:
        """The rows for the costliest orders, or for how far their judging has come."""
        if self.mistakes is None:
            working = f"Judging each order: {self.review.progress:.0%}. {{page.back}} cancels."
            return [row(Span(with_keys(working), "dim"))]
        if not self.mistakes:
            return [row(Span(NO_MISTAKES, "dim"))]
        rows = []
        for at, (_, better) in enumerate(self.mistakes):
            told = row(f"{better.title}: ", Span(f"{better.advice}.", "good"))
            first, *rest = wrap(told, cells - _COST_WIDTH, 2)
            cost = spread(first, Span(signed_points(-better.gain), "bad"), cells - 2)
            rows.append(list_row(cost, cells, at == self.at, f"pick({at})"))
            rows += [clickable(row("  ", line), f"pick({at})") for line in rest]
        return rows

    def _lower_rows(self, cells: int) -> list[Row]:
        """The page's lower half: what each station did, and the costliest orders."""
        view = self.view
        rows = [
            box_edge(
                "──",
                cells,
                Span("The stations", "title"),
                Span(view.verdict if view else "", "strong"),
            )
        ]
        for station in STATIONS:
            did = view.stations[station] if view else ""
            rows += wrap(row(" ", fit(Span(station.title(), "dim"), 12), did), cells, 13)
        rows.append(box_edge("──", cells, Span("The costliest orders", "title")))
        return rows + [row(" ", line) for line in self._mistake_rows(cells - 2)]

    def paint(self, cells: int, height: int) -> list[Row]:
        lower, wide = self._lower_rows(cells), cells - _SPLIT_WIDTH
        # The chart gives way to the advice, and goes if too little of it would be left.
        tall = min(_TALLEST_CHART, height - max(_LOWER_ROWS, len(lower)))
        if tall < _SHORTEST_CHART:
            return lower[-height:]
        marked = self.mistakes[self.at].at if self.mistakes else None
        view = self.view
        counts_secrets, is_short = bool(view and view.counts_secrets), tall < _CHART_WITH_A_NOTE
        secrets = [row(Span(SECRETS_NOTE, "dim"))] * (counts_secrets and not is_short)
        drawn = _chart(view.moments, wide - 4, tall - 2 - len(secrets), marked) if view else []
        title = Span(f"Debrief: {self.side}'s win chance", "title")
        note = f" · {view.check_note}" if view and view.check_note else ""
        rows = beside(
            box(
                drawn + secrets,
                wide,
                tall,
                title,
                right=Span("with secrets known" * (counts_secrets and is_short), "dim"),
                foot=Span(f"• with average dice{note}", "dim"),
            ),
            box(
                self._causes_table(view, tall - 2) if view else [],
                _SPLIT_WIDTH,
                tall,
                "Change, in points",
            ),
        )
        return rows + lower

    def action_move(self, step: int) -> None:
        """Highlight the next costly order, or the one before."""
        self.at = (self.at + step) % max(1, len(self.mistakes or ()))

    def action_pick(self, at: int) -> None:
        """Highlight the costly order that was clicked."""
        self.at = at

    def action_retry(self) -> None:
        """Start a new game from the highlighted mistake."""
        if self.mistakes:
            self.shell.play(Host(self.review.try_again(self.mistakes[self.at].at)))

    def action_other_side(self) -> None:
        """Show the next side's debrief."""
        self.side = next_in_cycle(self.review.sides, self.side, 1)
        self.study()

    def action_replay(self) -> None:
        """Close this page, and show the highlighted mistake in the replay."""
        self.dismiss()
        self._show_in_replay(self.mistakes[self.at].at if self.mistakes else 0)
