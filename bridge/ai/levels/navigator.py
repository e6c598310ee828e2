"""The AI's choices between a tour's battles. Everything is weighed in points of Structure."""

from collections.abc import Callable
from functools import cache

from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.battle.rules import engine
from bridge.scenes.story import Choose
from bridge.tour import aftermath, dock, encounters, refits, staging
from bridge.tour.chart import LEGS
from bridge.tour.menu import MenuItem, MenuScene
from bridge.tour.officers import is_wounded
from bridge.tour.specs import PLAYERS, Gains, Refit
from bridge.tour.voyage import Cruise, TaskKind

_PRIZE, _REFIT, _PROMOTION, _COURAGE, _WOUND, _SALVO = 1.5, 5.0, 2.0, 1.2, 1.5, 0.5
# The Structure that a battle is expected to cost, and what an event is worth.
_BATTLE = {"fight": 5.0, "peril": 9.0}
_EVENT = 2.0
# Its guess at winning a parley or an away mission.
_TRIAL = 0.6
# How much a die is worth at each station.
_STATIONS = {"tactical": 5, "engineering": 4, "helm": 3, "science": 2, "captain": 1.5, "comms": 1}
# The points of Structure that a certain win over the flagship is worth.
_VICTORY = 40


def _missing(cruise: Cruise) -> int:
    return cruise.party.ship_class.structure - cruise.party.structure


def _battle(structure: float, kind: str) -> float:
    """Its rewards, less its cost, which is the more dangerous the less there is to lose."""
    cost = _BATTLE[kind]
    rewards = _REFIT * (1 + (kind == "peril")) + _PROMOTION + _PRIZE * aftermath.BOUNTY
    return rewards - cost - _VICTORY * min(1.0, cost / max(1.0, structure)) ** 3


def _worth(cruise: Cruise, gains: Gains) -> float:
    return (
        _PRIZE * max(gains.prize, -cruise.voyage.prize)
        + min(gains.structure, _missing(cruise))
        + _SALVO * gains.salvos
        + _COURAGE * gains.courage
        + _WOUND * (gains.health / 4 - gains.wounds)
        + _REFIT * gains.refit
        + _PROMOTION * gains.promotion
        - gains.flagship
        + (_battle(cruise.party.structure, "fight") if gains.fight else 0)
    )


def _lane(cruise: Cruise, item: MenuItem) -> float:
    """The best route on from that stop, by the signs on the chart."""
    chart, most = cruise.voyage.chart, cruise.party.ship_class.structure

    @cache
    def onward(leg: int, lane: int, structure: float, purse: int) -> float:
        stop, gain = chart[leg][lane], _EVENT
        if stop.kind == "flagship":
            # What has been lost by now counts a second time.
            return structure - most
        if stop.kind == "dock":
            spent = min(purse, int(most - structure + 1) // dock.MENDED)
            gain, purse = spent * (dock.MENDED - _PRIZE) + (purse - spent) / 2, 0
            structure = min(most, structure + spent * dock.MENDED)
        elif stop.kind in _BATTLE:
            gain = _battle(structure, stop.kind)
            structure, purse = max(1, structure - _BATTLE[stop.kind]), purse + 2
        return gain + max(onward(leg + 1, each, structure, purse) for each in stop.onward)

    lane = int(item.key.partition("/")[2])
    return onward(cruise.voyage.leg, lane, cruise.party.structure, cruise.voyage.prize)


def _meeting(cruise: Cruise, item: MenuItem) -> float:
    stop = cruise.voyage.stop
    if stop.kind == "flagship":
        return item.key == staging.TALK
    if item.key == staging.PAY:
        return -_PRIZE * (cruise.captain(stop.subject).toll or 0)
    battle = _battle(cruise.party.structure, stop.kind)
    return (
        battle if item.key == staging.FIGHT else _TRIAL * _PROMOTION + (1 - _TRIAL) * (battle - 2)
    )


def _approach(cruise: Cruise, item: MenuItem) -> float:
    approach = cruise.incident.approaches[int(item.key.partition("/")[2])]
    won = _worth(cruise, approach.won.gains)
    lost = _worth(cruise, approach.lost.gains) if approach.lost else won
    chance = _TRIAL if item.chance is None else item.chance
    return chance * won + (1 - chance) * lost - _PRIZE * approach.cost


def _prisoner(cruise: Cruise, item: MenuItem) -> float:
    if item.key == staging.TAKE:
        return _PRIZE * aftermath.PRIZE
    grateful = cruise.captain(cruise.voyage.agenda[0].about).temper == "grateful"
    return _worth(cruise, aftermath.MERCY) + (2 if grateful else -4)


def chance_at_the_end(cruise: Cruise, refit: Refit | None = None) -> float:
    """Against the flagship, for the ship as it is fitted and fresh from a dock."""
    party = (refits.with_refit(cruise.party, refit) if refit else cruise.party).docked()
    there = Cruise(cruise.tour, evolve(cruise.voyage, route=(0,) * LEGS), party)
    scenario = encounters.scenario_for(there, there.voyage.stop.subject, "even")
    return win_chance(engine.start(scenario)[0], PLAYERS)


def _fitted(cruise: Cruise, refit: Refit) -> float:
    gain = chance_at_the_end(cruise, refit) - chance_at_the_end(cruise)
    each_stop = _worth(cruise, evolve(refit.each_stop, structure=0)) + refit.each_stop.structure
    return _REFIT / 2 + _VICTORY * gain + each_stop * (LEGS - cruise.voyage.leg) / 2


def _refit(cruise: Cruise, item: MenuItem) -> float:
    return _fitted(cruise, item.refit) if item.refit else _PRIZE * staging.SCRAP / 2


def _officer(cruise: Cruise, item: MenuItem) -> float:
    return _STATIONS.get(item.key.partition("/")[2], 0)


def _purchase(cruise: Cruise, item: MenuItem) -> float:
    """Its worth for each point of prize money. Money is no use once there is no dock ahead."""
    party, service = cruise.party, item.key.partition("/")[0]
    if service == dock.SAIL:
        return 0.9 * _PRIZE if cruise.voyage.leg < LEGS - 1 else 0
    racks = zip(party.ship_class.weapons, party.salvos, strict=True)
    spent = sum(cruise.tour.rules.courage - each.courage for each in party.members.values())
    worth = {
        dock.MEND: min(dock.MENDED, _missing(cruise)),
        dock.REARM: _SALVO * sum(weapon.salvos - left for weapon, left in racks),
        dock.LEAVE: _COURAGE * spent / len(party.members)
        + _WOUND * sum(is_wounded(party, key) for key in party.members),
        dock.DRILL: _PROMOTION * _officer(cruise, item) / 3,
        dock.REFIT: _fitted(cruise, item.refit) if item.refit else 0,
    }
    return worth[service] / dock.PRICES[service]


_WEIGHERS: dict[TaskKind, Callable[[Cruise, MenuItem], float]] = {
    "commission": lambda cruise, item: cruise.voyage.stream(item.key).random(),
    "chart": _lane,
    "meeting": _meeting,
    "prisoner": _prisoner,
    "refit": _refit,
    "promotion": _officer,
    "event": _approach,
    "dock": _purchase,
}


def choose(cruise: Cruise, menu: MenuScene) -> Choose:
    weigh, allowed = _WEIGHERS[menu.purpose], (item for item in menu.items if not item.why_not)
    return Choose(max(allowed, key=lambda item: round(weigh(cruise, item), 3)).key)
