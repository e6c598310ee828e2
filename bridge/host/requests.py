"""What a front end submits, besides an order as it stands, and what it gets back."""

from enum import Enum, auto

from attrs import frozen

from bridge.core.errors import Refused
from bridge.core.seating import Seat
from bridge.host.desk.command import Export, ToRead
from bridge.present.questions import Question

# The order for a roll that waits for real dice. It takes a reply for each line.
TYPE_DICE = "type dice"
STALE = "the game has moved on; look again"


@frozen
class Response:
    """An offer's order, with the replies so far to the questions that complete it."""

    order: object
    replies: tuple[str, ...] = ()

    def then(self, reply: str) -> "Response":
        return Response(self.order, (*self.replies, reply))


class Request(Enum):
    """Something asked of the host that is no answer to the game's prompt."""

    UNDO = auto()
    REDO = auto()
    # The GM stops the AI, lets it go on, or has it give one order.
    PAUSE = auto()
    RESUME = auto()
    NEXT_ORDER = auto()
    DISMISS_COACH = auto()
    # Offers of a shared game: the captain's or the GM's, and the helm's on Initiative.
    END_FOR_ALL = auto()
    OFFER_COURAGE = auto()


@frozen
class Reseat:
    ship: str
    seat: Seat


@frozen
class Receipt:
    """Accepted, perhaps with news; or refused; or, with nothing changed yet, another question."""

    news: str = ""
    refusal: str | None = None
    question: Question | None = None
    # It was only the last reply that was refused, and its question still stands.
    again: bool = False
    # Another game has begun, and this is what `Host.close` said of the last.
    parting: str = ""
    # A heading and lines to put on the screen; a file's name and its text, for a browser.
    reading: tuple[str, tuple[str, ...]] | None = None
    download: tuple[str, str] | None = None

    def checked(self) -> "Receipt":
        """For a front end that handles a refusal as it does its own errors."""
        if self.refusal is not None:
            raise Refused(self.refusal)
        return self


def receipt_for(made: ToRead | Export) -> Receipt:
    if isinstance(made, ToRead):
        return Receipt(reading=(made.heading, made.lines))
    return Receipt(f"{made.path.name} is being downloaded", download=(made.path.name, made.text))
