"""The menu of a game on screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bridge.host.snapshot import SeatView

from ..kit.dialogs import Pick
from ..kit.keymap import key_name
from ..kit.listing import Item
from ..setup.preferences import Preferences
from ..setup.stations import Stations

if TYPE_CHECKING:
    from .page import ScenePage


def menu_of(page: "ScenePage") -> Pick:
    app, now = page.app, page.now

    def later(action: str) -> Callable[[], object]:
        return partial(app.call_next, app.run_action, action, page)

    def reseat(ship: SeatView) -> None:
        app.push_screen(Stations(ship.name, ship.crew, ship.seat, partial(page.reseat, ship.ship)))
        page.stale = True

    listed = [key for key in page.listed_keys() if key.action not in ("menu", "step")]
    seats = () if now.waiting == "over" or now.coaching else now.seats
    items = [
        Item("Back to the game", lambda: None),
        Item("Leave for the title screen", page.bells.to_title, page.LEAVING),
        Item("Quit", partial(app.call_next, app.action_quit), key_name("app.quit")),
        Item("Settings", lambda: app.push_screen(Preferences())),
        *(item for part in page.extras for item in part.menu_entries()),
        *(Item(f"Stations of {s.name}", partial(reseat, s), "players and officers") for s in seats),
        *([Item("Redo", later("redo"), key_name("game.redo"))] if now.can_redo else []),
        *(Item(key.description, later(key.action), key_name(key.id)) for key in listed),
    ]
    return Pick("Menu", items, search=True)
