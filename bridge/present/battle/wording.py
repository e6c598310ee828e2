"""The words for each order: its label, what it is for, and why a hint would give it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import boosts, courage, crew, engine, hail, marks, power, scan, systems
from bridge.battle.rules.countermeasures import PREDICT_DICE
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.core.terms import TRACKS
from bridge.present.narration.effects import effects_text, mark_text
from bridge.present.narration.line import count, dice_count, listed, percent, speech_dice_count
from bridge.present.narration.names import TRACK_NAMES, condition_effect, system_of, upper_first

Phrase = Callable[[Battle, Ship, Any], str]
_LIKELY = 0.25
_CLEARS = "Successes add up until the Condition clears."


class Wording(NamedTuple):
    """A phrase that is a string has {target} filled in, and in a `reason` the order's figures."""

    text: str | Phrase
    # Its section of docs/rules.md.
    topic: int
    verb: str = "Do it"
    purpose: str | Phrase = ""
    reason: str | Phrase = "nothing else does better"


def _fault(ship: Ship, system: str) -> str:
    return "breach" if system == "hull" else system_of(ship, system)


def _trade_reason(battle: Battle, ship: Ship, order: o.Trade) -> str:
    spare = ship.maneuvers + order.dice - battle.rules.action_limit
    return f"{count(max(0, spare), 'Maneuver')} beyond your shots, and {{moves last}} to move last"


def _move(battle: Battle, ship: Ship, order: o.Move) -> str:
    return f"Move {battle.ships[order.target].name} {'right' if order.step > 0 else 'left'}"


def _fire(battle: Battle, ship: Ship, order: o.Fire) -> str:
    weapon, target = ship.spec.weapons[order.weapon], battle.ships[order.target]
    return f"Fire {weapon.name} at {target.name}'s {system_of(target, order.aim)}"


def _fire_reason(battle: Battle, ship: Ship, shot: o.Fire) -> str:
    odds = engine.shot_odds(battle, shot)
    if odds.kill >= _LIKELY:
        return f"it ends that ship {percent(odds.kill)} of the time"
    if odds.condition >= _LIKELY:
        return f"{percent(odds.condition)} to give the Condition ({condition_effect(shot.aim)})"
    return f"{odds.damage:.1f} damage on average wears the shield down for the next shot"


def _repair(battle: Battle, ship: Ship, order: o.Repair) -> str:
    what = TRACK_NAMES[order.what] if order.what in TRACKS else _fault(ship, order.what)
    return f"Repair {what} with the cap lifted" if order.lift_cap else f"Repair {what}"


def _repair_reason(battle: Battle, ship: Ship, order: o.Repair | o.Escape) -> str:
    what = order.what if isinstance(order, o.Repair) else order.system
    if what in TRACKS:
        return "it brings back {boxes} boxes on average"
    return f"{{works}} to end its Condition ({condition_effect(what)})"


_HAILS = {
    "rattle": ("Rattle {}", "Each net success takes a die or a Morale.", "spoil their next shot"),
    "surrender": ("Demand {} yield", "Each net success takes a die or a Morale.", "take Morale"),
    "cut_in": (
        "Cut in on {}",
        "Each net success takes one of next turn's Speech dice.",
        "spoil their Speech",
    ),
    "taunt": ("Taunt {}", "They must use the weapon that you name.", "waste their shots"),
}


def _hail(battle: Battle, ship: Ship, order: o.Hail) -> str:
    target = battle.ships[order.target]
    named = (
        "" if order.weapon is None else f" into using its {target.spec.weapons[order.weapon].name}"
    )
    return _HAILS[order.aim][0].format(target.name) + named


def _hail_purpose(battle: Battle, ship: Ship, order: o.Hail) -> str:
    if order.aim == "rattle" and (each := hail.effect(battle, ship, order, 1)) > 1:
        return f"Each net success, up to {hail.RATTLE_CAP}, takes {each} dice off their shot."
    return _HAILS[order.aim][1]


def _hail_reason(battle: Battle, ship: Ship, order: o.Hail) -> str:
    return f"it is free, and {{works}} to {_HAILS[order.aim][2]}"


def _scan_purpose(battle: Battle, ship: Ship, order: o.Scan) -> str:
    if battle.ships[order.target].last_seen:
        return f"{scan.SUCCESSES_TO_FIND} successes find it, for the rest of the turn."
    return f"Up to {scan.dice_for(battle, limits.POOL)} more dice on your next shot at it."


def _scan_reason(battle: Battle, ship: Ship, order: o.Scan) -> str:
    if battle.ships[order.target].last_seen:
        return "nothing can be aimed at it until it is found"
    return "it adds {extra dice} dice to your next shot, on average"


def _power(battle: Battle, ship: Ship, order: o.Power) -> str:
    return f"{'Overload' if order.overload else 'Power to'} {TRACK_NAMES.get(order.to, order.to)}"


def power_text(battle: Battle, ship: Ship, order: o.Power) -> str:
    gives = {"weapons": "dice on the next shot", "engines": "Maneuvers next turn"}
    what = gives.get(order.to, f"off the next {order.to} hit")
    return f"up to {power.points(order, power.CAP)} {what}"


def _use(battle: Battle, ship: Ship, order: o.Use) -> str:
    text, target = systems.system_of(ship, order).name, battle.ships.get(order.target)
    if target and order.boarder:
        where = f"{target.name}'s {system_of(target, order.aim)}"
        return f"Beam {crew.name(ship, order.boarder)} to {where}"
    if order.bands:
        return f"{text} to band {ship.band + order.bands}"
    return f"{text} on {target.name}" if target else text


def _use_purpose(battle: Battle, ship: Ship, order: o.Use) -> str:
    return f"{upper_first(mark_text(systems.system_of(ship, order).mark))}."


def _use_reason(battle: Battle, ship: Ship, order: o.Use) -> str:
    return f"{{works}} that it works: {effects_text(systems.system_of(ship, order).mark.effects)}"


def _remedy(battle: Battle, ship: Ship, order: o.Mend | o.Remedy) -> str:
    mark = marks.named(ship, order.mark)
    return (
        mark and mark.remedy
    ) or f"{'Repair' if isinstance(order, o.Mend) else 'End'} {order.mark}"


def _suffering(battle: Battle, ship: Ship, order: o.Mend | o.Remedy) -> str:
    mark = marks.named(ship, order.mark)
    return f"until then, {effects_text(mark.effects if mark else ())}"


def message_text(battle: Battle, order: o.Signal) -> str:
    if order.message == "attack":
        return f"attack {battle.ships[order.quarry].name}"
    return "withdraw" if order.message == "withdraw" else f"be {order.message}"


def _speak(battle: Battle, ship: Ship, order: o.Speak) -> str:
    paid = battle.rules.paid_speeches and ship.tally.speeches > 0
    return "Make a Speech (1 Maneuver)" if paid else "Make a Speech"


def _claim(battle: Battle, ship: Ship, order: o.Claim) -> str:
    return f"Claim {order.what.title()}: {courage.claimable(ship, order.officer, order.what)}"


def _end(battle: Battle, ship: Ship, order: o.EndPhase) -> str:
    return "End the intruders' turn" if ship.tally.crew_done else f"End {battle.phase.title()}"


def _intrude(battle: Battle, ship: Ship, order: o.Assault | o.Sabotage) -> str:
    name = ship.intruders[order.intruder].name
    if isinstance(order, o.Assault):
        return f"{name} attacks {crew.name(ship, order.officer)}"
    return f"{name} sabotages {system_of(ship, order.system)}"


# A station's panel lists its orders as they stand here.
WORDS: dict[type, Wording] = {
    o.StandUp: Wording(
        "Stand up (1 Courage)",
        10,
        purpose="A prone officer misses an Action and a Movement.",
        reason="the station is worth more this turn than the Courage",
    ),
    o.ShrugOff: Wording(
        lambda _, ship, order: f"Restore {_fault(ship, order.system)} (1 Courage)",
        12,
        purpose="Escape Condition: no roll, and no crew action.",
    ),
    o.Trade: Wording(
        lambda _, __, order: f"Trade {dice_count(order.dice) if order.dice else 'no dice'}",
        4,
        "Trade",
        reason=_trade_reason,
    ),
    o.Move: Wording(_move, 4),
    o.Turn: Wording("Turn {target} around", 4),
    o.Spool: Wording("Spool the warp drive", 11),
    o.Recharge: Wording(
        lambda _, __, order: f"Recharge {order.boxes} {TRACK_NAMES[order.arc]}",
        9,
        reason="each box stops a point of the next hit",
    ),
    o.Fire: Wording(_fire, 5, "Fire", reason=_fire_reason),
    o.Escape: Wording(
        lambda _, ship, order: f"Restore {_fault(ship, order.system)}",
        6,
        "Restore",
        _CLEARS,
        _repair_reason,
    ),
    o.Remedy: Wording(
        _remedy, 14, reason=_suffering, purpose=lambda *on: f"{upper_first(_suffering(*on))}."
    ),
    o.Use: Wording(_use, 16, "Use it", _use_purpose, _use_reason),
    o.Scan: Wording("Scan {target}", 8, "Scan", _scan_purpose, _scan_reason),
    o.Jam: Wording(
        "Jam {target}",
        17,
        "Jam",
        "Its next Action inflicts no Condition on you.",
        "{works} that its next Action inflicts no Condition",
    ),
    o.Predict: Wording(
        "Predict {target}",
        17,
        "Predict",
        f"See its next trade, and add {PREDICT_DICE} Initiative dice.",
        "{works} to see its next trade, and to gain Initiative dice",
    ),
    o.Hail: Wording(_hail, 8, "Hail", _hail_purpose, _hail_reason),
    o.Coordinate: Wording(
        lambda battle, _, order: f"Coordinate with {battle.ships[order.ally].name}",
        17,
        "Hail",
        "Its next shot ignores crowded fire, and has your Scans.",
        "its next shot would lose dice to crowded fire",
    ),
    o.Repair: Wording(_repair, 8, "Repair", _CLEARS, _repair_reason),
    o.Mend: Wording(_remedy, 14, "Repair", "Successes add up until it ends.", _suffering),
    o.Power: Wording(_power, 17, "Reroute", reason=power_text),
    o.Fight: Wording(
        lambda _, ship, order: f"Fight {ship.intruders[order.intruder].name}",
        8,
        "Fight",
        "Each success takes 1 of the intruder's Health.",
        "an intruder left alone strikes every turn",
    ),
    o.Treat: Wording(
        lambda _, ship, order: f"Treat {crew.name(ship, order.patient)}",
        8,
        "Treat",
        "Each success, up to 2, brings back 1 Health.",
        "an officer at Health 0 is out for good",
    ),
    o.LuckyBreak: Wording(
        "Lucky Break (1 Courage)",
        10,
        purpose="Learn the scenario's next clue.",
        reason="the scenario has a secret to give up",
    ),
    o.Speak: Wording(
        _speak,
        9,
        "Speak",
        "Each point earns a die for next turn.",
        "it is free, and its dice join next turn's rolls or mend shields",
    ),
    o.Signal: Wording(
        lambda battle, _, order: (
            f"Signal {battle.ships[order.ally].name}: {message_text(battle, order)}"
        ),
        17,
        "Signal",
    ),
    o.Improvise: Wording(
        lambda _, __, order: order.text, 8, purpose="Name it, choose the pool, and roll."
    ),
    o.Claim: Wording(
        _claim,
        10,
        purpose="If the table agrees, it brings back Courage.",
        reason="it brings back Courage",
    ),
    o.Defend: Wording(
        lambda _, __, order: "Spirited Defense (1 Courage)" if order.spirited else "Take the blow",
        10,
        purpose="A Spirited Defense's successes cut the damage.",
        reason="that leaves {damage} damage on average",
    ),
    o.Assault: Wording(_intrude, 8, reason="that is the intruder's goal"),
    o.Sabotage: Wording(_intrude, 8, reason="that is the intruder's goal"),
    o.EndPhase: Wording(_end, 4, "End", reason="nothing else here is worth its cost"),
    o.Surrender: Wording("Surrender", 11),
}


def order_text(battle: Battle, order: o.Order) -> str:
    """What is ordered, without who does it or the dice that join it."""
    text = WORDS[type(order)].text
    if callable(text):
        return text(battle, battle.ships[order.ship], order)
    return text.format(target=battle.ships[getattr(order, "target", order.ship)].name)


def purpose_text(battle: Battle, order: o.Order) -> str:
    purpose = WORDS[type(order)].purpose
    return purpose(battle, battle.ships[order.ship], order) if callable(purpose) else purpose


def topic_of(order: o.Order) -> int:
    of_comms = isinstance(order, o.Hail) and order.aim in ("cut_in", "taunt")
    return WORDS[o.Jam if of_comms else type(order)].topic


def reason_text(battle: Battle, order: o.Order, figures: dict[str, str]) -> str:
    reason = WORDS[type(order)].reason
    said = reason(battle, battle.ships[order.ship], order) if callable(reason) else reason
    return said.format_map(figures)


def courage_text(ship: Ship, order: o.RollOrder) -> str:
    """The Courage that joins a roll: "Insight +3", or an Aspect's words."""
    boost = order.boost
    officer = boost.officer or order.officer
    whose = f"{officer}'s " if officer != order.officer else ""
    if boost.aspect is not None:
        text = ship.crew.sheets[officer].aspects[boost.aspect].text
        leave = " by the GM's leave" if boost.any_roll else ""
        return f'{whose}Aspect +{boosts.ASPECT_DICE}{leave} "{text}"'
    return f"{whose}Insight +{boosts.INSIGHT_DICE}" if boost.insight else ""


def full_text(battle: Battle, order: o.Order) -> str:
    """What is ordered, with the dice that join it."""
    text = order_text(battle, order)
    if not isinstance(order, o.RollOrder):
        return text
    boost = order.boost
    extras = [
        speech_dice_count(boost.speech) if boost.speech else "",
        courage_text(battle.ships[order.ship], order),
        "a hindering Aspect" if boost.hindrance is not None else "",
    ]
    return f"{text}, with {listed(list(filter(None, extras)))}" if any(extras) else text
