"""The players' display: a save that another window is playing, shown without its secrets."""

from pathlib import Path

from bridge.battle import events as e
from bridge.battle.state import Battle
from bridge.core.dice import Rolled
from bridge.core.errors import SaveError
from bridge.core.seating import Seating
from bridge.core.terms import Shown
from bridge.game import visibility as veil
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present.narration.line import Line, Span
from bridge.present.narration.narrator import Narrator
from bridge.present.narration.outcome import status_line
from bridge.scenes.stage import Stage
from bridge.storage.saves.follower import Follower

from ..boards import battle_layout as layout
from ..boards import cards, labels
from ..boards.map import onlookers_focus
from ..boards.scene_layout import details, scene_rows
from ..boards.viewscreen import Frame, viewscreen
from ..kit import keys
from ..kit.dialogs import Reader, whole_log
from ..kit.help import Help
from ..kit.page import Page
from ..kit.rows import Row, fit, row, wrap
from ..kit.stars import among_stars

POLL = 0.05


class _Story:
    """A game as it has been told so far. A long one takes too long to tell anew at each answer."""

    def __init__(self, seating: Seating | None = None) -> None:
        self.seating, self.narrator = seating, Narrator()
        self.steps: list[Step] = []
        self.lines: list[Line] = []
        # What the viewscreen shows: this ship's phase, or a crew's Rocked checks.
        self.latest: list[tuple[tuple[Line, ...], Rolled | None]] = []
        self.checking = False

    def leads_to(self, game: Game) -> bool:
        told = len(self.steps)
        same = told <= game.head + 1 and self.steps == game.steps[:told]
        return same and self.seating == game.seating

    def catch_up(self, game: Game) -> None:
        for event in veil.players_events(game, len(self.steps)):
            lines = tuple(self.narrator.tell(event))
            self.lines += lines
            rolled = event if isinstance(event, Rolled) else None
            check = rolled is not None and rolled.pool.kind == "rocked"
            changed = check != self.checking and type(event) is not e.Fell
            if changed or isinstance(event, e.PhaseBegan):
                self.latest, self.checking = [], check
            self.latest.append((lines, rolled))
        self.steps = game.played


class Watch(Page):
    BINDINGS = keys.DISPLAY

    def __init__(self, path: Path | None) -> None:
        super().__init__()
        self.follower = Follower(path)
        self.battle: Battle | None = None
        self.stage: Stage | None = None
        self.heading = ""
        self.veils: dict[str, Shown] = {}
        self.story: list[Line] = []
        self.picture: list[Frame] = []
        self.trouble = ""
        self._told = _Story()

    def on_mount(self) -> None:
        self.look()
        self.set_interval(POLL, self.look)

    def look(self) -> None:
        """While the save cannot be read, the last picture stays up."""
        was, game = self.trouble, None
        try:
            game, self.trouble = self.follower.news(), ""
        except SaveError as error:
            self.trouble = str(error)
        if game is not None:
            self.take(game)
        if game is not None or self.trouble != was:
            self.bells.repaint()

    def take(self, game: Game) -> None:
        if not self._told.leads_to(game):
            self._told = _Story(game.seating)
        self._told.catch_up(game)
        self.story, self.heading, scene = self._told.lines, game.title, game.scene
        self.stage = scene if isinstance(scene, Stage) else None
        if self.stage:
            self.battle = None
            return
        battle = self.battle = veil.scene_for(game.state, game.seating, veil.DISPLAY)
        self.veils = veil.veils(game.state, game.seating, veil.DISPLAY)
        self.picture = [
            Frame(battle, 0, lines, rolled)
            for lines, rolled in self._told.latest
            if rolled is None or rolled.pool.owner in battle.ships
        ]

    def labels(self) -> dict[str, str]:
        tied = self.battle and cards.ties(self.battle)
        return {} if self.stage else {"page.inspect": "Ties" if tied else ""}

    def _status(self, cells: int) -> Row:
        battle = self.battle
        assert battle is not None
        if battle.up not in battle.ships or battle.outcome:
            return fit(Span(f" {status_line(battle)}", "title"), cells)
        up = labels.name(battle, battle.ships[battle.up])
        return fit(row(" ", up, Span(f": {battle.phase.title()}", "title")), cells)

    def paint(self, cells: int, height: int) -> list[Row]:
        battle = self.battle
        banner = Span("SAVE UNREADABLE" if self.trouble else "", "alarm reverse")
        if self.stage:
            return scene_rows(self.heading, self.stage, self.story, None, banner, cells, height)
        # Until the fight begins, the GM may yet hide any ship.
        if battle is None or battle.turn == 0:
            news = "The GM is placing ships." if battle else "Waiting for a game to start."
            waiting = wrap(self.trouble or news, cells - 8)
            return among_stars([row(Span("EIGHT BELLS", "title")), [], *waiting], cells, height)
        focus = onlookers_focus(battle)._replace(veils=self.veils)

        def panel(wide: int, tall: int) -> list[Row]:
            return viewscreen(self.picture[-tall:], battle, wide, tall)

        rest = layout.battle_rows(battle, focus, self.story, self._status, panel, cells, height - 1)
        return [layout.header(battle, cells, banner), *rest]

    def action_log(self) -> None:
        self.app.push_screen(whole_log(self.story))

    def action_inspect(self) -> None:
        if self.stage:
            self.app.push_screen(details(self.stage))
        elif self.battle and (ties := cards.ties(self.battle)):
            self.app.push_screen(Reader("Ties in Initiative", [f"{tie}." for tie in ties]))

    def action_help(self) -> None:
        self.app.push_screen(Help())
