"""† The tour of duty: one ship that crosses a branching chart, one scene at a time.

A tour has no list of scenes. Its state holds an agenda of tasks: the first becomes the next scene,
and that scene's outcome adds more.

- `specs.py` and `captains.py` have what a tour is made from, and `state.py` how far it has come.
- `chart.py` generates the stops from the seed.
- `scene_specs.py` builds the scene for a task: a `menu.py` choice, or an `encounters.py` battle.
- `twists.py` adds to a battle, and `strength.py` says how strong the enemy is.
- `transitions.py` applies a finished scene's outcome, with `aftermath.py` for a battle's.
- `gains.py`, `officers.py`, `knacks.py`, `refits.py` and `dock.py` change the ship and crew, and
  `builds.py` offers the refits and counts their families.
- `reports.py` describes the chart to the players, and `ending.py` sums up a finished tour.
"""
