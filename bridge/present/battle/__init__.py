"""A battle as plain data and words, which any front end can draw.

`presenter.py` is the way in. It builds a decision's view from the files below.

- `view.py` has the battle and its ships, `objectives.py` their objectives, and `sentences.py`
  the same in sentences. `mission.py` has its warnings, tasks and choice. `frames.py` plays a step
  out.
- `orders.py` makes each station's offers, with their `choices.py`, `wording.py` and `odds_text.py`.
  `cautions.py` says what one would set off. `course.py` makes one offer of a whole Movement, and
  `follow_ups.py` asks what an order still needs.
- `selection.py` is a player's half-made order among those offers, for the terminal and the phone.
- `instruments.py` has each station's instrument, and `shots.py` the shots that would bear.
- `forecasts.py` has the damage in the rest of a turn, after a trade or a course. `playouts.py`
  plays that turn, and `turn_damage.py` adds it up. A front end keeps forecasts in a
  `forecast_book.py`, which puts them into the helm's and the captain's instruments.
- `hints.py` has the AI's best order with its win chance, and `hint_reasons.py` why it is good.
  `differences.py` says how two plans differ, and `initiative_places.py` who moves and shoots first.
- `recap.py` tells what has happened since a player's last order.
"""
