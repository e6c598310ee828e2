"""Hosts, through which every front end plays a game.

`host.py` has `Host`, and `link.py` the calls that a front end makes on it.

A submission (`requests.py`) passes through these in turn:

- `revisions.py` refuses it if the game has moved on since its player looked.
- `interpreter.py` checks its player's rights (`players.py`), asks its questions
  (`interviewer.py`), and returns a change. `undo.py` and `desk/` make the changes for an undo and
  for the GM's commands. `own_rolls.py` says whose a called roll is.
- `Host.commit` applies that change (`state/`) to a copy, stores it, and tells the listeners.

A snapshot (`snapshot.py`) is made of the parts in `views.py`, `playback.py`, `recap.py` and
`epilogue.py`, and `view_cache.py` keeps the slow ones. `hint_cache.py` keeps the hints.

`policy.py` has the hooks by which a shared game (`together/`) and a puzzle (`puzzles/`) differ.
`tutorial/` has the coach. `launch.py` opens games, and `closing.py` closes them. `review.py` has
the debrief and the replay, and `party_manager.py` the commands on a party between games.
"""
