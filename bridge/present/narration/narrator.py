"""Turning a game's events into lines. It reads no state, so a log shows no secrets."""

from bridge.core.records import Event

# These register their tellers.
from . import away, battle, desk, full_bridge, parley, quoits, scenes  # noqa: F401
from .line import Line
from .telling import TELLERS, Cast


class Narrator(Cast):
    def tell(self, event: Event) -> list[Line]:
        told = TELLERS[type(event)](self, event)
        return [told] if isinstance(told, Line) else told or []
