"""Pictures of the desk, typed dice and the players' display. No AI has a hand in them."""

import pytest

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.storage.saves import writing
from tests.helpers.desks import begun, fleet, mustered, obey, third
from tests.helpers.driver import LARGE, SMALL, Driver, app_for
from tests.helpers.games import go, roll
from tests.helpers.table import BEAM, blue, red, ship

both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])


def rocked():
    ships = blue(), red(), third(), ship("Lurker", "green", 1, "right", hidden=True)
    game = go(begun(*ships), "blue", "action")
    game.seating = game.seating.with_typed_dice()
    obey(game, "third: On the players' display", "nothing")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "engines"))
    roll(game, 7)
    game.answer(d.Note("The Lurker strikes next turn."))
    return game


def twelve():
    game = fleet(12)
    game.seating = game.seating.with_typed_dice()
    for key in game.state.ships:
        game.answer(o.Trade(key, "captain", 0))
    return game


SCREENS = {
    "muster": (lambda: mustered(red(), third(hidden=True)), ()),
    "rocked_checks": (rocked, "yn8 2 3 4"),
    "twelve": (twelve, ("2", "s", "enter", "8", "space", "0")),
}


@both_sizes
@pytest.mark.parametrize("name", SCREENS)
def test_desk(snap_compare, name, size):
    game, keys = SCREENS[name]

    async def before(pilot):
        await pilot.pause()
        await Driver(pilot).type(keys)

    assert snap_compare(app_for(game()), terminal_size=size, run_before=before)


@both_sizes
def test_display(snap_compare, size, tmp_path):
    game = rocked()
    writing.save_as(game, tmp_path / "game")
    game.close()
    assert snap_compare(
        app_for(first=lambda: PlayersDisplay(tmp_path / "game")), terminal_size=size
    )
