"""The words for each order: its label, what it is for, and why a hint would give it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import (
    answers,
    blind_fire,
    boosts,
    choices,
    conditions,
    courage,
    crew,
    engine,
    hail,
    marks,
    movement,
    power,
    scan,
    systems,
    tasks,
    trigger_odds,
    weapons,
)
from bridge.battle.rules.countermeasures import PREDICT_DICE
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.core.terms import TRACKS
from bridge.present.narration.descriptions import mark_text, system_effects_text
from bridge.present.narration.effects import effects_text
from bridge.present.narration.line import count, dice_count, listed, percent, speech_dice_count
from bridge.present.narration.names import (
    TRACK_NAMES,
    condition_effect,
    ships_system_name,
    upper_first,
)

from . import mission

Phrase = Callable[[Battle, Ship, Any], str]
_LIKELY = 0.25
SPOOL_AGAIN = "Spool again next turn to jump as it ends"
JUMP_NEEDS = f"A jump needs range {movement.JUMP_RANGE}+ and a working drive."


class Wording(NamedTuple):
    """The words for one kind of order: its text, its key's verb, its purpose and a hint's reason.

    A phrase that is a string has {target} filled in, and a `reason` also the order's figures.
    """

    text: str | Phrase
    # Its section of docs/rules.md.
    topic: int
    verb: str = "Do it"
    purpose: str | Phrase = ""
    reason: str | Phrase = "nothing else does better"


def times_text(times: int) -> str:
    """What follows a deed that was done so often: nothing, " twice" or " 3 times"."""
    return {0: "", 1: "", 2: " twice"}.get(times, f" {times} times")


def repaired_text(progress: str) -> str:
    """What follows a Condition with this progress, such as "1/2": " (1/2 repaired)", or nothing."""
    return f" ({progress} repaired)" if progress else ""


def _without_fields(text: str) -> str:
    """A user's text for a hint's reason, with its braces kept from being taken for figures."""
    return text.replace("{", "{{").replace("}", "}}")


def _repaired_part(ship: Ship, system: str) -> str:
    """What is repaired when a system's Condition is cleared: the system, or the hull's breach."""
    return "breach" if system == "hull" else ships_system_name(ship, system)


def _trade_reason(battle: Battle, ship: Ship, order: o.Trade) -> str:
    """A hint's reason for a trade."""
    spare = ship.maneuvers + order.dice - crew.ship_actions(battle, ship)
    uses = "moving or an Evade" if battle.rules.full_bridge else "moving"
    return (
        f"that leaves {count(max(0, spare), 'Maneuver')} for {uses} once your shots are paid for,"
        " and a {moves last} chance to move last"
    )


def _move_text(battle: Battle, ship: Ship, order: o.Move) -> str:
    """The text of a move by one band."""
    return f"Move {battle.ships[order.target].name} {'right' if order.step > 0 else 'left'}"


def _spool_purpose(battle: Battle, ship: Ship, order: o.Spool) -> str:
    """When spooling would bring the jump, and what that needs."""
    is_last = ship.warm_drive or battle.turn - 1 in ship.spooled
    when = "The ship jumps as this turn ends" if is_last else SPOOL_AGAIN
    return f"{when}. {JUMP_NEEDS}"


def _fire_text(battle: Battle, ship: Ship, order: o.Fire) -> str:
    """The text of a shot."""
    weapon, target = ship.spec.weapons[order.weapon], battle.ships[order.target]
    return f"Fire {weapon.name} at {target.name}'s {ships_system_name(target, order.aim)}"


def aim_effect(battle: Battle, target: Ship, system: str) -> str:
    """What knocking out a target's system would do to it, or why that would do nothing."""
    if system in target.conditions:
        return "it has that already"
    if conditions.hardening_of(target, system):
        return "hardened: no Condition for now"
    return condition_effect(system, full_bridge=battle.rules.full_bridge)


def _defiance_text(battle: Battle, ship: Ship, shot: o.Fire) -> str:
    """What a shot loses by defying a Taunt, or "" if it defies none."""
    lost = weapons.defiance(battle, ship, battle.ships[shot.target], shot.weapon)
    return f"Defies the Taunt, for {dice_count(-lost)}." if lost else ""


def _fire_reason(battle: Battle, ship: Ship, shot: o.Fire) -> str:
    """A hint's reason for a shot: the best thing that it is likely to do."""
    odds, _ = trigger_odds.shot_odds(battle, shot, engine.pool_size(battle, shot))
    if odds.kill >= _LIKELY:
        return f"it finishes that ship {percent(odds.kill)} of the time"
    if odds.condition >= _LIKELY:
        effect = aim_effect(battle, battle.ships[shot.target], shot.aim)
        return f"it inflicts a Condition {percent(odds.condition)} of the time (effect: {effect})"
    return f"{odds.damage:.1f} damage on average wears the shield down for the next shot"


def _repair_text(battle: Battle, ship: Ship, order: o.Repair) -> str:
    """The text of a repair."""
    what = TRACK_NAMES[order.what] if order.what in TRACKS else _repaired_part(ship, order.what)
    return f"Repair {what} with no limit" if order.lift_cap else f"Repair {what}"


def _repair_reason(battle: Battle, ship: Ship, order: o.Repair | o.Escape) -> str:
    """A hint's reason for a repair or an escape roll."""
    what = order.what if isinstance(order, o.Repair) else order.system
    if what in TRACKS:
        return "it restores {boxes} boxes on average"
    return "it clears that Condition {works} of the time"


_HAILS = {
    "rattle": (
        "Rattle {}",
        "They lose a die for each success you win by.",
        "spoils their next shot",
    ),
    "surrender": (
        "Demand {}'s surrender",
        "Each success you win by takes 1 Morale.",
        "lowers their Morale",
    ),
    "cut_in": (
        "Cut in on {}",
        "Each success you win by takes a Speech die.",
        "spoils their Speech",
    ),
    "taunt": (
        "Taunt {}",
        f"Any other weapon or target loses {weapons.DEFIANCE_DICE} dice.",
        "wastes their shots",
    ),
}


def _hail_text(battle: Battle, ship: Ship, order: o.Hail) -> str:
    """The text of a Hail."""
    target = battle.ships[order.target]
    if not battle.opposed(ship.side, target.side):
        return f"Hail {target.name}"
    weapon = "" if order.weapon is None else target.spec.weapons[order.weapon].name
    named = weapon and f" into firing its {weapon} at you"
    return _HAILS[order.aim][0].format(target.name) + named


def _hail_purpose(battle: Battle, ship: Ship, order: o.Hail) -> str:
    """What a Hail does if it is won."""
    if not battle.opposed(ship.side, battle.ships[order.target].side):
        return "Speak to them. It does not break the peace."
    if order.aim == "rattle" and (each := hail.effect(battle, ship, order, 1)) > 1:
        return f"Each success you win by costs them {each} dice."
    return _HAILS[order.aim][1]


def _hail_reason(battle: Battle, ship: Ship, order: o.Hail) -> str:
    """A hint's reason for a Hail."""
    if not battle.opposed(ship.side, battle.ships[order.target].side):
        return "it is free, and you win it {works} of the time"
    return f"it is free, and it {_HAILS[order.aim][2]} {{works}} of the time"


def _scan_purpose(battle: Battle, ship: Ship, order: o.Scan) -> str:
    """What a Scan does, which for a cloaked ship is to find it."""
    if battle.ships[order.target].last_seen:
        return f"{scan.SUCCESSES_TO_FIND} successes reveal it for this turn."
    return f"Adds up to {scan.dice_for(battle, limits.POOL)} dice to your next shot at it."


def _scan_reason(battle: Battle, ship: Ship, order: o.Scan) -> str:
    """A hint's reason for a Scan."""
    if battle.ships[order.target].last_seen:
        return "nothing can be aimed at it until it is found"
    return "it adds {extra dice} dice to your next shot, on average"


def _power_order_text(battle: Battle, ship: Ship, order: o.Power) -> str:
    """The text of an order that sends power."""
    return f"{'Overload' if order.overload else 'Power to'} {TRACK_NAMES.get(order.to, order.to)}"


def power_gain_text(battle: Battle, ship: Ship, order: o.Power) -> str:
    """The most that an order to send power can give, in words."""
    gains = {"weapons": "adds up to {} dice to a shot", "engines": "adds up to {} Maneuvers"}
    return gains.get(order.to, "blocks up to {} damage once").format(power.points(order, power.CAP))


def _helm_order_text(battle: Battle, ship: Ship, order: o.Evade | o.LineUp) -> str:
    """The text of an Evade or a Line up, with the Maneuvers that it spends."""
    text = (
        "Evade" if isinstance(order, o.Evade) else f"Line up on {battle.ships[order.target].name}"
    )
    return f"{text} for {count(order.maneuvers, 'Maneuver')}" if order.maneuvers else text


def _use_text(battle: Battle, ship: Ship, order: o.Use) -> str:
    """The text of an order that uses one of a class's own systems."""
    text, target = systems.system_of(ship, order).name, battle.ships.get(order.target)
    if target and order.boarder:
        where = f"{target.name}'s {ships_system_name(target, order.aim)}"
        return f"Beam {crew.name(ship, order.boarder)} to {where}"
    if order.bands:
        return f"{text} to band {ship.band + order.bands}"
    return f"{text} on {target.name}" if target else text


def _use_purpose(battle: Battle, ship: Ship, order: o.Use) -> str:
    """What one of a class's own systems does."""
    mark = systems.system_of(ship, order).mark
    return f"{upper_first(mark_text(mark))}." if mark.effects or mark.triggers else ""


def _use_reason(battle: Battle, ship: Ship, order: o.Use) -> str:
    """A hint's reason for using one of a class's own systems."""
    system = systems.system_of(ship, order)
    effects = effects_text(system.mark.effects) or system_effects_text(system)
    return f"it works {{works}} of the time: {_without_fields(effects)}"


def _remedy_text(battle: Battle, ship: Ship, order: o.Mend | o.Remedy) -> str:
    """The text of an order that repairs or ends a mark."""
    mark = marks.named(ship, order.mark)
    return (
        mark and mark.remedy
    ) or f"{'Repair' if isinstance(order, o.Mend) else 'End'} {order.mark}"


def _until_remedied_text(battle: Battle, ship: Ship, order: o.Mend | o.Remedy) -> str:
    """What a mark does to the ship for as long as it is not repaired or ended."""
    mark = marks.named(ship, order.mark)
    return f"until then, {effects_text(mark.effects if mark else ())}"


def signal_text(battle: Battle, order: o.Signal) -> str:
    """What a signal tells an ally to do."""
    if order.message == "attack":
        return f"attack {battle.ships[order.quarry].name}"
    return "withdraw" if order.message == "withdraw" else f"be {order.message}"


def _speak_text(battle: Battle, ship: Ship, order: o.Speak) -> str:
    """The text of a Speech, with its cost if it is a paid one."""
    paid = battle.rules.paid_speeches and ship.tally.speeches > 0
    return "Make a Speech (1 Maneuver)" if paid else "Make a Speech"


def _claim_text(battle: Battle, ship: Ship, order: o.Claim) -> str:
    """The text of a claim to have lived up to a Value or a Nature."""
    return f"Claim {order.what.title()}: {courage.claimable(ship, order.officer, order.what)}"


def _end_text(battle: Battle, ship: Ship, order: o.EndPhase) -> str:
    """The text of the order that ends a phase."""
    return "End the intruders' turn" if ship.tally.crew_done else f"End {battle.phase.title()}"


def _intruder_text(battle: Battle, ship: Ship, order: o.Assault | o.Sabotage) -> str:
    """The text of an intruder's attack or sabotage."""
    name = ship.intruders[order.intruder].name
    if isinstance(order, o.Assault):
        return f"{name} attacks {crew.name(ship, order.officer)}"
    return f"{name} sabotages {ships_system_name(ship, order.system)}"


def _blind_fire_text(battle: Battle, ship: Ship, order: o.FireBlind) -> str:
    """The text of a blind shot."""
    weapon, target = ship.spec.weapons[order.weapon], battle.ships[order.target]
    return f"Fire {weapon.name} blind into band {order.band}, at {target.name}"


def _work_purpose(battle: Battle, ship: Ship, order: o.Work) -> str:
    """How far a task has come, and what working at it costs besides the crew action."""
    task = tasks.task_of(battle, order)
    lowers = " It lowers your shields." if task.lowers_shields else ""
    return f"Successes add up: {mission.task_view(battle, task).progress}.{lowers}"


def _answer_purpose(battle: Battle, ship: Ship, order: o.AnswerWarning) -> str:
    """What an answer needs, and what it does to its warning."""
    return mission.answer_note(battle, ship, answers.answer_of(battle, order))


def _option_text(battle: Battle, ship: Ship, order: o.Decide | o.DecideByRoll) -> str:
    """The label of the option that an order takes."""
    return choices.option_of(battle, order).label


def _option_purpose(battle: Battle, ship: Ship, order: o.Decide | o.DecideByRoll) -> str:
    """An option's roll, and what is known to follow from it."""
    choice = choices.waiting_choice(battle)
    return mission.option_note(battle, choice, choices.option_of(battle, order))


# A station's panel lists its orders as they stand here.
WORDINGS: dict[type, Wording] = {
    o.StandUp: Wording(
        "Stand up (1 Courage)",
        10,
        "Stand up",
        purpose="Prone, they miss an Action and a Movement.",
        reason="having this officer back now is worth the Courage",
    ),
    o.ShrugOff: Wording(
        lambda _, ship, order: f"Fix {_repaired_part(ship, order.system)} at once (1 Courage)",
        12,
        purpose="It takes no roll, and no crew action.",
    ),
    o.Trade: Wording(
        lambda _, __, order: f"Trade {dice_count(order.dice) if order.dice else 'no dice'}",
        4,
        "Trade",
        reason=_trade_reason,
    ),
    o.Move: Wording(_move_text, 4),
    o.Turn: Wording("Turn {target} around", 4),
    o.Spool: Wording("Spool the warp drive", 11, purpose=_spool_purpose),
    o.Recharge: Wording(
        lambda _, __, order: (
            f"Recharge {TRACK_NAMES[order.arc]} by {count(order.boxes, 'box', 'boxes')}"
        ),
        9,
        "Recharge",
        reason="each box stops a point of the next hit",
    ),
    o.AnswerWarning: Wording(
        lambda _, __, order: order.answer,
        18,
        "Answer",
        _answer_purpose,
        "it answers the warning {works} of the time",
    ),
    o.Work: Wording(
        lambda _, __, order: order.task,
        19,
        "Work",
        _work_purpose,
        "it adds {successes} successes to the task on average, and finishes it"
        " {to finish it} of the time",
    ),
    o.Fire: Wording(_fire_text, 5, "Fire", _defiance_text, _fire_reason),
    o.FireBlind: Wording(
        _blind_fire_text,
        19,
        "Fire",
        f"{blind_fire.PENALTY} fewer dice, and it misses unless the ship is in that band.",
        "it does {damage if it is there} damage on average if the ship is there",
    ),
    o.Evade: Wording(
        _helm_order_text,
        17,
        "Evade",
        "Until your next Action, attacks on you lose dice and warned strikes do less damage.",
        "each attack on you loses {dice off} dice on average, until your next Action",
    ),
    o.LineUp: Wording(
        _helm_order_text,
        17,
        "Line up",
        "Adds dice to your next shot at it.",
        "it adds {extra dice} dice to your next shot, on average",
    ),
    o.Escape: Wording(
        lambda _, ship, order: f"Escape roll ({_repaired_part(ship, order.system)})",
        6,
        "Roll",
        "Like a repair, but with its station's skill.",
        _repair_reason,
    ),
    o.Remedy: Wording(
        _remedy_text,
        14,
        reason=_until_remedied_text,
        purpose=lambda *on: f"{upper_first(_until_remedied_text(*on))}.",
    ),
    o.Use: Wording(_use_text, 16, "Use it", _use_purpose, _use_reason),
    o.Scan: Wording("Scan {target}", 8, "Scan", _scan_purpose, _scan_reason),
    o.Jam: Wording(
        "Jam {target}",
        17,
        "Jam",
        "Its next hits on you inflict no Condition.",
        "{works} of the time, its next Action then inflicts no Condition",
    ),
    o.Predict: Wording(
        "Predict {target}",
        17,
        "Predict",
        f"See its next trade; gain {PREDICT_DICE} Initiative dice.",
        "{works} of the time, you see its next trade and gain Initiative dice",
    ),
    o.Hail: Wording(_hail_text, 8, "Hail", _hail_purpose, _hail_reason),
    o.Coordinate: Wording(
        lambda battle, _, order: f"Coordinate with {battle.ships[order.ally].name}",
        17,
        "Hail",
        "It ignores crowded fire; it gets your Scans.",
        "its next shot would lose dice to crowded fire",
    ),
    o.Repair: Wording(
        _repair_text, 8, "Repair", "Successes add up until it works again.", _repair_reason
    ),
    o.Mend: Wording(
        _remedy_text, 14, "Repair", "Successes add up until it ends.", _until_remedied_text
    ),
    o.Power: Wording(
        _power_order_text, 17, "Send power", reason=lambda *on: f"it {power_gain_text(*on)}"
    ),
    o.Fight: Wording(
        lambda _, ship, order: f"Fight {ship.intruders[order.intruder].name}",
        8,
        "Fight",
        "Each success takes 1 of their Health.",
        "an intruder left alone strikes every turn",
    ),
    o.Treat: Wording(
        lambda _, ship, order: f"Treat {crew.name(ship, order.patient)}",
        8,
        "Treat",
        "Each success restores 1 Health, up to 2.",
        "an officer at Health 0 is out for good",
    ),
    o.LuckyBreak: Wording(
        "Lucky Break (1 Courage)",
        10,
        purpose="Learn the scenario's next clue.",
        reason="the scenario has a clue left to find",
    ),
    o.Speak: Wording(
        _speak_text,
        9,
        "Speak",
        "Each point earns a die for next turn.",
        "it is free, and its dice join next turn's rolls or recharge shields",
    ),
    o.Signal: Wording(
        lambda battle, _, order: (
            f"Signal {battle.ships[order.ally].name}: {signal_text(battle, order)}"
        ),
        17,
        "Signal",
    ),
    o.Improvise: Wording(
        lambda _, __, order: order.text, 8, purpose="Say what you try, pick its dice, and roll."
    ),
    o.Claim: Wording(
        _claim_text,
        10,
        purpose="If the table agrees, you regain Courage.",
        reason="it brings back Courage",
    ),
    o.Defend: Wording(
        lambda _, __, order: "Spirited Defense (1 Courage)" if order.spirited else "Take the blow",
        10,
        purpose="Each success of a Defense stops 1 damage.",
        reason="that leaves {damage} damage on average",
    ),
    o.Decide: Wording(_option_text, 18, "Choose", _option_purpose),
    o.DecideByRoll: Wording(_option_text, 18, "Roll", _option_purpose),
    o.Assault: Wording(_intruder_text, 8, reason="that is the intruder's goal"),
    o.Sabotage: Wording(_intruder_text, 8, reason="that is the intruder's goal"),
    o.EndPhase: Wording(_end_text, 4, "End", reason="nothing else here is worth its cost"),
    o.Surrender: Wording("Surrender", 11),
}


def order_text(battle: Battle, order: o.Order) -> str:
    """What is ordered, without who does it or the dice that join it."""
    text = WORDINGS[type(order)].text
    if callable(text):
        return text(battle, battle.ships[order.ship], order)
    return text.format(target=battle.ships[getattr(order, "target", order.ship)].name)


def purpose_text(battle: Battle, order: o.Order) -> str:
    """A sentence on what an order does, or "" if it needs none."""
    purpose = WORDINGS[type(order)].purpose
    return purpose(battle, battle.ships[order.ship], order) if callable(purpose) else purpose


def topic_of(order: o.Order) -> int:
    """The section of the rules that explains an order."""
    of_comms = isinstance(order, o.Hail) and order.aim in ("cut_in", "taunt")
    return WORDINGS[o.Jam if of_comms else type(order)].topic


def reason_text(battle: Battle, order: o.Order, figures: dict[str, str]) -> str:
    """Why a hint would give this order, with its figures filled in."""
    reason = WORDINGS[type(order)].reason
    said = reason(battle, battle.ships[order.ship], order) if callable(reason) else reason
    return said.format_map(figures)


def courage_text(ship: Ship, order: o.RollOrder) -> str:
    """The use of Courage on a roll in words, such as "Insight (+3 dice)", or ""."""
    boost = order.boost
    officer = boost.officer or order.officer
    whose = f"{officer}'s " if officer != order.officer else ""
    if boost.aspect is not None:
        text = ship.crew.sheets[officer].aspects[boost.aspect].text
        allowed = ", as the GM allows" if boost.any_roll else ""
        return f'{whose}Aspect (+{boosts.ASPECT_DICE} dice{allowed}) "{text}"'
    return f"{whose}Insight (+{boosts.INSIGHT_DICE} dice)" if boost.insight else ""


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
