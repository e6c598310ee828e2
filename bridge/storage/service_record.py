"""The service record: a line of JSON for each battle, tour and try at a puzzle."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bridge.battle.orders import Speak
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.home import home
from bridge.core.terms import AI_LEVELS, Control
from bridge.game.game import Game
from bridge.tour.menu import TourMenu
from bridge.tour.specs import PLAYERS

from .saves import writing

RESULTS = ("won", "drawn", "lost")
PuzzleStatus = Literal["", "tried", "solved", "first try"]
_KEYS = ("game", "scenario", "level", "result")
_USUAL_LEVEL: Control = "commander"


def _path() -> Path:
    """Return the path of the service record's file."""
    return home() / "record.jsonl"


def _read_entries() -> Iterator[dict[str, Any]]:
    """Yield each line of the record as data. One that cannot be read is skipped, and left there."""
    with suppress(OSError):
        for line in _path().read_bytes().splitlines():
            with suppress(ValueError, RecursionError):
                if isinstance(entry := json.loads(line), dict):
                    yield entry


def _battle_entries() -> dict[str, dict[str, Any]]:
    """Return the record's battles by their keys, without those that were withdrawn."""
    entries: dict[str, dict[str, Any]] = {}
    for entry in _read_entries():
        with suppress(TypeError, KeyError):
            if "withdrawn" in entry:
                del entries[entry["game"]]
            elif all(isinstance(entry[key], str) for key in _KEYS):
                entries[entry["game"]] = entry
    return entries


def _game_key(game: Game) -> str:
    """Return the key under which a game is recorded, from its seed and its save's name."""
    path = writing.path_of(game)
    return blake2b(f"{game.seed}/{path and path.name!r}".encode(), digest_size=8).hexdigest()


def _battle_entry(game: Game) -> dict[str, Any] | None:
    """Return a game's entry if it is a finished lone battle against the AI that counts, or None."""
    if game.kind != "battle" or (game.progress and game.progress.lasting):
        return None
    battle, sides = game.state, game.human_sides
    if battle.outcome is None or battle.desk or not game.seating.ranked or not sides:
        return None
    others = [
        ship for ship in battle.ships.values() if ship.side != sides[0] and not ship.is_object
    ]
    # Terms can leave no enemy at the end, and a rescue may never have had one.
    foes = [ship for ship in others if battle.opposed(sides[0], ship.side)] or others
    levels = {game.seating.of(ship.id).control for ship in foes} or {_USUAL_LEVEL}
    if not levels.issubset(AI_LEVELS):
        return None
    winners = battle.outcome.winners
    speeches = (step.answer for step in game.played if isinstance(step.answer, Speak))
    return {
        "game": _game_key(game),
        "date": date.today().isoformat(),
        "scenario": battle.title,
        "level": max(levels, key=AI_LEVELS.index),
        "result": "won" if sides[0] in winners else "lost" if winners else "drawn",
        "turns": battle.turn,
        "own_scores": any(speech.points is not None for speech in speeches),
    }


def _tour_entry(game: Game) -> dict[str, Any] | None:
    """Return a game's entry if it is a finished tour that counts, or None."""
    scene, tour, seats = game.scene, game.tour, game.seating
    if not (tour and game.progress and isinstance(scene, TourMenu) and scene.menu.end):
        return None
    people = [side for side, who in tour.control.items() if who == "human" and side != PLAYERS]
    if people or not seats.ranked or seats.of(game.progress.party.id).control != "human":
        return None
    return {
        "tour": _game_key(game),
        "date": date.today().isoformat(),
        "difficulty": tour.difficulty,
        "result": scene.menu.end.result,
        "ending": scene.title,
        "share": scene.menu.end.share,
        "medals": list(scene.menu.end.medals),
    }


class PastTour(NamedTuple):
    """One finished tour, as the service record has it."""

    date: str
    difficulty: str
    result: str
    ending: str
    share: str
    medals: tuple[str, ...]


def _one_line(text: str) -> str:
    """Return a text from the file as one line that is safe to show."""
    return " ".join(limits.printable(text).split())


def past_tours() -> dict[str, PastTour]:
    """Return the recorded tours by their keys, the oldest first."""
    found = {}
    for entry in _read_entries():
        texts, medals = (
            [entry.get(key) for key in ("tour", *PastTour._fields[:-1])],
            entry.get("medals"),
        )
        if isinstance(medals, list) and all(isinstance(each, str) for each in (*texts, *medals)):
            key, day, difficulty, result, ending, share = (_one_line(str(x)) for x in texts)
            found[key] = PastTour(
                day, difficulty, result, ending, share, tuple(map(_one_line, medals))
            )
    return found


def record_game(game: Game) -> None:
    """Record a finished game, once. A lone battle or a tour against the AI counts, and no retry."""
    if (entry := _tour_entry(game)) and entry["tour"] not in past_tours():
        _append(entry)
    entry = _battle_entry(game)
    if entry is not None and entry["game"] not in _battle_entries():
        _append(entry)


def withdraw(game: Game) -> None:
    """Take back the result of a battle whose ending has been undone."""
    if _game_key(game) in _battle_entries():
        _append({"game": _game_key(game), "withdrawn": True})


def record_puzzle(key: str, *, solved: bool) -> None:
    """Record one try at a puzzle."""
    entry = {"puzzle": key, "date": date.today().isoformat(), "solved": solved}
    _append(entry, "This try at the puzzle is not counted.")


def puzzle_statuses() -> defaultdict[str, PuzzleStatus]:
    """Return each puzzle's status by its key: "", "tried", "solved" or "first try"."""
    found = defaultdict[str, PuzzleStatus](lambda: "")
    for entry in _read_entries():
        key, solved = entry.get("puzzle"), entry.get("solved")
        if isinstance(key, str) and isinstance(solved, bool) and found[key] in ("", "tried"):
            found[key] = "tried" if not solved else "solved" if found[key] else "first try"
    return found


def _append(entry: dict[str, Any], remedy: str = "Open this game again later to enter it.") -> None:
    """Add a line to the record. If that fails, it raises GameError with `remedy` as advice."""
    try:
        _path().parent.mkdir(parents=True, exist_ok=True)
        with _path().open("a+b") as stream:
            # A line that a full disk cut short must not swallow this one.
            stream.seek(max(0, stream.tell() - 1))
            start = b"" if stream.read(1) in (b"", b"\n") else b"\n"
            stream.write(start + json.dumps(entry).encode() + b"\n")
    except OSError as error:
        problem = f"The service record cannot be written: {error.strerror}."
        raise GameError(f"{problem} {remedy}") from None


def battle_results() -> dict[tuple[str, str], Counter[str]]:
    """Count the results of battles by scenario and AI level.

    "own_scores" counts the games with Speeches that the players scored themselves.
    """
    found: dict[tuple[str, str], Counter[str]] = {}
    for entry in _battle_entries().values():
        scenario, level = (_one_line(entry[k]) for k in _KEYS[1:3])
        tally = found.setdefault((scenario, level), Counter())
        tally.update(
            [entry["result"], "own_scores"] if entry.get("own_scores") else [entry["result"]]
        )
    return dict(sorted(found.items()))
