"""Putting an order's questions to somebody, one for each response that they submit."""

from collections.abc import Callable
from typing import Generic, TypeVar

from bridge.core.errors import GameError
from bridge.present.offers import AnyOrder
from bridge.present.questions import Interview, QuestionSequence, Remark

from .requests import Receipt, Response

T = TypeVar("T")


class Interviewer(Generic[T]):
    """Keeps one person's place in the questions of `order`, the last that they began."""

    def __init__(self) -> None:
        self.order: AnyOrder | None = None
        self._interview: Interview[T] | None = None

    def take(self, response: Response, questions: Callable[[], QuestionSequence[T]]) -> T | Receipt:
        """What a response comes to, or else a receipt with its next question or its refusal.

        `questions` is called to begin again, unless the response carries on from the last.
        """
        order, replies, interview = response.order, response.replies, self._interview
        if not (interview and replies and order == self.order and interview.leads_to(replies)):
            try:
                interview = Interview(questions())
            except GameError as error:
                return Receipt(refusal=str(error))
            self.order, self._interview = order, interview
        try:
            interview.take(replies)
        except GameError as error:
            return Receipt(refusal=str(error), again=interview.asked is not None)
        return Receipt(question=interview.asked.question) if interview.asked else interview.result

    def remark(self, typed: str) -> Remark:
        """A comment on a half-typed reply to the question that was last asked."""
        return self._interview.remark(typed) if self._interview else Remark()
