"""A whole game, from its first scene to its last, with its history. It knows no screen or disk.

- `game.py` has `Game`, which bots use directly and a host holds.
- `history.py` has its steps, and says how far an undo goes.
- `first_step.py` makes the first step, and `party_placement.py` puts a party or survivors into it.
- `flow.py` passes each answer to the scene's rules and starts the next scene.
  `progress.py` is where an episode or a tour has got to, and `tour_flow.py` leads a tour on.
- `program.py` has the AI's answers and suggestions, and `gm.py` the GM's rerolls and additions.
- `awards.py` and `party_edits.py` have the GM's edits that change the party, and not the scene.
- `visibility.py` decides what each viewer may see.
- `party_origin.py` records which party's file a game began from.
"""
