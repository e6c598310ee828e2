"""What moves and sounds while a beat is told, and how long it must stay, for the page's script."""

from bridge.present.battle.view import BattleView
from bridge.present.beat import Beat, Damage
from bridge.present.presenter import BeatView, SceneView

from ..messages import Message

# The least seconds that a beat stays on a screen that is behind: a shot in a duel, something to
# be read, and anything else.
DUEL_SHOT_SECONDS, _READING_SECONDS, _GLIMPSE_SECONDS = 2.2, 2.5, 0.6


def _is_duel(scene: SceneView) -> bool:
    """Whether a scene is a battle of no more than two ships."""
    return isinstance(scene, BattleView) and sum(not s.is_object for s in scene.present) <= 2


def timing(told: BeatView) -> Message:
    """A beat's seconds: those that it should have, and the `least`. One that is `kept` is told
    however far behind a screen is.
    """
    beat = told.beat
    is_duel_shot = beat.kind == "shot" and _is_duel(told.scene)
    is_read = beat.kind in ("story", "speech") and (beat.kind == "story" or beat.by_person)
    least = DUEL_SHOT_SECONDS if is_duel_shot else _READING_SECONDS if is_read else _GLIMPSE_SECONDS
    least = least if is_duel_shot else min(least, beat.seconds)
    return {
        "seconds": max(least, beat.seconds),
        "least": least,
        "weight": beat.weight,
        "kept": is_duel_shot,
    }


def _sound(beat: Beat) -> str:
    """The name of a beat's own sound, or "". Shots and hits make theirs as they are drawn."""
    if beat.kind == "turn":
        return "alert" if beat.turn == 1 else "bell"
    sounds = {"course": "engines", "story": "hail", "speech": "hail", "ending": "ending"}
    return sounds.get(beat.kind, "dice" if beat.rolls and not beat.shot else "")


def _hit(hit: Damage, before: BattleView) -> Message:
    """A hit, with whether it met a shield that was seen to stand."""
    ship = before.ships.get(hit.ship)
    is_read = ship is not None and ship.detail_level != "nothing"
    return {
        "ship": hit.ship,
        "arc": hit.arc,
        "points": hit.points,
        "through": hit.is_through,
        "shielded": bool(ship and is_read and ship.boxes.get(hit.arc) and not ship.shields_down),
    }


def effects(told: BeatView, before: SceneView) -> Message:
    """A beat's shot, its hits, the ships that it wrecks, and its sound."""
    beat, scene = told.beat, told.scene
    found: Message = {"sound": _sound(beat) if beat.weight or beat.kind == "turn" else ""}
    if not (isinstance(scene, BattleView) and isinstance(before, BattleView)):
        return found
    # A shot that waits for real dice has no figure, and is not drawn until it has.
    if beat.shot and beat.figure:
        found["shot"] = {
            "kind": told.weapon_kind or "beam",
            "from": beat.ship,
            "to": beat.target,
            "band": beat.shot.band,
            "missed": all(hit.ship != beat.target for hit in beat.damage),
        }
    found["hits"] = [_hit(hit, before) for hit in beat.damage]
    was_whole = {ship.id for ship in before.present if ship.status != "destroyed"}
    found["wrecks"] = [s.id for s in scene.present if s.status == "destroyed" and s.id in was_whole]
    return found
