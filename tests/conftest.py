"""Keep every test away from the developer's own saves, settings and terminal preferences."""

import gc
import os
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from bridge.screens.cli import main as cli
from tests.helpers import phones, webkit

BROWSERS = {
    "chromium": (phones.CHROMIUM, "chromium and fonts-liberation"),
    "webkit": (webkit.IS_INSTALLED, "webkit2gtk-driver and xvfb"),
}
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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests in a browser are `thorough`, as are all but every nth case of one `sampled(n)`."""
    seen = Counter()
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("chromium")
        for name, (is_installed, packages) in BROWSERS.items():
            if item.get_closest_marker(name):
                item.add_marker("thorough")
                item.add_marker(pytest.mark.skipif(not is_installed, reason=f"needs {packages}"))
        if sampled := item.get_closest_marker("sampled"):
            if seen[item.function] % sampled.args[0]:
                item.add_marker("thorough")
            seen[item.function] += 1


def pytest_collection_finish():
    """Spare each full collection of garbage a walk through all the modules and tests."""
    gc.freeze()
    gc.set_threshold(20_000)
