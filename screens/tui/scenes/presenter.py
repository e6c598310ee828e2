"""What a kind of scene tells the screens. The app and plain mode both work from this."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from bridge.core.records import Answer
from bridge.present.questions import Question
from bridge.scenes.stage import Stage

from ..kit.rows import Row


class Offer(NamedTuple):
    label: str
    order: Answer
    # Its exact odds, in a few characters.
    odds: str = ""
    # A line or two on what it costs and does, shown while it is selected.
    note: str = ""
    why_not: str | None = None
    # Questions that complete the order, such as the words of a log entry.
    ask: Callable[[], Generator[Question, Any, Answer]] | None = None


class Presenter:
    """These defaults suit a scene that is only its text."""

    # The name of the kind, and a word from the heading of its section in docs/episodes.md.
    name = ""
    topic = "Episodes"
    # The rows that the board needs at 80x24, and the most that it can use.
    least_rows = most_rows = 0
    # Whether the board opens with the scene's text. If not, the text is put up before it.
    shows_text = True

    def question(self, stage: Any) -> str:
        """What is being decided."""
        raise NotImplementedError

    def offers(self, stage: Any) -> list[Offer]:
        """Every legal order is among them; one that is not allowed stays, with the reason."""
        raise NotImplementedError

    def situation(self, stage: Any) -> list[str]:
        """How things stand, in sentences, for plain mode and the `i` key."""
        return []

    def board(self, stage: Any, cells: int, height: int) -> list[Row]:
        """The top of the screen: exactly `height` rows of `cells`. It shows no secret."""
        raise NotImplementedError

    def why(self, stage: Stage, order: Answer) -> str:
        """Why the AI suggests this order, for a hint."""
        offer = next((offer for offer in self.offers(stage) if offer.order == order), None)
        return ". ".join(filter(None, (offer.label, offer.odds, offer.note))) if offer else ""
