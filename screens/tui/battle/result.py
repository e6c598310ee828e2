"""The screen at the end of a battle."""

from collections.abc import Callable

from textual.binding import Binding

from bridge.host.review import Review, Tallies
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span

from ..boards import labels
from ..kit import keys
from ..kit.letters import big
from ..kit.page import Page
from ..kit.rows import Row, fit, joined, row, wrap
from ..kit.stars import among_stars
from ..review.debrief import Debrief
from ..review.replay import Replay

_TONES = {"VICTORY": "good", "DRAW": "warn", "DEFEAT": "bad"}
_COLUMNS = ("Structure", "shots", "damage", "Conditions")


def _table(battle: BattleView, dealt: Tallies) -> list[Row]:
    rows = [joined([fit("", 32), *(Span(name, "dim") for name in _COLUMNS)])]
    for ship in battle.present:
        left = f"{ship.structure}/{ship.most['structure']}"
        values = (left, dealt.shots[ship.id], dealt.damage[ship.id], dealt.conditions[ship.id])
        fate = Span("in the fight", "good") if ship.active else Span(ship.status, "bad")
        name = fit(Span(ship.name, f"{labels.side_tone(battle, ship.side)} strong"), 18)
        figures = (fit(str(v), len(c), "right") for v, c in zip(values, _COLUMNS, strict=True))
        rows.append(joined([name, fit(fate, 12), *figures]))
    return rows


class ResultPage(Page):
    BINDINGS = keys.RESULT

    def __init__(
        self,
        battle: BattleView,
        review: Review,
        show_log: Callable[[], None],
        go_on: Callable[[], None] | None,
    ) -> None:
        """`go_on` leads to the next scene, if there is one."""
        super().__init__()
        self.battle, self.review, self.dealt = battle, review, review.tallies()
        self.action_log, self.action_go_on = show_log, go_on

    def live_bindings(self) -> list[Binding]:
        return keys.AFTER_A_SCENE if self.action_go_on else keys.AFTER_THE_GAME

    def paint(self, cells: int, height: int) -> list[Row]:
        battle, word = self.battle, self.dealt.verdict
        tone = _TONES[word]
        lines = [row(Span(line, tone)) for line in big(word)]
        lines += [[], row(Span(word, f"{tone} strong"), Span(f" · {battle.title}", "dim"))]
        lines += [*wrap(battle.status, cells - 8), [], *_table(battle, self.dealt)]
        return among_stars(lines, cells, height)

    def action_again(self) -> None:
        self.bells.play(self.review.try_again(afresh=True))

    def action_debrief(self) -> None:
        self.app.push_screen(Debrief(self.review))

    def action_replay(self) -> None:
        self.app.push_screen(Replay(self.review))

    def action_leave(self) -> None:
        self.bells.to_title()
