"""Painters: pure functions that turn a view and a size into rows of spans.

- `battle_layout.py` arranges a battle's screen, from the map, the ships' cards, the instruments and
  the other painters of its parts.
- `scene_layout.py` arranges any other scene's. `board.py` draws its board, `elements.py` what is in
  the board's panels, `chart.py` a tour's chart, and `prose.py` the scene's text and picture.
- `credits.py` draws an epilogue's credits, and `awaited.py` whom a shared game waits for.
"""
