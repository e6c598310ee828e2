"""What a front end can submit to a host, and the receipt that it gets back."""

from enum import Enum, auto

from attrs import frozen

from bridge.core.errors import Refused
from bridge.core.seating import Seat
from bridge.host.desk.command import Export, News, TextToShow
from bridge.present.offers import AnyOrder, Instruction
from bridge.present.questions import Question

STALE = "the game has moved on; look again"


@frozen
class Response:
    """An offer's order, with the replies so far to the questions that complete it."""

    order: AnyOrder
    replies: tuple[str, ...] = ()

    def then(self, reply: str) -> "Response":
        """This response with one more reply."""
        return Response(self.order, (*self.replies, reply))

    def back(self) -> "Response":
        """This response without its last reply. Submitted, it has that question asked again."""
        return Response(self.order, self.replies[:-1])


class Request(Instruction, Enum):
    """Something asked of the host that is not an answer to the rules."""

    UNDO = auto()
    REDO = auto()
    # As the order of a Response, it takes a reply for each line of real dice.
    TYPE_DICE = auto()
    # As the order of a Response, it asks a guest about the roll that the GM has called for.
    MAKE_ROLL = auto()
    # The GM stops the AI, lets it go on, or has it give one order.
    PAUSE = auto()
    RESUME = auto()
    NEXT_ORDER = auto()
    # The GM takes the orders that are suggested for their ship's whole phase.
    TAKE_PHASE = auto()
    DISMISS_COACH = auto()
    # An offer in the Action: last turn's crew orders again.
    REPEAT = auto()
    # Offers of a shared game: the captain's or the GM's, and the helm's on Initiative.
    END_FOR_ALL = auto()
    OFFER_COURAGE = auto()


@frozen
class Reseat:
    """A request to change who plays a ship's stations."""

    ship: str
    seat: Seat


Submission = AnyOrder | Response | Reseat


@frozen
class Receipt:
    """The host's reply to a submission.

    It was accepted, perhaps with news; or it was refused; or nothing has changed yet, and there is
    a question to answer first.
    """

    news: str = ""
    refusal: str | None = None
    question: Question | None = None
    # Only the last reply was refused, and its question still stands.
    again: bool = False
    # Another game has begun, and this is what `Host.close` said of the last.
    parting: str = ""
    # A heading and lines to put on the screen; a file's name and its text, for a browser.
    reading: tuple[str, tuple[str, ...]] | None = None
    download: tuple[str, str] | None = None

    def checked(self) -> "Receipt":
        """Return this receipt, or raise Refused if it is a refusal."""
        if self.refusal is not None:
            raise Refused(self.refusal)
        return self


def receipt_for(made: News | TextToShow | Export) -> Receipt:
    """The receipt for a command that has left the game as it was."""
    if isinstance(made, News):
        return Receipt(made.text)
    if isinstance(made, TextToShow):
        return Receipt(reading=(made.heading, made.lines))
    return Receipt(f"{made.path.name} is being downloaded", download=(made.path.name, made.text))
