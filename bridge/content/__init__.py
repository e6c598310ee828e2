"""Content files: from TOML to specs and back, with the error messages.

- `library.py` finds and loads a file, `user_folder.py` lists the user's, and `catalogue.py` all.
- `source.py` decodes and parses TOML, and `table.py` reads a table while collecting its mistakes.
  `invisible_names.py` mends names that draw nothing.
- Each of these has a `read_` function and a `_data` function that undoes it: `ships`, `crews`,
  `scenarios`, `episodes`, `parties`, `tour_packs`, `effects`, `house_rules`, `parleys`,
  `parley_traits`, `away`, `away_packages` and `lines_and_pictures`. `effect_kinds.py` lists the
  effects that they accept.
- A scenario's parts are in `ship_entries`, `intruders`, `missions` (objectives and tasks),
  `triggers` and `actions`. `trigger_checks.py` finds the triggers that can never fire.
- `scene_kinds.py` is the table of the kinds of scene, which the higher layers use too. Each has a
  format (`scene_formats.py`), and the battle's is in `battle_scenes.py`.
- `drafts.py` and `party_file.py` save changes into a user's file and keep its comments, through
  `party_text.py`, `text_changes.py` and `document.py`. `from_battle.py` writes a new file, with
  `still_to_come.py`.
- `control.py`, `crew_changes.py`, `lifepath.py` and `tours.py` build or alter specs, and
  `ship_analysis.py` judges a ship's design.
"""
