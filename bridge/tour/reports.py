"""Descriptions of the chart and its stops, limited to what the crew may know."""

from collections.abc import Iterator

from bridge.battle.scenario import ShipSetup

from . import builds, encounters, twists
from .captains import Captain
from .menu import KnownStop, TourOverview
from .officers import is_wounded
from .state import Mission, Stop, TourUpdate
from .strength import enemy_strength

_MISSION_BRIEFINGS: dict[Mission, str] = {
    "duel": "Defeat the enemy ship.",
    "pack": "There are two enemy ships. Defeat them both.",
    "convoy": "Protect the freighter, and defeat the enemy ship.",
    "hold": f"There are two enemy ships. Hold out for {encounters.HOLD_OUT_TURNS} turns.",
    "chase": "The enemy is running. Stop it before it jumps.",
    "take": "Capture the enemy ship: disable it, and do not aim at the hull.",
}
_MISSION_LABELS: dict[Mission, str] = {
    "pack": "two ships",
    "convoy": "escort",
    "hold": "hold out",
    "chase": "chase",
    "take": "capture",
}
_DOCK = "A dock, which sells repairs, missiles, shore leave and refits for prize money."


def stop_label(update: TourUpdate, stop: Stop) -> str:
    """Return the one word that the chart shows for a stop, such as "fight" or "wreck"."""
    return update.tour.pack.events[stop.subject].sign if stop.kind == "event" else stop.kind


def stop_summary(update: TourUpdate, stop: Stop) -> str:
    """Describe a stop in a few words: its kind, its mission and its terrain."""
    if stop.kind in ("event", "dock"):
        return stop_label(update, stop)
    terrain = update.tour.stock.terrain[stop.terrain].name.lower() if stop.terrain else ""
    twist = twists.twist_at(update, stop)
    mission = twist.scenario.title.lower() if twist else _MISSION_LABELS.get(stop.mission)
    return " · ".join(filter(None, (stop.kind, mission, terrain)))


def orders_at(update: TourUpdate, stop: Stop) -> str:
    """Return what the crew is to do in the battle at a stop."""
    if twist := twists.twist_at(update, stop):
        return twists.briefing(twist)
    if stop.kind == "flagship":
        return "Defeat the flagship to win the tour."
    return _MISSION_BRIEFINGS[stop.mission]


def _moves_text(captain: Captain) -> str:
    """Name a captain's move and the stations that answer it, or count their phases."""
    if captain.phases[1:]:
        return f"The battle has {len(captain.phases)} phases."
    if captain.move is None:
        return ""
    stations = " or ".join(dict.fromkeys(each.roll.station for each in captain.move.answers))
    return f"Beware of {captain.move.name}{stations and f' ({stations})'}."


def describe_captain(captain: Captain, ship: ShipSetup) -> str:
    """Describe a captain in this ship: its class, its Structure and how they fight."""
    spec = ship.ship_class
    text = f"{captain.name}, in the {ship.name}: {spec.name}, Structure {spec.structure}."
    return f"{text} {captain.manner} {_moves_text(captain)}".strip()


def describe_enemy(update: TourUpdate, leg: int, stop: Stop, key: str) -> str:
    """Describe the captain who is met at a stop: their ship, its Structure and how they fight."""
    ship = encounters.captains_ship(update, key, enemy_strength(update, leg, stop))
    text = describe_captain(update.captain(key), ship)
    if returning := encounters.returning_enemy_at(update, leg, stop):
        return f"{text} {update.captain(returning.captain).name} is close behind."
    return text


def describe_stop(update: TourUpdate, leg: int, stop: Stop) -> str:
    """Describe a stop as it is known from the one before it."""
    if stop.kind == "event":
        return update.tour.pack.events[stop.subject].rumour
    if stop.kind == "dock":
        return _DOCK
    return describe_enemy(update, leg, stop, stop.subject) + (
        " A win earns two refits." if stop.kind == "peril" else ""
    )


def _standing_notices(update: TourUpdate) -> Iterator[str]:
    """Yield sentences on where the flagship waits, who is hunting the crew and who will help."""
    state, last = update.state, update.state.chart[-1][0]
    ship = encounters.captains_class(update, last.subject)
    yield f"The {update.flagship.ship} ({ship.name}) waits at {last.place}."
    for returning in state.grudges:
        yield f"{update.captain(returning.captain).name} is hunting you."
    if state.friend:
        yield f"{update.captain(state.friend).name} will join the last battle."


def tour_overview(update: TourUpdate) -> TourOverview:
    """Return the chart and the ship's state as the players may see them."""
    state, party = update.state, update.party
    legs = tuple(
        tuple(
            KnownStop(stop_label(update, x), x.place, stop_summary(update, x), x.onward)
            for x in leg
        )
        for leg in state.chart
    )
    return TourOverview(
        legs=legs,
        route=state.route,
        difficulty=update.tour.difficulty,
        prize=state.prize,
        ship=None if state.agenda[0].kind == "commission" else party.ship_class,
        name=party.name,
        structure=party.structure,
        salvos=party.salvos,
        courage=sum(member.courage for member in party.members.values()),
        wounded=tuple(s.name for key, s in party.crew.sheets.items() if is_wounded(party, key)),
        refits=builds.fitted_names(update),
        rumours=tuple(_standing_notices(update)),
    )
