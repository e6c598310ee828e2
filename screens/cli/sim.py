"""`eightbells sim`."""

import json
import sys
import time
from argparse import Namespace
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import Any

from bridge.analysis.batches import batches, cores
from bridge.analysis.sim import Totals, Trial, report
from bridge.analysis.tours import TourTrial, tour_report

from .options import FOR_A_TOUR, chosen_scenario, chosen_tour, refuse_given
from .progress import progress_bar

_FAILED = 1
_INTERRUPTED = 130
_BAR = 40
_MOST_ROWS = 20


def _trial(args: Namespace) -> Trial | TourTrial:
    """The scenario or the tour to simulate, as the options describe it."""
    if args.tour:
        refuse_given(args, ("speech_points",), "is for a scenario, and not for --tour")
        return TourTrial(chosen_tour(args), args.seed or 0)
    refuse_given(args, FOR_A_TOUR, "is for --tour, and not for a scenario")
    return Trial(chosen_scenario(args), args.seed or 0, args.speech_points)


def sim(args: Namespace) -> int:
    """Run `eightbells sim`: let the AI fight many times, and print the figures."""
    trial = _trial(args)
    started, totals, status = time.perf_counter(), Totals(), 0
    try:
        with (
            progress_bar("Fighting", args.fights) as show,
            closing(batches(trial, args.fights, args.jobs or cores())) as results,
        ):
            for batch in results:
                totals.add(batch)
                show(totals.fights)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenExecutor:
        print("A worker process was killed. If memory ran out, try fewer --jobs.", file=sys.stderr)
        status = _FAILED
    if status:
        print(f"Stopped after {totals.fights:,} of {args.fights:,} fights.", file=sys.stderr)
    if totals.fights:
        took = time.perf_counter() - started
        figures = (
            report(trial, totals, took)
            if isinstance(trial, Trial)
            else tour_report(trial, totals, took)
        )
        print(json.dumps(figures, indent=2) if args.json else _in_words(trial, figures))
    return status


def _histogram(fights: dict[str, int]) -> list[str]:
    """A bar chart of how many fights lasted each number of turns."""
    lengths = {int(turns): count for turns, count in fights.items()}
    step = -(-max(lengths) // _MOST_ROWS)
    spans = [range(first, first + step) for first in range(1, max(lengths) + 1, step)]
    counts = {span: sum(lengths.get(turn, 0) for turn in span) for span in spans}
    most = max(counts.values())
    return [
        f"  {f'{span[0]}-{span[-1]}' if step > 1 else span[0]:>7} {count:7,}"
        f" {'#' * -(-_BAR * count // most)}".rstrip()
        for span, count in counts.items()
    ]


def _in_words(trial: Trial | TourTrial, figures: dict[str, Any]) -> str:
    """A simulation's figures as a table of text."""
    fights, turns, lost = figures["fights"], figures["turns"], figures.get("lost_by_all")
    stations = ", ".join(f"{s} {share:.0%}" for s, share in figures["stations_acting"].items())
    rows = {
        **{
            f"{side} wins": "{rate:.1%} (95% sure: {low:.1%} to {high:.1%})".format(**rate)
            for side, rate in figures["win_rates"].items()
        },
        "draws": f"{figures['draws'] / fights:.1%}",
        **({"lost to no enemy": f"{lost / fights:.1%}"} if lost else {}),
        "ended by turn limit": f"{figures['timeouts'] / figures.get('battles', fights):.1%}",
        "length in turns": f"median {turns['median']}; 95% take {turns['p95']} or fewer",
        "eventful turns": f"{figures['eventful_turns']:.1%}",
        "had a Condition": f"{figures['fights_with_condition']:.1%}",
        "shots at a system": f"{figures['called_shots']:.1%}",
        "stations that acted": stations,
        **{
            station: ", ".join(
                f"{kind.replace('_', ' ')} {share:.0%}" for kind, share in kinds.items()
            )
            for station, kinds in figures["crew_actions"].items()
            if kinds
        },
    }
    what = "tours" if "stops" in figures else "fights"
    heading = f"{trial.title}: {fights:,} {what} in {figures['seconds']} s"
    lines = [heading, *(f"  {name:19} {value}" for name, value in rows.items())]
    if "stops" in figures:
        return "\n".join([*lines, "last stop   tours", *_histogram(figures["stops"])])
    return "\n".join([*lines, "    turns  fights", *_histogram(turns["histogram"])])
