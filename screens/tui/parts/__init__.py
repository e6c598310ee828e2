"""The optional parts of a game's page.

Each is a `PagePart`, which adds keys, menu entries or a box.

- `desk.py` is the GM's desk, and `shared_game.py` shows whom a shared game is waiting for.
- `coach.py` is the tutorial's coach, and `better_line.py` the debrief's advice during a retry.
"""
