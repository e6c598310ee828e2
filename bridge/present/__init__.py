"""What any front end shows, as plain data: views, boards, offers, questions and narration.

- `presenter.py` is the interface by which a host presents any kind of scene. `battle/` implements
  it for the battle, and `scenes/` for each of the others.
- `board.py` is what those other scenes show, and `board_sentences.py` says any board in words.
- `offers.py` is what a player can do, and `questions.py` what an order still needs. `typed_dice.py`
  and `dice_formulas.py` read real dice.
- `narration/` has the words for events, `log.py` keeps one viewer's log, and `status.py` sums a
  game up in a line.
- `beat.py` is one thing that happened. `beat_log.py` gathers a log's events into beats, and
  `beat_words.py` words them.
- `player/` has what is one player's own: their likely orders, and their officer's card.
- `roughness.py` says how far out a chance from few trial fights may be.
- `manual.py` reads the manual for the help, and `sheets.py` gives an officer's sheet as text.
"""
