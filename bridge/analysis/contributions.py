"""What each station did in a battle, counted from its events."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from bridge.battle import events as e
from bridge.battle.trigger_events import TaskAdvanced, WarningAnswered
from bridge.core.records import Event
from bridge.core.terms import STATIONS
from bridge.game.game import Game

from .debrief import battle_steps

_DEED_BY_HAIL_AIM = {
    "rattle": "rattled",
    "surrender": "morale",
    "cut_in": "cut_in",
    "taunt": "taunt",
}


def contributions(game: Game, side: str) -> dict[str, Counter[str]]:
    """Total a side's deeds in the last battle, by station and then by kind."""
    own = {ship.id for ship in game.state.ships.values() if ship.side == side}
    return deeds_of(own, (event for step in battle_steps(game).values() for event in step.events))


class Deed(NamedTuple):
    """An amount of something that a ship did, such as "damage" dealt or boxes "repaired"."""

    ship: str
    officer: str
    kind: str
    amount: int


def deeds_of(own: Container[str], events: Iterable[Event]) -> dict[str, Counter[str]]:
    """Total the deeds of the ships `own`, by officer and then by kind."""
    did = defaultdict(Counter[str], {station: Counter[str]() for station in STATIONS})
    for ship, officer, kind, amount in all_deeds(events):
        if ship in own:
            did[officer][kind] += amount
    return did


def all_deeds(events: Iterable[Event]) -> Iterator[Deed]:
    """Yield every ship's deeds. Hits and their Conditions are credited to the gunner who fired."""
    gunner = attacker = ""
    for event in events:
        match event:
            case e.Fired() | e.FiredBlind():
                gunner = event.officer
                yield Deed(event.ship, gunner, "shots", 1)
            case e.Hit():
                attacker = event.by
                yield Deed(attacker, gunner, "damage", event.damage)
            case e.ConditionBegan(cause="shot" | "scatter", again=False):
                yield Deed(attacker, gunner, "conditions", 1)
            case e.Moved() | e.Turned():
                yield Deed(event.by, "helm", "maneuvers", 1)
            case WarningAnswered(needed=0):
                yield Deed(event.ship, event.officer, "answered", 1)
            case _:
                yield from (
                    Deed(getattr(event, "ship", ""), *deed) for deed in _officer_deeds(event)
                )


def _officer_deeds(event: Event) -> Iterator[tuple[str, str, int]]:
    """Yield the officer, kind and amount of a deed that one event tells in full, if it does."""
    match event:
        case e.Traded():
            yield "captain", "traded", event.dice
        case e.Repaired():
            yield event.officer, "repaired", event.boxes
        case e.ConditionCleared():
            yield event.officer, "cleared", 1
        case e.Scanned() | e.Evaded() | e.LinedUp():
            yield event.officer, event.TAG, event.dice
        case e.Hailed():
            yield event.officer, _DEED_BY_HAIL_AIM[event.aim], event.effect
        case e.Attempted(worked=True):
            yield event.officer, "power" if event.task == "overload" else event.task, 1
        case e.SystemUsed(worked=True):
            yield event.officer, "system", 1
        case TaskAdvanced() if event.officer:
            yield event.officer, "task", event.change
        case e.Treated():
            yield event.officer, "healed", event.health
        case e.IntruderFought():
            yield event.officer, "fought", event.damage
        case e.Covered():
            yield event.officer, "covered", 1
        case e.Spoke():
            yield event.officer, "speech", event.points
        case e.SpeechDiceUsed():
            yield event.speaker, "speech_used", event.dice
        case e.Recharged():
            yield event.speaker, "speech_used", event.boxes
