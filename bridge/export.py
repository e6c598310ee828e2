"""A game as JSON: its events in order, with no timestamps."""

import json
from collections.abc import Iterator
from typing import Any

from .events import TurnBegan
from .facts import GM
from .game import Game
from .saves.codec import event_data


def _events(game: Game, viewer: str) -> Iterator[dict[str, Any]]:
    turn = 0
    for event in game.events(viewer):
        turn = event.turn if isinstance(event, TurnBegan) else turn
        yield {"type": event.TAG, "turn": turn} | event_data(event)


def as_json(game: Game, viewer: str = GM) -> str:
    outcome = game.state.outcome
    data = {
        "title": game.state.title,
        **({"seed": str(game.seed)} if viewer == GM else {}),
        "result": outcome and {"winners": outcome.winners, "reason": outcome.reason},
        "events": list(_events(game, viewer)),
    }
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"
