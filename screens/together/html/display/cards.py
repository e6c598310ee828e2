"""The cards along the foot of the viewscreen: who has each station, and what they are at."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from bridge.host.snapshot import OFF_THE_BRIDGE, JoinableShip, LobbyStatus, StationStatus

# The cards that fit in one row, and those that do if each names its ship.
_MOST_IN_A_ROW, _MOST_OF_TWO_CREWS = 8, 6


class Card(NamedTuple):
    """One player or officer. `ship` is named only if there are several crews."""

    ship: str
    stations: tuple[str, ...]
    name: str
    doing: str
    # "busy" while the game waits for them, "idle" for an officer with no player, or "".
    look: str


def _card(ship: str, chairs: list[StationStatus]) -> Card:
    """The card of the stations that one person has."""
    first, stations = chairs[0], tuple(chair.station for chair in chairs)
    if first.state in ("officer", "lent"):
        why = f"for {first.player}" if first.state == "lent" else "no player"
        why = OFF_THE_BRIDGE if first.doing == OFF_THE_BRIDGE else why
        return Card(ship, stations, first.officer, why, "idle")
    doings = [chair.doing for chair in chairs if chair.doing != OFF_THE_BRIDGE]
    at_work = [each for each in doings if each not in ("", "done")]
    doing = next(iter(at_work), max(doings, default=OFF_THE_BRIDGE))
    name = "The host" if first.state == "keyboard" else first.player
    return Card(
        ship, stations, name, "away" if first.state == "away" else doing, "busy" * any(at_work)
    )


def _crew_cards(crew: JoinableShip, *, is_alone: bool) -> Iterator[Card]:
    """Yield a crew's cards. Among several crews there is room only for the players."""
    people: dict[object, list[StationStatus]] = {}
    for chair in crew.stations:
        if chair.state != "officer":
            people.setdefault((chair.state, chair.guest), []).append(chair)
        elif is_alone:
            people[chair.station] = [chair]
    return (_card("" if is_alone else crew.name, chairs) for chairs in people.values())


def card_rows(lobby: LobbyStatus) -> list[list[Card]]:
    """The cards in rows. Two crews that do not fit in one have a row each."""
    played = [ship for ship in lobby.ships if any(s.state != "officer" for s in ship.stations)]
    crews = [[*_crew_cards(crew, is_alone=not played[1:])] for crew in played]
    cards = [card for crew in crews for card in crew]
    if len(crews) == 2 and len(cards) > _MOST_OF_TWO_CREWS:
        return crews
    length = ceil(len(cards) / ceil(len(cards) / _MOST_IN_A_ROW)) if cards else 1
    return [cards[at : at + length] for at in range(0, len(cards), length)]
