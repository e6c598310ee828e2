"""`eightbells sim`."""

import json
import time
from argparse import Namespace
from typing import Any

from bridge.sim import Trial, report, run

from .options import chosen_scenario


def sim(args: Namespace) -> int:
    trial = Trial(chosen_scenario(args), args.seed or 0, args.speech_points)
    started = time.perf_counter()
    figures = report(trial, run(trial, range(args.fights)), time.perf_counter() - started)
    print(json.dumps(figures, indent=2) if args.json else _in_words(trial, figures))
    return 0


def _in_words(trial: Trial, figures: dict[str, Any]) -> str:
    fights, turns = figures["fights"], figures["turns"]
    stations = ", ".join(f"{s} {share:.0%}" for s, share in figures["stations_acting"].items())
    rows = {
        **{f"{side} wins": f"{wins / fights:.1%}" for side, wins in figures["wins"].items()},
        "draws": f"{figures['draws'] / fights:.1%}",
        "at the turn limit": f"{figures['timeouts'] / fights:.1%}",
        "turns": f"median {turns['median']}, 95% within {turns['p95']}",
        "eventful turns": f"{figures['eventful_turns']:.1%}",
        "with a Condition": f"{figures['fights_with_condition']:.1%}",
        "called on a system": f"{figures['called_shots']:.1%}",
        "stations acting": stations,
    }
    heading = f"{trial.scenario.title}: {fights:,} fights in {figures['seconds']} s"
    return "\n".join([heading, *(f"  {name:20}{value}" for name, value in rows.items())])
