"""The tutorials: real battles with loaded dice and a coach.

- `script.py` has the types of a tutorial and its lessons, and loads the first turn's dice.
- `basics.py` and `full_bridge.py` are the two tutorials.
- `lessons.py` works out which lesson is due, and refuses orders that do not follow it.
"""
