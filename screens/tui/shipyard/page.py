"""The shipyard: every ship class and crew to look at, copy, change and fight with."""

from textual.app import ComposeResult

from bridge.battle.specs import Crew, ShipClass
from bridge.content.catalogue import Catalogue
from bridge.content.drafts import Draft
from bridge.core.errors import GameError
from bridge.present.narration.line import Span

from ..kit import keys
from ..kit.canvas import Scroll
from ..kit.dialogs import label_frame
from ..kit.keymap import key_row
from ..kit.listing import Listing, option
from ..kit.page import Page
from ..kit.rows import Row, row, spread, with_tone
from ..setup.left_out import left_out_label, left_out_reader
from . import reference
from .crew import CrewForm
from .editor import copy_of, fight_with
from .ship import ShipForm


class Shipyard(Page):
    """The page that lists the ship classes or the crews, beside the highlighted one's details."""

    BINDINGS = keys.SHIPYARD

    def __init__(self) -> None:
        super().__init__()
        self.catalogue, self.kind = Catalogue(), "ship"
        self.chosen = {"ship": "cruiser", "crew": "regular"}
        self.listing, self.details = Listing(classes="over"), Scroll()
        self.details.add_class("over")
        self._listed: object = None

    def parts(self) -> ComposeResult:
        return self.listing, self.details

    @property
    def specs(self) -> dict[str, ShipClass | Crew]:
        """The ship classes or the crews, whichever are on show, by id."""
        return {**self.catalogue.ships} if self.kind == "ship" else {**self.catalogue.crews}

    @property
    def key(self) -> str:
        """The highlighted one's id."""
        key = self.chosen[self.kind]
        return key if key in self.specs else next(iter(self.specs))

    @property
    def own(self) -> bool:
        """Whether the highlighted one is the user's own file, and so can be edited in place."""
        return self.key in self.catalogue.own[self.kind]

    def labels(self) -> dict[str, str]:
        labels = {"shipyard.switch": "Crews" if self.kind == "ship" else "Ships"}
        if not self.own:
            labels |= {"shipyard.edit": "Edit a copy", "shipyard.copy": ""}
        return labels

    def paint(self, cells: int, height: int) -> list[Row]:
        left = min(36, max(24, cells // 4))
        self._fill_list(left - 3)
        self._fill_details(cells - left - 4, height - 3)
        slots = [Span(" " * left, "slot dim"), Span(" " * (cells - left), "slot text")]
        return [self._heading(cells), *[slots] * (height - 1)]

    def draw(self, cells: int, height: int) -> None:
        super().draw(cells, height)
        self.canvas.hold(self.listing, "slot dim")
        self.canvas.hold(self.details, "slot text")

    def _heading(self, cells: int) -> Row:
        """The top line: the two tabs, and a warning if any file was left out."""
        tabs = [
            Span(f"[{name.upper()}]", "title")
            if kind == self.kind
            else Span(f" {name} ", "", "turn")
            for kind, name in (("ship", "Ships"), ("crew", "Crews"))
        ]
        trouble: Row = []
        if self.catalogue.left_out:
            trouble = with_tone(
                key_row(keys.LEFT_OUT, f"{left_out_label(self.catalogue)}: see why "), "warn"
            )
        return spread(row(Span(" Shipyard   ", "title"), tabs[0], " ", tabs[1]), trouble, cells)

    def _fill_list(self, cells: int) -> None:
        """Put the names in the list, if they or its width have changed."""
        specs, own = self.specs, self.catalogue.own[self.kind]
        if self._listed != (self.catalogue, self.kind, cells):
            self._listed = self.catalogue, self.kind, cells
            self.listing.set_options(
                option(spec.name, "yours" if key in own else "", cells)
                for key, spec in specs.items()
            )
            self.listing.highlighted = list(specs).index(self.key)

    def _fill_details(self, cells: int, height: int) -> None:
        """Draw the highlighted ship class or crew."""
        spec = self.specs[self.key]
        if isinstance(spec, Crew):
            self.details.show(reference.crew_rows(spec, cells, height))
        else:
            self.details.show(reference.ship_rows(spec, cells, height, own=self.own))
        file = f"{self.kind}s/{self.key}.toml" if self.own else ""
        label_frame(self.details, spec.name, Span(file, "dim"))

    def on_option_list_option_highlighted(self, event: Listing.OptionHighlighted) -> None:
        self.chosen[self.kind] = list(self.specs)[event.option_index]
        self.details.scroll_to(y=0, immediate=True, animate=False)

    def action_move(self, step: int) -> None:
        """Move the highlight up or down the list."""
        self.listing.move(step)

    def action_leap(self, pages: int) -> None:
        """Scroll the details by so many pages."""
        self.details.scroll_relative(
            y=pages * (self.details.size.height - 1), immediate=True, animate=False
        )

    def action_turn(self) -> None:
        """Switch between ships and crews."""
        self.kind = "crew" if self.kind == "ship" else "ship"

    def action_edit(self) -> None:
        """Open the highlighted file's form, or a copy's if it is a bundled one."""
        if not self.own:
            return self.action_copy()
        spec, path = self.specs[self.key], self.catalogue.own[self.kind][self.key]
        if isinstance(spec, Crew):
            return self._open(CrewForm(Draft(spec, path)))
        return self._open(ShipForm(Draft(spec, path), self.catalogue.ships))

    def action_copy(self) -> None:
        """Open the form for a copy of the highlighted ship class or crew."""
        spec = self.specs[self.key]
        if isinstance(spec, Crew):
            self._open(CrewForm(copy_of(spec)))
        else:
            self._open(ShipForm(copy_of(spec), self.catalogue.ships))

    def _open(self, form: ShipForm | CrewForm) -> None:
        """Open a form, and read the files again when it closes."""

        def closed(_: object) -> None:
            self.catalogue = Catalogue()
            self.notice = form.notice
            if form.draft.path:
                self.chosen[self.kind] = form.draft.path.stem

        self.app.push_screen(form, closed)

    def action_fight(self) -> None:
        """Set up a skirmish with the highlighted ship class or crew."""
        fight_with(self, self.kind, self.key)

    def action_left_out(self) -> None:
        """Show why some of the user's files could not be read."""
        if not self.catalogue.left_out:
            raise GameError("no file was left out")
        self.app.push_screen(left_out_reader(self.catalogue))
