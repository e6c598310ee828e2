"""How far a tour has come, and all that it remembers."""

from typing import Any, Literal

from attrs import define, evolve, field, frozen

from bridge.core.records import Event, record
from bridge.core.seeded import Stream
from bridge.scenes.party import Party

from .specs import Captain, Footing, Incident, Tour

StopKind = Literal["fight", "peril", "event", "dock", "flagship"]
Mission = Literal["duel", "pack", "convoy", "hold", "chase", "take"]
TaskKind = Literal[
    "commission",
    "chart",
    "meeting",
    "talk",
    "battle",
    "prisoner",
    "refit",
    "promotion",
    "event",
    "trial",
    "dock",
    "home",
]
# What is counted for the medals.
Deed = Literal["won", "withdrew", "spared", "prizes", "talked", "docked", "rematches", "fallen"]


@frozen
class Stop:
    kind: StopKind
    place: str
    # The lanes of the next leg that it leads to.
    onward: tuple[int, ...]
    # A captain's id, or an event's.
    subject: str = ""
    mission: Mission = "duel"
    terrain: str = ""


Chart = tuple[tuple[Stop, ...], ...]


@frozen
class TourTask:
    """A scene that is still to be played at this stop."""

    kind: TaskKind
    # A captain's id, the number of an event's approach, or what a refit or a promotion is for.
    about: str = ""
    footing: Footing = "even"


@frozen
class Grudge:
    """An enemy who is still out there, and the leg from which they may come back."""

    captain: str
    due: int


@frozen
class Voyage:
    seed: int
    chart: Chart
    # The first is the scene that is up.
    agenda: tuple[TourTask, ...]
    prize: int
    # The lane taken in each leg so far, and what happened there.
    route: tuple[int, ...] = ()
    story: tuple[str, ...] = ()
    hull: str = ""
    refits: tuple[str, ...] = ()
    # What has been bought at this dock.
    bought: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    grudges: tuple[Grudge, ...] = ()
    # The captain who will join the last battle, and the Structure that the flagship has gained.
    friend: str = ""
    flagship: int = 0
    deeds: dict[str, int] = field(factory=dict)
    # "won", "lost", or "draw" for a ship that came home without beating the flagship.
    result: str = ""

    @property
    def leg(self) -> int:
        """From 1, and 0 before the first stop."""
        return len(self.route)

    @property
    def stop(self) -> Stop:
        return self.chart[self.leg - 1][self.route[-1]]

    @property
    def lanes_ahead(self) -> tuple[int, ...]:
        return self.stop.onward if self.route else tuple(range(len(self.chart[0])))

    def count(self, deed: Deed) -> int:
        return self.deeds.get(deed, 0)

    def stream(self, purpose: str) -> Stream:
        """It depends on the stop, and on nothing that was done before it."""
        return Stream(self.seed, f"tour/{self.leg}/{self.route[-1:]}/{purpose}")


@record("tour_news")
class News(Event):
    text: str


@define
class Cruise:
    """A tour between two scenes, while the consequences of the first are worked out."""

    tour: Tour
    voyage: Voyage
    party: Party
    news: list[str] = field(factory=list)

    @property
    def flagship(self) -> Captain:
        return self.captain(self.voyage.chart[-1][0].subject)

    @property
    def incident(self) -> Incident:
        return self.tour.pack.events[self.voyage.stop.subject]

    def captain(self, key: str) -> Captain:
        return self.tour.pack.captains[key]

    def change(self, **changes: Any) -> None:
        self.voyage = evolve(self.voyage, **changes)

    def next_up(self, *tasks: TourTask) -> None:
        self.change(agenda=(*tasks, *self.voyage.agenda))

    def count(self, deed: Deed) -> None:
        self.change(deeds=self.voyage.deeds | {deed: self.voyage.count(deed) + 1})

    def log(self, sentence: str) -> None:
        """Add to this stop's entry in the ship's story."""
        *earlier, entry = self.voyage.story
        self.change(story=(*earlier, f"{entry} {sentence}"))
