"""All the content that the menus offer, read once for each visit."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bridge.battle.scenario import Scenario
from bridge.battle.specs import Crew, ShipClass
from bridge.core.errors import ContentError
from bridge.scenes.episode import Episode

from .library import Library

_NAMES = "Resolute Harrow Kestrel Magpie Lantern Vesper Tern Gannet Fathom Cinder Wren Sable"


def unused_name(taken: Sequence[str]) -> str:
    """Return a stock ship's name that is not among these."""
    used = {name.casefold() for name in taken}
    return next((name for name in _NAMES.split() if name.casefold() not in used), "Ship")


class Catalogue:
    """Every ship, crew, scenario and episode that can be read, by id, and why any other cannot."""

    def __init__(self) -> None:
        # A broken file is left out and named; it never keeps the rest from being played.
        self.left_out: dict[str, list[str]] = {}
        # The user's files, by kind and id.
        self.own: dict[str, dict[str, Path]] = {}
        library = Library()
        self.ships: dict[str, ShipClass] = self._all(library, "ship")
        self.crews: dict[str, Crew] = self._all(library, "crew")
        self.scenarios: dict[str, Scenario] = self._all(library, "scenario")
        self.episodes: dict[str, Episode] = self._all(library, "episode")

    @property
    def problems(self) -> list[str]:
        """A line for each mistake in a file that was left out."""
        return [f"{file}: left out: {why}" for file, whys in self.left_out.items() for why in whys]

    def _all(self, library: Library, kind: str) -> dict[str, Any]:
        """Load every file of one kind by id, noting those that must be left out."""
        self.own[kind], unnamed = library.own(kind)
        self.left_out |= {str(file): [why] for file, why in unnamed.items()}
        found = {}
        for key, file in library.files(kind).items():
            try:
                found[key] = library.load(kind, self.own[kind].get(key, key))
            except ContentError as error:
                self.left_out[str(file)] = [p.removeprefix(f"{file}: ") for p in error.problems]
        return found
