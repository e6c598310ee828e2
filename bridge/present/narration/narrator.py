"""Turning a game's events into log lines. It reads no state, so a log shows no secrets."""

from importlib import import_module

from bridge.content.scene_kinds import KINDS
from bridge.core.records import Event

# Importing a module registers its words. These are for events that any kind of scene can have.
from . import desk, scenes  # noqa: F401
from .line import Line
from .registry import NARRATORS, NarrationContext


def load_narration() -> None:
    """Register the words for the events of every kind of scene."""
    for kind in KINDS.values():
        for module in kind.narration:
            import_module(module)


class Narrator(NarrationContext):
    """Puts a game's events into words, in order, remembering the names that they bring in."""

    def narrate(self, event: Event) -> list[Line]:
        """Return the log's lines for the next event. There may be none."""
        if type(event) not in NARRATORS:
            load_narration()
        lines = NARRATORS[type(event)](self, event)
        return [lines] if isinstance(lines, Line) else lines or []
