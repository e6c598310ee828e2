"""The title screen. It loads no rules until an entry is chosen, so that it comes up quickly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from bridge.core.errors import SaveError
from bridge.present.narration.line import Span
from bridge.storage.saves import save_list

from .kit import keys
from .kit.canvas import content
from .kit.letters import big_letters
from .kit.listing import Item, Listing
from .kit.page import Page
from .kit.rows import Row, clip, fit, row
from .kit.stars import among_stars

_Entry = tuple[str, str, Callable[[], object]]
_MENU_WIDTH, _NOTE_WIDTH = 63, 43


class Title(Page):
    """The title screen, with the main menu."""

    BINDINGS = keys.TITLE

    def __init__(self) -> None:
        super().__init__()
        self.menu = Listing(classes="over")
        self.listed: list[_Entry] = []
        # Opens the submenu that the page above this one was chosen from.
        self.reopen_submenu: Callable[[], object] | None = None

    def parts(self) -> ComposeResult:
        yield self.menu

    def on_mount(self) -> None:
        """Fill the menu."""
        self.back_on_top()

    def back_on_top(self) -> None:
        """Refresh the menu, and go back to any submenu that was left.

        The highlight stays where it was, unless the entries have changed.
        """
        self.shell.will_share = False
        was, self.listed = self.listed, self.entries()
        if [entry[:2] for entry in was] != [entry[:2] for entry in self.listed]:
            self.menu.set_options(
                content(
                    row("  ", fit(Span(label, "strong"), 17), clip(Span(note, "dim"), _NOTE_WIDTH))
                )
                for label, note, _ in self.listed
            )
            self.menu.highlighted = 0
        reopen, self.reopen_submenu = self.reopen_submenu, None
        if reopen:
            reopen()

    def groups(self) -> dict[str, list[_Entry]]:
        """The submenus' entries by submenu. They keep the first screen short."""
        return {
            "Learn": [
                ("Tutorial", "learn by playing, in ten minutes", self.tutorial),
                (
                    "Second tutorial",
                    "terrain and the full bridge",
                    partial(self.tutorial, second=True),
                ),
                ("Puzzles", "find the best orders for one turn", self.puzzles),
                ("Rules", "how a battle works", self.action_help),
            ],
            "Saves and ships": [
                ("Saved games", "carry on with a game, or replay it", self.saved_games),
                ("Service record", "your results, tours and medals", self.service_record),
                ("Parties", "a ship and crew that last from game to game", self.parties),
                ("Shipyard", "look over ships and crews, or build one", self.shipyard),
            ],
        }

    def every_entry(self) -> list[_Entry]:
        """The entries of the main menu and of its submenus."""
        return [*self.listed, *(entry for group in self.groups().values() for entry in group)]

    def open_group(self, name: str, at: int = 0) -> None:
        """Open a submenu, with the highlight on the entry of this number."""
        from .kit.dialogs import Pick

        def then(number: int, choose: Callable[[], object]) -> None:
            choose()
            if self.app.screen is not self:
                self.reopen_submenu = partial(self.open_group, name, number)

        entries = enumerate(self.groups()[name])
        items = [
            Item(label, partial(then, n, choose), note) for n, (label, note, choose) in entries
        ]
        self.app.push_screen(Pick(name, items, at=at, cells=68))

    def entries(self) -> list[_Entry]:
        """The main menu's entries, each with its label, its note and its action."""

        def group(name: str, note: str) -> _Entry:
            return name, note, partial(self.open_group, name)

        entries: list[_Entry] = [
            ("Quick duel", "your cruiser against the AI's", self.duel),
            ("Tour of duty", "one ship, nine stops, and damage that lasts", self.tour),
            ("New battle", "choose the ships, players and rules", self.set_up),
            ("Episodes", "a story: parleys, battles, away missions", self.episodes),
            ("Host a game", "a station on each friend's phone", self.host_a_game),
            ("GM's desk", "run a fight beside the tabletop", self.desk),
            group("Learn", "tutorials, puzzles and the rules"),
            group("Saves and ships", "saves, service record, parties, shipyard"),
            ("Settings", "theme, animations and ASCII", self.change_settings),
            ("Quit", "", self.app.exit),
        ]
        if not save_list.newest_first():
            entries.insert(
                0, ("Tutorial", "new here? Learn by playing, in ten minutes", self.tutorial)
            )
        if game := save_list.latest(unfinished=True):
            note = f"{game.title}: {game.status}"
            entries.insert(0, ("Continue", note, partial(self.resume, game.path)))
        return entries

    def paint(self, cells: int, height: int) -> list[Row]:
        lines = [row(Span(line, "accent")) for line in big_letters("EIGHT BELLS")]
        lines += [
            [],
            row(Span("EIGHT BELLS", "title"), Span(" · starship bridge combat", "dim")),
            [],
        ]
        lines += [row(Span(" " * _MENU_WIDTH, "slot")) for _ in self.listed]
        lines += [[], row(Span("After a tabletop design by Rose Bailey", "dim"))]
        while len(lines) > height and [] in lines:
            lines.remove([])
        return among_stars(lines, cells, height)

    def draw(self, cells: int, height: int) -> None:
        super().draw(cells, height)
        self.canvas.hold(self.menu, "slot")

    def on_option_list_option_selected(self, event: Listing.OptionSelected) -> None:
        """Carry out the chosen entry of the menu."""
        with self.shell.refusals():
            self.listed[event.option_index][2]()

    def action_move(self, step: int) -> None:
        """Move the highlight up or down the menu."""
        self.menu.move(step)

    def action_leap(self, pages: int) -> None:
        """Move the highlight to either end of the menu."""
        self.menu.leap(pages)

    def action_choose(self) -> None:
        """Choose the highlighted entry."""
        self.menu.action_select()

    def resume(self, path: Path) -> None:
        """Open a saved game, or say why it cannot be opened."""
        from bridge.host import launch

        from .kit.dialogs import message

        try:
            self.shell.play(launch.resume(path))
        except SaveError as error:
            self.app.push_screen(message("The game cannot be opened", str(error)))

    def duel(self) -> None:
        """Start the bundled duel."""
        from bridge.content.library import BUNDLED
        from bridge.host.launch import NewGame

        self.shell.play(NewGame(BUNDLED.load("scenario", "duel")).start())

    def tutorial(self, *, second: bool = False) -> None:
        """Start the first tutorial, or the second."""
        from bridge.host import launch

        self.shell.play(launch.tutorial(second=second))

    def desk(self) -> None:
        """Ask what the GM starts from, and open it at the desk."""
        from bridge.battle.scenario import EMPTY_MAP, Scenario
        from bridge.content.catalogue import Catalogue
        from bridge.host.launch import NewGame
        from bridge.scenes.episode import Episode

        from .kit.dialogs import Pick
        from .setup.left_out import left_out_label, left_out_names, left_out_reader

        def start(scenario: Scenario | Episode) -> None:
            self.shell.play(NewGame(scenario, desk=True).start())

        catalogue = Catalogue()
        choices = [Item("An empty map", partial(start, EMPTY_MAP))]
        choices += [Item(s.title, partial(start, s)) for s in catalogue.scenarios.values()]
        episodes = catalogue.episodes.values()
        choices += [Item(each.title, partial(start, each), "episode") for each in episodes]
        if catalogue.left_out:
            why = partial(self.app.push_screen, left_out_reader(catalogue))
            label = Span(f"{left_out_label(catalogue)}: see why", "warn")
            choices.insert(1, Item(label, why, left_out_names(catalogue)))
        self.app.push_screen(Pick("Start from", choices, search=True))

    def games_to_host(self) -> list[_Entry]:
        """The entries that lead to a game which can be shared."""
        wanted = ("Tour of duty", "New battle", "Episodes", "GM's desk", "Saved games")
        return [entry for entry in self.every_entry() if entry[0] in wanted]

    def host_a_game(self) -> None:
        """Ask what to host, and open that entry so that its game will be shared."""
        from .kit.dialogs import Pick

        def then(choose: Callable[[], object]) -> None:
            choose()
            self.shell.will_share = self.app.screen is not self

        items = [Item(name, partial(then, do), note) for name, note, do in self.games_to_host()]
        self.app.push_screen(Pick("Host a game", items, cells=68))

    def set_up(self) -> None:
        """Open the form for a new battle."""
        from .setup.page import BattleSetUp

        self.app.push_screen(BattleSetUp(self.shell.settings))

    def tour(self) -> None:
        """Open the form for a new tour of duty."""
        from .setup.tour import TourSetUp

        self.app.push_screen(TourSetUp(self.shell.settings))

    def episodes(self) -> None:
        """Open the form for a new episode."""
        from .setup.episode import EpisodeSetUp

        self.app.push_screen(EpisodeSetUp(self.shell.settings))

    def puzzles(self) -> None:
        """Open the list of puzzles."""
        from .puzzles.menu import PuzzleMenu

        self.app.push_screen(PuzzleMenu())

    def parties(self) -> None:
        """Open the list of parties."""
        from .parties import Parties

        self.app.push_screen(Parties(self.shell))

    def shipyard(self) -> None:
        """Open the library of ships and crews."""
        from .shipyard.page import Shipyard

        self.app.push_screen(Shipyard())

    def saved_games(self) -> None:
        """Open the list of saved games, if there are any."""
        from .saved_games import SavedGames

        if save_list.newest_first():
            self.app.push_screen(SavedGames(self.resume))
        else:
            self.shell.page.show_refusal(
                "there are no saved games yet; every battle saves itself as you play"
            )

    def service_record(self) -> None:
        """Open the service record."""
        from .review.record import service_record_page

        self.app.push_screen(service_record_page())

    def action_help(self) -> None:
        """Open the rules."""
        from .kit.help import Help

        self.app.push_screen(Help())

    def change_settings(self) -> None:
        """Open the settings."""
        from .setup.preferences import SettingsForm

        self.app.push_screen(SettingsForm())
