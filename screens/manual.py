"""The manual's sections. Help in the game and docs/rules.md are the same text."""

import re
from functools import cache
from importlib import resources


@cache
def sections() -> list[tuple[str, str]]:
    """Each section's heading and Markdown. A section's number is its place; 0 is the credit."""
    text = (resources.files("bridge.docs") / "rules.md").read_text("utf-8")
    pieces = re.split(r"^#{1,2} (.*)\n", text, flags=re.MULTILINE)[1:]
    return [(title, body.strip()) for title, body in zip(pieces[::2], pieces[1::2], strict=True)]
