"""A new game's first step, and who is seated at each ship."""

from collections.abc import Mapping

from attrs import evolve

from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario
from bridge.content.control import with_control
from bridge.core.errors import GameError
from bridge.core.seating import Seat
from bridge.scenes.battles import copy_fulfilled_natures
from bridge.scenes.episode import OPPOSITION_SEAT, Episode
from bridge.scenes.party import Party
from bridge.tour.specs import Tour

from . import flow, party_placement, tour_flow
from .history import Step
from .progress import Progress


def start_game(
    setting: Scenario | Episode | Tour,
    control: Mapping[str, str],
    desk: bool,
    party: Party | None,
    seed: int,
) -> tuple[Step, dict[str, Seat]]:
    """Start a scenario, an episode or a tour. Returns its first step, and its seats by ship id."""
    if isinstance(setting, Tour):
        if desk:
            raise GameError("A tour of duty has no GM, and is not played at the desk.")
        tour = party_placement.under_party_rules(setting, party) if party else setting
        scene, begun, events = tour_flow.start(with_control(tour, control), seed, party)
        return Step(None, events, (scene, begun)), tour_flow.first_seats(begun)
    if isinstance(setting, Episode):
        episode = party_placement.episode_with_party(setting, party) if party else setting
        episode = with_control(episode, control, desk=desk)
        scene, progress, events = flow.start_episode(episode, desk, party)
        assert progress is not None
        return Step(None, events, (scene, progress)), _episode_seats(
            episode, progress.party.id, desk=desk
        )
    scenario, at = party_placement.with_party(setting, party) if party else (setting, 0)
    scenario = with_control(scenario, control, desk=desk)
    battle, events = engine.start(scenario, at_desk=desk)
    first = Step(None, events, (battle, None))
    if party:
        first = with_lasting_party(first, party, engine.ship_ids(scenario)[at])
    return first, _scenario_seats(scenario, desk=desk)


def with_lasting_party(first: Step, party: Party, ship: str) -> Step:
    """Return a lone battle's first step with a party attached to one of its ships.

    The party keeps what a battle does not hold, such as its history and Complications.
    """
    party = evolve(party, id=ship, side=first.state.ships[ship].side)
    copy_fulfilled_natures(first.state, party)
    return Step(None, first.events, (first.state, Progress(party, lasting=True)))


def _scenario_seats(scenario: Scenario, *, desk: bool) -> dict[str, Seat]:
    """Return a scenario's seats by ship id. At the desk, the players' enemies are shown roughly."""
    friends = {ship.side for ship in scenario.ships if ship.control == "human"}
    friends |= {side for pact in scenario.allies if friends & set(pact) for side in pact}
    return {
        key: Seat(
            ship.control,
            shown="rough" if desk and ship.side not in friends else "exact",
            posts=tuple(ship.crew.sheets),
        )
        for key, ship in zip(engine.ship_ids(scenario), scenario.ships, strict=True)
    }


def _with_nothing_hidden(scenario: Scenario) -> Scenario:
    """Return the scenario with every ship present and in sight from the start."""
    ships = (evolve(ship, hidden=False, arrives=None) for ship in scenario.ships)
    return evolve(scenario, ships=tuple(ships))


def _episode_seats(episode: Episode, party: str, *, desk: bool) -> dict[str, Seat]:
    """Return the seats of all an episode's scenes, so that a change to one lasts throughout."""
    found = {OPPOSITION_SEAT: Seat(episode.opposition or ("gm" if desk else "commander"))}
    # A ship that a change reveals has the id of one that was never hidden.
    for scenario in (*episode.scenarios, *map(_with_nothing_hidden, episode.scenarios)):
        found = _scenario_seats(scenario, desk=desk) | found
    return found | {party: Seat(episode.control, posts=tuple(episode.crew.sheets))}
