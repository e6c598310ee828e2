"""The menu of a game on screen."""

from collections.abc import Callable, Sequence
from functools import partial

from bridge.host.snapshot import SeatView, Snapshot

from ..kit.dialogs import Pick
from ..kit.keymap import key_name
from ..kit.listing import Item
from ..kit.page import Page
from ..setup.preferences import SettingsForm


def game_menu(
    page: Page,
    now: Snapshot,
    more_entries: Sequence[Item],
    edit_stations: Callable[[SeatView], object],
    leaving_note: str,
) -> Pick:
    """The menu of a game's page: the ways out, the settings, the seats and every live key."""
    app = page.app

    def later(action: str) -> Callable[[], object]:
        return partial(app.call_next, app.run_action, action, page)

    listed = [key for key in page.listed_keys() if key.action not in ("menu", "step")]
    seats = () if now.waiting == "over" or now.coaching else now.seats
    items = [
        Item("Back to the game", lambda: None),
        Item("Leave for the title screen", page.shell.to_title, leaving_note),
        Item("Quit", partial(app.call_next, app.action_quit), key_name("app.quit")),
        Item("Settings", lambda: app.push_screen(SettingsForm())),
        *more_entries,
        *(
            Item(f"Stations of {s.name}", partial(edit_stations, s), "players and officers")
            for s in seats
        ),
        *([Item("Redo", later("redo"), key_name("game.redo"))] if now.can_redo else []),
        *(Item(key.description, later(key.action), key_name(key.id)) for key in listed),
    ]
    return Pick("Menu", items, search=True)
