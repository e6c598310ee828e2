"""Episodes, and the scenes other than battles. The battle's rules know nothing of these.

- `protocol.py` is what every kind of scene implements. `battles.py` implements it for the battle,
  and `stage.py` is the base of all the others.
- `story.py`, `check.py`, `parley/`, `away/` and `quoits/` are those other kinds.
- `episode.py` describes a chain of scenes, and `party.py` the ship and crew that go through it.
- `wear.py` has the rules of carried damage, and `carry.py` moves a ship between scenarios.
  `days_in_dock.py` has the rule of a party's dock.
"""
