"""Run every benchmark, or the named ones: python -m benchmarks [NAME...]"""

import sys

from . import calibration, debriefs, growth, practice, speed, strength, terminal, together

BENCHMARKS = {
    "terminal": terminal.main,
    "together": together.main,
    "growth": growth.main,
    "sim": speed.sim,
    "thinking": speed.thinking,
    "strength": strength.main,
    "practice": practice.main,
    "calibration": calibration.main,
    "debriefs": debriefs.main,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}")
    # Two of them read the command line for scenarios.
    del sys.argv[1:]
    for name in names:
        print(f"== {name}", flush=True)
        BENCHMARKS[name]()
