"""Lists the save format. To accept a change to it: python -m tests.storage.schema"""

import re
from pathlib import Path
from typing import get_args

import attrs

from bridge.content.scene_kinds import KINDS
from bridge.core.records import TAGGED
from bridge.core.seating import Seating
from bridge.game.called_roll import CalledRoll
from bridge.game.progress import Progress
from bridge.storage.saves import codec, database

LISTING = Path(__file__).with_name("schema.txt")


def _classes(kind, found):
    for inner in get_args(kind):
        _classes(inner, found)
    if isinstance(kind, type) and attrs.has(kind) and kind not in found:
        found.add(attrs.resolve_types(kind))
        for field in attrs.fields(kind):
            _classes(field.type, found)


def _field(field):
    kind = field.type.__name__ if isinstance(field.type, type) else str(field.type)
    # A Literal of strings is saved as any other string.
    kind = re.sub(r"Literal\['\w*'(?:, '\w*')*\]", "str", kind)
    text = f"  {field.name}: " + re.sub(r"(?:\w+\.)+(?=\w)", "", kind)
    default = field.default
    if default is attrs.NOTHING:
        return text
    value = default.factory() if isinstance(default, attrs.Factory) else default
    # A record's own defaults are listed under its own name.
    if attrs.has(type(value)) and value == type(value)():
        return f"{text} = {type(value).__name__}()"
    return f"{text} = {value!r}"


def listing():
    found = set()
    scenes = (kind.rules.state for kind in KINDS.values())
    for root in (*scenes, Progress, Seating, CalledRoll, *codec.SHARED, *TAGGED.values()):
        _classes(root, found)
    lines = [database.SCHEMA.strip(), ""]
    for cls in sorted(found, key=lambda cls: (cls.__name__, cls.__module__)):
        tag = getattr(cls, "TAG", None) or getattr(cls, "KIND", None)
        lines += [f'{cls.__name__} "{tag}"' if tag else cls.__name__]
        lines += map(_field, attrs.fields(cls))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    LISTING.write_text(listing(), "utf-8")
