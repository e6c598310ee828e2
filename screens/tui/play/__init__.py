"""What the pages of a battle and of every other scene share.

- `playback.py` keeps up with the game and plays its frames out. On that, `page.py` builds
  `ScenePage`, which sends the player's answers to the host. `part.py` is the base of what can be
  added to one.
- `question_dialogs.py` puts the host's questions in windows, and `dice_entry.py` takes typed dice.
- `menu.py` is the game's menu.
"""
