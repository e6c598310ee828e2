"""A game written out: as data, as a log, as a report, as a scenario or as a party."""

from .formats import FORMATS, check_replaceable, format_for, write_export

__all__ = ["FORMATS", "check_replaceable", "format_for", "write_export"]
