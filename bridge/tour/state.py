"""The state of a tour in progress, and the working copy through which it is changed."""

from typing import Any, Literal

from attrs import define, evolve, field, frozen

from bridge.core.records import Event, record
from bridge.core.seeded import Stream
from bridge.scenes.party import Party

from .captains import Captain
from .specs import BattleStart, Tour, TourEvent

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
# The things that are counted for the medals.
MedalCounter = Literal[
    "won", "withdrew", "spared", "prizes", "talked", "docked", "rematches", "fallen"
]


@frozen
class Stop:
    """One place on a tour's chart: a battle, an event or a dock."""

    kind: StopKind
    place: str
    # The lanes of the next leg that it leads to.
    onward: tuple[int, ...]
    # A captain's id, or an event's.
    subject: str = ""
    mission: Mission = "duel"
    terrain: str = ""
    twist: str = ""


Chart = tuple[tuple[Stop, ...], ...]


@frozen
class TourTask:
    """An entry on a tour's agenda, which becomes one scene at the present stop."""

    kind: TaskKind
    # A captain's id, the number of an event's approach, or what a refit or a promotion is for.
    about: str = ""
    footing: BattleStart = "even"


@frozen
class ReturningEnemy:
    """A captain who will join a later battle, and the first leg at which they may (`due`)."""

    captain: str
    due: int


@frozen
class TourState:
    """How far a tour has come: its chart, route, agenda, money and enemies. It is saved.

    The ship and crew are kept beside it, in a `Party`.
    """

    seed: int
    chart: Chart
    # The tasks still to be played. The first is the current scene.
    agenda: tuple[TourTask, ...]
    # The crew's prize money.
    prize: int
    # The lane taken in each leg so far, and what happened there.
    route: tuple[int, ...] = ()
    story: tuple[str, ...] = ()
    hull: str = ""
    refits: tuple[str, ...] = ()
    # The refits that were last offered and not taken, and the knacks that officers have.
    refused: tuple[str, ...] = ()
    knacks: tuple[str, ...] = ()
    # What has been bought at this dock.
    bought: tuple[str, ...] = ()
    # The ids of the captains who have been fought.
    met: tuple[str, ...] = ()
    grudges: tuple[ReturningEnemy, ...] = ()
    # The captain who will join the last battle, and the Structure that the flagship has gained.
    friend: str = ""
    flagship: int = 0
    deeds: dict[str, int] = field(factory=dict)
    # "won", "lost", or "draw" for a ship that came home without beating the flagship.
    result: str = ""

    @property
    def leg(self) -> int:
        """The number of the present stop, from 1. It is 0 before the first."""
        return len(self.route)

    @property
    def stop(self) -> Stop:
        """The stop at which the ship is now."""
        return self.chart[self.leg - 1][self.route[-1]]

    @property
    def lanes_ahead(self) -> tuple[int, ...]:
        """The positions in the next leg of the stops that can be reached from here."""
        return self.stop.onward if self.route else tuple(range(len(self.chart[0])))

    def count(self, deed: MedalCounter) -> int:
        """Return how often the crew has done one of the things that medals are given for."""
        return self.deeds.get(deed, 0)

    def stream(self, purpose: str) -> Stream:
        """Return random numbers for one purpose at this stop. Nothing done earlier changes them."""
        return Stream(self.seed, f"tour/{self.leg}/{self.route[-1:]}/{purpose}")


@record("tour_news")
class TourNews(Event):
    """A sentence on what came of a tour's last scene, such as a reward or a wound."""

    text: str


@define
class TourUpdate:
    """A mutable working copy of a tour's state and party, for applying the result of a scene.

    `news` collects the sentences that tell the players what has changed.
    """

    tour: Tour
    state: TourState
    party: Party
    news: list[str] = field(factory=list)

    @property
    def flagship(self) -> Captain:
        """The captain of the flagship, who waits at the last stop."""
        return self.captain(self.state.chart[-1][0].subject)

    @property
    def event(self) -> TourEvent:
        """The event at the present stop."""
        return self.tour.pack.events[self.state.stop.subject]

    def captain(self, key: str) -> Captain:
        """Return the captain with this id."""
        return self.tour.pack.captains[key]

    def change(self, **changes: Any) -> None:
        """Replace these fields of the tour's state."""
        self.state = evolve(self.state, **changes)

    def queue_tasks(self, *tasks: TourTask) -> None:
        """Put tasks at the front of the agenda, so that their scenes are played next."""
        self.change(agenda=(*tasks, *self.state.agenda))

    def count(self, deed: MedalCounter) -> None:
        """Add one to the count of something that medals are given for."""
        self.change(deeds=self.state.deeds | {deed: self.state.count(deed) + 1})

    def add_to_story(self, sentence: str) -> None:
        """Add a sentence to this stop's entry in the ship's story. Before the first, do nothing."""
        if self.state.story:
            *earlier, entry = self.state.story
            self.change(story=(*earlier, f"{entry} {sentence}"))
