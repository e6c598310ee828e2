"""A game whose players are on several devices.

- `room.py` is what servers and screens call: a `Host` behind one lock. `guarded.py` has what
  that lock guards.
- `shared_policy.py` has the ways in which that host differs from one at a single keyboard.
- `roster.py` has the guests and their stations, which are kept in the save.
- `waiting_list.py` works out whom the game is waiting for.
- `player_share.py` works out which part of a ship's decision is one player's.
- `turn_clock.py` times each phase, and has the officers finish one whose time is up.
- `later_games.py` links a save to the game that its table went on to.
- `wire.py` is the JSON that a host and a guest's terminal exchange.
"""
