"""What the players' display and export show: no secrets, and only so much of each enemy."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle import edits
from bridge.battle import events as e
from bridge.battle.rules import courage
from bridge.battle.state import Battle, Ship, Tally
from bridge.core.dice import Rolled
from bridge.core.records import EVERYONE, Event

from .game import Game

# What anyone can see a ship do, and what a rough reading adds to that.
_PLAIN_TO_SEE = (
    *(e.ShipEntered, e.PhaseBegan, e.Moved, e.Turned, e.Spooled, e.Fired, e.Missed),
    *(e.Hailed, e.ShipOut, edits.Renamed, edits.Vanished),
)
_ROUGHLY_SEEN = (e.ConditionBegan, e.ConditionCleared, e.Rocked, e.Boarded)
_OPEN_ROLLS = ("initiative", "rolloff", "attack", "hail", "resist")


def veils(game: Game) -> dict[str, str]:
    """The ships that are shown as "rough" or as "nothing"."""
    shown = {key: game.seating.of(key).shown for key in game.view(EVERYONE).ships}
    return {key: level for key, level in shown.items() if level != "exact"}


def players_events(game: Game, first_step: int = 0) -> Iterator[Event]:
    steps = game.steps[first_step : game.head + 1]
    for event in (event for step in steps for event in step.events if event.seen_by(EVERYONE)):
        about = event.pool.owner if isinstance(event, Rolled) else getattr(event, "ship", "")
        level = game.seating.of(about).shown
        if level == "exact" or isinstance(event, _PLAIN_TO_SEE):
            yield event
        elif isinstance(event, e.Hit):
            through = event.through > 0 if level == "rough" else None
            yield e.Struck(event.ship, event.arc, event.damage, through)
        elif isinstance(event, Rolled) and event.pool.kind in _OPEN_ROLLS:
            # Its items would name the ship's Conditions and its crew's dots.
            yield evolve(event, pool=evolve(event.pool, parts=(("dice", event.pool.size),)))
        elif level == "rough" and isinstance(event, _ROUGHLY_SEEN):
            yield event


def _roughly(track: str, left: int, most: int) -> int:
    """Whole, worn or gone. Structure that is over half is told from the rest."""
    if left in (0, most):
        return left
    return most - 1 if track == "structure" and 2 * left > most else most // 2


def _veiled(battle: Battle, ship: Ship, level: str) -> None:
    rough = level == "rough"
    full = ship.spec.boxes.items()
    ship.boxes = {t: _roughly(t, ship.boxes[t], most) if rough else most for t, most in full}
    ship.conditions = dict.fromkeys(ship.conditions if rough else (), 0)
    ship.salvos = [weapon.salvos for weapon in ship.spec.weapons]
    ship.maneuvers, ship.modifier, ship.morale, ship.tally = 0, 0, None, Tally()
    ship.speech_dice = ship.speech_next = ship.intruders = ()
    ship.scans = {}
    for station, officer in ship.officers.items():
        health = ship.crew.sheets[station].health
        ship.officers[station] = type(officer)(station, health, courage.most(battle, ship))


def players_view(game: Game) -> Battle:
    """To look at, not to play on: a veiled ship's figures are stand-ins."""
    battle = game.view(EVERYONE)
    for key, level in veils(game).items():
        _veiled(battle, battle.ships[key], level)
    return battle
