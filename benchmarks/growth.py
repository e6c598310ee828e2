"""How time and memory grow: each case at its usual size and at ten times that. Linux only."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import resources
from pathlib import Path

from attrs import evolve

from bridge.content.library import load_scenario
from bridge.core.terms import USUAL_SIDES
from bridge.game.game import Game
from bridge.storage.saves import writing

from .speed import COMMAND
from .terminal import Terminal, running

_IDLE = 10


def _save_large_fight(turns: int, path: Path) -> None:
    """Twelve ships with Structure 99 and shields 30, on four sides, to the turn limit."""
    duel = load_scenario("duel")
    stout = evolve(duel.ships[0].ship_class, structure=99, fore=30, aft=30)
    ships = [
        evolve(duel.ships[1], name=f"Ship {n}", side=USUAL_SIDES[n % 4], band=n % 8 + 1)
        for n in range(12)
    ]
    fleet = tuple(evolve(ship, ship_class=stout) for ship in ships)
    game = Game.new(evolve(duel, ships=fleet, turn_limit=turns), 1, {"blue": "human"})
    game.advance()
    while not game.over:
        game.answer(game.suggestion())
        game.advance()
    writing.save_as(game, path)
    game.close()
    print(f"to turn {game.state.turn}: {game.head} steps, {path.stat().st_size / 1e6:.1f} MB saved")


def _cpu(terminal: Terminal) -> float:
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _measure(terminal: Terminal, what: str, act: Callable[[], object]) -> None:
    before = _cpu(terminal)
    act()
    print(f"  {what}: {_cpu(terminal) - before:.2f} s, {terminal.megabytes:.0f} MB", flush=True)


def _measure_review(path: Path) -> None:
    with running([*COMMAND, "resume", str(path)]) as terminal:
        press = terminal.press
        _measure(terminal, "from the command to the result", partial(terminal.wait_for, "Debrief"))
        terminal.settle()
        press("\x1b", until="Result")
        _measure(terminal, "the result screen", partial(press, "\r", until="Debrief"))
        terminal.settle()
        _measure(terminal, "the whole log", partial(press, "l", until="Close"))
        terminal.settle()
        press("\x1b", until="Debrief")
        _measure(terminal, "the debrief's progress", partial(press, "d", until="Judging"))
        _measure(terminal, "cancelling it", partial(press, "\x1b", until="Fight again"))
    with running([*COMMAND, "resume", str(path), "--plain"]) as terminal:
        started = time.perf_counter()
        terminal.wait_for("Result:")
        print(f"  plain mode's result: {time.perf_counter() - started:.2f} s by the clock")


def _measure_list(ships: int, scenarios: int) -> None:
    ship = (resources.files("bridge.ships") / "cruiser.toml").read_text("utf-8")
    duel = (resources.files("bridge.scenarios") / "duel.toml").read_text("utf-8")
    with tempfile.TemporaryDirectory() as home:
        for kind, text, count in (("ships", ship, ships), ("scenarios", duel, scenarios)):
            Path(home, kind).mkdir()
            for number in range(count):
                Path(home, kind, f"own{number}.toml").write_text(text, "utf-8")
        env = os.environ | {"EIGHTBELLS_HOME": home}
        process = subprocess.Popen([*COMMAND, "list"], stdout=subprocess.DEVNULL, env=env)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    print(f"list with {ships} ships and {scenarios} scenarios: {seconds:.2f} s", flush=True)


def _measure_idle_watch(saves: int, sample: Path) -> None:
    with running([*COMMAND, "watch"]) as terminal:
        terminal.wait_for("Waiting")
        (terminal.home / "saves").mkdir()
        for number in range(saves):
            shutil.copy(sample, terminal.home / "saves" / f"{number}.bells")
        terminal.settle(2)
        before = _cpu(terminal)
        time.sleep(_IDLE)
        print(f"an idle watch of {saves} saves: {(_cpu(terminal) - before) / _IDLE:.1%} of a core")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EIGHTBELLS_HOME"] = folder
        for turns in (4, 40):
            _save_large_fight(turns, Path(folder, f"{turns}.bells"))
            _measure_review(Path(folder, f"{turns}.bells"))
        for ships, scenarios in ((0, 0), (30, 10), (300, 0), (0, 100), (300, 100)):
            _measure_list(ships, scenarios)
        duel = Game.new(load_scenario("duel"), 1, {"blue": "commander"})
        duel.advance()
        writing.save_as(duel, sample := Path(folder, "duel.bells"))
        duel.close()
        print(f"a duel of {duel.head} steps: {sample.stat().st_size / 1e6:.2f} MB saved")
        for saves in (50, 500):
            _measure_idle_watch(saves, sample)
