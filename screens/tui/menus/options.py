"""The orders that each station is shown, allowed or not."""

from collections.abc import Iterator
from typing import get_args

from attrs import frozen

from bridge.battle import orders as o
from bridge.battle.rules import book, conditions, courage, crew, intruders, repair, speech, treat
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS
from bridge.present.narration.orders import order_text

# The manual's section on each order.
_TOPICS: dict[type, int] = {
    **dict.fromkeys((o.Trade, o.EndPhase, o.Move, o.Turn), 4),
    o.Fire: 5,
    o.Escape: 6,
    **dict.fromkeys((o.Speak, o.Recharge), 9),
    **dict.fromkeys((o.StandUp, o.LuckyBreak, o.Claim, o.Defend), 10),
    **dict.fromkeys((o.Spool, o.Surrender), 11),
}
_CREW_ACTIONS = 8


@frozen
class Option:
    label: str
    order: o.Order
    why_not: str | None

    @property
    def topic(self) -> int:
        return _TOPICS.get(type(self.order), _CREW_ACTIONS)


def leading_officer(decision: BattleDecision) -> str:
    """Whose decision it mostly is."""
    ship = decision.battle.ships[decision.actor]
    if decision.kind == "defense":
        return intruders.waiting_blow(decision.battle).officer
    return crew.holder(
        ship, {"movement": "helm", "action": "tactical"}.get(decision.kind, "captain")
    )


def options(decision: BattleDecision, officer: str, target: Ship | None) -> list[Option]:
    """An officer's orders, those that are allowed first. Shots are called on the hull."""
    battle = decision.battle
    ship = battle.ships[decision.actor]
    if decision.kind in ("defense", "intruders"):
        orders = list(decision.legal())
    else:
        # A Hail can be an officer's own and a covered station's too.
        orders = list(dict.fromkeys(_officers_orders(battle, ship, decision.kind, officer, target)))
    found = [
        Option(_label(battle, ship, order), order, decision.why_not(order)) for order in orders
    ]
    return sorted(found, key=_rank)


def _rank(option: Option) -> tuple[int, bool]:
    """The station's own work comes first even when it is refused, so that the reason shows."""
    last = (o.Improvise, o.Claim, o.Surrender, o.EndPhase)
    group = 2 if isinstance(option.order, last) else isinstance(option.order, o.Speak)
    return group if option.why_not is None else max(1, group), option.why_not is not None


def _label(battle: Battle, ship: Ship, order: o.Order) -> str:
    if isinstance(order, o.Fire):
        weapon = ship.spec.weapons[order.weapon]
        salvos = f" ({ship.salvos[order.weapon]})" if weapon.kind == "missile" else ""
        cover = "Cover: " if order.officer != crew.holder(ship, "tactical") else ""
        return f"{cover}{weapon.name}{salvos}"
    if isinstance(order, o.Improvise):
        return "Something else"
    own = {o.Scan: ("science",), o.Hail: ("captain", "comms")}.get(type(order))
    if isinstance(order, o.Escape):
        own = (conditions.own_station(order.system) or "",)
    covering = own and order.officer not in [crew.holder(ship, station) for station in own]
    return f"{'Cover: ' if covering else ''}{order_text(battle, order)}"


def _officers_orders(
    battle: Battle, ship: Ship, kind: str, officer: str, target: Ship | None
) -> Iterator[o.Order]:
    if ship.officers[officer].prone:
        yield o.StandUp(ship.id, officer)
    if kind != "action":
        for order in book.candidates(
            battle, ship, [r for r in book.ORDERS.values() if kind in r.when], [officer]
        ):
            if order.officer == officer and isinstance(order, o.Trade | o.Move | o.Turn | o.Spool):
                yield order
    if ship.speech_dice[:1] == (officer,):
        yield from recharges(battle, ship)
    own = [station for station in ship.officers if crew.holder(ship, station) == officer]
    prone = [s for s in ship.officers if ship.officers[crew.holder(ship, s)].prone and s not in own]
    yield from _station_orders(ship, officer, own, target)
    if repair.qualified(ship, officer):
        for what in (*ship.conditions, "structure", *ARCS):
            yield o.Repair(ship.id, officer, what)
    for intruder in intruders.aboard(battle, ship):
        yield o.Fight(ship.id, officer, intruder)
    if not ship.officers[officer].prone:
        yield from _station_orders(ship, officer, prone, target)
    for patient in ship.officers:
        if treat.wounds(ship, patient):
            yield o.Treat(ship.id, officer, patient)
    if battle.clues and not ship.minor:
        yield o.LuckyBreak(ship.id, officer)
    yield o.Speak(ship.id, officer)
    yield o.Improvise(ship.id, officer, "Something else", 0)
    for what in get_args(o.Claimable):
        if courage.claimable(ship, officer, what) and not ship.minor:
            yield o.Claim(ship.id, officer, what)
    if kind != "initiative":
        yield end_phase(ship, kind)
    if "captain" in own:
        yield o.Surrender(ship.id, officer)


def _station_orders(
    ship: Ship, officer: str, stations: list[str], target: Ship | None
) -> Iterator[o.Order]:
    if target and "tactical" in stations:
        for weapon in range(len(ship.spec.weapons)):
            yield o.Fire(ship.id, officer, target.id, weapon, "hull")
    for system in ship.conditions:
        if conditions.own_station(system) in stations:
            yield o.Escape(ship.id, officer, system)
    if target and "science" in stations:
        yield o.Scan(ship.id, officer, target.id)
    if target and ("captain" in stations or "comms" in stations):
        yield o.Hail(ship.id, officer, target.id, "rattle")
        if target.morale is not None:
            yield o.Hail(ship.id, officer, target.id, "surrender")


def recharges(battle: Battle, ship: Ship) -> Iterator[o.Recharge]:
    for arc in ARCS if ship.speech_dice else ():
        boxes = max(1, speech.rechargeable(battle, ship, arc))
        yield o.Recharge(ship.id, ship.speech_dice[0], arc, boxes)
