"""Keep every test away from the developer's own saves, settings and terminal preferences."""

import gc
import os
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from bridge.screens.cli import main as cli

LOOKS = ("NO_COLOR", "TEXTUAL_THEME")

# Textual reads these when it is imported, which is before any fixture runs.
for _name in LOOKS:
    os.environ.pop(_name, None)
# Hundreds of tests start the game, and without its bytecode each start takes twice as long.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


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
    """All the trial fights would keep a core busy behind every set-up screen and debrief."""
    monkeypatch.setattr("bridge.ai.playouts.adjustment.MOST_FIGHTS", 2)
    monkeypatch.setattr("bridge.analysis.rating.FIGHTS", 10)


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    """Forecasts in full would take most of the time of every test that shows a battle."""
    monkeypatch.setattr("bridge.present.battle.forecasts.WORK", 0)


@pytest.hookimpl(tryfirst=True)
@pytest.fixture
def eightbells(capsys, monkeypatch, tmp_path):
    """The command in this process, in an empty folder and with nothing typed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", None)

    def call(*args):
        try:
            status = cli.main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call


def pytest_collection_modifyitems(items):
    """Of a test that is `sampled(n)`, all but every nth case are `thorough`."""
    seen = Counter()
    for item in items:
        if sampled := item.get_closest_marker("sampled"):
            if seen[item.function] % sampled.args[0]:
                item.add_marker("thorough")
            seen[item.function] += 1


def pytest_collection_finish():
    """Spare each full collection of garbage a walk through all the modules and tests."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    needs = {"Chromium": "chromium and fonts-liberation", "WebKit": "webkit2gtk-driver and xvfb"}
    for browser, packages in needs.items():
        if left_out := [each for each in skipped if browser in str(each.longrepr)]:
            terminalreporter.write_line(
                f"Left out: {len(left_out)} of the tests, which need {browser}. Install {packages}."
            )
