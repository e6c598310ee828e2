"""The program as a process.

- `streams.py` sets up its standard input and output.
- `shutdown.py` has its exit statuses, signals and last messages.
"""
