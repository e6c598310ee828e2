"""The desk rates an encounter in a thread, whose verdict would come at any moment."""

import pytest


@pytest.fixture(autouse=True)
def no_rating(monkeypatch):
    monkeypatch.setattr("bridge.screens.tui.setup.rating.EncounterRating.of", lambda *_: "")
