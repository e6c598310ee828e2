"""Saved games, each in one SQLite file. docs/saves.md describes the format.

- `file.py` writes a game and reads it back, with `codec.py` for JSON and `database.py` for SQLite.
- `save_list.py` names and lists saves, and `index.py` reads what is needed to match them to
  parties.
- `manage.py` renames and deletes them.
- `follower.py` watches one that another process is writing.
"""
