"""The lifepath's questions, one window a stage. Nothing changes until the last is answered."""

from collections.abc import Callable
from functools import partial

from bridge.battle.specs import Sheet
from bridge.content.lifepath import ASSET_DIE, VALUE_DIE, LifeChoice, chart, sheet_from_lifepath
from bridge.core.terms import TRAIT_NAMES
from bridge.present.narration.line import Span

from ..kit.dialogs import Pick
from ..kit.listing import Item
from ..kit.shell import Shell

_WIDE = 78


def _gains_text(path: LifeChoice, station: str) -> str:
    """What a lifepath's choice adds to a sheet, in words.

    The station's own skill is left out: it is the same for every choice, so the question tells of
    it.
    """
    own = zip(path.raises, path.traits(station), strict=True)
    gifts = [f"+1 {TRAIT_NAMES[trait]}" for key, trait in own if key != "station"]
    dice = (path.value.title(), VALUE_DIE), (path.asset, ASSET_DIE)
    gifts += [f"{name} d{sides}" for name, sides in dice if name]
    return ", ".join(filter(None, (*gifts, path.specialty, path.nature)))


def build_by_lifepath(
    app: Shell, officer: Sheet, put: Callable[[Sheet], object], *taken: LifeChoice
) -> None:
    """Ask the lifepath's next stage after those `taken`, and at the end pass the sheet to `put`."""
    stages = chart()
    if len(taken) == len(stages):
        put(sheet_from_lifepath(officer, taken))
        return
    stage, go_on = stages[len(taken)], partial(build_by_lifepath, app, officer, put, *taken)
    choices = [
        Item(p.name, partial(go_on, p), _gains_text(p, officer.station)) for p in stage.paths
    ]
    trains = all("station" in path.raises for path in stage.paths)
    so_far = " › ".join(path.name for path in taken) or "This replaces the officer's sheet."
    text = [
        Span(so_far, "dim"),
        Span(stage.question + (" Each adds 1 to the station's skill." if trains else "")),
    ]
    heading = f"Lifepath {len(taken) + 1} of {len(stages)}: {stage.name}"
    app.push_screen(Pick(heading, choices, text, cells=_WIDE))
