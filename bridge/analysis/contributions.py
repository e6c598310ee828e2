"""What each station did in a battle, counted from its events."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator

from bridge.battle import events as e
from bridge.core.records import Event
from bridge.core.terms import STATIONS
from bridge.game.game import Game

from .debrief import battle_steps

_HAILED = {"rattle": "rattled", "surrender": "morale", "cut_in": "cut_in", "taunt": "taunt"}


def contributions(game: Game, side: str) -> dict[str, Counter[str]]:
    """By station, over all the side's ships in the last battle."""
    own = {ship.id for ship in game.state.ships.values() if ship.side == side}
    return deeds_of(own, (event for step in battle_steps(game).values() for event in step.events))


def deeds_of(own: Container[str], events: Iterable[Event]) -> dict[str, Counter[str]]:
    did = defaultdict(Counter[str], {station: Counter[str]() for station in STATIONS})
    gunner = Counter[str]()
    for event in events:
        if isinstance(event, e.Fired | e.Hit) and getattr(event, "by", event.ship) not in own:
            gunner = Counter()
        elif isinstance(event, e.Fired):
            gunner = did[event.officer]
            gunner["shots"] += 1
        elif isinstance(event, e.Hit):
            gunner["damage"] += event.damage
        elif isinstance(event, e.ConditionBegan) and event.cause in ("shot", "scatter"):
            gunner["conditions"] += not event.again
        elif isinstance(event, e.Moved | e.Turned) and event.by in own:
            did["helm"]["maneuvers"] += 1
        elif getattr(event, "ship", "") in own:
            for station, what, amount in _deeds(event):
                did[station][what] += amount
    return did


def _deeds(event: object) -> Iterator[tuple[str, str, int]]:
    match event:
        case e.Traded():
            yield "captain", "traded", event.dice
        case e.Repaired():
            yield event.officer, "repaired", event.boxes
        case e.ConditionCleared():
            yield event.officer, "cleared", 1
        case e.Scanned():
            yield event.officer, "scanned", event.dice
        case e.Hailed():
            yield event.officer, _HAILED[event.aim], event.effect
        case e.Attempted(worked=True):
            yield event.officer, "power" if event.task == "overload" else event.task, 1
        case e.SystemUsed(worked=True):
            yield event.officer, "system", 1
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
