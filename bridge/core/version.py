"""The version of the game that is installed."""

from functools import cache


@cache
def installed_version() -> str:
    """Return the version number of the installed package."""
    # It is slow to import, and most commands never ask.
    from importlib import metadata

    return metadata.version("eightbells")
