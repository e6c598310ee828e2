"""The debrief screen."""

from collections.abc import Iterator

from textual.worker import Worker

from bridge.analysis import debrief
from bridge.analysis import debrief_words as words
from bridge.analysis.debrief import Moment, Slip
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.present.narration.line import Span, percent

from ..kit import keys
from ..kit.page import Page
from ..kit.rows import Row, beside, box, clickable, edge, fit, picked, row, spread
from ..menus.console import cycled
from .chart import chart
from .retry import try_again

_SPLIT_WIDTH = 26
_LOWER_ROWS = 2 + len(STATIONS) + 2 * debrief.COSTLIEST
_TALLEST_CHART = 30


class Debrief(Page):
    BINDINGS = keys.DEBRIEF

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.side, self.at = game, debrief.own_side(game), 0
        self.moments: list[Moment] = []
        self.slips: list[Slip] | None = None
        self.studying: Worker[None] | None = None

    def on_mount(self) -> None:
        self.study()

    def study(self) -> None:
        def work() -> Iterator[tuple[list[Moment], list[Slip] | None]]:
            moments = debrief.course(game, side)
            yield moments, None
            yield moments, debrief.slips(game, side)

        def take(found: tuple[list[Moment], list[Slip] | None]) -> None:
            self.moments, self.slips = found

        game, side = self.game, self.side
        self.moments, self.slips, self.at = [], None, 0
        self.did = debrief.contributions(game, side)
        if self.studying:
            self.studying.cancel()
        self.studying = self.in_background(work, take)

    def labels(self) -> dict[str, str]:
        return {} if self.slips else {"list.choose": "", "list.down": ""}

    def _split(self, height: int) -> list[Row]:
        if not self.moments:
            return []
        cells, moments = _SPLIT_WIDTH - 4, self.moments
        rows = [spread("At the start", percent(moments[0].chance), cells)]
        for cause, change in debrief.swings(moments).items():
            if cause != "gm" or self.game.state.desk:
                shown = Span(words.points(change), "good" if change >= 0 else "bad")
                rows.append(spread(f"  {words.CAUSE_NAMES[cause]}", shown, cells))
        rows.append(spread("At the end", percent(moments[-1].chance), cells))
        turns = range(1, moments[-1].turn + 1)
        if len(rows) + len(turns) + 2 <= height:
            rows += [[], spread(Span("turn", "dim"), Span("dice orders", "dim"), cells)]
            for turn in turns:
                swing = debrief.swings([m for m in moments if m.turn == turn])
                both = (words.points(swing["dice"]), words.points(swing["ours"] + swing["theirs"]))
                rows.append(spread(str(turn), f"{both[0]:>4} {both[1]:>6}", cells))
        return rows

    def _slips(self, cells: int) -> list[Row]:
        if not self.slips:
            return [
                row(Span(words.NO_SLIPS if self.slips == [] else "Weighing each order…", "dim"))
            ]
        rows = []
        for at, slip in enumerate(self.slips):
            given, better = words.slip_texts(self.game, slip)
            cost = spread(given, Span(words.points(-slip.cost), "bad"), cells - 2)
            rows.append(picked(cost, cells, at == self.at, f"pick({at})"))
            rows.append(clickable(row("    ", Span(better, "good")), f"pick({at})"))
        return rows

    def paint(self, cells: int, height: int) -> list[Row]:
        tall, wide = min(_TALLEST_CHART, height - _LOWER_ROWS), cells - _SPLIT_WIDTH
        marked = self.slips[self.at].at if self.slips else None
        drawn = chart(self.moments, wide - 4, tall - 2, marked) if self.moments else []
        title = Span(f"Debrief: {self.side}'s win chance", "title")
        caveat = Span(words.caveat(self.game.state), "warn")
        rows = beside(
            box(
                drawn,
                wide,
                tall,
                title,
                right=caveat,
                foot=Span("• without the luck of the dice", "dim"),
            ),
            box(self._split(tall - 2), _SPLIT_WIDTH, tall, "In points"),
        )
        verdict = words.verdict(self.moments) if self.moments else ""
        rows.append(edge("──", cells, Span("The stations", "title"), Span(verdict, "strong")))
        for station, did in self.did.items():
            rows.append(row(" ", fit(Span(station.title(), "dim"), 12), words.contribution(did)))
        rows.append(edge("──", cells, Span("The costliest orders", "title")))
        return rows + [row(" ", line) for line in self._slips(cells - 2)]

    def action_move(self, step: int) -> None:
        self.at = (self.at + step) % max(1, len(self.slips or ()))

    def action_pick(self, at: int) -> None:
        self.at = at

    def action_retry(self) -> None:
        if self.slips:
            self.bells.play(try_again(self.game, self.slips[self.at].at))

    def action_other_side(self) -> None:
        sides = list(dict.fromkeys(ship.side for ship in self.game.state.present()))
        self.side = cycled(sides or [self.side], self.side, 1)
        self.study()

    def action_replay(self) -> None:
        from .replay import Replay

        self.action_close()
        if not isinstance(self.bells.page, Replay):
            self.app.push_screen(Replay(self.game))
        replay = self.bells.page
        assert isinstance(replay, Replay)
        replay.go_to(self.slips[self.at].at if self.slips else 0)
