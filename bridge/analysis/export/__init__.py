"""A game written out: as data, as a log, as a report, or as a scenario."""

from .data import as_json
from .formats import FORMATS, format_for, write_export
from .html import as_html
from .markdown import as_markdown
from .scenario import as_scenario

__all__ = [
    "FORMATS",
    "as_html",
    "as_json",
    "as_markdown",
    "as_scenario",
    "format_for",
    "write_export",
]
