"""What the pages of a battle and of every other scene share.

- `page.py` has `ScenePage`, which talks to the host and plays its frames out. `part.py` is the base
  of what can be added to one.
- `question_dialogs.py` puts the host's questions in windows, and `dice_entry.py` takes typed dice.
- `menu.py` is the game's menu.
"""
