"""Parley: an argument that can escalate to blows. Its rules are numbered in docs/episodes.md.

- `scene.py` has its setup, and `traits.py` the dice that a sheet or a file gives someone.
- `contestants.py` has each of the two parties in play, and `pools.py` what they may throw.
- `rules.py` is the scene, with `orders.py`, `events.py`, and `stats.py` for the GM's edits.
- `odds.py` has the exact odds, which `ai.py` uses to choose.
"""
