"""A game as JSON: its events in order, with no timestamps."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import asdict

from bridge.battle.events import TurnBegan
from bridge.core.prompts import Over
from bridge.core.records import Event
from bridge.game.game import Game
from bridge.game.visibility import THE_GM, events_for, onlooker
from bridge.present.battle.mission import scenario_trigger_lines
from bridge.present.status import is_over
from bridge.scenes.stage import SceneBegan
from bridge.storage.saves.codec import event_data


def _with_turns(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    """Yield each event as JSON data, with its type and the turn in which it happened."""
    turn = 0
    for event in events:
        if isinstance(event, TurnBegan) or (isinstance(event, SceneBegan) and event.scene):
            turn = getattr(event, "turn", 0)
        yield {"type": event.TAG, "turn": turn} | event_data(event)


def as_json(game: Game, *, players: bool = False) -> str:
    """Return the game as JSON text. The copy for `players` has no seed and no secrets."""
    prompt, viewer = game.waiting, onlooker(game.human_sides) if players else THE_GM
    data: dict[str, Any] = {
        "title": game.title,
        **({} if players else {"seed": str(game.seed)}),
        "result": asdict(prompt) if isinstance(prompt, Over) and is_over(game, viewer) else None,
        "events": list(_with_turns(events_for(game.played, game.seating, viewer))),
    }
    if not players and game.last_battle and game.last_battle.triggers:
        data["triggers"] = list(scenario_trigger_lines(game.last_battle))
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"
