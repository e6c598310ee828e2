"""Intruders, personal combat and Spirited Defense (8.6, 10.2)."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.events import Boarded, IntruderFought, OfficerAttacked, OfficerOut, Sabotaged
from bridge.battle.orders import Assault, Defend, Fight, Sabotage
from bridge.battle.scenario import Intruder
from bridge.battle.state import Battle, PendingBlow, PendingRoll, Ship
from bridge.core import odds
from bridge.core.dice import Part, Pool, Rolled
from bridge.core.records import Event

from . import conditions, courage, crew, endings, rolls
from .rule import IN_ACTION, Figure, Rule, success_figure

ACTIONS = 3
SABOTAGE_SUCCESSES = 2
DEFENSE_DICE = 3


def board(ship: Ship, intruder: Intruder, log: list[Event]) -> None:
    """Put an intruder aboard a ship, and log it."""
    log.append(Boarded(ship.id, len(ship.intruders), intruder.name))
    ship.intruders += (intruder,)


def boarder(ship: Ship, officer: str, aim: str) -> Intruder:
    """Return an officer as an intruder, with the figures of their own sheet."""
    sheet = ship.crew.sheets[officer]
    return Intruder(
        sheet.name,
        ship.side,
        crew.pool(ship, officer, "dexterity", "combat"),
        sheet.defence,
        ship.officers[officer].health,
        "sabotage",
        aim,
        home=ship.id,
        officer=officer,
        sabotage=crew.pool(ship, officer, "wits", sheet.skill),
    )


def set_boarder_health(battle: Battle, ship: Ship, officer: str, health: int) -> None:
    """Set the Health that one of a ship's officers has as an intruder, if they are one now."""
    for host in battle.ships.values():
        for index, each in enumerate(host.intruders):
            if each.health and (each.home, each.officer) == (ship.id, officer):
                set_health(host, index, health)


def end_boarding(battle: Battle, ship: Ship, officer: str) -> None:
    """Take one of a ship's officers off any ship that they are an intruder on."""
    set_boarder_health(battle, ship, officer, 0)


def aboard(battle: Battle, ship: Ship) -> list[int]:
    """List the indices of a ship's hostile intruders with Health left. A ship that is out has
    none.
    """
    if not ship.intruders or not ship.active:
        return []
    return [
        index
        for index, intruder in enumerate(ship.intruders)
        if intruder.health > 0 and battle.opposed(ship.side, intruder.side)
    ]


def ready(battle: Battle, ship: Ship) -> list[int]:
    """List the indices of the intruders who can still act this turn."""
    acted = ship.tally.intruders_acted
    if not ship.intruders or len(acted) >= ACTIONS:
        return []
    return [index for index in aboard(battle, ship) if index not in acted]


def set_health(ship: Ship, index: int, health: int) -> None:
    """Set the Health of the intruder with this index."""
    ship.intruders = tuple(
        evolve(intruder, health=health) if at == index else intruder
        for at, intruder in enumerate(ship.intruders)
    )


def set_health_on_both_ships(
    battle: Battle, ship: Ship, index: int, health: int, log: list[Event]
) -> None:
    """Set an intruder's Health, and if they are an officer, that on their own ship too."""
    set_health(ship, index, health)
    intruder = ship.intruders[index]
    if home := battle.ships.get(intruder.home):
        set_officer_health(home, intruder.officer, health, log)


def why_not_fight(battle: Battle, ship: Ship, order: Fight) -> str | None:
    if order.intruder not in aboard(battle, ship):
        return "there is no such intruder"
    return crew.why_no_crew_action(ship, order.officer)


def fight_parts(battle: Battle, ship: Ship, order: Fight) -> tuple[Part, ...]:
    """Return an officer's dice against an intruder: Dexterity + Combat, less their Defence."""
    defence = ship.intruders[order.intruder].defence
    return *crew.traits(ship, order.officer, "dexterity", "combat"), ("Defence", -defence)


def fought(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Take a Fight's successes from the intruder's Health, on their own ship too."""
    order, damage = task.order, results[0].successes
    assert isinstance(order, Fight)
    ship = battle.ships[order.ship]
    health = max(0, ship.intruders[order.intruder].health - damage)
    log.append(IntruderFought(ship.id, order.officer, order.intruder, damage, health))
    set_health_on_both_ships(battle, ship, order.intruder, health, log)


def why_not_act(battle: Battle, ship: Ship, order: Assault | Sabotage) -> str | None:
    """Return why an intruder's attack or sabotage is refused, or None."""
    if order.intruder not in ready(battle, ship):
        return "that intruder cannot act"
    if isinstance(order, Sabotage):
        return None if order.system in ship.spec.systems else "there is no such system"
    victim = ship.officers.get(order.officer)
    return (
        None
        if victim and victim.health > 0 and not victim.away
        else "there is no such officer to attack"
    )


def act_parts(battle: Battle, ship: Ship, order: Assault | Sabotage) -> tuple[Part, ...]:
    """Return the dice of an intruder's attack or sabotage."""
    intruder = ship.intruders[order.intruder]
    if isinstance(order, Sabotage):
        return (("pool", intruder.pool if intruder.sabotage is None else intruder.sabotage),)
    return ("pool", intruder.pool), ("Defence", -ship.crew.sheets[order.officer].defence)


def act(battle: Battle, ship: Ship, order: Assault | Sabotage, log: list[Event]) -> None:
    """Use up an intruder's action, and ask for its dice."""
    ship.tally.intruders_acted += (order.intruder,)
    pool = rolls.pool(battle, ship, "", "intruder", act_parts(battle, ship, order))
    battle.pending += (PendingRoll("intruder", (pool,), order),)


def rolling_for(battle: Battle, pool: Pool) -> str:
    """Return the ship whose officer makes a waiting roll as an intruder, or "" if none does."""
    task = battle.pending[0] if battle.pending else None
    if (
        isinstance(task, PendingRoll)
        and pool in task.pools
        and isinstance(task.order, Assault | Sabotage)
    ):
        return battle.ships[pool.owner].intruders[task.order.intruder].home
    return ""


def acted(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Apply an intruder's roll. A hit waits for a Spirited Defense if the officer could make
    one.
    """
    order, successes = task.order, results[0].successes
    assert isinstance(order, Assault | Sabotage)
    ship = battle.ships[order.ship]
    if isinstance(order, Sabotage):
        worked = successes >= SABOTAGE_SUCCESSES
        log.append(Sabotaged(ship.id, order.intruder, order.system, worked))
        if worked:
            conditions.inflict(battle, ship, order.system, "sabotage", log)
        return
    blow = PendingBlow(ship.id, order.officer, order.intruder, successes)
    if successes and not courage.why_no_courage(ship, order.officer):
        battle.pending += (blow,)
    else:
        _land(ship, blow, 0, log)


def waiting_blow(battle: Battle) -> PendingBlow:
    """Return the intruder's hit that is waiting for the officer's decision."""
    blow = battle.pending[0]
    assert isinstance(blow, PendingBlow)
    return blow


def why_not_defend(battle: Battle, ship: Ship, order: Defend) -> str | None:
    blow = waiting_blow(battle)
    if order.officer != blow.officer:
        return f"it is {crew.name(ship, blow.officer)} who was hit"
    return courage.why_no_courage(ship, order.officer) if order.spirited else None


def defend(battle: Battle, ship: Ship, order: Defend, log: list[Event]) -> None:
    """Take the waiting hit at once, or spend Courage and ask for the Spirited Defense's dice."""
    blow, battle.pending = waiting_blow(battle), battle.pending[1:]
    if order.spirited:
        courage.spend(ship, order.officer, "defense", log)
        parts = (("Spirited Defense", DEFENSE_DICE),)
        pool = rolls.pool(battle, ship, order.officer, "defense", parts)
        battle.pending = (PendingRoll("defense", (pool,), blow=blow), *battle.pending)
    else:
        _land(ship, blow, 0, log)


def defended(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Land the hit, less the successes of the Spirited Defense."""
    assert task.blow is not None
    _land(battle.ships[task.blow.ship], task.blow, results[0].successes, log)


def _land(ship: Ship, blow: PendingBlow, cut: int, log: list[Event]) -> None:
    """Take an intruder's hit, less `cut`, from an officer's Health."""
    damage = max(0, blow.damage - cut)
    health = max(0, ship.officers[blow.officer].health - damage)
    log.append(OfficerAttacked(ship.id, blow.officer, blow.intruder, damage, health))
    set_officer_health(ship, blow.officer, health, log)


def set_officer_health(ship: Ship, officer: str, health: int, log: list[Event]) -> None:
    """Set an officer's Health. At 0 they are out, and with all of them out the ship is captured."""
    was, ship.officers[officer].health = ship.officers[officer].health, health
    if was and not health:
        log.append(OfficerOut(ship.id, officer))
        if ship.active and not any(other.health for other in ship.officers.values()):
            endings.put_out(ship, "captured", log)


def _fight_odds(battle: Battle, ship: Ship, order: Fight, pool: int) -> Iterator[Figure]:
    """Yield the chance that an officer hurts an intruder, and the average damage."""
    health = ship.intruders[order.intruder].health
    yield success_figure(odds.at_least(pool, 1))
    yield Figure("damage", odds.expected(pool, lambda n: min(health, n)), "mean")


def _act_odds(battle: Battle, ship: Ship, order: Assault | Sabotage, pool: int) -> Iterator[Figure]:
    """Yield the chance that an intruder's attack or sabotage works."""
    yield success_figure(
        odds.at_least(pool, 1 if isinstance(order, Assault) else SABOTAGE_SUCCESSES)
    )


def _defense_odds(battle: Battle, ship: Ship, order: Defend, pool: int) -> Iterator[Figure]:
    """Yield the average damage that an officer takes, with or without a Spirited Defense."""
    damage = waiting_blow(battle).damage
    taken = odds.expected(DEFENSE_DICE, lambda cut: max(0, damage - cut))
    yield Figure("damage", taken if order.spirited else damage, "mean")


def _fights(battle: Battle, ship: Ship, officer: str) -> Iterator[Fight]:
    """Yield an order for this officer to fight each intruder."""
    return (Fight(ship.id, officer, intruder) for intruder in aboard(battle, ship))


def _intruder_orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Assault | Sabotage]:
    """Yield every attack and sabotage by the intruders who can still act."""
    for intruder in ready(battle, ship):
        yield from (Assault(ship.id, victim, intruder) for victim in ship.officers)
        yield from (Sabotage(ship.id, "", intruder, system) for system in ship.spec.systems)


def _defenses(battle: Battle, ship: Ship, officer: str) -> Iterator[Defend]:
    """Yield the two answers to a waiting hit: with a Spirited Defense, and without."""
    return (Defend(ship.id, waiting_blow(battle).officer, spirited) for spirited in (True, False))


_ACT = Rule(("intruders",), _intruder_orders, why_not_act, act, parts=act_parts, odds=_act_odds)
RULES = {
    Fight: Rule(
        IN_ACTION, _fights, why_not_fight, crew.begin_crew_action, "fight", fight_parts, _fight_odds
    ),
    Assault: _ACT,
    Sabotage: _ACT,
    Defend: Rule(("defense",), _defenses, why_not_defend, defend, odds=_defense_odds),
}
ROLLS = {"fight": fought, "intruder": acted, "defense": defended}
