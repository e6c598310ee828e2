"""Saved games, each in one SQLite file. docs/save-format.md describes the format.

- `writing.py` saves a game, and `reading.py` loads it. Both use `codec.py` for JSON, `database.py`
  for SQLite, and `shared_specs.py` for the records that are stored once.
- `save_list.py` names and lists saves, and `index.py` reads what is needed to match them to
  parties.
- `manage.py` renames and deletes them.
- `follower.py` watches one that another process is writing.
"""
