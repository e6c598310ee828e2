"""Reading a device's message, none of which is trusted."""

import json
from typing import Any

from bridge.core.errors import Refused

Message = dict[str, Any]
GARBLED = "that message is not understood"


def read(data: object) -> Message:
    """Parse a socket's frame as a JSON object. Raises Refused if it is anything else."""
    try:
        message = json.loads(data) if isinstance(data, str) else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused(GARBLED)
    return message


def texts_of(message: Message, name: str) -> list[str]:
    """A message's field as a list of texts, which is how a form sends each of its names."""
    value = message.get(name, [])
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise Refused(GARBLED)
    return texts


def text_of(message: Message, name: str) -> str:
    """A message's field as one text, or "" if it is missing."""
    return next(iter(texts_of(message, name)), "")
