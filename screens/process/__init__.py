"""The program as a process. `shutdown.py` has its exit statuses, signals and last messages."""
