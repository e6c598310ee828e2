"""The words for what happens, which every front end and export shares.

- `narrator.py` turns events into log lines (`line.py`), with the sentences and functions that are
  registered in `registry.py`.
- `battle.py`, `full_bridge.py`, `desk.py`, `scenes.py`, `parley.py`, `away.py` and `quoits.py`
  register those, each for its own events.
- `names.py`, `edits.py`, `effects.py` and `outcome.py` have words that panels and forms use too.
- `descriptions.py` says what triggers, actions and marks do, and `moments.py` when. A `Cast`
  (`cast.py`) tells both what to call the ships.
- `phrases.py` has the lines of Quick Speeches, and `story_lines.py` those of opponents and
  epilogues.
"""
