"""Sheets to print for a table: a ship, its officers and stations, the map and the rules.

- `handout.py` gathers what players may see from a file or a game.
- `pools.py` works out the dice to print, and `cards.py` each station's orders.
- `document.py` fills in the templates, from `sheets.html` down.
"""

from .document import sheets_of_file, sheets_of_game, sheets_of_party

__all__ = ["sheets_of_file", "sheets_of_game", "sheets_of_party"]
