"""Who commands each side of a scenario or an episode, and the seats that follow from it."""

from collections.abc import Mapping
from functools import partial
from typing import overload

from attrs import evolve

from bridge.battle.rules import engine
from bridge.battle.specs import Scenario
from bridge.core.errors import GameError
from bridge.core.seating import Seat
from bridge.core.terms import CONTROLLERS, Control, as_term
from bridge.scenes.episode import OPPOSITION, OPPOSITION_SEAT, Episode


def _commanded(chosen: Mapping[str, Control], scenario: Scenario) -> Scenario:
    ships = [evolve(ship, control=chosen.get(ship.side, ship.control)) for ship in scenario.ships]
    return evolve(scenario, ships=tuple(ships))


@overload
def with_control(
    setting: Scenario, control: Mapping[str, str], *, desk: bool = ...
) -> Scenario: ...
@overload
def with_control(setting: Episode, control: Mapping[str, str], *, desk: bool = ...) -> Episode: ...
def with_control(
    setting: Scenario | Episode, control: Mapping[str, str], *, desk: bool = False
) -> Scenario | Episode:
    allowed: tuple[Control, ...] = (*CONTROLLERS, "gm") if desk else CONTROLLERS
    named = {side.strip().lower(): who.strip().lower() for side, who in control.items()}
    for side, who in named.items():
        if side not in setting.sides:
            raise GameError(f"there is no side {side!r}; the sides are {', '.join(setting.sides)}")
        if who not in allowed:
            raise GameError(f"{who!r} cannot command a ship; choose from {', '.join(allowed)}")
    chosen = {side: as_term(who, allowed) for side, who in named.items()}
    if isinstance(setting, Episode):
        return evolve(
            setting.with_scenarios(partial(_commanded, chosen)),
            control=chosen.get(setting.side, setting.control),
            opposition=chosen.get(OPPOSITION, setting.opposition),
        )
    return _commanded(chosen, setting)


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
