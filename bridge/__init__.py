"""Eight Bells without a screen. What this module exports is the public API: see docs/bots.md."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bridge.content.library import load_scenario
    from bridge.core.errors import GameError, Refused
    from bridge.core.prompts import Decision, Over
    from bridge.game.game import Game

    from .battle import orders

__all__ = ["Decision", "Game", "GameError", "Over", "Refused", "load_scenario", "orders"]

# Installed, the screens and the data lie inside this package. In a clone they lie beside it.
_CLONE = os.path.dirname(__path__[0])
if os.path.isfile(os.path.join(_CLONE, "scenarios", "duel.toml")):
    __path__.append(_CLONE)

# Loaded on first use, so that the title screen does not wait for the rules.
_HOMES = {
    "Decision": "core.prompts",
    "Game": "game.game",
    "GameError": "core.errors",
    "Over": "core.prompts",
    "Refused": "core.errors",
    "load_scenario": "content.library",
}


def __getattr__(name: str) -> Any:
    if name == "orders":
        return import_module(".battle.orders", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
