"""The seats that a scenario or an episode starts with."""

from attrs import evolve

from bridge.battle.rules import engine
from bridge.battle.specs import Scenario
from bridge.core.seating import Seat
from bridge.scenes.episode import OPPOSITION_SEAT, Episode


def seats(scenario: Scenario, *, desk: bool) -> dict[str, Seat]:
    friends = {ship.side for ship in scenario.ships if ship.control == "human"}
    friends |= {side for pact in scenario.allies if friends & set(pact) for side in pact}
    return {
        key: Seat(ship.control, shown="rough" if desk and ship.side not in friends else "exact")
        for key, ship in zip(engine.ship_ids(scenario), scenario.ships, strict=True)
    }


def _in_sight(scenario: Scenario) -> Scenario:
    ships = (evolve(ship, hidden=False, arrives=None) for ship in scenario.ships)
    return evolve(scenario, ships=tuple(ships))


def episode_seats(episode: Episode, party: str, *, desk: bool) -> dict[str, Seat]:
    """Every scene's, so that a seat that is changed stays so for the whole episode."""
    found = {OPPOSITION_SEAT: Seat(episode.opposition or ("gm" if desk else "commander"))}
    # A ship that a change reveals has the id of one that was never hidden.
    for scenario in (*episode.scenarios, *map(_in_sight, episode.scenarios)):
        found = seats(scenario, desk=desk) | found
    return found | {party: Seat(episode.control)}
