"""The ship and crew that go from one scene to the next, and what they carry with them."""

from typing import Any

from attrs import evolve, field, frozen

from bridge.battle.specs import Crew, ShipClass
from bridge.core.records import Detail


@frozen
class Complication:
    name: str
    sides: int
    # How many more scenes it lasts, if it passes by itself.
    scenes: int | None = None
    # Only proper medical care ends it.
    wound: bool = False


@frozen
class Member:
    """One officer's state between scenes."""

    health: int
    courage: int
    nature_met: bool = False
    dead: bool = False
    plot_points: int = 1
    complications: tuple[Complication, ...] = ()
    # The Values that have been challenged in this episode.
    challenged: tuple[str, ...] = ()
    # What a kind of scene keeps for itself, under its name.
    records: dict[str, Detail] = field(factory=dict)


@frozen
class Party:
    # The ship's id, under which its seat and its dice are found in every scene.
    id: str
    name: str
    side: str
    ship_class: ShipClass
    crew: Crew
    structure: int
    salvos: tuple[int, ...]
    members: dict[str, Member]

    @property
    def living(self) -> list[str]:
        return [station for station, member in self.members.items() if not member.dead]

    def with_member(self, station: str, **changes: Any) -> "Party":
        changed = evolve(self.members[station], **changes)
        return evolve(self, members=self.members | {station: changed})
