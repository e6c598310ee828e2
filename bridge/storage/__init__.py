"""What the game keeps on disk for the user.

- `saves/` has the saved games.
- `settings.py` has the settings that last from one game to the next.
- `service_record.py` has the results of past battles, tours and puzzles.
"""
