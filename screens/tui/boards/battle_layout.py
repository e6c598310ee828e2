"""Where the parts of the battle screen go, at any size from 80x24 up."""

from collections.abc import Callable, Sequence
from functools import partial

from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, Span
from bridge.present.presenter import Frame

from ..kit.log import log_panel
from ..kit.rows import Row, Text, beside, clip, first_that_fits, joined, row, spread, width
from . import cards, labels
from .map import Focus, onlookers_focus, range_map
from .viewscreen import viewscreen

Painter = Callable[[int, int], list[Row]]
_PHASES = ("initiative", "movement", "action")
_SMALL_MAP, _MIDDLE_MAP, _LARGE_MAP = 6, 10, 16
# With its row of tabs.
_PANEL, _TALL_PANEL = 11, 16
_NARROWEST_PANEL = 54


def _header(battle: BattleView, cells: int, warning: Text) -> Row:
    phases = [
        Span(phase.upper(), "title") if phase == battle.phase else Span(phase.title(), "dim")
        for phase in _PHASES
    ]
    course = joined(phases, Span(" › ", "dim")) if not battle.over else Span("OVER", "title")
    turn = row("  ", Span(f"Turn {battle.turn}", "strong"), "  ", course)
    if battle.phase == "muster":
        turn = row("  ", Span("PLACING SHIPS", "title"))
    to_come = [battle.ships[key] for key in (battle.up, *battle.queue) if key in battle.ships]
    names = [labels.name(battle, ship) for ship in to_come if not battle.over]
    title = clip(Span(battle.title, "strong"), max(12, cells - width(turn) - 18))
    room = cells - width(turn) - width(title) - 3
    then = Span(", then ", "dim")
    order = first_that_fits(room, joined(names, then), joined(names[:2], then), names[:1])
    return spread(row(" ", title, turn), row(warning if width(warning) else order, " "), cells)


def _ships(battle: BattleView, focus: Focus, cells: int, spare: int) -> list[Row]:
    ships = list(battle.ships.values())
    if len(ships) == 2:
        tall = cards.CARD_HEIGHT + (cards.CREW_ROWS if spare >= cards.CREW_ROWS else 0)
        return _pair(battle, [ship.id for ship in ships], cells, tall)
    tall = cards.roster_height(len(ships), cells, spare)
    rows = cards.roster(battle, ships, cells, tall)
    if spare >= tall and focus.ship and focus.target:
        rows += _pair(battle, [focus.ship, focus.target], cells, cards.CARD_HEIGHT)
    return rows


def _pair(battle: BattleView, keys: list[str], cells: int, tall: int) -> list[Row]:
    widths = (cells // 2, cells - cells // 2)
    drawn = zip(keys, widths, strict=True)
    return beside(*(cards.card(battle, battle.ships[key], wide, tall) for key, wide in drawn))


def battle_rows(
    battle: BattleView,
    focus: Focus,
    tabs: Callable[[int], Row],
    panel: Painter,
    aside: Painter,
    banner: Text,
    cells: int,
    height: int,
) -> list[Row]:
    """A wide screen runs the log down beside the ships too."""
    height -= 1
    spare = height - _SMALL_MAP - cards.CARD_HEIGHT - _PANEL
    map_height = _LARGE_MAP if spare >= 16 and cells >= 116 else _SMALL_MAP
    if map_height == _SMALL_MAP and spare >= 10:
        map_height = _MIDDLE_MAP
    spare -= map_height - _SMALL_MAP
    tall_log = cells >= 120
    left = cells - max(40, cells // 3) if tall_log else cells
    ships = _ships(battle, focus, left, spare)
    lower = min(_TALL_PANEL, height - map_height - len(ships))
    chart = range_map(battle, cells, height - len(ships) - lower, focus)
    rows = [_header(battle, cells, banner), *chart]
    if tall_log:
        column = [*ships, tabs(left), *panel(left, lower - 1)]
        return rows + beside(column, aside(cells - left, len(column)))
    wide = max(_NARROWEST_PANEL, cells * 3 // 5)
    below = beside(panel(wide, lower - 1), aside(cells - wide, lower - 1))
    return [*rows, *ships, tabs(cells), *below]


def onlookers_rows(
    battle: BattleView,
    log: Sequence[Line],
    picture: Sequence[Frame],
    status: Callable[[int], Row],
    banner: Text,
    cells: int,
    height: int,
) -> list[Row]:
    """A battle with no panel of orders, as the players' display and the replay show it."""

    def panel(wide: int, tall: int) -> list[Row]:
        return viewscreen(picture[-tall:], wide, tall)

    focus, aside = onlookers_focus(battle), partial(log_panel, log)
    return battle_rows(battle, focus, status, panel, aside, banner, cells, height)
