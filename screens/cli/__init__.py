"""The `eightbells` command.

`main.py` defines every command's options, and imports only the file that runs the chosen one, so
that start-up stays quick. `options.py` turns shared options into a game, and `progress.py` draws a
progress bar. Each other file runs the commands that its docstring names.
"""
