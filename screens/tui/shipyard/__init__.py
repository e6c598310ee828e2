"""The library of ship classes and crews, and the forms that edit the user's own.

- `page.py` lists them, and `reference.py` draws the highlighted one.
- `editor.py` is the base of the two forms that save a file, `ship.py` and `crew.py`.
- A ship's form opens `weapon.py` and `system.py`. A crew's opens `officer.py`, which uses
  `aspect.py`, `values.py` and `lifepath.py`.
"""
