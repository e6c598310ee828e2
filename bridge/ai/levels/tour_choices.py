"""The AI's choices between a tour's battles. Everything is valued in points of Structure."""

from collections.abc import Callable
from functools import cache

from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.evaluate.valuation import log_odds
from bridge.battle.rules import engine
from bridge.scenes.story import Choose
from bridge.tour import aftermath, builds, dock, encounters, scene_specs
from bridge.tour.chart import LEGS
from bridge.tour.menu import MenuItem, MenuScene
from bridge.tour.officers import is_wounded
from bridge.tour.specs import PLAYERS, Gains
from bridge.tour.state import TaskKind, TourUpdate

_PRIZE, _REFIT, _PROMOTION, _COURAGE, _WOUND, _SALVO = 1.5, 5.0, 2.0, 1.2, 1.5, 0.5
# The Structure that a battle is expected to cost, and what an event is worth.
_BATTLE_COSTS = {"fight": 5.0, "peril": 9.0}
_EVENT_VALUE = 2.0
# What it gains to surprise the flagship, and what it costs to begin with the shields lowered.
_SURPRISE, _AMBUSH = 7.0, 2.0
# What a knack is worth, and a refit for each of its family that it brings nearer to the bonus.
_KNACK, _FAMILY_STEP = 3.5, 2.0
# Its guess at winning an away mission.
_SCENE_WIN_CHANCE = 0.6
# How much a die is worth at each station.
_DIE_VALUES = {"tactical": 5, "engineering": 4, "helm": 3, "science": 2, "captain": 1.5, "comms": 1}
# The points of Structure that a certain win over the flagship is worth.
_VICTORY_VALUE = 40


def _missing_structure(update: TourUpdate) -> int:
    """Return the Structure that the crew's ship has lost."""
    return update.party.ship_class.structure - update.party.structure


def _battle_value(structure: float, kind: str) -> float:
    """Return a battle's rewards less its cost, which weighs more the less Structure is left."""
    cost = _BATTLE_COSTS[kind]
    rewards = _REFIT * (1 + (kind == "peril")) + _PROMOTION + _PRIZE * aftermath.PAY_FOR_WIN
    return rewards - cost - _VICTORY_VALUE * min(1.0, cost / max(1.0, structure)) ** 3


def _gains_value(update: TourUpdate, gains: Gains) -> float:
    """Return the value of what an event or a choice gives and takes."""
    return (
        _PRIZE * max(gains.prize, -update.state.prize)
        + min(gains.structure, _missing_structure(update))
        + _SALVO * gains.salvos
        + _COURAGE * gains.courage
        + _WOUND * (gains.health / 4 - gains.wounds)
        + _REFIT * gains.refit
        + _PROMOTION * gains.promotion
        - gains.flagship
        + (_battle_value(update.party.structure, "fight") if gains.fight else 0)
    )


def _rate_route(update: TourUpdate, item: MenuItem) -> float:
    """Rate a next stop by the best route from it to the flagship, going by the chart's signs."""
    chart, most = update.state.chart, update.party.ship_class.structure

    @cache
    def onward(leg: int, lane: int, structure: float, purse: int) -> float:
        stop, gain = chart[leg][lane], _EVENT_VALUE
        if stop.kind == "flagship":
            # What has been lost by now counts a second time.
            return structure - most
        if stop.kind == "dock":
            spent = min(purse, int(most - structure + 1) // dock.STRUCTURE_PER_REPAIR)
            gain, purse = spent * (dock.STRUCTURE_PER_REPAIR - _PRIZE) + (purse - spent) / 2, 0
            structure = min(most, structure + spent * dock.STRUCTURE_PER_REPAIR)
        elif stop.kind in _BATTLE_COSTS:
            gain = _battle_value(structure, stop.kind)
            structure, purse = max(1, structure - _BATTLE_COSTS[stop.kind]), purse + 2
        return gain + max(onward(leg + 1, each, structure, purse) for each in stop.onward)

    lane = int(item.key.partition("/")[2])
    return onward(update.state.leg, lane, update.party.structure, update.state.prize)


def _rate_meeting(update: TourUpdate, item: MenuItem) -> float:
    """Rate fighting, talking or paying a toll on meeting an enemy captain."""
    stop = update.state.stop
    if item.key == scene_specs.PAY:
        return -_PRIZE * (update.captain(stop.subject).toll or 0)
    battle = 0.0 if stop.kind == "flagship" else _battle_value(update.party.structure, stop.kind)
    if item.chance is None:
        return battle
    won = _SURPRISE if stop.kind == "flagship" else _PROMOTION
    cost = _gains_value(update, scene_specs.COST_OF_TALKING)
    return cost + item.chance * won + (1 - item.chance) * (battle - _AMBUSH)


def _rate_approach(update: TourUpdate, item: MenuItem) -> float:
    """Rate a way of handling an event, by its odds, its gains and its cost."""
    approach = update.event.approaches[int(item.key.partition("/")[2])]
    won = _gains_value(update, approach.won.gains)
    lost = _gains_value(update, approach.lost.gains) if approach.lost else won
    chance = _SCENE_WIN_CHANCE if item.chance is None else item.chance
    return chance * won + (1 - chance) * lost - _PRIZE * approach.cost


def _rate_prisoner(update: TourUpdate, item: MenuItem) -> float:
    """Rate taking a beaten ship as a prize, or letting its captain go."""
    if item.key == scene_specs.TAKE:
        return _PRIZE * aftermath.PAY_FOR_PRIZE
    grateful = update.captain(update.state.agenda[0].about).temper == "grateful"
    return _gains_value(update, aftermath.GAINS_FOR_SPARING) + (2 if grateful else -4)


def chance_against_flagship(update: TourUpdate) -> float:
    """Return the win chance against the flagship for the ship, once it is repaired."""
    party = update.party.docked()
    there = TourUpdate(update.tour, evolve(update.state, route=(0,) * LEGS), party)
    scenario = encounters.scenario_for(there, there.state.stop.subject, "even")
    return win_chance(engine.start(scenario)[0], PLAYERS)


def _refit_value(update: TourUpdate, item: MenuItem) -> float:
    """Return a refit's value: against the flagship, at each stop until then, and to its family."""
    assert item.refit is not None
    # In log odds, of which 4 are as a whole win in an even fight. Early in a tour the ship would
    # stand no chance against the flagship with any refit.
    refit, fitted = item.refit, builds.trial_with(update, item.key.partition("/")[2])
    gain = log_odds(chance_against_flagship(fitted)) - log_odds(chance_against_flagship(update))
    each_stop = (
        _gains_value(update, evolve(refit.each_stop, structure=0)) + refit.each_stop.structure
    )
    value = _REFIT / 2 + _VICTORY_VALUE * gain / 4 + each_stop * (LEGS - update.state.leg) / 2
    if item.family and item.family.fitted < builds.FAMILY_SIZE:
        value += _FAMILY_STEP * item.family.fitted
    return value


def _rate_refit(update: TourUpdate, item: MenuItem) -> float:
    """Rate taking a refit, or scrapping it for prize money."""
    return _refit_value(update, item) if item.refit else _PRIZE * scene_specs.PAY_FOR_SCRAP / 2


def _rate_officer(update: TourUpdate, item: MenuItem) -> float:
    """Rate a knack, or a dot by how much a die counts at the officer's station."""
    return _KNACK if item.knack else _DIE_VALUES.get(item.key.partition("/")[2], 0)


def _rate_purchase(update: TourUpdate, item: MenuItem) -> float:
    """Rate a dock's service for each point of prize money that it costs.

    Leaving is rated as the money kept, which is of no use once there is no dock ahead.
    """
    party, service = update.party, item.key.partition("/")[0]
    if service == dock.DEPART:
        return 0.9 * _PRIZE if update.state.leg < LEGS - 1 else 0
    racks = zip(party.ship_class.weapons, party.salvos, strict=True)
    spent = sum(update.tour.rules.courage - each.courage for each in party.members.values())
    value = {
        dock.REPAIR: min(dock.STRUCTURE_PER_REPAIR, _missing_structure(update)),
        dock.RESTOCK: _SALVO * sum(weapon.salvos - left for weapon, left in racks),
        dock.SHORE_LEAVE: _COURAGE * spent / len(party.members)
        + _WOUND * sum(is_wounded(party, key) for key in party.members),
        dock.TRAIN: _PROMOTION * _rate_officer(update, item) / 3,
        dock.REFIT: _refit_value(update, item) if item.refit else 0,
    }
    return value[service] / dock.PRICES[service]


_RATERS: dict[TaskKind, Callable[[TourUpdate, MenuItem], float]] = {
    "commission": lambda update, item: update.state.stream(item.key).random(),
    "chart": _rate_route,
    "meeting": _rate_meeting,
    "prisoner": _rate_prisoner,
    "refit": _rate_refit,
    "promotion": _rate_officer,
    "event": _rate_approach,
    "dock": _rate_purchase,
}


def choose(update: TourUpdate, menu: MenuScene) -> Choose:
    """Return the AI's choice from a tour's menu: the allowed item that rates highest."""
    weigh, allowed = _RATERS[menu.purpose], (item for item in menu.items if not item.why_not)
    return Choose(max(allowed, key=lambda item: round(weigh(update, item), 3)).key)
