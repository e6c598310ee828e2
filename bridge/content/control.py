"""Giving the sides of a scenario, an episode or a tour to the players, the GM or an AI."""

from collections.abc import Mapping
from functools import partial
from typing import overload

from attrs import evolve

from bridge.battle.scenario import Scenario, ShipSetup
from bridge.core.errors import GameError
from bridge.core.terms import CONTROLLERS, Control, as_term
from bridge.scenes.episode import OPPOSITION, Episode
from bridge.tour.specs import Tour


def _scenario_with_control(
    chosen: Mapping[str, Control], desk: bool, scenario: Scenario
) -> Scenario:
    """Return a scenario with sides given to these controllers. Off the desk, the AI has the
    GM's.
    """

    def control(ship: ShipSetup) -> Control:
        return chosen.get(ship.side, ship.control if desk or ship.control != "gm" else "commander")

    ships = [evolve(ship, control=control(ship)) for ship in scenario.ships]
    return evolve(scenario, ships=tuple(ships))


@overload
def with_control(
    setting: Scenario, control: Mapping[str, str], *, desk: bool = ...
) -> Scenario: ...
@overload
def with_control(setting: Episode, control: Mapping[str, str], *, desk: bool = ...) -> Episode: ...
@overload
def with_control(setting: Tour, control: Mapping[str, str], *, desk: bool = ...) -> Tour: ...
def with_control(
    setting: Scenario | Episode | Tour, control: Mapping[str, str], *, desk: bool = False
) -> Scenario | Episode | Tour:
    """Return a scenario, an episode or a tour with sides given to the controllers named."""
    allowed: tuple[Control, ...] = (*CONTROLLERS, "gm") if desk else CONTROLLERS
    named = {side.strip().lower(): who.strip().lower() for side, who in control.items()}
    for side, who in named.items():
        if side not in setting.sides:
            raise GameError(f"there is no side {side!r}; the sides are {', '.join(setting.sides)}")
        if who not in allowed:
            raise GameError(f"{who!r} cannot command a ship; choose from {', '.join(allowed)}")
    chosen = {side: as_term(who, allowed) for side, who in named.items()}
    if isinstance(setting, Tour):
        return evolve(setting, control=setting.control | chosen)
    if isinstance(setting, Episode):
        return evolve(
            setting.with_scenarios(partial(_scenario_with_control, chosen, desk)),
            control=chosen.get(setting.side, setting.control),
            opposition=chosen.get(OPPOSITION, setting.opposition),
        )
    return _scenario_with_control(chosen, desk, setting)
