"""The presenter of each kind of scene, which `content/scene_kinds.py` names.

- `stage.py` has the base and the view that all but the battle's share, and `asking.py` a question
  that several ask.
- `story.py`, `check.py`, `parley.py`, `away.py`, `quoits.py` and `tour.py` each have their kinds'
  questions, offers and boards. A parley's offers are in `parley_offers.py` and its board in
  `parley_board.py`, with the words that they share in `parley_words.py`.
- `battle.py` adds the status, the recap and the conclusion to the presenter in `present/battle/`.
"""
