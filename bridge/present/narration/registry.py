"""The registry of how each kind of event is narrated, and the context that narration draws on."""

from collections.abc import Callable
from string import Formatter
from typing import Any, NamedTuple, TypeVar

from bridge.battle import events as e
from bridge.core.records import Event
from bridge.core.terms import system_name

from .line import Line, LineLevel, count, line
from .names import TRACK_NAMES
from .phrases import Phrases

Narration = Line | list[Line] | None
EventNarrator = TypeVar("EventNarrator", bound=Callable[..., Narration])
NARRATORS: dict[type, Callable[["NarrationContext", Any], Narration]] = {}


class NarrationContext:
    """What narration remembers from earlier events: the turn, and the names of ships and people."""

    def __init__(self) -> None:
        self.turn = 0
        self.ships: dict[str, e.ShipEntered] = {}
        self.names: dict[str, str] = {}
        # The status of each ship that has entered the present battle.
        self.statuses: dict[str, str] = {}
        self.intruders: dict[tuple[str, int], str] = {}
        self.phrases = Phrases()
        self.last_faces: tuple[int, ...] = ()

    def officer(self, ship: str, station: str) -> str:
        """Return an officer's name, with the ship's if it alone would not say who is meant."""
        name = self.ships[ship].officers[station]
        is_a_role = name.removeprefix("The ").islower() and name.startswith("The ")
        is_shared = sum(other.officers.get(station) == name for other in self.ships.values()) > 1
        return self.officer_of_ship(ship, station) if is_a_role or is_shared else name

    def officer_of_ship(self, ship: str, station: str) -> str:
        """Return an officer's name with the ship's, such as "Harrow's captain"."""
        name = self.ships[ship].officers[station]
        role = name.removeprefix("The ")
        return f"{self.names[ship]}'s {role if role.islower() else name}"

    def system(self, ship: str, system: str) -> str:
        """Return the name of one of a ship's systems, given its key."""
        return system_name(system, self.ships[ship].weapons, self.ships[ship].systems)

    def field_value(self, event: Any, field: str) -> Any:
        """Return a field of an event, with the name in place of any of a battle's ids."""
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
    """A template for the log's line on an event whose fields have the values in `when`."""

    text: str
    tone: str
    level: LineLevel
    when: dict[str, object]


SENTENCES: dict[type, list[Sentence]] = {}


def add_sentence(
    event: type[Event], text: str, tone: str = "", level: LineLevel = "", **when: Any
) -> None:
    """Register a sentence that narrates a kind of event. The first that fits is used.

    `{field}` stands for a field of the event, and `{field:box/boxes}` counts it. `when` gives the
    values that the event's fields must have.
    """
    SENTENCES.setdefault(event, []).append(Sentence(text, tone, level, when))
    NARRATORS[event] = _fill_in_sentence


def _fill_in_sentence(context: NarrationContext, event: Event) -> Line:
    """Fill in the first of an event's registered sentences that fits it."""
    sentence = next(
        each
        for each in SENTENCES[type(event)]
        if all(getattr(event, field) == value for field, value in each.when.items())
    )
    text = ""
    for words, field, nouns, _ in Formatter().parse(sentence.text):
        value: Any = context.field_value(event, field) if field else ""
        text += words + (count(value, *nouns.split("/")) if nouns else str(value))
    return line(text, sentence.tone, sentence.level)


def narrates(event: type[Event]) -> Callable[[EventNarrator], EventNarrator]:
    """Register the decorated function as the narration of a kind of event.

    It is for events that need more than `add_sentence`, and returns a line, several or None.
    """

    def register(narrate: EventNarrator) -> EventNarrator:
        NARRATORS[event] = narrate
        return narrate

    return register
