"""A game as JSON: its events in order, with no timestamps."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..events import TurnBegan
from ..facts import Event
from ..game import Game
from ..saves.codec import event_data
from ..veil import players_events


def _with_turns(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    turn = 0
    for event in events:
        turn = event.turn if isinstance(event, TurnBegan) else turn
        yield {"type": event.TAG, "turn": turn} | event_data(event)


def as_json(game: Game, *, players: bool = False) -> str:
    outcome = game.state.outcome
    data = {
        "title": game.state.title,
        **({} if players else {"seed": str(game.seed)}),
        "result": outcome and {"winners": outcome.winners, "reason": outcome.reason},
        "events": list(_with_turns(players_events(game) if players else game.events())),
    }
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"
