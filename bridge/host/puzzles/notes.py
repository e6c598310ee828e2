"""What has been written about single puzzles, which `notes.toml` keeps under their keys."""

import tomllib
from functools import cache
from importlib import resources
from typing import NamedTuple

from bridge.analysis.puzzles.bundle import Puzzle
from bridge.analysis.puzzles.ideas import IDEAS


class Note(NamedTuple):
    """A puzzle's title, the set-up that opens it, and the explanation of its answer."""

    title: str
    setup: str
    explanation: str


@cache
def written() -> dict[str, Note]:
    """Return every note, by its puzzle's key."""
    text = (resources.files(__package__) / "notes.toml").read_text(encoding="utf-8")
    return {key: Note(**each) for key, each in tomllib.loads(text).items()}


def note_on(puzzle: Puzzle) -> Note:
    """Return a puzzle's own note, or else its idea's name and lesson."""
    idea = IDEAS[puzzle.idea]
    return written().get(puzzle.key, Note(idea.name, "", idea.lesson))
