"""How the battle stands, in plain sentences."""

from bridge.battle.rules import crew, intruders, movement
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.present.narration.line import count, speech_dice_count
from bridge.present.narration.names import objective_text, system_of, upper_first
from bridge.present.narration.outcome import ship_names


def weapon_text(weapon: Weapon) -> str:
    ideal = f"{weapon.near}" if weapon.near == weapon.far else f"{weapon.near}-{weapon.far}"
    power = f"{weapon.bonus:+} dice" if weapon.kind == "beam" else f"{weapon.damage} damage"
    return f"{weapon.arc} {weapon.kind}, {power} at range {ideal}"


def condition_texts(battle: Battle, ship: Ship) -> list[str]:
    return [
        ("breach" if system == "hull" else f"{system_of(ship, system)} out")
        + (f" {progress}/{battle.rules.escape_successes}" if progress else "")
        for system, progress in ship.conditions.items()
    ]


def _warp_text(battle: Battle, ship: Ship) -> str:
    if movement.jumps(battle, ship):
        return "jumps at the turn's end"
    if movement.fully_spooled(battle, ship):
        needs = "its drive" if "warp" in ship.conditions else f"range {movement.JUMP_RANGE}+"
        return f"spooled, needs {needs} to jump"
    return "warp spooled 1 of 2" if ship.spooled and ship.spooled[-1] >= battle.turn - 1 else ""


def passing_texts(battle: Battle, ship: Ship) -> list[str]:
    """Whatever else is true of a ship just now."""
    aboard = len(intruders.aboard(battle, ship))
    prone = sum(officer.prone and officer.health > 0 for officer in ship.officers.values())
    found = [
        count(aboard, "intruder") if aboard else "",
        _warp_text(battle, ship),
        f"{prone} prone" if prone else "",
        f"Morale {ship.morale}" if ship.morale is not None else "",
        f"rattled -{ship.rattled.dice}" if ship.rattled else "",
        *(f"Scan +{edge.dice}" for edge in ship.scans.values()),
    ]
    return list(filter(None, found))


def ship_sentence(battle: Battle, ship: Ship) -> str:
    where = f"{ship.name} ({ship.side}): band {ship.band}, facing {ship.facing}"
    if not ship.active and not ship.last_action:
        return f"{where}, {ship.status}."
    boxes = ", ".join(
        f"{track.replace('structure', 'Structure')} {ship.boxes[track]}/{most}"
        for track, most in ship.spec.boxes.items()
    )
    means = [count(ship.maneuvers, "Maneuver")]
    if ship.speech_dice:
        means.append(speech_dice_count(len(ship.speech_dice)))
    notes = means + condition_texts(battle, ship) + passing_texts(battle, ship)
    return f"{where}; {boxes}; {', '.join(notes)}."


def officer_sentence(ship: Ship, station: str) -> str:
    officer, sheet = ship.officers[station], ship.crew.sheets[station]
    state = "out" if not officer.health else "prone" if officer.prone else "standing"
    return (
        f"{upper_first(station)}: {crew.name(ship, station)}, {state},"
        f" Health {officer.health}/{sheet.health}, Courage {officer.courage}."
    )


def objective_sentences(battle: Battle) -> list[str]:
    names = ship_names(battle)
    return [f"{upper_first(g.side)} must {objective_text(g, names)}." for g in battle.objectives]
