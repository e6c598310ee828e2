"""What a host keeps, and the ways in which it can change.

- `position.py` has the state: a copy of the game, the GM's pause and the players' pending input.
- `changes.py` has a class for each kind of change, which `Host.commit` applies to a draft of it.
"""
