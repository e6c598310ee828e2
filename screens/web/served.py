"""The app as the server's child."""

import os
from functools import partial

from ..tui.app import EightBells


class Served(EightBells):
    def on_load(self) -> None:
        self.set_interval(1, partial(self._follow, os.getppid()))

    def _follow(self, server: int) -> None:
        """If the server is killed, nobody else will end this process and free its save."""
        if os.getppid() != server:
            self.exit()
