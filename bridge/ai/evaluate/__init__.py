"""The win chance: how likely a side is to win from a position.

- `chance.py` is the way in. While dice are awaited it averages over `outcomes.py`, or for
  Initiative over `rankings.py`.
- `valuation.py` values one ship between turns, in log odds, with `weights.toml`.
- `ship_forecast.py` carries that value to the end of the turn, with the crew actions that
  `crew_plan.py` expects. `forecast.py` has the ships fire at each other, and sums up each side.
- `trigger_outlook.py` prices what triggers and warnings will do to each ship, and `missions.py`
  says how each side stands with its tasks and objects.
- `features.py` turns the forecast and the battle into numbers, with `damage_tables.py` for the
  ships' places, and `network.py` turns those into the answer.
"""
