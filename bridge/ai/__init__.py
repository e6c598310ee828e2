"""The AI: the computer's players, and the estimate of who will win.

It is given a side's view of the battle, never its secrets or its seed. Each folder builds on those
before it:

- `routine/`: the commander's rules of thumb, with values counted in Structure boxes.
- `evaluate/`: the win chance of any position.
- `search/`: tries other orders than the commander's and rates them by the win chance, for the
  admiral, hints and the debrief.
- `levels/`: the players that a game can name, and the officers of unplayed stations.
- `playouts/`: trial fights, which correct the win chance for one scenario.
"""
