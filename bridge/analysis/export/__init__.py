"""A game written out: as data, as a log, as a report, as a scenario or as a party."""

from .formats import FORMATS, format_for, write_export

__all__ = ["FORMATS", "format_for", "write_export"]
