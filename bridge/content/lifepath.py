"""Building an officer from the chart in lifepath.toml: an Origin, then three career stages."""

from collections.abc import Iterable
from functools import cache

from attrs import evolve, frozen
from cattrs import Converter

from bridge.battle.rules.advancement import MOST_DOTS
from bridge.battle.specs import Aspect, Sheet
from bridge.core.terms import STATION_SKILL
from bridge.scenes.parley.traits import ParleyProfile, Trait

from .crews import blank_crew
from .source import packaged

VALUE_DIE, ASSET_DIE = 10, 6


@frozen
class LifeChoice:
    """One option at a stage of a lifepath, with the traits that it raises and adds."""

    name: str
    raises: tuple[str, ...]
    value: str = ""
    statement: str = ""
    department: str = ""
    specialty: str = ""
    asset: str = ""
    nature: str = ""
    aspect: Aspect | None = None

    def traits(self, station: str) -> list[str]:
        """List the traits that it raises for an officer of this station.

        With none, that is Medicine.
        """
        skill = STATION_SKILL.get(station, "medicine")
        return [skill if key == "station" else key for key in self.raises]


@frozen
class LifeStage:
    """One stage of a lifepath: its question, and the options that answer it."""

    name: str
    question: str
    paths: tuple[LifeChoice, ...]


@cache
def chart() -> tuple[LifeStage, ...]:
    """Return the stages of the bundled lifepath chart."""
    stages = packaged(__package__, "lifepath.toml")["stages"]
    strict = Converter(forbid_extra_keys=True)
    return tuple(strict.structure(stage, LifeStage) for stage in stages)


def sheet_from_lifepath(officer: Sheet, paths: Iterable[LifeChoice]) -> Sheet:
    """Build a new sheet from these choices. The officer keeps their name, station and away
    table.
    """
    paths, dots = list(paths), dict(blank_crew().sheets[officer.station].dots)
    for path in paths:
        for trait in path.traits(officer.station):
            dots[trait] = min(MOST_DOTS, dots[trait] + 1)
    profile = ParleyProfile(
        {path.value: VALUE_DIE for path in paths if path.value},
        {path.value: path.statement for path in paths if path.value},
        {path.department: path.specialty for path in paths if path.specialty},
        tuple(Trait(path.asset, ASSET_DIE) for path in paths if path.asset),
    )
    return evolve(
        officer,
        dots=dots,
        aspects=tuple(path.aspect for path in paths if path.aspect),
        nature=next((path.nature for path in paths if path.nature), officer.nature),
        extras=officer.extras | {"parley": profile},
    )
