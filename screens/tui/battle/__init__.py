"""The battle's screen: what it draws, and what its keys do.

- `page.py` lays the screen out, and `result.py` is the screen after the battle.
- `controls.py` has the keys. They replace the `order_panel.py`, which is the player's selection
  with a cursor. `forecaster.py` fetches its forecasts, `forecast_rows.py` words them, and
  `speech_dialog.py` takes a Speech.
- `station.py` draws the panel's frame, under `station_tabs.py`. Inside it go `order_rows.py`,
  `trade_rows.py` or `helm_rows.py`, with `extra_dice.py` at the foot.
- `aside.py` draws what goes beside the panel: the instrument, the recap and the log.
"""
