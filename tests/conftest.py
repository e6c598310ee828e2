"""Keep every test away from the developer's own saves, settings and terminal preferences."""

import os

import pytest

LOOKS = ("NO_COLOR", "TEXTUAL_THEME")

# Textual reads these when it is imported, which is before any fixture runs.
for _name in LOOKS:
    os.environ.pop(_name, None)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty EIGHTBELLS_HOME. It is apart from `tmp_path`, which a test may expect empty."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("EIGHTBELLS_HOME", str(folder))
    for name in LOOKS:
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def few_trial_fights(monkeypatch):
    """Rating an encounter in full would keep a core busy behind every set-up screen."""
    monkeypatch.setattr("bridge.analysis.rating.FIGHTS", 10)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if left_out := [each for each in skipped if "Chromium" in str(each.longrepr)]:
        terminalreporter.write_line(
            f"Left out: {len(left_out)} tests in a browser. Install chromium to run them."
        )
