"""A secret answer at a terminal."""

import getpass
import sys
from types import SimpleNamespace

from bridge.screens.plain import lines


def test_it_is_read_from_pythons_own_input_though_a_shared_game_has_replaced_that(monkeypatch):
    shared = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(sys, "stdin", shared)
    monkeypatch.setattr(
        getpass, "getpass", lambda _: "hidden" if sys.stdin is sys.__stdin__ else "shown"
    )
    assert (lines.ask(secret=True), sys.stdin) == ("hidden", shared)
