"""What a host and a guest's terminal send each other, as JSON."""

import sys
from enum import Enum
from typing import Any

import attrs

from bridge.battle.edits import Edit
from bridge.core import limits
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.host import snapshot  # noqa: F401  (importing these loads every class of a view)
from bridge.host.requests import TYPE_DICE, Request
from bridge.present.battle.course import Course
from bridge.storage.saves import codec

_PLAIN = (str, int, float, bool, type(None))
_KINDS: dict[str, type] = {"tuple": tuple, "list": list, "frozenset": frozenset}


def packed(value: object) -> Any:
    """A view. A part that it holds twice, such as a crew in each frame, is sent once."""
    seen: dict[int, int] = {}

    def pack(part: Any) -> Any:
        kind = type(part)
        if kind in _PLAIN:
            return part
        if id(part) in seen:
            return ["", seen[id(part)]]
        name = f"{kind.__module__}:{kind.__name__}"
        if isinstance(part, Enum):
            return [name, part.name]
        if isinstance(part, dict):
            name, items = "dict", [each for pair in part.items() for each in pair]
        elif attrs.has(kind):
            items = [getattr(part, each.name) for each in attrs.fields(kind) if each.init]
        else:
            name, items = kind.__name__ if kind.__name__ in _KINDS else name, part
        data = [name, *map(pack, items)]
        seen[id(part)] = len(seen)
        return data

    return pack(value)


def _class(name: str) -> Any:
    """Only the game's own records of plain data can be named."""
    module, _, own = name.partition(":")
    kind = getattr(sys.modules[module], own)
    is_data = attrs.has(kind) or issubclass(kind, Enum | tuple)
    if not is_data or not kind.__module__.startswith("bridge."):
        raise ValueError(name)
    return kind


def unpacked(data: Any) -> Any:
    """The view again, with nothing in its text that a terminal would obey."""
    seen: list[object] = []

    def unpack(part: Any) -> Any:
        if not isinstance(part, list):
            unsafe = isinstance(part, str) and not part.isprintable()
            return limits.printable(part.expandtabs(4)) if unsafe else part
        name, *rest = part
        if not name:
            return seen[rest[0]]
        items = [*map(unpack, rest)]
        if name == "dict":
            made: object = dict(zip(items[::2], items[1::2], strict=True))
        elif name in _KINDS:
            made = _KINDS[name](items)
        elif issubclass(kind := _class(name), Enum):
            return kind[items[0]]
        elif attrs.has(kind):
            names = (each.alias for each in attrs.fields(kind) if each.init)
            made = kind(**dict(zip(names, items, strict=True)))
        else:
            made = kind(*items)
        seen.append(made)
        return made

    return unpack(data)


def order_data(order: object) -> Any:
    """What a guest gives: an order, a course, a request, or its wish to type dice."""
    if isinstance(order, Course):
        return {"course": codec.plain().unstructure(order)}
    if isinstance(order, Request):
        return {"request": order.name}
    return order if order == TYPE_DICE else codec.plain().unstructure(order, Answer)


def order_from(data: Any) -> object:
    """Every field is checked against its type, as in a save."""
    try:
        if data == TYPE_DICE:
            return TYPE_DICE
        if "course" in data:
            return codec.plain().structure(data["course"], Course)
        if "request" in data:
            return Request[data["request"]]
        order = codec.plain().structure(data, Answer)
    except Exception:
        raise Refused("that is no order") from None
    if isinstance(order, Dice | Edit):
        raise Refused("that is no order")
    return order
