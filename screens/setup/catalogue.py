"""All the content that the menus offer, read once for each visit."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bridge.content import library
from bridge.errors import ContentError

T = TypeVar("T")
SIDES = ("blue", "red", "green", "gold")
_NAMES = "Resolute Harrow Kestrel Magpie Lantern Vesper Tern Gannet Fathom Cinder Wren Sable"


def unused_name(taken: Sequence[str]) -> str:
    used = {name.casefold() for name in taken}
    return next((name for name in _NAMES.split() if name.casefold() not in used), "Ship")


class Catalogue:
    def __init__(self) -> None:
        # A broken file is left out and named; it never keeps the rest from being played.
        self.problems: list[str] = []
        self.ships = self._all("ship", library.load_ship)
        self.crews = self._all("crew", library.load_crew)
        self.scenarios = self._all("scenario", library.load_scenario)

    def _all(self, kind: str, load: Callable[[str], T]) -> dict[str, T]:
        found = {}
        for key in library.files(kind):
            try:
                found[key] = load(key)
            except ContentError as error:
                self.problems += error.problems
        return found
