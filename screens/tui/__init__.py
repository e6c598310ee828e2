"""The terminal app, built on Textual.

- `app.py` holds the open game, and `title.py` is the first screen. `saved_games.py`, `parties.py`
  and `lobby.py` are screens that it leads to.
- `game_pages.py` chooses a game's page: `battle/`, `scenes/` or `puzzles/`. `play/` has what those
  share, and `parts/` what can be added to them, such as the GM's desk.
- `setup/` and `shipyard/` have the forms, `review/` the debrief and the replay, and `display/` the
  players' display.
- `boards/` has functions that draw a view as rows of text, and `kit/` the widgets and keys.
"""
