"""The screen at the end of a battle."""

from collections.abc import Callable

from textual.binding import Binding

from bridge.host.epilogue import Epilogue
from bridge.host.host import Host
from bridge.host.review import Review, ShipTotals
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span

from ..boards.credits import credit_rows
from ..kit import keys
from ..kit.letters import big_letters
from ..kit.page import Page
from ..kit.rows import Row, fit, joined, paragraphs, row, wrap
from ..kit.stars import among_stars
from ..review.debrief import Debrief
from ..review.replay import Replay

_TONES = {"VICTORY": "good", "DRAW": "warn", "WITHDRAWAL": "warn", "DEFEAT": "bad"}
_WIDEST_TEXT = 88
_COLUMNS = ("Structure", "Shots", "Damage dealt", "Conditions")


def _totals_table(battle: BattleView, dealt: ShipTotals) -> list[Row]:
    """A table of each ship's fate, its Structure, and the shots, damage and Conditions that it
    dealt.
    """
    rows = [joined([fit("", 30), *(Span(name, "dim") for name in _COLUMNS)])]
    for ship in (each for each in battle.present if not each.is_object):
        left = f"{ship.structure}/{ship.most['structure']}"
        values = (left, dealt.shots[ship.id], dealt.damage[ship.id], dealt.conditions[ship.id])
        fate = Span("in the fight", "good") if ship.active else Span(ship.status, "bad")
        name = fit(Span(ship.name, f"{battle.side_tone(ship.side)} strong"), 16)
        figures = (fit(str(v), len(c), "right") for v, c in zip(values, _COLUMNS, strict=True))
        rows.append(joined([name, fit(fate, 12), *figures]))
    return rows


class ResultPage(Page):
    """The screen after a battle: the verdict, the epilogue, and the ways to go on."""

    BINDINGS = keys.RESULT
    SHOWS_THE_END = True

    def __init__(
        self,
        battle: BattleView,
        epilogue: Epilogue,
        review: Review | None,
        show_log: Callable[[], None],
        go_on: Callable[[], None] | None,
    ) -> None:
        """`go_on` leads to the next scene, if there is one. A guest has no `review`."""
        super().__init__()
        self.battle, self._review = battle, review
        self.table = _totals_table(battle, review.tallies()) if review else []
        self.epilogue = epilogue
        self.action_log, self.action_go_on = show_log, go_on

    @property
    def review(self) -> Review:
        """The debrief and the replay. A guest has no key that asks for them."""
        assert self._review is not None
        return self._review

    def live_bindings(self) -> list[Binding]:
        if self._review is None:
            return [keys.GO_ON, *keys.AS_A_GUEST] if self.action_go_on else keys.AS_A_GUEST
        if self.epilogue.next_step:
            return keys.AFTER_A_TUTORIAL
        return keys.AFTER_A_SCENE if self.action_go_on else keys.AFTER_THE_GAME

    def labels(self) -> dict[str, str]:
        step = self.epilogue.next_step
        hosted = {"result.title": "Next game"} if self.shell.is_hosting else {}
        return {"game.commit": step.label} if step else hosted

    def paint(self, cells: int, height: int) -> list[Row]:
        """The result among stars. When rows are short the large letters go first, then the gaps."""
        battle, told, wide = self.battle, self.epilogue, min(_WIDEST_TEXT, cells - 4)
        tone, step = _TONES.get(told.verdict, "accent"), told.next_step
        heading = row(Span(told.verdict, f"{tone} strong"), Span(f" · {battle.title}", "dim"))
        parts = [
            [heading, *wrap(Span(battle.status, "dim"), wide)],
            paragraphs(told.story.splitlines(), wide),
            credit_rows(told.credits, wide),
            paragraphs([Span(step.text, "accent")], wide) if step else self.table,
        ]
        # There are no large letters for a verdict that names a side.
        large = big_letters(told.verdict) if told.verdict in _TONES else []
        letters = [row(Span(line, tone)) for line in large]
        spaced = [line for part in parts for line in (*part, row(""))][:-1]
        forms = [*letters, [], *spaced], spaced, [line for part in parts for line in part]
        lines = next((form for form in forms if len(form) <= height), None)
        return among_stars(lines or forms[-1][:height], cells, height)

    def action_next_step(self) -> None:
        """Go to the title screen's entry that a tutorial recommends next."""
        step = self.epilogue.next_step
        self.shell.to_title(step.label if step else "")

    def action_again(self) -> None:
        """Start the same battle afresh."""
        self.shell.play(Host(self.review.try_again(afresh=True)))

    def action_debrief(self) -> None:
        """Open the battle's debrief."""
        self.app.push_screen(Debrief(self.review, self.action_replay))

    def action_replay(self, step: int = 0) -> None:
        """Open the replay at a step of the game."""
        self.app.push_screen(Replay(self.review, step))
