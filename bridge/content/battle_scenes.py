"""Reading and writing a battle as a scene of an episode."""

from typing import Any

from attrs import evolve

from bridge.battle.rules.references import scenario_with_names
from bridge.core import limits
from bridge.core.records import SceneDetail
from bridge.core.terms import BANDS, RESULTS
from bridge.scenes import battles
from bridge.scenes.episode import BattleScene, SceneChange

from .scenarios import scenario_data
from .scene_formats import EpisodeContext, SceneFormat
from .table import Table, normalize_key
from .trigger_checks import outcome_names


class BattleFormat(SceneFormat):
    """A battle's scene: a scenario, in which one ship stands in for the episode's own."""

    finer = tuple(battles.PLAIN_OUTCOMES)

    def read_scene(self, table: Table, episode: EpisodeContext) -> tuple[SceneDetail, str]:
        """Read the scenario. Its stand-in is named as the episode's ship, to keep the same id."""
        name, side, lookup = episode
        scenario = lookup.scenario(table)
        if scenario is None or table.problems:
            return SceneDetail(), ""
        own = next((ship for ship in scenario.ships if ship.control == "human"), None)
        if own is None or own.side != side or own.hidden or own.arrives:
            need = f'a ship in sight on side "{side}" with control = "human"'
            table.complain("scenario", f"needs {need}, whose place the episode's ship takes")
            return SceneDetail(), ""
        others = [ship for ship in scenario.ships if ship is not own]
        if any(
            normalize_key(ship.name) == normalize_key(name) for ship in (*others, *scenario.objects)
        ):
            table.complain("scenario", f'has another ship called "{name}"')
        own_first = evolve(scenario, ships=(own, *others))
        detail = BattleScene(scenario_with_names(own_first, {own.name: name}))
        return detail, scenario.briefing

    def scene_data(self, detail: BattleScene) -> dict[str, Any]:
        return {"scenario": scenario_data(detail.scenario)}

    def needed_outcomes(self, detail: SceneDetail) -> tuple[str, ...]:
        return RESULTS

    def finer_outcomes(self, detail: SceneDetail) -> tuple[str, ...]:
        named = outcome_names(detail.scenario) if isinstance(detail, BattleScene) else ()
        return *self.finer, *(name for name in named if name not in RESULTS)

    def read_picture(self, table: Table) -> str:
        table.forbid("picture", "a battle has its map for a picture")
        return ""

    def read_change(
        self, table: Table, change: SceneChange, detail: SceneDetail, episode: EpisodeContext
    ) -> SceneChange:
        if not isinstance(detail, BattleScene):
            # The scenario could not be read, so there are no ships to check the keys against.
            table.accept_other_keys()
        elif table.has("ship"):
            change = evolve(
                change,
                ship=table.choice("ship", [ship.name for ship in detail.scenario.ships]),
                absent=table.flag("absent"),
                revealed=table.flag("revealed"),
                morale=table.number_or_none("morale", 1, limits.BOXES),
                structure=table.number_or_none("structure", 1, limits.BOXES),
                band=table.number_or_none("band", 1, BANDS),
            )
            if change.absent and change.ship == episode.ship_name:
                table.complain("absent", "the episode's own ship cannot be left out")
        return change
