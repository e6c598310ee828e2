"""The manual's sections. Help in the game and the pages under docs/ are the same text."""

import re
from functools import cache
from importlib import resources

# The rest of a page only points authors to the page on its files.
_FOR_AUTHORS = "\n## Files\n"
_PAGES = ("rules.md", "episodes.md", "tour.md", "glossary.md")


def _sections(page: str) -> list[tuple[str, str]]:
    """Return the heading and the Markdown of each section of a page that is meant for players."""
    text = (resources.files("bridge.docs") / page).read_text("utf-8").split(_FOR_AUTHORS)[0]
    pieces = re.split(r"^#{1,2} (.*)\n", text, flags=re.MULTILINE)[1:]
    return [(title, body.strip()) for title, body in zip(pieces[::2], pieces[1::2], strict=True)]


@cache
def sections() -> list[tuple[str, str]]:
    """Return each section's heading and Markdown. A section's number is its place in the list."""
    return [section for page in _PAGES for section in _sections(page)]


def section_on(word: str) -> int:
    """Return the number of the first section of the manual whose heading has this word."""
    return next(at for at, (title, _) in enumerate(sections()) if word in title)


@cache
def glossary() -> dict[str, str]:
    """The meaning of each term of docs/glossary.md, as plain text, in alphabetical order."""
    ((_, text),) = _sections("glossary.md")
    entries = re.findall(r"^- \*\*(.+?)\.\*\* (.+)$", text, flags=re.MULTILINE)
    return {
        term: re.sub(r"\((\d[\d.]*)\)", r"(rule \1)", meaning.replace("`", ""))
        for term, meaning in entries
    }
