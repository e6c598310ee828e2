"""Seeded games of the bundled content, with every answer and the events that it gave.

To record content that has no recording yet: python -m tests.playthroughs.recording
"""

import json
import lzma
from pathlib import Path

from bridge.battle.orders import Surrender
from bridge.content import library
from bridge.core.records import Answer, Event
from bridge.core.seeded import Stream
from bridge.game.game import Game
from bridge.game.history import PERSON, PROGRAM
from bridge.storage.saves import codec

FOLDER = Path(__file__).with_name("recorded")
# Each is a seed, whether it is at the GM's desk, and the share of people's orders that are random.
STYLES = ((1, False, 0.0), (2, False, 0.5), (3, True, 0.2))
# The desk has no turn limit.
_MOST_STEPS = 1500


def playable():
    return [*library.files("scenario"), *library.files("episode")]


def new_game(name, seed, desk):
    return Game.new(library.load_playable(name), seed, desk=desk)


def played(name, seed, desk, wildness):
    game, stream = new_game(name, seed, desk), Stream(seed, name)
    while not game.over and game.head < _MOST_STEPS:
        if (answer := game.programs_answer()) is not None:
            game.record(answer, PROGRAM)
        elif stream.random() < wildness:
            legal = [order for order in game.prompt.legal() if not isinstance(order, Surrender)]
            game.record(stream.choice(legal), PERSON)
        else:
            game.record(game.suggestion(), PERSON)
    return game


def _path(name):
    return FOLDER / f"{name}.json.xz"


def write(name):
    data, games = codec.plain_converter().unstructure, []
    for seed, desk, wildness in STYLES:
        steps = [
            [step.answer and data(step.answer, Answer), data(step.events, list[Event])]
            for step in played(name, seed, desk, wildness).steps
        ]
        games.append({"seed": seed, "desk": desk, "steps": steps})
    _path(name).write_bytes(lzma.compress(json.dumps(games).encode()))


def read(name):
    """For each game: its seed, whether it is at the desk, and its answers with their events."""
    made = codec.plain_converter().structure
    for game in json.loads(lzma.decompress(_path(name).read_bytes())):
        steps = [
            (answer and made(answer, Answer), made(events, tuple[Event, ...]))
            for answer, events in game["steps"]
        ]
        yield game["seed"], game["desk"], steps


if __name__ == "__main__":
    for each in playable():
        if not _path(each).exists():
            write(each)
