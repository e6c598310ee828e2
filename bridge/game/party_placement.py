"""Putting ships from another game into the players' places in a scenario or an episode."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from attrs import evolve

from bridge.battle.rules.references import scenario_with_names
from bridge.battle.scenario import Scenario, ShipSetup
from bridge.content.catalogue import unused_name
from bridge.content.house_rules import layered
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import USUAL_SIDES
from bridge.scenes.battles import party_in_place
from bridge.scenes.carry import carry_into_place
from bridge.scenes.episode import Episode
from bridge.scenes.party import Party
from bridge.tour.specs import Tour

_USUAL_BAND = 3
Ruled = TypeVar("Ruled", Scenario, Tour)


def _names_for_namesakes(arriving: Sequence[str], others: Sequence[str]) -> dict[str, str]:
    """Return a new name for each other ship that has an arriving ship's name.

    Objectives, clues, tasks and triggers find a ship by its name, so no two may share one.
    """
    names: dict[str, str] = {}
    for name in dict.fromkeys(others):
        if name.casefold() in map(str.casefold, arriving):
            names[name] = unused_name([*arriving, *others, *names.values()])
    return names


def _with_ships_at(scenario: Scenario, places: Mapping[int, ShipSetup]) -> Scenario:
    """Return a scenario with these ships at these positions. One past the end adds a ship."""
    old = dict(enumerate(scenario.ships))
    others = [ship.name for at, ship in old.items() if at not in places]
    others += [each.name for each in scenario.objects]
    names = _names_for_namesakes([ship.name for ship in places.values()], others)
    names |= {old[at].name: ship.name for at, ship in places.items() if at in old}
    scenario = scenario_with_names(scenario, names)
    ships = tuple((dict(enumerate(scenario.ships)) | dict(places)).values())
    if (
        len(ships) + len(scenario.objects) > limits.SHIPS
        or len({ship.side for ship in ships}) > limits.SIDES
    ):
        raise Refused(f"a battle has at most {limits.SHIPS} ships on {limits.SIDES} sides")
    return evolve(scenario, ships=ships)


def _human_positions(scenario: Scenario) -> list[int]:
    """Return the positions in a scenario's list of the ships that people control."""
    return [at for at, ship in enumerate(scenario.ships) if ship.control == "human"]


def with_survivors(scenario: Scenario, survivors: list[ShipSetup]) -> tuple[Scenario, list[int]]:
    """Put an earlier battle's survivors in the players' places, adding any that are left over.

    Returns the scenario, and the survivors' positions in its list of ships.
    """
    seats, ships, places = _human_positions(scenario), scenario.ships, dict[int, ShipSetup]()
    for number, ship in enumerate(survivors):
        if number < len(seats):
            places[seats[number]] = carry_into_place(ship, ships[seats[number]])
        else:
            like = ships[seats[0]] if seats else ship
            beside = evolve(ship, side=like.side, band=like.band, facing=like.facing)
            places[len(ships) + number - len(seats)] = evolve(beside, control="human")
    return _with_ships_at(scenario, places), [*places]


def under_party_rules(setting: Ruled, party: Party) -> Ruled:
    """Return a scenario or a tour with the party's house rules, wherever it names none itself."""
    return evolve(setting, rules=layered(party.memory.rules, setting.rules))


def with_party(scenario: Scenario, party: Party) -> tuple[Scenario, int]:
    """Put a party in the first human ship's place, or else the first ship's.

    Returns the scenario, and that position in its list of ships.
    """
    at = (_human_positions(scenario) or [0])[0]
    usual = ShipSetup("", party.ship_class, party.crew, USUAL_SIDES[0], _USUAL_BAND, "right")
    place = scenario.ships[at] if scenario.ships else usual
    own = evolve(place, name=party.name, control="human", class_ref="", crew_ref="", minor=False)
    return _with_ships_at(under_party_rules(scenario, party), {at: party_in_place(own, party)}), at


def episode_with_party(episode: Episode, party: Party) -> Episode:
    """Return an episode with a party's ship and crew in the place of its own."""
    others = [
        ship.name
        for scenario in episode.scenarios
        for ship in (*scenario.ships[1:], *scenario.objects)
    ]
    names = _names_for_namesakes([party.name], others) | {episode.ship_name: party.name}
    episode = episode.with_scenarios(
        lambda scenario: under_party_rules(scenario_with_names(scenario, names), party)
    )
    scenes = []
    for scene in episode.scenes:
        changes = (evolve(each, ship=names.get(each.ship, each.ship)) for each in scene.changes)
        scenes.append(evolve(scene, changes=tuple(changes)))
    own = evolve(episode, ship_name=party.name, ship_class=party.ship_class, crew=party.crew)
    return evolve(own, scenes=tuple(scenes), class_ref="", crew_ref="")
