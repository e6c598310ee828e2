"""A question that several kinds of scene ask."""

from bridge.core import limits
from bridge.present.questions import PendingQuestion, TextQuestion


def any_words(prompt: str) -> PendingQuestion:
    """Return a question for what somebody says or does, which they may leave empty."""

    def read(text: str) -> str:
        return text and limits.checked_text(text, "the text", limits.SPEECH)

    return PendingQuestion(TextQuestion(prompt, optional=True), read)
