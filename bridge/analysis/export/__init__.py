"""Writing a game to a file.

- `formats.py` has the formats by name, and writes the file safely.
- `report.py` gathers a captain's log, which `markdown.py` and `html.py` lay out.
- `data.py` writes the events as JSON, `scenario.py` the map and `party.py` the ship and crew.
- `enemies.py` finds who got away from a party, and `previously.py` makes its players' recap.
- `retelling.py` has that recap's sentences.
"""

from .formats import FORMATS, check_replaceable, format_for, write_export

__all__ = ["FORMATS", "check_replaceable", "format_for", "write_export"]
