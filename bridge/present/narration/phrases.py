"""Lines for Quick Speeches. None is repeated until the phrasebook's others are used up."""

from bridge.content.source import packaged
from bridge.core.seeded import Stream
from bridge.core.terms import STATIONS

# A Speech uses so few lines that those left would do for this many more like it.
_SPEECHES_IN_HAND = 14


def phrasebook() -> dict[str, dict[str, list[str]]]:
    """Return the bundled lines for Quick Speeches, by station and then by moment."""
    return packaged(__package__, "phrasebook.toml")


class Phrases:
    """Picks the lines of a game's Quick Speeches, remembering those that have been used."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def speech(self, station: str, moment: str, points: int, salt: str) -> list[str]:
        """Pick a line for each point of a Speech. The same `salt` and history give the same.

        As the speaker's lines run low, Speeches get shorter, so that a whole tour repeats none.
        """
        shared = phrasebook()["anyone"]
        own = phrasebook()[station] if station in STATIONS else shared
        stream, lines = Stream(0, salt), list[str]()
        left = {*own[moment], *own["any"], *shared[moment], *shared["any"]} - self._used
        for point in range(min(points, max(1, len(left) // _SPEECHES_IN_HAND))):
            # A Speech opens on the moment, and goes on to the speaker's job.
            first, second = (moment, "any") if point % 2 == 0 else ("any", moment)
            sources = [own[first], own[second], shared[first], shared[second]]
            if all(self._used.issuperset(source) for source in sources):
                self._used = set(lines) | (self._used - {s for source in sources for s in source})
            fresh = ([text for text in source if text not in self._used] for source in sources)
            lines.append(stream.choice(next(filter(None, fresh))))
            self._used.add(lines[-1])
        return lines
