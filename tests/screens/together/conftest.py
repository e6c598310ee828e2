"""A browser for the tests, and a check that the terminal app never waits on the network."""

import threading
import traceback

import pytest
from textual._context import active_app

from bridge.screens.together.remote import Remote
from tests.helpers.phones import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def calls_on_the_apps_thread(monkeypatch):
    """The stack of each such call. It must be empty when the test ends."""
    found, call = [], Remote._call

    def checked(*args, **message):
        if active_app.get(None) and threading.current_thread() is threading.main_thread():
            found.append("".join(traceback.format_stack(limit=8)))
        return call(*args, **message)

    monkeypatch.setattr(Remote, "_call", checked)
    yield found
    assert found == []
