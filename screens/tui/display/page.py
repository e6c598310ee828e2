"""The players' display: a save that another window is playing, as an onlooker may see it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bridge.host.launch import SaveWatcher
from bridge.host.snapshot import Snapshot
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..boards import labels
from ..boards.battle_layout import onlookers_rows
from ..boards.scene_layout import details, scene_rows
from ..kit import keys
from ..kit.dialogs import Reader, WholeLog
from ..kit.help import Help
from ..kit.page import Page
from ..kit.rows import Row, clip, fit, paragraphs, row, width, wrap
from ..kit.stars import among_stars

POLL = 0.05
_RECAP_CELLS = 100


def _status(battle: BattleView, cells: int) -> Row:
    """The display's bottom line: which ship is acting and in which phase, or the result."""
    if battle.up not in battle.ships or battle.over or battle.waits_for_gm:
        return fit(Span(f" {battle.status}", "title"), cells)
    up = labels.name(battle, battle.ships[battle.up])
    return fit(row(" ", up, Span(f": {battle.phase.title()}", "title")), cells)


def _previously(lines: Sequence[str], cells: int, height: int) -> list[Row]:
    """The party's recap, in the middle of the screen. On a small one, long lines are cut short."""
    wide = min(cells - 4, _RECAP_CELLS)
    rows = paragraphs(lines, wide)
    rows = rows if len(rows) <= height - 2 else [clip(text, wide) for text in lines]
    wide = max(map(width, rows))
    heading = row(Span("PREVIOUSLY", "title"))
    return among_stars([heading, [], *(fit(each, wide) for each in rows)], cells, height)


class PlayersDisplay(Page):
    """The page that follows a save which another window is playing, and takes no orders."""

    BINDINGS = keys.DISPLAY

    def __init__(self, path: Path | None) -> None:
        super().__init__()
        self.watcher = SaveWatcher(path)

    @property
    def now(self) -> Snapshot | None:
        """An onlooker's latest snapshot, or None until there is a game."""
        return self.watcher.now

    def on_mount(self) -> None:
        """Read the save, and go on reading it at short intervals."""
        self.look()
        self.set_interval(POLL, self.look)

    def look(self) -> None:
        """Read the save again, and repaint if it has changed."""
        if self.watcher.look():
            self.shell.repaint()

    def labels(self) -> dict[str, str]:
        scene = self.now and self.now.scene
        tied = isinstance(scene, BattleView) and scene.ties
        return {} if isinstance(scene, StageView) else {"page.inspect": "Ties" if tied else ""}

    def paint(self, cells: int, height: int) -> list[Row]:
        now, scene = self.now, self.now and self.now.scene
        banner = Span("SAVE UNREADABLE" if self.watcher.trouble else "", "alarm reverse")
        if now and now.shows_previously and not banner.text:
            return _previously(now.previously, cells, height)
        if now and isinstance(scene, StageView):
            return scene_rows(now.title, scene, now.log, None, banner, cells, height)
        if now and isinstance(scene, BattleView) and scene.turn:
            status = partial(_status, scene)
            return onlookers_rows(
                scene, now.log, now.deciding_beat, status, banner, cells, height, now.story_beats
            )
        news = "The GM is placing ships." if now else "Waiting for a game to start."
        waiting = wrap(self.watcher.trouble or news, cells - 8)
        return among_stars([row(Span("EIGHT BELLS", "title")), [], *waiting], cells, height)

    def action_log(self) -> None:
        """Open the whole log in a window."""
        self.app.push_screen(WholeLog(self.now.log if self.now else ()))

    def action_inspect(self) -> None:
        """Open the scene's details, or how a battle's ties in Initiative were broken."""
        scene = self.now and self.now.scene
        if isinstance(scene, StageView):
            self.app.push_screen(details(scene))
        elif isinstance(scene, BattleView) and scene.ties:
            self.app.push_screen(Reader("Ties in Initiative", [f"{tie}." for tie in scene.ties]))

    def action_help(self) -> None:
        """Open the rules."""
        self.app.push_screen(Help())
