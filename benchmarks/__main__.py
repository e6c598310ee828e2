"""Run every benchmark, or the named ones: python -m benchmarks [NAME...]"""

import subprocess
import sys

# Each one's module and function.
BENCHMARKS = {
    "terminal": ("terminal", "main"),
    "together": ("together", "main"),
    "growth": ("growth", "main"),
    "parties": ("parties", "main"),
    "sim": ("speed", "sim"),
    "thinking": ("speed", "thinking"),
    "strength": ("strength", "main"),
    "practice": ("practice", "main"),
    "calibration": ("calibration", "main"),
    "forecasts": ("forecasts", "main"),
    "encounters": ("encounters", "main"),
    "debriefs": ("debriefs", "main"),
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}")
    for name in names:
        print(f"== {name}", flush=True)
        # In a process of its own, or it would count the last one's memory and use its caches.
        code = "from benchmarks.{0} import {1}; {1}()".format(*BENCHMARKS[name])
        if status := subprocess.call([sys.executable, "-c", code]):
            sys.exit(status)
