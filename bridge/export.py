"""A game as JSON: its events in order, with no timestamps."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .errors import GameError
from .events import TurnBegan
from .facts import GM
from .game import Game
from .home import write_whole
from .saves import database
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


def write_export(path: Path, text: str) -> None:
    """An earlier export may be replaced; a save never is."""
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8") as stream:
                stream.write(text)
        elif database.is_database(path):
            raise GameError(f"{path} is a saved game, and will not be overwritten.")
        else:
            write_whole(path, text)
    except OSError as error:
        raise GameError(f"Cannot write {path}: {(error.strerror or '').lower()}.") from None
