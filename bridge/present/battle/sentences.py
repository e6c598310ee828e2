"""A ship's view in sentences, for plain mode and the dossier."""

from bridge.battle.specs import Weapon
from bridge.battle.triggers import span_text
from bridge.present.narration.descriptions import on_hit_text
from bridge.present.narration.line import count, speech_dice_count
from bridge.present.narration.names import TRACK_NAMES, arc_name, upper_first

from .view import NEUTRAL, ShipView


def weapon_text(weapon: Weapon) -> str:
    """A weapon's figures in a phrase: "fore beam, +5 dice at range 3-4"."""
    ideal = span_text((weapon.near, weapon.far))
    power = f"{weapon.bonus:+} dice" if weapon.kind == "beam" else f"{weapon.damage} damage"
    figures = f"{arc_name(weapon)} {weapon.kind}, {power} at range {ideal}"
    return "; ".join(filter(None, (figures, on_hit_text(weapon))))


def ship_sentence(ship: ShipView) -> str:
    """A sentence on a ship's place, boxes and Conditions, as far as the viewer may know them."""
    where = f"{ship.name} ({ship.allegiance}): band {ship.band}"
    where += "" if ship.is_object else f", facing {ship.facing}"
    remarks = [note for note in ship.notes if note != NEUTRAL]
    if not ship.active and not ship.last_action:
        return f"{where}, {ship.status}."
    if ship.exact is None:
        states = (f"{TRACK_NAMES[track]} {ship.rough_state(track)}" for track in ship.tracks)
        seen = [*states] if ship.detail_level == "rough" else ["no readings"]
        seen += [*(fault.brief for fault in ship.conditions), *remarks]
        return f"{where}; {', '.join(seen)}."
    boxes = ", ".join(
        f"{TRACK_NAMES[track]} {ship.boxes[track]} of {ship.most[track]}" for track in ship.tracks
    )
    means = [] if ship.is_object else [count(ship.maneuvers, "Maneuver")]
    if ship.speech_dice:
        means.append(speech_dice_count(ship.speech_dice))
    notes = [*means, *(fault.brief for fault in ship.conditions), *remarks]
    return "; ".join(filter(None, (where, boxes, ", ".join(notes)))) + "."


def officer_sentence(ship: ShipView, station: str) -> str:
    """A sentence on an officer's state, Health and Courage."""
    officer, sheet = ship.known.officers[station], ship.known.crew.sheets[station]
    state = officer.state_in_full or "standing"
    return (
        f"{upper_first(sheet.post)}: {sheet.name}, {state},"
        f" Health {officer.health} of {sheet.health}, Courage {officer.courage}."
    )
