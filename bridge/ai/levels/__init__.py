"""The AI's players.

- `index.py` has the levels by name. The commander is in `routine/`; `cadet.py` weakens it and
  `admiral.py` adds a search.
- `officers.py` plays the stations that have no player, and suggests orders to those that do.
- `tour_choices.py` makes the choices between a tour's battles.
- `autoplay.py` asks a level for an order, and plays whole battles.
"""
