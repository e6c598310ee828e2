"""Settings that last from one game to the next, as JSON in the home folder."""

import json
from pathlib import Path
from typing import Any

from attrs import asdict, define, field

from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.files import write_atomically
from bridge.core.home import home
from bridge.core.terms import STATIONS

THEMES = ("dark", "light", "contrast")
# What each speed of playback multiplies its pauses by.
SPEEDS = {"slow": 1.8, "normal": 1.0, "fast": 0.5}


@define
class Settings:
    """The user's preferences, and who sat where in the last game."""

    theme: str = "dark"
    effects: bool = True
    ascii: bool = False
    # For each crew at the keyboard: who sat at which station, and which were left to officers.
    players: list[dict[str, str]] = field(factory=list)
    delegated: list[list[str]] = field(factory=list)
    # Keys by the id of their binding, as the file has them. Only the screens can check them.
    keys: dict[str, Any] = field(factory=dict)
    speed: str = "normal"
    # Real dice are typed as their number of successes, which one key can then give.
    dice_counts: bool = False


def _path() -> Path:
    """Return the path of the settings file."""
    return home() / "settings.json"


def _read_file() -> dict[str, Any] | None:
    """Return the file's data: empty if there is no file, and None if it cannot be understood."""
    try:
        data = json.loads(_path().read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _player_names(crew: Any) -> dict[str, str]:
    """Return the valid names by station from one crew's entry in the file."""
    given = crew.items() if isinstance(crew, dict) else ()
    return {
        station: name
        for station, name in given
        if station in STATIONS and isinstance(name, str) and not limits.text_problem(name, "")
    }


def load() -> tuple[Settings, str | None]:
    """Return the settings, with defaults for anything unreadable, and a warning if one is due."""
    data, settings = _read_file(), Settings()
    if data is None:
        return settings, f"{_path()} cannot be read, so the settings are the defaults."
    if data.get("theme") in THEMES:
        settings.theme = data["theme"]
    if data.get("speed") in list(SPEEDS):
        settings.speed = data["speed"]
    for name, default in asdict(settings).items():
        if isinstance(default, bool) and isinstance(data.get(name), bool):
            setattr(settings, name, data[name])
    if isinstance(data.get("players"), list):
        settings.players = [_player_names(crew) for crew in data["players"]]
    if isinstance(data.get("delegated"), list):
        crews = [crew if isinstance(crew, list) else [] for crew in data["delegated"]]
        settings.delegated = [[s for s in STATIONS if s in crew] for crew in crews]
    if not isinstance(keys := data.get("keys", {}), dict):
        return settings, f'`keys` in {_path()} is not used: it should be like {{"game.undo": "z"}}.'
    settings.keys = keys
    return settings, None


def store(settings: Settings) -> None:
    """Write the settings. A newer version's keys are kept, and so is a file that was unreadable."""
    data = _read_file()
    try:
        if data is None:
            _path().replace(_path().with_suffix(".json.damaged"))
        # The game never changes the keys, so whatever was written there stays.
        changed = {name: value for name, value in asdict(settings).items() if name != "keys"}
        text = json.dumps((data or {}) | changed, indent=2, ensure_ascii=False)
        # A lone surrogate, which JSON allows and UTF-8 does not, goes back as its escape.
        write_atomically(_path(), text.encode(errors="backslashreplace").decode() + "\n")
    except OSError as error:
        raise GameError(f"The settings cannot be saved in {home()}: {error.strerror}") from None
