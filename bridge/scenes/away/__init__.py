"""The away mission: a short fight on the ground, in which only the players roll.

Its rules are numbered in docs/episodes.md.

- `specs.py` has what files describe, `state.py` a mission in play, and `officers.py` its team.
- `records.py` has the orders and events.
- `mission.py` is the scene. It hands each pending step to its rule in `moves.py` (what officers and
  the GM do), `harm.py` (damage) or `rounds.py` (turns, the end and levels).
- `checks.py` has each roll's modifiers and odds, which `ai.py` uses to choose.
"""
