"""The commander level: rules of thumb for each station, from which the other levels start.

Values here are in Structure boxes.

- `commander.py` gives the next order, from `initiative_phase.py`, `movement_phase.py` or
  `action_phase.py`. `command.py` has what those share: `style.py` its habits, `authority.py` the
  officers that it may use, and `objectives.py` what the ship is fighting for.
- `trades.py` chooses the Initiative trade, `helm.py` the course and `gunner.py` the shot.
  `speeches.py` picks the speaker, and `boarding.py` plays the fight with intruders.
- `crew_actions.py` rates the rulebook's crew actions. `extra_actions.py` lists those of systems and
  the full bridge, and `action_value.py` rates them, as far as `reach.py` says that they reach.
  `shared_orders.py` saves making the same orders again.
- `postures.py` has the ways that two ships can stand, and `terrain_map.py` adds terrain.
- `firepower.py` and `volleys.py` value shots, and `prices.py` effects. `shot_effects.py` folds
  effects into a weapon or a shield. `blind_shots.py` guesses where a cloaked enemy is.
- `action_prices.py` prices what a trigger does, `trigger_values.py` what an order would set off,
  and `task_work.py` work at a task. `mission_actions.py` adds those to the crew actions,
  `choices.py` answers a choice, and `objects.py` picks the objects to shoot and to guard.
- `places.py` has what all that makes of each band, and `errands.py` steers with no enemy and moves
  objects.
"""
