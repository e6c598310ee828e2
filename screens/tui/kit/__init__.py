"""What the app's pages are built from. Nothing here knows a game.

- `shell.py` is the app's base, and `base_page.py` and `page.py` those of its pages.
- `rows.py` lays out text, `canvas.py` shows it, and `themes.py` colours it. `gauges.py`,
  `letters.py`, `stars.py` and `log.py` draw small things, and `glyphs.py` turns them into ASCII.
- `dialogs.py`, `help.py` and `command_palette.py` are windows, made with `listing.py` and
  `text_line.py`.
- `form.py` and `part_form.py` are forms, whose rows are in `fields.py`.
- `keys.py` has every key, and `keymap.py` the user's remapping. `terminal.py` and `kitty.py` read
  the keyboard.
"""
