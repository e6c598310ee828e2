"""Reading a TOML table as people write one, and collecting everything that is wrong with it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from bridge.core import limits
from bridge.core.errors import ContentError
from bridge.core.terms import Term, as_term

T = TypeVar("T")
REQUIRED: Any = object()
MOST_PROBLEMS = 50

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_UNKNOWN = "unknown key"


def normalize_key(text: str) -> str:
    """Return a key or a choice in lower case, with `_` for spaces and hyphens, for comparing."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", text).strip().lower())


def without_empty(data: dict[str, Any]) -> dict[str, Any]:
    """Return the data without the keys whose values are empty, which a file leaves out."""
    return {key: value for key, value in data.items() if value}


def fields(spec: object, *keys: str) -> dict[str, Any]:
    """Return these fields of a spec by name, for a file that has them under the same names."""
    return {key: getattr(spec, key) for key in keys}


def quote_value(value: object) -> str:
    """Return a file's value as an error message quotes it: short, and safe to print."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**20:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = limits.printable(text[:40]).replace("\n", "\\n")
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(wrong: str, options: Iterable[str]) -> str:
    """Return the end of a message about a wrong word: the nearest option, or else all of them."""
    options = list(options)
    known = {normalize_key(option): option for option in options}
    if close := get_close_matches(normalize_key(wrong[: limits.NAME]), list(known), 1, 0.65):
        return f"did you mean `{known[close[0]]}`?"
    return "expected one of: " + ", ".join(options) if options else "there are none"


def _as_text(value: object) -> str | None:
    """Return the text that a value stands for, or None. A name such as 1701 may lack its quotes."""
    if type(value) is int and abs(value) < 10**20:
        return str(value)
    return unicodedata.normalize("NFC", value.strip()) if isinstance(value, str) else None


def whole_number(value: object) -> int | None:
    """Return the whole number that a value stands for, even as "+3" or 3.0, or else None."""
    if isinstance(value, str):
        digits = value.strip().replace("−", "-")
        found = re.fullmatch(r"([+-]?) ?(\d{1,20})(?:\.0+)?", digits)
        return int(found[1] + found[2]) if found else None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


class Table:
    """A TOML table being read. A getter notes a bad value and returns a stand-in, to read on."""

    def __init__(self, data: Mapping[str, Any], label: str, problems: list[str], at: str = ""):
        self.label, self.problems, self._at = label, problems, at
        self._data: dict[str, Any] = {}
        self._known: dict[str, None] = {}
        # The file's unknown keys, by their complaint's number. Its inner tables share this.
        self._unknown: dict[int, str] = {}
        for key, value in data.items():
            if normalize_key(key) in self._data:
                self.complain(normalize_key(key), "is given twice")
            self._data[normalize_key(key)] = value

    def complain(self, key: str, problem: str) -> None:
        """Note a problem with a key, or with the whole table if the key is ""."""
        place = limits.printable(f"{self._at}{key[: limits.NAME]}".rstrip("."))
        self.problems.append(": ".join(filter(None, (self.label, place, problem))))

    def has(self, key: str) -> bool:
        """Whether the table has a key. Asking also makes it a known key, which `finish` accepts."""
        self._known[key] = None
        return key in self._data

    def raw(self, key: str, default: Any = REQUIRED) -> Any:
        """Return a key's value unchecked, or the default; None if a required key is missing."""
        if self.has(key):
            return self._data[key]
        if default is REQUIRED:
            self.complain(key, "is missing")
            return None
        return default

    def forbid(self, key: str, why: str) -> None:
        """Complain, with this reason, if the table has the key."""
        if self.has(key):
            self.complain(key, why)

    def user_named_keys(self, most: int) -> list[str]:
        """List the keys of a table in which the writer names things, up to a limit."""
        if len(self._data) > most:
            self.complain("", f"has {len(self._data)} entries; the limit is {most}")
            self.accept_other_keys()
        return list(self._data)[:most]

    def as_dict(self) -> dict[str, Any]:
        """Return the values as they were written, under their normalized keys."""
        return dict(self._data)

    def accept_other_keys(self) -> None:
        """Accept all remaining keys, after a mistake that leaves it open which belong here."""
        self._known |= dict.fromkeys(self._data)

    def finish(self) -> None:
        """Complain of every key that no reader has asked for."""
        for key in self._data:
            if key not in self._known:
                self._unknown[len(self.problems)] = key
                self.complain(key, f"{_UNKNOWN}{self._hint(key, self._known)}")

    def point_out_misplaced_keys(self) -> None:
        """Reword the complaints of keys that this, the top table, lacks and an inner one has.

        A line that is added at the end of a file falls into its last table.
        """
        for at, key in self._unknown.items():
            if key in self._known and key not in self._data:
                place = self.problems[at].rpartition(_UNKNOWN)[0]
                self.problems[at] = f"{place}belongs at the top of the file, above any [heading]"

    def causes_first(self) -> list[str]:
        """List each complaint once. Unknown keys come first, since a typo often causes the rest."""
        unknown = [self.problems[at] for at in self._unknown]
        return list(dict.fromkeys(unknown + self.problems))

    def read(self, reader: Callable[..., T], *args: Any) -> T:
        """Return what a reader makes of this table, and complain of keys that it ignored."""
        found = reader(self, *args)
        self.finish()
        return found

    def read_each(self, key: str, most: int, reader: Callable[..., T], *args: Any) -> tuple[T, ...]:
        """Read each table in a list of up to `most` with the same reader."""
        return tuple(entry.read(reader, *args) for entry in self.tables(key, most))

    def read_optional(self, keys: Iterable[str], getter: Callable[[Table, str], T]) -> dict[str, T]:
        """Read a whole table of optional keys, all of one kind."""
        return self.read(lambda _: {key: getter(self, key) for key in keys if self.has(key)})

    def _hint(self, wrong: str, options: Iterable[str]) -> str:
        """Return the suggestion to add to a complaint about a wrong word."""
        # The search is slow, and problems past the limit are only counted.
        return f"; {suggestion(wrong, options)}" if len(self.problems) < MOST_PROBLEMS else ""

    def text(
        self, key: str, default: str = REQUIRED, limit: int = limits.NAME, *, lines: bool = False
    ) -> str:
        """Read a text of up to `limit` characters. `lines` allows line breaks."""
        value = self.raw(key, default)
        if value is None:
            return ""
        if default is not REQUIRED and _as_text(value) in ("", default):
            return default
        return self.as_text(key, value, limit, lines=lines)

    def as_text(
        self, key: str, value: Any, limit: int = limits.NAME, *, lines: bool = False
    ) -> str:
        """Check a value that was found under a key as text. Returns "" after a complaint."""
        text = _as_text(value)
        if text is None:
            self.complain(key, f"must be text in quotes, not {quote_value(value)}")
            return ""
        if problem := limits.text_problem(text, "the text", limit, lines=lines):
            self.complain(key, problem)
            return ""
        return text

    def prose(self, key: str) -> str:
        """Read an optional long text, which may have line breaks."""
        return self.text(key, "", limits.PROSE, lines=True)

    def number(self, key: str, low: int, high: int, default: int = REQUIRED) -> int:
        """Read a whole number from `low` to `high`."""
        value = self.raw(key, default)
        number = whole_number(value)
        if number is not None and low <= number <= high:
            return number
        if value is not None:
            self.complain(
                key, f"must be a whole number from {low} to {high}, not {quote_value(value)}"
            )
        # The stand-in is the largest, so that nothing is blamed for exceeding it.
        return high

    def numbers(self, low: int, highs: Mapping[str, int]) -> dict[str, int]:
        """Read a whole table of optional numbers, given the highest for each key."""
        return self.read_optional(highs, lambda _, key: self.number(key, low, highs[key]))

    def number_or_none(
        self, key: str, low: int, high: int, default: int | None = None
    ) -> int | None:
        """Read an optional whole number, for which the word "none" gives None."""
        value = self.raw(key, default)
        if value is None or (isinstance(value, str) and normalize_key(value) == "none"):
            return None
        return self.number(key, low, high, default or 0)

    def span(
        self, key: str, low: int, high: int, first: str, default: tuple[int, int] = REQUIRED
    ) -> tuple[int, int]:
        """Read a range, as one number or as two. `first` is a message's word for the smaller."""
        if default is not REQUIRED and not self.has(key):
            return default
        value = self.raw(key)
        ends = value if isinstance(value, list) else [value]
        if isinstance(value, str) and len(value) < limits.NAME:
            ends = re.split(r"(?<=[\d\s])(?:[-–—]|to|\.\.)", value)
        numbers = [whole_number(end) for end in ends]
        near, far = (numbers[0], numbers[-1]) if 1 <= len(numbers) <= 2 else (None, None)
        if near is not None and far is not None and low <= near <= far <= high:
            return near, far
        if value is not None:
            forms = f'like 3, [3, 4] or "3-4": from {low} to {high}, the {first} first'
            self.complain(key, f"must be {forms}")
        return low, low

    def flag(self, key: str, default: bool = False) -> bool:
        """Read true or false, which may also be written as yes, no, on or off."""
        value = self.raw(key, default)
        if isinstance(value, str):
            value = _TRUTHS.get(normalize_key(value), value)
        if not isinstance(value, bool):
            self.complain(key, f"must be true or false, not {quote_value(value)}")
        return value is True

    def choice(
        self,
        key: str,
        options: Iterable[str],
        default: str = REQUIRED,
        aliases: Mapping[str, str] | None = None,
    ) -> str:
        """Read one of these options, however it is spelled. Returns "" after a complaint."""
        value = self.raw(key, default)
        if value is None:
            return ""
        if default is not REQUIRED and _as_text(value) == default:
            return default
        return self.as_choice(key, value, options, aliases)

    def term(self, key: str, terms: Sequence[Term], default: Term = REQUIRED) -> Term:
        """Read a choice, keeping its Literal type. The first term stands in for a bad one."""
        return as_term(self.choice(key, terms, default) or terms[0], terms)

    def as_choice(
        self, key: str, value: Any, options: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> str:
        """Return the option that a value found under a key means, or "" after a complaint."""
        options = list(dict.fromkeys(filter(None, options)))
        typed = _as_text(value) or ""
        typed = (aliases or {}).get(normalize_key(typed), typed)
        # The stricter match goes first, because names may differ only in a hyphen.
        meant = [option for option in options if option.casefold() == typed.casefold()]
        meant = meant or [
            option for option in options if normalize_key(option) == normalize_key(typed)
        ]
        if len(meant) == 1:
            return meant[0]
        if meant:
            self.complain(
                key, f"{quote_value(value)} could mean {' or '.join(map(quote_value, meant))}"
            )
        else:
            self.complain(key, f"{quote_value(value)} is not known{self._hint(typed, options)}")
        return ""

    def items(self, key: str, most: int) -> list[Any]:
        """Read a list of up to `most` unchecked values. One may stand without its brackets."""
        value = self.raw(key, [])
        found = value if isinstance(value, list) else [value]
        if len(found) > most:
            self.complain(key, f"has {len(found)} entries; the limit is {most}")
        return found[:most]

    def choices(
        self, key: str, options: Iterable[Term], aliases: Mapping[str, str] | None = None
    ) -> tuple[Term, ...]:
        """Read a list of these options, without repeats."""
        options = list(options)
        found = [self.as_choice(key, item, options, aliases) for item in self.items(key, 50)]
        return tuple(dict.fromkeys(as_term(each, options) for each in found if each))

    def table(self, key: str, *, required: bool = False) -> Table:
        """Return the table under a key, which is empty if it is left out."""
        value = self.raw(key, REQUIRED if required else {})
        return self._child(key, value)

    def with_only(self, key: str, value: Any) -> Table:
        """Return a table with just this key and value, for a reader of one value out of a list."""
        return Table({key: value}, self.label, self.problems, self._at)

    def tables(self, key: str, most: int) -> list[Table]:
        """Return each table in a list of up to `most`."""
        return [self._child(f"{key}[{n}]", item) for n, item in enumerate(self.items(key, most), 1)]

    def _child(self, key: str, value: Any) -> Table:
        """Wrap a value as a table that shares this one's complaints, or complain of it."""
        if isinstance(value, dict):
            child = Table(value, self.label, self.problems, f"{self._at}{key}.")
            child._unknown = self._unknown
            return child
        if value is not None:
            self.complain(key, f"must be a table of keys, not {quote_value(value)}")
        # One complaint is enough: what the stand-in lacks is not reported again.
        return Table({}, self.label, [])


def read_data(data: Mapping[str, Any], label: str, reader: Callable[[Table], T]) -> T:
    """Return what a reader makes of the data, or raise ContentError with all that is wrong."""
    table = Table(data, label, [])
    found = table.read(reader)
    table.point_out_misplaced_keys()
    problems = table.causes_first()
    if len(problems) > MOST_PROBLEMS:
        more = f"and {len(problems) - MOST_PROBLEMS} more"
        problems[MOST_PROBLEMS:] = [f"{label}: {more}" if label else more]
    if problems:
        raise ContentError(*problems)
    return found
