"""The viewscreen, for a TV or any other screen that only watches.

`pages.py` draws the page at rest and the frame of each beat, from `layout.py` (where things stand
on the map), `tokens.py` (a ship), `dice.py`, `chart.py` (a tour's) and `cards.py` (the players).
`reel.py` finds the beats that a display has not had, and `effects.py` says what moves and sounds
in each. The scripts queue and play them, and use nothing that Chrome 76 lacks.
"""
