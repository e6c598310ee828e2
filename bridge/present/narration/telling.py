"""Narration's shared parts: the names seen so far, and how each event is told."""

from collections.abc import Callable
from string import Formatter
from typing import Any, NamedTuple, TypeVar

from bridge.battle import events as e
from bridge.core.records import Event

from .line import Line, LineLevel, count, line
from .names import TRACK_NAMES, system_name
from .phrases import Phrases

Narration = Line | list[Line] | None
EventNarrator = TypeVar("EventNarrator", bound=Callable[..., Narration])
NARRATORS: dict[type, Callable[["Cast", Any], Narration]] = {}


class Cast:
    def __init__(self) -> None:
        self.turn = 0
        self.cast: dict[str, e.ShipEntered] = {}
        self.names: dict[str, str] = {}
        self.intruders: dict[tuple[str, int], str] = {}
        self.phrases = Phrases()
        self.last_faces: tuple[int, ...] = ()

    def officer(self, ship: str, station: str) -> str:
        """An officer's name, with the ship's if another ship has an officer of that name."""
        name = self.cast[ship].officers[station]
        if sum(other.officers.get(station) == name for other in self.cast.values()) == 1:
            return name
        role = name.removeprefix("The ")
        return f"{self.names[ship]}'s {role if role.islower() else name}"

    def system(self, ship: str, system: str) -> str:
        return system_name(system, self.cast[ship].weapons, self.cast[ship].systems)

    def named(self, event: Any, field: str) -> Any:
        """A field of an event, with the name in place of any of a battle's ids."""
        value = getattr(event, field)
        match field:
            case "ship" | "target" | "ally" | "quarry":
                return self.names[value]
            case "officer" if hasattr(event, "ship"):
                return self.officer(event.ship, value)
            case "system":
                return self.system(event.ship, value)
            case "track":
                return TRACK_NAMES[value]
        return value


class Sentence(NamedTuple):
    """The words for an event whose fields have the values in `when`."""

    text: str
    tone: str
    level: LineLevel
    when: dict[str, object]


SENTENCES: dict[type, list[Sentence]] = {}


def add_sentence(
    event: type[Event], text: str, tone: str = "", level: LineLevel = "", **when: Any
) -> None:
    """Tell an event in one sentence. Of an event's sentences, the first that fits is told.

    `{field}` stands for a field of the event, and `{field:box/boxes}` counts it.
    """
    SENTENCES.setdefault(event, []).append(Sentence(text, tone, level, when))
    NARRATORS[event] = _say


def _say(n: Cast, event: Event) -> Line:
    sentence = next(
        each
        for each in SENTENCES[type(event)]
        if all(getattr(event, field) == value for field, value in each.when.items())
    )
    text = ""
    for words, field, nouns, _ in Formatter().parse(sentence.text):
        value: Any = n.named(event, field) if field else ""
        text += words + (count(value, *nouns.split("/")) if nouns else str(value))
    return line(text, sentence.tone, sentence.level)


def narrates(event: type[Event]) -> Callable[[EventNarrator], EventNarrator]:
    """Tell an event with a function, where a sentence is not enough."""

    def register(teller: EventNarrator) -> EventNarrator:
        NARRATORS[event] = teller
        return teller

    return register
