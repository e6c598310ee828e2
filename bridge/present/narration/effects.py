"""Effects in words. The log, the panels, the forms and the manual's tables all use these."""

from collections.abc import Sequence

from bridge.battle.effects import Effect, Mark, System, Terrain
from bridge.battle.rules.movement import DEFIANT_SPOOL
from bridge.battle.rules.weapons import DEFIANCE_DICE
from bridge.battle.triggers import span_text
from bridge.core.terms import ARCS, BANDS

from .line import count, dice_count, listed, success_count

# What each kind of roll is for.
_ROLLS = {
    "initiative": "Initiative",
    "attack": "attacks",
    "beam": "beam attacks",
    "missile": "missile attacks",
    "repair": "repairs",
    "scan": "Scans",
    "hail": "Hails",
    "fight": "fighting intruders",
    "treat": "treating wounds",
    "power": "rerouting power",
    "system": "special systems",
    "other": "improvised actions",
    "task": "work at a task",
    "helm": "the helm's Evade or Line up",
    "speech": "Speeches",
    "resist": "resisting Hails",
    "rocked": "Rocked checks",
}
# These all follow a subject, which is the ship that the effect is on.
_FORBIDDEN = {
    "move": "steer itself",
    "push": "move an enemy",
    "spool": "spool its warp drive",
    "withdraw": "withdraw",
    "fire": "fire",
    "speech": "make a Speech",
    "repair": "repair or clear Conditions",
    "recharge": "restore its shields",
    "systems": "use its own systems",
    "action": "take its Action",
}
_BLOCKED = {
    "beam": "cannot be hit by beams",
    "missile": "cannot be hit by missiles",
    "condition": "gets no Condition from a hit",
    "push": "cannot be moved by an enemy",
}
_WHEN = {"enter": " on entering a band", "turn_end": " each turn"}
_WITHOUT_AMOUNT = {
    "shields_down": "has its shields down",
    "hides": "is hidden from other sides",
    "charge": "charges into the enemy's band",
    "foresees": "sees the enemy's next trade",
    "coordinated": "ignores crowded fire",
    "provoked": (
        f"loses {DEFIANCE_DICE} dice on a shot that defies the Taunt,"
        f" and needs {DEFIANT_SPOOL} Maneuvers to spool"
    ),
    "hardened": "cannot have that system knocked out",
}
# These are about the ship that uses a system, whatever it is used on.
_OF_THE_USER = ("charge", "recoil", "boards")


def _dice_phrase(effect: Effect) -> str:
    """Return the phrase for an effect that adds dice to some rolls, or takes dice from them."""
    rolls, dice = listed([_ROLLS.get(kind, kind) for kind in effect.on]), abs(effect.amount)
    if effect.kind == "dice_against":
        words = "adds {} to {} against it" if effect.amount > 0 else "takes {} off {} against it"
        return words.format(dice_count(dice), rolls)
    way = "more" if effect.amount > 0 else "fewer"
    return f"rolls {dice} {way} {'die' if dice == 1 else 'dice'} for {rolls}"


def _soak_phrase(effect: Effect) -> str:
    """Return the phrase for an effect that lessens hits, perhaps only some."""
    arcs, weapons = ([on for on in effect.on if (on in ARCS) == arc] for arc in (True, False))
    hit = " ".join(filter(None, (listed(arcs, "or"), listed(weapons, "or"), "hit")))
    return f"takes {effect.amount} less damage from each {hit}"


def effect_phrase(effect: Effect) -> str:
    """Return what an effect does to a ship, without the subject: "rolls 2 fewer dice for Scans"."""
    amount, when = effect.amount, _WHEN.get(effect.when, "")
    bands, maneuvers = count(abs(amount), "band"), count(abs(amount), "Maneuver")
    match effect.kind:
        case "dice" | "dice_against":
            return _dice_phrase(effect)
        case "forbids":
            return f"cannot {listed([_FORBIDDEN.get(on, on.title()) for on in effect.on], 'or')}"
        case "blocks":
            return ", ".join(_BLOCKED[danger] for danger in effect.on)
        case "soak":
            return _soak_phrase(effect)
        case "pull":
            return (
                f"is drawn {bands} nearer{when}" if amount > 0 else f"is pushed {bands} away{when}"
            )
    turns, more = count(amount, "turn"), "more" if amount > 0 else "fewer"
    return (
        _WITHOUT_AMOUNT.get(effect.kind)
        or {
            "maneuvers": f"starts a turn with {maneuvers} {more}",
            "ship_actions": f"has {count(abs(amount), f'{more} ship action')}",
            "movement_limit": f"has only {maneuvers} for Movement",
            "entry_cost": f"needs {maneuvers} more to enter a band",
            "damage": f"takes {amount} damage{when}",
            "burn": f"loses {amount} Structure{when}",
            "drain": f"loses {count(amount, 'box', 'boxes')} from both shields{when}",
            "leap": f"leaps up to {bands}",
            "recoil": f"takes {amount} damage",
            "boards": f"sends an officer aboard the enemy for {turns}, if the shield is down",
            "evades": f"takes {amount} less damage from warned strikes and other hazards",
            "speech_lost": f"loses {dice_count(amount)} from its Speech",
        }[effect.kind]
    )


def effects_text(effects: Sequence[Effect], subject: str = "it") -> str:
    """Return a clause on what some effects do to the ship that `subject` names."""
    phrases: dict[str, list[str]] = {}
    for effect in effects:
        who = "your ship" if effect.kind in _OF_THE_USER else subject
        phrases.setdefault(who, []).append(effect_phrase(effect))
    return "; ".join(f"{who} {listed(own)}" for who, own in phrases.items())


def effect_text(effect: Effect) -> str:
    """Return a clause on what one effect does: "the ship rolls 2 fewer dice for Scans"."""
    return effects_text([effect], "the ship")


def duration_text(mark: Mark) -> str:
    """Return how long a mark lasts, such as "until next turn ends", or "" if it is for good."""
    ends = []
    if mark.repair:
        ends.append("that is repaired")
    elif mark.repair is not None:
        remedy = f"to {mark.remedy.lower()}" if mark.remedy else "on it"
        ends.append(f"a crew action is spent {remedy}")
    if mark.turns in (1, 2):
        ends.append("this turn ends" if mark.turns == 1 else "next turn ends")
    elif mark.turns:
        ends.append(f"{mark.turns} turns have ended")
    until = f"until {listed(ends, 'or')}" if ends else ""
    return ", ".join(filter(None, ("once only" if mark.once else "", until)))


def bands_text(terrain: Terrain) -> str:
    """Return where a piece of terrain lies, such as "in bands 4-5"."""
    if (terrain.first, terrain.last) == (1, BANDS):
        return "everywhere"
    one = terrain.first == terrain.last
    return f"in band {terrain.first}" if one else f"in bands {terrain.first}-{terrain.last}"


def use_text(system: System) -> str:
    """Return who works a system, on what, and what that takes."""
    if not system.target:
        return f"always on, at the {system.station} station"
    reach = span_text((system.near, system.far))
    where = {"enemy": f" at range {reach}", "band": " on its own band"}.get(system.target, "")
    needs = [success_count(system.successes), *(["a ship action"] if system.ship_action else [])]
    terms = [
        f"{system.station} uses it{where}",
        f"needs {listed(needs)}",
        "spares its own side" if system.spares_own else "",
        f"{count(system.uses, 'use')} a battle" if system.uses else "",
        f"then rests for {count(system.rest, 'turn')}" if system.rest else "",
    ]
    return "; ".join(filter(None, terms))
