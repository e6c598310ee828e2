"""The fixture with which tests type into plain mode."""

import sys

import pytest

from bridge.host.host import Host
from bridge.screens.plain.session import PlainSession
from tests.helpers.keyboard import Keyboard


@pytest.fixture
def typing(capsys, monkeypatch):
    """Returns what was printed before the first line was typed, and after each."""

    def session(game, *lines):
        keyboard = Keyboard(lines, capsys)
        monkeypatch.setattr(sys, "stdin", keyboard)
        PlainSession(Host(game, plain=True)).run()
        return [*keyboard.replies, capsys.readouterr().out]

    return session
