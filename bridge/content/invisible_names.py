"""Names that draw nothing, such as a lone zero-width space, in the data of a content file."""

from collections.abc import Iterator
from typing import Any

from bridge.core.limits import is_visible

from .table import normalize_key


def _invisible_texts(data: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """Yield each text that draws nothing: its place, and the table or list and key that hold it."""
    waiting: list[tuple[str, Any]] = [("", data)]
    for place, holder in waiting:
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            here = f"{place}[{key + 1}]" if isinstance(key, int) else f"{place}.{key}"
            if isinstance(value, dict | list):
                waiting.append((here[-200:], value))
            elif isinstance(value, str) and value.strip() and not is_visible(value):
                yield here.lstrip("."), holder, key


def find_invisible_names(data: dict[str, Any]) -> dict[str, str]:
    """Return each name or title that draws nothing, by its place in the file."""
    return {
        at: held[key]
        for at, held, key in _invisible_texts(data)
        if normalize_key(f"{key}") in ("name", "title")
    }


def replace_invisible_names(file_id: str, data: dict[str, Any]) -> None:
    """Put the file's id in place of each name that draws nothing, wherever it is referred to."""
    texts = enumerate(dict.fromkeys(find_invisible_names(data).values()), 1)
    names = {text: file_id[:60] + (f" {number}" if number > 1 else "") for number, text in texts}
    for _, holder, key in _invisible_texts(data):
        holder[key] = names.get(holder[key], holder[key])
