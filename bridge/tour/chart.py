"""Generating a tour's chart from its seed: legs of three stops each, and then the flagship."""

from collections.abc import Iterator
from itertools import cycle

from bridge.core.seeded import Stream

from .specs import Tour
from .state import Chart, Mission, Stop, StopKind

_Leg = tuple[StopKind, ...]
_OPENING: tuple[_Leg, ...] = (("fight", "fight", "fight"), ("event", "event", "fight"))
# One of these comes next. Each has a leg on which no battle can be avoided.
_MIDDLES: tuple[tuple[_Leg, ...], ...] = (
    (
        ("fight", "fight", "peril"),
        ("dock", "event", "event"),
        ("event", "fight", "peril"),
        ("event", "event", "dock"),
        ("fight", "fight", "peril"),
    ),
    (
        ("event", "fight", "peril"),
        ("fight", "fight", "peril"),
        ("dock", "event", "event"),
        ("fight", "fight", "peril"),
        ("event", "event", "event"),
    ),
    (
        ("fight", "fight", "peril"),
        ("event", "event", "dock"),
        ("fight", "fight", "peril"),
        ("event", "event", "event"),
        ("event", "fight", "peril"),
    ),
)
_LAST: _Leg = ("dock", "event", "fight")
LEGS = len(_OPENING) + len(_MIDDLES[0]) + 2
# For each lane, the sets of lanes in the next leg that a stop there may lead to.
_FORKS = {0: ((0, 1),), 1: ((0, 1), (1, 2), (0, 2), (0, 1, 2)), 2: ((1, 2),)}
_MISSIONS: dict[StopKind, tuple[Mission, ...]] = {
    "fight": ("duel",) * 7 + ("convoy", "chase", "take"),
    "peril": ("duel",) * 4 + ("pack", "hold"),
}
_PLACES = """
Carrow Gap, The Sisters, Hob's Lantern, Marl Deep, Pennywhistle, The Shambles, Saint Orrin,
Gannet Roads, Low Meridian, Tallow Reach, The Narrows, Cold Harbour, Widow's Mite, Brack,
Long Acre, The Anvil, Fathom Nine, Ember Shoal, Quill Point, Dunnage, The Weir, Old Tithe,
Kettle Sound, Farthing, Slack Water, Bell Rock, The Stair, Rushlight, Noon Gun, Lazaret
"""


def generate_chart(tour: Tour, seed: int) -> Chart:
    """Generate a tour's stops from its seed, with their kinds, captains, events and links."""
    stream, pack = Stream(seed, "tour/chart"), tour.pack

    def dealt(options: list[str]) -> Iterator[str]:
        """Yield the options in a shuffled order, over and over."""
        return cycle(stream.shuffled(sorted(options)))

    places = dealt([name.strip() for name in _PLACES.split(",")])
    captains = dealt([key for key, each in pack.captains.items() if not each.flagship])
    flagships = dealt([key for key, each in pack.captains.items() if each.flagship])
    events = dealt(list(pack.events))
    twists = dealt(list(pack.twists))
    # Half of the battles that have no twist are in open space.
    terrains = [*tour.stock.terrain, *[""] * len(tour.stock.terrain)]
    legs = (*_OPENING, *stream.choice(_MIDDLES), _LAST)

    def stop(leg: int, lane: int, kind: StopKind) -> Stop:
        """Generate the stop of this kind in one lane of a leg."""
        onward = (0,) if leg == len(legs) else stream.choice(_FORKS[lane])
        if kind not in _MISSIONS:
            return Stop(kind, next(places), onward, next(events) if kind == "event" else "")
        captain, mission = next(captains), stream.choice(_MISSIONS[kind])
        # A captain who is known for charging is never found running.
        if leg == 1 or (mission, pack.captains[captain].stance) == ("chase", "aggressive"):
            mission = "duel"
        if leg > 1 and mission == "duel" and pack.twists:
            return Stop(kind, next(places), onward, captain, twist=next(twists))
        return Stop(kind, next(places), onward, captain, mission, stream.choice(terrains))

    chart = [
        tuple(stop(leg, lane, kind) for lane, kind in enumerate(stream.shuffled(kinds)))
        for leg, kinds in enumerate(legs, 1)
    ]
    return (*chart, (Stop("flagship", next(places), (), next(flagships)),))
