"""The ship and crew that go from one scene to the next, and what they carry with them."""

from typing import Any

from attrs import evolve, field, frozen

from bridge.battle.effects import Mark
from bridge.battle.rules.advancement import health_after
from bridge.battle.scenario import ShipSetup, Wear
from bridge.battle.specs import Crew, HouseRules, Sheet, ShipClass
from bridge.core import limits
from bridge.core.records import SceneDetail
from bridge.core.terms import weapon_system

from .wear import marks_after_dock, wear_after_dock


@frozen
class Complication:
    """A lasting trouble on an officer, such as Dazed, whose die a parley's opponent can use."""

    name: str
    sides: int
    # How many more scenes it lasts, if it passes by itself.
    scenes: int | None = None
    # Only proper medical care ends it.
    wound: bool = False


@frozen
class OfficerState:
    """One officer's Health, Courage and other changing figures between scenes."""

    health: int
    courage: int
    nature_met: bool = False
    dead: bool = False
    plot_points: int = 1
    complications: tuple[Complication, ...] = ()
    # The Values that have been challenged in this episode.
    challenged: tuple[str, ...] = ()
    # What a kind of scene keeps for itself, under its name.
    records: dict[str, SceneDetail] = field(factory=dict)


@frozen
class Refitting:
    """The ids of a party's refits, with its ship's class before and after them."""

    before: ShipClass
    refits: tuple[str, ...]
    after: ShipClass


@frozen
class Memory:
    """What a party keeps that no scene changes."""

    # The GM's own. No player is ever shown them.
    notes: str = ""
    # The players' recap of the last game.
    previously: tuple[str, ...] = ()
    rules: HouseRules = field(factory=HouseRules)
    refitting: Refitting | None = None
    # Those who got away, the latest last. Their places on the map mean nothing.
    enemies: tuple[ShipSetup, ...] = ()


@frozen
class Party:
    """The players' ship and crew between scenes or games, with their damage and history."""

    # The ship's id, under which its seat and its dice are found in every scene.
    id: str
    name: str
    side: str
    ship_class: ShipClass
    crew: Crew
    structure: int
    salvos: tuple[int, ...]
    members: dict[str, OfficerState]
    # A line for each game and each thing that the GM has done between them.
    history: tuple[str, ...] = ()
    # What the GM has said will last. The ship begins each battle with these (20.1).
    conditions: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    memory: Memory = field(factory=Memory)

    @property
    def _refitting(self) -> Refitting:
        """The ship's refits. Once a tour has changed its class further, they are part of that."""
        known = self.memory.refitting
        is_current = known is not None and known.after == self.ship_class
        return known if known and is_current else Refitting(self.ship_class, (), self.ship_class)

    @property
    def refits(self) -> tuple[str, ...]:
        """The ids of the refits that the GM has given the ship."""
        return self._refitting.refits

    @property
    def class_before_refits(self) -> ShipClass:
        """The ship's class without those refits."""
        return self._refitting.before

    @property
    def lasting_names(self) -> list[str]:
        """What each lasting Condition and mark is called."""
        systems = evolve(self.ship_class, idle=False)
        conditions = (f"{systems.system_name(each)} Condition" for each in self.conditions)
        return [*conditions, *(mark.name for mark in self.marks)]

    def remembering(self, **changes: Any) -> "Party":
        """Return the party with these fields of its memory changed."""
        return evolve(self, memory=evolve(self.memory, **changes))

    @property
    def living(self) -> list[str]:
        """The keys of the officers who are not dead."""
        return [station for station, member in self.members.items() if not member.dead]

    @property
    def living_or_all(self) -> list[str]:
        """The keys of the living officers, or of all if none is, so an episode can end."""
        return self.living or list(self.members)

    @property
    def wear(self) -> Wear:
        """What is left of the ship and crew, with its Conditions. The dead have no Health."""
        return Wear(
            boxes={"structure": self.structure},
            salvos={weapon_system(at): left for at, left in enumerate(self.salvos)},
            conditions=self.conditions,
            health={key: 0 if each.dead else each.health for key, each in self.members.items()},
            courage={key: each.courage for key, each in self.members.items()},
        )

    def with_wear(self, wear: Wear) -> "Party":
        """Return the party with this wear in place of its own.

        Its shield damage and Conditions are dropped: only the GM's word makes a Condition last.
        """
        weapons = enumerate(self.ship_class.weapons)
        members = {
            key: evolve(
                member,
                health=wear.health.get(key, self.crew.sheets[key].health),
                courage=wear.courage.get(key, member.courage),
            )
            for key, member in self.members.items()
        }
        return evolve(
            self,
            structure=wear.boxes.get("structure", self.ship_class.structure),
            salvos=tuple(wear.salvos.get(weapon_system(at), each.salvos) for at, each in weapons),
            members=members,
        )

    def with_member(self, station: str, **changes: Any) -> "Party":
        """Return the party with these fields of one officer's state changed."""
        changed = evolve(self.members[station], **changes)
        return evolve(self, members=self.members | {station: changed})

    def with_sheet(self, sheet: Sheet) -> "Party":
        """Return the party with one officer's sheet replaced. Their wounds stay as they were."""
        key, was = sheet.station, self.crew.sheets[sheet.station]
        health = health_after(was, sheet, self.members[key].health)
        return evolve(self.with_member(key, health=health), crew=self.crew.with_sheet(sheet))

    def with_crew(self, crew: Crew, new_keys: dict[str, str]) -> "Party":
        """Return the party after a change of seats. Officers keep their state; a recruit is
        fresh.
        """
        kept = {now: self.members[was] for was, now in new_keys.items()}
        members = {
            key: kept.get(key) or OfficerState(sheet.health, self.memory.rules.courage)
            for key, sheet in crew.sheets.items()
        }
        return evolve(self, crew=crew, members=members)

    def with_history_line(self, event: str) -> "Party":
        """Return the party with a line added to its history."""
        return evolve(self, history=(*self.history, event)[-limits.HISTORY :])

    def docked(self) -> "Party":
        """Return the party after an episode's dock, which also ends wounds such as Wounded."""
        party, members = self.with_wear(wear_after_dock(self.wear)), dict(self.members)
        for key in self.living:
            kept = tuple(each for each in members[key].complications if not each.wound)
            members[key] = evolve(party.members[key], complications=kept)
        return evolve(party, members=members, conditions=(), marks=marks_after_dock(self.marks))

    def for_a_new_episode(self) -> "Party":
        """Return the party with Courage, Natures, Plot Points and Values as new.

        Of its Complications, only wounds stay.
        """
        party = self
        for station, was in self.members.items():
            wounds = tuple(each for each in was.complications if each.wound)
            fresh = OfficerState(
                was.health, self.memory.rules.courage, dead=was.dead, records=was.records
            )
            party = evolve(
                party, members=party.members | {station: evolve(fresh, complications=wounds)}
            )
        return party
