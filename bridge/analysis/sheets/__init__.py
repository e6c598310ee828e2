"""Sheets to print for a table: a ship, its officers and stations, the map and the rules."""

from .document import sheets_of_file, sheets_of_game, sheets_of_party

__all__ = ["sheets_of_file", "sheets_of_game", "sheets_of_party"]
