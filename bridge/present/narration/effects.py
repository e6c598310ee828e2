"""Effects in words. The log, the panels, the forms and the manual's tables all use these."""

from collections.abc import Sequence

from bridge.battle.effects import Effect, Mark, System, Terrain
from bridge.core.terms import ARCS, BANDS

from .line import count, dice_count, listed, success_count

_ROLLS = {
    **{kind: kind.title() for kind in ("initiative", "scan", "hail", "speech", "rocked")},
    "other": "improvised",
}
_FORBIDDEN = {
    "move": "no steering itself",
    "push": "no moving an enemy",
    "spool": "no spooling",
    "withdraw": "no withdrawal",
    "fire": "no shots",
    "repair": "no repair or escape roll",
    "recharge": "no shield recharge or repair",
    "systems": "no use of its own systems",
    "action": "no Action",
}
_BLOCKED = {
    "beam": "beams cannot hit it",
    "missile": "missiles cannot hit it",
    "condition": "a hit inflicts no Condition",
    "push": "no enemy can move it",
}
_WHEN = {"enter": " on entering a band", "turn_end": " each turn"}
_PLAIN = {
    "shields_down": "shields stop nothing",
    "hides": "unseen by other sides",
    "charge": "charges into their band",
    "foresees": "sees the enemy's next trade",
    "coordinated": "ignores crowded fire",
    "provoked": "must fire at whoever taunted it",
}


def _dice(effect: Effect) -> str:
    rolls = listed([_ROLLS.get(kind, kind) for kind in effect.on])
    way, noun = (
        "more" if effect.amount > 0 else "fewer",
        "die" if abs(effect.amount) == 1 else "dice",
    )
    text = f"{abs(effect.amount)} {way} {rolls} {noun}"
    return f"{text} against it" if effect.kind == "dice_against" else text


def _soak(effect: Effect) -> str:
    arcs, weapons = ([on for on in effect.on if (on in ARCS) == arc] for arc in (True, False))
    hit = " ".join(filter(None, (listed(arcs, "or"), listed(weapons, "or"), "hit")))
    return f"{effect.amount} off {'an' if hit.startswith('aft') else 'a'} {hit}"


def effect_text(effect: Effect) -> str:
    amount, when = effect.amount, _WHEN.get(effect.when, "")
    bands, maneuvers = count(abs(amount), "band"), count(abs(amount), "Maneuver")
    match effect.kind:
        case "dice" | "dice_against":
            return _dice(effect)
        case "forbids":
            return ", ".join(_FORBIDDEN.get(order, f"no {order.title()}") for order in effect.on)
        case "blocks":
            return ", ".join(_BLOCKED[danger] for danger in effect.on)
        case "soak":
            return _soak(effect)
        case "pull":
            whom, way = (
                "them" if effect.when == "use" else "every ship",
                "nearer" if amount > 0 else "away",
            )
            return f"{'draws' if amount > 0 else 'drives'} {whom} {bands} {way}{when}"
    return (
        _PLAIN.get(effect.kind)
        or {
            "maneuvers": f"{maneuvers} {'more' if amount > 0 else 'fewer'} as a turn starts",
            "movement_limit": f"{maneuvers} in Movement",
            "entry_cost": f"{maneuvers} more to enter a band",
            "damage": f"{amount} damage{when}",
            "burn": f"loses {amount} Structure{when}",
            "drain": f"loses {count(amount, 'box', 'boxes')} from both shields{when}",
            "leap": f"leaps up to {bands}",
            "recoil": f"{amount} damage to itself",
            "boards": f"an officer boards through a fallen shield, for {count(amount, 'turn')}",
            "speech_lost": f"loses {dice_count(amount)} from its Speech",
        }[effect.kind]
    )


def effects_text(effects: Sequence[Effect]) -> str:
    return ", ".join(map(effect_text, effects))


def duration_text(mark: Mark) -> str:
    """Empty for a mark that lasts for good."""
    ends = ["used"] if mark.once else []
    if mark.repair is not None:
        ends.append(
            "repaired"
            if mark.repair
            else f"a crew action {'to ' + mark.remedy.lower() if mark.remedy else 'ends it'}"
        )
    if mark.turns in (1, 2):
        ends.append("this turn ends" if mark.turns == 1 else "next turn ends")
    elif mark.turns:
        ends.append(f"{mark.turns} turns have ended")
    return f"until {listed(ends, 'or')}" if ends else ""


def mark_text(mark: Mark) -> str:
    """What it does, and for how long."""
    return "; ".join(filter(None, (effects_text(mark.effects), duration_text(mark))))


def bands_text(terrain: Terrain) -> str:
    if (terrain.first, terrain.last) == (1, BANDS):
        return "everywhere"
    one = terrain.first == terrain.last
    return f"in band {terrain.first}" if one else f"in bands {terrain.first}-{terrain.last}"


def terrain_text(terrain: Terrain) -> str:
    spared = f"; it spares {terrain.spares}" if terrain.spares else ""
    return f"{terrain.name} {bands_text(terrain)}: {mark_text(terrain)}{spared}."


def use_text(system: System) -> str:
    """Who works a system, on what, and what that takes."""
    if not system.target:
        return f"{system.station}, always on"
    reach = f"{system.near}" if system.near == system.far else f"{system.near}-{system.far}"
    terms = [
        system.station,
        {"enemy": f"at range {reach}", "band": "in its own band"}.get(system.target, ""),
        "sparing its own side" if system.spares_own else "",
        success_count(system.successes),
        "a ship action" if system.ship_action else "",
        count(system.uses, "use") if system.uses else "",
        f"rests {count(system.rest, 'turn')}" if system.rest else "",
    ]
    return ", ".join(filter(None, terms))


def system_text(system: System) -> str:
    return f"{mark_text(system.mark)} ({use_text(system)})"
