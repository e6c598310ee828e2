"""Stepping through a game as it was stored."""

from bisect import bisect_left, bisect_right

from bridge.ai.evaluate.chance import win_chance
from bridge.analysis import debrief
from bridge.battle.rules import engine
from bridge.core.dice import Dice, Rolled
from bridge.core.prompts import Over
from bridge.core.records import EVERYONE, GM
from bridge.game import flow, gm
from bridge.game.game import Game
from bridge.present.narration.line import Line, Span, percent
from bridge.present.narration.narrator import Narrator
from bridge.scenes.stage import Stage

from ..boards import battle_layout as layout
from ..boards.map import onlookers_focus
from ..boards.scene_layout import details, scene_rows
from ..boards.viewscreen import Frame, viewscreen
from ..kit import keys
from ..kit.dialogs import whole_log
from ..kit.gauges import boxes
from ..kit.page import Page
from ..kit.rows import Row, row, spread
from .debrief import Debrief
from .retry import try_again


class Replay(Page):
    BINDINGS = keys.REPLAY

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.side = game, debrief.own_side(game)
        self.viewer = GM if game.scene.desk else EVERYONE
        narrator, steps = Narrator(), game.played
        self.told: list[list[tuple[tuple[Line, ...], Rolled | None]]] = [
            [
                (tuple(narrator.tell(event)), event if isinstance(event, Rolled) else None)
                for event in step.events
                if event.seen_by(self.viewer)
            ]
            for step in steps
        ]
        # An order and its dice are one step to the viewer.
        rolls = {at - 1 for at, step in enumerate(steps) if isinstance(step.answer, Dice)}
        self.stops = [at for at in range(len(steps)) if at not in rolls]
        self.at = 0

    def go_to(self, step: int) -> None:
        self.at = min(len(self.stops) - 1, bisect_left(self.stops, step))

    @property
    def story(self) -> list[Line]:
        so_far = self.told[: self.stops[self.at] + 1]
        return [line for told in so_far for lines, _ in told for line in lines]

    def action_log(self) -> None:
        self.app.push_screen(whole_log(self.story))

    def paint(self, cells: int, height: int) -> list[Row]:
        step = self.stops[self.at]
        since = self.stops[self.at - 1] + 1 if self.at else 0
        scene = self.game.steps[step].scene
        place = Span(f"Replay {self.at + 1}/{len(self.stops)}", "title")
        if isinstance(scene, Stage):
            return scene_rows(self.game.title, scene, self.story, None, place, cells, height)
        battle = engine.view(self.game.steps[step].state, self.viewer)
        picture = [
            Frame(battle, 0, lines, rolled if rolled and rolled.pool.kind != "rocked" else None)
            for told in self.told[since : step + 1]
            for lines, rolled in told
            if not rolled or (rolled.pool.kind != "rocked" and rolled.pool.owner in battle.ships)
        ]

        def progress(wide: int) -> Row:
            chance = win_chance(battle, self.side) if battle.turn else 0.5
            gauge = boxes(round(20 * chance), 20, 20, "good" if chance >= 0.5 else "bad")
            odds = row(Span(f" {self.side}'s win chance ", "dim"), gauge, f" {percent(chance)}")
            return spread(odds, row(place, " "), wide)

        def panel(wide: int, tall: int) -> list[Row]:
            return viewscreen(picture, battle, wide, tall)

        focus = onlookers_focus(battle)
        rest = layout.battle_rows(battle, focus, self.story, progress, panel, cells, height - 1)
        return [layout.header(battle, cells), *rest]

    def action_step(self, by: int) -> None:
        self.at = max(0, min(len(self.stops) - 1, self.at + by))

    def action_turn(self, by: int) -> None:
        starts, step = [0, *gm.landmarks(self.game), self.game.head], self.stops[self.at]
        at = bisect_right(starts, step) if by > 0 else bisect_left(starts, step) - 1
        self.go_to(starts[max(0, min(len(starts) - 1, at))])

    def action_inspect(self) -> None:
        if isinstance(scene := self.game.steps[self.stops[self.at]].scene, Stage):
            self.app.push_screen(details(scene))

    def action_debrief(self) -> None:
        """In an episode, of the battle that is on show, or else of the one before."""
        game = self.game
        end = flow.end_of_scene(game.played, self.stops[self.at])
        so_far = Game(game.seed, game.steps, game.seating, end)
        if so_far.last_battle is None:
            self.refuse("a debrief is of a battle, and there has been none so far")
        else:
            self.app.push_screen(Debrief(so_far))

    def action_retry(self) -> None:
        step = self.stops[self.at]
        if isinstance(flow.prompt(self.game.steps[step]), Over):
            self.refuse("the game is over here; step back first")
        else:
            self.bells.play(try_again(self.game, step))
