"""The shipyard: every ship class and crew to look at, copy, change and fight with."""

from bridge.battle.specs import Crew, ShipClass
from bridge.content.catalogue import Catalogue
from bridge.content.editing import Draft
from bridge.core.errors import GameError
from bridge.present.narration.line import Span

from ..kit import keys
from ..kit.page import Page
from ..kit.rows import Row, beside, box, clickable, more_marks, picked, row, spread, window
from ..setup.left_out import left_out_label, left_out_reader
from . import plates
from .crew import CrewForm
from .editor import copy_of, fight_with
from .ship import ShipForm


class Shipyard(Page):
    BINDINGS = keys.SHIPYARD

    def __init__(self) -> None:
        super().__init__()
        self.catalogue, self.kind = Catalogue(), "ship"
        self.chosen = {"ship": "cruiser", "crew": "regular"}
        # The first row of the plate that is shown, and how many are.
        self.top, self.room = 0, 1
        self.form: ShipForm | CrewForm | None = None

    def returned(self) -> None:
        self.catalogue = Catalogue()
        if self.form and self.form.draft.path:
            self.chosen[self.kind] = self.form.draft.path.stem
            self.notice = self.form.notice
        self.form = None

    @property
    def specs(self) -> dict[str, ShipClass | Crew]:
        return {**self.catalogue.ships} if self.kind == "ship" else {**self.catalogue.crews}

    @property
    def key(self) -> str:
        key = self.chosen[self.kind]
        return key if key in self.specs else next(iter(self.specs))

    @property
    def own(self) -> bool:
        return self.key in self.catalogue.own[self.kind]

    def labels(self) -> dict[str, str]:
        labels = {"shipyard.switch": "Crews" if self.kind == "ship" else "Ships"}
        if not self.own:
            labels |= {"shipyard.edit": "Build on a copy", "shipyard.copy": ""}
        return labels

    def paint(self, cells: int, height: int) -> list[Row]:
        left = min(36, max(24, cells // 4))
        body = beside(self._list(left, height - 1), self._plate(cells - left, height - 1))
        return [self._heading(cells), *body]

    def _heading(self, cells: int) -> Row:
        tabs = [
            Span(f"[{name.upper()}]", "title")
            if kind == self.kind
            else Span(f" {name} ", "", "turn")
            for kind, name in (("ship", "Ships"), ("crew", "Crews"))
        ]
        trouble: Row = []
        if self.catalogue.left_out:
            label = Span(f" {left_out_label(self.catalogue)}: see why ", "warn")
            trouble = clickable(row(Span("p", "key"), label), "left_out")
        return spread(row(Span(" Shipyard   ", "title"), tabs[0], " ", tabs[1]), trouble, cells)

    def _list(self, cells: int, height: int) -> list[Row]:
        specs, chosen, own = self.specs, self.key, self.catalogue.own[self.kind]
        keys = list(specs)
        shown, rows = window(len(keys), keys.index(chosen), height - 2), []
        for at in shown:
            key = keys[at]
            label = specs[key].name if cells > 30 else key
            line = spread(label, Span("yours" * (key in own), "dim"), cells - 6)
            rows.append(picked(line, cells - 4, key == chosen, f"choose({at})"))
        page = len(shown)
        more = more_marks(shown, len(keys), f"jump({-page})", f"jump({page})")
        return box(
            rows,
            cells,
            height,
            right=more[:1] * bool(shown.start),
            foot_right=more[-1:] * (shown.stop < len(keys)),
        )

    def _plate(self, cells: int, height: int) -> list[Row]:
        spec, self.room = self.specs[self.key], height - 2
        if isinstance(spec, Crew):
            rows = plates.crew_plate(spec, cells - 4, self.room)
        else:
            rows = plates.ship_plate(spec, cells - 4, self.room, own=self.own)
        self.top = max(0, min(self.top, len(rows) - self.room))
        shown = range(self.top, min(len(rows), self.top + self.room))
        more = more_marks(shown, len(rows), "leap(-1)", "leap(1)")
        file = f"{self.kind}s/{self.key}.toml" if self.own else ""
        return box(
            rows[self.top :],
            cells,
            height,
            Span(spec.name, "title"),
            foot=Span(file, "dim"),
            foot_right=row(Span("pgup pgdn  ", "dim"), more) if more else "",
        )

    def action_choose(self, at: int) -> None:
        self.chosen[self.kind], self.top = list(self.specs)[at], 0

    def action_move(self, step: int) -> None:
        self.action_choose((list(self.specs).index(self.key) + step) % len(self.specs))

    def action_jump(self, step: int) -> None:
        at = list(self.specs).index(self.key) + step
        self.action_choose(max(0, min(len(self.specs) - 1, at)))

    def action_leap(self, step: int) -> None:
        self.top += step * (self.room - 1)

    def action_turn(self) -> None:
        self.kind, self.top = "crew" if self.kind == "ship" else "ship", 0

    def action_edit(self) -> None:
        if not self.own:
            return self.action_copy()
        spec, path = self.specs[self.key], self.catalogue.own[self.kind][self.key]
        if isinstance(spec, Crew):
            return self._open(CrewForm(Draft(spec, path)))
        return self._open(ShipForm(Draft(spec, path), self.catalogue.ships))

    def action_copy(self) -> None:
        spec = self.specs[self.key]
        if isinstance(spec, Crew):
            self._open(CrewForm(copy_of(spec)))
        else:
            self._open(ShipForm(copy_of(spec), self.catalogue.ships))

    def _open(self, form: ShipForm | CrewForm) -> None:
        self.form = form
        self.app.push_screen(form)

    def action_fight(self) -> None:
        fight_with(self, self.kind, self.key)

    def action_left_out(self) -> None:
        if not self.catalogue.left_out:
            raise GameError("no file was left out")
        self.app.push_screen(left_out_reader(self.catalogue))
