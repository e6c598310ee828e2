"""A form for one part of something larger, such as a ship's weapon."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from attrs import evolve

from .fields import Field, button
from .form import FormPage

T = TypeVar("T")


class PartForm(FormPage, Generic[T]):
    """Each change is handed to `put` at once. Called with nothing, `put` removes the part."""

    def __init__(self, heading: str, part: T, put: Callable[..., object]) -> None:
        super().__init__(heading)
        self.part, self.put = part, put

    def replace(self, part: T) -> None:
        self.put(part)
        self.part = part

    def change(self, **changes: Any) -> None:
        self.replace(evolve(cast(Any, self.part), **changes))

    def setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.change(**{name: value})

    def done_or_remove(self, what: str) -> list[Field]:
        def remove() -> None:
            self.put()
            self.leave()

        return [button("Done", self.leave), button(f"Remove this {what}", remove)]
