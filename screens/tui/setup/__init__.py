"""The forms that set up a game.

- `page.py` sets up a battle, with `ship.py` for a skirmish's ships, `house_rules.py`, the map in
  `preview.py`, and the trial fights in `rating.py`.
- `episode.py` and `tour.py` set up those. All three use `stations.py` for who plays what.
- `preferences.py` has the settings, and `left_out.py` tells of files that cannot be read.
"""
