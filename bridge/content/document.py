"""Changing single values in a TOML text, and leaving the rest as it was typed.

tomlkit edits the keys under each header. The headers themselves are kept here, because to tomlkit
[[Weapons]] and [[weapons]] are two lists, and a comment above a header is part of the table before.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Any

import tomlkit
from attrs import define
from tomlkit.items import InlineTable, Item, Table

from . import source
from .table import word

# Keys as the readers spell them, and places in lists: ("weapons", 0, "bonus").
KeyPath = tuple[str | int, ...]


@define(eq=False)
class _Section:
    # The blank lines and comments that lead up to the header.
    lead: str
    header: str
    body: tomlkit.TOMLDocument
    tail: str
    place: KeyPath = ()

    @property
    def text(self) -> str:
        body = self.body.as_string()
        ending = "\n" if body and not body.endswith("\n") else ""
        return self.lead + self.header + body + ending + self.tail


def _item(value: Any) -> Any:
    """A value as it is written after `key =`."""
    if isinstance(value, Item):
        return value
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return tomlkit.value("{ " + table.as_string()[1:-1] + " }")
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        # Between single quotes a drawing keeps its backslashes.
        return tomlkit.value(f"'''\n{value}\n'''")
    return value


def _sections(text: str) -> list[_Section]:
    headers, comments = source.landmarks(text)
    sections, lead = [], ""
    for number, (start, end) in enumerate(pairwise([0, *headers, len(text)])):
        lines, marks = list(re.finditer(r".*\n", text[start:end])), ""
        for line in lines:
            first = start + line.end() - len(line[0].lstrip())
            marks += " " if not line[0].strip() else "#" if first in comments else "="
        # What stands at the top of the file is about the whole of it.
        keys_end = len(marks.rstrip("# ")) if number or "=" in marks else len(marks)
        tail_end = len(marks) if end == len(text) else len(marks.rstrip("#").rstrip(" "))
        cuts = 0, min(number, 1), keys_end, max(keys_end, tail_end), len(lines)
        header, body, tail, after = ("".join(m[0] for m in lines[a:b]) for a, b in pairwise(cuts))
        sections.append(_Section(lead, header, tomlkit.parse(body), tail))
        lead = after
    return sections


def _names(header: str) -> list[str]:
    names, table = [], tomllib.loads(header)
    while isinstance(table, dict) and table:
        ((name, table),) = table.items()
        names.append(word(name))
    return names


class Document:
    """An editable TOML text. `lists` are the list keys, whose lone entry may lack brackets."""

    def __init__(self, text: str, lists: Collection[str], aliases: Mapping[str, str]) -> None:
        self._lists, self._aliases = lists, aliases
        self._read(text if text.endswith("\n") else text + "\n")

    @property
    def text(self) -> str:
        return "".join(section.text for section in self._sections)

    def _read(self, text: str) -> None:
        self._sections = _sections(text)
        counts: Counter[KeyPath] = Counter()
        for section in self._sections[1:]:
            names = _names(section.header)
            for depth, name in enumerate(names, 1):
                section.place += (name,)
                if name in self._lists:
                    counts[section.place] += depth == len(names)
                    section.place += (max(0, counts[section.place] - 1),)

    def _under(self, place: KeyPath) -> list[_Section]:
        return [each for each in self._sections if each.place[: len(place)] == place]

    def _typed(self, table: Any, key: str | int) -> str | int:
        """A key as the file spells it."""
        if isinstance(key, int):
            return key
        return next((k for k in table if self._aliases.get(word(k), word(k)) == key), key)

    def _find(self, place: KeyPath) -> tuple[Any, KeyPath]:
        """The deepest table or list on the way to a place, and the steps that are left."""
        around = (s for s in self._sections if place[:-1][: len(s.place)] == s.place)
        section = max(around, key=lambda each: len(each.place))
        holder: Any = section.body
        steps = place[len(section.place) :]
        while len(steps) > 1:
            key = self._typed(holder, steps[0])
            if isinstance(key, str) and key not in holder:
                break
            if isinstance(steps[1], int) and not isinstance(holder[key], list):
                lone = holder[key]
                holder[key] = _item([lone.unwrap() if isinstance(lone, Table) else lone])
            holder, steps = holder[key], steps[1:]
        return holder, steps

    def put(self, place: KeyPath, value: Any) -> None:
        holder, steps = self._find(place)
        for step in reversed(steps[1:]):
            value = [value] if isinstance(step, int) else {step: value}
        key = self._typed(holder, steps[0])
        if isinstance(holder, InlineTable) and holder and key not in holder:
            # tomlkit would put the new key after the space that pads the closing brace.
            inside = holder.as_string()[:-1]
            keys = inside.rstrip()
            wider = f"{keys}, {key} = {tomlkit.item(_item(value)).as_string()}{inside[len(keys) :]}"
            self.put(place[: -len(steps)], tomlkit.value(wider + "}"))
        else:
            holder[key] = _item(value)
            self._read(self.text)

    def remove(self, place: KeyPath) -> None:
        """Remove a value. A table goes with the comments in it and directly above it."""
        if gone := self._under(place):
            self._read("".join(s.tail if s in gone else s.text for s in self._sections))
            return
        holder, steps = self._find(place)
        key = self._typed(holder, steps[0])
        if len(steps) == 1 and (isinstance(key, int) or key in holder):
            del holder[key]
            self._read(self.text)

    def insert(self, place: KeyPath, at: int, entry: Any) -> None:
        """Add to a list, in the way in which its other entries are written."""
        holder, _ = self._find((*place, at))
        if isinstance(holder, list):
            holder.insert(at, _item(entry))
        elif self._under(place) or (len(place) == 1 and isinstance(entry, dict)):
            self._add_section(place, at, entry)
        else:
            self.put(place, [entry])
        self._read(self.text)

    def _add_section(self, place: KeyPath, at: int, entry: dict[str, Any]) -> None:
        header = f"[[{'.'.join(step for step in place if isinstance(step, str))}]]\n"
        for other in self._under(place):
            if len(other.place) == len(place) + 1:
                other.header = re.sub(r"\[+([^\]]*)\]+", r"[[\1]]", other.header, count=1)
                header = other.header[: other.header.index("]]")] + "]]\n"
        body = tomlkit.document()
        body.update({key: _item(value) for key, value in entry.items()})
        following, preceding = self._under((*place, at)), self._under(place) or self._sections
        order = [id(section) for section in self._sections]
        index = order.index(id(following[0])) if following else order.index(id(preceding[-1])) + 1
        self._sections.insert(index, _Section("\n", header, body, ""))
