"""An order in words, for menus, hints and the debrief."""

from bridge.battle import orders as o
from bridge.battle.rules import boosts, courage, crew
from bridge.battle.state import Battle, Ship
from bridge.core.terms import TRACKS

from .line import dice_count, listed, speech_dice_count
from .names import TRACK_NAMES, system_of


def _fault(ship: Ship, system: str) -> str:
    return "breach" if system == "hull" else system_of(ship, system)


def order_text(battle: Battle, order: o.Order) -> str:
    """What is ordered, without who does it or the dice that join it."""
    ship = battle.ships[order.ship]
    target = battle.ships[getattr(order, "target", order.ship)]
    match order:
        case o.Trade():
            return f"Trade {dice_count(order.dice) if order.dice else 'no dice'}"
        case o.Move():
            return f"Move {target.name} {'right' if order.step > 0 else 'left'}"
        case o.Turn():
            return f"Turn {target.name} around"
        case o.Spool():
            return "Spool the warp drive"
        case o.EndPhase():
            return (
                "End the intruders' turn" if ship.tally.crew_done else f"End {battle.phase.title()}"
            )
        case o.Fire():
            weapon = ship.spec.weapons[order.weapon].name
            return f"Fire {weapon} at {target.name}'s {system_of(target, order.aim)}"
        case o.Repair():
            what = TRACK_NAMES[order.what] if order.what in TRACKS else _fault(ship, order.what)
            return f"Repair {what}{' with the cap lifted' if order.lift_cap else ''}"
        case o.Escape():
            return f"Restore {_fault(ship, order.system)}"
        case o.Scan():
            return f"Scan {target.name}"
        case o.Hail():
            return (
                f"Rattle {target.name}" if order.aim == "rattle" else f"Demand {target.name} yield"
            )
        case o.Fight():
            return f"Fight {ship.intruders[order.intruder].name}"
        case o.Treat():
            return f"Treat {crew.name(ship, order.patient)}"
        case o.Improvise():
            return order.text
        case o.Speak():
            paid = battle.rules.paid_speeches and ship.tally.speeches > 0
            return "Make a Speech (1 Maneuver)" if paid else "Make a Speech"
        case o.Recharge():
            return f"Recharge {order.boxes} {TRACK_NAMES[order.arc]}"
        case o.StandUp():
            return "Stand up (1 Courage)"
        case o.LuckyBreak():
            return "Lucky Break (1 Courage)"
        case o.Claim():
            return (
                f"Claim {order.what.title()}: {courage.claimable(ship, order.officer, order.what)}"
            )
        case o.Defend():
            return "Spirited Defense (1 Courage)" if order.spirited else "Take the blow"
        case o.Assault():
            return f"{ship.intruders[order.intruder].name} attacks {crew.name(ship, order.officer)}"
        case o.Sabotage():
            return (
                f"{ship.intruders[order.intruder].name} sabotages {system_of(ship, order.system)}"
            )
    assert isinstance(order, o.Surrender)
    return "Surrender"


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
