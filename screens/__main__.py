"""Runs the `eightbells` command, for `python -m bridge.screens`."""

import sys

from .cli.main import main

if __name__ == "__main__":
    sys.exit(main())
