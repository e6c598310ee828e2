"""Lines for Quick Speeches. None is repeated until the phrasebook's others are used up."""

from bridge.content.source import packaged
from bridge.core.seeded import Stream
from bridge.core.terms import STATIONS


def phrasebook() -> dict[str, dict[str, list[str]]]:
    return packaged(__package__, "phrasebook.toml")


class Phrases:
    def __init__(self) -> None:
        self._said: set[str] = set()

    def speech(self, station: str, moment: str, points: int, salt: str) -> list[str]:
        """A Speech's lines. The same battle gives the same ones; `salt` varies them by battle."""
        shared = phrasebook()["anyone"]
        own = phrasebook()[station] if station in STATIONS else shared
        stream, lines = Stream(0, salt), list[str]()
        for point in range(points):
            # A Speech opens on the moment, and goes on to the speaker's job.
            first, second = (moment, "any") if point % 2 == 0 else ("any", moment)
            shelves = [own[first], own[second], shared[first], shared[second]]
            if all(self._said.issuperset(shelf) for shelf in shelves):
                self._said = set(lines) | (self._said - {s for shelf in shelves for s in shelf})
            fresh = ([said for said in shelf if said not in self._said] for shelf in shelves)
            lines.append(stream.choice(next(filter(None, fresh))))
            self._said.add(lines[-1])
        return lines
