"""A battle with no panel of orders, as the players' display and the replay show it."""

from collections.abc import Callable, Sequence
from functools import partial

from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line
from bridge.present.presenter import Frame

from ..kit.log import log_panel
from ..kit.rows import Row, Text
from .battle_layout import battle_rows, header
from .map import onlookers_focus
from .viewscreen import viewscreen


def onlookers_rows(
    battle: BattleView,
    log: Sequence[Line],
    picture: Sequence[Frame],
    status: Callable[[int], Row],
    banner: Text,
    cells: int,
    height: int,
) -> list[Row]:
    def panel(wide: int, tall: int) -> list[Row]:
        return viewscreen(picture[-tall:], wide, tall)

    focus, aside = onlookers_focus(battle), partial(log_panel, log)
    rest = battle_rows(battle, focus, status, panel, aside, cells, height - 1)
    return [header(battle, cells, banner), *rest]
