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
from .table import normalize_key

# Keys as the readers spell them, and places in lists: ("weapons", 0, "bonus").
KeyPath = tuple[str | int, ...]


@define(eq=False)
class _Section:
    """One header of a TOML text, with its keys and the comments around them, as they were typed."""

    # The blank lines and comments that lead up to the header.
    lead: str
    header: str
    keys: str
    tail: str
    place: KeyPath = ()
    _body: tomlkit.TOMLDocument | None = None

    @property
    def body(self) -> tomlkit.TOMLDocument:
        """The keys, to be edited. tomlkit is slow, so it parses only the sections that are."""
        if self._body is None:
            self._body = tomlkit.parse(self.keys)
        return self._body

    @property
    def text(self) -> str:
        """The section as it would now be written."""
        body = self.keys if self._body is None else self._body.as_string()
        ending = "\n" if body and not body.endswith("\n") else ""
        return self.lead + self.header + body + ending + self.tail


def _item(value: Any) -> Any:
    """Return a value as the tomlkit item that is written after `key =`."""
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
    """Split a TOML text at its headers. A comment directly above a header goes with that header."""
    headers, comments = source.header_and_comment_offsets(text)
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
        sections.append(_Section(lead, header, body, tail))
        lead = after
    return sections


def _header_keys(header: str) -> list[str]:
    """Return the dotted parts of a header, normalized."""
    names, table = [], tomllib.loads(header)
    while isinstance(table, dict) and table:
        ((name, table),) = table.items()
        names.append(normalize_key(name))
    return names


class TomlDocument:
    """A TOML text whose values can be changed one by one, keeping its comments and layout.

    `lists` are the keys of lists, whose lone entry may lack brackets, and `not_lists` the places
    where one of those keys is a plain table.
    """

    def __init__(
        self,
        text: str,
        lists: Collection[str],
        aliases: Mapping[str, str],
        not_lists: Collection[KeyPath] = (),
    ) -> None:
        self._lists, self._aliases, self._not_lists = lists, aliases, not_lists
        self._read(text if text.endswith("\n") else text + "\n")

    @property
    def text(self) -> str:
        """The whole text, with the changes so far."""
        return "".join(section.text for section in self._sections)

    def _read(self, text: str) -> None:
        """Split a text into sections, and work out the key path of each."""
        self._sections = _sections(text)
        counts: Counter[KeyPath] = Counter()
        for section in self._sections[1:]:
            names = _header_keys(section.header)
            for depth, name in enumerate(names, 1):
                section.place += (name,)
                if name in self._lists and section.place not in self._not_lists:
                    counts[section.place] += depth == len(names)
                    section.place += (max(0, counts[section.place] - 1),)

    def _under(self, place: KeyPath) -> list[_Section]:
        """List the sections at this key path or inside it."""
        return [each for each in self._sections if each.place[: len(place)] == place]

    def _key_as_typed(self, table: Any, key: str | int) -> str | int:
        """Return a key as the file spells it."""
        if isinstance(key, int):
            return key
        return next(
            (
                k
                for k in table
                if self._aliases.get(normalize_key(k), normalize_key(k)) == normalize_key(key)
            ),
            key,
        )

    def _find(self, place: KeyPath) -> tuple[Any, KeyPath]:
        """Return the deepest table or list on the way to a key path, and the steps left."""
        around = (s for s in self._sections if place[:-1][: len(s.place)] == s.place)
        section = max(around, key=lambda each: len(each.place))
        holder: Any = section.body
        steps = place[len(section.place) :]
        while len(steps) > 1:
            key = self._key_as_typed(holder, steps[0])
            if isinstance(key, str) and key not in holder:
                break
            if isinstance(steps[1], int) and not isinstance(holder[key], list):
                lone = holder[key]
                holder[key] = _item([lone.unwrap() if isinstance(lone, Table) else lone])
            holder, steps = holder[key], steps[1:]
        return holder, steps

    def put(self, place: KeyPath, value: Any, *, multiline: bool = False) -> None:
        """Set a value. A `multiline` list has an entry on each line."""
        holder, steps = self._find(place)
        value = _item(value).multiline(True) if multiline else value
        for step in reversed(steps[1:]):
            value = [value] if isinstance(step, int) else {step: value}
        key = self._key_as_typed(holder, steps[0])
        if isinstance(holder, InlineTable) and holder and key not in holder:
            # tomlkit would put the new key after the space that pads the closing brace.
            inside = holder.as_string()[:-1]
            keys = inside.rstrip()
            entry = (
                f"{tomlkit.key(str(key)).as_string()} = {tomlkit.item(_item(value)).as_string()}"
            )
            wider = f"{keys}, {entry}{inside[len(keys) :]}"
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
        key = self._key_as_typed(holder, steps[0])
        if len(steps) == 1 and (isinstance(key, int) or key in holder):
            del holder[key]
            self._read(self.text)

    def append(self, text: str, after: KeyPath = ()) -> None:
        """Add whole tables: after the last table inside `after`, or else at the end."""
        last = (self._under(after) or self._sections)[-1]
        self._read("".join(f"{s.text}\n{text}" if s is last else s.text for s in self._sections))

    def is_without_header(self, place: KeyPath) -> bool:
        """Whether a table is written in braces or with dotted keys, and so can take no header."""
        holder, steps = self._find(place)
        return len(steps) == 1 and self._key_as_typed(holder, steps[0]) in holder

    def has_header(self, place: KeyPath) -> bool:
        """Whether a table, or one inside it, is written under a header."""
        return bool(self._under(place))

    def rename_tables(self, parent: tuple[str, ...], new_names: Mapping[str, str]) -> None:
        """Rename those of a table's inner tables that are written under headers."""
        for section in self._under(parent):
            names = _header_keys(section.header)
            if len(names) > len(parent) and names[len(parent)] in new_names:
                names[len(parent)] = new_names[names[len(parent)]]
                dotted = tomlkit.key(names).as_string()
                start, end = re.findall(r"^(\s*\[+)[^\]]*(.*\n)", section.header)[0]
                section.header = f"{start}{dotted}{end}"
        self._read(self.text)

    def insert(self, place: KeyPath, at: int, entry: Any) -> None:
        """Add to a list, in the way in which its other entries are written."""
        holder, _ = self._find((*place, at))
        if isinstance(holder, list):
            holder.insert(at, _item(entry))
        elif self._under(place) or (isinstance(entry, dict) and self._can_head(place)):
            self._add_section(place, at, entry)
        else:
            self.put(place, [entry])
        self._read(self.text)

    def _can_head(self, place: KeyPath) -> bool:
        """Whether a new list there can be written as tables under headers."""
        return len(place) == 1 or (len(place) == 2 and self.has_header(place[:1]))

    def _add_section(self, place: KeyPath, at: int, entry: dict[str, Any]) -> None:
        """Add a list's entry as a table under its own [[header]], at this position."""
        header = f"[[{'.'.join(step for step in place if isinstance(step, str))}]]\n"
        for other in self._under(place):
            if len(other.place) == len(place) + 1:
                other.header = re.sub(r"\[+([^\]]*)\]+", r"[[\1]]", other.header, count=1)
                header = other.header[: other.header.index("]]")] + "]]\n"
        body = tomlkit.document()
        body.update({key: _item(value) for key, value in entry.items()})
        following, preceding = (
            self._under((*place, at)),
            self._under(place) or self._under(place[:-1]),
        )
        order = [id(section) for section in self._sections]
        index = order.index(id(following[0])) if following else order.index(id(preceding[-1])) + 1
        self._sections.insert(index, _Section("\n", header, body.as_string(), ""))
