"""Reading a file as TOML data, whatever its encoding and line ends."""

import codecs
import json
import re
import tomllib
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from bridge.core import limits
from bridge.core.errors import ContentError

# A curly quote where a straight one would open or close a text. Inside a text it is welcome.
_CURLY_QUOTE = re.compile(r"(?:^|[=\[{,])\s*[“”‘’„‚«»]|[“”‘’„‚«»]\s*(?:[=\]},#]|$)")
_LOOKALIKES = {"\u00a0": "a no-break space", "–": "a long dash", "−": "a long minus sign"}
_NO_HEADING = "; if it begins something new, a [heading] is missing above it"
# Texts and comments are matched only to be passed over. None can fail, so the scan is linear.
_TOKEN = re.compile(
    r"""
    "{3} (?:\\.?|[^\\])*? (?:"{3,5}|\Z) | '{3} .*? (?:'{3,5}|\Z)
    | " (?:\\.|[^"\\\n])* "? | '[^'\n]*'? | \#[^\n]*
    | (?P<first>^[ \t]*\[) | [\[\]] | [A-Z]+
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


@cache
def packaged(package: str, name: str) -> dict[str, Any]:
    """Return one of the game's own data files, parsed. All its readers share the one copy."""
    return tomllib.loads((resources.files(package) / name).read_text("utf-8"))


def read_bytes(file: Traversable) -> bytes:
    """Read a content file. Raises ContentError if it is missing, unreadable or too large."""
    try:
        # A pipe or a device could make the read wait for ever.
        if isinstance(file, Path) and file.exists() and not file.is_file():
            raise ContentError(f"{file}: is {'a folder' if file.is_dir() else 'not a plain file'}")
        with file.open("rb") as stream:
            raw = stream.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise ContentError(f"{file}: no such file") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ContentError(f"{file}: cannot be read: {cause}") from None
    if len(raw) > limits.FILE_BYTES:
        raise ContentError(f"{file}: larger than the limit of 1 MB")
    return raw


def _unicode(raw: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return raw.decode(json.detect_encoding(raw))


def decode(raw: bytes, label: str) -> str:
    """Return a file's text with plain line ends. Raises ContentError if it is not Unicode."""
    try:
        text = _unicode(raw)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise ContentError(
            f"{label}: line {line}: not {error.encoding.upper()} text; save the file as UTF-8"
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def saved_like(text: str, raw: bytes) -> str:
    """Return the text with the line ends and UTF-8 byte-order mark of the file that it replaces."""
    if "\r\n" in _unicode(raw):
        text = text.replace("\n", "\r\n")
    return "\ufeff" + text if raw.startswith(codecs.BOM_UTF8) else text


def header_and_comment_offsets(text: str) -> tuple[list[int], set[int]]:
    """Return the offsets in valid TOML at which its headers' lines start, and its comments do."""
    depth, headers, comments = 0, [], set()
    for found in _TOKEN.finditer(text):
        if found["first"] and not depth:
            headers.append(found.start())
        elif found[0].startswith("#"):
            comments.add(found.start())
        depth += (bool(found["first"]) or found[0] == "[") - (found[0] == "]")
    return headers, comments


def _lower_headers(text: str) -> str:
    """Return the text with its headers in lower case. TOML would split [[Ships]] from [[ships]]."""
    depth, header = 0, False

    def fold(found: re.Match[str]) -> str:
        nonlocal depth, header
        token = found[0]
        if found["first"] or token == "[":
            header = header if depth else bool(found["first"])
            depth += 1
        elif token == "]":
            depth -= 1
        return token.lower() if header and depth > 0 else token

    return _TOKEN.sub(fold, text)


def _check_key_depth(text: str, label: str) -> None:
    """Refuse a key of too many dotted parts, on which tomllib's memory grows with the square."""

    def without_texts(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n") if found[0][0] in "\"'#" else found[0]

    for number, line in enumerate(_TOKEN.sub(without_texts, text).split("\n"), 1):
        if any(run.count(".") >= limits.KEY_PARTS for run in re.split("[=,]", line)):
            raise ContentError(
                f"{label}: line {number}: a key has more than the limit of"
                f" {limits.KEY_PARTS} dotted parts"
            )


def parse(text: str, label: str) -> dict[str, Any]:
    """Parse a TOML text. Raises ContentError with the line and the cause in plain words."""
    _check_key_depth(text, label)
    try:
        return tomllib.loads(_lower_headers(text))
    except RecursionError:
        raise ContentError(f"{label}: brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise ContentError(f"{label}: {_explain(text, str(error))}") from None
    except ValueError:
        raise ContentError(f"{label}: a number is far too long") from None


def read(file: Traversable) -> dict[str, Any]:
    """Read a file, and parse it as TOML. Raises ContentError with its name and the cause."""
    return parse(decode(read_bytes(file), str(file)), str(file))


def _explain(text: str, message: str) -> str:
    """Reword tomllib's message as the line, its likely cause and the text that is there."""
    lines = text.split("\n")
    where = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", message)
    number = int(where[1]) if where and where[1] else len(text.rstrip("\n").split("\n"))
    line = lines[number - 1]
    column = int(where[2]) if where and where[2] else len(line) + 1
    rest = line[column - 1 :]
    cause = message[: where.start()] if where else message
    if _CURLY_QUOTE.search(line[:column]):
        cause = 'curly quotes are not TOML; use straight quotes (")'
    elif rest.startswith(("```", "~~~")):
        cause = "a Markdown fence is not TOML; delete the lines that open and close it"
    elif odd := next((name for char, name in _LOOKALIKES.items() if rest.startswith(char)), None):
        cause = f"{odd} is not TOML; type it again"
    elif cause == "Invalid value" and rest[:1].isalpha():
        cause = "text needs quotes around it, and true and false are in small letters"
    elif re.search(r"=\s*\d+$", line[: column - 1]) and re.match(r"\s*(-|–|to)\s*\d", rest):
        cause = 'a range needs quotes around it, as in "0-1"'
    elif not rest.strip() and line.count("{") > line.count("}"):
        cause = "a table in { } must stay on one line; for a long one, use a [[header]]"
    elif cause.startswith("Cannot declare") and (header := re.match(r"\s*(\[[\w.]{1,40}\])", line)):
        cause = f"this table is given twice; if it is one of a list, write [{header[1]}] each time"
    elif cause.startswith(("Cannot overwrite", "Cannot declare")):
        cause = "this key is given twice" + ("" if line.lstrip()[:1] == "[" else _NO_HEADING)
    elif cause == "Illegal character '\\n'":
        cause = "a closing quote is missing"
    elif cause == "Unclosed array":
        cause = "a list on this line or above it lacks a comma or its closing ]"
    elif cause.startswith(("Unescaped '\\'", "Invalid hex")):
        cause = "a backslash needs 'single quotes' around its text; in a path, use /"
    return f"line {number}: {cause}: {limits.printable(line.strip()[:60])}"
