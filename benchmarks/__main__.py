"""Run every benchmark, or the named ones: python -m benchmarks [NAME...]"""

import runpy
import sys

from . import growth, speed, strength, terminal


def _calibration() -> None:
    del sys.argv[1:]
    runpy.run_module("benchmarks.calibration", run_name="__main__")


BENCHMARKS = {
    "terminal": terminal.main,
    "growth": growth.main,
    "sim": speed.sim,
    "thinking": speed.thinking,
    "strength": strength.main,
    "calibration": _calibration,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}")
    for name in names:
        print(f"== {name}", flush=True)
        BENCHMARKS[name]()
