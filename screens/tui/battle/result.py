"""The screen at the end of a battle."""

from collections import Counter
from collections.abc import Callable

from textual.binding import Binding

from bridge.analysis.debrief import battle_steps
from bridge.battle import events as e
from bridge.battle.state import Battle
from bridge.core.records import EVERYONE
from bridge.game.game import Game
from bridge.present.narration.line import Span
from bridge.present.narration.outcome import status_line

from ..boards import labels
from ..kit import keys
from ..kit.letters import big
from ..kit.page import Page
from ..kit.rows import Row, fit, joined, row, wrap
from ..kit.stars import among_stars
from ..review.debrief import Debrief
from ..review.replay import Replay
from ..review.retry import try_again

_COLUMNS = ("Structure", "shots", "damage", "Conditions")


def _verdict(game: Game) -> tuple[str, str]:
    """The players' word for it, if they are all on one side."""
    assert game.state.outcome is not None
    winners, players = game.state.outcome.winners, game.human_sides
    if not winners:
        return "DRAW", "warn"
    lost = bool(players) and not set(players) & set(winners)
    return ("DEFEAT", "bad") if lost else ("VICTORY", "good")


def _table(game: Game, battle: Battle) -> list[Row]:
    shots, damage, conditions = Counter[str](), Counter[str](), Counter[str]()
    gunner = ""
    for event in (event for step in battle_steps(game).values() for event in step.events):
        if isinstance(event, e.Fired):
            shots[event.ship] += 1
        elif isinstance(event, e.Hit):
            gunner = event.by
            damage[gunner] += event.damage
        elif isinstance(event, e.ConditionBegan) and event.cause in ("shot", "scatter"):
            conditions[gunner] += 1
    rows = [joined([fit("", 32), *(Span(name, "dim") for name in _COLUMNS)])]
    for ship in battle.present():
        left = f"{ship.structure}/{ship.spec.structure}"
        values = (left, shots[ship.id], damage[ship.id], conditions[ship.id])
        fate = Span("in the fight", "good") if ship.active else Span(ship.status, "bad")
        name = fit(Span(ship.name, f"{labels.side_tone(battle, ship.side)} strong"), 18)
        figures = (fit(str(v), len(c), "right") for v, c in zip(values, _COLUMNS, strict=True))
        rows.append(joined([name, fit(fate, 12), *figures]))
    return rows


class ResultPage(Page):
    BINDINGS = keys.RESULT

    def __init__(self, game: Game, show_log: Callable[[], None], go_on: Callable[[], None]) -> None:
        super().__init__()
        self.game, self.action_log, self.action_go_on = game, show_log, go_on

    def live_bindings(self) -> list[Binding]:
        return keys.AFTER_THE_GAME if self.game.over else keys.AFTER_A_SCENE

    def paint(self, cells: int, height: int) -> list[Row]:
        battle = self.game.view(EVERYONE)
        word, tone = _verdict(self.game)
        lines = [row(Span(line, tone)) for line in big(word)]
        lines += [[], row(Span(word, f"{tone} strong"), Span(f" · {battle.title}", "dim"))]
        lines += [*wrap(status_line(battle), cells - 8), [], *_table(self.game, battle)]
        return among_stars(lines, cells, height)

    def action_again(self) -> None:
        self.bells.play(try_again(self.game, 0))

    def action_debrief(self) -> None:
        self.app.push_screen(Debrief(self.game))

    def action_replay(self) -> None:
        self.app.push_screen(Replay(self.game))

    def action_leave(self) -> None:
        self.bells.to_title()
