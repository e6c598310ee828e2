"""Where the parts of the battle screen go, at any size from 80x24 up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bridge.present.battle.objectives import GoalView
from bridge.present.battle.view import BattleView
from bridge.present.beat import Beat
from bridge.present.narration.line import Line, Span, line
from bridge.present.presenter import Frame

from ..kit.log import log_panel
from ..kit.rows import (
    DOT,
    Row,
    Text,
    beside,
    box,
    clip,
    first_that_fits,
    joined,
    paragraphs,
    row,
    spread,
    width,
)
from . import cards, labels, mission
from .battle_details import briefing
from .map import MapFocus, onlookers_focus, range_map
from .viewscreen import beat_screen

_PHASES = ("initiative", "movement", "action")
_SMALL_MAP, _MIDDLE_MAP, _LARGE_MAP = 6, 10, 16
# With its row of tabs.
_PANEL, _TALL_PANEL = 11, 16
_MOST_HEADLINES = 3
_LEAST_LOG = 4
_NARROWEST_PANEL, _NARROWEST_DICE_PANEL, _WIDE_SCREEN = 48, 56, 120


def _header_goals(battle: BattleView) -> list[GoalView]:
    """The objectives for the header. An open task's progress is by the map instead."""
    clocks = {task.name for task in battle.open_tasks}
    return [
        goal._replace(task=_demand(goal), progress="") if goal.task in clocks else goal
        for goal in battle.goals
    ]


def _demand(goal: GoalView) -> str:
    """An open task's name, with the turn after which the battle is lost without it."""
    return f"{goal.task} by turn {goal.last_turn} or lose" if goal.last_turn else goal.task


def _objective_forms(battle: BattleView, side: str) -> list[Row]:
    """The header's objectives and announced arrivals, in full and then in shorter forms."""
    goals = [labels.goal(battle, goal, side) for goal in _header_goals(battle)]
    due = [
        row(Span(f"{ship.name} arrives on turn {ship.turn}", battle.side_tone(ship.side)))
        for ship in battle.expected
    ]
    needed = [
        labels.goal(battle, goal, side) for goal in _header_goals(battle) if not goal.optional
    ]
    forms = [[*goals, *due], [*goals, *due[:1]], goals or due, needed or goals or due]
    if urgent := [goal for goal in _header_goals(battle) if goal.last_turn]:
        bare = (goal._replace(progress="") for goal in _header_goals(battle) if not goal.optional)
        nameless = urgent[0]._replace(task=_demand(urgent[0]._replace(task="Do the task")))
        forms += [
            [labels.goal(battle, x, side) for x in each] for each in (bare, urgent, [nameless])
        ]
    return [joined(form, DOT) for form in forms]


def _header(battle: BattleView, focus: MapFocus, cells: int, warning: Text) -> Row:
    """The top row: the title, the turn and its phases, and a warning, the objectives or who is
    next.
    """
    now = "OVER" if battle.over else battle.phase.upper()
    phases = [Span(now, "title") if p == battle.phase else Span(p.title(), "dim") for p in _PHASES]
    course = Span(now, "title") if battle.over else joined(phases, Span(" › ", "dim"))
    turn, brief = (
        row(Span(f"Turn {battle.turn}", "strong"), "  ", each)
        for each in (course, Span(now, "title"))
    )
    if battle.phase == "muster":
        turn = brief = row(Span("PLACING SHIPS", "title"))
    title = clip(Span(battle.title, "strong"), max(12, cells - width(turn) - 20))
    left = row(" ", title, "  ", turn)
    if width(warning):
        return spread(left, row(warning, " "), cells)
    if _header_goals(battle) or battle.expected:
        side = battle.ships[focus.ship].side if focus.ship else ""
        goals = first_that_fits(cells - width(brief) - 4, *_objective_forms(battle, side))
        forms = left, row(" ", title, "  ", brief), row(" ", brief)
        return spread(first_that_fits(cells - width(goals) - 3, *forms), row(goals, " "), cells)
    to_come = [battle.ships[key] for key in (battle.up, *battle.queue) if key in battle.ships]
    names, then = (
        [labels.name(battle, s) for s in to_come if not battle.over],
        Span(", then ", "dim"),
    )
    forms = joined(names, then), joined(names[:2], then), row(names[:1])
    return spread(left, row(first_that_fits(cells - width(left) - 2, *forms), " "), cells)


def _ship_rows(battle: BattleView, focus: MapFocus, cells: int, spare: int) -> list[Row]:
    """The rows about the ships: two cards in a duel, or else the roster, with cards if there is
    room.
    """
    ships = sorted(battle.ships.values(), key=lambda ship: ship.is_object)
    if len(ships) == 2:
        tall = cards.CARD_HEIGHT + (cards.CREW_ROWS if spare >= cards.CREW_ROWS else 0)
        return _two_cards(battle, [ship.id for ship in ships], cells, tall)
    tall = cards.roster_height(len(ships), cells, spare)
    rows = cards.roster(battle, ships, cells, tall)
    if spare >= tall and focus.ship and focus.target:
        rows += _two_cards(battle, [focus.ship, focus.target], cells, cards.CARD_HEIGHT)
    return rows


def _two_cards(battle: BattleView, keys: list[str], cells: int, tall: int) -> list[Row]:
    """Two ships' cards, side by side."""
    widths = (cells // 2, cells - cells // 2)
    drawn = zip(keys, widths, strict=True)
    return beside(*(cards.card(battle, battle.ships[key], wide, tall) for key, wide in drawn))


class Layout(NamedTuple):
    """The battle's screen down to its panel, with the room that is left for the panel and beside
    it.
    """

    top: list[Row]
    ships: list[Row]
    # The width of the ships and the tabs. On a wide screen the aside runs down beside them too.
    left: int
    panel: tuple[int, int]
    aside: tuple[int, int]

    @property
    def is_wide(self) -> bool:
        """Whether the side column runs beside the ships too, as it does on a wide screen."""
        return self.left == self.panel[0]

    def filled(self, tabs: Row, panel: list[Row], aside: list[Row]) -> list[Row]:
        """The whole screen, with these rows in the places that were left for them."""
        if self.is_wide:
            return self.top + beside([*self.ships, tabs, *panel], aside)
        return [*self.top, *self.ships, tabs, *beside(panel, aside[: len(panel)])]


def battle_layout(
    battle: BattleView,
    focus: MapFocus,
    banner: Text,
    cells: int,
    height: int,
    *,
    typing: bool = False,
) -> Layout:
    """Draw the header, the map and the ships at the sizes that suit this screen."""
    height -= 1
    spare = height - _SMALL_MAP - cards.CARD_HEIGHT - _PANEL
    # Where rows are short, the map gives up one for the warnings, and its edge holds the tasks.
    clocks = mission.task_rows(battle, cells) if spare > len(battle.open_tasks) else []
    notices = [
        *mission.warning_rows(battle, focus.ship, cells, max(1, spare - len(clocks))),
        *clocks,
    ]
    borrowed = max(0, len(notices) - max(0, spare))
    spare, height = spare - len(notices) + borrowed, height - len(notices)
    map_height = _LARGE_MAP if spare >= 16 and cells >= 116 else _SMALL_MAP
    if map_height == _SMALL_MAP and spare >= 10:
        map_height = _MIDDLE_MAP
    spare -= map_height - _SMALL_MAP
    left = cells - max(32, cells * 2 // 7) if cells >= _WIDE_SCREEN else cells
    ships = _ship_rows(battle, focus, left, spare)
    lower = min(_TALL_PANEL, height - map_height + borrowed - len(ships))
    chart = range_map(battle, cells, height - len(ships) - lower, focus, with_tasks=not clocks)
    top = [_header(battle, focus, cells, banner), *chart, *notices]
    if left < cells:
        return Layout(top, ships, left, (left, lower - 1), (cells - left, len(ships) + lower))
    wide = max(_NARROWEST_DICE_PANEL if typing else _NARROWEST_PANEL, cells * 3 // 5)
    return Layout(top, ships, left, (wide, lower - 1), (cells - wide, lower - 1))


def log_before_playback(log: Sequence[Line], picture: Sequence[Frame]) -> Sequence[Line]:
    """The log without its last lines, if the viewscreen has those."""
    shown = [each for frame in picture for each in frame.lines]
    return log[: -len(shown)] if shown and list(log[-len(shown) :]) == shown else log


def _story_and_log(
    headlines: Sequence[Line], log: Sequence[Line], cells: int, height: int
) -> list[Row]:
    """The log's box, under one with the story's last lines. Those come first if rows are short."""
    told = paragraphs((each.spans for each in headlines), cells - 4, 1)[2 - height :]
    if not told:
        return log_panel(log, cells, height)
    tall = len(told) + 2 if len(told) + 2 + _LEAST_LOG <= height else height
    story = box(told, cells, tall, Span("The story", "title"), tone="accent")
    return story + (log_panel(log, cells, height - tall) if tall < height else [])


def onlookers_rows(
    battle: BattleView,
    log: Sequence[Line],
    beat: Beat | None,
    status: Callable[[int], Row],
    banner: Text,
    cells: int,
    height: int,
    story: Sequence[Beat] = (),
) -> list[Row]:
    """The screen of a battle with no panel of orders, as the display and the replay show it.

    The viewscreen has `beat`, and the last beats of the `story` are kept in view above the log.
    """
    headlines = [line(each.summary) for each in story[-_MOST_HEADLINES:] if each != beat]
    layout = battle_layout(battle, onlookers_focus(battle), banner, cells, height)
    if battle.choice:
        asked = mission.choice_paragraphs(battle.choice)
        headlines = battle.choice.without_question(headlines)
        told = box(
            paragraphs(asked, layout.panel[0] - 4, 2),
            *layout.panel,
            f"{battle.choice.ship} must choose",
            tone="accent",
        )
        return layout.filled(
            status(layout.left), told, _story_and_log(headlines, log, *layout.aside)
        )
    if beat and beat.kind not in ("opening", "turn"):
        aside = _story_and_log(headlines, log, *layout.aside)
        return layout.filled(status(layout.left), beat_screen(beat, *layout.panel), aside)
    if layout.is_wide:
        told = box(paragraphs(briefing(battle), layout.left - 4), *layout.panel, battle.title)
        return layout.filled(
            status(layout.left), told, _story_and_log(headlines, log, *layout.aside)
        )
    return [
        *layout.top,
        *layout.ships,
        status(cells),
        *_story_and_log(headlines, log, cells, layout.panel[1]),
    ]
