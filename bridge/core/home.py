"""The folder of saves, settings and users' content."""

import os
from pathlib import Path


def home() -> Path:
    """Return the user's folder: `EIGHTBELLS_HOME`, or else the system's place for data."""
    if chosen := os.environ.get("EIGHTBELLS_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("eightbells", appauthor=False)
