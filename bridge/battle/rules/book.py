"""The index of the rules: for each order and each roll, the functions that settle it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle import orders as o
from bridge.battle.state import Battle, Rolling, Ship
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event

from . import (
    arrivals,
    courage,
    crew,
    damage,
    endings,
    hail,
    improvise,
    initiative,
    intruders,
    movement,
    repair,
    rocked,
    scan,
    speech,
    treat,
    turn,
    weapons,
)


class Rule(NamedTuple):
    # The kinds of decision at which the order may be given.
    when: tuple[str, ...]
    why_not: Callable[[Battle, Ship, Any], str | None]
    carry_out: Callable[[Battle, Ship, Any, list[Event]], None]
    # For an order that Speech dice or Courage can join: its kind of roll and its dice.
    roll: str = ""
    parts: Callable[[Battle, Ship, Any], tuple[Part, ...]] | None = None


def _always(battle: Battle, ship: Ship, order: o.Order) -> None:
    return None


def _crew_action(battle: Battle, ship: Ship, order: o.Order, log: list[Event]) -> None:
    crew.take_crew_action(battle, ship, order.officer, log)


_MOVEMENT = ("movement",)
_ACTION = ("action",)
OWN_DECISIONS = ("initiative", "movement", "action")

ORDERS: dict[type, Rule] = {
    o.Trade: Rule(
        ("initiative",), initiative.why_not_trade, initiative.seal, "initiative", initiative.parts
    ),
    o.Move: Rule(_MOVEMENT, movement.why_not_move, movement.move),
    o.Turn: Rule(_MOVEMENT, movement.why_not_turn, movement.turn),
    o.Spool: Rule(_MOVEMENT, movement.why_not_spool, movement.spool),
    o.EndPhase: Rule(("movement", "action", "intruders"), _always, turn.end_phase),
    o.Fire: Rule(_ACTION, weapons.why_not_fire, weapons.fire, "attack", weapons.parts),
    o.Repair: Rule(_ACTION, repair.why_not_repair, repair.repair, "repair", repair.repair_parts),
    o.Escape: Rule(_ACTION, repair.why_not_escape, repair.escape, "repair", repair.escape_parts),
    o.Scan: Rule(_ACTION, scan.why_not, scan.begin, "scan", scan.parts),
    o.Hail: Rule(_ACTION, hail.why_not, hail.begin, "hail", hail.parts),
    o.Fight: Rule(_ACTION, intruders.why_not_fight, _crew_action, "fight", intruders.fight_parts),
    o.Treat: Rule(_ACTION, treat.why_not, _crew_action, "treat", treat.parts),
    o.Improvise: Rule(_ACTION, improvise.why_not, _crew_action, "other", improvise.parts),
    o.Speak: Rule(_ACTION, speech.why_not_speak, speech.speak, "speech", speech.parts),
    o.Surrender: Rule(_ACTION, endings.why_not_surrender, endings.surrender),
    o.Recharge: Rule(OWN_DECISIONS, speech.why_not_recharge, speech.recharge),
    o.StandUp: Rule(OWN_DECISIONS, rocked.why_not_stand, rocked.stand),
    o.LuckyBreak: Rule(OWN_DECISIONS, arrivals.why_no_lucky_break, arrivals.lucky_break),
    o.Claim: Rule(OWN_DECISIONS, courage.why_not_claim, courage.claim),
    o.Defend: Rule(("defense",), intruders.why_not_defend, intruders.defend),
    o.Assault: Rule(("intruders",), intruders.why_not_act, intruders.act),
    o.Sabotage: Rule(("intruders",), intruders.why_not_act, intruders.act),
}

ROLLS: dict[str, Callable[[Battle, Rolling, list[Rolled], list[Event]], None]] = {
    "initiative": initiative.rolled,
    "rolloff": initiative.rolled_off,
    "attack": weapons.rolled,
    "scatter": damage.scattered,
    "rocked": rocked.rolled,
    "repair": repair.rolled,
    "scan": scan.rolled,
    "hail": hail.rolled,
    "fight": intruders.fought,
    "treat": treat.rolled,
    "other": improvise.rolled,
    "speech": speech.rolled,
    "intruder": intruders.acted,
    "defense": intruders.defended,
}
