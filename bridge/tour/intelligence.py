"""Descriptions of the chart and its stops, limited to what the crew may know."""

from collections.abc import Iterator

from . import encounters
from .menu import TourPlot, Waypoint
from .officers import is_wounded
from .voyage import Cruise, Mission, Stop

ORDERS: dict[Mission, str] = {
    "duel": "Defeat the enemy ship.",
    "pack": "There are two enemy ships. Defeat them both.",
    "convoy": "Protect the freighter, and defeat the enemy ship.",
    "hold": f"There are two enemy ships. Hold out for {encounters.HOLD_FOR} turns.",
    "chase": "The enemy is running. Stop it before it jumps.",
    "take": "Capture the enemy ship: disable it, and do not aim at the hull.",
}
_TASKS: dict[Mission, str] = {
    "pack": "two ships",
    "convoy": "escort",
    "hold": "hold out",
    "chase": "chase",
    "take": "capture",
}
_DOCK = "A dock, which sells repairs, missiles, shore leave and refits for prize money."


def sign(cruise: Cruise, stop: Stop) -> str:
    """Return the one word that the chart shows for a stop, such as "fight" or "wreck"."""
    return cruise.tour.pack.events[stop.subject].sign if stop.kind == "event" else stop.kind


def headline(cruise: Cruise, stop: Stop) -> str:
    """Describe a stop in a few words: its kind, its mission and its terrain."""
    if stop.kind in ("event", "dock"):
        return sign(cruise, stop)
    sky = cruise.tour.stock.terrain[stop.terrain].name.lower() if stop.terrain else ""
    return " · ".join(filter(None, (stop.kind, _TASKS.get(stop.mission), sky)))


def enemy(cruise: Cruise, leg: int, stop: Stop, key: str) -> str:
    """Describe the captain who is met at a stop: their ship, its Structure and how they fight."""
    ship = encounters.captains_ship(cruise, key, encounters.pressure(cruise, leg, stop))
    captain, spec = cruise.captain(key), ship.ship_class
    told = f"{captain.name}, in the {ship.name}: {spec.name}, Structure {spec.structure}."
    if grudge := encounters.returning(cruise, leg, stop):
        return f"{told} {captain.manner} {cruise.captain(grudge.captain).name} is close behind."
    return f"{told} {captain.manner}"


def report(cruise: Cruise, leg: int, stop: Stop) -> str:
    """Describe a stop as it is known from the one before it."""
    if stop.kind == "event":
        return cruise.tour.pack.events[stop.subject].rumour
    if stop.kind == "dock":
        return _DOCK
    return enemy(cruise, leg, stop, stop.subject) + (
        " A win earns two refits." if stop.kind == "peril" else ""
    )


def _rumours(cruise: Cruise) -> Iterator[str]:
    """Yield sentences on where the flagship waits, who is hunting the crew and who will help."""
    voyage, last = cruise.voyage, cruise.voyage.chart[-1][0]
    ship = encounters.class_of(cruise, last.subject)
    yield f"The {cruise.flagship.ship} ({ship.name}) waits at {last.place}."
    for grudge in voyage.grudges:
        yield f"{cruise.captain(grudge.captain).name} is hunting you."
    if voyage.friend:
        yield f"{cruise.captain(voyage.friend).name} will join the last battle."


def plot(cruise: Cruise) -> TourPlot:
    """Return the chart and the ship's state as the players may see them."""
    voyage, party = cruise.voyage, cruise.party
    legs = tuple(
        tuple(Waypoint(sign(cruise, x), x.place, headline(cruise, x), x.onward) for x in leg)
        for leg in voyage.chart
    )
    return TourPlot(
        legs=legs,
        route=voyage.route,
        difficulty=cruise.tour.difficulty,
        prize=voyage.prize,
        ship=None if voyage.agenda[0].kind == "commission" else party.ship_class,
        name=party.name,
        structure=party.structure,
        salvos=party.salvos,
        courage=sum(member.courage for member in party.members.values()),
        wounded=tuple(s.name for key, s in party.crew.sheets.items() if is_wounded(party, key)),
        refits=tuple(cruise.tour.pack.refits[key].name for key in voyage.refits),
        rumours=tuple(_rumours(cruise)),
    )
