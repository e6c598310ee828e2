"""Intruders, personal combat and Spirited Defense (8.6, 10.2)."""

from attrs import evolve

from bridge.battle.events import Boarded, IntruderFought, OfficerAttacked, OfficerOut, Sabotaged
from bridge.battle.orders import Assault, Defend, Fight, Sabotage
from bridge.battle.specs import Intruder
from bridge.battle.state import Battle, Blow, Rolling, Ship
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event

from . import conditions, courage, crew, endings, rolls

ACTIONS = 3
SABOTAGE_SUCCESSES = 2
DEFENSE_DICE = 3


def board(ship: Ship, intruder: Intruder, log: list[Event]) -> None:
    log.append(Boarded(ship.id, len(ship.intruders), intruder.name))
    ship.intruders += (intruder,)


def aboard(battle: Battle, ship: Ship) -> list[int]:
    """The opponents aboard who are still on their feet. They leave play with their host."""
    if not ship.intruders or not ship.active:
        return []
    return [
        index
        for index, intruder in enumerate(ship.intruders)
        if intruder.health > 0 and battle.opposed(ship.side, intruder.side)
    ]


def ready(battle: Battle, ship: Ship) -> list[int]:
    """The intruders who can still act this turn."""
    acted = ship.tally.intruders_acted
    if not ship.intruders or len(acted) >= ACTIONS:
        return []
    return [index for index in aboard(battle, ship) if index not in acted]


def set_health(ship: Ship, index: int, health: int) -> None:
    ship.intruders = tuple(
        evolve(intruder, health=health) if at == index else intruder
        for at, intruder in enumerate(ship.intruders)
    )


def why_not_fight(battle: Battle, ship: Ship, order: Fight) -> str | None:
    if order.intruder not in aboard(battle, ship):
        return "there is no such intruder"
    return crew.why_no_crew_action(ship, order.officer)


def fight_parts(battle: Battle, ship: Ship, order: Fight) -> tuple[Part, ...]:
    defence = ship.intruders[order.intruder].defence
    return *crew.traits(ship, order.officer, "dexterity", "combat"), ("Defence", -defence)


def fought(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    order, damage = task.order, results[0].successes
    assert isinstance(order, Fight)
    ship = battle.ships[order.ship]
    health = max(0, ship.intruders[order.intruder].health - damage)
    set_health(ship, order.intruder, health)
    log.append(IntruderFought(ship.id, order.officer, order.intruder, damage, health))


def why_not_act(battle: Battle, ship: Ship, order: Assault | Sabotage) -> str | None:
    if order.intruder not in ready(battle, ship):
        return "that intruder cannot act"
    if isinstance(order, Sabotage):
        return None if order.system in ship.spec.systems else "there is no such system"
    victim = ship.officers.get(order.officer)
    return None if victim and victim.health > 0 else "there is no such officer to attack"


def act_parts(ship: Ship, order: Assault | Sabotage) -> tuple[Part, ...]:
    pool = ("pool", ship.intruders[order.intruder].pool)
    if isinstance(order, Sabotage):
        return (pool,)
    return pool, ("Defence", -ship.crew.sheets[order.officer].defence)


def act(battle: Battle, ship: Ship, order: Assault | Sabotage, log: list[Event]) -> None:
    ship.tally.intruders_acted += (order.intruder,)
    pool = rolls.pool(battle, ship, "", "intruder", act_parts(ship, order))
    battle.pending += (Rolling("intruder", (pool,), order),)


def acted(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    order, successes = task.order, results[0].successes
    assert isinstance(order, Assault | Sabotage)
    ship = battle.ships[order.ship]
    if isinstance(order, Sabotage):
        worked = successes >= SABOTAGE_SUCCESSES
        log.append(Sabotaged(ship.id, order.intruder, order.system, worked))
        if worked:
            conditions.inflict(ship, order.system, "sabotage", log)
        return
    blow = Blow(ship.id, order.officer, order.intruder, successes)
    if successes and not courage.why_no_courage(ship, order.officer):
        battle.pending += (blow,)
    else:
        _land(ship, blow, 0, log)


def why_not_defend(battle: Battle, ship: Ship, order: Defend) -> str | None:
    blow = battle.pending[0]
    assert isinstance(blow, Blow)
    if order.officer != blow.officer:
        return f"it is {crew.name(ship, blow.officer)} who was hit"
    return courage.why_no_courage(ship, order.officer) if order.spirited else None


def defend(battle: Battle, ship: Ship, order: Defend, log: list[Event]) -> None:
    blow, *rest = battle.pending
    assert isinstance(blow, Blow)
    battle.pending = tuple(rest)
    if order.spirited:
        courage.spend(ship, order.officer, "defense", log)
        parts = (("Spirited Defense", DEFENSE_DICE),)
        pool = rolls.pool(battle, ship, order.officer, "defense", parts)
        battle.pending = (Rolling("defense", (pool,), blow=blow), *rest)
    else:
        _land(ship, blow, 0, log)


def defended(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    assert task.blow is not None
    _land(battle.ships[task.blow.ship], task.blow, results[0].successes, log)


def _land(ship: Ship, blow: Blow, cut: int, log: list[Event]) -> None:
    damage = max(0, blow.damage - cut)
    health = max(0, ship.officers[blow.officer].health - damage)
    log.append(OfficerAttacked(ship.id, blow.officer, blow.intruder, damage, health))
    wound(ship, blow.officer, health, log)


def wound(ship: Ship, officer: str, health: int, log: list[Event]) -> None:
    was, ship.officers[officer].health = ship.officers[officer].health, health
    if was and not health:
        log.append(OfficerOut(ship.id, officer))
        if ship.active and not any(other.health for other in ship.officers.values()):
            endings.put_out(ship, "captured", log)
